<scene format="1">
  <node kind="CharacterMover" name="Hero" position="8 20" hitbox="12 14" group="player"/>
  <node kind="Token" name="Prize" position="8 20" texture="assets/apple.png"><script name="Fuse"/></node>
  <node kind="Thing" name="It"><prop name="target" value="/Prize"/><prop name="gaps" value="1 2"/></node>
  <node kind="Door" name="Exit" position="300 200" scene="main" pair="Exit"/>
  <node kind="Label" text="é"/>
  <node component="keg" scale="2 2"/>
</scene>
