<scene format="1">
  <node kind="Sprite" position="50 50" texture="assets/dot.png">
    <script name="Material"><prop name="shader" value="assets/saved.glsl"/></script>
  </node>
</scene>
