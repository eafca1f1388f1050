#include "tools/live/history/history.h"

#include "runtime/base/log.h"
#include "runtime/game/game.h"
#include "runtime/world/input/input_log.h"
#include "tools/live/guard/heap_damage.h"
#include "tools/live/guard/script_stack.h"
#include "tools/live/history/answers.h"
#include "tools/live/history/history_parts.h"
#include "tools/live/libc/mute.h"
#include "tools/live/libc/script_files.h"
#include "tools/live/reload/migrate.h"

#include <string.h>

// A keyframe is taken once the steps since the last would take a noticeable time to run again, but
// never so often that it adds more than a fifteenth to their time. Times are in microseconds.
enum { NOTICEABLE = 25000, MOST_STEPS = 600, LEAST_RATIO = 15 };
enum {
    RELOAD_WORK = 8000,
    MOST_RELOADS = 2
}; // What one counts for, and how many need no keyframe.

enum { RECENT_STEPS = 60 * LT_STEPS_PER_SECOND };

// Not the clock's, by which a busy machine would make keyframes too many or too few.
static gint64 microseconds_worked(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
}

typedef struct {
    const GameChange *change;
    Library *library;
    bool ok;
} Repeat;

static void repeat_and_apply_pending(void *user) {
    Repeat *repeat = user;
    const GameChange *change = repeat->change;
    repeat->ok = !change->repeat || change->repeat(change, repeat->library);
    if (change->applies_pending) {
        game_apply_pending();
    }
}

bool game_change_repeat(const GameChange *change, Library *library) {
    Repeat repeat = {change, library, false};
    script_stack_call_at_fixed_depth(repeat_and_apply_pending, &repeat);
    return repeat.ok;
}

static void take_step(void *input) {
    game_step(input);
}

void game_step_repeatably(const InputFrame *input) {
    script_stack_call_at_fixed_depth(take_step, (void *)input);
}

static void give_up_contents(GameChange *change) {
    if (change->bytes) {
        change->free_user(g_steal_pointer(&change->user));
    }
    change->bytes = 0;
    vec_free(change->blueprints);
    g_clear_pointer(&change->library, library_unref);
}

void game_change_free(GameChange *change) {
    give_up_contents(change);
    if (change->free_user && change->user) {
        change->free_user(change->user);
    }
    *change = (GameChange){0};
}

History *history_new(void) {
    History *history = g_new0(History, 1);
    history->answers = answer_log_new();
    return history;
}

static Mark *newest(const Marks *marks) {
    return marks->count ? &marks->items[marks->count - 1] : NULL;
}

static void remove_mark(Marks *marks, uint32_t index) {
    Mark *mark = &marks->items[index];
    if (index + 1 < marks->count) {
        mark[1].work += mark->work;
        changed_words_add(&mark[1].changed, &mark->changed);
    }
    changed_words_free(&mark->changed);
    keyframe_free(&mark->keyframe);
    vec_free(mark->blueprints);
    memmove(mark, mark + 1, (--marks->count - index) * sizeof *mark);
}

static void clear_marks(Marks *marks) {
    while (marks->count) {
        remove_mark(marks, marks->count - 1);
    }
    vec_free(*marks);
}

void history_clear(History *history) {
    clear_marks(&history->marks);
    VEC_EACH (history->changes, logged) {
        game_change_free(&logged->change);
    }
    vec_free(history->changes);
    input_log_free(&history->inputs);
    answer_log_free(history->answers);
    word_tracker_free(&history->tracker);
    *history = (History){.answers = answer_log_new(),
                         history->version + 1,
                         history->edits + 1,
                         history->tracks_words};
}

void history_track_words(History *history) {
    history->tracks_words = true;
}

static void track_words(History *history, const Library *library) {
    if (history->tracks_words) {
        SCOPED_VEC Extents state = state_list(library);
        word_tracker_compare(&history->tracker, &state);
    }
}

uint64_t history_version(const History *history) {
    return history->version;
}

uint64_t history_edits(const History *history) {
    return history->edits;
}

uint64_t history_last_change(const History *history, uint64_t step) {
    uint32_t count = history->changes.count;
    for (; count > 1; count--) { // A rebuild leaves nothing of a reload.
        const LoggedChange *logged = &history->changes.items[count - 1];
        const GameChange *change = &logged->change;
        if (logged->moment.step <= step &&
            (change->repeat || change->library || change->is_inexact)) {
            break;
        }
    }
    return history->changes.items[count - 1].moment.step;
}

void history_free(History *history) {
    if (history) {
        history_clear(history);
        answer_log_free(history->answers);
        g_free(history);
    }
}

