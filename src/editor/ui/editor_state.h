// What the editor's panels share: a project, its open sheets and its preview. Panels know the
// studio and not each other. They connect with g_signal_connect_object, and refresh when it says
// so.
#pragma once

#include "editor/model/processes/preview.h"
#include "tools/project/scene_index.h"

#include <adwaita.h>

// Signals, each `void (Studio *, ..., void *user)`:
//
//   sheet-opened, sheet-closing (Sheet *)
//   sheet-switched                  Another is current, or none.
//   sheet-changed (Sheet *, guint)  With SheetChange bits.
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
#define STUDIO_TYPE (studio_get_type())
G_DECLARE_FINAL_TYPE(Studio, studio, LATHE, STUDIO, GObject)

typedef enum { TOOL_SELECT, TOOL_ROTATE, TOOL_SCALE, TOOL_PLACE } Tool;

Studio *studio_new(Project *project); // Takes it. Its folder must be an absolute path.
Shelf *studio_shelf(Studio *self);    // Brought up to date, for listing scenes and components.
const Project *studio_project(Studio *self);
Preview *studio_preview(Studio *self);
void studio_build(Studio *self);

// Opens a scene or component, or switches to it. Any other file, and one that does not parse, goes
// to the code editor, at the error. Gives NULL then.
Sheet *studio_open(Studio *self, const char *path);
Sheet *studio_open_component(Studio *self, const char *name); // NULL also after a toast.
void studio_add_sheet(Studio *self, Sheet *sheet);            // Takes it, and makes it current.
void studio_close(Studio *self, Sheet *sheet);                // Without asking.
void studio_switch(Studio *self, Sheet *sheet);
Sheet *studio_sheet(Studio *self); // The current one, or NULL.
const GPtrArray *studio_sheets(Studio *self);

// `placing` is a palette item's name, for TOOL_PLACE.
void studio_set_tool(Studio *self, Tool tool, const char *placing);
Tool studio_tool(Studio *self);
const PaletteItem *studio_placing(Studio *self); // NULL unless that tool is in use.

// Hiding is the editor's own, and is never saved.
void studio_set_hidden(Studio *self, uint32_t node, bool hidden);
bool studio_is_hidden(Studio *self, uint32_t node);
const Numbers *studio_hidden(Studio *self);

// Where in the world the middle of the viewport is, and where the pointer last was. In 2D, z is
// NaN.
LtVec3 studio_center(Studio *self);
LtVec3 studio_pointer(Studio *self);
void studio_set_center(Studio *self, LtVec3 center);
void studio_set_pointer(Studio *self, LtVec3 pointer);
bool studio_is_3d(Studio *self); // Of the viewport.

// A file's path in the project, interned, if it is an asset of that kind. Else NULL after a toast.
const char *studio_asset_of(Studio *self, GFile *file, LtAsset kind);
void studio_add_model(Studio *self, const char *path, LtVec3 at); // As a Mesh.

void studio_open_text(Studio *self, const char *path, int line, int column);
void studio_reveal(Studio *self, uint32_t node, const char *key);             // Also selects it.
void studio_toast(Studio *self, const char *format, ...) G_GNUC_PRINTF(2, 3); // Plain text.

// Shows the first error as a toast, and empties the list. Gives whether there was none.
bool studio_report(Studio *self, Problems *problems);

// The user's own settings, such as recent projects. Call the second after a change.
GKeyFile *preferences(void);
void preferences_save(void);
