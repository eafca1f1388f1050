<scene format="1">
  <node kind="Sprite" name="Sky" texture="assets/sky.svg" top_left="true" screen_space="true" layer="-1"/>
  <node kind="Sprite" name="Peaks" position="0 140" texture="assets/peaks.svg" top_left="true">
    <script name="Parallax"><prop name="scroll" value="0.15 1"/><prop name="repeat" value="480 0"/></script>
  </node>
  <node kind="Sprite" name="Hills" position="0 230" texture="assets/hills.svg" top_left="true">
    <script name="Parallax"><prop name="scroll" value="0.45 1"/><prop name="repeat" value="400 0"/></script>
  </node>
  <node kind="Sprite" name="Pines" position="0 220" texture="assets/pines.svg" top_left="true">
    <script name="Parallax"><prop name="scroll" value="1 1"/><prop name="repeat" value="360 0"/></script>
  </node>
  <node kind="Camera" position="320 180">
    <script name="Drift"><prop name="move" value="70 0"/></script>
  </node>
  <node kind="Page" title="Parallax" caption="Each layer passes at its own speed, and repeats."/>
</scene>
