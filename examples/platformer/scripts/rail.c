#include "rail.h"

#include "check.h"

enum { MOST_CELLS = 128 };
enum { JOINS_UP = 1, JOINS_RIGHT = 2, JOINS_DOWN = 4, JOINS_LEFT = 8 }; // They add up to a frame.

const Rail *rail_get(int index) {
    LT_EACH (Rail, rail) {
        if (index-- == 0) {
            return rail;
        }
    }
    return NULL;
}

static int cell_count(const Rail *rail) {
    return rail->layout == RAIL_RECT ? 2 * rail->w + 2 * rail->h - 4 : rail->w;
}

// Where `t` is, in cells from the top left one. A HORIZ is a RECT with no height.
static LtVec2 cell_at(const Rail *rail, float t) {
    float across = rail->w - 1, down = rail->layout == RAIL_RECT ? rail->h - 1 : 0;
    float lap = 2 * (across + down);
    t -= floorf(t / lap) * lap;
    return lt_vec2(lt_clamp(t, 0, across) - lt_clamp(t - across - down, 0, across),
                   lt_clamp(t - across, 0, down) - lt_clamp(t - 2 * across - down, 0, down));
}

LtVec2 rail_point(const Rail *rail, float t) {
    LtVec2 cell = cell_at(rail, t);
    return lt_node_to_world(&rail->node, lt_vec2(CELL * (cell.x + 0.5f), CELL * (cell.y + 0.5f)));
}

void rail_check_index(const LtNode *rider, int index) {
    if (!rail_get(index)) {
        lt_validate_error(rider, "rail_index",
                          "there is no rail %d; [[rails]] count from 0, in file order", index);
    }
}

static int join(LtVec2 from, LtVec2 to) {
    if (to.x == from.x) {
        return to.y < from.y ? JOINS_UP : JOINS_DOWN;
    }
    return to.x < from.x ? JOINS_LEFT : JOINS_RIGHT;
}

static void rail_draw(const Rail *self) {
    for (int i = 0; i < cell_count(self); i++) {
        LtVec2 cell = cell_at(self, i);
        int frame = join(cell, cell_at(self, i - 1)) | join(cell, cell_at(self, i + 1));
        if (self->layout == RAIL_HORIZ && !self->end_cap && i == self->w - 1) {
            frame |= JOINS_RIGHT;
        }
        lt_draw_sprite(.texture = "assets/sprites/rail.png", .frame_size = {CELL, CELL},
                       .frame = frame, .position = lt_vec2_scale(cell, CELL));
    }
}

static void rail_validate(const Rail *self) {
    const LtNode *node = &self->node;
    LtVec3 corner = node->position;
    check_placed(node, CELL * self->w);
    if (corner.x != floorf(corner.x) || corner.y != floorf(corner.y)) {
        lt_validate_error(node, corner.x != floorf(corner.x) ? "x" : "y",
                          "a rail's x and y are whole numbers; drop the fraction");
    }
    if (self->layout == RAIL_HORIZ) {
        return;
    }
    if (self->h < 2) {
        lt_validate_error(node, "h", "a RECT rail needs an h of 2 or more; or make it HORIZ");
    } else if (cell_count(self) > MOST_CELLS) {
        lt_validate_error(node, "w", "the rail has %d cells of track; shrink it to %d or fewer",
                          cell_count(self), MOST_CELLS);
    } else if (corner.y + CELL * self->h > SCREEN_HEIGHT) {
        lt_validate_error(node, "h", "the rail's bottom lies outside the world; lessen y or h");
    }
}

LT_NODE_TYPE(Rail, LtNode,
    .list = "rails",
    .category = "Surfaces",
    .help = "A track for float platforms and spike blocks, which name it by its rail_index.",
    .max_count = 16,
    .layer = LAYER_TERRAIN + 7,
    .defaults = {.w = 2},
    .exports = {
        LT_FIELD(Rail, layout, .choices = {"RECT", "HORIZ"}),
        LT_FIELD(Rail, w, .min = 2, .max = MOST_CELLS, .required = true, .help = "In cells of 16."),
        LT_FIELD(Rail, h, .min = 0, .max = MOST_CELLS, .help = "Of a RECT."),
        LT_FIELD(Rail, end_cap, .min = 0, .max = 1, .help = "With 0, blocks fly off a HORIZ."),
    },
    .draw = rail_draw,
    .validate = rail_validate);
