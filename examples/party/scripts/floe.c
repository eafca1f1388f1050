// The floe: hexagonal slabs that crack and sink from the edge inward.
#include "party.h"

#define SLAB_RADIUS 34.0f
#define CRACKING_SECONDS 2.5f

typedef struct {
    LtNode node;
    LtVec2 size;   // Half of its width and height.
    float hole;    // The share of it that is missing in the middle.
    float seconds; // Until the middle cracks. Zero is never.
    bool brittle;  // It cracks under the penguins.
} Floe;

static void floe_setup(Floe *self) {
    for (int row = -5; row <= 5; row++) {
        for (int column = -8; column <= 8; column++) {
            LtVec2 at = {((float)column + (row & 1 ? 0.5f : 0)) * SLAB_RADIUS * sqrtf(3),
                         (float)row * SLAB_RADIUS * 1.5f};
            float out = hypotf(at.x / self->size.x, at.y / self->size.y);
            if (out <= 1 && out >= self->hole) {
                Slab *slab = lt_node_as(lt_node_spawn(lt_node(self), "IceSlab"), Slab);
                lt_node_teleport(lt_node(slab), at);
                slab->sprite.frame = lt_random_int(0, 2);
                slab->lasts =
                    self->seconds ? lt_lerp(self->seconds, 7, out) + lt_random() * 3 : 1e9f;
            }
        }
    }
}

static void floe_update(Floe *self, float dt __attribute__((unused))) {
    LT_EACH (Penguin, penguin) {
        Slab *slab = self->brittle ? slab_at(place_of(penguin)) : NULL;
        if (slab && lt_vec2_length(penguin->body.velocity) > 20) {
            slab->lasts = fminf(slab->lasts, 0.5f);
        }
    }
}

LT_NODE_TYPE(Floe, LtNode,
    .defaults = {.size = {385, 225}, .seconds = 36},
    .exports = {
        LT_FIELD(Floe, size),
        LT_FIELD(Floe, hole, .min = 0, .max = 1),
        LT_FIELD(Floe, seconds, .min = 0),
        LT_FIELD(Floe, brittle),
    },
    .setup = floe_setup,
    .update = floe_update);

static void slab_update(Slab *self, float dt) {
    self->lasts -= dt;
    if (self->lasts > 0 || self->wear >= 1) {
        return;
    }
    LtNode *node = lt_node(self);
    self->wear += dt / CRACKING_SECONDS;
    self->sprite.offset.x = sinf(self->lasts * 45) * self->wear * self->wear * 1.6f;
    if (self->wear >= 1) {
        lt_sound_start("assets/sounds/crack.ogg", .node = node,
                       .pitch = lt_random_range(0.7f, 1.2f));
        lt_tween_start(node, &node->scale, {0.6f, 0.6f, 1}, {.seconds = 0.45f});
        lt_tween_start(node, &node->color, {30, 80, 150, 0},
                       {.seconds = 0.45f, .done = lt_node_destroy});
    }
}

LT_NODE_TYPE(Slab, LtSprite,
    .layer = -5,
    .exports = {LT_FIELD(Slab, wear, .min = 0, .max = 1)},
    .update = slab_update);

Slab *slab_at(LtVec2 place) {
    Slab *nearest = NULL;
    float reach = SLAB_RADIUS + 3;
    LT_EACH (Slab, slab) {
        float distance = lt_vec2_distance(place_of(slab), place);
        if (distance < reach && slab->wear < 1) {
            nearest = slab;
            reach = distance;
        }
    }
    return nearest;
}

bool slab_is_firm(const Slab *slab) {
    return slab && slab->wear < 0.45f;
}

LtVec2 floe_random_place(void) {
    LtVec2 place = {0};
    int seen = 0;
    LT_EACH (Slab, slab) {
        if (slab->lasts > 3 && lt_random_int(0, seen++) == 0) {
            place = place_of(slab);
        }
    }
    return place;
}

// A script for whatever needs ice under it. What goes fast enough skims over the water.
typedef struct {
    LtScript script;
    bool has_sunk;
} Sinks;

static void sinks_update(Sinks *self, float dt __attribute__((unused))) {
    LtNode *node = lt_node(self);
    LtRigidBody *body = lt_body_of(node);
    if (self->has_sunk || slab_at(place_of(node)) ||
        (body && lt_vec2_length(body->velocity) > 290)) {
        return;
    }
    self->has_sunk = true;
    node->collision_mask = 0;
    if (body) {
        body->damping = 9;
    }
    lt_sound_start("assets/sounds/splash.ogg", .node = spawn_at("Splash", place_of(node)));
    lt_tween_start(node, &node->scale, {0.2f, 0.2f, 1},
                   {.seconds = 0.4f, .ease = LT_EASE_IN, .done = lt_node_destroy});
    lt_event_publish(Sank, lt_node_ref(node));
}

LT_SCRIPT(Sinks, .update = sinks_update);
