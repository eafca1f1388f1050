// The values of one running node. Those that are exported can be edited and kept.
#include "editor/ui/play/play_parts.h"
#include "editor/ui/widgets/widgets.h"
#include "runtime/types/value_text.h"
#include "tools/syntax/json_writer.h"

typedef enum { SHOW_TEXT, SHOW_VECTOR, SHOW_FLAG, SHOW_CHOICE } Shape;

typedef struct {
    const char *owner, *name; // Interned.
    Shape shape;
    GtkWidget *editors[3];
    int count;
    bool is_typed; // Its text is the user's, until that is entered or left.
} Row;

struct _PlayValues {
    GtkBox parent_instance;
    Playtest *playtest;
    GtkWidget *note, *head, *title, *keep, *more, *scroller;
    VEC(GtkWidget *) state; // A label for each value that is not exported.
    VEC(Row) rows;
    char *layout; // What the rows were made for.
    bool is_showing;
};

G_DEFINE_FINAL_TYPE(PlayValues, play_values, GTK_TYPE_BOX)

// A list is as in JSON.
static void add_text(GString *out, const Syntax *value, bool is_item) {
    if (value->kind == SYNTAX_ARRAY) {
        g_string_append_c(out, '[');
        SYNTAX_EACH (value, item) {
            add_text(g_string_append(out, item == value->first ? "" : ", "), item, true);
        }
        g_string_append_c(out, ']');
    } else if (value->kind == SYNTAX_STRING) {
        is_item ? json_add_string(out, value->text) : (void)g_string_append(out, value->text);
    } else if (value->kind == SYNTAX_NUMBER && value->is_integer) {
        g_string_append_printf(out, "%" G_GINT64_FORMAT, value->integer);
    } else if (value->kind == SYNTAX_NUMBER && isfinite(value->number)) {
        g_string_append(out, number_print(value->number, false).text);
    } else {
        g_string_append(out, value->kind != SYNTAX_BOOL ? "NaN"
                             : value->boolean           ? "true"
                                                        : "false");
    }
}

static Shape shape_of(const Syntax *field) {
    const Syntax *value = syntax_get(field, "value");
    return game_flag(field, "list")       ? SHOW_TEXT
           : value->kind == SYNTAX_ARRAY  ? SHOW_VECTOR
           : value->kind == SYNTAX_BOOL   ? SHOW_FLAG
           : game_first(field, "choices") ? SHOW_CHOICE
                                          : SHOW_TEXT;
}

static Row *row_with(PlayValues *self, GtkWidget *editor) {
    VEC_EACH (self->rows, row) {
        for (int i = 0; i < row->count; i++) {
            if (row->editors[i] == editor) {
                return row;
            }
        }
    }
    return NULL;
}

static void on_entered(PlayValues *self, GtkWidget *editor) {
    Row *row = row_with(self, editor);
    if (!row || self->is_showing) {
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    if (row->shape == SHOW_FLAG) {
        g_string_assign(text,
                        gtk_check_button_get_active(GTK_CHECK_BUTTON(editor)) ? "true" : "false");
    } else if (row->shape == SHOW_CHOICE) {
        GtkStringObject *choice = gtk_drop_down_get_selected_item(GTK_DROP_DOWN(editor));
        g_string_assign(text, choice ? gtk_string_object_get_string(choice) : "");
    } else {
        for (int i = 0; i < row->count; i++) {
            g_string_append_printf(text, "%s%s", i ? " " : "",
                                   gtk_editable_get_text(GTK_EDITABLE(row->editors[i])));
        }
    }
    row->is_typed = false;
    playtest_set(self->playtest, row->owner, row->name, text->str);
}

static void on_chosen(PlayValues *self, GParamSpec *spec G_GNUC_UNUSED, GtkWidget *editor) {
    on_entered(self, editor);
}

static void on_typed(PlayValues *self, GtkWidget *editor) {
    Row *row = row_with(self, editor);
    if (row && !self->is_showing) {
        row->is_typed = true;
    }
}

static void on_left(PlayValues *self, GtkEventController *focus) {
    GtkWidget *editor = gtk_event_controller_get_widget(focus);
    const Row *row = row_with(self, editor);
    if (row && row->is_typed) {
        on_entered(self, editor);
    }
}

static GtkWidget *editor_new(PlayValues *self, Shape shape, const Syntax *field) {
    GtkWidget *editor = NULL;
    if (shape == SHOW_FLAG) {
        editor = gtk_check_button_new();
        g_signal_connect_swapped(editor, "toggled", G_CALLBACK(on_entered), self);
    } else if (shape == SHOW_CHOICE) {
        GtkStringList *names = gtk_string_list_new(NULL);
        for (const Syntax *each = game_first(field, "choices"); each; each = each->next) {
            gtk_string_list_append(names, each->text);
        }
        editor = gtk_drop_down_new(G_LIST_MODEL(names), NULL);
        g_signal_connect_swapped(editor, "notify::selected", G_CALLBACK(on_chosen), self);
    } else {
        editor = g_object_new(GTK_TYPE_ENTRY, "width-chars", 2, "max-width-chars", 2, "sensitive",
                              !game_flag(field, "ref"), NULL);
        handle_input(editor, gtk_event_controller_focus_new(), "leave", G_CALLBACK(on_left), self);
        g_signal_connect_swapped(editor, "changed", G_CALLBACK(on_typed), self);
        g_signal_connect_swapped(editor, "activate", G_CALLBACK(on_entered), self);
    }
    gtk_widget_set_hexpand(editor, TRUE);
    return editor;
}

static GtkWidget *label_new(const char *text, const char *style) {
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                        PANGO_ELLIPSIZE_END, "css-classes", (const char *[]){style, NULL}, NULL);
}

