// The editor's panels. The window lays them out.
#pragma once

#include "editor/ui/editor_state.h"

// Installs the actions view.fit, view.zoom-in, view.zoom-out, view.zoom-reset, and the toggles
// view.grid, view.snap, view.hitboxes, view.local, view.3d, view.orthographic and view.camera, and
// view.fit-hitbox and view.arrange, on `window`. It has its own tool bar.
GtkWidget *viewport_new(EditorState *editor, GtkWidget *window);
void viewport_focus(GtkWidget *viewport); // So that it gets the keys.

// A palette item's picture, at most that many pixels each way. NULL if it draws nothing.
GdkPaintable *palette_item_picture(const PaletteItem *item, int size);

GdkPaintable *model_picture(const Model *model, int size, LtVec2 turn); // As in orbit_turned.

GtkWidget *search_panel_new(EditorState *editor);
GtkWidget *tiles_panel_new(EditorState *editor);
// A picture, a sound or a model. It shows itself, in the inspector's place.
GtkWidget *asset_panel_new(EditorState *editor);
GtkWidget *files_panel_new(EditorState *editor);
GtkWidget *tree_panel_new(EditorState *editor);
GtkWidget *palette_panel_new(EditorState *editor);
GtkWidget *problems_panel_new(EditorState *editor);
GtkWidget *inspector_new(EditorState *editor);
GtkWidget *timeline_panel_new(EditorState *editor);

// The New Script dialog. With `made` it offers only a script, and calls that after the build that
// finds it, unless the selection has changed by then. Without, it also offers a node type.
void ask_for_new_script(EditorState *editor, GtkWidget *widget,
                        void (*made)(void *user, const char *name), void *user);

// The build's messages.
GtkWidget *output_panel_new(EditorState *editor);

// One file in the code editor. The window keeps one in a tab for each open file. It has the
// properties "title" and "dirty", saves on the editor state's "saving", and takes Ctrl+F, Ctrl+H,
// Ctrl+L.
GtkWidget *code_view_new(EditorState *editor, const char *path);
const char *code_view_path(GtkWidget *view);
void code_view_go_to(GtkWidget *view, int line, int column);
// As an UndoStep's, of the user's last edit in it; or zero.
uint32_t code_view_serial(GtkWidget *view);
void code_view_step(GtkWidget *view, bool redo);
bool code_view_save(GtkWidget *view); // False after a toast that says why not.
void code_views_recover(
    EditorState *editor); // Opens the files whose text a killed editor left unsaved.

// The running game. This installs the actions play.game, play.scene, play.here, play.pause,
// play.step, play.stop and the toggle play.hot-reload on `window`, and gives its widgets.
typedef struct {
    GtkWidget *buttons;     // For the header bar.
    GtkWidget *console;     // For the bottom tabs, with the rewind slider.
    GtkWidget *live_tree;   // For the side tabs.
    GtkWidget *live_values; // Of its selected node. It shows itself, in the inspector's place.
} PlayWidgets;

PlayWidgets play_widgets_new(EditorState *editor, GtkWidget *window);
