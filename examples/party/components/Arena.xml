<scene format="1">
  <node kind="Round">
    <prop name="banner" value="Banner"/>
    <prop name="rematch" value="Menus/Rematch"/>
    <node component="Night"/>
    <node kind="Cards"/>
    <node kind="Label" name="Banner" position="480 14" align="center" font="assets/round.ttf" size="52"
          outline="#0a1430" screen_space="true"/>
    <node component="Style" name="Menus">
      <node kind="Menu" name="Pause" visible="false" pauses="true" backdrop="#0a143090">
        <script name="Pauses"/>
        <node kind="Text" text="Paused" text_size="32"/>
        <node kind="Button" text="Go on" back="true"/>
        <node kind="Button" text="Options" opens="../../Options"/>
        <node kind="Button" text="Leave" scene="title" fade="0.6"/>
      </node>
      <node kind="Menu" name="Rematch" visible="false" anchor="bottom" offset="0 -16" flow="row" delay="0.7">
        <node kind="Button" name="Again" text="Play again"/>
        <node kind="Button" text="Leave" scene="title" fade="0.6"/>
      </node>
      <node component="Options" name="Options"/>
    </node>
  </node>
</scene>
