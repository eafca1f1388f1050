#include "level.h"

#include "check.h"
#include "game.h"
#include "ground.h"
#include "progress.h"
#include "theme.h"
#include "title.h"

// clang-format off
#define USUAL_LEVEL {                                                                              \
    .name = "Untitled", .screen_count = 4,                                                         \
    .initial_hearts = 3, .initial_lives = 3, .score_per_life = 1000, .coin_score = 100,            \
    .physics = {                                                                                   \
        .walk_max_speed = 100, .run_max_speed = 250,                                               \
        .walk_ground_accel = 750, .run_ground_accel = 600,                                         \
        .ground_friction = 550, .ground_counter_accel = 100,                                       \
        .air_accel_walk = 350, .air_accel_run = 180, .air_friction = 80,                           \
        .cam_lookahead_vx_factor = 0.2f, .cam_lookahead_max = 50}}
// clang-format on

const Level usual_level = USUAL_LEVEL;

const Level *level_get(void) {
    const Level *level = lt_node_as(lt_root(), Level);
    return level ? level : &usual_level;
}

float level_width(void) {
    return LEVEL_SETTING(screen_count) * SCREEN_WIDTH;
}

LtVec2 level_start(void) {
    LtVec2 start = level_get()->player_start;
    return start.x == 0 && start.y == 0 ? lt_vec2(80, 172) : start;
}

const int *level_gap_under(float left, float width) {
    const Level *level = level_get();
    for (int i = 0; i < level->floor_gaps.count; i++) {
        const int *gap = &level->floor_gaps.items[i];
        if (left + width > *gap && left < *gap + GAP_WIDTH) {
            return gap;
        }
    }
    return NULL;
}

// A macro, so that each kind is named by a literal and an export can leave out the unused ones.
#define SPAWN_IF_ABSENT(kind) (lt_find_next_named(NULL, kind) ? NULL : lt_node_spawn(NULL, kind))

static void level_setup(Level *self) {
    progress_load();
    SPAWN_IF_ABSENT("Backdrop");
    if (self->levels.count > 0) {
        SPAWN_IF_ABSENT("Title");
        return;
    }
    ground_lay(level_width());
    if (!game_get()) {
        game_start();
    }
    SPAWN_IF_ABSENT("LastStar");
    SPAWN_IF_ABSENT("AutoCheckpoints");
    SPAWN_IF_ABSENT("ChaseCamera");
    SPAWN_IF_ABSENT("Hud");
}

static void level_ready(Level *self) {
    lt_log(LT_LOG_DEBUG, "started %s", lt_scene_name());
    const char *path = self->music_path;
    if (path[0]) {
        lt_music_fade_to(THEMED(path, music), self->music_volume / 128.0f, 1);
    } else {
        lt_music_fade_out(1);
    }
}

static void refuse_spawned_kinds(void) {
    static const char *const kinds[] = {
        "AutoCheckpoints", "Backdrop", "Brick", "ChaseCamera", "FogBank", "Game",
        "Ground",          "Hud",      "Menu",  "Player",      "Title"};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        const LtNode *node = lt_find_next_named(NULL, kinds[i]);
        if (node) {
            lt_validate_error(node, NULL, "only the game's code may spawn a %s; leave it out",
                              kinds[i]);
        }
    }
}

static void level_validate(const Level *self) {
    refuse_spawned_kinds();
    check_x(&self->node, "player_start_x", self->player_start.x, TILE);
    for (int i = 0; i < self->floor_gaps.count; i++) {
        check_x(&self->node, "floor_gaps", self->floor_gaps.items[i], GAP_WIDTH);
    }
    title_check_campaign(self);
}

#define PHYSICS_FIELD(key) LT_FIELD(Level, physics.key, .max = 10000)

LT_NODE_TYPE(Level, LtNode,
    .code_only = true,
    .category = "Level",
    .help = "The root of a level, or of the title screen if it lists `levels`.",
    .defaults = USUAL_LEVEL,
    .exports = {
        LT_FIELD(Level, name),
        LT_FIELD(Level, description),
        LT_FIELD(Level, generated_by),
        LT_FIELD(Level, screen_count, .min = 0, .max = 99, .help = "The width, in 400s."),
        LT_FIELD(Level, player_start.x, .name = "player_start_x"),
        LT_FIELD(Level, player_start.y, .name = "player_start_y", .min = 0, .max = SCREEN_HEIGHT),
        LT_FIELD(Level, music_path, .asset = LT_ASSET_SOUND, .optional = true),
        LT_FIELD(Level, music_volume, .min = 0, .max = 128),
        LT_FIELD(Level, floor_tile_path, .asset = LT_ASSET_IMAGE, .optional = true),
        LT_FIELD(Level, initial_hearts, .min = 0, .max = MAX_HEARTS),
        LT_FIELD(Level, initial_lives, .min = 0, .max = MAX_LIVES),
        LT_FIELD(Level, score_per_life, .min = 0, .max = 999999),
        LT_FIELD(Level, coin_score, .min = 0, .max = 999999),
        LT_LIST_FIELD(Level, floor_gaps, .was = "physics.floor_gaps", .help = "Left edges."),
        LT_LIST_FIELD(Level, levels, .help = "A campaign's level files, in order."),
        PHYSICS_FIELD(walk_max_speed),
        PHYSICS_FIELD(run_max_speed),
        PHYSICS_FIELD(walk_ground_accel),
        PHYSICS_FIELD(run_ground_accel),
        PHYSICS_FIELD(ground_friction),
        PHYSICS_FIELD(ground_counter_accel),
        PHYSICS_FIELD(air_accel_walk),
        PHYSICS_FIELD(air_accel_run),
        PHYSICS_FIELD(air_friction),
        PHYSICS_FIELD(cam_lookahead_vx_factor),
        PHYSICS_FIELD(cam_lookahead_max),
    },
    .setup = level_setup,
    .ready = level_ready,
    .validate = level_validate);
