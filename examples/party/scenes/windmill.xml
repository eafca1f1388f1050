<scene format="1">
  <node kind="Floe" seconds="44"/>
  <node kind="RigidBody" name="Sweeper" density="4" bounce="0.9">
    <script name="Collider">
      <prop name="radius" value="11"/>
      <prop name="points" value="-115 0; 115 0"/>
    </script>
    <node kind="PinJoint" motor="true" motor_speed="95"/>
    <node kind="Sprite" texture="assets/sweeper.svg"/>
    <node kind="Light" color="#ffc880" range="330" energy="0.45" shadows="true" softness="4"/>
  </node>
  <node component="Arena" title="The sweeper"/>
</scene>
