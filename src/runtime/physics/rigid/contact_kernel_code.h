// The body of a contact kernel. The file that includes it first defines LANES, KERNEL, TARGET, the
// type Wide, and these for that width:
//
//   load_fours, store_fours  from and to the Four of every fourth lane
//   zip_low, zip_high        interleave halves, within each four lanes
//   greater, lesser          `a > b ? a : b`, and `a < b ? a : b`
//
// A gap is followed through the substeps to first order, from each body's displacement. That is
// exact for a wheel, however fast it turns.
#pragma once

#include "runtime/physics/rigid/contact_kernel.h"

#define INLINE TARGET __attribute__((always_inline)) static inline

typedef int32_t WideBits __attribute__((vector_size(sizeof(Wide))));

typedef struct {
    Wide lanes[4];
} Quad; // One Four for each lane, part by part.

typedef struct {
    Wide arm_a, arm_b, mass, impulse; // An arm is crossed with the direction.
} Row;

typedef struct {
    uint32_t a[LANES], b[LANES];
    Wide mass_a, inertia_a, mass_b, inertia_b; // Inverse.
    Wide normal_x, normal_y, friction;
    struct {
        Row push, slide;
        Wide first_gap, gap, total;
    } points[2];
} Block;

INLINE Quad transposed(Wide a, Wide b, Wide c, Wide d) {
    Wide one = zip_low(a, c), two = zip_low(b, d), three = zip_high(a, c), four = zip_high(b, d);
    return (Quad){
        {zip_low(one, two), zip_high(one, two), zip_low(three, four), zip_high(three, four)}};
}

// `stride` is in Fours.
INLINE Quad gather(const Four *from, size_t stride, const uint32_t *at) {
    return transposed(load_fours(from, stride, at), load_fours(from, stride, at + 1),
                      load_fours(from, stride, at + 2), load_fours(from, stride, at + 3));
}

INLINE void scatter(Four *to, size_t stride, const uint32_t *at, Quad quad) {
    quad = transposed(quad.lanes[0], quad.lanes[1], quad.lanes[2], quad.lanes[3]);
    store_fours(to, stride, at, quad.lanes[0]);
    store_fours(to, stride, at + 1, quad.lanes[1]);
    store_fours(to, stride, at + 2, quad.lanes[2]);
    store_fours(to, stride, at + 3, quad.lanes[3]);
}

INLINE Wide if_positive(Wide test, Wide then, Wide otherwise) {
    WideBits is = test > 0;
    return (Wide)(((WideBits)then & is) | ((WideBits)otherwise & ~is));
}

INLINE Row row_of(const Block *block, Wide arm_a, Wide arm_b, Wide impulse) {
    const Wide zero = {0};
    Wide give = block->mass_a + block->mass_b + block->inertia_a * arm_a * arm_a +
                block->inertia_b * arm_b * arm_b;
    return (Row){arm_a, arm_b, if_positive(give, 1 / give, zero), if_positive(give, impulse, zero)};
}

enum { STRIDE = sizeof(Constraint) / sizeof(Four) };

TARGET static void load(const ContactWork *work) {
    const Constraint *all = constraints.items;
    Block *block = work->blocks;
    for (const uint32_t *order = work->order; order < work->order + work->block_count * LANES;
         order += LANES, block++) {
        for (int lane = 0; lane < LANES; lane++) {
            block->a[lane] = all[order[lane]].a;
            block->b[lane] = all[order[lane]].b;
        }
        Quad a = gather(simulation.inverses.items, 1, block->a),
             b = gather(simulation.inverses.items, 1, block->b);
        Quad surface = gather(&all->surface, STRIDE, order),
             arms = gather(&all->arms, STRIDE, order);
        Quad gaps = gather(&all->gaps, STRIDE, order),
             impulses = gather(&all->impulses, STRIDE, order);
        Wide x = block->normal_x = surface.lanes[0], y = block->normal_y = surface.lanes[1];
        block->friction = surface.lanes[2];
        block->mass_a = a.lanes[MASS];
        block->inertia_a = a.lanes[INERTIA];
        block->mass_b = b.lanes[MASS];
        block->inertia_b = b.lanes[INERTIA];
#pragma GCC unroll 2
        for (int i = 0; i < 2; i++) {
            Wide a_x = arms.lanes[2 * i], a_y = arms.lanes[2 * i + 1], b_x = a_x - gaps.lanes[2],
                 b_y = a_y - gaps.lanes[3];
            block->points[i].push =
                row_of(block, a_x * y - a_y * x, b_x * y - b_y * x, impulses.lanes[i]);
            block->points[i].slide =
                row_of(block, a_x * x + a_y * y, b_x * x + b_y * y, impulses.lanes[2 + i]);
            block->points[i].first_gap = block->points[i].gap = gaps.lanes[i];
            block->points[i].total = (Wide){0};
        }
    }
}

// Of b against a, along (x, y).
INLINE Wide rate_of(const Row *row, Wide x, Wide y, const Quad *a, const Quad *b) {
    return ((b->lanes[X] - a->lanes[X]) * x + (b->lanes[Y] - a->lanes[Y]) * y) +
           (b->lanes[TURN] * row->arm_b - a->lanes[TURN] * row->arm_a);
}

