<scene format="1">
  <node kind="AmbientLight" color="#2e3050"/>
  <node kind="Sprite" name="Floor" texture="assets/bricks.png" normal_map="assets/bricks_normals.png"
        top_left="true" size="1280 720" scale="0.5 0.5" fill="tile"/>
  <node kind="Sprite" position="200 130" texture="assets/block.png" normal_map="assets/block_normals.png"
        size="36 36" hitbox="36 36" body="solid"/>
  <node kind="Sprite" position="130 250" texture="assets/block.png" normal_map="assets/block_normals.png"
        size="36 36" hitbox="36 36" body="solid"/>
  <node kind="Sprite" position="330 210" texture="assets/block.png" normal_map="assets/block_normals.png"
        size="36 36" hitbox="36 36" body="solid"/>
  <node kind="Sprite" position="450 120" texture="assets/block.png" normal_map="assets/block_normals.png"
        size="36 36" hitbox="36 36" body="solid"/>
  <node kind="Sprite" position="480 280" texture="assets/block.png" normal_map="assets/block_normals.png"
        size="36 36" hitbox="36 36" body="solid"/>
  <node kind="Light" name="Torch" position="210 205" color="#ffb060" energy="1.8" range="230"
        shadows="true">
    <script name="Orbit"><prop name="across" value="50 0"/><prop name="along" value="0 25"/></script>
    <node kind="Shape" radius="3"><script name="Material"><prop name="unlit" value="true"/></script></node>
  </node>
  <node kind="Light" name="Beacon" position="560 190" rotation="0 0 160" color="#70b8ff" energy="2.2"
        range="320" angle="80" shadows="true">
    <script name="Drift"><prop name="turn" value="0 0 25"/></script>
    <node kind="Shape" radius="3"><script name="Material"><prop name="unlit" value="true"/></script></node>
  </node>
  <node kind="Page" title="Lights" caption="Normal maps, and shadows from solid bodies."/>
</scene>
