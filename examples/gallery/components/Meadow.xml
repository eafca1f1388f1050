<scene format="1">
  <node kind="Node">
    <script name="Material"><prop name="filter" value="nearest"/></script>
    <node kind="Sprite" name="Grass" position="-160 -160" texture="assets/meadow.png" region_size="64 16"
          top_left="true" size="640 520" fill="tile" layer="-1"/>
    <node kind="TileMap" map="assets/meadow.tmx" y_sort="true">
      <node kind="Sprite" position="40 70" texture="assets/tree.png" offset="0 -16"/>
      <node kind="Sprite" position="120 62" texture="assets/tree.png" offset="0 -16"/>
      <node kind="Sprite" position="112 124" texture="assets/tree.png" offset="0 -16"/>
      <node kind="Sprite" position="190 118" texture="assets/tree.png" offset="0 -16"/>
      <node kind="Sprite" position="282 84" texture="assets/tree.png" offset="0 -16"/>
      <node kind="Sprite" position="236 166" texture="assets/tree.png" offset="0 -16"/>
      <node kind="Sprite" position="34 160" texture="assets/tree.png" offset="0 -16"/>
      <node kind="AnimatedSprite" name="Ann" position="118 112" texture="assets/gardener.aseprite"
            offset="0 -7" clip="down">
        <script name="Orbit">
          <prop name="across" value="24 0"/><prop name="along" value="0 22"/><prop name="phase" value="0.62"/>
        </script>
      </node>
      <node kind="AnimatedSprite" name="Bo" position="208 76" texture="assets/gardener.aseprite"
            offset="0 -7" clip="down">
        <script name="Orbit">
          <prop name="across" value="30 0"/><prop name="along" value="0 14"/><prop name="phase" value="0.66"/>
        </script>
      </node>
      <node kind="AnimatedSprite" name="Cy" position="220 126" texture="assets/gardener.aseprite"
            offset="0 -7" clip="down">
        <script name="Orbit">
          <prop name="across" value="28 0"/><prop name="along" value="0 12"/><prop name="phase" value="0.1"/>
        </script>
      </node>
    </node>
  </node>
</scene>
