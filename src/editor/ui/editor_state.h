// What the editor's panels share: a project, its open scenes and its preview. Panels know the
// editor state and not each other. They connect with follow_signal, and refresh when it
// says so.
#pragma once

#include "editor/model/processes/preview.h"
#include "tools/project/scene_index.h"

#include <adwaita.h>

// Signals, each `void (EditorState *, ..., void *user)`:
//
//   scene-opened, scene-closing (OpenScene *)
//   scene-switched                      Another scene is now the current one, or none is.
//   scene-changed (OpenScene *, guint)  Its SceneChanges bits say what: values, tree or selection.
//   types-changed, palette-changed      Earlier types, fields and palette items are now stale.
//   build-started, built (gboolean ok), output (const char *line)
//   checked, drawn                      The preview has new problems, or a new frame.
//   show-console                        Asks for the running game's console.
//   files-changed                       Files in the project's folder have changed.
//   tool-changed, hidden-changed        editor_tool, or editor_hidden, gives something new.
//   pointer-moved                       So does editor_pointer.
//   depth-changed                       The viewport has gone from 2D to 3D, or back.
//   open-text (const char *path, int line, int column)  Asks for the code editor.
//   reveal (guint node, const char *key)  Asks to bring a node, and optionally a field, into view.
//   saving                          Asks whoever holds unsaved text to save it.
//   toast (const char *text)
#define EDITOR_STATE_TYPE (editor_state_get_type())
G_DECLARE_FINAL_TYPE(EditorState, editor_state, LATHE, EDITOR_STATE, GObject)

typedef enum { TOOL_SELECT, TOOL_ROTATE, TOOL_SCALE, TOOL_PLACE } Tool;

EditorState *editor_state_new(Project *project); // Takes it. Its folder must be an absolute path.
SceneIndex *
editor_scene_index(EditorState *self); // Brought up to date, for listing scenes and components.
const Project *editor_project(EditorState *self);
Preview *editor_preview(EditorState *self);
void editor_build(EditorState *self);

// Opens a scene or component, or switches to it. Any other file, and one that does not parse, goes
// to the code editor, at the error. Gives NULL then.
OpenScene *editor_open(EditorState *self, const char *path);
OpenScene *editor_open_component(EditorState *self, const char *name); // NULL also after a toast.
void editor_add_scene(EditorState *self, OpenScene *scene); // Takes it, and makes it current.
void editor_close(EditorState *self, OpenScene *scene);     // Without asking.
void editor_switch(EditorState *self, OpenScene *scene);
OpenScene *editor_scene(EditorState *self); // The current one, or NULL.
const GPtrArray *editor_scenes(EditorState *self);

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

// A file's path in the project, interned, if it is an asset of that kind. Else NULL after a toast.
const char *editor_asset_of(EditorState *self, GFile *file, LtAsset kind);
void editor_add_model(EditorState *self, const char *path, LtVec3 at); // As a Mesh.

void editor_open_text(EditorState *self, const char *path, int line, int column);
void editor_reveal(EditorState *self, uint32_t node, const char *key); // Also selects it.
void editor_toast(EditorState *self, const char *format, ...) G_GNUC_PRINTF(2, 3); // Plain text.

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
