#include "editor/ui/play/timeline_picture.h"

#include <adwaita.h>
#include <math.h>

typedef struct {
    GtkWidget *widget;
    cairo_t *cairo;
    double width, height;
    GdkRGBA ink;
} Canvas;

static const GdkRGBA blue = {0.21f, 0.52f, 0.89f, 1}, orange = {1, 0.47f, 0, 1},
                     green = {0.18f, 0.69f, 0.45f, 1}, red = {0.88f, 0.11f, 0.14f, 1},
                     purple = {0.66f, 0.36f, 0.8f, 1};

static void use(const Canvas *canvas, GdkRGBA color, float opacity) {
    color.alpha *= opacity;
    gdk_cairo_set_source_rgba(canvas->cairo, &color);
}

static void fill(const Canvas *canvas, double x, double y, double width, double height) {
    cairo_rectangle(canvas->cairo, x, y, width, height);
    cairo_fill(canvas->cairo);
}

// On a plate, so that it can be read over a graph.
static void draw_caption(const Canvas *canvas, double top, const char *text) {
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(canvas->widget, text);
    g_autoptr(PangoAttrList) small = pango_attr_list_new();
    pango_attr_list_insert(small, pango_attr_scale_new(0.75));
    pango_layout_set_attributes(layout, small);
    int width = 0, height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    double x = 4;
    float shade = adw_style_manager_get_dark(adw_style_manager_get_default()) ? 0.16f : 0.96f;
    use(canvas, (GdkRGBA){shade, shade, shade, 1}, 0.7f);
    fill(canvas, x - 2, top, width + 4, height);
    use(canvas, canvas->ink, 0.8f);
    cairo_move_to(canvas->cairo, x, top);
    pango_cairo_show_layout(canvas->cairo, layout);
    cairo_new_path(canvas->cairo);
}

static void fill_column(const Canvas *canvas, uint32_t column, uint32_t count, double top,
                        double height) {
    double left = floor(canvas->width * column / count);
    fill(canvas, left, top, fmax(floor(canvas->width * (column + 1) / count) - left, 1), height);
}

// Heights go by the square root, so that one long step leaves the others in view.
static void draw_times(const Canvas *canvas, const RunChart *chart) {
    const double step = 1000.0 / 60, bottom = TIMELINE_MARKS_HEIGHT + TIMELINE_TIMES_HEIGHT;
    use(canvas, canvas->ink, 0.06f);
    fill(canvas, 0, TIMELINE_MARKS_HEIGHT, canvas->width, TIMELINE_TIMES_HEIGHT);
    for (uint32_t i = 0; chart->longest > 0 && i < chart->milliseconds.count; i++) {
        double time = chart->milliseconds.items[i];
        double height = fmax(sqrt(time / chart->longest) * (TIMELINE_TIMES_HEIGHT - 2), 1);
        use(canvas, time > step ? red : blue, 0.85f);
        fill_column(canvas, i, chart->milliseconds.count, bottom - height, height);
    }
    if (chart->longest > 0) {
        g_autofree char *text = g_strdup_printf("Longest step %.2f ms", chart->longest);
        draw_caption(canvas, TIMELINE_MARKS_HEIGHT + 1, text);
    }
}

static void draw_marks(const Canvas *canvas, const RunChart *chart) {
    for (int are_prints = 1; are_prints >= 0; are_prints--) {
        VEC_EACH (chart->marks, mark) {
            double x = floor(run_chart_place(chart, mark->step) * canvas->width);
            if (g_str_equal(mark->kind, "print") != are_prints) {
                continue;
            }
            if (are_prints) {
                use(canvas, canvas->ink, 0.55f);
                fill(canvas, x - 1, 4, 2, TIMELINE_MARKS_HEIGHT - 6);
                continue;
            }
            use(canvas,
                g_str_equal(mark->kind, "fault")   ? red
                : g_str_equal(mark->kind, "scene") ? purple
                                                   : green,
                1);
            cairo_move_to(canvas->cairo, x - 4.5, 1);
            cairo_line_to(canvas->cairo, x + 5.5, 1);
            cairo_line_to(canvas->cairo, x + 0.5, TIMELINE_MARKS_HEIGHT - 1);
            cairo_fill(canvas->cairo);
        }
    }
}

// Each column reaches to the one before, so that they make a line.
static void draw_plot(const Canvas *canvas, const ChartPlot *plot, double top) {
    const double height = TIMELINE_PLOT_HEIGHT - 8;
    double scale = plot->most > plot->least ? height / (plot->most - plot->least) : 0;
    double base = top + 5 + height / (scale > 0 ? 1 : 2);
    use(canvas, canvas->ink, 0.06f);
    fill(canvas, 0, top + 2, canvas->width, TIMELINE_PLOT_HEIGHT - 2);
    use(canvas, green, 1);
    for (uint32_t i = 0; i < plot->low.count; i++) {
        double low = fmin(plot->low.items[i], plot->high.items[i - (i > 0)]);
        double high = fmax(plot->high.items[i], plot->low.items[i - (i > 0)]);
        if (!isnan(plot->low.items[i])) {
            fill_column(canvas, i, plot->low.count, base - (high - plot->least) * scale - 0.75,
                        (high - low) * scale + 1.5);
        }
    }
    g_autoptr(GString) text = g_string_new(plot->expression);
    if (!isnan(plot->now)) {
        g_string_append_printf(text, " = %.6g", plot->now);
    }
    if (scale > 0) {
        g_string_append_printf(text, "  (%.4g to %.4g)", plot->least, plot->most);
    }
    draw_caption(canvas, top + 3, text->str);
}

void timeline_picture_draw(const TimelinePicture *picture, GtkWidget *widget, cairo_t *cairo) {
    const RunChart *chart = picture->chart;
    Canvas canvas = {widget, cairo, gtk_widget_get_width(widget),
                     .height = gtk_widget_get_height(widget)};
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &canvas.ink);
    draw_times(&canvas, chart);
    draw_marks(&canvas, chart);
    VEC_EACH (chart->plots, plot) {
        draw_plot(&canvas, plot,
                  TIMELINE_MARKS_HEIGHT + TIMELINE_TIMES_HEIGHT +
                      TIMELINE_PLOT_HEIGHT * (double)(plot - chart->plots.items));
    }
    double from = run_chart_place(chart, picture->chosen[0]) * canvas.width;
    use(&canvas, blue, 0.25f);
    fill(&canvas, from, 0, run_chart_place(chart, picture->chosen[1]) * canvas.width - from,
         canvas.height);
    if (chart->last > chart->first) {
        double x = floor(run_chart_place(chart, picture->step) * canvas.width);
        use(&canvas, orange, 1);
        fill(&canvas, CLAMP(x - 1, 0, canvas.width - 2), 0, 2, canvas.height);
    }
}
