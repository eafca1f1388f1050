// The selected nodes' fields: each kind's from the base up, and then each script's.
#include "editor/ui/panels.h"
#include "editor/ui/panels/field_row.h"
#include "editor/ui/widgets/chooser.h"
#include "editor/ui/widgets/widgets.h"

typedef struct {
    RowContext context;
    GtkWidget *scroller, *column;
    GPtrArray *rows;
    GtkWidget *more; // Holds what every node has and few use.
    bool shows_more;
    char *wanted_key; // To focus on, once it has been built.
    guint idle;
} Inspector;

static const char new_script[] = "New…", no_script[] = "None";

static const char style[] = ".inspector entry, .inspector button { min-height: 24px; }"
                            ".inspector entry { padding: 0 6px; }"
                            ".inspector button { min-width: 16px; padding: 0 5px; }"
                            ".inspector scale { padding: 6px; }"
                            ".inspector checkbutton { padding: 2px 0; }";

static Inspector *inspector_of(void *widget) {
    return g_object_get_data(widget, "inspector");
}

static GtkWidget *add_button(GtkWidget *box, const char *icon, const char *tip, GCallback clicked,
                             Inspector *self, const char *subject) {
    GtkWidget *button =
        icon ? gtk_button_new_from_icon_name(icon) : gtk_button_new_with_label("Open");
    g_object_set(button, "has-frame", FALSE, "tooltip-text", tip, "focus-on-click", FALSE, NULL);
    g_object_set_data(G_OBJECT(button), "subject", (char *)text_intern(subject));
    g_signal_connect(button, "clicked", clicked, self);
    gtk_box_append(GTK_BOX(box), button);
    return button;
}

static const char *subject_of(GtkButton *button) {
    return g_object_get_data(G_OBJECT(button), "subject");
}

static GtkWidget *add_heading(const Inspector *self, const char *title, const char *tip) {
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 2, "height-request", 24, NULL);
    gtk_box_append(GTK_BOX(self->column), g_object_new(GTK_TYPE_SEPARATOR, "margin-top", 4, NULL));
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "hexpand", TRUE,
                                "tooltip-text", tip, "ellipsize", PANGO_ELLIPSIZE_END,
                                "css-classes", (const char *[]){"heading", NULL}, NULL));
    gtk_box_append(GTK_BOX(self->column), box);
    return box;
}

static void add_remark(const Inspector *self, const char *text, const char *look) {
    gtk_box_append(GTK_BOX(self->column),
                   g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                "wrap-mode", PANGO_WRAP_WORD_CHAR, "css-classes",
                                (const char *[]){look, NULL}, NULL));
}

static void on_open_type(GtkButton *button, Inspector *self) {
    const Type *type = type_by_name(subject_of(button));
    if (type) {
        editor_open_text(self->context.editor, type->place.file, type->place.line, 1);
    }
}

static void on_open_component(GtkButton *button, Inspector *self) {
    editor_open_component(self->context.editor, subject_of(button));
}

static bool is_offered(const Inspector *self, const Type *script, const Field *field) {
    const RowContext *context = &self->context;
    uint32_t node = context->nodes.items[0];
    const Type *type = script ? script : open_scene_kind(context->scene, node);
    const Field *own =
        field->owner ? type_field(type, field->info->name, field->owner->built_in) : field;
    return own && open_scene_can_set(context->scene, node, type, own);
}

static void add_row(Inspector *self, GtkWidget *box, const Type *script, const Field *field) {
    if (is_offered(self, script, field)) {
        GtkWidget *row = field_row_new(&self->context, script, field);
        g_ptr_array_add(self->rows, row);
        gtk_box_append(GTK_BOX(box), row);
    }
}

static bool is_everyday(const Field *field) {
    static const char *const names[] = {"position", "rotation", "scale", "color", "visible", NULL};
    return field->owner->base || g_strv_contains(names, field->info->name);
}