uint64_t history_first(const History *history) {
    return history->changes.items[0].moment.step;
}

uint64_t history_last(const History *history) {
    return history->last;
}

AnswerLog *history_answers(History *history) {
    return history->answers;
}

InputFrame history_input(const History *history, uint64_t step) {
    return input_log_at(&history->inputs, step);
}

// What keeps memory besides keyframes.

static void add_blueprints_in_play(GHashTable *set) {
    const Blueprint *last = world->scene;
    g_hash_table_add(set, (void *)last);
    for (NodeIndex index = 1; index < world->slots.count; index++) {
        const BlueprintNode *origin = node_at(index) ? details_at(index)->origin : NULL;
        if (origin && origin->owner != last) {
            g_hash_table_add(set, (void *)(last = origin->owner));
        }
    }
}

static bool add_answer(void *set, const LoggedAnswer *logged,
                       const LoggedAnswer *next G_GNUC_UNUSED) {
    g_hash_table_add(set, (void *)logged->answer.blueprint);
    return true;
}

static void add_all(GHashTable *set, const Blueprints *blueprints) {
    VEC_EACH (*blueprints, each) {
        g_hash_table_add(set, (void *)*each);
    }
}

void history_list_blueprints(History *history, GHashTable *set) {
    add_blueprints_in_play(set);
    VEC_EACH (history->marks, mark) {
        add_all(set, &mark->blueprints);
    }
    VEC_EACH (history->changes, logged) {
        add_all(set, &logged->change.blueprints);
    }
    answer_log_visit(history->answers, add_answer, set);
    g_hash_table_remove(set, NULL);
}

// Code and blueprints that only the history has a use for.
static size_t retired_bytes(History *history) {
    const Mark *last = newest(&history->marks);
    g_autoptr(GHashTable) blueprints = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) libraries = g_hash_table_new(NULL, NULL);
    history_list_blueprints(history, blueprints);
    size_t bytes = 0;
    g_autoptr(GList) all = g_hash_table_get_keys(blueprints);
    for (const GList *each = all; each; each = each->next) {
        bytes += ((const Blueprint *)each->data)->retired_bytes;
    }
    g_hash_table_add(libraries, last->keyframe.library);
    VEC_EACH (history->changes, logged) {
        Library *library = logged->change.library;
        bytes += library && g_hash_table_add(libraries, library) ? library_bytes(library) : 0;
        bytes += logged == history->changes.items ? 0 : logged->change.bytes;
    }
    return bytes;
}

size_t history_bytes(History *history) {
    size_t marks = history->marks.capacity * sizeof(Mark);
    VEC_EACH (history->marks, mark) {
        marks += mark->changed.pages.capacity * sizeof(ChangedPage);
    }
    return marks + keyframes_bytes() + retired_bytes(history) + answer_log_bytes(history->answers) +
           input_log_size(&history->inputs) + history->changes.count * sizeof(LoggedChange);
}

// Gaps.

static void close_gap(History *history) {
    history->gap.start = history->gap.end = 0;
    history->has_gap = false;
}

static bool is_heavy(const GameChange *change) {
    return change->library || change->blueprints.count || change->bytes;
}

typedef struct {
    Moment end;
    uint64_t start;
} Widening;

static bool is_still_needed(void *user, const LoggedAnswer *logged, const LoggedAnswer *next) {
    Widening *widening = user;
    bool is_replaced =
        logged->answer.blueprint && next && moment_compare(next->moment, widening->end) <= 0;
    widening->start = is_replaced ? MIN(widening->start, logged->moment.step) : widening->start;
    return !is_replaced;
}

// Gives up all old code and blueprints up to the next keyframe that has any before it. False if
// there is none. Those before the first keyframe cost no step.
static bool widen_gap(History *history) {
    Marks *marks = &history->marks;
    uint32_t end = 0;
    while (end < marks->count && marks->items[end].changes <= MAX(history->given_up, 1) &&
           marks->items[end].step <= MAX(history->gap.end, marks->items[0].step)) {
        end++;
    }
    if (end == marks->count) {
        return false;
    }
    uint64_t first = marks->items[0].step;
    Widening widening = {{marks->items[end].step, 0},
                         history->has_gap ? history->gap.start : UINT64_MAX};
    for (uint32_t i = MAX(history->given_up, 1); i < marks->items[end].changes; i++) {
        LoggedChange *logged = &history->changes.items[i];
        if (is_heavy(&logged->change)) {
            widening.start = end ? MIN(widening.start, logged->moment.step) : widening.start;
            give_up_contents(&logged->change);
        }
    }
    answer_log_visit(history->answers, is_still_needed, &widening);
    history->given_up = marks->items[end].changes;
    history->has_gap = end && widening.start != UINT64_MAX;
    history->gap.end = marks->items[end].step;
    history->gap.start = MIN(MAX(widening.start, first + 1), history->gap.end);
    while (end-- > 1 && marks->items[end].step >= history->gap.start) {
        remove_mark(marks, end);
    }
    return true;
}

