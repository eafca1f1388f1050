// The pointer's position, the selection and the totals.
#include "editor/ui/window/window_parts.h"

static void show_pointer(GtkLabel *label, EditorState *editor) {
    LtVec3 at = editor_pointer(editor);
    g_autofree char *text = isnan(at.z)
                                ? g_strdup_printf("x %ld   y %ld", lroundf(at.x), lroundf(at.y))
                                : g_strdup_printf("x %.2f   y %.2f   z %.2f", at.x + 0.0f,
                                                  roundf(at.y * 100) / 100 + 0.0f, at.z + 0.0f);
    gtk_label_set_text(label, text);
}

static void show_selection(EditorState *editor, GtkLabel *label) {
    const OpenScene *scene = editor_scene(editor);
    uint32_t count = scene ? open_scene_selection(scene)->count : 0;
    g_autofree char *text = NULL;
    if (count == 1) {
        uint32_t node = open_scene_selection(scene)->items[0];
        text = g_strdup_printf("%s (%s)", open_scene_name(scene, node),
                               open_scene_kind(scene, node)->name);
    } else {
        text = count ? g_strdup_printf("%u selected", count) : g_strdup("");
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gtk_label_set_text(label, valid);
}

static void show_totals(EditorState *editor, GtkLabel *label) {
    const OpenScene *scene = editor_scene(editor);
    uint32_t count = scene ? open_scene_count(scene) : 0;
    g_autofree char *text = g_strdup_printf("%u node%s", count, count == 1 ? "" : "s");
    gtk_label_set_text(label, scene ? text : "");
}

static void refresh(GtkWidget *bar) {
    EditorState *editor = g_object_get_data(G_OBJECT(bar), "editor");
    GtkWidget *totals = gtk_widget_get_last_child(bar);
    show_totals(editor, GTK_LABEL(totals));
    show_selection(editor, GTK_LABEL(gtk_widget_get_prev_sibling(totals)));
}

GtkWidget *status_bar_new(EditorState *editor) {
    // Its size is fixed, so that moving the pointer moves nothing else.
    GtkWidget *pointer = styled(plain_label("", "dim-label"), "numeric");
    gtk_label_set_max_width_chars(GTK_LABEL(pointer), 1);
    gtk_widget_set_size_request(pointer, 240, -1);
    GtkWidget *bar =
        row_of(18, pointer, stretched(plain_label("", NULL)), plain_label("", "dim-label"), NULL);
    g_object_set_data(G_OBJECT(bar), "editor", editor);
    follow_signal(editor, "pointer-moved", show_pointer, pointer);
    static const char *const signals[] = {"scene-changed", "scene-switched"};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        follow_signal(editor, signals[i], refresh, bar);
    }
    return styled(bar, "status-bar");
}
