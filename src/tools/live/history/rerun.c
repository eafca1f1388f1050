#include "tools/live/history/rerun.h"

#include "tools/live/history/history_parts.h"
#include "tools/live/libc/mute.h"
#include "tools/live/reload/migrate.h"

Present present_save(Library *library) {
    return (Present){keyframe_take(library, NULL), mute_set(true)};
}

void present_restore(Present *present) {
    keyframe_restore(&present->keyframe);
    keyframe_free(&present->keyframe);
    mute_set(present->was_muted);
}

static int compare_change(const void *logged, const void *step) {
    return COMPARE(((const LoggedChange *)logged)->moment.step, *(const uint64_t *)step);
}

uint64_t history_position_at(const History *history, uint64_t step) {
    return step + vec_lower_bound(history->changes, &(uint64_t){step + 1}, compare_change);
}

static uint64_t position_of(const Mark *mark) {
    return mark->step + mark->changes;
}

static int compare_position(const void *mark, const void *position) {
    return COMPARE(position_of(mark), *(const uint64_t *)position);
}

static uint64_t end_of(const History *history, uint32_t stretch) {
    return stretch < history->marks.count ? position_of(&history->marks.items[stretch])
                                          : history->last + history->changes.count;
}

static Rerun start_stretch(History *history, uint32_t stretch) {
    const Mark *mark = &history->marks.items[stretch ? stretch - 1 : 0];
    keyframe_restore(&mark->keyframe);
    return (Rerun){history,
                   mark->keyframe.library,
                   stretch,
                   stretch ? mark->changes : 0,
                   stretch ? position_of(mark) : 0,
                   .end = end_of(history, stretch)};
}

Rerun rerun_start(History *history, uint64_t position) {
    return start_stretch(history, vec_lower_bound(history->marks, &position, compare_position));
}

Rerun rerun_start_at_step(History *history, uint64_t step) {
    return rerun_start(history, history_position_at(history, step) + 1);
}

const GameChange *rerun_next_change(const Rerun *rerun) {
    const History *history = rerun->history;
    const LoggedChange *logged = &history->changes.items[rerun->changes];
    bool is_due = rerun->changes < history->changes.count &&
                  (!rerun->changes || logged->moment.step <= world->step);
    return is_due ? &logged->change : NULL;
}

static bool run_watched(History *history, const Library *library, Moment moment,
                        void (*run)(void *user), void *user, const Watch *watch) {
    g_auto(Fault) fault = {0};
    history_begin_repeat(history, moment);
    if (watch && !guard_is_debugged()) {
        guard_watch(library, watch, run, user, &fault);
    } else {
        guard_run(library, run, user, &fault);
    }
    fault.text ? (void)history_abandon(history) : history_end_repeat();
    return !fault.text;
}

static void run_step(void *input) {
    game_step_repeatably(input);
}

static void run_change(void *user) {
    const Rerun *rerun = user;
    game_change_repeat(rerun->change, rerun->library);
}

// The first stretch is run with the code of its end, so its reloads have nothing to do.
static bool repeat_reload(Rerun *rerun) {
    g_auto(MigrationReport) report = {0};
    Library *library = rerun->stretch ? rerun->change->library : NULL;
    bool ok = !library || migrate(rerun->library, library, &report);
    rerun->library = ok && library ? library : rerun->library;
    return ok;
}

static bool run_next(Rerun *rerun, const Watch *watch) {
    History *history = rerun->history;
    if (rerun->change) {
        Moment moment = history->changes.items[rerun->changes++].moment;
        return !rerun->change->is_inexact &&
               (rerun->change->library
                    ? repeat_reload(rerun)
                    : run_watched(history, rerun->library, moment, run_change, rerun, watch));
    }
    uint64_t step = world->step + 1;
    InputFrame input = history_input(history, step);
    return !(history->has_gap && step >= history->gap.start && step <= history->gap.end) &&
           run_watched(history, rerun->library, (Moment){step, 0}, run_step, &input, watch);
}

bool rerun_next(Rerun *rerun, const Watch *watch) {
    History *history = rerun->history;
    while (rerun->position == rerun->end && rerun->stretch < history->marks.count) {
        *rerun = start_stretch(history, rerun->stretch + 1);
    }
    if (rerun->position == rerun->end) {
        return false;
    }
    const GameChange *change = rerun->change = rerun_next_change(rerun);
    rerun->has_jumped = !run_next(rerun, watch);
    if (!rerun->has_jumped) {
        rerun->position = world->step + rerun->changes;
    } else if (rerun->stretch < history->marks.count) {
        *rerun = start_stretch(history, rerun->stretch + 1);
        rerun->change = change;
        rerun->has_jumped = true;
    } else {
        return false;
    }
    return true;
}

bool rerun_to_step(Rerun *rerun, uint64_t step) {
    uint64_t goal = history_position_at(rerun->history, step);
    while (rerun->position < goal && rerun_next(rerun, NULL)) {
    }
    return rerun->position == goal;
}

bool rerun_may_change(const Rerun *rerun, Extent memory) {
    const Marks *marks = &rerun->history->marks;
    return !rerun->stretch || rerun->stretch == marks->count ||
           changed_words_touch(&marks->items[rerun->stretch].changed, memory);
}

bool rerun_imagine_step(History *history, const Library *library, const InputFrame *input) {
    return run_watched(history, library, (Moment){world->step + 1, 0}, run_step, (void *)input,
                       NULL);
}
