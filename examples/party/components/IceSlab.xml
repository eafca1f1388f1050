<scene format="1">
  <node kind="Slab" texture="assets/slabs.svg" frame_size="64 92">
    <script name="Material"><prop name="shader" value="assets/ice.glsl"/></script>
  </node>
</scene>
