<scene format="1">
  <node component="Meadow"/>
  <node kind="Camera" name="Turning" position="116 100" zoom="3" viewport_size="0.5 1">
    <script name="Drift"><prop name="turn" value="0 0 12"/></script>
  </node>
  <node kind="Camera" name="Shaking" position="212 90" zoom="2" viewport_position="0.5 0" viewport_size="0.5 1">
    <script name="Quake"/>
  </node>
  <node kind="Panel" name="Divider" anchor="center" size="4 360" panel_color="#12141f" layer="0"/>
  <node kind="Page" title="Cameras" caption="One turns and one shakes, each in its half of the screen."/>
</scene>
