// Every widget here holds its value as text, as XML would spell it, so one reader checks them all.
#include "editor/ui/panels/field_row.h"

#include "editor/ui/editor_files.h"
#include "editor/ui/widgets/chooser.h"
#include "editor/ui/widgets/widgets.h"
#include "tools/project/files.h"
#include "tools/project/listing.h"
#include "tools/scene/edit/undo_stack.h"

enum { LABEL_WIDTH = 104, NARROW_LABEL_WIDTH = 64, WIDEST_SLIDER = 1000 };

typedef struct {
    RowContext *context;
    Inspected inspected;
    GtkWidget *label, *reset;
    GtkWidget *entries[3]; // By part; a whole value's is the first.
    GtkWidget *other;      // A check button, a drop-down, a colour button or a slider.
    bool is_vector, is_sliding;
} Row;

static Row *row_data(GtkWidget *widget) {
    return g_object_get_data(G_OBJECT(widget), "row");
}

static void refresh_other(const Row *row, const char *text) {
    GtkWidget *other = row->other;
    GdkRGBA color;
    if (GTK_IS_CHECK_BUTTON(other)) {
        gtk_check_button_set_inconsistent(GTK_CHECK_BUTTON(other), !text);
        gtk_check_button_set_active(GTK_CHECK_BUTTON(other), g_strcmp0(text, "true") == 0);
    } else if (GTK_IS_DROP_DOWN(other)) {
        GListModel *names = gtk_drop_down_get_model(GTK_DROP_DOWN(other));
        guint at = 0, count = g_list_model_get_n_items(names);
        while (text && at < count &&
               !text_same_name(gtk_string_list_get_string(GTK_STRING_LIST(names), at), text)) {
            at++;
        }
        if (at == count || !text) { // A drop-down must show something.
            at = count -
                 g_str_equal(gtk_string_list_get_string(GTK_STRING_LIST(names), count - 1), "—");
            gtk_string_list_splice(GTK_STRING_LIST(names), at, count - at,
                                   (const char *[]){"—", NULL});
        }
        gtk_drop_down_set_selected(GTK_DROP_DOWN(other), at);
    } else if (GTK_IS_SCALE(other) && text && !row->is_sliding) {
        gtk_range_set_value(GTK_RANGE(other), g_ascii_strtod(text, NULL));
    } else if (GTK_IS_COLOR_BUTTON(other) && text && gdk_rgba_parse(&color, text)) {
        gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(other), &color);
    }
}

static void refresh(Row *row) {
    bool was_quiet = row->context->is_quiet;
    row->context->is_quiet = true;
    for (int part = 0; part < 3; part++) {
        GtkWidget *entry = row->entries[part];
        g_autofree char *text =
            entry ? inspection_text(&row->inspected, row->is_vector ? part : -1) : NULL;
        if (entry && g_strcmp0(gtk_editable_get_text(GTK_EDITABLE(entry)), text) != 0) {
            gtk_editable_set_text(GTK_EDITABLE(entry), text ? text : "");
            if (row->inspected.field->info->asset) { // The end of a path says the most.
                gtk_editable_set_position(GTK_EDITABLE(entry), -1);
            }
        }
        if (entry) {
            gtk_entry_set_placeholder_text(GTK_ENTRY(entry), text ? NULL : "mixed");
        }
    }
    if (row->other) {
        g_autofree char *text = inspection_text(&row->inspected, -1);
        refresh_other(row, text);
    }
    bool is_set = inspection_source(&row->inspected) == FROM_SCENE;
    bool can_reset = is_set && !row->inspected.field->info->required;
    gtk_widget_set_opacity(row->reset, can_reset);
    gtk_widget_set_sensitive(row->reset, can_reset);
    (is_set ? gtk_widget_remove_css_class : gtk_widget_add_css_class)(row->label, "dim-label");
    row->context->is_quiet = was_quiet;
}

void field_row_refresh(GtkWidget *row) {
    refresh(row_data(row));
}

