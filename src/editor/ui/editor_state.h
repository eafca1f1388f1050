// What the editor's panels share: a project, its open scenes and its preview. Panels know the
// editor state and not each other. They connect with g_signal_connect_object, and refresh when it
// says so.
#pragma once

#include "editor/model/processes/preview.h"
#include "tools/project/scene_index.h"

#include <adwaita.h>

// Signals, each `void (EditorState *, ..., void *user)`:
//
//   scene-opened, scene-closing (OpenScene *)
//   scene-switched                  Another is current, or none.
//   scene-changed (OpenScene *, guint)  With SceneChanges bits.
//   types-changed, palette-changed  Types, fields and palette items from before are not to be used.
//   build-started, built (gboolean ok), output (const char *line)
//   checked, drawn                  As in PreviewListener.
//   show-console                    Asks for the running game's console.
//   files-changed                   In the project's folder.
//   tool-changed
//   hidden-changed
//   pointer-moved
//   depth-changed                   The viewport has gone from 2D to 3D, or back.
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
