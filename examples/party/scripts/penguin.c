// A penguin skates, dashes and bumps. Its parts are in components/Skater.xml.
#include "party.h"

#define GRIP 520.0f
#define DASH_SPEED 420.0f
#define DASH_REST 1.1f

Penguin *penguin_spawn(int seat, bool is_computer) {
    LtVec2 place = {seat % 2 ? 205 : -205, seat / 2 ? 102 : -102};
    Penguin *self = lt_node_as(spawn_at("Skater", place), Penguin);
    self->seat = seat;
    self->is_computer = is_computer;
    self->heading = lt_vec2_normalize(lt_vec2_scale(place, -1));
    return self;
}

static void penguin_setup(Penguin *self) {
    lt_ref_get(self->hat)->color = match.seats[self->seat].color;
    lt_ref_get(self->lantern)->color = match.seats[self->seat].color;
}

static void dash(Penguin *self) {
    self->since_dash = 0;
    self->body.velocity = lt_vec2_add(lt_vec2_scale(self->body.velocity, 0.3f),
                                      lt_vec2_scale(self->heading, DASH_SPEED));
    lt_sound_start("assets/sounds/dash.ogg", .node = lt_node(self));
}

static void show(Penguin *self, float dt) {
    LtNode *node = lt_node(self), *face = lt_ref_get(self->face), *hat = lt_ref_get(self->hat);
    face->position.x = lt_lerp(face->position.x, self->heading.x * 6, 12 * dt);
    face->position.y = lt_lerp(face->position.y, self->heading.y * 3.5f, 12 * dt);
    hat->rotation.z = lt_lerp(hat->rotation.z, self->body.velocity.x * -0.07f, 10 * dt);
    node->scale.x = node->scale.y =
        lt_approach(node->scale.x, self->big_for > 0 ? 1.5f : 1, 2 * dt);
    self->flash = lt_approach(self->flash, 0, 5 * dt);
    lt_node_as(lt_node_find(node, "Spray"), LtEmitter)->emitting =
        lt_vec2_length(self->body.velocity) > 260;
}

static void penguin_update(Penguin *self, float dt) {
    if (!lt_group_has("skating", lt_node(self))) {
        return;
    }
    Wish wish = self->is_computer
                    ? computer_wish(self)
                    : (Wish){lt_input_vector_for(self->seat, "left", "right", "up", "down"),
                             lt_input_pressed_for(self->seat, "dash")};
    self->since_dash += dt;
    self->big_for -= dt;
    if (lt_vec2_length(wish.way) > 0.2f) {
        self->heading = lt_vec2_normalize(wish.way);
    }
    lt_body_apply_force(&self->body, lt_vec2_scale(wish.way, GRIP * lt_body_mass(&self->body)));
    if (wish.dash && self->since_dash >= DASH_REST) {
        dash(self);
    }
    show(self, dt);
}

static void penguin_hit(Penguin *self, const LtContact *contact) {
    float strength = lt_clamp(contact->speed / 600, 0, 1);
    lt_sound_start("assets/sounds/bump.ogg", .node = lt_node(self), .volume = strength + 0.05f,
                   .pitch = lt_random_range(0.85f, 1.2f));
    lt_input_rumble(self->seat, self->is_computer ? 0 : strength, 0.15f);
    if (strength > 0.55f) {
        self->flash = 1;
        spawn_at("Stars", contact->point);
        lt_camera_shake(NULL, 7 * strength, 0.25f);
        lt_hit_stop(lt_menu_top() ? 0 : 0.05f);
    }
}

// A ring at its feet fills as the next dash gets ready.
static void penguin_draw(const Penguin *self) {
    float ready = fminf(self->since_dash / DASH_REST, 1);
    LtColor color = lt_color_fade(match.seats[self->seat].color, ready < 1 ? 0.45f : 1);
    lt_draw_circle(lt_vec2(0, 7), 25, (LtColor){10, 25, 70, 60});
    lt_draw_arc(lt_vec2(0, 3), 29, -90, 360 * ready - 90, 3.5f, color);
    if (!self->is_computer) {
        LtVec2 tip = lt_vec2_add(lt_vec2(0, 3), lt_vec2_scale(self->heading, 42));
        LtVec2 back = lt_vec2_scale(self->heading, -12);
        lt_draw_polygon((LtVec2[]){tip, lt_vec2_add(tip, lt_vec2_rotate(back, 40)),
                                   lt_vec2_add(tip, lt_vec2_rotate(back, -40))},
                        3, color);
    }
}

static void penguin_sank(Penguin *self, const Sank *sank) {
    if (lt_ref_get(sank->node) == lt_node(self)) {
        lt_group_remove("skating", lt_node(self));
        lt_input_rumble(self->seat, self->is_computer ? 0 : 1, 0.5f);
    }
}

static void penguin_ready(Penguin *self) {
    lt_event_listen(self, Sank, penguin_sank);
}

LT_NODE_TYPE(Penguin, LtRigidBody,
    .defaults = {.body = {.damping = 1.9f, .bounce = 0.8f, .friction = 0.1f, .fixed_rotation = true},
                 .since_dash = DASH_REST},
    .exports = {
        LT_FIELD(Penguin, flash, .min = 0, .max = 1),
        LT_FIELD(Penguin, hat, .required = true),
        LT_FIELD(Penguin, face, .required = true),
        LT_FIELD(Penguin, lantern, .required = true),
    },
    .setup = penguin_setup,
    .ready = penguin_ready,
    .update = penguin_update,
    .hit = penguin_hit,
    .draw = penguin_draw);
