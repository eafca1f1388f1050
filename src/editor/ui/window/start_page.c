// What the window shows until it has a project: recent ones, and ways to make or find another.
#include "editor/model/document/new_files.h"
#include "editor/ui/widgets/dialog.h"
#include "editor/ui/window/window.h"
#include "tools/project/template.h"

enum { MOST_RECENT = 8 };

// They are kept as URIs, since a key file holds only UTF-8.
static GStrv recent_uris(void) {
    return g_key_file_get_string_list(preferences(), "start", "recent", NULL, NULL);
}

void start_page_remember(const Project *project) {
    g_auto(GStrv) before = recent_uris();
    g_autofree char *own = g_filename_to_uri(project->folder, NULL, NULL);
    const char *uris[MOST_RECENT] = {own};
    size_t count = 1;
    for (char **each = before; each && *each && count < MOST_RECENT; each++) {
        if (!g_str_equal(*each, own)) {
            uris[count++] = *each;
        }
    }
    g_key_file_set_string_list(preferences(), "start", "recent", uris, count);
    preferences_save();
}

static OpenProject *open_project; // A process has one window.

static void open_or_say_why(EditorWindow *window, const char *folder) {
    SCOPED_PROBLEMS problems = {0};
    open_project(window, folder, &problems);
    if (problems.errors) {
        g_autofree char *text = g_strchomp(problems_take_text(&problems));
        Dialog *dialog = dialog_new(GTK_WIDGET(window), "The Project Cannot Be Opened", text, NULL);
        dialog_add_button(dialog, "_Close", NULL, NULL);
        dialog_show(dialog);
    }
}

static void on_folder_chosen(GtkFileChooser *chooser, int response, GtkWidget *asker) {
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    g_autofree char *folder = file ? g_file_get_path(file) : NULL;
    if (folder && GTK_IS_EDITABLE(asker)) {
        g_autofree char *shown = g_filename_display_name(folder);
        gtk_editable_set_text(GTK_EDITABLE(asker), shown);
    } else if (folder) {
        open_or_say_why((EditorWindow *)(asker), folder);
    }
    g_object_unref(chooser);
}

