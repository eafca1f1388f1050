// A button with a searchable list of names.
#include "editor/ui/widgets/chooser.h"
#include "editor/ui/widgets/file_icon.h"
#include "editor/ui/widgets/widgets.h"
#include "tools/project/listing.h"
#include "tools/refactor/search.h"

enum { MOST_SHOWN = 200, SEARCH_FROM = 8 };

typedef struct {
    void (*list)(void *user, GPtrArray *names);
    void (*chosen)(void *user, const char *name);
    void *user;
    GtkWidget *popover, *search, *rows;
    EditorState *editor; // If the names are assets, which get thumbnails.
} Chooser;

static void fill(Chooser *chooser) {
    for (GtkWidget *row = NULL; (row = gtk_widget_get_first_child(chooser->rows));) {
        gtk_list_box_remove(GTK_LIST_BOX(chooser->rows), row);
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    chooser->list(chooser->user, names);
    gtk_widget_set_visible(chooser->search, names->len >= SEARCH_FROM);
    const char *wanted = gtk_editable_get_text(GTK_EDITABLE(chooser->search));
    for (guint i = 0, shown = 0; i < names->len && shown < MOST_SHOWN; i++) {
        if (g_utf8_validate(names->pdata[i], -1, NULL) && strcasestr(names->pdata[i], wanted)) {
            GtkWidget *line = row_of(
                8, g_object_new(GTK_TYPE_LABEL, "label", names->pdata[i], "xalign", 0.0, NULL),
                NULL);
            if (chooser->editor) {
                gtk_box_prepend(GTK_BOX(line), file_icon_new(chooser->editor, names->pdata[i], 32));
            }
            gtk_list_box_append(GTK_LIST_BOX(chooser->rows), line);
            shown++;
        }
    }
}

static void choose(Chooser *chooser, GtkListBoxRow *row) {
    if (row) {
        g_autofree char *name = g_strdup(gtk_label_get_text(
            GTK_LABEL(gtk_widget_get_last_child(gtk_list_box_row_get_child(row)))));
        gtk_popover_popdown(GTK_POPOVER(chooser->popover));
        chooser->chosen(chooser->user, name);
    }
}

static void choose_first(Chooser *chooser) {
    choose(chooser, gtk_list_box_get_row_at_index(GTK_LIST_BOX(chooser->rows), 0));
}

static void make_popover(GtkMenuButton *button, void *user) {
    Chooser *chooser = user;
    chooser->search = gtk_search_entry_new();
    chooser->rows = g_object_new(GTK_TYPE_LIST_BOX, "css-classes",
                                 (const char *[]){"navigation-sidebar", NULL}, NULL);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    gtk_box_append(GTK_BOX(box), chooser->search);
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", chooser->rows,
                                "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height",
                                TRUE, "max-content-height", 320, NULL));
    chooser->popover = g_object_new(GTK_TYPE_POPOVER, "child", box, NULL);
    g_signal_connect_swapped(chooser->search, "changed", G_CALLBACK(fill), chooser);
    g_signal_connect_swapped(chooser->search, "activate", G_CALLBACK(choose_first), chooser);
    g_signal_connect_swapped(chooser->search, "stop-search", G_CALLBACK(gtk_popover_popdown),
                             chooser->popover);
    g_signal_connect_swapped(chooser->rows, "row-activated", G_CALLBACK(choose), chooser);

    fill(chooser);
    gtk_menu_button_set_popover(button, chooser->popover);
}

GtkWidget *chooser_new(void (*list)(void *user, GPtrArray *names),
                       void (*chosen)(void *user, const char *name), void *user) {
    GtkWidget *button = gtk_menu_button_new();
    Chooser *chooser = g_memdup2(&(Chooser){list, chosen, .user = user}, sizeof *chooser);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), make_popover, chooser, g_free);
    g_object_set_data(G_OBJECT(button), "chooser", chooser);
    return button;
}

GtkWidget *chooser_with_thumbnails(GtkWidget *button, EditorState *editor) {
    ((Chooser *)g_object_get_data(G_OBJECT(button), "chooser"))->editor = editor;
    return button;
}

void chooser_list_assets(const Project *project, LtAsset kind, GPtrArray *names) {
    g_autoptr(GPtrArray) paths = search_list_files(project);
    for (guint i = 0; i < paths->len; i++) {
        if (listing_is_asset(paths->pdata[i], kind)) {
            g_ptr_array_add(names, g_strdup(project_relative(project, paths->pdata[i])));
        }
    }
}

void chooser_list_scenes(EditorState *editor, GPtrArray *names) {
    SCOPED_VEC SceneFiles files = scene_index_files(editor_scene_index(editor), false);
    VEC_EACH (files, file) {
        g_ptr_array_add(names, g_strdup(file->name));
    }
}
