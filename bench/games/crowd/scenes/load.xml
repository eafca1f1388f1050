<scene format="1">
  <node kind="Node" name="Departure">
    <script name="Departure"/>
  </node>
</scene>
