// Making a project from a template.
#pragma once

#include "runtime/base/problems.h"

#include <glib.h>

GStrv template_names(void); // In order.

// `folder` must be missing or empty. False after adding an error.
bool template_copy(const char *name, const char *folder, Problems *problems);
