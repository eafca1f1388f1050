// The editor's changes to files: each is one safe save and one step of undo, and open tabs follow.
#pragma once

#include "editor/ui/editor_state.h"
#include "tools/refactor/file_plan.h"

// Empties the plan. `done` is for a toast, such as "Moved a.png", or NULL for none; `label` names
// it for undo.
bool editor_apply_plan(EditorState *editor, FilePlan *plan, const char *label, const char *done,
                       Problems *problems);

uint32_t editor_file_step_serial(EditorState *editor, bool redo); // As in an UndoStep, or zero.
void editor_step_files(EditorState *editor, bool redo);

bool editor_has_unsaved(EditorState *editor);
// For a plan that must know what every file holds. False after adding an error.
bool editor_save_all(EditorState *editor, Problems *problems);

// The rest take absolute paths, and give false after adding an error.
bool editor_move_file(EditorState *editor, const char *from, const char *to, Problems *problems);
bool editor_duplicate_file(EditorState *editor, const char *path, Problems *problems);
bool editor_trash_file(EditorState *editor, const char *path, Problems *problems);

// Copies those that are outside the project into a folder, or for NULL into the usual one for each.
// Gives the paths of all from the project's folder; or none, after a toast.
GStrv editor_import(EditorState *editor, const char *const *paths, const char *folder);
