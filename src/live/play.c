// Playing under the workshop's care: every step is guarded and remembered, so that it can be
// undone.
#include "live/workshop.h"

#include "core/heap.h"
#include "core/log.h"
#include "game/scene.h"
#include "live/migrate.h"
#include "live/recording.h"
#include "live/save_history.h"
#include "live/scene_patch.h"
#include "live/snapshot.h"

#include <string.h>

typedef struct {
    void (*run)(void *user);
    void *user;
} Change;

typedef struct {
    Workshop *workshop;
    const InputFrame *input;
    const FrameStyle *style;
} Call;

void workshop_mark(Workshop *workshop) {
    past_mark(workshop->past, workshop->library);
    recorder_note_change(workshop->recorder);
    workshop->is_adapted = false;
}

void workshop_clear_fault(Workshop *workshop) {
    g_clear_pointer(&workshop->fault, g_free);
    workshop->cannot_draw = false;
}

static void run_change(void *user) {
    const Change *change = user;
    change->run(change->user);
    game_settle();
}

// Brings a past state up to the code and the files of the present. Gives NULL, or what is wrong.
static char *adapt(Workshop *workshop, const Library *then) {
    workshop->is_adapted = then != workshop->library;
    if (workshop->is_adapted) {
        g_auto(MigrationReport) report = {0};
        library_reset_variables(workshop->library);
        if (!migrate(then, workshop->library, &report)) {
            return migration_describe("the code has changed too much since then", report.holds);
        }
    }
    Problems errors = {0};
    ScenePatches patches = scene_patches_find(workshop->shelf, &errors);
    problems_report(&errors);
    workshop->is_adapted |= patches.count > 0;
    g_auto(Fault) fault = {0};
    if (patches.count) {
        guard_run(workshop->library, run_change, &(Change){scene_patches_apply, &patches}, &fault);
    }
    vec_free(patches);
    return g_steal_pointer(&fault.text);
}

// After a rewind, what lay ahead is kept until something happens.
static void make_present(Workshop *workshop) {
    recorder_go_back(workshop->recorder, world->step);
    if (workshop->is_adapted) {
        workshop_mark(workshop);
    }
}

static void report(Workshop *workshop, const Fault *fault) {
    g_free(workshop->fault);
    workshop->fault = g_strdup(fault->text);
    workshop_tell(workshop,
                  (News){NEWS_FAULT, fault->text, .file = fault->file, .line = fault->line});
}

static bool attempt(Workshop *workshop, void (*run)(void *user), void *user) {
    uint64_t step = world->step;
    g_auto(Fault) fault = {0};
    if (guard_run(workshop->library, run, user, &fault)) {
        return true;
    }
    past_go_to(workshop->past, step);
    report(workshop, &fault);
    return false;
}

bool workshop_change(Workshop *workshop, void (*change)(void *user), void *user) {
    make_present(workshop);
    bool ok = attempt(workshop, run_change, &(Change){change, user});
    if (ok) {
        workshop_mark(workshop);
    }
    return ok;
}

static void do_nothing(void *user G_GNUC_UNUSED) {
}

bool workshop_settle(Workshop *workshop) {
    return workshop_change(workshop, do_nothing, NULL);
}

void workshop_begin(Workshop *workshop, const Blueprint *scene) {
    past_clear(workshop->past);
    workshop_stop_looping(workshop);
    workshop_clear_fault(workshop);
    heap_reset();
    game_begin();
    scene_replace(scene); // Which runs no hook, so there is a state to come back to.
    workshop_mark(workshop);
    workshop_settle(workshop);
}

static char *travel(Workshop *workshop, uint64_t step) {
    uint64_t start = world->step;
    char *refusal = adapt(workshop, past_go_to(workshop->past, step));
    if (refusal) {
        g_free(adapt(workshop, past_go_to(workshop->past, start)));
    } else {
        replay_jump(workshop->replay, (int64_t)(world->step - start));
    }
    return refusal;
}

char *workshop_go_to(Workshop *workshop, uint64_t step) {
    char *refusal = travel(workshop, step);
    if (!refusal) {
        workshop_stop_looping(workshop);
        workshop_clear_fault(workshop);
    }
    return refusal;
}

char *workshop_loop(Workshop *workshop, uint64_t steps) {
    uint64_t start = world->step - steps;
    char *refusal = workshop_go_to(workshop, start);
    for (uint64_t i = 1; !refusal && i <= steps; i++) {
        vec_push(workshop->loop, past_input(workshop->past, start + i));
    }
    workshop->loop_start = start;
    return refusal;
}

void workshop_stop_looping(Workshop *workshop) {
    vec_free(workshop->loop);
}

static const InputFrame *next_of_loop(Workshop *workshop) {
    if (world->step - workshop->loop_start >= workshop->loop.count) {
        g_autofree char *refusal = workshop->loop_start < past_first(workshop->past)
                                       ? g_strdup("the history no longer holds its start")
                                       : travel(workshop, workshop->loop_start);
        if (refusal || world->step != workshop->loop_start) {
            lt_log(LT_LOG_WARNING, "the loop has ended: %s",
                   refusal ? refusal : "its start is lost");
            workshop_stop_looping(workshop);
            return NULL;
        }
    }
    return &workshop->loop.items[world->step - workshop->loop_start];
}

