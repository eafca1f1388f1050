// Playing under the live host's care: every step is guarded and remembered, so that it can be
// undone.

#include "runtime/base/log.h"
#include "runtime/platform/platform.h"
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
    LiveHost *live;
    void (*run)(void *user);
    void *user;
    const GameChange *change;
    const InputFrame *input;
    const FrameStyle *style;
} Call;

void live_host_notify(const LiveHost *live, LiveEvent event) {
    bool is_bad = event.kind == LIVE_BUILD_FAILED || event.kind == LIVE_FILE_REFUSED ||
                  event.kind == LIVE_FAULT;
    if (event.kind != LIVE_UNCHANGED || !event.was_asked_for) {
        log_line(is_bad ? LT_LOG_ERROR : LT_LOG_INFO, "%s", event.text);
    }
    if (live->listener) {
        live->listener(live->listener_user, &event);
    }
}

static void remember(LiveHost *live, GameChange change) {
    history_begin_change(live->history);
    history_end_change(live->history, change, live->library);
}

void live_host_remember_library(LiveHost *live) {
    remember(live, (GameChange){.library = library_ref(live->library)});
    live->has_newer_code = false;
}

void live_host_clear_fault(LiveHost *live) {
    g_clear_pointer(&live->fault, g_free);
    live->cannot_draw = false;
}

static void run_change(void *user) {
    const Call *call = user;
    if (call->run) {
        call->run(call->user);
    }
    game_apply_pending();
}

static void repeat_change(void *user) {
    const Call *call = user;
    game_change_repeat(call->change, call->live->library);
}

// Brings a past state up to the code and the files of the present. Gives NULL, or what is wrong.
static char *adapt(LiveHost *live, const Library *then) {
    game_change_free(&live->newer_scenes);
    live->has_newer_code = then != live->library;
    if (live->has_newer_code) {
        g_auto(MigrationReport) report = {0};
        if (!migrate(then, live->library, &report)) {
            return migration_describe("the code has changed too much since then", report.holds);
        }
    }
    Problems errors = {0};
    SCOPED_VEC ScenePatches patches = scene_patches_find(live->scene_index, &errors);
    problems_report(&errors);
    g_auto(Fault) fault = {0};
    if (patches.count) {
        live->newer_scenes = game_change_of_patches(&patches);
        guard_run(live->library, repeat_change, &(Call){live, .change = &live->newer_scenes},
                  &fault);
    }
    return g_steal_pointer(&fault.text);
}

static void remember_adapting(LiveHost *live) {
    if (live->has_newer_code) {
        live_host_remember_library(live);
    }
    if (live->newer_scenes.repeat) {
        remember(live, live->newer_scenes);
        live->newer_scenes = (GameChange){0};
    }
}

bool live_host_input_ahead(const LiveHost *live, uint64_t step, InputFrame *input) {
    if (!live->loop.count && step <= history_last(live->history)) {
        *input = history_input(live->history, step);
        return true;
    }
    uint64_t index = step - 1 - (live->loop.count ? live->loop_start : live->ahead_start);
    if (index >= (live->loop.count ? live->loop.count : live->ahead.count)) {
        return false;
    }
    *input = (live->loop.count ? live->loop.items : live->ahead.items)[index];
    return true;
}

static void keep_input_ahead(LiveHost *live) {
    enum { MOST = 10 * LT_STEPS_PER_SECOND };
    __typeof__(live->ahead) kept = {0};
    InputFrame input;
    while (kept.count < MOST && live_host_input_ahead(live, world->step + kept.count + 1, &input)) {
        vec_push(kept, input);
    }
    vec_free(live->ahead);
    live->ahead = kept;
    live->ahead_start = world->step;
}

void live_host_make_present(LiveHost *live) {
    if (world->step < history_last(live->history)) {
        keep_input_ahead(live);
    }
    recorder_go_back(live->recorder, world->step);
    if (live_host_is_adapted(live)) {
        remember_adapting(live);
        recorder_note_change(live->recorder);
    }
}

