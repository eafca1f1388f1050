<scene format="1">
  <node kind="AmbientLight" color="#4a4066"/>
  <node kind="Sprite" name="Floor" texture="assets/floor.png" top_left="true" size="768 512" fill="tile"/>
  <node kind="Mine" name="Mine" texture="assets/rock.png"/>
  <node kind="Miner" name="Miner" position="56 56" group="player" top_down="true">
    <script name="Collider"><prop name="radius" value="5"/></script>
    <node kind="Light" name="Lamp" color="#ffd9a0" energy="1.1" range="130"/>
    <node kind="Camera" limit_max="768 512"/>
  </node>
</scene>
