#include "game.h"
#include "level.h"
#include "pickup.h"

typedef struct {
    Pickup pickup;
} Coin;

static void coin_enter(Coin *self, LtNode *other) {
    if (pickup_take(&self->pickup, other)) {
        game_get()->coins++;
        game_add_score(LEVEL_SETTING(coin_score));
    }
}

LT_NODE_TYPE(Coin, Pickup,
    .list = "coins",
    .help = "Adds the level's coin_score. It stays taken after a lost life.",
    .max_count = 64,
    .keep_on_reset = true,
    .defaults = {.pickup = {.sprite.texture = "assets/sprites/coin.png", .frame_seconds = 0.08f,
                            .sound = "coin"}},
    .enter = coin_enter);
