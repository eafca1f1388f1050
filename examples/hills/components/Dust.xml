<scene format="1">
  <node kind="Emitter" burst="8" once="true" life="0.5" velocity="0 -50" spread="170" drag="3"
        variation="0.6" start_size="7" end_size="16" start_color="#fff3d6c0" end_color="#fff3d600"
        texture="assets/puff.svg" layer="5"/>
</scene>
