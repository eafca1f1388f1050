#include "runtime/nodes/2d/emitter.h"

#include "runtime/base/script_memory.h"
#include "runtime/draw/painter.h"
#include "runtime/nodes/particles.h"
#include "runtime/types/optional_kind.h"
#include "runtime/world/node.h"
#include "runtime/world/part_list.h"

typedef struct LtParticle Particle;

static float roll(LtEmitter *self) {
    return particles_roll(&self->random_);
}

static float vary(LtEmitter *self) {
    return particles_vary(&self->random_, self->variation);
}

static int living(const LtEmitter *self) {
    return particles_living(self->particles_, self->count, sizeof(Particle));
}

static void advance(const LtEmitter *self, Particle *particle, float seconds) {
    particle->velocity =
        lt_vec2_scale(lt_vec2_add(particle->velocity, lt_vec2_scale(self->gravity, seconds)),
                      fmaxf(0, 1 - self->drag * seconds));
    particle->position =
        lt_vec2_add(particle->position, lt_vec2_scale(particle->velocity, seconds));
    particle->age += seconds;
}

// The first was due `since` steps ago, and each of the rest `interval` steps after the last.
static void emit(LtEmitter *self, int count, float since, float interval) {
    self->count = living(self);
    int total = particles_total(self->count, count);
    self->particles_ =
        particles_reserve(self->particles_, &self->capacity_, total, sizeof(Particle));
    particles_seed(&self->random_, &self->node);
    Transform place = node_transform(self->node.index_, 1);
    float turn = (float)(atan2(place.xy, place.xx) * 180 / PI);
    for (int i = 0; self->count < total; i++) {
        float ago = lt_clamp(since - (float)i * interval, 0, 1);
        if (interval > 0) {
            place = node_transform(self->node.index_, 1 - ago);
            turn = (float)(atan2(place.xy, place.xx) * 180 / PI);
        }
        Particle *particle = &self->particles_[self->count++];
        float across = roll(self) - 0.5f, down = roll(self) - 0.5f, aside = roll(self) - 0.5f;
        particle->position =
            point_to_vec2(transform_apply(&place, across * self->area.x, down * self->area.y));
        particle->velocity =
            lt_vec2_rotate(lt_vec2_scale(self->velocity, vary(self)), turn + aside * self->spread);
        particle->age = 0;
        particle->life = self->life * vary(self);
        particle->scale = vary(self);
        advance(self, particle, ago * STEP_SECONDS);
    }
}

void lt_emitter_burst(LtEmitter *emitter, int count) {
    if (emitter && count > 0 && world_may_change("lt_emitter_burst")) {
        emit(emitter, count, 0, 0);
    }
}

void emitters_emit(void) {
    const Members *emitters = part_list_of_type(type_by_name("LtEmitter"));
    VEC_EACH (*emitters, member) {
        LtEmitter *self = member_self(member);
        ParticlesDue due = particles_take_due(&self->owed_, self->rate, member->node);
        if (due.count) {
            emit(self, due.count, due.since, due.interval);
        }
    }
}

static void emitter_ready(LtEmitter *self) {
    lt_emitter_burst(self, self->burst);
}

static void emitter_update(LtEmitter *self, float dt) {
    int kept = 0;
    for (int i = 0, count = living(self); i < count; i++) {
        Particle each = self->particles_[i];
        advance(self, &each, dt);
        self->particles_[i] = (Particle){0};
        if (each.age + dt / 100 < each.life) {
            self->particles_[kept++] = each;
        }
    }
    self->count = kept;
    if (!particles_owe(&self->owed_, self->emitting ? self->rate * dt : 0) && self->once &&
        !self->count) {
        lt_node_destroy(&self->node);
    }
}

static bool is_on_screen(const LtNode *node) {
    while (node && !node->screen_space) {
        node = lt_node_parent(node);
    }
    return node != NULL;
}

static void emitter_draw(const LtEmitter *self) {
    lt_draw_space(is_on_screen(&self->node) ? LT_SPACE_SCREEN : LT_SPACE_WORLD);
    const Image *image = asset_image(self->texture);
    LtRect frame = image ? image_frame(image, self->frame_size, 0) : (LtRect){0};
    float frames = image ? (float)image_frame_count(image, self->frame_size) : 0;
    float behind =
        node_is_running(self->node.index_) ? (float)(1 - painter.blend) * STEP_SECONDS : 0;
    for (int i = 0, count = living(self); i < count; i++) {
        const Particle *each = &self->particles_[i];
        float share = lt_clamp(each->age / fmaxf(each->life, STEP_SECONDS), 0, 1);
        float size = lt_lerp(self->start_size, self->end_size, share) * each->scale;
        LtVec2 at =
            lt_vec2_sub(each->position, lt_vec2_scale(each->velocity, fminf(behind, each->age)));
        LtColor color = particles_color(self->start_color, self->end_color, share);
        if (color.a && size > 0 && frames > 0) {
            lt_draw_sprite(.texture = self->texture, .frame_size = self->frame_size,
                           .frame = (int)fminf(share * frames, frames - 1), .position = at,
                           .centered = true, .size = {size, size * frame.height / frame.width},
                           .tint = color);
        } else if (color.a && size > 0) {
            lt_draw_rect((LtRect){at.x - size / 2, at.y - size / 2, size, size}, color);
        }
    }
}

static void emitter_destroy(LtEmitter *self) {
    script_memory_free_own(self->particles_);
    self->particles_ = NULL;
    self->count = self->capacity_ = 0;
}

LT_NODE_TYPE(LtEmitter, LtNode,
    .list = "emitters",
    .help = "Throws out particles.",
    .defaults = {.emitting = true, .life = 1, .start_size = 4, .end_size = 4,
                 .start_color = {255, 255, 255, 255}, .end_color = {255, 255, 255, 0}},
    .exports = {
        LT_FIELD(LtEmitter, rate, .min = 0, .help = "Particles a second."),
        LT_FIELD(LtEmitter, burst, .min = 0, .max = LT_MAX_PARTICLES, .help = "At its start."),
        LT_FIELD(LtEmitter, emitting),
        LT_FIELD(LtEmitter, once, .help = "It goes when its last particle has."),
        LT_FIELD(LtEmitter, life, .min = 0, .help = "Seconds."),
        LT_FIELD(LtEmitter, area, .min = 0, .help = "The box in which they start."),
        LT_FIELD(LtEmitter, velocity),
        LT_FIELD(LtEmitter, spread, .min = 0, .max = 360, .help = "Degrees about the velocity."),
        LT_FIELD(LtEmitter, variation, .min = 0, .max = 1, .help = "Of life, speed and size."),
        LT_FIELD(LtEmitter, gravity),
        LT_FIELD(LtEmitter, drag, .min = 0),
        LT_FIELD(LtEmitter, start_size, .min = 0),
        LT_FIELD(LtEmitter, end_size, .min = 0),
        LT_FIELD(LtEmitter, start_color),
        LT_FIELD(LtEmitter, end_color),
        LT_FIELD(LtEmitter, texture, .asset = LT_ASSET_IMAGE),
        LT_FIELD(LtEmitter, frame_size, .min = 0, .help = "Its frames play over each one's life."),
    },
    .ready = emitter_ready,
    .update = emitter_update,
    .draw = emitter_draw,
    .destroy = emitter_destroy);
