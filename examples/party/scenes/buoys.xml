<scene format="1">
  <node kind="Floe"/>
  <node component="Buoy" position="-118 0"/>
  <node component="Buoy" position="118 0"/>
  <node component="Buoy" position="0 -102"/>
  <node component="Buoy" position="0 102"/>
  <node component="Arena" title="Buoys"/>
</scene>
