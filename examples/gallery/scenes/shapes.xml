<scene format="1">
  <node kind="Shape" position="130 105" form="circle" color="#ef476f"/>
  <node kind="Shape" position="320 105" form="arc" color="#06d6a0"/>
  <node kind="Shape" position="510 105" form="rounded_rect" radius="56" color="#2a9df4"/>
  <node kind="Shape" position="130 262" form="polygon" radius="52" color="#ffd166">
    <script name="Drift"><prop name="turn" value="0 0 20"/></script>
  </node>
  <node kind="Shape" position="320 262" form="polyline" radius="60" color="#9b7bff"/>
  <node kind="Shape" position="510 262" form="triangles" radius="64"/>
  <node kind="Caption" position="130 164" text="lt_draw_circle"/>
  <node kind="Caption" position="320 164" text="lt_draw_arc"/>
  <node kind="Caption" position="510 164" text="lt_draw_rounded_rect"/>
  <node kind="Caption" position="130 322" text="lt_draw_polygon"/>
  <node kind="Caption" position="320 322" text="lt_draw_polyline"/>
  <node kind="Caption" position="510 322" text="lt_draw_triangles"/>
  <node kind="Page" title="Shapes" caption="The arrow keys turn the pages."/>
</scene>