// Making a row takes time, so these are made only when they are to be seen.
static void on_more(Inspector *self) {
    GtkWidget *box = gtk_expander_get_child(GTK_EXPANDER(self->more));
    self->shows_more = gtk_expander_get_expanded(GTK_EXPANDER(self->more));
    if (self->shows_more && !box && !self->idle) {
        box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3,
                           "margin-top", 3, NULL);
        VEC_EACH (inspection_kind(self->context.scene, &self->context.nodes)->fields, field) {
            if (!is_everyday(field)) {
                add_row(self, box, NULL, field);
            }
        }
        add_row(self, box, NULL, &key_group);
        gtk_expander_set_child(GTK_EXPANDER(self->more), box);
    }
}

static void add_level(Inspector *self, const Type *kind, const Type *level) {
    if (level->base) {
        add_level(self, kind, level->base);
    }
    bool has_fields = vec_find(kind->fields, field, field->owner == level);
    GtkWidget *heading = has_fields || (level == kind && !kind->built_in)
                             ? add_heading(self, level->name, level->help)
                             : NULL;
    if (heading && !level->built_in) {
        add_button(heading, NULL, "Open its code", G_CALLBACK(on_open_type), self, level->c_name);
    }
    VEC_EACH (kind->fields, field) {
        if (field->owner == level && is_everyday(field)) {
            add_row(self, self->column, NULL, field);
        }
    }
    if (!level->base) {
        self->shows_more |= kind->built_in && ((const LtNode *)kind->defaults)->body;
        self->more = g_object_new(GTK_TYPE_EXPANDER, "label", "Hitbox, layers and groups",
                                  "expanded", self->shows_more, NULL);
        g_signal_connect_swapped(self->more, "notify::expanded", G_CALLBACK(on_more), self);
        gtk_box_append(GTK_BOX(self->column), self->more);
        on_more(self);
    }
}

typedef enum { SCRIPT_ADD, SCRIPT_REMOVE, SCRIPT_UP, SCRIPT_DOWN } ScriptEdit;

static bool edit_script_of(OpenScene *scene, uint32_t node, const char *name, ScriptEdit edit,
                           Problems *problems) {
    SCOPED_VEC SceneScripts scripts = open_scene_scripts(scene, node);
    uint32_t place = 0, count = scripts.count;
    while (place < count && !text_same_name(scripts.items[place].name, name)) {
        place++;
    }
    if (edit == SCRIPT_ADD) {
        return place < count || open_scene_add_script(scene, node, name, problems);
    }
    uint32_t goal = edit == SCRIPT_UP ? place - 1 : place + 1;
    return edit == SCRIPT_REMOVE
               ? open_scene_remove_script(scene, node, name, problems)
               : goal >= count || open_scene_move_script(scene, node, name, goal, problems);
}

static void edit_script(Inspector *self, const char *name, ScriptEdit edit) {
    static const char *const labels[] = {"Add script", "Remove script", "Move script",
                                         "Move script"};
    const RowContext *context = &self->context;
    Problems problems = {0};
    bool ok = true;
    if (context->is_quiet) {
        return;
    }
    open_scene_begin(context->scene, labels[edit]);
    for (uint32_t i = 0; ok && i < context->nodes.count; i++) {
        ok = edit_script_of(context->scene, context->nodes.items[i], name, edit, &problems);
    }
    open_scene_end(context->scene, ok);
    editor_report(context->editor, &problems);
}

static void on_script_up(GtkButton *button, Inspector *self) {
    edit_script(self, subject_of(button), SCRIPT_UP);
}

static void on_script_down(GtkButton *button, Inspector *self) {
    edit_script(self, subject_of(button), SCRIPT_DOWN);
}

static void on_script_remove(GtkButton *button, Inspector *self) {
    edit_script(self, subject_of(button), SCRIPT_REMOVE);
}

