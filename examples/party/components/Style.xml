<scene format="1">
  <node kind="Widget" anchor="fill" flow="free" font="assets/round.ttf" text_size="20"
        panel_texture="assets/panel.svg" button_texture="assets/button.svg" border="16 16"
        focus_color="#ffd23f" move_sound="assets/sounds/select.ogg"
        press_sound="assets/sounds/confirm.ogg"/>
</scene>
