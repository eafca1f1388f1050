// Changing lathe.toml, where only the text of what changes is rewritten.
#pragma once

#include "runtime/types/value.h"
#include "tools/refactor/file_plan.h"

// Each plans one change, and gives false after adding an error, as when the file would have one.

// `text` is as XML would spell the value; NULL takes the key out, which brings back its default.
bool settings_plan_key(FilePlan *plan, const Project *project, ProjectKey key, const char *text,
                       Problems *problems);
// `controls` ends at a NULL. NULL for it takes the action out.
bool settings_plan_action(FilePlan *plan, const Project *project, const char *action,
                          const char *const *controls, Problems *problems);

// What the project has for a key. The caller frees it.
Value settings_value(const Project *project, ProjectKey key);
