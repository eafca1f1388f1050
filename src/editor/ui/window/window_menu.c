// One table of commands gives the menus, the shortcuts and the window that lists them.
#include "editor/ui/widgets/dialog.h"
#include "editor/ui/window/window_parts.h"

typedef enum {
    STARTS_SECTION = 1,
    YIELDS_TO_TEXT = 2, // Its keys belong to any text that has the focus.
    ON_NODES = 4,       // It is in the scene tree's menu.
    MAKES_FILE = 8,
    UNLISTED = 16,   // It is in no menu.
    IS_HISTORY = 32, // Its keys belong only to an entry that keeps a history of its own.
    ARRANGES = 64,   // It is in a submenu for those.
} CommandFlags;

typedef struct {
    const char *group, *label;
    const char *action; // NULL for keys that a panel takes by itself.
    const char *keys;   // Alternatives are parted by spaces.
    CommandFlags flags;
} Command;

#define EDITING (YIELDS_TO_TEXT | ON_NODES)

static const Command commands[] = {
    {"File", "New Scene…", "win.new-scene", "<Control>n", MAKES_FILE},
    {"File", "New Component…", "win.new-component", "<Control><Shift>n", MAKES_FILE},
    {"File", "New Script…", "win.new-script", "<Control><Alt>n", MAKES_FILE},
    {"File", "New Shader…", "win.new-shader", "<Control><Alt>h", MAKES_FILE},
    {"File", "New Folder…", "win.new-folder", NULL, MAKES_FILE},
    {"File", "Import…", "win.import", "<Control>i", MAKES_FILE},
    {"File", "Open…", "win.open", "<Control>o", STARTS_SECTION},
    {"File", "Save", "win.save", "<Control>s", 0},
    {"File", "Save As…", "win.save-as", "<Control><Shift>s", 0},
    {"File", "Save All", "win.save-all", "<Control><Alt>s", 0},
    {"File", "Export…", "win.export", "<Control><Shift>e", STARTS_SECTION},
    {"File", "Project Settings…", "win.settings", "<Control>comma", 0},
    {"File", "Preferences…", "win.preferences", NULL, 0},
    {"File", "Close Tab", "win.close-tab", "<Control>w", STARTS_SECTION},
    {"File", "Close Project", "win.close-project", "<Control><Shift>q", 0},
    {"File", "Quit", "win.quit", "<Control>q", 0},

    {"Edit", "Undo", "win.undo", "<Control>z", IS_HISTORY},
    {"Edit", "Redo", "win.redo", "<Control><Shift>z <Control>y", IS_HISTORY},
    {"Edit", "Cut", "win.cut", "<Control>x", EDITING | STARTS_SECTION},
    {"Edit", "Copy", "win.copy", "<Control>c", EDITING},
    {"Edit", "Paste", "win.paste", "<Control>v", EDITING},
    {"Edit", "Paste as Child", "win.paste-into", "<Control><Shift>v", EDITING},
    {"Edit", "Duplicate", "win.duplicate", "<Control>d", EDITING},
    {"Edit", "Delete", "win.delete", "Delete", EDITING},
    {"Edit", "Select All", "win.select-all", "<Control>a", YIELDS_TO_TEXT | STARTS_SECTION},

    {"Edit", "Find in Project…", "win.find-in-project", "<Control><Shift>f", 0},
    {"Node", "Add Node…", "win.add-node", "<Control><Shift>a", ON_NODES | STARTS_SECTION},
    {"Node", "Rename", "win.rename", "F2", EDITING},
    {"Node", "Hide or Show", "win.hide", "<Control>h", EDITING},
    {"Node", "Move Up", "win.move-up", "<Alt>Up", EDITING},
    {"Node", "Move Down", "win.move-down", "<Alt>Down", EDITING},
    {"Node", "Fit the Hitbox to the Picture", "view.fit-hitbox", NULL, ON_NODES | STARTS_SECTION},
    {"Node", "Left Edges", "view.arrange(0)", NULL, ON_NODES | ARRANGES},
    {"Node", "Centres", "view.arrange(1)", NULL, ON_NODES | ARRANGES},
    {"Node", "Right Edges", "view.arrange(2)", NULL, ON_NODES | ARRANGES},
    {"Node", "Equal Gaps Across", "view.arrange(3)", NULL, ON_NODES | ARRANGES},
    {"Node", "Tops", "view.arrange(4)", NULL, ON_NODES | ARRANGES},
    {"Node", "Middles", "view.arrange(5)", NULL, ON_NODES | ARRANGES},
    {"Node", "Bottoms", "view.arrange(6)", NULL, ON_NODES | ARRANGES},
    {"Node", "Equal Gaps Down", "view.arrange(7)", NULL, ON_NODES | ARRANGES},
    {"Node", "Make Component…", "win.make-component", NULL, ON_NODES | STARTS_SECTION},
    {"Node", "Open Component", "win.open-component", NULL, ON_NODES},
    {"Node", "Open Script", "win.open-script", NULL, ON_NODES},

    {"View", "Fit", "view.fit", NULL, 0},
    {"View", "Zoom In", "view.zoom-in", "<Control>equal <Control>plus", 0},
    {"View", "Zoom Out", "view.zoom-out", "<Control>minus", 0},
    {"View", "Actual Size", "view.zoom-reset", "<Control>0", 0},
    {"View", "Grid", "view.grid", "<Control>g", YIELDS_TO_TEXT | STARTS_SECTION},
    {"View", "Snap", "view.snap", "<Control><Shift>g", YIELDS_TO_TEXT},
    {"View", "Hitboxes", "view.hitboxes", NULL, 0},
    {"View", "3D", "view.3d", "<Control>3", STARTS_SECTION},
    {"View", "Game's Camera", "view.camera", NULL, 0},
    {"View", "Orthographic", "view.orthographic", NULL, 0},
    {"View", "Local Axes", "view.local", NULL, 0},
    {"View", "Bottom Panel", "win.toggle-bottom", "<Control>j", STARTS_SECTION},
    {"View", "Light Theme", "win.light", NULL, 0},
    {"View", "Next Tab", "win.next-tab", "<Control>Page_Down <Control>Tab", UNLISTED},
    {"View", "Previous Tab", "win.previous-tab", "<Control>Page_Up", UNLISTED},

    {"Play", "Build Scripts", "win.build", "<Control>b", 0},
    {"Play", "Play the Game", "play.game", "F5", STARTS_SECTION},
    {"Play", "Play This Scene", "play.scene", "F6", 0},
    {"Play", "Play from Here", "play.here", "F7", 0},
    {"Play", "Open a Recording…", "play.recording", NULL, 0},
    {"Play", "Pause or Resume", "play.pause", "F4", STARTS_SECTION},
    {"Play", "Run One Step", "play.step", NULL, 0},
    {"Play", "Stop", "play.stop", "F8", 0},
    {"Play", "Step Over", "play.over", "F10", STARTS_SECTION},
    {"Play", "Step Into", "play.into", "F11", 0},
    {"Play", "Step Out", "play.out", "<Shift>F11", 0},
    {"Play", "Hot Reload", "play.hot-reload", NULL, STARTS_SECTION},

    {"Help", "Keyboard Shortcuts", "win.shortcuts", "F1 <Control>question", 0},
    {"Help", "About Lathe", "win.about", NULL, 0},

    {"Viewport", "Select and Move", NULL, "q", UNLISTED},
    {"Viewport", "Rotate", NULL, "e", UNLISTED},
    {"Viewport", "Scale", NULL, "r", UNLISTED},
    {"Viewport", "Fit", NULL, "f", UNLISTED},
    {"Viewport", "Nudge", NULL, "Left Right Up Down", UNLISTED},
    {"Viewport", "Fly in 3D, with the Right Button Held", NULL, "w a s d", UNLISTED},
    {"Viewport", "Front, Side, Top, Game's Camera", NULL, "1 3 7 0", UNLISTED},
    {"Viewport", "Orthographic", NULL, "5", UNLISTED},
    {"Viewport", "Cancel a Drag, or Stop Placing", NULL, "Escape", UNLISTED},

    {"Tiles", "Brush, Rectangle, Fill", NULL, "b r f", UNLISTED},
    {"Tiles", "Erase, Pick", NULL, "e i", UNLISTED},
    {"Tiles", "Flip Across, Flip Down, Turn", NULL, "x y z", UNLISTED},
    {"Code", "Complete", NULL, "<Control>space", UNLISTED},
    {"Code", "Add or Remove a Breakpoint", NULL, "F9", UNLISTED},
    {"Code", "Go to Definition", NULL, "F12", UNLISTED},
    {"Code", "Find Usages", NULL, "<Shift>F12", UNLISTED},
    {"Code", "Rename", NULL, "F2", UNLISTED},
    {"Code", "Format", NULL, "<Control><Shift>i", UNLISTED},
    {"Code", "Comment Lines", NULL, "<Control>slash", UNLISTED},
    {"Code", "Find", NULL, "<Control>f", UNLISTED},
    {"Code", "Replace", NULL, "<Control>h", UNLISTED},
    {"Code", "Go to Line", NULL, "<Control>l", UNLISTED},
};

