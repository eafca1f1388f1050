// Drafts let a game play edits that have not been saved. A file in the drafts' folder is read in
// place of the scene or component that has the same path in the project's.
#pragma once

#include "tools/scene/document.h"

// NULL for `unsaved` ends it.
void unsaved_use(const char *project_folder, const char *unsaved);

// Where the draft of a file goes, for the caller to free.
char *unsaved_place(const char *project_folder, const char *unsaved, const char *path);

bool unsaved_has(const char *path);

// As file_stamp and document_read, but of the draft where there is one. Messages name `path`.
uint64_t unsaved_stamp(const char *path);
Document *unsaved_read(const char *path, DocumentRole role, Problems *problems);
