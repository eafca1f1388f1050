#include "live/past.h"

#include "core/log.h"
#include "core/print.h"
#include "game/game.h"
#include "live/guard.h"
#include "live/save_history.h"

#include <stdio.h>
#include <string.h>

// A keyframe is taken once the steps since the last would take a noticeable time to run again, but
// never so often that it adds more than a fifteenth to their time.
enum { NOTICEABLE = 25000, MOST_STEPS = 600, LEAST_RATIO = 15 };

typedef struct {
    uint64_t step; // The first that has it.
    InputFrame input;
} InputChange;

typedef struct {
    Keyframe keyframe;
    uint64_t first, last; // Steps.
    VEC(InputChange) inputs;
    GHashTable *answers; // The blueprints that its steps were given, for files that change later.
} Stretch;

struct Past {
    VEC(Stretch) stretches;
    size_t input_bytes;
    gint64 stepping_time, marking_time; // In microseconds: since the last keyframe, and for it.
    BlueprintSource source;
    Stretch *current; // While a step runs.
    bool is_replaying;
    bool has_read_scene;
};

static const Blueprint *answer(Past *past, const char *question, const Blueprint *given) {
    Stretch *stretch = past->current;
    if (!stretch) {
        return given;
    }
    if (!past->is_replaying) {
        g_hash_table_insert(stretch->answers, (char *)question, (void *)given);
    }
    return past->is_replaying ? g_hash_table_lookup(stretch->answers, question) : given;
}

static const Blueprint *give_scene(void *user, const char *name, const Blueprint *from,
                                   bool to_play) {
    Past *past = user;
    const BlueprintSource *source = &past->source;
    const char *question = lt_intern("scene %s", name);
    const Blueprint *given =
        past->is_replaying ? NULL : source->scene(source->user, name, from, to_play);
    // Reading a file runs `validate` hooks, which a replay would not.
    past->has_read_scene |= past->current && !past->is_replaying && to_play;
    return answer(past, question, given);
}

static const Blueprint *give_component(void *user, const char *name) {
    Past *past = user;
    const BlueprintSource *source = &past->source;
    return answer(past, text_intern(name),
                  past->is_replaying ? NULL : source->component(source->user, name));
}

static bool answer_whether(Past *past, const char *sort, const char *name, bool given) {
    static const Blueprint yes;
    return past->current
               ? answer(past, lt_intern("has %s %s", sort, name), given ? &yes : NULL) != NULL
               : given;
}

static bool has_scene(void *user, const char *name, const Blueprint *from) {
    Past *past = user;
    const BlueprintSource *source = &past->source;
    return answer_whether(past, "scene", name,
                          !past->is_replaying && source->has_scene(source->user, name, from));
}

static bool has_component(void *user, const char *name) {
    Past *past = user;
    const BlueprintSource *source = &past->source;
    return answer_whether(past, "component", name,
                          !past->is_replaying && source->has_component(source->user, name));
}

Past *past_new(void) {
    Past *past = g_new0(Past, 1);
    past->source = blueprint_source;
    blueprint_source =
        (BlueprintSource){give_scene, give_component, has_scene, has_component, past};
    return past;
}

static void drop(Past *past, uint32_t index) {
    Stretch *stretch = &past->stretches.items[index];
    past->input_bytes -= stretch->inputs.count * sizeof(InputChange);
    keyframe_free(&stretch->keyframe);
    vec_free(stretch->inputs);
    g_hash_table_unref(stretch->answers);
    memmove(stretch, stretch + 1, (--past->stretches.count - index) * sizeof *stretch);
}

void past_clear(Past *past) {
    save_history_clear();
    while (past->stretches.count) {
        drop(past, past->stretches.count - 1);
    }
}

void past_free(Past *past) {
    if (past) {
        blueprint_source = past->source;
        past_clear(past);
        vec_free(past->stretches);
        g_free(past);
    }
}

static Stretch *newest(const Past *past) {
    uint32_t count = past->stretches.count;
    return count ? &past->stretches.items[count - 1] : NULL;
}

static int compare_first(const void *stretch, const void *step) {
    return COMPARE(((const Stretch *)stretch)->first, *(const uint64_t *)step);
}

static Stretch *stretch_at(const Past *past, uint64_t step) {
    uint32_t after = vec_lower_bound(past->stretches, &(uint64_t){step + 1}, compare_first);
    return &past->stretches.items[after - 1];
}

