// A soft constraint acts as a stiff, damped spring, and so mends its error without gaining energy.
#pragma once

#include "runtime/base/transform.h"

typedef struct {
    float bias_rate, mass_scale;
} Softness;

#define RIGID_SOFTNESS ((Softness){0, 1})

// `damping` is a ratio, and `seconds` the length of a substep.
static inline Softness softness_of(float hertz, float damping, float seconds) {
    float omega = 2 * (float)PI * hertz, sum = 2 * damping + seconds * omega;
    float stiffness = seconds * omega * sum;
    return (Softness){omega / sum, stiffness / (1 + stiffness)};
}

// Each substep runs the first two, moves the bodies, and then runs the third, which takes away the
// speed that mending errors has added.
typedef enum { PASS_WARM_START, PASS_SOLVE, PASS_RELAX } SolverPass;
