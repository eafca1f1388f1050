// What the editor's panels share: a project, its open scenes and its preview. Panels know the
// editor state and not each other. They connect with follow_signal, and refresh when it
// says so.
#pragma once

#include "editor/model/code/language_server.h"
#include "editor/model/processes/gdb.h"
#include "editor/model/processes/preview.h"
#include "editor/model/tiles/tile_painter.h"
#include "tools/project/scene_index.h"
#include "tools/refactor/scene_edits.h"

#include <adwaita.h>

// Signals, each `void (EditorState *, ..., void *user)`:
//
//   scene-opened, scene-closing (OpenScene *)
//   scene-switched                      Another scene is now the current one, or none is.
//   scene-changed (OpenScene *, guint)  Its SceneChanges bits say what: values, tree or selection.
//   types-changed, palette-changed      Earlier types, fields and palette items are now stale.
//   build-started, built (gboolean ok), output (const char *line)
//   checked, drawn                      The preview has new problems, or a new frame.
//   files-changed                       Files in the project's folder have changed.
//   tool-changed, hidden-changed        editor_tool, or editor_hidden, gives something new.
//   pointer-moved                       So does editor_pointer.
//   depth-changed                       The viewport has gone from 2D to 3D, or back.
//   open-text (const char *path, int line, int column)  Asks for the code editor.
//   reveal (guint node, const char *key)  Asks to bring a node, and optionally a field, into view.
//   saving                          Asks whoever holds unsaved text to save it.
//   toast (const char *text, gboolean offers_undo)
//   show-scene                      Asks for the current one's tab.
//   saving-all                      Asks the window to save every tab.
//   file-moved (const char *from, const char *to)  `to` is NULL for one that has been removed.
//   file-steps-changed              There is another change to files to undo, or to redo.
//   project-changed                 lathe.toml has been read again.
//   show-asset (const char *path)   Asks for a preview of it.
//   show-file (const char *path)    Asks for its row in Files.
//   show-places (const char *title, const SearchMatches *)  Asks to list them.
//   show-page (const char *name)    Asks for a page of the bottom panel.
//   map-changed, brush-changed      editor_painter has another map, or has been set otherwise.
//   diagnosed (const char *path, const Diagnostics *), language-server-ended
//   game-reloaded                   The running game has dealt with a saved file.
//   breakpoints-changed                 Whoever changes editor_breakpoints says so.
//   game-stopped (const char *path, int line)  At a breakpoint. `path` is NULL as it goes on.
#define EDITOR_STATE_TYPE (editor_state_get_type())
G_DECLARE_FINAL_TYPE(EditorState, editor_state, LATHE, EDITOR_STATE, GObject)

typedef enum { TOOL_SELECT, TOOL_ROTATE, TOOL_SCALE, TOOL_PLACE, TOOL_PAINT } Tool;

EditorState *editor_state_new(Project *project); // Takes it. Its folder must be an absolute path.
SceneIndex *
editor_scene_index(EditorState *self); // Brought up to date, for listing scenes and components.
const SceneIndex *editor_scene_names(EditorState *self); // The same as it last was, which is quick.
const Project *editor_project(EditorState *self);
Preview *editor_preview(EditorState *self);
void editor_build(EditorState *self);
void editor_hold_builds(EditorState *self, bool holds); // One that is asked for meanwhile waits.
void editor_read_project_again(EditorState *self);      // A lathe.toml with errors changes nothing.
LanguageServer *editor_language_server(EditorState *self);
TilePainter *editor_painter(EditorState *self);
void editor_note_files_changed(EditorState *self);

void editor_note_unsaved_code(EditorState *self, const char *path, bool is_unsaved); // Interned.
const char *editor_unsaved_code(EditorState *self); // The name of one such file, or NULL.

void editor_set_playing(EditorState *self, bool is_playing);
bool editor_is_playing(EditorState *self);
Breakpoints *editor_breakpoints(EditorState *self);

// Opens a scene or component, or switches to it. Any other file, and one that does not parse, goes
// to the code editor, at the error. Gives NULL then.
OpenScene *editor_open(EditorState *self, const char *path);
OpenScene *editor_open_component(EditorState *self, const char *name); // NULL also after a toast.
void editor_add_scene(EditorState *self, OpenScene *scene); // Takes it, and makes it current.
void editor_close(EditorState *self, OpenScene *scene);     // Without asking.
void editor_switch(EditorState *self, OpenScene *scene);
OpenScene *editor_scene(EditorState *self); // The current one, or NULL.
const GPtrArray *editor_scenes(EditorState *self);
SceneSet
editor_scene_set(EditorState *self); // Any that an edit reaches gets a tab, in the background.
// Of the current one, and in the others that name it. False after a toast.
bool editor_rename(EditorState *self, uint32_t node, const char *name);

// `placing` is a palette item's name, for TOOL_PLACE.
void editor_set_tool(EditorState *self, Tool tool, const char *placing);
Tool editor_tool(EditorState *self);
const PaletteItem *editor_placing(EditorState *self); // NULL unless that tool is in use.

// Hiding is the editor's own, and is never saved.
void editor_set_hidden(EditorState *self, uint32_t node, bool hidden);
bool editor_is_hidden(EditorState *self, uint32_t node);
const Numbers *editor_hidden(EditorState *self);

// Where in the world the middle of the viewport is, and where the pointer last was. In 2D, z is
// NaN.
LtVec3 editor_center(EditorState *self);
LtVec3 editor_pointer(EditorState *self);
void editor_set_center(EditorState *self, LtVec3 center);
void editor_set_pointer(EditorState *self, LtVec3 pointer);
bool editor_is_3d(EditorState *self); // Of the viewport.

void editor_open_text(EditorState *self, const char *path, int line, int column);
void editor_reveal(EditorState *self, uint32_t node, const char *key); // Also selects it.
void editor_toast(EditorState *self, const char *format, ...) G_GNUC_PRINTF(2, 3); // Plain text.

void editor_open_place(EditorState *self, Place place); // In a scene, its node and field.
// Shows the first error as a toast, and empties the list. Gives whether there was none.
bool editor_report(EditorState *self, Problems *problems);

// The user's own settings, such as recent projects. Call the second after a change.
GKeyFile *preferences(void);
void preferences_save(void);

// Calls `handler` with `self` first at each signal, for as long as `self` lives.
#define follow_signal(source, signal, handler, self)                                               \
    g_signal_connect_object(source, signal, G_CALLBACK(handler), self, G_CONNECT_SWAPPED)

// G_DEFINE_FINAL_TYPE, for a widget that only holds data and overrides nothing.
#define DEFINE_PLAIN_WIDGET(Name, name, parent)                                                    \
    G_DEFINE_FINAL_TYPE(Name, name, parent)                                                        \
    static void name##_class_init(Name##Class *class G_GNUC_UNUSED) {                              \
    }                                                                                              \
    static void name##_init(Name *self G_GNUC_UNUSED) {                                            \
    }