static char *restore(Workshop *workshop, const SyntaxTree *snapshot, int lines_before,
                     GPtrArray *notes) {
    bool has_game = world != NULL;
    uint64_t step = has_game ? world->step : 0;
    Keyframe before = has_game ? keyframe_take(workshop->library, NULL) : (Keyframe){0};
    char *refusal = snapshot_read(workshop, snapshot, lines_before, notes);
    if (refusal) {
        has_game ? keyframe_restore(&before) : (void)(world = NULL);
    }
    if (has_game) {
        keyframe_free(&before);
    }
    if (refusal) {
        return refusal;
    }
    recorder_go_back(workshop->recorder, step);
    if (world->step != step) {
        past_clear(workshop->past);
    }
    workshop_stop_looping(workshop);
    workshop_clear_fault(workshop);
    workshop_mark(workshop);
    return NULL;
}

static bool is_recording(const char *path) {
    g_autoptr(GMappedFile) file = // To open a pipe is to wait for a writer.
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    gssize head = file ? (gssize)MIN(g_mapped_file_get_length(file), 32) : 0;
    return head && g_strstr_len(g_mapped_file_get_contents(file), head, "\"recording\"");
}

char *workshop_restore(Workshop *workshop, const char *path, GPtrArray *notes) {
    if (is_recording(path)) {
        return g_strdup_printf("%s is a recording; play it with `lathe run --replay`", path);
    }
    Problems errors = {0};
    g_autoptr(SyntaxTree) snapshot = syntax_read_as(path, SPELLING_SJSON, &errors);
    char *refusal = snapshot ? restore(workshop, snapshot, 0, notes) : problems_take_text(&errors);
    if (!refusal) {
        g_clear_pointer(&workshop->replay, replay_free);
    }
    return refusal;
}

// A recording holds the whole state wherever something other than a step changed it.
static void take_recorded_states(Workshop *workshop) {
    int lines_before = 0;
    for (const SyntaxTree *state = NULL;
         (state = replay_take_state(workshop->replay, &lines_before));) {
        g_autofree char *refusal = restore(workshop, state, lines_before, NULL);
        if (refusal) {
            workshop->replay_has_failed = true;
            log_line(LT_LOG_ERROR, "%s\nerror: the replay ends here", refusal);
            g_clear_pointer(&workshop->replay, replay_free);
        }
    }
}

void workshop_start_replay(Workshop *workshop, Replay *replay) {
    workshop->replay = replay;
    take_recorded_states(workshop);
}

static void run_step(void *user) {
    const Call *call = user;
    save_history_begin_step(call->workshop->loop.count > 0);
    past_step(call->workshop->past, call->input);
    save_history_end_step();
}

void workshop_step(Workshop *workshop, const InputFrame *live) {
    const InputFrame *looped = workshop->loop.count ? next_of_loop(workshop) : NULL;
    const InputFrame *recorded = replay_input(workshop->replay);
    InputFrame input = looped ? *looped : recorded ? *recorded : *live;
    make_present(workshop);
    // The step that crashes is recorded too, so that a recording shows the crash.
    recorder_add_step(workshop->recorder, workshop, &input);
    if (attempt(workshop, run_step, &(Call){workshop, .input = &input})) {
        replay_advance(workshop->replay);
        if (workshop->loop.count) { // A loop replays only input.
            replay_jump(workshop->replay, 0);
        }
        take_recorded_states(workshop);
    }
}

static void run_draw(void *user) {
    const Call *call = user;
    game_draw(&call->workshop->spare_frame, call->style);
}

// While drawing crashes, the last good picture stays.
void workshop_draw(Workshop *workshop, Frame *frame, const FrameStyle *style) {
    if (workshop->cannot_draw) {
        return;
    }
    uint64_t step = world->step;
    g_auto(Fault) fault = {0};
    if (guard_run(workshop->library, run_draw, &(Call){workshop, .style = style}, &fault)) {
        Frame shown = *frame;
        *frame = workshop->spare_frame;
        workshop->spare_frame = shown;
        return;
    }
    g_free(adapt(workshop, past_go_to(workshop->past, step)));
    workshop->cannot_draw = true;
    if (!workshop->fault) {
        report(workshop, &fault);
    }
}

static void enter_scene(void *scene) {
    game_enter_scene(scene);
}

char *workshop_load_scene(Workshop *workshop, const char *scene) {
    Problems errors = {0};
    const Blueprint *blueprint = shelf_scene(workshop->shelf, scene, world->scene, true, &errors);
    if (blueprint) {
        workshop_stop_looping(workshop);
        workshop_clear_fault(workshop);
        workshop_change(workshop, enter_scene, (void *)blueprint);
        return NULL;
    }
    static const char opening[] = "error: there is ";
    char *text = problems_take_text(&errors);
    const char *plain = text + (g_str_has_prefix(text, opening) ? strlen(opening) : 0);
    return memmove(text, plain, strlen(plain) + 1);
}
