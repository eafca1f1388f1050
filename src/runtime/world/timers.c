#include "runtime/world/timers.h"

#include "runtime/world/hooks.h"
#include "runtime/world/part_list.h"

#include <float.h>
#include <stdlib.h>

LtTimer lt_timer_start(LtNode *node, float seconds, void (*fn)(LtNode *node)) {
    if (!node || !fn || !world_may_change("lt_timer_start")) {
        return (LtTimer){0};
    }
    // 0.1f and 6 * dt are a hair over a tenth, and must still be six steps.
    double exact = (double)seconds * LT_STEPS_PER_SECOND, hair = 2 * FLT_EPSILON * fabs(exact);
    exact = (fabs(exact - round(exact)) <= hair ? round(exact) : exact) - lateness_of(node);
    double steps = fmin(fmax(ceil(exact - 1e-4), 1), 1e15), late = fmin(steps - exact, 1);
    vec_push(world->timers,
             (Timer){++world->last_id, world->step + (uint64_t)steps, lt_node_ref(node), fn, NULL,
                     fabs(late) > 1e-4 && seconds > 0 ? late : 0});
    return (LtTimer){world->last_id};
}

static bool is_waiting(const Timer *timer) {
    return timer->fn && lt_ref_get(timer->node);
}

static int compare_id(const void *id, const void *timer) {
    return COMPARE(*(const uint64_t *)id, ((const Timer *)timer)->id);
}

static Timer *find(LtTimer handle) {
    Timer *timer = world->timers.count ? bsearch(&handle.id, world->timers.items,
                                                 world->timers.count, sizeof *timer, compare_id)
                                       : NULL;
    return timer && is_waiting(timer) ? timer : NULL;
}

void lt_timer_cancel(LtTimer timer) {
    Timer *found = find(timer);
    if (found && world_may_change("lt_timer_cancel")) {
        found->fn = NULL;
    }
}

float lt_timer_left(LtTimer timer) {
    const Timer *found = find(timer);
    return found ? (float)(found->due - world->step) / LT_STEPS_PER_SECOND : 0;
}

void timers_run(void) {
    for (uint32_t i = 0, count = world->timers.count; i < count; i++) {
        Timer *timer = &world->timers.items[i];
        if (!is_waiting(timer)) {
            timer->fn = NULL;
            continue;
        }
        if (timer->lost || !node_is_running(timer->node.index)) {
            timer->due++;
        } else if (timer->due <= world->step) {
            void (*fn)(LtNode *) = timer->fn;
            timer->fn = NULL;
            LtNode *node = lt_ref_get(timer->node);
            world->ending.node = node->index_;
            world->ending.late = timer->late;
            HOOK_CALL(node, fn, fn(node));
            world->ending.node = 0;
        }
    }
    vec_filter(world->timers, timer, timer->fn);
}
