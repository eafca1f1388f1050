// Its particles are memory of the kind that scripts allocate, so reloads and snapshots carry them.
#include "runtime/nodes/2d/emitter.h"

#include "runtime/base/script_memory.h"
#include "runtime/draw/canvas.h"
#include "runtime/world/node.h"
#include "runtime/world/part_list.h"

typedef struct LtParticle Particle;

// In [0, 1). A counter, stirred.
static float roll(LtEmitter *self) {
    uint32_t bits = self->random_ += 0x9e3779b9;
    bits = (bits ^ bits >> 16) * 0x7feb352d;
    bits = (bits ^ bits >> 15) * 0x846ca68b;
    return (float)((bits ^ bits >> 16) >> 8) / (1 << 24);
}

static float vary(LtEmitter *self) {
    return 1 - lt_clamp(self->variation, 0, 1) * roll(self);
}

// `count` is there for scripts to read, so it is not taken on trust.
static int living(const LtEmitter *self) {
    int room = self->particles_
                   ? (int)(script_memory_size_of_own(self->particles_) / sizeof(Particle))
                   : 0;
    return self->count < 0 ? 0 : self->count < room ? self->count : room;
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
    int total = count < LT_MAX_PARTICLES - self->count ? self->count + count : LT_MAX_PARTICLES;
    if (total > self->capacity_) {
        self->capacity_ = total + total / 2;
        self->particles_ =
            script_memory_resize_own(self->particles_, (size_t)self->capacity_ * sizeof(Particle));
    }
    self->random_ += self->random_ ? 0 : self->node.index_ * 7919 + (uint32_t)world->step * 104729;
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
        LtEmitter *self = member->self;
        int due = (int)(lt_clamp(self->owed_, 0, LT_MAX_PARTICLES) + 1e-3f);
        if (due > 0 && !slot_at(member->node)->dead) {
            float interval = 1 / fmaxf(self->rate * STEP_SECONDS, 1e-6f);
            emit(self, due, (self->owed_ - 1) * interval, interval);
            self->owed_ -= (float)due;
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
    bool goes_on = self->emitting && self->rate > 0;
    self->owed_ = goes_on ? fminf(self->owed_ + self->rate * dt, LT_MAX_PARTICLES) : 0;
    if (self->once && !goes_on && !self->count) {
        lt_node_destroy(&self->node);
    }
}

static LtColor mix(LtColor from, LtColor to, float share) {
    return (LtColor){lroundf(lt_lerp(from.r, to.r, share)), lroundf(lt_lerp(from.g, to.g, share)),
                     lroundf(lt_lerp(from.b, to.b, share)), lroundf(lt_lerp(from.a, to.a, share))};
}

static bool is_on_screen(const LtNode *node) {
    while (node && !node->screen_space) {
        node = lt_node_parent(node);
    }
    return node != NULL;
}

static void emitter_draw(const LtEmitter *self) {
    lt_draw_space(is_on_screen(&self->node) ? LT_SPACE_SCREEN : LT_SPACE_WORLD);
    LtVec2 sheet = lt_image_size(self->texture);
    LtVec2 frame = self->frame_size.x > 0 && self->frame_size.y > 0 ? self->frame_size : sheet;
    float frames = frame.x > 0 ? floorf(sheet.x / frame.x) * floorf(sheet.y / frame.y) : 0;
    float behind =
        node_is_running(self->node.index_) ? (float)(1 - canvas.blend) * STEP_SECONDS : 0;
    for (int i = 0, count = living(self); i < count; i++) {
        const Particle *each = &self->particles_[i];
        float share = lt_clamp(each->age / fmaxf(each->life, STEP_SECONDS), 0, 1);
        float size = lt_lerp(self->start_size, self->end_size, share) * each->scale;
        LtVec2 at =
            lt_vec2_sub(each->position, lt_vec2_scale(each->velocity, fminf(behind, each->age)));
        LtColor color = mix(self->start_color, self->end_color, share);
        if (color.a && size > 0 && frames > 0) {
            lt_draw_sprite(.texture = self->texture, .frame_size = frame,
                           .frame = (int)fminf(share * frames, frames - 1), .position = at,
                           .centered = true, .size = {size, size * frame.y / frame.x},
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
