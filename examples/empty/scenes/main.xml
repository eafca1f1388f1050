<scene format="1">
  <node kind="Label" name="Hint" position="640 120" size="24" align="center"
        text="The arrow keys move the square.&#10;Change scripts/hero.c and save it while this runs."/>
  <node kind="Node" name="Hero" position="640 360" hitbox="48 48" group="player">
    <script name="Hero"/>
  </node>
</scene>