static void report(LiveHost *live, const Fault *fault) {
    g_free(live->fault);
    live->fault = g_strdup(fault->text);
    live_host_notify(
        live, (LiveEvent){LIVE_FAULT, fault->text, .file = fault->file, .line = fault->line});
}

static void go_back_to(LiveHost *live, uint64_t step) {
    g_free(adapt(live, history_go_to(live->history, history_nearest(live->history, step, false))));
}

// Damage that is there even before the step was done by something that is not run again, such as a
// `validate` hook. It is reported once.
static void trace_damage(LiveHost *live, const HeapDamage *damage, void (*again)(void *user),
                         Call *call, Fault *fault) {
    uint64_t step = world->step;
    if (script_heap_check().kind) {
        history_abandon(live->history);
        script_heap_mend();
        live_host_make_present(live);
        remember(live, (GameChange){.is_inexact = true});
        return;
    }
    bool was_muted = mute_set(true);
    heap_damage_trace(live->library, damage, again, call, fault);
    mute_set(was_muted);
    history_abandon(live->history);
    go_back_to(live, step);
}

// The history has begun it, and is left for the caller to end if this gives true. `again` does the
// same from the state that the history has.
static bool attempt(LiveHost *live, void (*run)(void *user), void (*again)(void *user),
                    Call *call) {
    uint64_t step = world->step;
    g_auto(Fault) fault = {0};
    bool returned = guard_run(live->library, run, call, &fault);
    answers_listen((AnswerListener){0});
    HeapDamage damage = heap_damage_find(live->library, &fault);
    if (returned && !damage.kind) {
        return true;
    }
    Moment moment = history_abandon(live->history);
    history_go_to(live->history, step);
    if (damage.kind) {
        history_begin_repeat(live->history, moment);
        trace_damage(live, &damage, again, call, &fault);
    }
    report(live, &fault);
    return false;
}

bool live_host_change(LiveHost *live, void (*run)(void *user), void *user, GameChange change) {
    live_host_make_present(live);
    change.applies_pending = true;
    history_begin_change(live->history);
    bool ok = attempt(live, run_change, repeat_change, &(Call){live, run, user, .change = &change});
    if (ok) {
        history_end_change(live->history, change, live->library);
        recorder_note_change(live->recorder);
    } else {
        game_change_free(&change);
    }
    return ok;
}

bool live_host_apply(LiveHost *live, GameChange change) {
    GameChange unsettled = change;
    unsettled.applies_pending = false;
    return live_host_change(live, repeat_change, &(Call){live, .change = &unsettled}, change);
}

bool live_host_apply_pending(LiveHost *live) {
    return live_host_change(live, NULL, NULL, (GameChange){0});
}

static const Answer *give_answer(void *live, const LoggedAnswer *asked) {
    return replay_answer(((LiveHost *)live)->replay, asked);
}

static void hear_answer(void *live, const LoggedAnswer *logged) {
    recorder_add_answer(((LiveHost *)live)->recorder, logged);
}

static void forget_run(LiveHost *live) {
    history_clear(live->history);
    live->ahead.count = 0;
    game_change_free(&live->newer_scenes);
    live->has_newer_code = false;
}

// Starting runs no hook, so there is a state to come back to if `setup` crashes.
void live_host_begin(LiveHost *live, const Blueprint *scene) {
    forget_run(live);
    live_host_stop_looping(live);
    live_host_clear_fault(live);
    world_use(NULL);
    GameChange start = game_change_of_start(scene);
    answers_listen((AnswerListener){give_answer, NULL, live});
    history_begin_change(live->history);
    game_change_repeat(&start, live->library);
    history_end_change(live->history, start, live->library);
    recorder_note_change(live->recorder);
    live_host_apply_pending(live);
}

static void warn_of_outside_state(LiveHost *live) {
    if (script_libc_has_threads()) {
        log_warn_once(
            "a thread that the game has started does not rewind with it; join each before "
            "its step ends");
    }
    VEC_EACH (live->library->program->outside, name) {
        log_warn_once(
            "the state of the shared library %s does not rewind with the game; link it as "
            "a static library, or put its sources in scripts/",
            *name);
    }
}

