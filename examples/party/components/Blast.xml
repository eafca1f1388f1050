<scene format="1">
  <node kind="Emitter" burst="40" once="true" life="0.8" velocity="620 0" spread="360" drag="4"
        variation="0.7" start_size="26" end_size="4" start_color="#f0b0ff" end_color="#b040ff40"
        texture="assets/dot.svg" layer="5">
    <node kind="Ripple" color="#e080ff" range="320" energy="1.5" layer="5"/>
  </node>
</scene>
