<scene format="1">
  <node kind="Node" name="Crowd">
    <script name="Crowd"/>
    <script name="Stopwatch"/>
  </node>
</scene>