static char *travel(LiveHost *live, uint64_t step) {
    uint64_t start = world->step;
    char *refusal = adapt(live, history_go_to(live->history, step));
    if (refusal) {
        go_back_to(live, start);
    } else {
        replay_jump(live->replay, (int64_t)(world->step - start));
        warn_of_outside_state(live);
    }
    return refusal;
}

char *live_host_go_to(LiveHost *live, uint64_t step) {
    uint64_t nearest = history_nearest(live->history, step, step > world->step);
    if (nearest != step) {
        lt_log(LT_LOG_WARNING,
               "the history no longer has the code or the scene of step %" G_GUINT64_FORMAT
               ", so the game goes to step %" G_GUINT64_FORMAT,
               step, nearest);
    }
    char *refusal = travel(live, nearest);
    if (!refusal) {
        live_host_stop_looping(live);
        live_host_clear_fault(live);
    }
    return refusal;
}

char *live_host_loop(LiveHost *live, uint64_t steps) {
    uint64_t end = world->step;
    char *refusal = live_host_go_to(live, end - steps);
    for (uint64_t step = world->step + 1; !refusal && step <= end; step++) {
        vec_push(live->loop, history_input(live->history, step));
    }
    live->loop_start = world->step;
    return refusal;
}

void live_host_stop_looping(LiveHost *live) {
    vec_free(live->loop);
}

static const InputFrame *next_of_loop(LiveHost *live) {
    uint64_t start = live->loop_start;
    if (world->step - start >= live->loop.count) {
        g_autofree char *refusal = history_nearest(live->history, start, false) != start
                                       ? g_strdup("the history no longer holds its start")
                                       : travel(live, start);
        if (refusal || world->step != start) {
            lt_log(LT_LOG_WARNING, "the loop has ended: %s",
                   refusal ? refusal : "its start is lost");
            live_host_stop_looping(live);
            return NULL;
        }
    }
    return &live->loop.items[world->step - start];
}

static char *restore(LiveHost *live, const SyntaxTree *snapshot, int lines_before,
                     GPtrArray *notes) {
    bool has_game = world != NULL;
    uint64_t step = has_game ? world->step : 0;
    Keyframe before = has_game ? keyframe_take(live->library, NULL) : (Keyframe){0};
    char *refusal = snapshot_read(live->library, live->scene_index, snapshot, lines_before, notes);
    if (refusal) {
        has_game ? keyframe_restore(&before) : world_use(NULL);
    }
    if (has_game) {
        keyframe_free(&before);
    }
    if (refusal) {
        return refusal;
    }
    recorder_go_back(live->recorder, step);
    world->step == step ? remember_adapting(live) : forget_run(live);
    live_host_stop_looping(live);
    live_host_clear_fault(live);
    remember(live, game_change_of_snapshot(live->scene_index, snapshot));
    recorder_note_change(live->recorder);
    return NULL;
}

static bool is_recording(const char *path) {
    g_autoptr(GMappedFile) file = // To open a pipe is to wait for a writer.
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    gssize head = file ? (gssize)MIN(g_mapped_file_get_length(file), 32) : 0;
    return head && g_strstr_len(g_mapped_file_get_contents(file), head, "\"recording\"");
}

char *live_host_restore(LiveHost *live, const char *path, GPtrArray *notes) {
    if (is_recording(path)) {
        return g_strdup_printf("%s is a recording; play it with `lathe run --replay`", path);
    }
    Problems errors = {0};
    g_autoptr(SyntaxTree) snapshot = syntax_read_as(path, LANGUAGE_SJSON, &errors);
    char *refusal = snapshot ? restore(live, snapshot, 0, notes) : problems_take_text(&errors);
    if (!refusal) {
        g_clear_pointer(&live->replay, replay_free);
    }
    return refusal;
}

