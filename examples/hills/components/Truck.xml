<scene format="1">
  <node kind="Node">
    <node kind="Chassis" name="Body" group="player">
      <prop name="rear" value="Rear/Axle"/>
      <prop name="front" value="Front/Axle"/>
      <script name="Collider">
        <prop name="points"
              value="-50 -20; -46 -20; -46 -4; 8 -4; 8 -30; 28 -30; 36 -14; 48 -11; 48 8; -50 8"/>
      </script>
      <script name="Dusty"/>
      <node kind="Sprite" position="0 -10" texture="assets/truck.svg" layer="2"/>
    </node>
    <node kind="RigidBody" name="Rear" position="-29 16" density="2" friction="1.5">
      <script name="Collider"><prop name="radius" value="12"/></script>
      <node kind="Sprite" texture="assets/wheel.svg" layer="3"/>
      <node kind="WheelJoint" name="Axle" node_b="Body" motor="true" max_travel="8"/>
    </node>
    <node kind="RigidBody" name="Front" position="29 16" density="2" friction="1.5">
      <script name="Collider"><prop name="radius" value="12"/></script>
      <node kind="Sprite" texture="assets/wheel.svg" layer="3"/>
      <node kind="WheelJoint" name="Axle" node_b="Body" motor="true" max_travel="8"/>
    </node>
  </node>
</scene>
