<scene format="1">
  <node kind="Node" name="Apart" position="130 105" color="#ffffff80">
    <node kind="Shape" position="0 -18" radius="30" color="#ef476f"/>
    <node kind="Shape" position="-20 16" radius="30" color="#06d6a0"/>
    <node kind="Shape" position="20 16" radius="30" color="#2a9df4"/>
  </node>
  <node kind="Canvas" name="Together" position="320 105" color="#ffffff80">
    <node kind="Shape" position="0 -18" radius="30" color="#ef476f"/>
    <node kind="Shape" position="-20 16" radius="30" color="#06d6a0"/>
    <node kind="Shape" position="20 16" radius="30" color="#2a9df4"/>
  </node>
  <node kind="Canvas" name="Masked" position="510 105" mask="Masked/Star">
    <node kind="Sprite" texture="assets/sky.svg" position="-30 5" scale="0.4 0.4"/>
    <node kind="Sprite" texture="assets/owl.svg" position="0 8" scale="0.6 0.6"/>
    <node kind="Shape" name="Star" form="polygon" radius="56">
      <script name="Drift"><prop name="turn" value="0 0 20"/></script>
    </node>
  </node>
  <node kind="Canvas" name="Coarse" position="130 260" resolution="160 90">
    <script name="Material"><prop name="filter" value="nearest"/></script>
    <node kind="Sprite" texture="assets/owl.svg"/>
  </node>
  <node kind="Canvas" name="Wet" position="320 260">
    <script name="Material"><prop name="shader" value="assets/shaders/ripple.glsl"/></script>
    <script name="Effect"><prop name="strength" value="0.005"/></script>
    <node kind="Sprite" texture="assets/owl.svg" position="0 -8"/>
    <node kind="Label" position="0 38" size="16" align="center" text="Hoo hoo"/>
  </node>
  <node kind="Node" name="Window" position="510 260">
    <script name="ClipRect"><prop name="size" value="130 90"/></script>
    <node kind="Sprite" texture="assets/sky.svg" scale="0.3 0.3"/>
    <node kind="Sprite" texture="assets/owl.svg" position="0 18">
      <script name="Orbit"><prop name="along" value="70 0"/></script>
    </node>
  </node>
  <node kind="Caption" position="130 164" text="A Node fades each child"/>
  <node kind="Caption" position="320 164" text="A Canvas fades the group"/>
  <node kind="Caption" position="510 164" text="mask"/>
  <node kind="Caption" position="130 322" text="resolution"/>
  <node kind="Caption" position="320 322" text="A Material on a Canvas"/>
  <node kind="Caption" position="510 322" text="ClipRect"/>
  <node kind="Page" title="Canvases" caption="A Canvas draws its children into one picture."/>
</scene>
