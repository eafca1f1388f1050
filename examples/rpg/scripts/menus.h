// The menus that save, load and end the game.
#pragma once

void menus_welcome_back(void);
void menus_pause(void);
void menus_defeat(void);
void menus_ending(void);
