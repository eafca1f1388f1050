// The panels below the tabs. As in Godot, a click on the open one's button folds them away.
#include "editor/ui/window/window_parts.h"

G_DECLARE_FINAL_TYPE(BottomPanel, bottom_panel, LATHE, BOTTOM_PANEL, GtkBox)

static const struct {
    const char *name, *title;
    GtkWidget *(*make)(EditorState *editor); // NULL for the console, which the window makes.
} pages[] = {
    {"output", "Output", output_panel_new},       {"problems", "Problems", problems_panel_new},
    {"search", "Search", search_panel_new},       {"console", "Console", NULL},
    {"timeline", "Timeline", timeline_panel_new}, {"tiles", "Tiles", tiles_panel_new},
};

struct _BottomPanel {
    GtkBox parent_instance;
    EditorState *editor;
    GtkStack *stack;
    GtkWidget *buttons[COUNT_OF(pages)], *count;
    int height; // When it was last unfolded.
};

G_DEFINE_FINAL_TYPE(BottomPanel, bottom_panel, GTK_TYPE_BOX)

static void bottom_panel_class_init(BottomPanelClass *class G_GNUC_UNUSED) {
}

static void bottom_panel_init(BottomPanel *self) {
    self->height = 290;
}

static bool is_unfolded(BottomPanel *self) {
    return gtk_widget_get_visible(GTK_WIDGET(self->stack));
}

// Before the window has been laid out, it has no height to take this from.
static gboolean take_height(GtkWidget *panel, GdkFrameClock *clock G_GNUC_UNUSED,
                            void *user G_GNUC_UNUSED) {
    BottomPanel *self = LATHE_BOTTOM_PANEL(panel);
    GtkWidget *paned = gtk_widget_get_parent(panel);
    int room = gtk_widget_get_height(paned);
    if (room && is_unfolded(self)) {
        gtk_paned_set_position(GTK_PANED(paned), MAX(room - self->height, room / 2));
    }
    return !room;
}

static void bottom_panel_show(GtkWidget *panel, const char *page) {
    BottomPanel *self = LATHE_BOTTOM_PANEL(panel);
    GtkWidget *paned = gtk_widget_get_parent(panel);
    if (page) {
        gtk_stack_set_visible_child_name(self->stack, page);
    }
    if (is_unfolded(self) != (page != NULL)) {
        self->height = page ? self->height : MAX(gtk_widget_get_height(panel), 120);
        gtk_widget_set_visible(GTK_WIDGET(self->stack), page != NULL);
        gtk_paned_set_position(GTK_PANED(paned), -1);
        gtk_widget_add_tick_callback(panel, take_height, NULL, NULL);
    }
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->buttons[i]),
                                     g_strcmp0(page, pages[i].name) == 0);
    }
}

void bottom_panel_toggle(GtkWidget *panel) {
    BottomPanel *self = LATHE_BOTTOM_PANEL(panel);
    bottom_panel_show(panel,
                      is_unfolded(self) ? NULL : gtk_stack_get_visible_child_name(self->stack));
}

static void on_clicked(GtkWidget *button, BottomPanel *self) {
    const char *page = gtk_widget_get_name(button);
    bool is_open =
        is_unfolded(self) && g_str_equal(gtk_stack_get_visible_child_name(self->stack), page);
    bottom_panel_show(GTK_WIDGET(self), is_open ? NULL : page);
}

static void on_built(BottomPanel *self, gboolean ok) {
    if (!ok) {
        bottom_panel_show(GTK_WIDGET(self), "output");
    }
}

static void on_page_wanted(BottomPanel *self, const char *page) {
    bottom_panel_show(GTK_WIDGET(self), page);
    if (g_str_equal(page, "search")) {
        gtk_widget_grab_focus(gtk_stack_get_visible_child(self->stack));
    }
}

static void show_count(BottomPanel *self) {
    const Preview *preview = editor_preview(self->editor);
    const Problems *problems = preview_problems(preview);
    uint32_t count =
        (editor_scene(self->editor) ? problems->list.count : 0) + (preview_fault(preview) != NULL);
    g_autofree char *text = g_strdup_printf("%u", count);
    gtk_label_set_text(GTK_LABEL(self->count), text);
    gtk_widget_set_visible(self->count, count > 0);
    gtk_widget_set_css_classes(
        self->count,
        (const char *[]){problems->errors || preview_fault(preview) ? "error" : "warning", NULL});
}

GtkWidget *bottom_panel_new(EditorState *editor, GtkWidget *console) {
    BottomPanel *self =
        g_object_new(bottom_panel_get_type(), "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->editor = editor;
    self->stack = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, "visible", FALSE, "hhomogeneous",
                               FALSE, "vhomogeneous", FALSE, NULL);
    gtk_widget_set_margin_top(GTK_WIDGET(self->stack), 6); // The divider takes clicks that near it.
    self->count = gtk_label_new("");
    GtkWidget *bar = styled(row_of(2, NULL), "side-tabs");
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        GtkWidget *count = g_str_equal(pages[i].name, "problems") ? self->count : NULL;
        self->buttons[i] = g_object_new(
            GTK_TYPE_TOGGLE_BUTTON, "name", pages[i].name, "has-frame", FALSE, "focus-on-click",
            FALSE, "child", row_of(6, gtk_label_new(pages[i].title), count, NULL), NULL);
        g_signal_connect(self->buttons[i], "clicked", G_CALLBACK(on_clicked), self);
        gtk_box_append(GTK_BOX(bar), self->buttons[i]);
        gtk_stack_add_named(self->stack, pages[i].make ? pages[i].make(editor) : console,
                            pages[i].name);
    }
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->stack));
    gtk_box_append(GTK_BOX(self), bar);
    show_count(self);
    follow_signal(editor, "built", on_built, self);
    follow_signal(editor, "show-page", on_page_wanted, self);
    follow_signal(editor, "checked", show_count, self);
    follow_signal(editor, "scene-switched", show_count, self);
    return GTK_WIDGET(self);
}
