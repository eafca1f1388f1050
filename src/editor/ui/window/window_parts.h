// What the window's own files share.
#pragma once

#include "editor/ui/widgets/widgets.h"
#include "editor/ui/window/window.h"

// Under which the preferences keep the place of each of `panes`.
static const char *const pane_keys[] = {"left-width", "tree-height", "middle-width"};

struct _EditorWindow {
    AdwApplicationWindow parent_instance;
    EditorState *editor;
    AdwToastOverlay *toasts;
    AdwToast *toast; // The one that shows, or NULL.
    AdwWindowTitle *title;
    AdwTabView *tabs;
    GtkStack *middle, *upper_left, *lower_left;
    GtkWidget *viewport, *tree, *bottom;
    GtkPaned *panes[3];
    struct FolderWatch *watch;
    GHashTable *changed_paths; // That `gatherer` is yet to act on, together.
    guint gatherer;
    GHashTable *in_conflict; // The interned paths of files that a dialog is asking about.
    gint64 build_time;       // When the last build started, by the wall clock.
    bool has_started, is_closing;
};

// window_tabs.c. A tab holds either an open scene or a code view.
GtkWidget *window_tabs_new(EditorWindow *self);
OpenScene *tab_scene(AdwTabPage *tab);
GtkWidget *tab_code(AdwTabPage *tab);
const char *tab_path(AdwTabPage *tab);
bool tab_is_dirty(AdwTabPage *tab);
AdwTabPage *window_tab_at(EditorWindow *self, int place); // NULL past the last.
AdwTabPage *window_find_tab(EditorWindow *self, const char *path, bool as_code);
void window_open(EditorWindow *self, const char *path); // Also brings its tab to the front.
void window_show_scene(EditorWindow *self);             // Brings the current one's to the front.
void window_focus_front(EditorWindow *self);
void window_drop_tab(EditorWindow *self, AdwTabPage *tab); // Without asking.
void window_restore_tabs(EditorWindow *self);
void window_remember_tabs(EditorWindow *self);

// window_saving.c
bool window_save_tab(EditorWindow *self, AdwTabPage *tab);
bool window_save_all(EditorWindow *self);
void window_ask_to_close_tab(EditorWindow *self, AdwTabPage *tab);
bool window_ask_to_close(EditorWindow *self, bool to_start_page); // False if nothing is unsaved.
void window_follow_disk(EditorWindow *self);
void window_offer_recovery(EditorWindow *self);
void window_finish(EditorWindow *self, bool to_start_page); // Closes it without asking.

// window_dialogs.c
void window_new_scene(EditorWindow *self);
void window_new_script(EditorWindow *self);
void window_new_component(EditorWindow *self);
void window_make_component(EditorWindow *self);
void window_save_as(EditorWindow *self);
void window_choose_file(EditorWindow *self);
void window_add_node(EditorWindow *self);

void window_export(EditorWindow *window);        // window_export.c
void window_show_settings(EditorWindow *window); // settings_dialog.c

// preferences_dialog.c
void window_show_preferences(EditorWindow *window);
bool window_open_elsewhere(EditorWindow *window,
                           Place place); // False if the user has no other editor.

// window_actions.c and window_menu.c
void window_add_actions(EditorWindow *self);
void window_add_shortcuts(EditorWindow *self);
GMenuModel *window_main_menu(void);
GMenuModel *window_node_menu(void);
GMenuModel *window_new_menu(void);
void window_show_shortcuts(EditorWindow *self);
void window_show_about(EditorWindow *self);

// bottom_panel.c. The pages are "output", "problems", "search", "console", "timeline" and "tiles".
GtkWidget *bottom_panel_new(EditorState *editor, GtkWidget *console);
void bottom_panel_toggle(GtkWidget *panel);
GtkWidget *status_bar_new(EditorState *editor);

// These act on the selection.
void tree_panel_rename(GtkWidget *panel);
void tree_panel_step(GtkWidget *panel, bool down); // Moves it among its siblings.
