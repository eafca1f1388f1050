<scene format="1">
  <node kind="Emitter" burst="14" once="true" life="0.4" area="10 10" velocity="0 -50" spread="360"
        drag="4" variation="0.6" start_size="3" end_size="1" start_color="#c68c55" end_color="#72423c"/>
</scene>
