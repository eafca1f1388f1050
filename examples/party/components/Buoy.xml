<scene format="1">
  <node kind="SolidBody">
    <script name="Collider"><prop name="radius" value="25"/></script>
    <script name="PhysicsMaterial"><prop name="bounce" value="1.5"/></script>
    <script name="Springy"/>
    <script name="Sinks"/>
    <script name="Material">
      <prop name="shader" value="assets/flash.glsl"/>
      <prop name="unlit" value="true"/>
    </script>
    <node kind="Sprite" texture="assets/buoy.svg"/>
    <node kind="Light" color="#ffc880" range="200" energy="0.3" shadows="true" softness="6"/>
  </node>
</scene>
