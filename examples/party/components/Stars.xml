<scene format="1">
  <node kind="Emitter" burst="7" once="true" life="0.5" velocity="330 0" spread="360" drag="5"
        variation="0.4" start_size="28" end_size="6" start_color="#ffd23f" end_color="#ff9d2e"
        texture="assets/star.svg" layer="5"/>
</scene>
