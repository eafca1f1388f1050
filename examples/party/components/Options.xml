<scene format="1">
  <node kind="OptionsMenu" visible="false" text_size="16">
    <prop name="actions" value="up; down; left; right; dash"/>
  </node>
</scene>
