// The project's input actions, and the keys and buttons of each.
#include "editor/ui/window/settings_dialog.h"

#include "editor/ui/panels/field_row.h"
#include "editor/ui/widgets/chooser.h"
#include "editor/ui/widgets/widgets.h"
#include "runtime/world/input/controls.h"
#include "tools/refactor/settings_edit.h"

G_DECLARE_FINAL_TYPE(InputPage, input_page, LATHE, INPUT_PAGE, GtkBox)

struct _InputPage {
    GtkBox parent_instance;
    EditorState *editor;
    Dialog *dialog;
    GtkWidget *rows;
};

DEFINE_PLAIN_WIDGET(InputPage, input_page, GTK_TYPE_BOX)

typedef struct {
    InputPage *page;
    const char *action; // Interned.
} ActionRow;

static void save(const InputPage *self, const char *action, const char *const *controls) {
    FilePlan plan = {0};
    Problems problems = {0};
    settings_plan_action(&plan, editor_project(self->editor), action, controls, &problems);
    settings_dialog_apply(self->dialog, &plan, action, &problems);
}

static void change(const ActionRow *row, Control control, bool adds) {
    const Action *action =
        settings_action(&editor_project(row->page->editor)->settings, row->action);
    const char *names[MOST_BINDINGS + 2] = {0};
    int count = 0;
    for (int i = 0; action && i < action->controls[0].count; i++) {
        if (action->controls[0].items[i] != control) {
            names[count++] = control_name(action->controls[0].items[i]);
        }
    }
    names[count] = adds ? control_name(control) : NULL;
    save(row->page, row->action, names);
}

static void on_chip_clicked(GObject *chip, const ActionRow *row) {
    change(row, GPOINTER_TO_INT(g_object_get_data(chip, "control")), false);
}

static void list_controls(void *user G_GNUC_UNUSED, GPtrArray *names) {
    for (int i = 0; i < CONTROL_COUNT;
         i++) { // A mouse's and a pad's first, as keys can be pressed.
        const char *name = control_name((i + CONTROL_MOUSE) % CONTROL_COUNT);
        if (name) {
            g_ptr_array_add(names, g_strdup(name));
        }
    }
}

static void on_control_chosen(void *row, const char *name) {
    change(row, control_named(name), true);
}

// A control is a place on the keyboard, whatever its layout. GTK gives Linux's number for that,
// plus 8.
static Control control_at(guint code) {
    static const uint8_t usages[] = {
        0,  41, 30,  31, 32,  33,  34, 35, 36, 37, 38,  39, 45, 46, 42, 43, 20,  26, 8,
        21, 23, 28,  24, 12,  18,  19, 47, 48, 40, 224, 4,  22, 7,  9,  10, 11,  13, 14,
        15, 51, 52,  53, 225, 49,  29, 27, 6,  25, 5,   17, 16, 54, 55, 56, 229, 85, 226,
        44, 57, 58,  59, 60,  61,  62, 63, 64, 65, 66,  67, 83, 71, 95, 96, 97,  86, 92,
        93, 94, 87,  89, 90,  91,  98, 99, 0,  0,  100, 68, 69, 0,  0,  0,  0,   0,  0,
        0,  88, 228, 84, 70,  230, 0,  74, 82, 75, 80,  79, 77, 81, 78, 73, 76};
    return code - 8 < COUNT_OF(usages) && control_name(usages[code - 8]) ? usages[code - 8]
                                                                         : CONTROL_NONE;
}

static gboolean on_key(GtkEventController *keys, guint key G_GNUC_UNUSED, guint code,
                       GdkModifierType held G_GNUC_UNUSED, const ActionRow *row) {
    if (control_at(code)) {
        gtk_popover_popdown(GTK_POPOVER(gtk_event_controller_get_widget(keys)));
        change(row, control_at(code), true);
    }
    return TRUE;
}

