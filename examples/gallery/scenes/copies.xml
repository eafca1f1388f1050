<scene format="1">
  <node kind="Atmosphere" sky="#5f9fe8" horizon="#e3ecf2" fog_start="20" fog_end="55" sky_energy="0.6"/>
  <node kind="DirectionalLight" rotation="-32 -60 0" color="#fff0d0"/>
  <node kind="Mesh" name="Ground" body="solid" shape="plane" size="200 1 200" color="#a5c46a"/>
  <node kind="Forest" count="1000"/>
  <node kind="Node" name="Crane">
    <script name="Drift"><prop name="turn" value="0 4 0"/></script>
    <node kind="Camera3D" position="0 9 15" rotation="-20 0 0"/>
  </node>
  <node kind="Page" title="Copies" caption="These 1,000 trees are one draw call, and their shadows another."/>
</scene>