static int compare_mark(const void *mark, const void *step) {
    return COMPARE(((const Mark *)mark)->step, *(const uint64_t *)step);
}

static uint32_t mark_before(const Marks *marks, uint64_t step) {
    return vec_lower_bound(*marks, &(uint64_t){step + 1}, compare_mark) - 1;
}

// The first step that cannot be had by running on from a keyframe, or else the next keyframe's.
static uint64_t reach_of(const History *history, uint32_t index) {
    const Mark *mark = &history->marks.items[index];
    bool is_last = index + 1 == history->marks.count;
    uint64_t end = is_last ? UINT64_MAX : mark[1].step;
    for (uint32_t i = mark->changes; !is_last && i < mark[1].changes; i++) {
        const LoggedChange *logged = &history->changes.items[i];
        end = logged->change.is_inexact ? MIN(end, logged->moment.step) : end;
    }
    return mark->step < history->gap.start && history->has_gap ? MIN(end, history->gap.start) : end;
}

uint64_t history_nearest(const History *history, uint64_t step, bool forwards) {
    uint32_t index = mark_before(&history->marks, step);
    uint64_t reach = reach_of(history, index);
    return step < reach ? step : forwards ? history->marks.items[index + 1].step : reach - 1;
}

// Keyframes.

// How much longer going back would take without it, less for one that is unlikely to be wanted.
static double worth_of(const History *history, const Mark *mark) {
    uint64_t from_world =
        world->step > mark->step ? world->step - mark->step : mark->step - world->step;
    double age =
        (double)MIN(from_world, history->last - MIN(mark[1].step, history->last)) / RECENT_STEPS;
    bool leaves_gap = mark->step == history->gap.end && history->has_gap;
    for (uint32_t i = mark[-1].changes; i < mark->changes; i++) {
        leaves_gap |= history->changes.items[i].change.is_inexact;
    }
    return (double)(mark->work + mark[1].work + 1) * (leaves_gap ? 256 : 1) /
           (age > 1 ? 24 * age : 1);
}

// If even the last minute's do not fit, they are taken less often, since removing every other one
// would leave twice as far to run.
static void thin(History *history, Marks *marks, size_t budget) {
    history->spacing -= history->spacing / 512;
    while (marks->count > 2 && keyframes_bytes() > budget) {
        uint32_t least = 1;
        double lowest = G_MAXDOUBLE;
        for (uint32_t i = 1; i + 1 < marks->count; i++) {
            double worth = worth_of(history, &marks->items[i]);
            least = worth < lowest ? i : least;
            lowest = MIN(worth, lowest);
        }
        if (marks->items[least].step == history->gap.end && marks == &history->marks) {
            history->gap.end = marks->items[least + 1].step;
        }
        if (marks->items[least].step + RECENT_STEPS > history->last) {
            history->spacing =
                MAX(history->spacing,
                    (marks->items[least].work + marks->items[least + 1].work) * 2 / 3);
        }
        remove_mark(marks, least);
    }
}

static void fit_budget(History *history, Marks *marks, size_t state_bytes) {
    size_t budget = MAX(HISTORY_BUDGET, 4 * state_bytes);
    if (marks == &history->rebuilt) {
        thin(history, marks, 2 * budget);
        return;
    }
    size_t retired = history->changes.count > 2 ? retired_bytes(history) : 0;
    while (retired > budget / 2 && widen_gap(history)) {
        retired = retired_bytes(history);
    }
    thin(history, marks, budget - MIN(retired, budget / 2));
}