static void list_scripts(GPtrArray *names, const SceneScripts *except) {
    g_ptr_array_add(names, g_strdup(new_script));
    VEC_EACH (types_current()->ordered, type) {
        bool is_there = vec_find(*except, script, script->type == *type);
        if ((*type)->is_script && !(*type)->code_only && !is_there) {
            g_ptr_array_add(names, g_strdup((*type)->name));
        }
    }
}

static void list_first_scripts(void *user G_GNUC_UNUSED, GPtrArray *names) {
    g_ptr_array_add(names, g_strdup(no_script));
    list_scripts(names, &(SceneScripts){0});
}

static void list_lacking_scripts(void *user, GPtrArray *names) {
    const RowContext *context = &((Inspector *)user)->context;
    SCOPED_VEC SceneScripts present = inspection_scripts(context->scene, &context->nodes);
    list_scripts(names, &present);
}

static gboolean rebuild(void *user);

// A new script is chosen just as the types have changed, before the rows have been made again.
static void catch_up(Inspector *self) {
    if (self->idle) {
        g_source_remove(self->idle);
        rebuild(self);
    }
}

static void choose_first_script(void *user, const char *name) {
    Inspector *self = user;
    Problems problems = {0};
    catch_up(self);
    if (g_str_equal(name, new_script)) {
        ask_for_new_script(self->context.editor, self->scroller, choose_first_script, self);
    } else if (!self->context.is_quiet && self->context.nodes.count) {
        inspection_set_first_script(self->context.scene, &self->context.nodes,
                                    g_str_equal(name, no_script) ? NULL : name, &problems);
    }
    editor_report(self->context.editor, &problems);
}

static void choose_added_script(void *user, const char *name) {
    Inspector *self = user;
    catch_up(self);
    if (g_str_equal(name, new_script)) {
        ask_for_new_script(self->context.editor, self->scroller, choose_added_script, self);
    } else if (self->context.nodes.count) {
        edit_script(self, name, SCRIPT_ADD);
    }
}

static void add_script(Inspector *self, const SceneScripts *scripts, uint32_t place) {
    const SceneScript *script = &scripts->items[place];
    GtkWidget *heading = add_heading(self, script->name, script->type ? script->type->help : NULL);
    if (script->type && !script->type->built_in) {
        add_button(heading, NULL, "Open its code", G_CALLBACK(on_open_type), self,
                   script->type->c_name);
    }
    if (!script->is_inherited && scripts->count > 1) {
        gtk_widget_set_sensitive(add_button(heading, "go-up-symbolic", "Run it sooner",
                                            G_CALLBACK(on_script_up), self, script->name),
                                 place && !script[-1].is_inherited);
        gtk_widget_set_sensitive(add_button(heading, "go-down-symbolic", "Run it later",
                                            G_CALLBACK(on_script_down), self, script->name),
                                 place + 1 < scripts->count);
    }
    if (!script->is_inherited) {
        add_button(heading, "user-trash-symbolic", "Remove it", G_CALLBACK(on_script_remove), self,
                   script->name);
    }
    if (!script->type) {
        add_remark(self, "The code has no such script now. Its values stay in the file.",
                   "warning");
        return;
    }
    VEC_EACH (script->type->fields, field) {
        add_row(self, self->column, script->type, field);
    }
}

static const char *first_script_label(const RowContext *context) {
    const char *label = NULL;
    VEC_EACH (context->nodes, node) {
        SCOPED_VEC SceneScripts scripts = open_scene_scripts(context->scene, *node);
        const char *own = scripts.count ? scripts.items[0].name : no_script;
        label = !label || g_str_equal(label, own) ? own : "mixed";
    }
    return label;
}

