// Several players at one machine. They count from 0. Until a game lets them join, player 0 has the
// keyboard and the first pad, and player n has pad n and share n of the keyboard.
#pragma once

enum { LT_MAX_PLAYERS = 8 };

// As the calls of input.h, for one player.
bool lt_input_down_for(int player, const char *action);
bool lt_input_pressed_for(int player, const char *action);
bool lt_input_released_for(int player, const char *action);
float lt_input_axis_for(int player, const char *negative, const char *positive);
LtVec2 lt_input_vector_for(int player, const char *left, const char *right, const char *up,
                           const char *down);
LtDevice lt_input_device_for(int player);
const char *lt_input_hint_for(int player, const char *action);

// From now on, a pad or a share of the keyboard that presses `action` becomes the lowest free
// player below `most`. NULL is any action, and zero stops the joining. The first call takes every
// player's devices away, so that only those who join play. Players outlive scenes.
void lt_input_allow_joining(int most, const char *action);

bool lt_input_has_player(int player);
void lt_input_remove_player(int player); // Its device may then join again.

// True while a player's pad is out. The next pad to be plugged in takes its place.
bool lt_input_is_unplugged(int player);

// Shakes a player's pad, or for -1 every pad. `strength` is from 0 to 1, and zero stops it.
void lt_input_rumble(int player, float strength, float seconds);

// An event. The press that joins does not count as pressed for that player.
typedef struct {
    int player;
} LtPlayerJoined;

// An event: a player's pad has been pulled out, or is back.
typedef struct {
    int player;
    bool unplugged;
} LtPadChanged;
