<scene format="1">
  <node kind="Floe" brittle="true" color="#c0ecff"/>
  <node component="Arena" title="Keep moving!"/>
</scene>
