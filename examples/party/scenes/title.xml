<scene format="1">
  <node component="Night" position="-165 0"/>
  <node kind="Floe" size="290 225" seconds="0"/>
  <node component="Buoy" position="0 0"/>
  <node kind="Title" skill="Menus/Main/Skill" length="Menus/Main/Length"/>
  <node kind="Label" position="172 70" align="center" font="assets/round.ttf" size="80" color="#dff4ff"
        outline="#0a1430" screen_space="true" text="Thin Ice"/>
  <node component="Style" name="Menus">
    <node kind="Menu" name="Main" anchor="left" offset="16 50" text_size="18">
      <node kind="Button" text="Play" scene="lobby" fade="0.6"/>
      <node kind="Choice" name="Skill" text="Rivals" options="Sleepy; Keen; Fierce"/>
      <node kind="Choice" name="Length" text="Rounds to win" options="3; 5; 7"/>
      <node kind="Button" text="Options" opens="../../Options"/>
      <node kind="Button" name="Quit" text="Quit"/>
    </node>
    <node component="Options" name="Options"/>
  </node>
</scene>
