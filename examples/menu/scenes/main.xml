<scene format="1">
  <node kind="Node" name="Mine"><script name="Mine"/></node>

  <node kind="Panel" name="Purse" anchor="top_left" offset="12 12" text_size="16" padding="8">
    <node kind="Text" name="Gold" text="Gold 0"/>
  </node>
  <node kind="Text" anchor="bottom" offset="0 -10" text_size="14"
        text="Space digs. Escape opens the menu."/>

  <node kind="Menu" name="Camp" size="340 0" text_size="16" pauses="true" backdrop="#00000060">
    <node kind="Text" text="Camp" text_size="32"/>
    <node kind="Text" name="Note" text_size="14" text_color="#a9b4d4"
          text="The mine stands still while you rest. Save here, and your gold will keep."/>
    <node kind="Button" name="Dig" text="Back to the mine" back="true"/>
    <node kind="Widget" name="Slot" flow="row">
      <node kind="Button" name="Save" text="Save"/>
      <node kind="Button" name="Load" text="Load"/>
      <node kind="Button" name="Erase" text="Erase"/>
    </node>
    <node kind="Slider" name="Pace" text="Pace" value="0.5"/>
    <node kind="Button" name="Quit" text="Quit"/>
  </node>
</scene>
