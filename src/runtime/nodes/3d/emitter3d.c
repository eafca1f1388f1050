#include "runtime/nodes/3d/emitter3d.h"

#include "runtime/base/log.h"
#include "runtime/base/script_memory.h"
#include "runtime/draw/draw_meshes.h"
#include "runtime/nodes/particles.h"
#include "runtime/types/optional_kind.h"
#include "runtime/world/node.h"
#include "runtime/world/part_list.h"

#include <stdlib.h>

typedef struct LtParticle3D Particle3D;

static int living(const LtEmitter3D *self) {
    return particles_living(self->particles_, self->count, sizeof(Particle3D));
}

static void advance(const LtEmitter3D *self, Particle3D *particle, float seconds) {
    LtVec3 velocity = lt_vec3_add(particle->velocity, lt_vec3_scale(self->gravity, seconds));
    particle->velocity = lt_vec3_scale(velocity, fmaxf(0, 1 - self->drag * seconds));
    particle->position =
        lt_vec3_add(particle->position, lt_vec3_scale(particle->velocity, seconds));
    particle->age += seconds;
}

// Any way within the cone about `axis` is as likely as another.
static LtVec3 way_within_spread(LtEmitter3D *self, LtVec3 axis) {
    float along = lt_lerp(1, cosf(lt_radians(self->spread / 2)), particles_roll(&self->random_));
    float degrees = 360 * particles_roll(&self->random_);
    LtVec2 aside = lt_vec2_rotate(lt_vec2(sqrtf(fmaxf(1 - along * along, 0)), 0), degrees);
    LtVec3 one = lt_vec3_normalize(
        lt_vec3_cross(axis, fabsf(axis.y) < 0.9f ? lt_vec3(0, 1, 0) : lt_vec3(1, 0, 0)));
    return lt_vec3_add(lt_vec3_add(lt_vec3_scale(axis, along), lt_vec3_scale(one, aside.x)),
                       lt_vec3_scale(lt_vec3_cross(axis, one), aside.y));
}

static void emit(LtEmitter3D *self, ParticlesDue due) {
    uint32_t *random = &self->random_;
    self->count = living(self);
    int total = particles_total(self->count, due.count);
    self->particles_ =
        particles_reserve(self->particles_, &self->capacity_, total, sizeof(Particle3D));
    particles_seed(random, &self->node);
    Matrix place = node_matrix(self->node.index_, 1);
    for (int i = 0; self->count < total; i++) {
        float ago = lt_clamp(due.since - (float)i * due.interval, 0, 1);
        place = due.interval > 0 ? node_matrix(self->node.index_, 1 - ago) : place;
        LtVec3 start = self->area;
        start.x *= particles_roll(random) - 0.5f;
        start.y *= particles_roll(random) - 0.5f;
        start.z *= particles_roll(random) - 0.5f;
        LtVec3 way =
            way_within_spread(self, lt_vec3_normalize(matrix_direction(&place, self->velocity)));
        Particle3D *particle = &self->particles_[self->count++];
        *particle = (Particle3D){.position = matrix_point(&place, start)};
        particle->velocity = lt_vec3_scale(way, lt_vec3_length(self->velocity) *
                                                    particles_vary(random, self->variation));
        particle->life = self->life * particles_vary(random, self->variation);
        particle->scale = particles_vary(random, self->variation);
        advance(self, particle, ago * STEP_SECONDS);
    }
}

void lt_emitter_burst_3d(LtEmitter3D *emitter, int count) {
    if (emitter && count > 0 && world_may_change("lt_emitter_burst_3d")) {
        emit(emitter, (ParticlesDue){.count = count});
    }
}

void emitters3d_emit(void) {
    const Members *emitters = part_list_of_type(type_by_name("LtEmitter3D"));
    VEC_EACH (*emitters, member) {
        LtEmitter3D *self = member_self(member);
        ParticlesDue due = particles_take_due(&self->owed_, self->rate, member->node);
        if (due.count) {
            emit(self, due);
        }
    }
}

static void emitter3d_ready(LtEmitter3D *self) {
    lt_emitter_burst_3d(self, self->burst);
}