static void add_scripts(Inspector *self) {
    SCOPED_VEC SceneScripts scripts = inspection_scripts(self->context.scene, &self->context.nodes);
    GtkWidget *row = labelled_row_new("Script"),
              *first = chooser_new(list_first_scripts, choose_first_script, self);
    g_object_set(first, "label", first_script_label(&self->context), "hexpand", TRUE, "sensitive",
                 !scripts.count || !scripts.items[0].is_inherited, NULL);
    gtk_box_append(GTK_BOX(row), first);
    gtk_box_append(GTK_BOX(self->column),
                   g_object_new(GTK_TYPE_SEPARATOR, "margin-top", 4, "margin-bottom", 4, NULL));
    gtk_box_append(GTK_BOX(self->column), row);
    for (uint32_t i = 0; i < scripts.count; i++) {
        add_script(self, &scripts, i);
    }
    if (scripts.count) {
        GtkWidget *more = chooser_new(list_lacking_scripts, choose_added_script, self);
        g_object_set(more, "label", "Add script", "margin-top", 6, NULL);
        gtk_box_append(GTK_BOX(self->column), more);
    }
}

static void on_name(Inspector *self, GtkEditable *entry) {
    const RowContext *context = &self->context;
    const char *name = gtk_editable_get_text(entry);
    if (!context->is_quiet &&
        !g_str_equal(name, open_scene_name(context->scene, context->nodes.items[0])) &&
        !editor_rename(context->editor, context->nodes.items[0], name)) {
        gtk_editable_set_text(entry, open_scene_name(context->scene, context->nodes.items[0]));
    }
}

static void add_identity(Inspector *self) {
    const RowContext *context = &self->context;
    uint32_t node = context->nodes.items[0];
    const DocNode *written = open_scene_node(context->scene, node);
    if (context->nodes.count > 1) {
        add_remark(self, lt_intern("%u nodes", context->nodes.count), "heading");
        return;
    }
    if (is_offered(self, NULL, &key_name)) {
        GtkWidget *row = labelled_row_new("name");
        GtkWidget *entry =
            g_object_new(GTK_TYPE_ENTRY, "text", open_scene_name(context->scene, node), "hexpand",
                         TRUE, "width-chars", 3, "enable-undo", FALSE, NULL);
        entry_on_commit(entry, G_CALLBACK(on_name), self);
        gtk_box_append(GTK_BOX(row), entry);
        gtk_box_append(GTK_BOX(self->column), row);
    }
    if (written->component.text) {
        add_button(add_heading(self, lt_intern("Instance of %s", written->component.text),
                               "Values in bright letters override the component's."),
                   NULL, "Open the component", G_CALLBACK(on_open_component), self,
                   written->component.text);
    } else if (written->kind.text && !type_as_written(written->kind.text) &&
               !preview_is_building(editor_preview(context->editor))) {
        add_remark(self,
                   lt_intern("The code has no kind %s now. Its values stay in the file.",
                             written->kind.text),
                   "warning");
    }
}

static void focus_wanted(Inspector *self) {
    g_autofree char *key = g_steal_pointer(&self->wanted_key);
    for (int pass = 0; key && self->more && pass < 2; pass++) {
        for (guint i = 0; i < self->rows->len; i++) {
            if (field_row_is_for(self->rows->pdata[i], key)) {
                field_row_focus(self->rows->pdata[i]);
                return;
            }
        }
        const Field *field = type_field(type_by_name("LtNode"), key, true);
        gtk_expander_set_expanded(GTK_EXPANDER(self->more), self->shows_more || field);
    }
}

