// The kinds and components that the Place tool can put down.
#include "editor/model/document/choices.h"
#include "editor/ui/widgets/kind_icon.h"
#include "editor/ui/widgets/widgets.h"

G_DECLARE_FINAL_TYPE(PalettePanel, palette_panel, LATHE, PALETTE_PANEL, GtkBox)

typedef struct {
    GtkWidget *button, *count;
} PaletteTile;

struct _PalettePanel {
    GtkBox parent_instance;
    EditorState *editor;
    GtkWidget *search, *scroller;
    Choices choices;
    VEC(PaletteTile) tiles; // One for each.
};

G_DEFINE_FINAL_TYPE(PalettePanel, palette_panel, GTK_TYPE_BOX)

static void palette_panel_finalize(GObject *object) {
    vec_free(LATHE_PALETTE_PANEL(object)->choices);
    vec_free(LATHE_PALETTE_PANEL(object)->tiles);
    G_OBJECT_CLASS(palette_panel_parent_class)->finalize(object);
}

static void palette_panel_class_init(PalettePanelClass *class) {
    G_OBJECT_CLASS(class)->finalize = palette_panel_finalize;
}

static void palette_panel_init(PalettePanel *self G_GNUC_UNUSED) {
}

static void show_tool(PalettePanel *self) {
    const PaletteItem *placing = editor_placing(self->editor);
    for (uint32_t i = 0; i < self->tiles.count; i++) {
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->tiles.items[i].button),
                                     placing && placing->name == self->choices.items[i].name);
    }
}

static void show_counts(PalettePanel *self) {
    for (uint32_t i = 0; i < self->tiles.count; i++) {
        const Choice *choice = &self->choices.items[i];
        GtkWidget *label = self->tiles.items[i].count;
        if (label) {
            int count = (int)choice_count(choice, editor_scene(self->editor));
            int most = choice->kind->max_count;
            g_autofree char *text = g_strdup_printf("%d / %d", count, most);
            const char *style = count > most ? "error" : count == most ? "warning" : "dim-label";
            gtk_label_set_text(GTK_LABEL(label), text);
            gtk_widget_set_css_classes(label, (const char *[]){"caption", style, NULL});
        }
    }
}

static void on_scene_changed(PalettePanel *self, OpenScene *scene, guint changes) {
    if (scene == editor_scene(self->editor) && changes & SCENE_TREE) {
        show_counts(self);
    }
}

static void start_placing(PalettePanel *self, const char *name) {
    editor_set_tool(self->editor, name ? TOOL_PLACE : TOOL_SELECT, name);
    show_tool(self);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.show-scene", NULL);
}

static void on_clicked(GtkWidget *button, PalettePanel *self) {
    bool is_on = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button));
    start_placing(self, is_on ? gtk_widget_get_name(button) : NULL);
}

static void on_search_activate(PalettePanel *self) {
    const char *query = gtk_editable_get_text(GTK_EDITABLE(self->search)), *best = NULL;
    VEC_EACH (self->choices, choice) {
        best = !best || search_match(choice->name, query) > search_match(best, query) ? choice->name
                                                                                      : best;
    }
    if (best) {
        start_placing(self, best);
    }
}

static GtkWidget *tile_new(PalettePanel *self, const Choice *choice) {
    const Type *kind = choice->kind;
    GtkImage *picture = g_object_new(GTK_TYPE_IMAGE, "pixel-size", 32, NULL);
    kind_icon_show(picture, self->editor, choice->name, kind);
    GtkWidget *name = plain_label(choice->name, "caption");
    g_object_set(name, "xalign", 0.5, "max-width-chars", 1, NULL);
    PaletteTile tile = {.count = kind->max_count > 0 ? gtk_label_new("") : NULL};
    g_autofree char *tooltip = g_strconcat(gtk_label_get_text(GTK_LABEL(name)),
                                           kind->help ? "\n" : NULL, kind->help, NULL);
    tile.button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "name", choice->name, "has-frame", FALSE,
                               "focus-on-click", FALSE, "tooltip-text", tooltip, "width-request",
                               76, "child", column_of(1, picture, name, tile.count, NULL), NULL);
    g_signal_connect(tile.button, "clicked", G_CALLBACK(on_clicked), self);
    vec_push(self->tiles, tile);
    return g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "focusable", FALSE, "child",
                        styled(tile.button, "palette-item"), NULL);
}

static void rebuild(PalettePanel *self) {
    const OpenScene *scene = editor_scene(self->editor);
    vec_free(self->choices);
    self->tiles.count = 0;
    if (scene) {
        self->choices =
            choices_list(preview_palette(editor_preview(self->editor)), scene, 0,
                         gtk_editable_get_text(GTK_EDITABLE(self->search)),
                         editor_is_3d(self->editor) ? CHOICES_FOR_3D : CHOICES_BY_CATEGORY);
    }
    GtkBox *groups = GTK_BOX(column_of(0, NULL));
    GtkFlowBox *tiles = NULL;
    VEC_EACH (self->choices, choice) {
        if (!tiles || !g_str_equal(choice->group, choice[-1].group)) {
            tiles = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                 "homogeneous", TRUE, "halign", GTK_ALIGN_START,
                                 "min-children-per-line", 2, "max-children-per-line", 12, NULL);
            gtk_box_append(groups, plain_label(choice->group, "section"));
            gtk_box_append(groups, GTK_WIDGET(tiles));
        }
        gtk_flow_box_append(tiles, tile_new(self, choice));
    }
    if (!tiles) {
        gtk_box_append(groups, wrapped_label(scene ? "Nothing matches." : "Open a scene.", "hint"));
    }
    GtkWidget *port = gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(self->scroller));
    gtk_viewport_set_child(GTK_VIEWPORT(port), GTK_WIDGET(groups));
    show_counts(self);
    show_tool(self);
}

GtkWidget *palette_panel_new(EditorState *editor) {
    PalettePanel *self =
        g_object_new(palette_panel_get_type(), "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->editor = editor;
    self->search = search_box("Search the palette");
    self->scroller = scroller_of(column_of(0, NULL));
    gtk_box_append(GTK_BOX(self), styled(row_of(0, self->search, NULL), "panel-bar"));
    gtk_box_append(GTK_BOX(self), self->scroller);
    g_signal_connect_swapped(self->search, "changed", G_CALLBACK(rebuild), self);
    g_signal_connect_swapped(self->search, "activate", G_CALLBACK(on_search_activate), self);
    static const char *const signals[] = {"palette-changed", "types-changed", "scene-switched",
                                          "depth-changed"};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        follow_signal(editor, signals[i], rebuild, self);
    }
    follow_signal(editor, "tool-changed", show_tool, self);
    follow_signal(editor, "scene-changed", on_scene_changed, self);
    rebuild(self);
    return GTK_WIDGET(self);
}
