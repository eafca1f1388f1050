<scene format="1">
  <node kind="Sprite" name="Sky" texture="assets/sky.svg" top_left="true" screen_space="true" layer="-9"/>
  <node kind="Sprite" name="Clouds" position="0 20" texture="assets/clouds.svg" top_left="true" layer="-3">
    <script name="Parallax"><prop name="scroll" value="0.1 0.05"/><prop name="repeat" value="720 0"/></script>
  </node>
  <node kind="Sprite" name="Far" position="0 130" texture="assets/far.svg" top_left="true" layer="-2">
    <script name="Parallax"><prop name="scroll" value="0.25 0.15"/><prop name="repeat" value="640 0"/></script>
  </node>
  <node kind="Land" name="West">
    <prop name="tops" value="-260 60; -40 260; 260 260; 480 215; 680 275; 940 200; 1100 230; 1160 230"/>
  </node>
  <node kind="Bridge" name="Bridge" position="1160 233">
    <prop name="span" value="260 0"/>
  </node>
  <node kind="Land" name="East">
    <prop name="tops" value="1420 230; 1500 230; 1760 160; 2020 280; 2200 245; 2340 270; 2800 270; 3000 60"/>
  </node>
  <node component="Truck" position="120 230"/>
  <node component="Crate" position="88 214"/>
  <node component="Crate" position="112 214"/>
  <node component="Crate" position="100 193"/>
  <node name="Stack" position="2720 260">
    <node component="Crate" position="-22 0"/>
    <node component="Crate"/>
    <node component="Crate" position="22 0"/>
    <node component="Crate" position="-11 -20"/>
    <node component="Crate" position="11 -20"/>
    <node component="Crate" position="0 -40"/>
  </node>
  <node kind="Depot" name="Depot" position="2540 230" hitbox="180 80">
    <prop name="notice" value="Notice"/>
    <node kind="Sprite" position="60 0" texture="assets/flag.svg" layer="-1"/>
  </node>
  <node kind="DragJoint" name="Hand"/>
  <node kind="Camera" position="120 230" follow="Truck/Body" smoothing="6" limit_min="-200 -400"
        limit_max="2940 400"/>
  <node kind="Label" name="Notice" position="320 16" align="center" size="14" color="#23405c"
        screen_space="true" text="Arrows drive, the mouse drags, and R starts again."/>
</scene>
