<scene format="1">
  <node kind="TileLayer" texture="assets/tile.png">
    <script name="Mine"/>
  </node>
</scene>
