<scene format="1">
  <node>
    <node kind="Sprite" name="Sea" texture="assets/button.svg" size="1500 800" layer="-9">
      <script name="Material">
        <prop name="shader" value="assets/sea.glsl"/>
        <prop name="unlit" value="true"/>
      </script>
    </node>
    <node kind="AmbientLight" color="#7f8cc4"/>
    <node kind="Emitter" name="Snow" area="1400 700" rate="22" life="5" velocity="-14 22" spread="40"
          variation="0.6" start_size="1" end_size="7" texture="assets/dot.svg" layer="6"/>
    <node kind="Camera" name="Camera"/>
  </node>
</scene>
