// Drafts let a game play edits that have not been saved. A file in the drafts' folder is read in
// place of the scene, component or map that has the same path in the project's.
#pragma once

#include "tools/scene/document.h"

// NULL for `unsaved` ends it.
void unsaved_use(const char *project_folder, const char *unsaved);

// Where the draft of a file goes, for the caller to free.
char *unsaved_place(const char *project_folder, const char *unsaved, const char *path);

// A draft that this process holds in memory, which comes before any in that folder. NULL for `text`
// ends it.
void unsaved_put(const char *path, GBytes *text);
GHashTable *unsaved_texts(void); // Those drafts: from interned, absolute paths to GBytes.

GBytes *unsaved_bytes(const char *path); // Of its draft, for the caller to free; or NULL.
bool unsaved_has(const char *path);

// As file_stamp and document_read, but of the draft where there is one. Messages name `path`.
uint64_t unsaved_stamp(const char *path);
Document *unsaved_read(const char *path, DocumentRole role, Problems *problems);