static void add_row(PlayValues *self, GtkGrid *grid, int top, const Syntax *field) {
    Row row = {text_intern(game_text(field, "owner")), text_intern(game_text(field, "name")),
               shape_of(field), .count = 1};
    row.count = row.shape == SHOW_VECTOR ? (int)MIN(syntax_get(field, "value")->count, 3) : 1;
    GtkWidget *label = label_new(row.name, "dim-label");
    const char *help = game_text(field, "help"), *expression = game_text(field, "expr");
    g_object_set(label, "width-chars", 8, "max-width-chars", 11, "tooltip-text",
                 lt_intern("%s%s%s", row.name, *help ? ": " : "", help), NULL);
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 2, NULL);
    for (int i = 0; i < row.count; i++) {
        gtk_box_append(box, row.editors[i] = editor_new(self, row.shape, field));
        value_menu_add(
            row.editors[i],
            row.shape == SHOW_VECTOR ? lt_format("%s.%c", expression, "xyz"[i]) : expression, 1);
    }
    value_menu_add(label, expression, row.count);
    gtk_grid_attach(grid, label, 0, top, 1, 1);
    gtk_grid_attach(grid, GTK_WIDGET(box), 1, top, 1, 1);
    vec_push(self->rows, row);
}

static void add_state_row(PlayValues *self, GtkGrid *grid, int top, const Syntax *field) {
    GtkWidget *label = label_new(game_text(field, "name"), "dim-label"),
              *value = label_new("", "numeric");
    g_object_set(label, "width-chars", 8, "max-width-chars", 11, "tooltip-text",
                 game_text(field, "name"), NULL);
    g_object_set(value, "max-width-chars", 1, "hexpand", TRUE, "margin-start", 8, NULL);
    const char *text = game_text(field, "text");
    int parts = !g_str_has_prefix(text, "{x: ") ? 1 : strstr(text, ", z: ") ? 3 : 2;
    value_menu_add(label, game_text(field, "expr"), parts);
    value_menu_add(value, game_text(field, "expr"), parts);
    gtk_grid_attach(grid, label, 0, top, 1, 1);
    gtk_grid_attach(grid, value, 1, top, 1, 1);
    vec_push(self->state, value);
}

static void make_rows(PlayValues *self, const Syntax *node) {
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 6,
                                 "margin-start", 10, "margin-end", 10, "margin-bottom", 10, NULL);
    self->rows.count = self->state.count = 0;
    int top = 0;
    for (int is_state = 0; is_state < 2; is_state++) {
        const char *owner = "";
        for (const Syntax *field = game_first(node, is_state ? "state" : "fields"); field;
             field = field->next) {
            if (!g_str_equal(owner, game_text(field, "owner"))) {
                owner = game_text(field, "owner");
                bool is_hidden = is_state && !g_str_has_prefix(game_text(field, "expr"), "globals");
                GtkWidget *heading = label_new(
                    lt_format("%s%s", owner, is_hidden ? ", not exported" : ""), "caption-heading");
                gtk_widget_set_margin_top(heading, top ? 8 : 0);
                gtk_grid_attach(grid, heading, 0, top++, 2, 1);
            }
            (is_state ? add_state_row : add_row)(self, grid, top++, field);
        }
    }
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(self->scroller), GTK_WIDGET(grid));
    g_autoptr(GMenu) menu = node_menu_new(game_text(node, "expr"));
    gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(self->more), G_MENU_MODEL(menu));
}

static void show_text(GtkWidget *entry, const Syntax *value) {
    GtkEditable *editable = GTK_EDITABLE(entry);
    g_autoptr(GString) text = g_string_new(NULL);
    add_text(text, value, false);
    bool is_selected = gtk_editable_get_selection_bounds(editable, NULL, NULL) &&
                       gtk_widget_get_state_flags(entry) & GTK_STATE_FLAG_FOCUS_WITHIN;
    if (!g_str_equal(text->str, gtk_editable_get_text(editable))) {
        gtk_editable_set_text(editable, text->str);
        gtk_editable_select_region(editable, 0, is_selected ? -1 : 0); // Typing still replaces it.
    }
}

