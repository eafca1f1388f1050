// Looking at the example platformer, and handling it, while it plays in the test's own process.
#pragma once

#include "support/play.h"

#include "platformer/scripts/game.h"
#include "platformer/scripts/level.h"
#include "platformer/scripts/menu.h"
#include "platformer/scripts/player.h"

#define PLATFORMER source_path("examples/platformer")

// Unlike assert_float_equal, it fails on a NaN.
#define assert_near(value, expected, margin) check_near(value, expected, margin, __FILE__, __LINE__)
void check_near(float value, float expected, float margin, const char *file, int line);

#define assert_box(kind, ...)                                                                      \
    do {                                                                                           \
        LtRect actual = box(kind), expected = __VA_ARGS__;                                         \
        assert_near(actual.x, expected.x, 0.01);                                                   \
        assert_near(actual.y, expected.y, 0.01);                                                   \
        assert_near(actual.width, expected.width, 0.01);                                           \
        assert_near(actual.height, expected.height, 0.01);                                         \
    } while (0)

// Plays the first step of a level whose player starts on the floor, with its middle at x 100.
void open_level(const char *text);

Player *player(void);
Game *game(void);
LtVec2 feet(void);
LtVec2 velocity(void);

LtNode *find(const char *kind); // The first, or NULL.
int count(const char *kind);
LtRect box(const char *kind); // The first one's hitbox.

// Whether this file in assets/, such as "sounds/coin.wav", is playing, and not on its way out.
bool is_heard(const char *name);

typedef struct {
    float left, right, top, bottom;
} Range;

// Plays on, and gives the bounds of the top left corner of a kind's hitbox.
Range watch(const char *kind, int steps);

// These touch only the controls.
void hold(const char *action, int steps);
void choose(const char *label); // In the menu that is open.

// These move the player by hand.
void put_player(float x, float y);
void lose_a_life(void);