static void forget_future(Past *past) {
    while (newest(past) && newest(past)->first > world->step) {
        drop(past, past->stretches.count - 1);
    }
    Stretch *stretch = newest(past);
    if (stretch && stretch->last > world->step) {
        stretch->last = world->step;
        while (stretch->inputs.count &&
               stretch->inputs.items[stretch->inputs.count - 1].step > world->step) {
            stretch->inputs.count--;
            past->input_bytes -= sizeof(InputChange);
        }
    }
}

// Not the clock's, by which a busy machine would make keyframes too many or too few.
static gint64 microseconds_worked(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
}

void past_mark(Past *past, Library *library) {
    gint64 start = microseconds_worked();
    forget_future(past);
    const Stretch *before = newest(past);
    Stretch stretch = {keyframe_take(library, before ? &before->keyframe : NULL), world->step,
                       world->step, .answers = g_hash_table_new(NULL, NULL)};
    if (before && before->first == world->step) {
        drop(past, past->stretches.count - 1);
    }
    vec_push(past->stretches, stretch);
    past->marking_time = microseconds_worked() - start;
    past->stepping_time = 0;
    past->has_read_scene = false;
    while (past->stretches.count > 1 && keyframes_bytes() + past->input_bytes > PAST_MOST_BYTES) {
        drop(past, 0);
    }
}

void past_step(Past *past, const InputFrame *input) {
    if (world->step < past_last(past)) { // Files may have changed since its stretch asked for them.
        past_mark(past, stretch_at(past, world->step)->keyframe.library);
    }
    Stretch *stretch = past->current = newest(past);
    g_assert(stretch);
    gint64 start = microseconds_worked();
    game_step(input);
    past->stepping_time += microseconds_worked() - start;
    past->current = NULL;
    uint32_t count = stretch->inputs.count;
    if (!count || !input_frames_equal(&stretch->inputs.items[count - 1].input, input)) {
        vec_push(stretch->inputs, (InputChange){world->step, *input});
        past->input_bytes += sizeof(InputChange);
    }
    stretch->last = world->step;
    bool is_due = past->has_read_scene || past->stepping_time > NOTICEABLE ||
                  stretch->last - stretch->first >= MOST_STEPS;
    if (is_due &&
        (past->has_read_scene || past->stepping_time > LEAST_RATIO * past->marking_time)) {
        past_mark(past, stretch->keyframe.library);
    }
}

uint64_t past_first(const Past *past) {
    return past->stretches.items[0].first;
}

uint64_t past_last(const Past *past) {
    return newest(past)->last;
}

static int compare_step(const void *change, const void *step) {
    return COMPARE(((const InputChange *)change)->step, *(const uint64_t *)step);
}

InputFrame past_input(const Past *past, uint64_t step) {
    const Stretch *stretch = stretch_at(past, step - 1);
    uint32_t after = vec_lower_bound(stretch->inputs, &(uint64_t){step + 1}, compare_step);
    return stretch->inputs.items[after - 1].input;
}

typedef struct {
    Past *past;
    uint64_t goal, reached;
} Replay;

static void run_again(void *user) {
    Replay *replay = user;
    for (; replay->reached < replay->goal; replay->reached++) {
        InputFrame input = past_input(replay->past, replay->reached + 1);
        save_history_begin_step(true);
        game_step(&input);
    }
}

static ssize_t discard(void *cookie G_GNUC_UNUSED, const char *bytes G_GNUC_UNUSED, size_t size) {
    return (ssize_t)size;
}

// Scripts may also write to the standard streams themselves.
static void set_silent(bool silent) {
    static FILE *nowhere, *out, *err;
    nowhere = nowhere ? nowhere : fopencookie(NULL, "w", (cookie_io_functions_t){.write = discard});
    out = silent ? stdout : out;
    err = silent ? stderr : err;
    stdout = silent ? nowhere : out;
    stderr = silent ? nowhere : err;
    print_is_muted = silent;
}

Library *past_go_to(Past *past, uint64_t step) {
    Stretch *stretch = past->current = stretch_at(past, step);
    past->is_replaying = true;
    set_silent(true);
    Replay replay = {past, .goal = step};
    for (bool done = false; !done; replay.goal = replay.reached) {
        keyframe_restore(&stretch->keyframe);
        replay.reached = stretch->first;
        g_auto(Fault) fault = {0};
        done = guard_run(stretch->keyframe.library, run_again, &replay, &fault);
    }
    save_history_end_step();
    set_silent(false);
    past->is_replaying = false;
    past->current = NULL;
    return stretch->keyframe.library;
}
