// Vines, ladders and ropes. They differ in looks, and in how `tile_count` makes their length.
#include "climbable.h"

#include "check.h"
#include "world.h"

enum { REACH = 4 };

typedef struct {
    LtSprite sprite;
    int tile_count;
    float first_length, further_length; // Of its first tile, and of each one after that.
} Climbable;

typedef struct {
    Climbable climbable;
    int vine_type;
} Vine;

typedef struct {
    Climbable climbable;
} Ladder;

typedef struct {
    Climbable climbable;
} Rope;

const LtNode *climbable_at(const LtNode *climber) {
    const LtNode *highest = NULL;
    LT_EACH (Climbable, each) {
        const LtNode *node = lt_node(each);
        if (lt_node_overlaps(node, climber) &&
            (!highest || node->position.y < highest->position.y)) {
            highest = node;
        }
    }
    return highest;
}

static void climbable_setup(Climbable *self) {
    LtNode *node = lt_node(self);
    float length = self->first_length + self->further_length * (self->tile_count - 1);
    lt_node_set_hitbox(node, (LtRect){-REACH, 0, CELL + 2 * REACH, length});
    float shown = fminf(length, FLOOR_Y - node->position.y);
    node->visible = shown > 0;
    self->sprite.size = lt_vec2(CELL, shown);
    self->sprite.border.y = fminf(CELL, floorf(shown / 2));
}

static void climbable_validate(const Climbable *self) {
    check_placed(lt_node(self), CELL);
}

static void vine_setup(Vine *self) {
    self->climbable.sprite.texture =
        self->vine_type ? "assets/sprites/vine_brown.png" : "assets/sprites/vine_green.png";
}

LT_NODE_TYPE(Climbable, LtSprite,
    .code_only = true,
    .category = "Surfaces",
    .help = "The base of things that the player climbs by holding Up.",
    .layer = LAYER_TERRAIN + 8,
    .defaults = {.sprite = {.top_left = true, .fill = LT_FILL_TILE}, .tile_count = 1},
    .exports = {LT_FIELD(Climbable, tile_count, .min = 1, .max = 99)},
    .setup = climbable_setup,
    .validate = climbable_validate);

LT_NODE_TYPE(Vine, Climbable,
    .list = "vines",
    .help = "32 long, and 19 more for each further tile.",
    .max_count = 24,
    .defaults = {.climbable = {.first_length = 32, .further_length = 19}},
    .exports = {LT_FIELD(Vine, vine_type, .min = 0, .max = 1, .help = "0 is green, 1 brown.")},
    .setup = vine_setup);

LT_NODE_TYPE(Ladder, Climbable,
    .list = "ladders",
    .help = "22 long, and 8 more for each further tile.",
    .max_count = 16,
    .layer = LAYER_TERRAIN + 9,
    .defaults = {.climbable = {.sprite.texture = "assets/sprites/ladder.png", .first_length = 22,
                               .further_length = 8}});

LT_NODE_TYPE(Rope, Climbable,
    .list = "ropes",
    .help = "36 long, and 23 more for each further tile.",
    .max_count = 16,
    .layer = LAYER_TERRAIN + 10,
    .defaults = {.climbable = {.sprite.texture = "assets/sprites/rope.png", .first_length = 36,
                               .further_length = 23}});
