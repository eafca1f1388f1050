<scene format="1">
  <node kind="Penguin" layer="1">
    <prop name="hat" value="Look/Hat"/>
    <prop name="face" value="Look/Face"/>
    <prop name="lantern" value="Lantern"/>
    <script name="Collider"><prop name="radius" value="22"/></script>
    <script name="Sinks"/>
    <script name="Material">
      <prop name="shader" value="assets/flash.glsl"/>
      <prop name="unlit" value="true"/>
    </script>
    <node kind="Light" name="Lantern" range="190" energy="0.42" shadows="true" softness="8"/>
    <node kind="Emitter" name="Spray" position="0 14" emitting="false" rate="90" life="0.45"
          area="22 8" velocity="0 -30" spread="360" variation="0.6" start_size="15" end_size="3"
          texture="assets/dot.svg"/>
    <node name="Look">
      <node kind="Sprite" texture="assets/penguin.svg" layer="2"/>
      <node kind="Sprite" name="Face" texture="assets/face.svg" layer="2"/>
      <node kind="Sprite" name="Hat" texture="assets/hat.svg" layer="2"/>
    </node>
  </node>
</scene>
