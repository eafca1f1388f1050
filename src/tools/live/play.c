// Playing under the workshop's care: every step is guarded and remembered, so that it can be
// undone.
#include "tools/live/live_host.h"

#include "runtime/base/log.h"
#include "tools/live/guard/heap_damage.h"
#include "tools/live/history/answers.h"
#include "tools/live/history/game_changes.h"
#include "tools/live/history/recording.h"
#include "tools/live/libc/mute.h"
#include "tools/live/libc/script_libc.h"
#include "tools/live/reload/migrate.h"
#include "tools/live/snapshot/snapshot.h"

#include <string.h>

typedef struct {
    Workshop *workshop;
    void (*run)(void *user);
    void *user;
    const GameChange *change;
    const InputFrame *input;
    const FrameStyle *style;
} Call;

void workshop_tell(const Workshop *workshop, News news) {
    bool is_bad =
        news.kind == NEWS_BUILD_FAILED || news.kind == NEWS_FILE_REFUSED || news.kind == NEWS_FAULT;
    if (news.kind != NEWS_UNCHANGED || !news.was_asked_for) {
        log_line(is_bad ? LT_LOG_ERROR : LT_LOG_INFO, "%s", news.text);
    }
    if (workshop->listener) {
        workshop->listener(workshop->listener_user, &news);
    }
}

static void remember(Workshop *workshop, GameChange change) {
    history_begin_change(workshop->history);
    history_end_change(workshop->history, change, workshop->library);
}

void workshop_remember_library(Workshop *workshop) {
    remember(workshop, (GameChange){.library = library_ref(workshop->library)});
    workshop->has_newer_code = false;
}

void workshop_clear_fault(Workshop *workshop) {
    g_clear_pointer(&workshop->fault, g_free);
    workshop->cannot_draw = false;
}

static void run_change(void *user) {
    const Call *call = user;
    if (call->run) {
        call->run(call->user);
    }
    game_settle();
}

static void repeat_change(void *user) {
    const Call *call = user;
    game_change_repeat(call->change, call->workshop->library);
}

// Brings a past state up to the code and the files of the present. Gives NULL, or what is wrong.
static char *adapt(Workshop *workshop, const Library *then) {
    game_change_free(&workshop->newer_scenes);
    workshop->has_newer_code = then != workshop->library;
    if (workshop->has_newer_code) {
        g_auto(MigrationReport) report = {0};
        if (!migrate(then, workshop->library, &report)) {
            return migration_describe("the code has changed too much since then", report.holds);
        }
    }
    Problems errors = {0};
    ScenePatches patches = scene_patches_find(workshop->shelf, &errors);
    problems_report(&errors);
    g_auto(Fault) fault = {0};
    if (patches.count) {
        workshop->newer_scenes = game_change_of_patches(&patches);
        guard_run(workshop->library, repeat_change,
                  &(Call){workshop, .change = &workshop->newer_scenes}, &fault);
    }
    vec_free(patches);
    return g_steal_pointer(&fault.text);
}

static void remember_adapting(Workshop *workshop) {
    if (workshop->has_newer_code) {
        workshop_remember_library(workshop);
    }
    if (workshop->newer_scenes.repeat) {
        remember(workshop, workshop->newer_scenes);
        workshop->newer_scenes = (GameChange){0};
    }
}

void workshop_make_present(Workshop *workshop) {
    recorder_go_back(workshop->recorder, world->step);
    if (workshop_is_adapted(workshop)) {
        remember_adapting(workshop);
        recorder_note_change(workshop->recorder);
    }
}

static void report(Workshop *workshop, const Fault *fault) {
    g_free(workshop->fault);
    workshop->fault = g_strdup(fault->text);
    workshop_tell(workshop,
                  (News){NEWS_FAULT, fault->text, .file = fault->file, .line = fault->line});
}

static void go_back_to(Workshop *workshop, uint64_t step) {
    g_free(adapt(workshop, history_go_to(workshop->history,
                                         history_nearest(workshop->history, step, false))));
}

// Damage that is there even before the step was done by something that is not run again, such as a
// `validate` hook. It is reported once.
static void trace_damage(Workshop *workshop, const HeapDamage *damage, void (*again)(void *user),
                         Call *call, Fault *fault) {
    uint64_t step = world->step;
    if (script_heap_check().kind) {
        history_abandon(workshop->history);
        script_heap_mend();
        workshop_make_present(workshop);
        remember(workshop, (GameChange){.is_inexact = true});
        return;
    }
    bool was_muted = mute_set(true);
    heap_damage_trace(workshop->library, damage, again, call, fault);
    mute_set(was_muted);
    history_abandon(workshop->history);
    go_back_to(workshop, step);
}

