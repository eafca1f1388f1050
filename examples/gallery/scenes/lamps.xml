<scene format="1">
  <node kind="Atmosphere" sky="#0b0d1c" horizon="#161a33" ambient="#2b2f4d" fog_start="9" fog_end="18"/>
  <node kind="Mesh" name="Ground" body="solid" shape="plane" size="40 1 40" color="#a9a39a"/>
  <node kind="Mesh" position="-3.4 0.6 0.9" rotation="0 20 0" size="0.45 1.2 0.45" color="#d8d0c4"/>
  <node kind="Mesh" position="-3 0.6 -1.4" rotation="0 20 0" size="0.45 1.2 0.45" color="#d8d0c4"/>
  <node kind="Mesh" position="-0.9 0.6 -1.5" rotation="0 20 0" size="0.45 1.2 0.45" color="#d8d0c4"/>
  <node kind="Mesh" position="-0.5 0.6 1.1" rotation="0 20 0" size="0.45 1.2 0.45" color="#d8d0c4"/>
  <node kind="PointLight" name="Fire" position="-1.9 0.8 0" color="#ff9a4a" energy="2.2" range="7"
        shadows="true"/>
  <node kind="Emitter3D" name="Flames" position="-1.9 0.15 0" rate="70" life="0.9" area="0.4 0 0.4"
        velocity="0 1.4 0" spread="16" variation="0.4" start_size="0.7" end_size="0.1"
        start_color="#ff8a2a" end_color="#ff200000">
    <script name="Material"><prop name="blend" value="add"/></script>
  </node>
  <node kind="SpotLight" position="4.6 4.5 1.5" rotation="-63 55 0" color="#bfe0ff" energy="1.6"
        angle="38" shadows="true"/>
  <node kind="Mesh" position="2.8 0 0.2" model="assets/pine.glb" scale="0.7 0.7 0.7"/>
  <node kind="Mesh" name="Hologram" position="0.9 1.1 -1" shape="capsule" size="0.9 1.8 0.9">
    <script name="Material">
      <prop name="shader" value="assets/shaders/hologram.glsl"/>
      <prop name="blend" value="add"/>
    </script>
    <script name="Effect"><prop name="tone" value="#40e8ff"/></script>
  </node>
  <node kind="Camera3D" position="0 4 7" rotation="-27 0 0" fov="42"/>
  <node kind="Page" title="Lamps" caption="A spot light, shadows from a fire, particles and a Material."/>
</scene>
