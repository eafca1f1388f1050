<scene format="1">
  <node kind="Label" position="36 52" size="16" markup="true"
        text="A [color=#ffd166]gold[/color] key opens the [color=#06d6a0]green[/color] door."/>
  <node kind="Label" position="36 84" size="16" text="Français, Ελληνικά, Русский"/>
  <node kind="Label" position="36 116" size="16" text="مرحبا بالعالم ١٢٣"/>
  <node kind="Label" position="36 158" size="11" wrap="290" color="#aab2d5"
        text="A Label with a wrap breaks its lines to fit. The fonts in fallback_fonts fill in for whatever its own font lacks."/>
  <node kind="Label" position="36 232" size="20" font="assets/pixel.ttf" text="A pixel font stays crisp."/>
  <node kind="Label" position="36 276" size="36" font="assets/gold.fnt" text="BMFONT 1234">
    <script name="Material"><prop name="filter" value="nearest"/></script>
  </node>
  <node kind="Label" name="Big" position="505 110" rotation="0 0 -12" size="20" align="center" text="Ag"
        color="#ef476f" scale="6 6"/>
  <node kind="Timeline" length="4" loop="true">
    <node kind="Track" target="Big" field="scale">
      <node kind="Key" time="0" value="6 6 1"/>
      <node kind="Key" time="2" value="8 8 1" ease="in_out"/>
      <node kind="Key" time="4" value="6 6 1" ease="in_out"/>
    </node>
  </node>
  <node kind="Page" title="Text" caption="It is shaped by HarfBuzz, and sharp at any scale."/>
</scene>