static void commit(Row *row, int part, const char *text) {
    if (row->context->is_quiet) {
        return;
    }
    g_autofree char *before = inspection_text(&row->inspected, part);
    Problems problems = {0};
    if (before ? !g_str_equal(before, text) : *text) {
        inspection_set(&row->inspected, part, text, &problems);
        editor_report(row->context->editor, &problems);
    }
    if (!row->context->is_quiet) {
        refresh(row);
    }
}

static int part_of(const Row *row, const GtkWidget *entry) {
    return !row->is_vector ? -1 : entry == row->entries[0] ? 0 : entry == row->entries[1] ? 1 : 2;
}

static void on_entry(Row *row, GtkWidget *entry) {
    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry)));
    commit(row, part_of(row, entry), text);
}

static void on_focus_left(GtkEventController *focus, GClosure *closure) {
    GValue entry = G_VALUE_INIT;
    g_value_init_from_instance(&entry, gtk_event_controller_get_widget(focus));
    g_closure_invoke(closure, NULL, 1, &entry, NULL);
    g_value_unset(&entry);
}

void entry_on_commit(GtkWidget *entry, GCallback commit_entry, void *user) {
    g_object_set_data(G_OBJECT(entry), "edits-scene", entry); // So Ctrl+Z is the window's.
    GClosure *closure = g_cclosure_new_swap(commit_entry, user, NULL);
    g_signal_connect_closure(entry, "activate", closure, FALSE);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_data(focus, "leave", G_CALLBACK(on_focus_left), g_closure_ref(closure),
                          (GClosureNotify)(void (*)(void))g_closure_unref, 0);
    gtk_widget_add_controller(entry, focus);
}

static void commit_number(Row *row, int part, double number) {
    const LtField *info = row->inspected.field->info;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    commit(row, part,
           g_ascii_formatd(text, sizeof text, "%.10g", CLAMP(number, info->min, info->max)));
}

// Up and Down count, by ten with Shift. Esc takes back what was typed.
static gboolean on_key(GtkEventController *keys, guint key, guint code G_GNUC_UNUSED,
                       GdkModifierType state, Row *row) {
    GtkWidget *entry = gtk_event_controller_get_widget(keys);
    const LtField *info = row->inspected.field->info;
    bool counts =
        !info->capacity_ &&
        (row->is_vector || (info->type_ >= LT_VALUE_INT && info->type_ <= LT_VALUE_FLOAT));
    int way = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    if (key == GDK_KEY_Escape) {
        refresh(row);
    } else if (way && counts) {
        bool is_fine = info->type_ == LT_VALUE_FLOAT && info->max - info->min <= 2;
        double step = (state & GDK_SHIFT_MASK ? 10 : 1) * (is_fine ? 0.01 : 1);
        commit_number(row, part_of(row, entry),
                      g_ascii_strtod(gtk_editable_get_text(GTK_EDITABLE(entry)), NULL) +
                          way * step);
    }
    return key == GDK_KEY_Escape || (way && counts);
}

static GtkWidget *add_entry(Row *row, GtkWidget *box, int part) {
    GtkWidget *entry = row->entries[part] =
        g_object_new(GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars", 3, "max-width-chars", 3,
                     "enable-undo", FALSE, NULL);
    entry_on_commit(entry, G_CALLBACK(on_entry), row);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key), row);
    gtk_widget_add_controller(entry, keys);
    gtk_box_append(GTK_BOX(box), entry);
    return entry;
}

// In 2D a node turns about z, and leaves z alone otherwise.
static void add_vector(Row *row, GtkWidget *box) {
    const Field *field = row->inspected.field;
    const RowContext *context = row->context;
    bool is_flat = field->owner->built_in && !editor_is_3d(context->editor) &&
                   !kind_is_3d(open_scene_kind(context->scene, context->nodes.items[0]));
    bool turns = is_flat && g_str_equal(field->info->name, "rotation");
    int count = turns || (!is_flat && field->info->type_ == LT_VALUE_VEC3) ? 3 : 2;
    if (count == 3 && !turns && strlen(field->info->name) <= strlen("position")) {
        gtk_widget_set_size_request(row->label, NARROW_LABEL_WIDTH, -1);
    }
    row->is_vector = true;
    for (int part = turns ? 2 : 0; part < count; part++) {
        gtk_widget_set_tooltip_text(add_entry(row, box, part),
                                    turns ? "degrees" : (const char *[]){"x", "y", "z"}[part]);
    }
}

