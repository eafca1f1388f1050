// Making a project from a template.
#pragma once

#include "core/problems.h"

bool template_exists(const char *name);

// `folder` must be missing or empty. False after adding an error.
bool template_copy(const char *name, const char *folder, Problems *problems);