// A recording holds the whole state wherever something other than a step changed it. One that was
// of other code may not fit this, and then the steps up to the next cannot be played.
static void take_recorded_states(LiveHost *live) {
    int lines_before = 0;
    for (const SyntaxTree *state = NULL;
         (state = replay_take_state(live->replay, &lines_before));) {
        g_autofree char *refusal = restore(live, state, lines_before, NULL);
        g_autofree char *skipped =
            refusal ? replay_skip_other_code(live->replay, live->library->digest) : NULL;
        if (skipped) {
            log_line(LT_LOG_WARNING, "warning: %s cannot be played, and are passed over: %s",
                     skipped, refusal);
        } else if (refusal) {
            live->replay_has_failed = true;
            log_line(LT_LOG_ERROR, "%s\nerror: the replay ends here, at step %" G_GUINT64_FORMAT,
                     refusal, world->step);
            g_clear_pointer(&live->replay, replay_free);
        }
    }
}

void live_host_start_replay(LiveHost *live, Replay *replay) {
    live->replay = replay;
    replay_warn_of_other_code(replay, live->library->digest);
    take_recorded_states(live);
}

static void run_step(void *user) {
    game_step_repeatably(((const Call *)user)->input);
}

void live_host_step(LiveHost *live, const InputFrame *from_devices) {
    const InputFrame *looped = live->loop.count ? next_of_loop(live) : NULL;
    const InputFrame *recorded = replay_input(live->replay);
    InputFrame input = looped ? *looped : recorded ? *recorded : *from_devices;
    uint64_t files_read = scene_index_files_read(live->scene_index);
    live_host_make_present(live);
    // The step that crashes is recorded too, so that a recording shows the crash.
    recorder_add_step(live->recorder, live, &input);
    answers_listen((AnswerListener){recorded ? give_answer : NULL, hear_answer, live});
    history_begin_step(live->history, looped);
    double start = platform_seconds();
    if (!attempt(live, run_step, run_step, &(Call){live, .input = &input})) {
        return;
    }
    live->step_milliseconds = (platform_seconds() - start) * 1000;
    if (live->step_milliseconds > 10 && guard_is_debugged()) { // It may have stood at a breakpoint.
        live->step_milliseconds = history_milliseconds_worked(live->history);
    }
    live->ahead.count = 0;
    history_end_step(live->history, &input, live->library);
    if (scene_index_files_read(live->scene_index) !=
        files_read) { // Their `validate` hooks have run.
        history_add_keyframe(live->history, live->library);
    }
    replay_advance(live->replay);
    if (live->loop.count) { // A loop replays only input.
        replay_jump(live->replay, 0);
    }
    take_recorded_states(live);
}

static void run_draw(void *user) {
    const Call *call = user;
    game_draw(&call->live->spare_frame, call->style);
}

// While drawing crashes, the last good picture stays.
void live_host_draw(LiveHost *live, Frame *frame, const FrameStyle *style) {
    if (live->cannot_draw) {
        return;
    }
    uint64_t step = world->step;
    g_auto(Fault) fault = {0};
    Call call = {live, .style = style};
    bool returned = guard_run(live->library, run_draw, &call, &fault);
    HeapDamage damage = heap_damage_find(live->library, &fault);
    if (returned && !damage.kind) {
        Frame shown = *frame;
        *frame = live->spare_frame;
        live->spare_frame = shown;
        return;
    }
    go_back_to(live, step);
    if (damage.kind) {
        trace_damage(live, &damage, run_draw, &call, &fault);
    }
    live->cannot_draw = true;
    if (!live->fault) {
        report(live, &fault);
    }
}

char *live_host_load_scene(LiveHost *live, const char *scene) {
    Problems errors = {0};
    const Blueprint *blueprint =
        scene_index_scene(live->scene_index, scene, world->scene, true, &errors);
    if (blueprint) {
        live_host_stop_looping(live);
        live_host_clear_fault(live);
        live_host_apply(live, game_change_of_scene(blueprint));
        return NULL;
    }
    static const char opening[] = "error: there is ";
    char *text = problems_take_text(&errors);
    const char *plain = text + (g_str_has_prefix(text, opening) ? strlen(opening) : 0);
    return memmove(text, plain, strlen(plain) + 1);
}