static void add_mark(History *history, Marks *marks, Library *library, uint32_t changes) {
    gint64 start = microseconds_worked();
    uint32_t at = marks->count ? mark_before(marks, world->step) + 1 : 0;
    Mark mark = {keyframe_take(library, at ? &marks->items[at - 1].keyframe : NULL), world->step,
                 changes, .work = history->work};
    if (marks == &history->marks && at == marks->count && changes == history->changes.count &&
        world->step == history->last) {
        mark.changed = word_tracker_take(&history->tracker);
    }
    g_autoptr(GHashTable) in_play = g_hash_table_new(NULL, NULL);
    add_blueprints_in_play(in_play);
    g_autoptr(GList) blueprints = g_hash_table_get_keys(in_play);
    for (const GList *each = blueprints; each; each = each->next) {
        vec_push(mark.blueprints, each->data);
    }
    vec_resize(*marks, marks->count + 1);
    memmove(marks->items + at + 1, marks->items + at, (marks->count - at - 1) * sizeof mark);
    marks->items[at] = mark;
    if (at + 1 < marks->count) {
        marks->items[at + 1].work = MAX(marks->items[at + 1].work - mark.work, 0);
    }
    if (at && marks->items[at - 1].step == mark.step) {
        remove_mark(marks, at - 1);
    }
    history->work = 0;
    history->mark_time = microseconds_worked() - start;
    fit_budget(history, marks, mark.keyframe.full_bytes);
}

static bool is_mark_due(const History *history, const Marks *marks) {
    uint64_t steps = world->step - marks->items[mark_before(marks, world->step)].step;
    return (history->work > NOTICEABLE || steps >= MOST_STEPS) &&
           history->work > MAX(LEAST_RATIO * history->mark_time, history->spacing);
}

void history_add_keyframe(History *history, Library *library) {
    add_mark(history, &history->marks, library, history->changes.count);
}

// Remembering.

static void forget_future(History *history) {
    if (!history->changes.count || history->last <= world->step) {
        return;
    }
    history->last = world->step;
    history->tracker.is_whole = false;
    while (history->marks.count && newest(&history->marks)->step > world->step) {
        remove_mark(&history->marks, history->marks.count - 1);
    }
    while (history->changes.items[history->changes.count - 1].moment.step > world->step) {
        game_change_free(&history->changes.items[--history->changes.count].change);
    }
    input_log_forget_after(&history->inputs, world->step);
    history->given_up = MIN(history->given_up, history->changes.count);
    if (history->gap.end > world->step) {
        close_gap(history);
    }
}

static void begin(History *history, Moment moment, bool again) {
    history->moment = moment;
    history->began = microseconds_worked();
    answers_begin(history->answers, moment, again);
    script_files_begin();
}

static void end(History *history) {
    history_end_repeat();
    history->work += microseconds_worked() - history->began;
}

void history_begin_step(History *history, bool looped) {
    forget_future(history);
    begin(history, (Moment){world->step + 1, 0}, looped);
}

// A change that starts the game comes before there is a world, or a step to count from.
void history_begin_change(History *history) {
    forget_future(history);
    Moment last = history->changes.count ? history->changes.items[history->changes.count - 1].moment
                                         : (Moment){0};
    uint64_t step = world ? world->step : 0;
    begin(history, (Moment){step, last.step == step ? last.change + 1 : 1}, false);
}

void history_begin_repeat(History *history, Moment moment) {
    begin(history, moment, true);
}

void history_end_repeat(void) {
    script_files_flush();
    answers_end(false);
}

double history_milliseconds_worked(const History *history) {
    return (double)(microseconds_worked() - history->began) / 1000;
}

Moment history_abandon(History *history) {
    answers_end(true);
    return history->moment;
}

void history_end_step(History *history, const InputFrame *input, Library *library) {
    end(history);
    input_log_add(&history->inputs, world->step, input);
    history->last = world->step;
    track_words(history, library);
    if (is_mark_due(history, &history->marks)) {
        history_add_keyframe(history, library);
    }
}

void history_end_change(History *history, GameChange change, Library *library) {
    end(history);
    history->last = history->moment.step = world->step;
    vec_push(history->changes, (LoggedChange){history->moment, change});
    history->edits++;
    track_words(history, library);
    // A reload is quick to repeat, and the game should not wait for more than it has to.
    if (change.library &&
        history->changes.count - newest(&history->marks)->changes <= MOST_RELOADS) {
        history->work += RELOAD_WORK;
    } else {
        history_add_keyframe(history, library);
    }
}

// Running again.

typedef struct {
    History *history;
    Marks *marks;
    Library *library;
    uint32_t changes; // That have been made.
    bool is_rebuild, takes_marks;
    gint64 next_progress;
    bool is_strict, has_failed;
} Run;

static void run_step(void *user) {
    InputFrame input = history_input(((Run *)user)->history, world->step + 1);
    game_step_repeatably(&input);
}

static void run_change(void *user) {
    Run *run = user;
    const GameChange *change = &run->history->changes.items[run->changes].change;
    run->has_failed =
        !game_change_repeat(change, run->library) && (run->is_strict || !change->applies_pending);
}

