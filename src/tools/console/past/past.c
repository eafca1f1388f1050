#include "tools/console/past/past.h"

#include "tools/console/line_text.h"

Past *past_new(void) {
    Past *past = g_new0(Past, 1);
    past->timeline = timeline_new();
    return past;
}

void plot_free(Plot *plot) {
    vec_free(plot->series.samples);
    vec_free(plot->choice.keys);
    g_free(plot->code);
    g_free(plot);
}

void past_free(Past *past) {
    timeline_free(past->timeline);
    vec_free_with(past->plots, plot_free);
    vec_free_with(past->trails, trail_free);
    VEC_EACH (past->breaks, each) {
        g_free(each->code);
    }
    vec_free(past->breaks);
    g_free(past->why.text);
    g_free(past->when.text);
    vec_free(past->subject.path.keys);
    writes_free(&past->untold);
    g_free(past);
}

bool inquiry_is_repeated(const Inquiry *question, const Console *console, const char *text) {
    return g_strcmp0(question->text, text) == 0 && question->step == world->step &&
           question->edits == history_edits(console->live->history) &&
           question->steps_done == console->loop->steps_done;
}

void inquiry_note(Inquiry *question, const Console *console, const char *text) {
    g_free(question->text);
    *question = (Inquiry){g_strdup(text), world->step, history_edits(console->live->history),
                          question->position, console->loop->steps_done};
}

// A misspelt one would only be undefined.
static bool check_variables(Console *console, const char *code) {
    g_autoptr(GRegex) regex = g_regex_new("(?<![\\w.'\"])globals\\.\\w+", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, code, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 0);
        if (js_sample(console->js, console->live->library, lt_intern("%s === undefined", name))
                .truthy) {
            console_fail(console, "%s is undefined; `globals` lists the variables", name);
            return false;
        }
    }
    return true;
}

// One that fails only as its node is missing may be right at another step.
bool past_check_expression(Console *console, const char *code) {
    if (line_assigns(code)) {
        console_fail(console, "%s assigns; to compare, write ==", code);
        return false;
    }
    g_auto(JsResult) now = js_look(console->js, code);
    bool is_wrong = !now.ok && !g_str_has_prefix(now.text, "TypeError");
    if (is_wrong) {
        bool lacks_name = g_str_has_prefix(now.text, "ReferenceError");
        console_fail(console, "%s%s", now.text,
                     lacks_name ? "; a variable is globals.NAME, and a node is node(\"NAME\")"
                                : "");
    }
    return !is_wrong && check_variables(console, code);
}

bool past_read_steps(Console *console, const char *word, uint64_t usual, uint64_t *after) {
    uint64_t steps = word ? g_ascii_strtoull(word, NULL, 10) : usual;
    *after = world->step - MIN(steps, world->step - history_first(console->live->history));
    if (*after == world->step) {
        console_fail(console, steps ? "no step has run yet; play, or use `step`"
                                    : "give a number of steps from 1");
    }
    return *after < world->step;
}

// Stretches are taken from the latest back. Each starts at the step at which the one before ends.
bool past_search(Console *console, PastSearch search, uint64_t *step, JsSample *sample) {
    History *history = console->live->history;
    bool is_found = false;
    for (uint64_t last = search.last, start = 0; !is_found; last = start) {
        bool is_at_first = last == history_first(history);
        Rerun rerun = rerun_start_at_step(history, last - !is_at_first);
        start = world->step;
        bool was_true = !is_at_first;
        for (uint64_t each = start; each <= last; each++) {
            JsSample now = rerun_to_step(&rerun, each)
                               ? js_sample(console->js, rerun.library, search.code)
                               : (JsSample){.truthy = was_true && search.is_edge};
            if (now.truthy && !(search.is_edge && was_true)) {
                is_found = true;
                *step = each;
                *sample = now;
            }
            was_true = now.truthy;
        }
        if (is_at_first) {
            break;
        }
    }
    return is_found;
}
