// The rock is a tile layer with no map. This fills it, and keeps it in a save game.
#include "mine.h"

enum { COLUMNS = 48, ROWS = 32, CAVES = 9 };

static const char *tiles; // All of the layer, as text.
static int gems;
LT_SAVED(tiles);
LT_SAVED(gems);

typedef struct {
    LtTileLayer layer;
} Mine;

// The first is the miner's.
static const LtCell caves[CAVES] = {{3, 3},   {12, 4},  {6, 13},  {20, 11}, {32, 5},
                                    {42, 14}, {30, 20}, {14, 25}, {41, 27}};

static uint32_t rock_at(int column, int row) {
    if (column == 0 || row == 0 || column == COLUMNS - 1 || row == ROWS - 1) {
        return STONE;
    }
    for (int i = 0; i < CAVES; i++) {
        if (hypotf((float)(column - caves[i].column), (float)(row - caves[i].row)) < 2.3f) {
            return OPEN;
        }
    }
    float chance = lt_random();
    return chance < 0.03f   ? GEM
           : chance < 0.12f ? STONE
           : chance < 0.3f  ? EARTH_WITH_PEBBLES
                            : EARTH;
}

static void mine_ready(Mine *self) {
    if (!lt_save_load("mine") || !lt_tile_layer_restore(&self->layer, tiles)) {
        for (int row = 0; row < ROWS; row++) {
            for (int column = 0; column < COLUMNS; column++) {
                lt_tile_set(&self->layer, column, row, rock_at(column, row));
            }
        }
    }
    for (int i = 1; i < CAVES; i++) {
        LtVec2 nest = lt_tile_cell_center(&self->layer, caves[i].column, caves[i].row);
        lt_node_teleport(lt_node_spawn(NULL, "Beetle"), nest);
    }
}

static void mine_update(Mine *self __attribute__((unused)), float dt __attribute__((unused))) {
    if (lt_input_pressed("restart")) {
        lt_save_delete("mine");
        lt_save_reset();
        lt_scene_restart();
    }
}

static void mine_draw(const Mine *self __attribute__((unused))) {
    lt_draw_space(LT_SPACE_SCREEN);
    lt_draw_text(lt_format("Gems: %d", gems), .position = {6, 4}, .font = "assets/pixel.ttf",
                 .size = 10, .outline = LT_BLACK);
}

LT_NODE_TYPE(Mine, LtTileLayer, .ready = mine_ready, .update = mine_update, .draw = mine_draw);

void mine_dig(LtTile tile) {
    if (tile.gid == OPEN || tile.gid == STONE) {
        return;
    }
    lt_tile_set(tile.layer, tile.column, tile.row, OPEN);
    lt_node_teleport(lt_node_spawn(NULL, "Crumbs"), lt_rect_center(tile.rect));
    if (tile.gid == GEM) {
        gems++;
        tiles = lt_tile_layer_changes(tile.layer);
        lt_save_write("mine");
    }
}