static void on_check(GtkCheckButton *check, Row *row) {
    commit(row, -1, gtk_check_button_get_active(check) ? "true" : "false");
}

static void on_choice(GtkDropDown *list, GParamSpec *spec G_GNUC_UNUSED, Row *row) {
    GtkStringObject *item = gtk_drop_down_get_selected_item(list);
    if (item && field_choice(row->inspected.field->info, gtk_string_object_get_string(item)) >= 0) {
        commit(row, -1, gtk_string_object_get_string(item));
    }
}

static void on_color(GtkColorChooser *chooser, Row *row) {
    GdkRGBA rgba;
    gtk_color_chooser_get_rgba(chooser, &rgba);
    LtColor color = {lroundf(rgba.red * 255), lroundf(rgba.green * 255), lroundf(rgba.blue * 255),
                     lroundf(rgba.alpha * 255)};
    g_autofree char *text =
        value_text(row->inspected.field->info, &(Value){VALUE_COLOR, .color = color});
    commit(row, -1, text);
}

// All of one drag is one step of undo.
static void on_slide(GtkRange *range, Row *row) {
    if (!row->context->is_quiet) {
        if (row->is_sliding) {
            open_scene_join_next(row->inspected.scene);
        }
        row->is_sliding = gtk_widget_has_css_class(GTK_WIDGET(range), "dragging");
        commit_number(row, -1, gtk_range_get_value(range));
    }
}

static void on_slider_style(GtkWidget *slider, GParamSpec *spec G_GNUC_UNUSED, Row *row) {
    row->is_sliding &= gtk_widget_has_css_class(slider, "dragging");
}

static GtkWidget *make_slider(Row *row) {
    const LtField *info = row->inspected.field->info;
    bool is_fine = info->type_ == LT_VALUE_FLOAT && info->max - info->min <= 100;
    GtkWidget *slider = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, info->min, info->max,
                                                 is_fine ? 0.01 : 1);
    g_object_set(slider, "hexpand", TRUE, "round-digits", is_fine ? 2 : 0, "focusable", FALSE,
                 NULL);
    // The wheel is for scrolling the inspector.
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(slider);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) each = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(each)) {
            gtk_event_controller_set_propagation_phase(each, GTK_PHASE_NONE);
        }
    }
    g_signal_connect(slider, "value-changed", G_CALLBACK(on_slide), row);
    g_signal_connect(slider, "notify::css-classes", G_CALLBACK(on_slider_style), row);
    return slider;
}

static GtkWidget *make_drop_down(Row *row) {
    GtkStringList *names = gtk_string_list_new(NULL);
    for (int i = 0; i < LT_MAX_CHOICES; i++) {
        if (row->inspected.field->info->choices[i]) {
            gtk_string_list_append(names, row->inspected.field->info->choices[i]);
        }
    }
    GtkWidget *list = g_object_new(GTK_TYPE_DROP_DOWN, "model", names, "hexpand", TRUE, NULL);
    g_object_unref(names);
    g_signal_connect(list, "notify::selected", G_CALLBACK(on_choice), row);
    return list;
}

static bool names_map(const Field *field) {
    return field->owner && field->owner->built_in && g_str_equal(field->info->name, "map");
}

static void list_assets(void *user, GPtrArray *names) {
    const Row *row = user;
    chooser_list_assets(editor_project(row->context->editor), row->inspected.field->info->asset,
                        names);
}

