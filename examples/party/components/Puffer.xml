<scene format="1">
  <node kind="RigidBody" density="0.4" damping="1.6" spin_damping="2" bounce="0.8">
    <script name="Collider"><prop name="radius" value="18"/></script>
    <script name="Puffs"/>
    <script name="Sinks"/>
    <script name="Material">
      <prop name="shader" value="assets/flash.glsl"/>
      <prop name="unlit" value="true"/>
    </script>
    <node kind="Sprite" texture="assets/puffer.svg" layer="1"/>
    <node kind="Light" color="#d060ff" range="110" energy="0.7"/>
  </node>
</scene>
