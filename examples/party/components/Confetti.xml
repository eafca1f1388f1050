<scene format="1">
  <node kind="Emitter" rate="40" life="1.2" velocity="0 -330" spread="80" gravity="0 420"
        variation="0.4" start_size="20" end_size="6" start_color="#ffd23f" end_color="#ff5c70"
        texture="assets/star.svg" layer="1"/>
</scene>
