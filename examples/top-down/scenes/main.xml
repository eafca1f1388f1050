<scene format="1">
  <node kind="TileMap" name="Orchard" map="assets/orchard.tmx"/>
  <node kind="Basket" name="Basket" position="6 3" screen_space="true"/>
</scene>
