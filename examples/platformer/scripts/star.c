// Health stars. The three colours differ only in looks.
#include "level.h"
#include "pickup.h"
#include "player.h"

typedef struct {
    Pickup pickup;
} Star;

typedef struct {
    Star star;
} GreenStar;

typedef struct {
    Star star;
} RedStar;

static void star_update(Star *self, float dt) {
    (void)dt;
    self->pickup.sprite.offset.y = 1.5f * (float)sin(4 * lt_time());
}

static void star_enter(Star *self, LtNode *other) {
    if (pickup_take(&self->pickup, other) && player_get()->hearts < MAX_HEARTS) {
        player_get()->hearts++;
    }
}

LT_NODE_TYPE(Star, Pickup,
    .list = "star_yellows",
    .help = "Gives back a heart. It returns after a lost life.",
    .max_count = 16,
    .layer = LAYER_PICKUPS + 1,
    .defaults = {.pickup = {.sprite.texture = "assets/sprites/star.png", .sound = "star"}},
    .update = star_update,
    .enter = star_enter);

LT_NODE_TYPE(GreenStar, Star,
    .list = "star_greens",
    .help = "A Star in green.",
    .max_count = 16,
    .defaults = {.star.pickup.sprite.frame = 1});

LT_NODE_TYPE(RedStar, Star,
    .list = "star_reds",
    .help = "A Star in red.",
    .max_count = 16,
    .defaults = {.star.pickup.sprite.frame = 2});
