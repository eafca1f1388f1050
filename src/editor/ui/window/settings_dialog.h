// What the two pages of the project's settings share. Each change is saved at once.
#pragma once

#include "editor/ui/editor_state.h"
#include "editor/ui/widgets/dialog.h"
#include "tools/refactor/file_plan.h"

// Applies the plan unless there is an error already, which it shows in the dialog. It frees both.
void settings_dialog_apply(Dialog *dialog, FilePlan *plan, const char *what, Problems *problems);

GtkWidget *settings_input_page_new(EditorState *editor, Dialog *dialog); // settings_input.c
