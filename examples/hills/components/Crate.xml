<scene format="1">
  <node kind="RigidBody" hitbox="20 20" density="0.3" group="crates">
    <script name="Dusty"/>
    <node kind="Sprite" texture="assets/crate.svg" layer="1"/>
  </node>
</scene>