INLINE void apply(const Block *block, Wide x, Wide y, Wide turn_a, Wide turn_b, Quad *a, Quad *b) {
    a->lanes[X] -= block->mass_a * x;
    a->lanes[Y] -= block->mass_a * y;
    a->lanes[TURN] -= block->inertia_a * turn_a;
    b->lanes[X] += block->mass_b * x;
    b->lanes[Y] += block->mass_b * y;
    b->lanes[TURN] += block->inertia_b * turn_b;
}

INLINE void set_impulse(const Block *block, Row *row, Wide x, Wide y, Wide impulse, Quad *a,
                        Quad *b) {
    Wide more = impulse - row->impulse;
    row->impulse = impulse;
    apply(block, x * more, y * more, row->arm_a * more, row->arm_b * more, a, b);
}

INLINE void warm_start(const Block *block, Quad *a, Quad *b) {
    const Row *p = &block->points[0].push, *q = &block->points[1].push;
    const Row *s = &block->points[0].slide, *t = &block->points[1].slide;
    Wide push = p->impulse + q->impulse, slide = s->impulse + t->impulse;
    apply(block, block->normal_x * push - block->normal_y * slide,
          block->normal_y * push + block->normal_x * slide,
          (p->arm_a * p->impulse + q->arm_a * q->impulse) +
              (s->arm_a * s->impulse + t->arm_a * t->impulse),
          (p->arm_b * p->impulse + q->arm_b * q->impulse) +
              (s->arm_b * s->impulse + t->arm_b * t->impulse),
          a, b);
}

INLINE void solve_friction(Block *block, Quad *a, Quad *b) {
    Wide x = -block->normal_y, y = block->normal_x;
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        Row *row = &block->points[i].slide;
        Wide most = block->friction * block->points[i].push.impulse;
        Wide wanted = row->impulse - row->mass * rate_of(row, x, y, a, b);
        set_impulse(block, row, x, y, greater(lesser(wanted, most), -most), a, b);
    }
}

// Across a gap it only keeps them from closing by more than that. In an overlap it is a spring.
INLINE void solve(const ContactWork *work, Block *block, Quad *a, Quad *b) {
    const Wide zero = {0};
    Wide x = block->normal_x, y = block->normal_y;
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        Row *row = &block->points[i].push;
        Wide gap = block->points[i].gap;
        Wide bias = if_positive(gap, gap * work->substeps_per_second,
                                greater(gap * work->softness.bias_rate, zero - work->top_push));
        Wide mass = if_positive(gap, row->mass, row->mass * work->softness.mass_scale);
        Wide kept = if_positive(gap, row->impulse, row->impulse * work->softness.mass_scale);
        set_impulse(block, row, x, y,
                    greater(kept - mass * (rate_of(row, x, y, a, b) + bias), zero), a, b);
    }
    solve_friction(block, a, b);
}

INLINE void relax(const ContactWork *work, Block *block, Quad *a, Quad *b) {
    const Wide zero = {0};
    Quad moved_a = gather(simulation.moves.items, 1, block->a),
         moved_b = gather(simulation.moves.items, 1, block->b);
    Wide x = block->normal_x, y = block->normal_y;
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        Row *row = &block->points[i].push;
        Wide gap = block->points[i].gap =
            block->points[i].first_gap + rate_of(row, x, y, &moved_a, &moved_b);
        Wide bias = greater(gap, zero) * work->substeps_per_second;
        set_impulse(block, row, x, y,
                    greater(row->impulse - row->mass * (rate_of(row, x, y, a, b) + bias), zero), a,
                    b);
        block->points[i].total += row->impulse;
    }
    solve_friction(block, a, b);
}

INLINE void run_pass(const ContactWork *shared, SolverPass pass) {
    const ContactWork work = *shared;
    Four *velocities = simulation.velocities.items;
    for (Block *block = work.blocks, *end = block + work.block_count; block < end; block++) {
        Quad a = gather(velocities, 1, block->a), b = gather(velocities, 1, block->b);
        pass == PASS_WARM_START ? warm_start(block, &a, &b)
        : pass == PASS_SOLVE    ? solve(&work, block, &a, &b)
                                : relax(&work, block, &a, &b);
        scatter(velocities, 1, block->a, a);
        scatter(velocities, 1, block->b, b);
    }
}

TARGET static void run(const ContactWork *work, SolverPass pass) {
    pass == PASS_WARM_START ? run_pass(work, PASS_WARM_START)
    : pass == PASS_SOLVE    ? run_pass(work, PASS_SOLVE)
                            : run_pass(work, PASS_RELAX);
}

TARGET static void store(const ContactWork *work) {
    Constraint *all = constraints.items;
    const Block *block = work->blocks;
    for (const uint32_t *order = work->order; order < work->order + work->block_count * LANES;
         order += LANES, block++) {
        Quad totals = gather(&all->totals, STRIDE, order);
        totals.lanes[0] = block->points[0].total;
        totals.lanes[1] = block->points[1].total;
        scatter(&all->totals, STRIDE, order, totals);
        scatter(&all->impulses, STRIDE, order,
                (Quad){{block->points[0].push.impulse, block->points[1].push.impulse,
                        block->points[0].slide.impulse, block->points[1].slide.impulse}});
    }
}

const ContactKernel KERNEL = {LANES, sizeof(Block), load, run, store};
