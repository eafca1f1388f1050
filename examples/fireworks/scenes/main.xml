<scene format="1">
  <script name="Show"/>
  <node kind="Label" name="Title" position="240 -30" size="20" align="center" text="FIREWORKS"
        color="#ffe9b0"/>
  <node kind="Label" name="Hint" position="240 252" size="10" align="center" layer="2"
        text="Click to launch one" color="#9aa4d0"/>
  <node kind="Emitter" name="Stars" position="240 100" area="480 200" rate="25" life="3"
        start_size="1" end_size="1" start_color="#aab8ff" burst="60" variation="0.5"/>

  <!-- The title drops in once. -->
  <node kind="Timeline" name="Opening">
    <node kind="Track" target="Title" field="position.y">
      <node kind="Key" time="0" value="-30"/>
      <node kind="Key" time="1" value="14" ease="bounce"/>
    </node>
  </node>

  <!-- The programme: each event launches rockets, and the hint breathes. -->
  <node kind="Timeline" name="Programme" length="3" loop="true">
    <node kind="Key" time="0" event="single"/>
    <node kind="Key" time="0.5" event="single"/>
    <node kind="Key" time="1.2" event="volley"/>
    <node kind="Track" target="Hint" field="color.a">
      <node kind="Key" time="0" value="255"/>
      <node kind="Key" time="1.5" value="80" ease="in_out"/>
      <node kind="Key" time="3" value="255" ease="in_out"/>
    </node>
  </node>
</scene>
