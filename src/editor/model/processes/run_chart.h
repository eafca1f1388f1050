// A run as the timeline shows it: the game's reply to `@timeline`, and what lies under a pointer.
// Places along it go from 0 to 1.
#pragma once

#include "runtime/base/vec.h"
#include "tools/syntax/syntax.h"

typedef VEC(double) ChartValues; // One for each column. NaN where there is none.

typedef struct {
    int64_t step;
    const char *kind; // Interned: "print", "scene", "reload" or "fault".
    char *text;
} ChartMark;

typedef struct {
    char *expression;
    double now, least, most;
    ChartValues low, high;
} ChartPlot;

typedef struct {
    int64_t first, last;
    ChartValues milliseconds, peaks; // Of each column's longest step; and which that is.
    double longest, usual;
    VEC(ChartMark) marks;
    VEC(ChartPlot) plots;
} RunChart;

void run_chart_read(RunChart *chart, const Syntax *reply);
void run_chart_free(RunChart *chart);

double run_chart_place(const RunChart *chart, int64_t step); // Of its middle.
int64_t run_chart_step(const RunChart *chart, double place);

// Within `reach` of a place. The first gives the column of the tallest spike, or -1.
int run_chart_spike(const RunChart *chart, double place, double reach);
const ChartMark *run_chart_mark(const RunChart *chart, double place, double reach);