// The history has begun it, and is left for the caller to end if this gives true. `again` does the
// same from the state that the history has.
static bool attempt(Workshop *workshop, void (*run)(void *user), void (*again)(void *user),
                    Call *call) {
    uint64_t step = world->step;
    g_auto(Fault) fault = {0};
    bool returned = guard_run(workshop->library, run, call, &fault);
    answers_listen((AnswerListener){0});
    HeapDamage damage = heap_damage_find(workshop->library, &fault);
    if (returned && !damage.kind) {
        return true;
    }
    Moment moment = history_abandon(workshop->history);
    history_go_to(workshop->history, step);
    if (damage.kind) {
        history_begin_repeat(workshop->history, moment);
        trace_damage(workshop, &damage, again, call, &fault);
    }
    report(workshop, &fault);
    return false;
}

bool workshop_change(Workshop *workshop, void (*run)(void *user), void *user, GameChange change) {
    workshop_make_present(workshop);
    change.settles = true;
    history_begin_change(workshop->history);
    bool ok = attempt(workshop, run_change, repeat_change,
                      &(Call){workshop, run, user, .change = &change});
    if (ok) {
        history_end_change(workshop->history, change, workshop->library);
        recorder_note_change(workshop->recorder);
    } else {
        game_change_free(&change);
    }
    return ok;
}

bool workshop_apply(Workshop *workshop, GameChange change) {
    GameChange unsettled = change;
    unsettled.settles = false;
    return workshop_change(workshop, repeat_change, &(Call){workshop, .change = &unsettled},
                           change);
}

bool workshop_settle(Workshop *workshop) {
    return workshop_change(workshop, NULL, NULL, (GameChange){0});
}

static const Answer *give_answer(void *workshop, const Told *asked) {
    return replay_answer(((Workshop *)workshop)->replay, asked);
}

static void hear_answer(void *workshop, const Told *told) {
    recorder_add_answer(((Workshop *)workshop)->recorder, told);
}

static void forget_run(Workshop *workshop) {
    history_clear(workshop->history);
    game_change_free(&workshop->newer_scenes);
    workshop->has_newer_code = false;
}

// Starting runs no hook, so there is a state to come back to if `setup` crashes.
void workshop_begin(Workshop *workshop, const Blueprint *scene) {
    forget_run(workshop);
    workshop_stop_looping(workshop);
    workshop_clear_fault(workshop);
    world_use(NULL);
    GameChange start = game_change_of_start(scene);
    answers_listen((AnswerListener){give_answer, NULL, workshop});
    history_begin_change(workshop->history);
    game_change_repeat(&start, workshop->library);
    history_end_change(workshop->history, start, workshop->library);
    recorder_note_change(workshop->recorder);
    workshop_settle(workshop);
}

static void warn_of_outside_state(Workshop *workshop) {
    if (script_libc_has_threads()) {
        log_warn_once(
            "a thread that the game has started does not rewind with it; join each before "
            "its step ends");
    }
    VEC_EACH (workshop->library->program->outside, name) {
        log_warn_once(
            "the state of the shared library %s does not rewind with the game; link it as "
            "a static library, or put its sources in scripts/",
            *name);
    }
}

static char *travel(Workshop *workshop, uint64_t step) {
    uint64_t start = world->step;
    char *refusal = adapt(workshop, history_go_to(workshop->history, step));
    if (refusal) {
        go_back_to(workshop, start);
    } else {
        replay_jump(workshop->replay, (int64_t)(world->step - start));
        warn_of_outside_state(workshop);
    }
    return refusal;
}

char *workshop_go_to(Workshop *workshop, uint64_t step) {
    uint64_t nearest = history_nearest(workshop->history, step, step > world->step);
    if (nearest != step) {
        lt_log(LT_LOG_WARNING,
               "the history no longer has the code or the scene of step %" G_GUINT64_FORMAT
               ", so the game goes to step %" G_GUINT64_FORMAT,
               step, nearest);
    }
    char *refusal = travel(workshop, nearest);
    if (!refusal) {
        workshop_stop_looping(workshop);
        workshop_clear_fault(workshop);
    }
    return refusal;
}

char *workshop_loop(Workshop *workshop, uint64_t steps) {
    uint64_t end = world->step;
    char *refusal = workshop_go_to(workshop, end - steps);
    for (uint64_t step = world->step + 1; !refusal && step <= end; step++) {
        vec_push(workshop->loop, history_input(workshop->history, step));
    }
    workshop->loop_start = world->step;
    return refusal;
}

void workshop_stop_looping(Workshop *workshop) {
    vec_free(workshop->loop);
}

static const InputFrame *next_of_loop(Workshop *workshop) {
    uint64_t start = workshop->loop_start;
    if (world->step - start >= workshop->loop.count) {
        g_autofree char *refusal = history_nearest(workshop->history, start, false) != start
                                       ? g_strdup("the history no longer holds its start")
                                       : travel(workshop, start);
        if (refusal || world->step != start) {
            lt_log(LT_LOG_WARNING, "the loop has ended: %s",
                   refusal ? refusal : "its start is lost");
            workshop_stop_looping(workshop);
            return NULL;
        }
    }
    return &workshop->loop.items[world->step - start];
}

