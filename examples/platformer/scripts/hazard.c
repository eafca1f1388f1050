#include "hazard.h"

#include "player.h"

// An `enter` hook would not do: a player who stays in the spikes is hurt again as immunity ends.
void hazards_hurt_player(void) {
    LT_EACH (Hazard, hazard) {
        if (lt_node_overlaps(lt_node(hazard), lt_player())) {
            player_hurt(lt_node(hazard));
        }
    }
}

LT_NODE_TYPE(Hazard, LtSprite,
    .code_only = true,
    .category = "Hazards",
    .help = "The base of things that cost a heart to touch.",
    .layer = LAYER_HAZARDS);
