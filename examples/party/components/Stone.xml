<scene format="1">
  <node kind="RigidBody" density="1.6" damping="0.5" spin_damping="0.6" bounce="0.9">
    <script name="Collider"><prop name="radius" value="18"/></script>
    <script name="Sinks"/>
    <node kind="Sprite" texture="assets/stone.svg"/>
  </node>
</scene>