static bool run_guarded(Run *run, Moment moment, void (*what)(void *), Fault *fault) {
    begin(run->history, moment, true);
    bool ok = guard_run(run->library, what, run, fault) && !run->has_failed;
    ok = !(run->is_rebuild && heap_damage_find(run->library, fault).kind) && ok;
    ok ? end(run->history) : answers_end(true);
    return ok;
}

// A reload is left out of a rebuild, which has one library throughout.
static bool repeat_change(Run *run, Fault *fault) {
    const LoggedChange *logged = &run->history->changes.items[run->changes];
    Library *library = logged->change.library;
    bool ok = true;
    if (!library) {
        ok = run_guarded(run, logged->moment, run_change, fault);
    } else if (!run->is_rebuild) {
        g_auto(MigrationReport) report = {0};
        run->history->moment = logged->moment;
        ok = migrate(run->library, library, &report);
        run->library = ok ? library : run->library;
    }
    run->changes += ok;
    return ok;
}

static void show_progress(Run *run, uint64_t goal) {
    if (g_get_monotonic_time() >= run->next_progress) {
        run->next_progress = g_get_monotonic_time() + G_USEC_PER_SEC;
        bool was_muted = mute_set(false);
        log_line(LT_LOG_INFO, "replaying: step %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT,
                 world->step, goal);
        mute_set(was_muted);
    }
}

// On a long way keyframes are taken, as the steps near the goal are likely to be wanted next.
static bool run_on(Run *run, uint64_t goal, Fault *fault) {
    History *history = run->history;
    history->work = 0;
    for (;;) {
        uint32_t changes_before = run->changes;
        while (run->changes < history->changes.count &&
               (!run->changes || history->changes.items[run->changes].moment.step <= world->step)) {
            if (!repeat_change(run, fault)) {
                return false;
            }
        }
        bool needs_mark = run->is_rebuild && (run->changes > changes_before || world->step >= goal);
        if (needs_mark || (run->takes_marks && is_mark_due(history, run->marks))) {
            add_mark(history, run->marks, run->library, run->changes);
        }
        if (world->step >= goal) {
            return true;
        }
        if (!run_guarded(run, (Moment){world->step + 1, 0}, run_step, fault)) {
            return false;
        }
        show_progress(run, goal);
    }
}

Library *history_go_to(History *history, uint64_t step) {
    bool was_muted = mute_set(true);
    Run run = {0};
    for (bool done = false; !done;) {
        const Mark *mark = &history->marks.items[mark_before(&history->marks, step)];
        uint64_t start = mark->step;
        keyframe_restore(&mark->keyframe);
        run = (Run){history,
                    &history->marks,
                    mark->keyframe.library,
                    mark->changes,
                    .takes_marks = mark != newest(&history->marks) &&
                                   mark[1].work > 4 * MAX(NOTICEABLE, history->spacing),
                    .next_progress = g_get_monotonic_time() + G_USEC_PER_SEC};
        g_auto(Fault) fault = {0};
        done = run_on(&run, step, &fault) || step == start;
        step = MAX(history->moment.step, start + 1) - 1; // The one before that which failed.
    }
    mute_set(was_muted);
    return run.library;
}

bool history_rebuild(History *history, Library *library, uint64_t step, bool is_strict,
                     Fault *fault) {
    bool was_muted = mute_set(true);
    library_activate(library);
    Run run = {history,
               &history->rebuilt,
               library,
               0,
               true,
               true,
               g_get_monotonic_time() + G_USEC_PER_SEC,
               is_strict,
               false};
    bool ok = run_on(&run, step, fault);
    mute_set(was_muted);
    if (!ok) {
        g_autofree char *cause = g_steal_pointer(&fault->text);
        fault->text =
            cause ? g_strdup_printf("it crashes in step %" G_GUINT64_FORMAT ": %s",
                                    history->moment.step, cause)
                  : g_strdup_printf("what was restored or written at step %" G_GUINT64_FORMAT
                                    " does not fit the new code",
                                    history->moment.step);
    }
    return ok;
}

void history_keep_rebuilt(History *history) {
    clear_marks(&history->marks);
    history->marks = history->rebuilt;
    history->rebuilt = (Marks){0};
    history->version++;
    history->edits++;
    word_tracker_free(&history->tracker);
    close_gap(history);
    forget_future(history);
    script_files_note_rebuilt();
    VEC_EACH (history->changes, logged) {
        g_clear_pointer(&logged->change.library, library_unref);
    }
}

void history_drop_rebuilt(History *history) {
    clear_marks(&history->rebuilt);
}
