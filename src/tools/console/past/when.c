// `when` and `break`: the last step in which a condition turned true, and the next.
#include "tools/console/past/past.h"

#include "runtime/base/log.h"
#include "tools/console/overlay.h"
#include "tools/console/scrollback.h"
#include "tools/syntax/json_writer.h"

static bool find_edge(Console *console, const char *code, uint64_t last, uint64_t *step) {
    Present present = present_save(console->live->library);
    bool is_found = past_search(console, (PastSearch){code, last, true}, step, &(JsSample){0});
    present_restore(&present);
    return is_found;
}

static void explain_none(Console *console, const char *code) {
    g_auto(JsResult) now = js_look(console->js, code);
    console_fail(console, "%s has never been true%s%s", code,
                 now.ok ? "; `break` waits until it is" : "; now it gives ",
                 now.ok ? "" : now.text);
}

void command_when(Console *console, const char *const *words) {
    const History *history = console->live->history;
    Inquiry *question = &console->past->when;
    bool is_again = inquiry_is_repeated(question, console, words[0]);
    g_clear_pointer(&question->text, g_free);
    if (!past_check_expression(console, words[0])) {
        return;
    }
    uint64_t step = 0, now = world->step, last = history_last(history);
    bool is_found =
        is_again ? now > history_first(history) && find_edge(console, words[0], now - 1, &step)
                 : find_edge(console, words[0], now, &step) ||
                       (now < last && find_edge(console, words[0], last, &step));
    if (!is_found) {
        is_again ? console_fail(console, "it did not turn true before this step")
                 : explain_none(console, words[0]);
        return;
    }
    g_autofree char *refusal = step == now ? NULL : live_host_go_to(console->live, step);
    if (refusal) {
        console_fail(console, "it turned true in step %" G_GUINT64_FORMAT ", but %s", step,
                     refusal);
        return;
    }
    console->loop->style.frozen = true;
    console->paused_from_overlay |= console->job->source == FROM_OVERLAY;
    inquiry_note(question, console, words[0]);
    console_say(console, "paused at step %" G_GUINT64_FORMAT ", %s", step,
                step == history_first(history) ? "where it was true from the start"
                                               : "in which it turned true");
    GString *json = g_string_new(NULL);
    g_string_printf(json, "%" G_GUINT64_FORMAT, step);
    console_give(console, json);
}

void command_break(Console *console, const char *const *words) {
    Past *past = console->past;
    vec_filter(past->breaks, each,
               (words[0] && !g_str_equal(each->code, words[0])) || (g_free(each->code), false));
    if (words[0] && past_check_expression(console, words[0])) {
        vec_push(past->breaks, (Break){g_strdup(words[0]), false});
    }
}

static void stop_at(Console *console, const char *code) {
    g_autofree char *text =
        g_strdup_printf("paused at step %" G_GUINT64_FORMAT ": %s turned true", world->step, code);
    GString *event = output_event_new("break");
    json_put_uint(event, "step", world->step);
    json_put_text(event, "text", text);
    output_event(event);
    log_line(LT_LOG_INFO, "%s", text);
    scrollback_add(LINE_NOTE, text);
    overlay_notify(console->overlay, text, false);
    console->loop->style.frozen = console->paused_from_overlay = true;
    if (console->job) {
        console->job->steps_left = 0;
    }
}

void breaks_look(Console *console) {
    VEC_EACH (console->past->breaks, each) {
        each->was_true = js_sample(console->js, console->live->library, each->code).truthy;
    }
}

void breaks_check(Console *console) {
    Past *past = console->past;
    VEC_EACH (past->breaks, each) {
        if (!each->was_true && js_sample(console->js, console->live->library, each->code).truthy) {
            stop_at(console, each->code);
            g_clear_pointer(&each->code, g_free);
        }
    }
    vec_filter(past->breaks, each, each->code);
}
