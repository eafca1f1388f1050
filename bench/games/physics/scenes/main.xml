<scene format="1">
  <node kind="Node">
    <script name="Pyramid"/>
  </node>
</scene>