static void list_nodes(void *user, GPtrArray *names) {
    enum { MOST_OFFERED = 2000 };
    const Inspected *inspected = &((Row *)user)->inspected;
    for (uint32_t i = 1; i < open_scene_count(inspected->scene) && names->len < MOST_OFFERED; i++) {
        const char *path = open_scene_path_to(inspected->scene, inspected->nodes->items[0], i);
        SCOPED_VEC InnerNodes inner = open_scene_inner_nodes(inspected->scene, i);
        g_ptr_array_add(names, g_strdup(path));
        VEC_EACH (inner, each) {
            g_ptr_array_add(names, g_strconcat(path, "/", each->path, NULL));
        }
    }
}

static void list_scenes(void *user, GPtrArray *names) {
    chooser_list_scenes(((Row *)user)->context->editor, names);
}

static void on_chosen(void *row, const char *name) {
    commit(row, -1, name);
}

static const char new_end[] = "A new one there";

static SceneLink link_of(const Row *row) {
    const Inspected *inspected = &row->inspected;
    uint32_t node = inspected->nodes->items[0];
    const Type *type =
        inspected->script ? inspected->script : open_scene_kind(inspected->scene, node);
    return (SceneLink){
        inspected->scene, node, type,
        type_field(type, inspected->field->info->name, inspected->field->owner->built_in)};
}

static void list_ends(void *user, GPtrArray *names) {
    const Row *row = user;
    scenes_list_link_ends(editor_scene_set(row->context->editor), link_of(row), names);
    if (row->inspected.field->info->node_kind) {
        g_ptr_array_add(names, g_strdup(new_end));
    }
}

static void on_end_chosen(void *user, const char *name) {
    const Row *row = user;
    EditorState *editor = row->context->editor;
    Problems problems = {0};
    if (!row->context->is_quiet) {
        scenes_link(editor_scene_set(editor), link_of(row),
                    g_str_equal(name, new_end) ? NULL : name, &problems);
    }
    editor_report(editor, &problems);
}

static gboolean on_drop(Row *row, const GValue *value) {
    EditorState *editor = row->context->editor;
    g_auto(GStrv) dropped = dropped_files(value);
    if (!*dropped || !listing_is_asset(*dropped, row->inspected.field->info->asset)) {
        editor_toast(editor, "That is not the kind of file that goes there");
        return FALSE;
    }
    undo_group_begin();
    g_auto(GStrv) paths = editor_import(editor, (const char *[]){*dropped, NULL}, NULL);
    if (*paths) {
        commit(row, -1, *paths);
    }
    undo_group_end();
    return *paths != NULL;
}

// Ahead of the entry, which would take the file's name as text to insert.
static void add_drop(Row *row, GtkWidget *box) {
    gtk_event_controller_set_propagation_phase(
        GTK_EVENT_CONTROLLER(handle_dropped_files(box, G_CALLBACK(on_drop), row)),
        GTK_PHASE_CAPTURE);
}

static void add_widgets(Row *row, GtkWidget *box) {
    const LtField *info = row->inspected.field->info;
    bool is_one = !info->capacity_,
         is_number = info->type_ >= LT_VALUE_INT && info->type_ <= LT_VALUE_FLOAT;
    if (is_one && info->type_ == LT_VALUE_BOOL) {
        row->other =
            g_object_new(GTK_TYPE_CHECK_BUTTON, "hexpand", TRUE, "halign", GTK_ALIGN_START, NULL);
        g_signal_connect(row->other, "toggled", G_CALLBACK(on_check), row);
    } else if (is_one && field_has_choices(info)) {
        row->other = make_drop_down(row);
    } else if (is_one && (info->type_ == LT_VALUE_VEC2 || info->type_ == LT_VALUE_VEC3)) {
        add_vector(row, box);
    } else {
        add_entry(row, box, 0);
    }
    if (is_one && info->type_ == LT_VALUE_COLOR) {
        row->other =
            g_object_new(GTK_TYPE_COLOR_BUTTON, "use-alpha", TRUE, "show-editor", TRUE, NULL);
        g_signal_connect(row->other, "color-set", G_CALLBACK(on_color), row);
    } else if (is_one && is_number && !row->other && info->max > info->min &&
               info->max - info->min <= WIDEST_SLIDER) {
        row->other = make_slider(row);
    } else if (is_one && (info->asset || names_map(row->inspected.field))) {
        gtk_box_append(GTK_BOX(box),
                       chooser_with_thumbnails(chooser_new(list_assets, on_chosen, row),
                                               row->context->editor));
        add_drop(row, box);
    } else if (is_one && (info->scene || info->type_ == LT_VALUE_REF)) {
        gtk_box_append(GTK_BOX(box),
                       chooser_new(info->scene ? list_scenes : list_nodes, on_chosen, row));
    } else if (is_one && info->node_in && row->context->nodes.count == 1) {
        gtk_box_append(GTK_BOX(box), chooser_new(list_ends, on_end_chosen, row));
    }
    if (row->other) {
        gtk_box_append(GTK_BOX(box), row->other);
    }
}