static GtkWidget *key_button_new(ActionRow *row) {
    GtkWidget *popover = g_object_new(
        GTK_TYPE_POPOVER, "child",
        g_object_new(GTK_TYPE_BUTTON, "label", "Press a key", "has-frame", FALSE, NULL), NULL);
    GtkEventController *keys =
        g_object_new(GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key), row);
    gtk_widget_add_controller(popover, keys);
    return g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "input-keyboard-symbolic", "popover",
                        popover, "tooltip-text", "Add a key by pressing it", "has-frame", FALSE,
                        "valign", GTK_ALIGN_CENTER, NULL);
}

static void remove_action(const ActionRow *row) {
    save(row->page, row->action, NULL);
}

static GtkWidget *action_row_new(InputPage *self, const Action *action) {
    ActionRow *row = g_memdup2(&(ActionRow){self, action->name}, sizeof *row);
    GtkWidget *box = labelled_row_new(action->name), *chips = row_of(4, NULL),
              *chooser = chooser_new(list_controls, on_control_chosen, row);
    for (int i = 0; i < action->controls[0].count; i++) {
        GtkWidget *chip = styled(gtk_button_new_with_label(
                                     lt_intern("%s ×", control_name(action->controls[0].items[i]))),
                                 "chip");
        g_object_set_data(G_OBJECT(chip), "control", GINT_TO_POINTER(action->controls[0].items[i]));
        g_signal_connect(chip, "clicked", G_CALLBACK(on_chip_clicked), row);
        gtk_box_append(GTK_BOX(chips), chip);
    }
    g_object_set(chooser, "icon-name", "input-gaming-symbolic", "has-frame", FALSE, "tooltip-text",
                 "Add a button or a key from a list", NULL);
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", chips, "vscrollbar-policy",
                                GTK_POLICY_NEVER, "hexpand", TRUE, NULL));
    gtk_box_append(GTK_BOX(box), key_button_new(row));
    gtk_box_append(GTK_BOX(box), chooser);
    gtk_box_append(GTK_BOX(box),
                   callback_button("user-trash-symbolic",
                                   "Remove it. One that every game has goes back to its defaults.",
                                   G_CALLBACK(remove_action), row));
    gtk_widget_set_margin_end(box, 12);
    g_object_set_data_full(G_OBJECT(box), "row", row, g_free);
    return box;
}

static int by_name(const void *a, const void *b) {
    return g_ascii_strcasecmp(((const Action *)a)->name, ((const Action *)b)->name);
}

static gboolean fill(void *user) {
    InputPage *self = user;
    GtkRoot *root = gtk_widget_get_root(self->rows);
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    if (focus && gtk_widget_is_ancestor(focus, self->rows)) { // Keys are to stay with the dialog.
        gtk_widget_grab_focus(gtk_widget_get_last_child(GTK_WIDGET(self)));
    }
    box_clear(self->rows);
    SCOPED_VEC VEC(Action) actions = {0};
    vec_push_all(actions, editor_project(self->editor)->settings.actions);
    vec_sort(actions, by_name);
    VEC_EACH (actions, action) {
        gtk_box_append(GTK_BOX(self->rows), action_row_new(self, action));
    }
    return G_SOURCE_REMOVE;
}

// Later, as the widget that made the change is among those that go.
static void fill_soon(InputPage *self) {
    g_idle_add_full(G_PRIORITY_HIGH_IDLE, fill, g_object_ref(self), g_object_unref);
}

static void add_action(const InputPage *self, GtkEditable *entry) {
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(entry)));
    if (*name && !settings_action(&editor_project(self->editor)->settings, text_intern(name))) {
        save(self, name, (const char *[]){NULL});
    }
    gtk_editable_set_text(entry, "");
}

GtkWidget *settings_input_page_new(EditorState *editor, Dialog *dialog) {
    InputPage *self = g_object_new(input_page_get_type(), "orientation", GTK_ORIENTATION_VERTICAL,
                                   "spacing", 8, NULL);
    self->editor = editor;
    self->dialog = dialog;
    self->rows = column_of(4, NULL);
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "placeholder-text", "A new action's name, and then Enter",
                     "name", "new action", NULL);
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(add_action), self);
    gtk_box_append(GTK_BOX(self), scroller_of(self->rows));
    gtk_box_append(GTK_BOX(self), entry);
    follow_signal(editor, "project-changed", fill_soon, self);
    fill(self);
    return GTK_WIDGET(self);
}
