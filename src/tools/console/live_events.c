// What the console makes of reloads and faults: events, lines and notices. The text of a failure
// has reached the scrollback already, through the log.
#include "tools/console/overlay.h"

#include "tools/console/scrollback.h"
#include "tools/syntax/json_writer.h"

#include <string.h>

static void tell_reload(const News *news) {
    GString *event = output_event_new("reloaded");
    json_put_int(event, "nodes", news->nodes);
    json_put_double(event, "build_ms", round(news->build_milliseconds * 10) / 10);
    json_put_double(event, "pause_ms", round(news->pause_milliseconds * 10) / 10);
    json_open(event, "notes", '[');
    for (guint i = 0; i < news->notes->len; i++) {
        json_put_text(event, NULL, news->notes->pdata[i]);
    }
    json_close(event, "]");
    output_event(event);
}

static void tell_event(const char *name, const char *key, const News *news) {
    GString *event = output_event_new(name);
    json_put_text(event, key, news->text);
    if (news->kind == NEWS_FAULT || news->kind == NEWS_FILE_RELOADED) {
        json_put_text(event, "file", news->file);
    }
    if (news->kind == NEWS_FAULT) {
        json_put_int(event, "line", news->line);
    }
    output_event(event);
}

static void hear_fault(Console *console, const News *news) {
    tell_event("fault", "text", news);
    console->overlay->notice_end = 0;
    console->has_failed |= console->options.unattended;
    if (console->loop) {
        console->loop->held = true;
        console->loop->stopping |= console->has_failed;
    }
    if (console->job && !console->job->awaits_build) {
        console_fail(console, "the game crashed, and is paused at step %" G_GUINT64_FORMAT ": %.*s",
                     world->step, (int)strcspn(news->text, "\n"), news->text);
    }
}

void console_hear(void *user, const News *news) {
    Console *console = user;
    bool failed = news->kind == NEWS_BUILD_FAILED || news->kind == NEWS_FILE_REFUSED;
    if (news->kind == NEWS_FAULT) {
        hear_fault(console, news);
        return;
    }
    if (news->kind == NEWS_RELOADED) {
        tell_reload(news);
    } else if (news->kind == NEWS_FILE_RELOADED) {
        tell_event("file_reloaded", "text", news);
    } else if (news->kind == NEWS_UNCHANGED) {
        tell_event("up_to_date", "text", news);
    } else if (failed) {
        tell_event(news->kind == NEWS_BUILD_FAILED ? "build_failed" : "file_refused", "output",
                   news);
    }
    // Other failures have a card until they are mended.
    bool is_deleted = news->kind == NEWS_FILE_REFUSED && news->file && !file_stamp(news->file);
    if (!failed || is_deleted) {
        overlay_notify(console->overlay, news->text, failed);
    } else {
        console->overlay->notice_end = 0;
    }
    if (news->was_asked_for && console->job && console->job->awaits_build) {
        console->job->awaits_build = false;
        console->job->is_shown = failed;
        if (console->job->restarts && !failed) {
            js_forget_nodes(console->js);
        }
        (failed ? console_fail : console_say)(console, "%s", news->text);
    } else if (!failed) {
        scrollback_add(LINE_NOTE, news->text);
    }
}