static bool starts_group(size_t i) {
    return i == 0 || !g_str_equal(commands[i].group, commands[i - 1].group);
}

// Adds the commands of a group, or of any for NULL, that have all of `flags`.
static void fill_menu(GMenu *menu, const char *group, CommandFlags flags) {
    g_autoptr(GMenu) section = NULL, arranging = NULL;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const Command *command = &commands[i];
        if (command->flags & UNLISTED || (command->flags & flags) != flags ||
            (group && !g_str_equal(group, command->group))) {
            continue;
        }
        if (!section || command->flags & STARTS_SECTION) {
            g_clear_object(&section);
            section = g_menu_new();
            g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
        }
        if (command->flags & ARRANGES && !arranging) {
            arranging = g_menu_new();
            g_menu_append_submenu(section, "Align and Distribute", G_MENU_MODEL(arranging));
        }
        const char *keys = command->keys;
        menu_add(command->flags & ARRANGES ? arranging : section, command->label, command->action,
                 keys ? lt_intern("%.*s", (int)strcspn(keys, " "), keys) : NULL);
    }
}

GMenuModel *window_main_menu(void) {
    GMenu *menu = g_menu_new();
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (starts_group(i) && !(commands[i].flags & UNLISTED)) {
            g_autoptr(GMenu) group = g_menu_new();
            fill_menu(group, commands[i].group, 0);
            g_menu_append_submenu(menu, commands[i].group, G_MENU_MODEL(group));
        }
    }
    return G_MENU_MODEL(menu);
}

