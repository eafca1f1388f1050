// The build's messages, under a line that sums it up.
#include "editor/model/processes/compiler_messages.h"
#include "editor/ui/panels.h"
#include "editor/ui/panels/output_problems.h"
#include "editor/ui/widgets/output_log.h"

G_DECLARE_FINAL_TYPE(OutputPanel, output_panel, LATHE, OUTPUT_PANEL, GtkBox)

struct _OutputPanel {
    GtkBox parent_instance;
    EditorState *editor;
    OutputLog *log;
    GtkWidget *spinner, *icon, *verdict;
};

DEFINE_PLAIN_WIDGET(OutputPanel, output_panel, GTK_TYPE_BOX)

// `style` is NULL while it builds.
static void set_verdict(OutputPanel *self, const char *icon, const char *style, const char *text) {
    gtk_widget_set_visible(self->spinner, !style);
    gtk_spinner_set_spinning(GTK_SPINNER(self->spinner), !style);
    gtk_widget_set_visible(self->icon, style != NULL);
    gtk_image_set_from_icon_name(GTK_IMAGE(self->icon), icon);
    gtk_widget_set_css_classes(self->icon, (const char *[]){style, NULL});
    gtk_label_set_text(GTK_LABEL(self->verdict), text);
}

static void on_started(OutputPanel *self) {
    output_log_clear(self->log);
    set_verdict(self, NULL, NULL, "Building…");
}

static void on_output(OutputPanel *self, const char *line) {
    output_log_add(self->log, LOG_PLAIN, line);
}

static void add_count(GString *text, int count, const char *noun) {
    if (count) {
        g_string_append_printf(text, " · %d %s%s", count, noun, count == 1 ? "" : "s");
    }
}

static void on_built(OutputPanel *self, gboolean ok) {
    const Problems *problems = output_problems(self->editor);
    int warnings = (int)problems->list.count - problems->errors;
    g_autoptr(GString) text = g_string_new(ok ? "Built" : "The build failed");
    add_count(text, problems->errors, "error");
    add_count(text, warnings, "warning");
    if (ok) {
        g_autofree char *kinds = compiler_summary(types_current(), false);
        g_autofree char *scripts = compiler_summary(types_current(), true);
        output_log_add(self->log, LOG_PLAIN, kinds);
        output_log_add(self->log, LOG_PLAIN, scripts);
        set_verdict(self, warnings ? "dialog-warning-symbolic" : "emblem-ok-symbolic",
                    warnings ? "warning" : "success", text->str);
    } else {
        set_verdict(self, "dialog-error-symbolic", "error", text->str);
    }
    output_log_show(self->log, !ok);
}

GtkWidget *output_panel_new(EditorState *editor) {
    OutputPanel *self =
        g_object_new(output_panel_get_type(), "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->editor = editor;
    self->log = output_log_new(editor);
    self->spinner = gtk_spinner_new();
    self->icon = gtk_image_new();
    self->verdict = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                 PANGO_ELLIPSIZE_END, NULL);
    GtkBox *bar = g_object_new(GTK_TYPE_BOX, "spacing", 8, "margin-start", 10, "margin-top", 5,
                               "margin-bottom", 5, NULL);
    gtk_box_append(bar, self->spinner);
    gtk_box_append(bar, self->icon);
    gtk_box_append(bar, self->verdict);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(bar));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->log));

    output_problems(editor);
    follow_signal(editor, "build-started", on_started, self);
    follow_signal(editor, "output", on_output, self);
    follow_signal(editor, "built", on_built, self);
    on_started(self); // The editor state starts with a build.
    return GTK_WIDGET(self);
}
