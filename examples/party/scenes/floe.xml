<scene format="1">
  <node kind="Floe"/>
  <node component="Arena" title="Open ice"/>
</scene>