static char *describe(const LtField *info) {
    GString *tip = g_string_new(info->name);
    g_string_append_printf(tip, "%s%s", info->help ? "\n" : "", info->help ? info->help : "");
    if (isfinite(info->min) && isfinite(info->max) && info->min < info->max) {
        g_string_append_printf(tip, "\nFrom %g to %g.", info->min, info->max);
    } else if (isfinite(info->min) != isfinite(info->max)) {
        g_string_append_printf(tip, "\nAt %s %g.", isfinite(info->min) ? "least" : "most",
                               isfinite(info->min) ? info->min : info->max);
    }
    if (info->capacity_) {
        g_string_append_printf(tip, "\nUp to %u, with semicolons between them.", info->capacity_);
    }
    g_string_append(tip, info->required ? "\nRequired." : "");
    return g_string_free(tip, FALSE);
}

static void on_reset(Row *row) {
    Problems problems = {0};
    if (!row->context->is_quiet) {
        inspection_reset(&row->inspected, &problems);
    }
    editor_report(row->context->editor, &problems);
}

GtkWidget *labelled_row_new(const char *label) {
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 4, "name", label, NULL);
    // The end of a dotted name says the most.
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 0.0,
                                              "width-request", LABEL_WIDTH, "max-width-chars", 1,
                                              "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
    return box;
}

GtkWidget *field_row_new(RowContext *context, const Type *script, const Field *field) {
    const char *dot = strrchr(field->info->name, '.');
    GtkWidget *box = labelled_row_new(dot ? dot + 1 : field->info->name);
    Row *row = g_new(Row, 1);
    *row = (Row){context,
                 {context->scene, &context->nodes, script, field},
                 .label = gtk_widget_get_first_child(box)};
    g_object_set_data_full(G_OBJECT(box), "row", row, g_free);
    g_autofree char *tip = describe(field->info);
    gtk_widget_set_tooltip_text(box, tip);
    add_widgets(row, box);
    bool is_instance = open_scene_node(context->scene, context->nodes.items[0])->component.text;
    row->reset = g_object_new(
        GTK_TYPE_BUTTON, "icon-name", "edit-undo-symbolic", "has-frame", FALSE, "focusable", FALSE,
        "tooltip-text", is_instance ? "Revert to the component's value" : "Reset to the default",
        NULL);
    g_signal_connect_swapped(row->reset, "clicked", G_CALLBACK(on_reset), row);
    gtk_box_append(GTK_BOX(box), row->reset);
    refresh(row);
    return box;
}

bool field_row_is_for(GtkWidget *row, const char *key) {
    const Inspected *inspected = &row_data(row)->inspected;
    const Type *type = inspected->script
                           ? inspected->script
                           : open_scene_kind(inspected->scene, inspected->nodes->items[0]);
    const Field *meant = key_meaning(type, key, false).field;
    return meant && meant->info == inspected->field->info;
}

void field_row_focus(GtkWidget *row) {
    gtk_widget_child_focus(row, GTK_DIR_TAB_FORWARD);
}
