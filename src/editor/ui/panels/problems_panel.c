// What is wrong with the current open scene. Each entry leads to its node and field, or to its
// line.
#include "editor/ui/panels.h"
#include "editor/ui/widgets/widgets.h"

enum { MOST_ROWS = 200 };

static EditorState *editor_state_of(GtkListBox *list) {
    return g_object_get_data(G_OBJECT(list), "editor");
}

static void on_activated(GtkListBox *list, GtkListBoxRow *row) {
    EditorState *editor = editor_state_of(list);
    Place place = *(Place *)g_object_get_data(G_OBJECT(row), "place");
    const char *key = NULL;
    uint32_t node =
        editor_scene(editor) ? open_scene_node_at(editor_scene(editor), place, &key) : NO_NODE;
    if (node != NO_NODE) {
        editor_reveal(editor, node, key);
    } else if (place.file) {
        editor_open_text(editor, place.file, place.line, place.column);
    }
}

static const char *describe(EditorState *editor, Place place) {
    const OpenScene *scene = editor_scene(editor);
    const char *key = NULL;
    uint32_t node = scene && place.file ? open_scene_node_at(scene, place, &key) : NO_NODE;
    if (node != NO_NODE) {
        return lt_intern("%s%s%s", open_scene_name(scene, node), key ? " › " : "", key ? key : "");
    }
    const char *file = place.file ? project_relative(editor_project(editor), place.file) : "";
    return place.line ? lt_intern("%s:%d", file, place.line) : file;
}

static void add_row(GtkListBox *list, Place place, bool is_error, const char *message) {
    GtkWidget *icon = gtk_image_new_from_icon_name(is_error ? "dialog-error-symbolic"
                                                            : "dialog-warning-symbolic");
    GtkWidget *where = plain_label(describe(editor_state_of(list), place), "dim-label");
    gtk_label_set_max_width_chars(GTK_LABEL(where), 28);
    GtkWidget *line = row_of(8, styled(icon, is_error ? "error" : "warning"),
                             stretched(wrapped_label(message, NULL)), where, NULL);
    g_object_set(line, "margin-start", 6, "margin-end", 6, "margin-top", 3, "margin-bottom", 3,
                 NULL);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line, NULL);
    g_object_set_data_full(G_OBJECT(row), "place", g_memdup2(&place, sizeof place), g_free);
    gtk_list_box_append(list, row);
}

// The first `file.c:line` in a report.
static Place place_in(EditorState *editor, const char *report) {
    g_autoptr(GRegex) pattern = g_regex_new("([^\\s(]+\\.[ch]):([0-9]+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, report, 0, &match)) {
        return (Place){0};
    }
    g_autofree char *file = g_match_info_fetch(match, 1), *line = g_match_info_fetch(match, 2);
    g_autofree char *whole = g_canonicalize_filename(file, editor_project(editor)->folder);
    return (Place){text_intern(whole), (int)g_ascii_strtoll(line, NULL, 10), 0};
}

static void refresh(GtkListBox *list) {
    if (!gtk_widget_get_mapped(GTK_WIDGET(list))) {
        return;
    }
    EditorState *editor = editor_state_of(list);
    const Problems *problems = preview_problems(editor_preview(editor));
    const char *fault = preview_fault(editor_preview(editor));
    list_box_clear(list);
    if (fault) {
        add_row(list, place_in(editor, fault), true, fault);
    }
    uint32_t count = editor_scene(editor) ? problems->list.count : 0, shown = 0;
    for (int errors = 1; errors >= 0; errors--) {
        for (uint32_t i = 0; i < count && shown < MOST_ROWS; i++) {
            const Problem *problem = &problems->list.items[i];
            if (problem->is_error == errors) {
                add_row(list, problem->place, problem->is_error, problem->message);
                shown++;
            }
        }
    }
    if (shown < count) {
        add_row(list, (Place){0}, false,
                lt_intern("%u more; `lathe check` lists them all", count - shown));
    }
}

GtkWidget *problems_panel_new(EditorState *editor) {
    GtkListBox *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    g_object_set_data(G_OBJECT(list), "editor", editor);
    gtk_list_box_set_placeholder(list, styled(gtk_label_new("No problems in this scene."), "hint"));
    g_signal_connect(list, "row-activated", G_CALLBACK(on_activated), NULL);
    g_signal_connect_after(list, "map", G_CALLBACK(refresh), NULL);
    follow_signal(editor, "checked", refresh, list);
    follow_signal(editor, "scene-switched", refresh, list);
    return scroller_of(styled(GTK_WIDGET(list), "compact"));
}