static gboolean rebuild(void *user) {
    Inspector *self = user;
    RowContext *context = &self->context;
    self->idle = 0;
    // GTK would pass it on to the name, where a tool's key would rename the node.
    GtkRoot *root = gtk_widget_get_root(self->column);
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    if (focus && gtk_widget_is_ancestor(focus, self->column)) {
        gtk_root_set_focus(root, NULL);
    }
    box_clear(self->column);
    g_ptr_array_set_size(self->rows, 0);
    self->more = NULL;
    context->scene = editor_scene(context->editor);
    context->nodes.count = 0;
    for (uint32_t i = 0; context->scene && i < open_scene_selection(context->scene)->count; i++) {
        vec_push(context->nodes, open_scene_selection(context->scene)->items[i]);
    }
    if (context->nodes.count) {
        const Type *kind = inspection_kind(context->scene, &context->nodes);
        add_identity(self);
        if (context->nodes.count == 1) {
            unknown_key_rows_add(context, self->column);
        }
        add_level(self, kind, kind);
        add_scripts(self);

    } else {
        add_remark(self, "Select a node to see its fields.", "dim-label");
    }
    context->is_quiet = false;
    focus_wanted(self);
    return G_SOURCE_REMOVE;
}

// Later, as the widget that made the change may be among those that go.
static void rebuild_soon(GtkWidget *widget) {
    Inspector *self = inspector_of(widget);
    self->context.is_quiet = true;
    if (!self->idle) {
        self->idle = g_idle_add_full(G_PRIORITY_HIGH_IDLE, rebuild, self, NULL);
    }
}

static void on_scene_changed(GtkWidget *widget, OpenScene *scene, guint changes) {
    Inspector *self = inspector_of(widget);
    if (scene != self->context.scene || self->idle) {
        return;
    }
    const Numbers *now = open_scene_selection(scene), *shown = &self->context.nodes;
    if (changes & SCENE_TREE || now->count != shown->count ||
        (now->count && memcmp(now->items, shown->items, now->count * sizeof *now->items) != 0)) {
        rebuild_soon(widget);
        return;
    }
    for (guint i = 0; changes & SCENE_VALUES && i < self->rows->len; i++) {
        field_row_refresh(self->rows->pdata[i]);
    }
}

static void on_reveal(GtkWidget *widget, guint node G_GNUC_UNUSED, const char *key) {
    Inspector *self = inspector_of(widget);
    g_free(self->wanted_key);
    self->wanted_key = g_strdup(key);
    if (!self->idle) {
        focus_wanted(self);
    }
}

static void on_unrealize(GtkWidget *widget) {
    Inspector *self = inspector_of(widget);
    self->context.is_quiet = true;
    g_clear_handle_id(&self->idle, g_source_remove);
}

static void inspector_free(void *data) {
    g_autofree Inspector *self = data;
    g_clear_handle_id(&self->idle, g_source_remove);
    g_ptr_array_unref(self->rows);
    vec_free(self->context.nodes);
    g_free(self->wanted_key);
}

GtkWidget *inspector_new(EditorState *editor) {
    g_autoptr(GtkCssProvider) css = gtk_css_provider_new();
    gtk_css_provider_load_from_data(css, style, -1);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(css),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    Inspector *self = g_new(Inspector, 1);
    *self = (Inspector){.context.editor = editor, .rows = g_ptr_array_new()};
    self->column = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3,
                                "margin-start", 10, "margin-end", 6, "margin-top", 8,
                                "margin-bottom", 8, NULL);
    GtkWidget *widget = self->scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->column, "hscrollbar-policy",
                     GTK_POLICY_NEVER, "width-request", 280, "vexpand", TRUE, NULL);
    g_object_set(gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(widget)), "scroll-to-focus",
                 TRUE, NULL);
    gtk_widget_add_css_class(widget, "inspector");
    g_object_set_data_full(G_OBJECT(widget), "inspector", self, inspector_free);
    g_signal_connect(widget, "unrealize", G_CALLBACK(on_unrealize), NULL);
    g_signal_connect(widget, "realize", G_CALLBACK(rebuild_soon), NULL);
    follow_signal(editor, "scene-switched", rebuild_soon, widget);
    follow_signal(editor, "depth-changed", rebuild_soon, widget);
    follow_signal(editor, "types-changed", rebuild_soon, widget);
    follow_signal(editor, "scene-changed", on_scene_changed, widget);
    follow_signal(editor, "reveal", on_reveal, widget);
    return widget;
}
