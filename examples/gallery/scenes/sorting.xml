<scene format="1">
  <node component="Meadow" scale="2 2"/>
  <node kind="Page" title="Sorting" caption="Under y_sort, what is lower is in front: tiles too."/>
</scene>