GMenuModel *window_node_menu(void) {
    GMenu *menu = g_menu_new();
    fill_menu(menu, "Node", ON_NODES);
    fill_menu(menu, "Edit", ON_NODES);
    return G_MENU_MODEL(menu);
}

GMenuModel *window_new_menu(void) {
    GMenu *menu = g_menu_new();
    fill_menu(menu, NULL, MAKES_FILE);
    return G_MENU_MODEL(menu);
}

static bool text_has_keys(GtkWidget *focus, const Command *command) {
    if (command->flags & IS_HISTORY) {
        return GTK_IS_TEXT(focus) &&
               !g_object_get_data(G_OBJECT(gtk_widget_get_parent(focus)), "edits-scene");
    }
    return command->flags & YIELDS_TO_TEXT &&
           (GTK_IS_TEXT(focus) || GTK_IS_TEXT_VIEW(focus) || GTK_IS_LABEL(focus));
}

static gboolean on_shortcut(GtkWidget *window, GVariant *arguments G_GNUC_UNUSED, void *user) {
    const Command *command = user;
    if (dialog_is_open(window) ||
        text_has_keys(gtk_window_get_focus(GTK_WINDOW(window)), command)) {
        return FALSE;
    }
    gtk_widget_activate_action(window, command->action, NULL);
    return TRUE;
}

// Keys for editing go to the focused panel first, so that Delete in the Timeline takes a key.
void window_add_shortcuts(EditorWindow *self) {
    GtkShortcutController *first =
        g_object_new(GTK_TYPE_SHORTCUT_CONTROLLER, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    GtkShortcutController *last = g_object_new(GTK_TYPE_SHORTCUT_CONTROLLER, NULL);
    for (const Command *each = commands; each < commands + COUNT_OF(commands); each++) {
        if (each->action && each->keys) {
            g_autofree char *keys = g_strdelimit(g_strdup(each->keys), " ", '|');
            gtk_shortcut_controller_add_shortcut(
                each->flags & YIELDS_TO_TEXT ? last : first,
                gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys),
                                 gtk_callback_action_new(on_shortcut, (void *)each, NULL)));
        }
    }
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(first));
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(last));
}

void window_show_shortcuts(EditorWindow *self) {
    enum { COLUMN_LINES = 25 };
    GtkWidget *columns = row_of(32, NULL), *column = NULL;
    int lines = 0;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const Command *command = &commands[i];
        if (starts_group(i) && (!column || lines >= COLUMN_LINES - 4)) {
            gtk_box_append(GTK_BOX(columns), column = column_of(4, NULL));
            lines = 0;
        }
        if (starts_group(i)) {
            GtkWidget *heading = plain_label(command->group, "heading");
            gtk_widget_set_margin_top(heading, lines++ ? 10 : 0);
            gtk_box_append(GTK_BOX(column), heading);
        }
        if (command->keys) {
            int length = (int)strcspn(command->keys, command->action ? " " : "");
            g_auto(GStrv) names = g_strsplit(lt_intern("%.*s", length, command->keys), " ", -1);
            GtkWidget *line = row_of(16, stretched(plain_label(command->label, NULL)), NULL);
            for (char **name = names; *name; name++) {
                guint key = 0;
                GdkModifierType held = 0;
                gtk_accelerator_parse(*name, &key, &held);
                g_autofree char *label = gtk_accelerator_get_label(key, held);
                gtk_box_append(GTK_BOX(line), plain_label(label, "dim-label"));
            }
            gtk_box_append(GTK_BOX(column), line);
            lines++;
        }
    }
    Dialog *dialog = dialog_new(GTK_WIDGET(self), "Keyboard Shortcuts", NULL, self);
    dialog_add(dialog, NULL, columns);
    dialog_add_button(dialog, "_Close", NULL, NULL);
    dialog_show(dialog);
}

void window_show_about(EditorWindow *self) {
    adw_show_about_window(GTK_WINDOW(self), "application-name", "Lathe", "application-icon",
                          "lathe", "version", LT_VERSION, "developer-name",
                          "A game engine and editor for games written in C", NULL);
}
