// What else is on the ice.
#include "party.h"

// A script for a trigger. Whoever eats it is big and heavy for a while.
typedef struct {
    LtScript script;
} Tasty;

static void tasty_update(Tasty *self, float dt __attribute__((unused))) {
    lt_node(self)->rotation.z = sinf((float)lt_time() * 9) * 18;
}

static void tasty_enter(Tasty *self, LtNode *other) {
    Penguin *penguin = lt_node_as(other, Penguin);
    if (penguin) {
        penguin->big_for = 7;
        lt_sound_start("assets/sounds/gulp.ogg", .node = spawn_at("Stars", place_of(other)));
        lt_node_destroy(lt_node(self));
    }
}

LT_SCRIPT(Tasty, .update = tasty_update, .enter = tasty_enter);

// A script for a puffer fish, which swells, and then throws everything back and cracks the ice.
typedef struct {
    LtScript script;
    float flash, swelling;
} Puffs;

static void puffs_update(Puffs *self, float dt) {
    const float seconds = 4, reach = 190;
    LtNode *node = lt_node(self);
    self->swelling += dt / seconds;
    self->flash = fmaxf(sinf(self->swelling * self->swelling * 60), 0) * self->swelling;
    if (!node->collision_mask) {
        return; // It is sinking.
    }
    node->scale.x = node->scale.y = 0.7f + self->swelling * 0.7f;
    if (self->swelling < 1) {
        return;
    }
    LT_EACH (LtRigidBody, body) {
        LtVec2 away = lt_vec2_sub(place_of(body), place_of(node));
        float push = fmaxf(1 - lt_vec2_length(away) / reach, 0) * 1.1e6f;
        lt_body_apply_impulse(body, lt_vec2_scale(lt_vec2_normalize(away), push));
    }
    LT_EACH (Slab, slab) {
        slab->lasts = lt_vec2_distance(place_of(slab), place_of(node)) < 45 ? 0 : slab->lasts;
    }
    lt_sound_start("assets/sounds/pop.ogg", .node = spawn_at("Blast", place_of(node)));
    lt_camera_shake(NULL, 12, 0.4f);
    lt_node_destroy(node);
}

LT_SCRIPT(Puffs, .exports = {LT_FIELD(Puffs, flash, .min = 0, .max = 1)}, .update = puffs_update);

// A script for a buoy, whose PhysicsMaterial does the bouncing.
typedef struct {
    LtScript script;
    float flash;
} Springy;

static void springy_hit(Springy *self, const LtContact *contact __attribute__((unused))) {
    self->flash = 1;
    lt_tween_start(lt_node(self), &self->flash, 0, {.seconds = 0.3f});
    lt_sound_start("assets/sounds/boing.ogg", .node = lt_node(self));
}

LT_SCRIPT(Springy, .exports = {LT_FIELD(Springy, flash, .min = 0, .max = 1)}, .hit = springy_hit);

// A ring that spreads and fades, with a light that does the same.
typedef struct {
    LtLight light;
    float radius;
} Ripple;

static void ripple_update(Ripple *self, float dt) {
    self->light.energy = lt_approach(self->light.energy, 0, 2 * dt);
    self->radius = lt_lerp(self->radius, self->light.range * 0.6f, 6 * dt);
}

static void ripple_draw(const Ripple *self) {
    LtColor color = lt_color_fade(LT_WHITE, self->light.energy);
    lt_draw_arc(lt_vec2(0, 0), self->radius, 0, 360, 5, color);
    lt_draw_arc(lt_vec2(0, 0), self->radius * 0.6f, 0, 360, 2.5f, color);
}

LT_NODE_TYPE(Ripple, LtLight, .update = ripple_update, .draw = ripple_draw);
