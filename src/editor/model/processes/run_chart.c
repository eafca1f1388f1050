#include "editor/model/processes/run_chart.h"

#include "editor/model/processes/game_link.h"
#include "runtime/base/text.h"

#include <math.h>

static double number_of(const Syntax *value) {
    return value && value->kind == SYNTAX_NUMBER ? value->number : NAN;
}

static ChartValues read_values(const Syntax *table, const char *key) {
    ChartValues values = {0};
    for (const Syntax *each = game_first(table, key); each; each = each->next) {
        vec_push(values, number_of(each));
    }
    return values;
}

static int compare_numbers(const void *a, const void *b) {
    return COMPARE(*(const double *)a, *(const double *)b);
}

static ChartPlot read_plot(const Syntax *table) {
    ChartPlot plot = {
        g_strdup(game_text(table, "expr")), number_of(syntax_get(table, "now")), NAN, NAN,
        read_values(table, "low"),          read_values(table, "high")};
    plot.low.count = MIN(plot.low.count, plot.high.count);
    for (uint32_t i = 0; i < plot.low.count; i++) {
        plot.least = fmin(plot.least, plot.low.items[i]);
        plot.most = fmax(plot.most, plot.high.items[i]);
    }
    return plot;
}

void run_chart_read(RunChart *chart, const Syntax *reply) {
    run_chart_free(chart);
    *chart = (RunChart){game_integer(reply, "first"), game_integer(reply, "last"),
                        read_values(reply, "ms"), .peaks = read_values(reply, "peaks")};
    chart->milliseconds.count = MIN(chart->milliseconds.count, chart->peaks.count);
    SCOPED_VEC ChartValues sorted = {0};
    vec_push_all(sorted, chart->milliseconds);
    vec_sort(sorted, compare_numbers);
    chart->usual = sorted.count ? sorted.items[sorted.count / 2] : 0;
    chart->longest = sorted.count ? sorted.items[sorted.count - 1] : 0;
    for (const Syntax *each = game_first(reply, "marks"); each; each = each->next) {
        vec_push(chart->marks,
                 (ChartMark){game_integer(each, "step"), text_intern(game_text(each, "kind")),
                             g_strdup(game_text(each, "text"))});
    }
    for (const Syntax *each = game_first(reply, "plots"); each; each = each->next) {
        vec_push(chart->plots, read_plot(each));
    }
}

void run_chart_free(RunChart *chart) {
    VEC_EACH (chart->marks, mark) {
        g_free(mark->text);
    }
    VEC_EACH (chart->plots, plot) {
        g_free(plot->expression);
        vec_free(plot->low);
        vec_free(plot->high);
    }
    vec_free(chart->milliseconds);
    vec_free(chart->peaks);
    vec_free(chart->marks);
    vec_free(chart->plots);
    *chart = (RunChart){0};
}

double run_chart_place(const RunChart *chart, int64_t step) {
    return ((double)(step - chart->first) + 0.5) / (double)(chart->last - chart->first + 1);
}

int64_t run_chart_step(const RunChart *chart, double place) {
    int64_t step = chart->first + (int64_t)floor(place * (double)(chart->last - chart->first + 1));
    return CLAMP(step, chart->first, chart->last);
}

int run_chart_spike(const RunChart *chart, double place, double reach) {
    int count = (int)chart->milliseconds.count, best = -1;
    double tallest = fmax(2 * chart->usual, chart->longest / 8);
    for (int i = MAX((int)((place - reach) * count), 0); i < count && i <= (place + reach) * count;
         i++) {
        if (chart->milliseconds.items[i] > tallest) {
            tallest = chart->milliseconds.items[best = i];
        }
    }
    return best;
}

const ChartMark *run_chart_mark(const RunChart *chart, double place, double reach) {
    const ChartMark *best = NULL;
    VEC_EACH (chart->marks, mark) {
        double distance = fabs(run_chart_place(chart, mark->step) - place);
        if (distance <= reach) {
            best = mark;
            reach = distance;
        }
    }
    return best;
}
