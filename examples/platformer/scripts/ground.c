// The floor: one Ground for each stretch between gaps.
#include "ground.h"

#include "level.h"
#include "player.h"
#include "theme.h"

typedef struct {
    LtSprite sprite;
} Ground;

static void lay_stretch(float left, float right) {
    Ground *ground = lt_node_as(lt_node_spawn(NULL, "Ground"), Ground);
    float width = right - left;
    ground->sprite.texture = THEMED(level_get()->floor_tile_path, floor);
    ground->sprite.size = lt_vec2(width, TILE);
    lt_node_teleport(lt_node(ground), lt_vec2(left, FLOOR_Y));

    // Half a player short at each end, it holds only while the player's centre is over it.
    float inset = fminf(PLAYER_WIDTH, width - 0.5f) / 2;
    lt_node_set_hitbox(lt_node(ground), (LtRect){inset, 0, width - 2 * inset, TILE});
}

void ground_lay(float width) {
    LT_EACH (Ground, old) {
        lt_node_destroy(lt_node(old));
    }
    const Level *level = level_get();
    float end = width + CELL; // The floor's two ends lie out of sight.
    for (float left = -CELL; left < end;) {
        float right = end;
        for (int i = 0; i < level->floor_gaps.count; i++) {
            float gap = level->floor_gaps.items[i];
            if (gap + GAP_WIDTH > left) {
                right = fminf(right, gap);
            }
        }
        if (right > left) {
            lay_stretch(left, right);
        }
        left = right + GAP_WIDTH;
    }
}

LT_NODE_TYPE(Ground, LtSprite,
    .code_only = true,
    .category = "Level",
    .help = "A stretch of floor. The level lays these between its gaps.",
    .layer = LAYER_TERRAIN + 1,
    .keep_on_reset = true,
    .defaults = {.sprite = {.node.body = LT_BODY_SOLID, .top_left = true,
                            .fill = LT_FILL_TILE, .border = {CELL, CELL}}});
