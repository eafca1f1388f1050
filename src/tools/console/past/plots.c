// `plot` and `trail`, which follow the game from then on.
#include "tools/console/past/past.h"

#include "tools/live/reflect/scalar.h"
#include "tools/syntax/json_writer.h"

#include <math.h>

enum { FIRST_FILL = G_USEC_PER_SEC, MOST_COLUMNS = 4096 };

static Sample take_plot(void *user, const Library *library) {
    const Plot *plot = user;
    Cursor cursor;
    double number =
        !plot->is_choice ? js_sample(plot->js, library, plot->code).number
        : state_path_find(&plot->choice, library, &cursor) && ctype_is_number(cursor.type)
            ? (double)scalar_load(cursor.type, cursor.at, cursor.member)
            : NAN;
    return (Sample){isfinite((float)number) ? SAMPLE_TAKEN : SAMPLE_NONE, .value.x = (float)number};
}

static void fill_plot(Console *console, Plot *plot, gint64 deadline) {
    series_note_present(&plot->series, console->live);
    series_fill(&plot->series, console->live, 0, history_last(console->live->history), deadline);
}

static bool can_be_plotted(Console *console, Plot *plot) {
    const Library *library = console->live->library;
    g_auto(JsResult) now = js_look(console->js, plot->code);
    if (!now.ok || !isnan(js_sample(console->js, library, plot->code).number) ||
        g_strcmp0(now.text, "NaN") == 0) {
        return true;
    }
    plot->is_choice = js_locate(console->js, plot->code, &plot->choice);
    if (take_plot(plot, library).state != SAMPLE_TAKEN) {
        console_fail(console, "%s is %.60s, which is no number; plot a part of it, or a comparison",
                     plot->code, now.text ? now.text : "undefined");
    }
    return !console->job->reply.failed;
}

void command_plot(Console *console, const char *const *words) {
    Past *past = console->past;
    uint32_t count = past->plots.count;
    vec_filter(past->plots, each,
               (words[0] && !g_str_equal((*each)->code, words[0])) || (plot_free(*each), false));
    if (!words[0] || past->plots.count < count || !past_check_expression(console, words[0])) {
        return;
    }
    if (count == MOST_PLOTS) {
        console_fail(console, "there are %d plots already; `plot` alone removes them", MOST_PLOTS);
        return;
    }
    Plot *plot = g_new(Plot, 1);
    *plot = (Plot){g_strdup(words[0]), console->js, .series = {take_plot, .user = plot}};
    if (!can_be_plotted(console, plot)) {
        plot_free(plot);
        return;
    }
    vec_push(past->plots, plot);
    fill_plot(console, plot, g_get_monotonic_time() + FIRST_FILL);
}

void command_trail(Console *console, const char *const *words) {
    Past *past = console->past;
    const LtNode *node = words[0] ? node_choose(console, words[0]) : NULL;
    uint32_t count = past->trails.count;
    if (words[0] && !node) {
        return;
    }
    vec_filter(past->trails, each,
               (node && lt_ref_get((*each)->node) != node &&
                g_strcmp0((*each)->name, lt_node_name(node)) != 0) ||
                   (trail_free(*each), false));
    if (node && past->trails.count == MOST_TRAILS) {
        console_fail(console, "there are %d trails already; `trail` alone removes them",
                     MOST_TRAILS);
    } else if (node && past->trails.count == count) {
        vec_push(past->trails, trail_new(node));
    }
}

void past_note_step(Console *console) {
    VEC_EACH (console->past->plots, plot) {
        series_note_present(&(*plot)->series, console->live);
    }
    VEC_EACH (console->past->trails, trail) {
        trail_note_step(*trail, console->live);
    }
}

void past_update(Console *console) {
    VEC_EACH (console->past->plots, plot) {
        fill_plot(console, *plot, 0);
    }
    VEC_EACH (console->past->trails, trail) {
        trail_update(*trail, console->live);
    }
}

static void write_plot(const Plot *plot, Columns columns, GString *out) {
    const Sample *now = series_at(&plot->series, world->step);
    g_autoptr(GString) highs = g_string_new("[");
    json_open(out, NULL, '{');
    json_put_text(out, "expr", plot->code);
    json_put_float(out, "now", now ? now->value.x : NAN);
    json_open(out, "low", '[');
    for (uint64_t column = 0; column < columns.count; column++) {
        LtVec2 range = series_range(&plot->series, column_start(columns, column),
                                    column_start(columns, column + 1));
        json_put_float(out, NULL, range.x);
        json_put_float(highs, NULL, range.y);
    }
    json_close(out, "]");
    json_close(highs, "]");
    json_put_raw(out, "high", highs->str);
    json_close(out, "}");
}

void request_timeline(Console *console, const char *const *words) {
    const History *history = console->live->history;
    uint64_t first = history_first(history), last = history_last(history);
    if (words[1]) {
        first = CLAMP(g_ascii_strtoull(words[1], NULL, 10), first, last);
        last = words[2] ? CLAMP(g_ascii_strtoull(words[2], NULL, 10), first, last) : last;
    }
    uint64_t most = MIN(last - first + 1, MOST_COLUMNS);
    Columns columns = {first, last - first + 1,
                       CLAMP(g_ascii_strtoull(words[0], NULL, 10), 1, most)};
    past_update(console);
    GString *out = g_string_new("{");
    json_put_uint(out, "first", first);
    json_put_uint(out, "last", last);
    timeline_write(console->past->timeline, columns, out);
    json_open(out, "plots", '[');
    VEC_EACH (console->past->plots, plot) {
        write_plot(*plot, columns, out);
    }
    json_close(out, "]}");
    console_give(console, out);
}

void request_trails(Console *console, const char *const *words G_GNUC_UNUSED) {
    past_update(console);
    GString *out = g_string_new("[");
    VEC_EACH (console->past->trails, trail) {
        json_open(out, NULL, '[');
        uint64_t now = world->step;
        for (uint64_t step = now - MIN(now, TRAIL_STEPS); step <= now + TRAIL_STEPS; step++) {
            const Sample *sample = trail_at(*trail, step);
            if (sample) {
                json_open(out, NULL, '[');
                json_put_uint(out, NULL, step);
                json_put_float(out, NULL, sample->value.x);
                json_put_float(out, NULL, sample->value.y);
                json_put_float(out, NULL, sample->value.z);
                json_close(out, "]");
            }
        }
        json_close(out, "]");
    }
    json_close(out, "]");
    console_give(console, out);
}