static char *restore(Workshop *workshop, const SyntaxTree *snapshot, int lines_before,
                     GPtrArray *notes) {
    bool has_game = world != NULL;
    uint64_t step = has_game ? world->step : 0;
    Keyframe before = has_game ? keyframe_take(workshop->library, NULL) : (Keyframe){0};
    char *refusal =
        snapshot_read(workshop->library, workshop->shelf, snapshot, lines_before, notes);
    if (refusal) {
        has_game ? keyframe_restore(&before) : world_use(NULL);
    }
    if (has_game) {
        keyframe_free(&before);
    }
    if (refusal) {
        return refusal;
    }
    recorder_go_back(workshop->recorder, step);
    world->step == step ? remember_adapting(workshop) : forget_run(workshop);
    workshop_stop_looping(workshop);
    workshop_clear_fault(workshop);
    remember(workshop, game_change_of_snapshot(workshop->shelf, snapshot));
    recorder_note_change(workshop->recorder);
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

// A recording holds the whole state wherever something other than a step changed it. One that was
// of other code may not fit this, and then the steps up to the next cannot be played.
static void take_recorded_states(Workshop *workshop) {
    int lines_before = 0;
    for (const SyntaxTree *state = NULL;
         (state = replay_take_state(workshop->replay, &lines_before));) {
        g_autofree char *refusal = restore(workshop, state, lines_before, NULL);
        g_autofree char *skipped =
            refusal ? replay_skip_other_code(workshop->replay, workshop->library->digest) : NULL;
        if (skipped) {
            log_line(LT_LOG_WARNING, "warning: %s cannot be played, and are passed over: %s",
                     skipped, refusal);
        } else if (refusal) {
            workshop->replay_has_failed = true;
            log_line(LT_LOG_ERROR, "%s\nerror: the replay ends here, at step %" G_GUINT64_FORMAT,
                     refusal, world->step);
            g_clear_pointer(&workshop->replay, replay_free);
        }
    }
}

void workshop_start_replay(Workshop *workshop, Replay *replay) {
    workshop->replay = replay;
    replay_warn_of_other_code(replay, workshop->library->digest);
    take_recorded_states(workshop);
}

static void run_step(void *user) {
    game_step_repeatably(((const Call *)user)->input);
}

void workshop_step(Workshop *workshop, const InputFrame *live) {
    const InputFrame *looped = workshop->loop.count ? next_of_loop(workshop) : NULL;
    const InputFrame *recorded = replay_input(workshop->replay);
    InputFrame input = looped ? *looped : recorded ? *recorded : *live;
    uint64_t files_read = shelf_files_read(workshop->shelf);
    workshop_make_present(workshop);
    // The step that crashes is recorded too, so that a recording shows the crash.
    recorder_add_step(workshop->recorder, workshop, &input);
    answers_listen((AnswerListener){recorded ? give_answer : NULL, hear_answer, workshop});
    history_begin_step(workshop->history, looped);
    if (!attempt(workshop, run_step, run_step, &(Call){workshop, .input = &input})) {
        return;
    }
    history_end_step(workshop->history, &input, workshop->library);
    if (shelf_files_read(workshop->shelf) != files_read) { // Their `validate` hooks have run.
        history_add_keyframe(workshop->history, workshop->library);
    }
    replay_advance(workshop->replay);
    if (workshop->loop.count) { // A loop replays only input.
        replay_jump(workshop->replay, 0);
    }
    take_recorded_states(workshop);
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
    Call call = {workshop, .style = style};
    bool returned = guard_run(workshop->library, run_draw, &call, &fault);
    HeapDamage damage = heap_damage_find(workshop->library, &fault);
    if (returned && !damage.kind) {
        Frame shown = *frame;
        *frame = workshop->spare_frame;
        workshop->spare_frame = shown;
        return;
    }
    go_back_to(workshop, step);
    if (damage.kind) {
        trace_damage(workshop, &damage, run_draw, &call, &fault);
    }
    workshop->cannot_draw = true;
    if (!workshop->fault) {
        report(workshop, &fault);
    }
}

char *workshop_load_scene(Workshop *workshop, const char *scene) {
    Problems errors = {0};
    const Blueprint *blueprint = shelf_scene(workshop->shelf, scene, world->scene, true, &errors);
    if (blueprint) {
        workshop_stop_looping(workshop);
        workshop_clear_fault(workshop);
        workshop_apply(workshop, game_change_of_scene(blueprint));
        return NULL;
    }
    static const char opening[] = "error: there is ";
    char *text = problems_take_text(&errors);
    const char *plain = text + (g_str_has_prefix(text, opening) ? strlen(opening) : 0);
    return memmove(text, plain, strlen(plain) + 1);
}
