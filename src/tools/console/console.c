// The queue of lines, and the console's part in each frame.

#include "runtime/base/log.h"
#include "runtime/draw/debug_draw.h"
#include "tools/console/line_reader.h"
#include "tools/console/line_text.h"
#include "tools/console/overlay.h"
#include "tools/console/past/past.h"
#include "tools/console/scrollback.h"
#include "tools/live/history/recording.h"

#include <string.h>

enum { SLICE = 8000 }; // The microseconds of a frame that lines may take.

static void console_step(Console *console, const InputFrame *input) {
    Past *past = console->past;
    InputFrame frame = past->has_input ? past->input : *input;
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        uint64_t *bits = player ? &frame.players[player].down : &frame.actions;
        for (int number = 0; number < MOST_NUMBERED_ACTIONS; number++) {
            *bits |= (uint64_t)latch_take(&console->pressed[player][number]) << number;
        }
    }
    timeline_begin_step(past->timeline);
    breaks_look(console);
    live_host_step(console->live, &frame);
    if (!console->live->fault) {
        timeline_end_step(past->timeline, console->live);
        past_note_step(console);
        breaks_check(console);
    }
}

static bool is_quiet(const Job *job) {
    return job->source == FROM_INPUT && job->line[0] == '@';
}

static void finish_job(Console *console) {
    Job *job = g_steal_pointer(&console->job);
    Reply *reply = &job->reply;
    bool names_file = reply->failed && job->files.count;
    if (names_file) {
        const OpenFile *file = &job->files.items[job->files.count - 1];
        bool is_logged = job->source != FROM_INPUT && job->source != FROM_OVERLAY;
        g_autofree char *place =
            g_strdup_printf("%s:%d:1: %s", file->path, file->next, is_logged ? "error: " : "");
        g_string_prepend(reply->text, place);
    }
    if (reply->text->len && !is_quiet(job) && !job->is_shown) {
        scrollback_add(reply->failed ? LINE_ERROR : LINE_RESULT, reply->text->str);
    }
    if (job->source == FROM_INPUT) {
        output_reply(reply);
    } else if (job->source != FROM_OVERLAY && reply->failed) {
        log_known_error("%s%s", names_file ? "" : "error: ", reply->text->str);
    }
    if (job->source == FROM_KEY && reply->text->len) {
        overlay_notify(console->overlay, reply->text->str, reply->failed);
    } else if (job->source == FROM_TEST) {
        console->has_failed |= reply->failed;
        console->loop->stopping = true;
    }
    job_free(job);
}

static bool start_job(Console *console) {
    if (g_queue_is_empty(&console->waiting) && console->reader) {
        g_autofree char *line = line_reader_take(console->reader);
        if (line) {
            console_submit(console, line, FROM_INPUT);
        }
    }
    console->job = g_queue_pop_head(&console->waiting);
    if (console->job && !is_quiet(console->job)) {
        scrollback_add(LINE_COMMAND, console->job->line);
    }
    if (console->job) {
        console_run_line(console, console->job->line);
    }
    return console->job != NULL;
}

static bool does_something(const char *line) {
    line += g_str_has_prefix(line, "\xef\xbb\xbf") ? 3 : 0;
    line += strspn(line, " \t\r");
    return *line && *line != '#' && !g_str_has_prefix(line, "//");
}

// Only the last line of a file gives the job its value.
static void run_next_in_file(Console *console) {
    Job *job = console->job;
    OpenFile *file = &job->files.items[job->files.count - 1];
    const char *line = file->lines[file->next];
    if (!line) {
        job_close_file(job);
        return;
    }
    file->next++;
    job->lines_run += does_something(line);
    if (line[strspn(line, " \t\r")]) {
        g_string_truncate(job->reply.text, 0);
        g_clear_pointer(&job->reply.json, g_free);
        g_clear_pointer(&job->reply.more, g_free);
        job->reply.has_text = false;
        console_run_line(console, line);
    }
}

// A test that has not failed may still not have done what it seems to.
static void review_test(Console *console) {
    const Job *job = console->job;
    int skipped = 0;
    VEC_EACH (job->files, file) {
        for (char **line = file->lines + file->next; *line; line++) {
            skipped += does_something(*line);
        }
    }
    if (job->files.count && world->quitting) {
        console_fail(console, "the game called lt_quit before the test's end");
    } else if (skipped) {
        const OpenFile *file = &job->files.items[job->files.count - 1];
        log_line(LT_LOG_WARNING, "%s:%d:1: warning: the test ended here, and skipped %d line%s",
                 file->path, file->next, skipped, skipped == 1 ? "" : "s");
    } else if (!job->lines_run) {
        log_line(LT_LOG_WARNING, "%s:1:1: warning: the test is empty; add a line such as `assert`",
                 console->options.test);
    }
}

// Does the next small thing. False if there is nothing to do for now.
static bool work(Console *console) {
    Job *job = console->job;
    bool is_ending = world->quitting || console->loop->stopping;
    if (!job) {
        return !is_ending && start_job(console);
    }
    if (job->awaits_build) {
        return false;
    }
    if (job->steps_left && !is_ending) {
        job->steps_left--;
        loop_step(console->loop);
    } else if (job->files.count && !job->reply.failed && !is_ending) {
        run_next_in_file(console);
    } else {
        if (job->source == FROM_TEST && !job->reply.failed) {
            review_test(console);
        }
        finish_job(console);
    }
    return true;
}

