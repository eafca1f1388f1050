// The dialog for lathe.toml, and its page of plain keys, which come from the project's own table.
#include "editor/ui/window/settings_dialog.h"

#include "editor/model/document/inspection.h"
#include "editor/ui/editor_files.h"
#include "editor/ui/panels/field_row.h"
#include "editor/ui/widgets/chooser.h"
#include "editor/ui/widgets/widgets.h"
#include "editor/ui/window/window_parts.h"
#include "runtime/types/value_text.h"
#include "tools/refactor/settings_edit.h"

#include <math.h>

typedef struct {
    EditorState *editor;
    Dialog *dialog;
    ProjectKey key;
    GtkWidget *widget, *color; // The second is optional.
    bool is_quiet;
} KeyRow;

// A number below the field's least stands for its default.
static char *text_of(const KeyRow *row) {
    const LtField *field = row->key.field;
    SCOPED_VALUE value = settings_value(editor_project(row->editor), row->key);
    return value.kind == VALUE_INTEGER && (double)value.integer < field->min
               ? g_strdup("")
               : value_text(field, &value);
}

static void refresh(GtkWidget *box) {
    KeyRow *row = g_object_get_data(G_OBJECT(box), "row");
    g_autofree char *text = text_of(row);
    GdkRGBA color;
    row->is_quiet = true;
    if (GTK_IS_CHECK_BUTTON(row->widget)) {
        gtk_check_button_set_active(GTK_CHECK_BUTTON(row->widget), g_str_equal(text, "true"));
    } else if (GTK_IS_DROP_DOWN(row->widget)) {
        gtk_drop_down_set_selected(GTK_DROP_DOWN(row->widget),
                                   (guint)MAX(field_choice(row->key.field, text), 0));
    } else if (!g_str_equal(gtk_editable_get_text(GTK_EDITABLE(row->widget)), text)) {
        gtk_editable_set_text(GTK_EDITABLE(row->widget), text);
    }
    if (row->color && gdk_rgba_parse(&color, text)) {
        gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(row->color), &color);
    }
    row->is_quiet = false;
}

static void commit(void *user, const char *text) {
    const KeyRow *row = user;
    g_autofree char *before = row->is_quiet ? NULL : text_of(row);
    if (before && !g_str_equal(before, text)) {
        FilePlan plan = {0};
        Problems problems = {0};
        settings_plan_key(&plan, editor_project(row->editor), row->key, *text ? text : NULL,
                          &problems);
        settings_dialog_apply(row->dialog, &plan, row->key.field->name, &problems);
    }
}

static void on_changed(KeyRow *row) {
    GtkWidget *widget = row->widget;
    g_autofree char *text =
        g_strdup(GTK_IS_CHECK_BUTTON(widget)
                     ? (gtk_check_button_get_active(GTK_CHECK_BUTTON(widget)) ? "true" : "false")
                 : GTK_IS_DROP_DOWN(widget)
                     ? row->key.field->choices[gtk_drop_down_get_selected(GTK_DROP_DOWN(widget))]
                     : gtk_editable_get_text(GTK_EDITABLE(widget)));
    commit(row, g_strstrip(text));
}

static void on_color(KeyRow *row) {
    GdkRGBA rgba;
    gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(row->color), &rgba);
    commit(row, color_print((LtColor){lroundf(rgba.red * 255), lroundf(rgba.green * 255),
                                      lroundf(rgba.blue * 255), 255},
                            false)
                    .text);
}

static void list_names(void *user, GPtrArray *names) {
    const KeyRow *row = user;
    row->key.field->scene
        ? chooser_list_scenes(row->editor, names)
        : chooser_list_assets(editor_project(row->editor), row->key.field->asset, names);
}

static GtkWidget *key_row_new(EditorState *editor, Dialog *dialog, ProjectKey key) {
    const LtField *field = key.field;
    KeyRow *row = g_memdup2(&(KeyRow){editor, dialog, .key = key}, sizeof *row);
    if (field->type_ == LT_VALUE_BOOL) {
        row->widget = gtk_check_button_new();
        g_signal_connect_swapped(row->widget, "toggled", G_CALLBACK(on_changed), row);
    } else if (field_has_choices(field)) {
        row->widget = gtk_drop_down_new_from_strings(field->choices);
        g_signal_connect_swapped(row->widget, "notify::selected", G_CALLBACK(on_changed), row);
    } else {
        row->widget = g_object_new(GTK_TYPE_ENTRY, "width-chars", 4, NULL);
        entry_on_commit(row->widget, G_CALLBACK(on_changed), row);
    }
    GtkWidget *value = row_of(4, stretched(row->widget), NULL),
              *box = labelled_row_new(field->name);
    if (field->type_ == LT_VALUE_COLOR) {
        row->color = g_object_new(GTK_TYPE_COLOR_BUTTON, "show-editor", TRUE, NULL);
        g_signal_connect_swapped(row->color, "color-set", G_CALLBACK(on_color), row);
        gtk_box_append(GTK_BOX(value), row->color);
    } else if (field->scene || field->asset) {
        GtkWidget *chooser = chooser_new(list_names, commit, row);
        gtk_box_append(GTK_BOX(value),
                       field->asset ? chooser_with_thumbnails(chooser, editor) : chooser);
    }
    g_object_set(value, "width-request", 220, "hexpand", FALSE, "margin-end", 8, NULL);
    gtk_widget_set_size_request(gtk_widget_get_first_child(box), 140, -1);
    gtk_box_append(GTK_BOX(box), value);
    gtk_box_append(GTK_BOX(box),
                   stretched(styled(plain_label(field->help, "dim-label"), "caption")));
    g_object_set_data_full(G_OBJECT(box), "row", row, g_free);
    follow_signal(editor, "project-changed", refresh, box);
    refresh(box);
    return box;
}

void window_show_settings(EditorWindow *window) {
    if (dialog_is_open(GTK_WIDGET(window))) {
        return;
    }
    Dialog *dialog = dialog_new(GTK_WIDGET(window), "Project Settings", NULL, window);
    dialog_keep(dialog, "editor", window->editor);
    GtkWidget *keys = column_of(4, NULL);
    for (size_t i = 0; project_key(i).field; i++) {
        gtk_box_append(GTK_BOX(keys), key_row_new(window->editor, dialog, project_key(i)));
    }
    GtkStack *pages =
        g_object_new(GTK_TYPE_STACK, "width-request", 780, "height-request", 440, NULL);
    gtk_stack_add_titled(pages, scroller_of(keys), "game", "Game");
    gtk_stack_add_titled(pages, settings_input_page_new(window->editor, dialog), "input", "Input");
    dialog_add(
        dialog, NULL,
        g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", pages, "halign", GTK_ALIGN_CENTER, NULL));
    dialog_add(dialog, NULL, styled(GTK_WIDGET(pages), "inspector"));
    dialog_add_button(dialog, "_Close", NULL, NULL);
    dialog_show(dialog);
}