// An entry takes the folder's path, and the window opens it.
static void choose_folder(GtkWidget *asker) {
    GtkFileChooserNative *chooser =
        gtk_file_chooser_native_new("Choose a Folder", GTK_WINDOW(gtk_widget_get_root(asker)),
                                    GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, "_Choose", NULL);
    g_signal_connect_object(chooser, "response", G_CALLBACK(on_folder_chosen), asker, 0);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static void create_project(Dialog *dialog, void *window, Problems *problems) {
    g_autofree char *name =
        g_strstrip(g_strdup(gtk_editable_get_text(dialog_kept(dialog, "name"))));
    const char *place = gtk_editable_get_text(dialog_kept(dialog, "place"));
    GtkStringObject *template = gtk_drop_down_get_selected_item(dialog_kept(dialog, "template"));
    g_autofree char *typed =
        g_build_filename(place + (*place == '~' ? 1 + (place[1] == '/') : 0), name, NULL);
    g_autofree char *folder = g_canonicalize_filename(typed, g_get_home_dir());
    if (!*name || *name == '.' || strchr(name, '/')) {
        problems_error(problems, (Place){0}, "give a name for its folder, such as my-game");
    } else if (!template) {
        problems_error(problems, (Place){0}, "no templates are installed; install Lathe again");
    } else if (template_copy(gtk_string_object_get_string(template), folder, problems)) {
        open_project(window, folder, problems);
    }
}

static void ask_for_project(GtkWidget *window) {
    if (dialog_is_open(window)) {
        return;
    }
    g_auto(GStrv) names = new_project_templates();
    g_autofree char *here = g_get_current_dir();
    Dialog *dialog = dialog_new(window, "New Project", NULL, window);
    dialog_keep(dialog, "name", dialog_add_entry(dialog, "Name", "my-game"));
    GtkEditable *place = dialog_add_entry(dialog, "In folder", here);
    g_object_set(place, "secondary-icon-name", "folder-open-symbolic",
                 "secondary-icon-tooltip-text", "Choose a Folder", NULL);
    g_signal_connect(place, "icon-release", G_CALLBACK(choose_folder), NULL);
    dialog_keep(dialog, "place", place);
    GtkWidget *templates = gtk_drop_down_new_from_strings((const char *const *)names);
    dialog_add(dialog, "Template", templates);
    dialog_keep(dialog, "template", templates);
    dialog_add_button(dialog, "_Cancel", NULL, NULL);
    dialog_add_button(dialog, "C_reate", "suggested-action", create_project);
    dialog_show(dialog);
}

static void on_recent(EditorWindow *window, GObject *row) {
    open_or_say_why(window, g_object_get_data(row, "folder"));
}

// NULL if there are none.
static GtkWidget *recent_list_new(EditorWindow *window) {
    g_auto(GStrv) uris = recent_uris();
    GtkWidget *list = NULL;
    for (char **uri = uris; uri && *uri; uri++) {
        g_autofree char *folder = g_filename_from_uri(*uri, NULL, NULL);
        if (!folder || !g_file_test(lt_intern("%s/lathe.toml", folder), G_FILE_TEST_EXISTS)) {
            continue;
        }
        if (!list) {
            list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
            g_signal_connect_swapped(list, "row-activated", G_CALLBACK(on_recent), window);
        }
        g_autofree char *name = g_filename_display_basename(folder);
        GtkWidget *text = column_of(2, plain_label(name, NULL),
                                    styled(plain_label(folder, "dim-label"), "caption"), NULL);
        GtkWidget *line = row_of(12, gtk_image_new_from_icon_name("folder-symbolic"), text, NULL);
        g_object_set(line, "margin-start", 12, "margin-end", 12, "margin-top", 8, "margin-bottom",
                     8, NULL);
        GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line, NULL);
        g_object_set_data(G_OBJECT(row), "folder", (char *)text_intern(folder));
        gtk_list_box_append(GTK_LIST_BOX(list), row);
    }
    return list ? column_of(8, plain_label("Recent projects", "heading"),
                            styled(list, "boxed-list"), NULL)
                : NULL;
}

static GtkWidget *start_button(EditorWindow *window, const char *label, const char *keys,
                               void (*run)(GtkWidget *window)) {
    GtkWidget *button = styled(gtk_button_new_with_label(label), "pill");
    GtkShortcutController *shortcuts =
        g_object_new(GTK_TYPE_SHORTCUT_CONTROLLER, "scope", GTK_SHORTCUT_SCOPE_GLOBAL, NULL);
    gtk_shortcut_controller_add_shortcut(shortcuts,
                                         gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys),
                                                          gtk_signal_action_new("clicked")));
    gtk_widget_add_controller(button, GTK_EVENT_CONTROLLER(shortcuts));
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(run), window);
    return button;
}

GtkWidget *start_page_new(EditorWindow *window, OpenProject *open) {
    open_project = open;
    GtkWidget *create = start_button(window, "New Project…", "<Control>n", ask_for_project);
    GtkWidget *buttons =
        row_of(12, styled(create, "suggested-action"),
               start_button(window, "Open a Folder…", "<Control>o", choose_folder), NULL);
    gtk_widget_set_halign(buttons, GTK_ALIGN_CENTER);
    GtkWidget *clamp = g_object_new(ADW_TYPE_CLAMP, "maximum-size", 480, "child",
                                    column_of(32, buttons, recent_list_new(window), NULL), NULL);
    return column_of(0, styled(adw_header_bar_new(), "flat"),
                     g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", "lathe", "title", "Lathe",
                                  "description", "Make a game in C, and change it while it runs.",
                                  "vexpand", TRUE, "child", clamp, NULL),
                     NULL);
}
