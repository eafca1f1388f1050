<scene format="1">
  <node kind="Floe" hole="0.28" seconds="44"/>
  <node component="Stone" position="-250 0"/>
  <node component="Stone" position="250 0"/>
  <node component="Stone" position="-60 -140"/>
  <node component="Stone" position="60 -140"/>
  <node component="Stone" position="-60 140"/>
  <node component="Stone" position="60 140"/>
  <node component="Arena" title="Curling"/>
</scene>
