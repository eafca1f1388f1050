<scene format="1">
  <script name="Meadow"/>
  <node kind="Sprite" name="Hills" position="120 0" texture="assets/hills.png" layer="-1"/>
  <node kind="Label" name="Hint" position="120 10" size="10" align="center" color="#24405a"
        font="assets/pixel.ttf" text="Click, or press Space, to throw"/>
  <node kind="Node" name="Ball" position="50 112" layer="1"><script name="Ball"/></node>
  <node kind="Fox" baseKind="AnimatedSprite" name="Fox" position="36 103" texture="assets/fox.png"
        frame_size="24 24" clip="wait">
    <prop name="ball" value="Ball"/>
    <node kind="Clip" name="wait" frames="0 1 2 3" times="0.4 0.15"/>
    <node kind="Clip" name="run" frames="4 5 6 7" times="0.07"/>
    <node kind="Clip" name="pounce" frames="8 9 10" times="0.1 0.1 0.2" once="true"/>
  </node>
</scene>
