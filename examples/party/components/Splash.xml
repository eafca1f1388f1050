<scene format="1">
  <node kind="Emitter" burst="26" once="true" life="0.8" velocity="0 -270" spread="70" gravity="0 700"
        variation="0.5" start_size="13" end_size="4" start_color="#d8f4ff" end_color="#70c8ff40"
        texture="assets/dot.svg" layer="5">
    <node kind="Ripple" color="#a0e0ff" range="120" layer="-6"/>
  </node>
</scene>
