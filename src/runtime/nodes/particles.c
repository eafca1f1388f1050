#include "runtime/nodes/particles.h"

#include "runtime/base/script_memory.h"

void particles_seed(uint32_t *random, const LtNode *emitter) {
    *random += *random ? 0 : emitter->index_ * 7919 + (uint32_t)world->step * 104729;
}

// A counter, stirred.
float particles_roll(uint32_t *random) {
    uint32_t bits = *random += 0x9e3779b9;
    bits = (bits ^ bits >> 16) * 0x7feb352d;
    bits = (bits ^ bits >> 15) * 0x846ca68b;
    return (float)((bits ^ bits >> 16) >> 8) / (1 << 24);
}

float particles_vary(uint32_t *random, float variation) {
    return 1 - lt_clamp(variation, 0, 1) * particles_roll(random);
}

int particles_living(const void *particles, int count, size_t size) {
    int room = particles ? (int)(script_memory_size_of_own(particles) / size) : 0;
    return count < 0 ? 0 : count < room ? count : room;
}

int particles_total(int living, int more) {
    return more < LT_MAX_PARTICLES - living ? living + more : LT_MAX_PARTICLES;
}

void *particles_reserve(void *particles, int *capacity, int total, size_t size) {
    if (total <= *capacity) {
        return particles;
    }
    *capacity = total + total / 2;
    return script_memory_resize_own(particles, (size_t)*capacity * size);
}

bool particles_owe(float *owed, float more) {
    *owed = more > 0 ? fminf(*owed + more, LT_MAX_PARTICLES) : 0;
    return more > 0;
}

ParticlesDue particles_take_due(float *owed, float rate, NodeIndex emitter) {
    int count = (int)(lt_clamp(*owed, 0, LT_MAX_PARTICLES) + 1e-3f);
    if (count <= 0 || slot_at(emitter)->dead) {
        return (ParticlesDue){0};
    }
    float interval = 1 / fmaxf(rate * STEP_SECONDS, 1e-6f);
    ParticlesDue due = {count, (*owed - 1) * interval, interval};
    *owed -= (float)count;
    return due;
}

LtColor particles_color(LtColor from, LtColor to, float share) {
    return (LtColor){lroundf(lt_lerp(from.r, to.r, share)), lroundf(lt_lerp(from.g, to.g, share)),
                     lroundf(lt_lerp(from.b, to.b, share)), lroundf(lt_lerp(from.a, to.a, share))};
}
