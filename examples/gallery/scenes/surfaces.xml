<scene format="1">
  <node kind="Atmosphere" panorama="assets/evening.webp"/>
  <node kind="DirectionalLight" rotation="-35 -50 0" color="#ffe6c0" energy="0.9"/>
  <node kind="Mesh" name="Stage" body="solid" position="0 -0.15 2" size="11 0.3 9" color="#c9c3bd"/>
  <node kind="Mesh" name="Shelf" position="-1.5 0.55 -0.8" size="5 1.1 1.2" color="#c9c3bd"/>
  <node kind="Mesh" shape="sphere" position="-3.3 1.6 -0.8" metallic="1" roughness="0.1" color="#ffd27a"/>
  <node kind="Mesh" shape="sphere" position="-2.1 1.6 -0.8" metallic="1" roughness="0.3" color="#ffd27a"/>
  <node kind="Mesh" shape="sphere" position="-0.9 1.6 -0.8" metallic="1" roughness="0.5" color="#ffd27a"/>
  <node kind="Mesh" shape="sphere" position="0.3 1.6 -0.8" metallic="1" roughness="0.8" color="#ffd27a"/>
  <node kind="Mesh" shape="sphere" position="-3.3 0.5 0.9" metallic="0" roughness="0.1" color="#d8344f"/>
  <node kind="Mesh" shape="sphere" position="-2.1 0.5 0.9" metallic="0" roughness="0.3" color="#d8344f"/>
  <node kind="Mesh" shape="sphere" position="-0.9 0.5 0.9" metallic="0" roughness="0.5" color="#d8344f"/>
  <node kind="Mesh" shape="sphere" position="0.3 0.5 0.9" metallic="0" roughness="0.8" color="#d8344f"/>
  <node kind="Mesh" name="Crate" position="3.1 0.7 -0.3" rotation="0 25 0" model="assets/reactor.glb">
    <script name="Drift"><prop name="turn" value="0 15 0"/></script>
  </node>
  <node kind="Mesh" name="Urchin" position="1.6 0.6 1.1" model="assets/urchin.glb">
    <node kind="Morph" name="spines"/>
  </node>
  <node kind="Timeline" length="2" loop="true">
    <node kind="Track" target="spines" field="weight">
      <node kind="Key" time="0" value="0"/>
      <node kind="Key" time="1" value="1" ease="in_out"/>
      <node kind="Key" time="2" value="0" ease="in_out"/>
    </node>
  </node>
  <node kind="Camera3D" position="0 1.9 7.2" rotation="-3 0 0" fov="42"/>
  <node kind="Page" title="Surfaces" caption="Metal and roughness, glTF's maps, a morph, and light from the sky."/>
</scene>
