<scene format="1">
  <node kind="Sprite" position="130 180" texture="assets/owl.svg" scale="1.7 1.7"/>
  <node kind="AnimatedSprite" position="320 180" texture="assets/gardener.aseprite" clip="right"
        filter="nearest" scale="8 8"/>
  <node kind="Sprite" position="510 180" texture="assets/evening.webp" region_position="330 90"
        region_size="220 220" size="150 150"/>
  <node kind="Caption" position="130 276" text="owl.svg"/>
  <node kind="Caption" position="320 276" text="gardener.aseprite, tag right"/>
  <node kind="Caption" position="510 276" text="evening.webp, a region"/>
  <node kind="Page" title="Artists' files" caption="Each is read as it was saved."/>
</scene>
