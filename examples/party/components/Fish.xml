<scene format="1">
  <node kind="Sprite" texture="assets/fish.svg" hitbox="36 24" group="fish">
    <script name="Tasty"/>
    <script name="Sinks"/>
    <node kind="Light" color="#ffc060" range="90" energy="0.6"/>
  </node>
</scene>
