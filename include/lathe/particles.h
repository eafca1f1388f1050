// Particles.
#pragma once

enum { LT_MAX_PARTICLES = 100000 }; // Of one emitter. It makes no more until some have died.

// Throws out particles, which then move on in the world without it. It has random numbers of its
// own, so adding one changes nothing else in a game.
typedef struct {
    LtNode node;
    float rate;       // Particles a second, while `emitting`.
    int burst;        // Particles at once, in its first step.
    bool emitting;    // Default: true.
    bool once;        // It destroys itself when it has no particles, and makes no more.
    float life;       // Seconds. Default: 1.
    LtVec2 area;      // The size of the box around the node in which they start.
    LtVec2 velocity;  // Per second. It turns with the node.
    float spread;     // Degrees: the fan of directions about `velocity`. 360 is every way.
    float variation;  // From 0 to 1: how much shorter, slower and smaller each may be.
    LtVec2 gravity;   // Per second, each second.
    float drag;       // The share of its speed that each loses per second.
    float start_size; // In pixels. Default: 4.
    float end_size;   // Default: 4.
    LtColor start_color, end_color; // Default: white, and fading away.
    const char *texture;            // Default: a square.
    LtVec2 frame_size;              // Of a sheet, whose frames each particle plays over its life.
    int count;                      // Alive. Read it only.

    struct LtParticle {
        LtVec2 position, velocity;
        float age, life, scale;
    } * particles_;
    int capacity_;
    float owed_;
    uint32_t random_;
} LtEmitter;

void lt_emitter_burst(LtEmitter *emitter, int count);

// The same in 3D, where particles face the camera. Lengths are metres.
typedef struct {
    LtNode node;
    float rate;
    int burst;
    bool emitting, once;
    float life;
    LtVec3 area, velocity;
    float spread; // Degrees across the cone of directions about `velocity`. 360 is every way.
    float variation;
    LtVec3 gravity;
    float drag;
    float start_size, end_size; // Default: 0.2.
    LtColor start_color, end_color;
    const char *texture; // Default: a soft dot.
    LtVec2 frame_size;
    bool lit; // Lights shade them.
    int count;

    struct LtParticle3D {
        LtVec3 position, velocity;
        float age, life, scale;
    } * particles_;
    int capacity_;
    float owed_;
    uint32_t random_;
} LtEmitter3D;

void lt_emitter_burst_3d(LtEmitter3D *emitter, int count);
