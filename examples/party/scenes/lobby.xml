<scene format="1">
  <node component="Night"/>
  <node kind="Floe" size="385 190" seconds="0"/>
  <node kind="Lobby"/>
  <node kind="Cards"/>
  <node kind="Label" position="480 500" align="center" font="assets/round.ttf" size="17" markup="true"
        outline="#0a1430" screen_space="true"
        text="Press [color=#ffd23f][input=dash][/color] to join, and skate into the ring."/>
</scene>
