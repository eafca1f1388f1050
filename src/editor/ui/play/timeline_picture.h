// The look of a run's timeline: marks, then the steps' times, and then a row for each plot.
#pragma once

#include "editor/model/processes/run_chart.h"

#include <gtk/gtk.h>

enum { TIMELINE_MARKS_HEIGHT = 12, TIMELINE_TIMES_HEIGHT = 36, TIMELINE_PLOT_HEIGHT = 38 };

typedef struct {
    const RunChart *chart;
    int64_t step;
    int64_t chosen[2]; // A stretch, unless they are the same.
} TimelinePicture;

void timeline_picture_draw(const TimelinePicture *picture, GtkWidget *widget, cairo_t *cairo);