static void emitter3d_update(LtEmitter3D *self, float dt) {
    int kept = 0;
    for (int i = 0, count = living(self); i < count; i++) {
        Particle3D each = self->particles_[i];
        advance(self, &each, dt);
        self->particles_[i] = (Particle3D){0};
        if (each.age + dt / 100 < each.life) {
            self->particles_[kept++] = each;
        }
    }
    self->count = kept;
    if (!particles_owe(&self->owed_, self->emitting ? self->rate * dt : 0) && self->once && !kept) {
        lt_node_destroy(&self->node);
    }
}

static const Image *soft_dot(void) {
    enum { SIDE = 32 };
    static Image *dot;
    if (!dot) {
        LtColor *pixels = or_die(malloc(sizeof *pixels * SIDE * SIDE));
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                float out = hypotf(2.0f * x + 1 - SIDE, 2.0f * y + 1 - SIDE) / (SIDE - 1);
                float near = fmaxf(1 - out * out, 0);
                pixels[y * SIDE + x] = lt_color_fade(LT_WHITE, near * near);
            }
        }
        dot = image_create(SIDE, SIDE, (uint8_t *)pixels);
        dot->is_vector = dot->has_no_fringe = true;
    }
    return dot;
}

static void emitter3d_draw(const LtEmitter3D *self) {
    const Image *own = asset_image(self->texture), *image = own ? own : soft_dot();
    LtBillboardDraw look = {.frame_size = own ? self->frame_size : (LtVec2){0}, .lit = self->lit};
    float frames = (float)image_frame_count(image, look.frame_size);
    float behind =
        node_is_running(self->node.index_) ? (float)(1 - painter.blend) * STEP_SECONDS : 0;
    for (int i = 0, count = living(self); i < count; i++) {
        const Particle3D *each = &self->particles_[i];
        float share = lt_clamp(each->age / fmaxf(each->life, STEP_SECONDS), 0, 1);
        look.frame = (int)fminf(share * frames, frames - 1);
        look.position =
            lt_vec3_sub(each->position, lt_vec3_scale(each->velocity, fminf(behind, each->age)));
        look.size =
            lt_vec2(lt_lerp(self->start_size, self->end_size, share) * each->scale, LT_AUTO);
        look.tint = particles_color(self->start_color, self->end_color, share);
        painter_add_billboard(&look, image);
    }
}

static void emitter3d_destroy(LtEmitter3D *self) {
    script_memory_free_own(self->particles_);
    self->particles_ = NULL;
    self->count = self->capacity_ = 0;
}

LT_NODE_TYPE(LtEmitter3D, LtNode,
    .list = "emitters_3d",
    .category = "3D",
    .help = "Throws out particles that face the camera.",
    .defaults = {.emitting = true, .life = 1, .start_size = 0.2f, .end_size = 0.2f,
                 .start_color = {255, 255, 255, 255}, .end_color = {255, 255, 255, 0}},
    .exports = {
        LT_FIELD(LtEmitter3D, rate, .min = 0, .help = "Particles a second."),
        LT_FIELD(LtEmitter3D, burst, .min = 0, .max = LT_MAX_PARTICLES, .help = "At its start."),
        LT_FIELD(LtEmitter3D, emitting),
        LT_FIELD(LtEmitter3D, once, .help = "It goes when its last particle has."),
        LT_FIELD(LtEmitter3D, life, .min = 0, .help = "Seconds."),
        LT_FIELD(LtEmitter3D, area, .min = 0, .help = "The box in which they start."),
        LT_FIELD(LtEmitter3D, velocity),
        LT_FIELD(LtEmitter3D, spread, .min = 0, .max = 360, .help = "Degrees across their cone."),
        LT_FIELD(LtEmitter3D, variation, .min = 0, .max = 1, .help = "Of life, speed and size."),
        LT_FIELD(LtEmitter3D, gravity),
        LT_FIELD(LtEmitter3D, drag, .min = 0),
        LT_FIELD(LtEmitter3D, start_size, .min = 0),
        LT_FIELD(LtEmitter3D, end_size, .min = 0),
        LT_FIELD(LtEmitter3D, start_color),
        LT_FIELD(LtEmitter3D, end_color),
        LT_FIELD(LtEmitter3D, texture, .asset = LT_ASSET_IMAGE),
        LT_FIELD(LtEmitter3D, frame_size, .min = 0, .help = "Its frames play over each one's life."),
        LT_FIELD(LtEmitter3D, lit, .help = "Lights shade them."),
    },
    .ready = emitter3d_ready,
    .update = emitter3d_update,
    .draw = emitter3d_draw,
    .destroy = emitter3d_destroy);
