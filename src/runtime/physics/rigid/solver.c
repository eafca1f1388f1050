#include "runtime/physics/rigid/solver.h"

#include "runtime/physics/rigid/bounce.h"
#include "runtime/physics/rigid/contact_kernel.h"
#include "runtime/physics/rigid/joint_solver.h"
#include "runtime/world/settings.h"

#include <string.h>

// Contacts with what cannot be pushed come late, so that they have the last word.
enum { COLORS = 64, FIRST_FIXED_COLOR = 8, BLOCK_ALIGNMENT = 64 };

static unsigned most_lanes;

void solver_limit_lanes(unsigned lanes) {
    most_lanes = lanes;
}

static const ContactKernel *widest_kernel(void) {
#ifdef __x86_64__
    if ((!most_lanes || most_lanes >= 16) && __builtin_cpu_supports("avx512dq")) {
        return &contact_kernel_16;
    }
    if ((!most_lanes || most_lanes >= 8) && __builtin_cpu_supports("avx2")) {
        return &contact_kernel_8;
    }
#endif
    return &contact_kernel_4;
}

// Colours the contact graph, so that no two contacts of one colour push the same body, and lays
// each colour out in whole blocks. One that finds no colour has a block to itself.
static void lay_out(ContactWork *work, const ContactKernel *kernel) {
    static VEC(uint64_t) used; // By body.
    static VEC(uint8_t) colors;
    static VEC(uint32_t) order;
    static VEC(char) memory;
    uint32_t starts[COLORS + 2] = {0}, lanes = kernel->lanes;
    vec_resize(used, simulation.bodies.count);
    vec_resize(colors, constraints.count);
    memset(used.items, 0, used.count * sizeof *used.items);
    for (uint32_t i = 1; i < constraints.count; i++) {
        uint32_t a = constraints.items[i].a, b = constraints.items[i].b;
        bool is_fixed = simulation.inverses.items[b][MASS] == 0;
        uint64_t unused =
            ~(used.items[a] | (is_fixed ? (1 << FIRST_FIXED_COLOR) - 1 : used.items[b]));
        int color = colors.items[i] = unused ? (uint8_t)__builtin_ctzll(unused) : COLORS;
        used.items[a] |= unused & -unused;
        used.items[b] |= unused & -unused;
        starts[color + 1] += color == COLORS ? lanes : 1;
    }
    for (int color = 0; color <= COLORS; color++) {
        starts[color + 1] = starts[color] + (starts[color + 1] + lanes - 1) / lanes * lanes;
    }
    vec_resize(order, starts[COLORS + 1] + 1);
    memset(order.items, 0, order.count * sizeof *order.items);
    for (uint32_t i = 1; i < constraints.count; i++) {
        order.items[starts[colors.items[i]]] = i;
        starts[colors.items[i]] += colors.items[i] == COLORS ? lanes : 1;
    }
    work->order = order.items;
    work->block_count = starts[COLORS + 1] / lanes;
    vec_resize(memory, work->block_count * kernel->block_size + BLOCK_ALIGNMENT);
    work->blocks = memory.items + -(uintptr_t)memory.items % BLOCK_ALIGNMENT;
}

// Contacts are as stiff as a substep is short, and the more that things weigh the stiffer they must
// be for a tower not to buckle.
int solver_substeps(void) {
    return settings->substeps ? settings->substeps
                              : (int)lt_clamp(ceilf(lt_vec2_length(settings->gravity) / 50), 4, 20);
}

void solver_run(void) {
    // Any stiffer, and a tall stack never stops trembling.
    const float stiffness = 0.125f, damping = 10, top_push = 200;
    const int substeps = solver_substeps();
    const ContactKernel *kernel = widest_kernel();
    const uint32_t count = simulation.bodies.count;
    const float seconds = STEP_SECONDS / (float)substeps;
    Four *velocities = simulation.velocities.items, *moves = simulation.moves.items,
         *kept = simulation.dampings.items;
    const Four *accelerations = simulation.accelerations.items;
    ContactWork work = {
        .softness = softness_of(stiffness / seconds, damping, seconds), 1 / seconds, top_push};
    lay_out(&work, kernel);
    kernel->load(&work);
    for (uint32_t i = 1; i < count; i++) {
        kept[i] = 1 / (1 + kept[i] * seconds);
    }
    for (int substep = 0; substep < substeps; substep++) {
        for (uint32_t i = 1; i < count; i++) {
            velocities[i] = velocities[i] * kept[i] + accelerations[i] * seconds;
        }
        for (SolverPass pass = PASS_WARM_START; pass <= PASS_RELAX; pass++) {
            for (uint32_t i = 1; pass == PASS_RELAX && i < count; i++) {
                moves[i] += velocities[i] * seconds;
            }
            joints_solve(pass, seconds);
            kernel->run(&work, pass);
        }
    }
    kernel->store(&work);
    bounce_all();
}
