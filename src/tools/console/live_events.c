// What the console makes of reloads and faults: events, lines and notices. The text of a failure
// has reached the scrollback already, through the log.
#include "tools/console/overlay.h"

#include "tools/console/past/past.h"
#include "tools/console/scrollback.h"
#include "tools/syntax/json_writer.h"

#include <string.h>

static void tell_reload(const LiveEvent *event) {
    GString *json = output_event_new("reloaded");
    json_put_int(json, "nodes", event->nodes);
    json_put_double(json, "build_ms", round(event->build_milliseconds * 10) / 10);
    json_put_double(json, "pause_ms", round(event->pause_milliseconds * 10) / 10);
    json_open(json, "notes", '[');
    for (guint i = 0; i < event->notes->len; i++) {
        json_put_text(json, NULL, event->notes->pdata[i]);
    }
    json_close(json, "]");
    output_event(json);
}

static void tell_event(const char *name, const char *key, const LiveEvent *event) {
    GString *json = output_event_new(name);
    json_put_text(json, key, event->text);
    if (event->kind == LIVE_FAULT || event->kind == LIVE_FILE_RELOADED) {
        json_put_text(json, "file", event->file);
    }
    if (event->kind == LIVE_FAULT) {
        json_put_int(json, "line", event->line);
    }
    output_event(json);
}

static void hear_fault(Console *console, const LiveEvent *event) {
    tell_event("fault", "text", event);
    console->overlay->notice_end = 0;
    console->has_failed |= console->options.unattended;
    if (console->loop) {
        console->loop->held = true;
        console->loop->stopping |= console->has_failed;
    }
    if (console->job && !console->job->awaits_build) {
        console_fail(console, "the game crashed, and is paused at step %" G_GUINT64_FORMAT ": %.*s",
                     world->step, (int)strcspn(event->text, "\n"), event->text);
    }
}

void console_on_event(void *user, const LiveEvent *event) {
    Console *console = user;
    bool failed = event->kind == LIVE_BUILD_FAILED || event->kind == LIVE_FILE_REFUSED;
    if (!failed && event->kind != LIVE_UNCHANGED) {
        timeline_note(console->past->timeline, event->kind == LIVE_FAULT ? NOTE_FAULT : NOTE_RELOAD,
                      event->text);
    }
    if (event->kind == LIVE_FAULT) {
        hear_fault(console, event);
        return;
    }
    if (event->kind == LIVE_RELOADED) {
        tell_reload(event);
    } else if (event->kind == LIVE_FILE_RELOADED) {
        tell_event("file_reloaded", "text", event);
    } else if (event->kind == LIVE_UNCHANGED) {
        tell_event("up_to_date", "text", event);
    } else if (failed) {
        tell_event(event->kind == LIVE_BUILD_FAILED ? "build_failed" : "file_refused", "output",
                   event);
    }
    // Other failures have a card until they are mended.
    bool is_deleted = event->kind == LIVE_FILE_REFUSED && event->file && !file_stamp(event->file);
    if (!failed || is_deleted) {
        overlay_notify(console->overlay, event->text, failed);
    } else {
        console->overlay->notice_end = 0;
    }
    if (event->was_asked_for && console->job && console->job->awaits_build) {
        console->job->awaits_build = false;
        console->job->is_shown = failed;
        if (console->job->restarts && !failed) {
            js_forget_nodes(console->js);
        }
        (failed ? console_fail : console_say)(console, "%s", event->text);
    } else if (!failed) {
        scrollback_add(LINE_NOTE, event->text);
    }
}