// A player's report is played as fast as it can be, up to where it was written. Gives whether there
// is more of it.
static bool hurry_through_report(Console *console, Loop *loop) {
    LiveHost *live = console->live;
    if (console->has_seen_report || !(replay_ending(live->replay) || console->hurries) ||
        loop->options->steps >= 0) {
        return false;
    }
    gint64 end = g_get_monotonic_time() + 25 * (gint64)SLICE;
    while (replay_input(live->replay) && !live->fault && !world->quitting) {
        loop_step(loop);
        if (g_get_monotonic_time() > end) {
            return true;
        }
    }
    console->has_seen_report = true;
    if (!live->fault && replay_ending(live->replay)) {
        g_autofree char *ending = g_strescape(replay_ending(live->replay), NULL);
        const char *text = lt_intern("paused at step %" G_GUINT64_FORMAT
                                     ", where the player's game met %.200s; F2 resumes",
                                     world->step, ending);
        log_line(LT_LOG_INFO, "%s", text);
        overlay_notify(console->overlay, text, false);
        loop->style.frozen = true;
        loop->stopping |= console->options.unattended;
    }
    return false;
}

static void between_steps(void *user, Loop *loop) {
    Console *console = user;
    if (!console->loop) {
        console->loop = loop;
        output_ready();
    }
    live_host_take_changes(console->live);
    if (hurry_through_report(console, loop)) {
        loop->held = true;
        return;
    }
    console_scrub(console);
    gint64 end = g_get_monotonic_time() + SLICE;
    while (work(console) &&
           (g_get_monotonic_time() < end || world->quitting || loop->stopping ||
            (console->job && !console->job->steps_left && !console->job->files.count))) {
    }
    loop->held = console->overlay->is_open || console->placing || console->live->fault;
    console->paused_from_overlay &= loop->style.frozen;
    loop->stopping |= console->has_failed;
    loop->held |= console->job && console->job->source == FROM_START_UP;
    bool is_idle = !console->job && g_queue_is_empty(&console->waiting);
    loop->stopping |=
        is_idle && !loop->platform && console->reader && line_reader_is_done(console->reader);
}

static void step(void *user, const InputFrame *input) {
    console_step(user, input);
}

static void draw(void *user, Frame *frame, const FrameStyle *style, Layout layout) {
    Console *console = user;
    FrameStyle own = *style;
    own.shows_doors = g_get_monotonic_time() < console->doors_shown_until;
    if (own.shows_doors && (console->overlay->is_open || console->placing)) {
        console_show_doors(console); // The seconds count from when the game is in full view.
    }
    past_update(console);
    uint32_t shapes = debug_shape_count();
    VEC_EACH (console->past->trails, trail) {
        trail_draw(*trail, 1 / style->scale);
    }
    live_host_draw(console->live, frame, &own);
    debug_shapes_truncate(MIN(shapes, debug_shape_count()));
    overlay_show(console->overlay, &frame->tools, layout);
}

static bool take_event(void *user, const UiEvent *event) {
    return overlay_take_event(((Console *)user)->overlay, event);
}

static void rest(void *user, double seconds) {
    Console *console = user;
    if (console->job && console->job->awaits_build) {
        platform_sleep(fmin(seconds, 0.001));
    } else if (console->job || !g_queue_is_empty(&console->waiting)) {
        return;
    } else if (console->reader) {
        line_reader_wait(console->reader, seconds);
    } else {
        platform_sleep(seconds);
    }
}

static void submit_file(Console *console, const char *path, Source source) {
    g_autofree char *quoted = line_quote(path);
    console_submit(console, lt_intern("exec %s", quoted), source);
}

static void hear_log(LtLogLevel level, const char *line) {
    scrollback_add(level == LT_LOG_WARNING ? LINE_WARNING : LINE_ERROR, line);
}

static void hear_print(void *timeline, const char *line) {
    timeline_note(timeline, NOTE_PRINT, line);
}

Console *console_new(LiveHost *live, ConsoleOptions options) {
    static const CommandGroup groups[] = {
        {"General", general_commands}, {"Driving", driving_commands}, {"Time", time_commands},
        {"Debugging", past_commands},  {"Editing", scene_commands},   {0}};
    Console *console = g_new0(Console, 1);
    console->groups = groups;
    console->requests = requests;
    console->options = options;
    console->live = live;
    console->tools = (LoopTools){console, take_event, between_steps, step, draw, rest};
    console->overlay = overlay_new(console);
    console->js = js_new(live);
    console->past = past_new();
    if (!options.unattended) {
        history_track_words(live->history);
        output_listen(hear_print, console->past->timeline);
    }
    console->reader = options.live ? line_reader_start() : NULL;
    log_set_listener(hear_log);
    live->listener = console_on_event;
    live->listener_user = console;
    g_autofree char *start_up = project_path(live->project, "startup.console");
    if (options.test) {
        submit_file(console, options.test, FROM_TEST);
    } else if (!options.replays && g_file_test(start_up, G_FILE_TEST_EXISTS)) {
        submit_file(console, start_up, FROM_START_UP);
    }
    return console;
}

void console_free(Console *console) {
    if (!console) {
        return;
    }
    log_set_listener(NULL);
    console->live->listener = NULL;
    line_reader_stop(console->reader);
    g_clear_pointer(&console->job, job_free);
    g_queue_clear_full(&console->waiting, job_free);
    output_listen(NULL, NULL);
    past_free(console->past);
    js_free(console->js);
    overlay_free(console->overlay);
    if (console->options.test) {
        edits_undo_all(console);
    }
    undo_stack_clear(&console->undo);
    for (size_t i = 0; i < COUNT_OF(console->bindings); i++) {
        g_free(console->bindings[i]);
    }
    g_free(console->placing);
    g_free(console);
}

const LoopTools *console_tools(Console *console) {
    return &console->tools;
}

bool console_has_failed(const Console *console) {
    return console->has_failed || (console->job && console->job->source == FROM_TEST);
}
