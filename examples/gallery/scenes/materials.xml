<scene format="1">
  <node kind="Sprite" name="Flag" position="130 105" texture="assets/flag.svg">
    <script name="Material"><prop name="shader" value="assets/shaders/wave.glsl"/></script>
    <script name="Effect"><prop name="strength" value="0.05"/></script>
  </node>
  <node kind="Sprite" name="Ghost" position="320 105" texture="assets/owl.svg">
    <script name="Material"><prop name="shader" value="assets/shaders/dissolve.glsl"/></script>
    <script name="Effect">
      <prop name="tone" value="#ffb347"/>
      <prop name="pattern" value="assets/noise.png"/>
    </script>
  </node>
  <node kind="Timeline" length="4" loop="true">
    <node kind="Track" target="Ghost" field="strength">
      <node kind="Key" time="0" value="0"/>
      <node kind="Key" time="2" value="0.8"/>
      <node kind="Key" time="4" value="0"/>
    </node>
  </node>
  <node kind="Sprite" name="Chosen" position="510 105" texture="assets/owl.svg">
    <script name="Material"><prop name="shader" value="assets/shaders/outline.glsl"/></script>
    <script name="Effect">
      <prop name="strength" value="0.035"/>
      <prop name="tone" value="#06d6a0"/>
    </script>
  </node>
  <node kind="Node" name="Normal" position="130 260">
    <node kind="Shape" position="0 -18" radius="30" color="#ff3030c0"/>
    <node kind="Shape" position="-20 16" radius="30" color="#30ff30c0"/>
    <node kind="Shape" position="20 16" radius="30" color="#3030ffc0"/>
  </node>
  <node kind="Node" name="Add" position="320 260">
    <script name="Material"><prop name="blend" value="add"/></script>
    <node kind="Shape" position="0 -18" radius="30" color="#ff0000"/>
    <node kind="Shape" position="-20 16" radius="30" color="#00ff00"/>
    <node kind="Shape" position="20 16" radius="30" color="#0000ff"/>
  </node>
  <node kind="Shape" position="510 260" form="rounded_rect" radius="78"/>
  <node kind="Node" name="Multiply" position="510 260">
    <script name="Material"><prop name="blend" value="multiply"/></script>
    <node kind="Shape" position="0 -18" radius="30" color="#00ffff"/>
    <node kind="Shape" position="-20 16" radius="30" color="#ff00ff"/>
    <node kind="Shape" position="20 16" radius="30" color="#ffff00"/>
  </node>
  <node kind="Caption" position="130 164" text="wave.glsl"/>
  <node kind="Caption" position="320 164" text="dissolve.glsl, on a Timeline"/>
  <node kind="Caption" position="510 164" text="outline.glsl"/>
  <node kind="Caption" position="130 322" text="normal"/>
  <node kind="Caption" position="320 322" text="add"/>
  <node kind="Caption" position="510 322" text="multiply"/>
  <node kind="Page" title="Materials" caption="Save a file in assets/shaders, and watch it change."/>
</scene>
