// What the console makes of reloads and faults: events, lines and notices. The text of a failure
// has reached the scrollback already, through the log.
#include "console/overlay.h"

#include "console/scrollback.h"
#include "project/json.h"

#include <string.h>

static void tell_reload(const News *news) {
    g_autoptr(GString) members = g_string_new(NULL);
    g_string_append_printf(members, "\"nodes\":%d,\"build_ms\":", news->nodes);
    json_add_number(members, round(news->build_milliseconds * 10) / 10, false);
    g_string_append(members, ",\"pause_ms\":");
    json_add_number(members, round(news->pause_milliseconds * 10) / 10, false);
    g_string_append(members, ",\"notes\":[");
    for (guint i = 0; i < news->notes->len; i++) {
        g_string_append(members, i ? "," : "");
        json_add_string(members, news->notes->pdata[i]);
    }
    output_event("reloaded", g_string_append_c(members, ']')->str);
}

static void tell_event(const char *name, const char *key, const News *news) {
    g_autoptr(GString) members = g_string_new(NULL);
    g_string_printf(members, "\"%s\":", key);
    json_add_string(members, news->text);
    if (news->kind == NEWS_FAULT || news->kind == NEWS_FILE_RELOADED) {
        g_string_append(members, ",\"file\":");
        json_add_string(members, news->file);
    }
    if (news->kind == NEWS_FAULT) {
        g_string_append_printf(members, ",\"line\":%d", news->line);
    }
    output_event(name, members->str);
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
