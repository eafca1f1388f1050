// Which files are a project's scenes and components, and what they are called.
#pragma once

#include "project/shelf.h"

void listing_read(const Project *project, bool components, ShelfFiles *files); // Replaces them.

// These give interned texts.
const char *listing_name(const char *path); // Without its folder and extension.
const char *listing_absolute(const char *path);
const char *listing_fold(const char *name); // Without its letter case.
