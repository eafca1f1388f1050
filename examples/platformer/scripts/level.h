// The root of every scene: a level's top-level keys.
#pragma once

#include "world.h"

enum { PATH_SIZE = 64, MAX_HEARTS = 3, MAX_LIVES = 999, MAX_LEVELS = 99 };

typedef struct {
    float walk_max_speed, run_max_speed;
    float walk_ground_accel, run_ground_accel, ground_friction, ground_counter_accel;
    float air_accel_walk, air_accel_run, air_friction;
    float cam_lookahead_vx_factor, cam_lookahead_max;
} Physics;

typedef struct {
    LtNode node;
    char name[64], description[4096], generated_by[128];
    int screen_count;
    LtVec2 player_start;
    char music_path[PATH_SIZE], floor_tile_path[PATH_SIZE];
    int music_volume;
    int initial_hearts, initial_lives, score_per_life, coin_score;
    LT_LIST(int, 16) floor_gaps;
    Physics physics;
    LT_LIST(const char *, MAX_LEVELS) levels; // With any, the scene is the title screen.
} Level;

extern const Level usual_level;

// The current level. A scene with another kind of root plays by `usual_level`.
const Level *level_get(void);

// A setting of the current level. Zero in the file, or a negative for physics, means the usual.
#define LEVEL_SETTING(key) (level_get()->key ? level_get()->key : usual_level.key)
#define LEVEL_PHYSICS(key)                                                                         \
    (level_get()->physics.key >= 0 ? level_get()->physics.key : usual_level.physics.key)

float level_width(void);

// Where the player starts: the left of a column one TILE wide, and the height of the feet.
LtVec2 level_start(void);

// The left edge of a gap that lies under some of this stretch of floor, or NULL. A width of zero
// asks about one point.
const int *level_gap_under(float left, float width);