static void show_row(const Row *row, const Syntax *field) {
    const Syntax *value = syntax_get(field, "value");
    if (row->shape == SHOW_FLAG) {
        gtk_check_button_set_active(GTK_CHECK_BUTTON(row->editors[0]), value->boolean);
    } else if (row->shape == SHOW_CHOICE) {
        guint index = 0;
        for (const Syntax *each = game_first(field, "choices"); each; each = each->next, index++) {
            if (g_str_equal(each->text, game_text(field, "value"))) {
                gtk_drop_down_set_selected(GTK_DROP_DOWN(row->editors[0]), index);
            }
        }
    } else if (!row->is_typed) {
        value = row->shape == SHOW_VECTOR ? value->first : value;
        for (int i = 0; i < row->count && value; i++, value = value->next) {
            show_text(row->editors[i], value);
        }
    }
}

static char *layout_of(const Syntax *node) {
    GString *layout = g_string_new(game_text(node, "id"));
    for (const Syntax *field = game_first(node, "fields"); field; field = field->next) {
        g_string_append_printf(layout, " %s.%s:%d", game_text(field, "owner"),
                               game_text(field, "name"), shape_of(field));
        add_text(layout, syntax_get(field, "choices"), false);
    }
    for (const Syntax *field = game_first(node, "state"); field; field = field->next) {
        g_string_append_printf(layout, " %s", game_text(field, "expr"));
    }
    return g_string_free(g_string_append(layout, game_text(node, "expr")), FALSE);
}

static void show_page(PlayValues *self, bool has_node) {
    gtk_widget_set_visible(self->note, !has_node);
    gtk_widget_set_visible(self->head, has_node);
    gtk_widget_set_visible(self->scroller, has_node);
}

void play_values_show(PlayValues *self, const Syntax *node) {
    char *layout = layout_of(node);
    self->is_showing = true;
    if (g_strcmp0(layout, self->layout) != 0) {
        make_rows(self, node);
    }
    g_free(self->layout);
    self->layout = layout;
    const Row *row = self->rows.items;
    for (const Syntax *field = game_first(node, "fields"); field; field = field->next) {
        show_row(row++, field);
    }
    GtkWidget **label = self->state.items;
    for (const Syntax *field = game_first(node, "state"); field; field = field->next, label++) {
        gtk_label_set_text(GTK_LABEL(*label), game_text(field, "text"));
    }
    self->is_showing = false;
    bool is_in_scene = game_flag(node, "in_scene");
    gtk_label_set_text(GTK_LABEL(self->title), game_text(node, "name"));
    gtk_widget_set_sensitive(self->keep, is_in_scene);
    gtk_widget_set_tooltip_text(self->keep,
                                is_in_scene ? "Put these values into the scene, as one edit"
                                            : "The game spawned this node, so no scene holds it");
    show_page(self, true);
}

void play_values_show_note(PlayValues *self, const char *note) {
    self->rows.count = 0;
    g_clear_pointer(&self->layout, g_free);
    gtk_label_set_text(GTK_LABEL(self->note), note);
    show_page(self, false);
}

static void play_values_dispose(GObject *object) {
    PlayValues *self = LATHE_PLAY_VALUES(object);
    vec_free(self->rows);
    vec_free(self->state);
    g_clear_pointer(&self->layout, g_free);
    G_OBJECT_CLASS(play_values_parent_class)->dispose(object);
}

static void play_values_class_init(PlayValuesClass *class) {
    G_OBJECT_CLASS(class)->dispose = play_values_dispose;
}

static void play_values_init(PlayValues *self G_GNUC_UNUSED) {
}

PlayValues *play_values_new(Playtest *playtest) {
    PlayValues *self =
        g_object_new(play_values_get_type(), "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->playtest = playtest;
    gtk_widget_set_hexpand(GTK_WIDGET(self), FALSE);
    self->note =
        g_object_new(GTK_TYPE_LABEL, "vexpand", TRUE, "wrap", TRUE, "max-width-chars", 20,
                     "justify", GTK_JUSTIFY_CENTER, "margin-start", 10, "margin-end", 10, NULL);
    gtk_widget_add_css_class(self->note, "dim-label");
    self->title = label_new("", "heading");
    gtk_widget_set_hexpand(self->title, TRUE);
    self->keep = gtk_button_new_with_label("Keep in Scene");
    g_signal_connect_swapped(self->keep, "clicked", G_CALLBACK(playtest_ask_for_changes), playtest);
    self->head = g_object_new(GTK_TYPE_BOX, "spacing", 6, "margin-start", 10, "margin-end", 10,
                              "margin-top", 6, "margin-bottom", 6, NULL);
    gtk_box_append(GTK_BOX(self->head), self->title);
    gtk_box_append(GTK_BOX(self->head), self->keep);
    self->more = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "has-frame",
                              FALSE, "tooltip-text",
                              "Ask about this node. Right-click a value to ask about that.", NULL);
    gtk_box_append(GTK_BOX(self->head), self->more);
    value_menus_install(GTK_WIDGET(self), playtest);
    self->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "vexpand", TRUE, NULL);
    gtk_box_append(GTK_BOX(self), self->note);
    gtk_box_append(GTK_BOX(self), self->head);
    gtk_box_append(GTK_BOX(self), self->scroller);
    return self;
}
