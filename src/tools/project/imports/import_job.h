// One file to import, and each way in which that is done.
#pragma once

#include "tools/project/imports/imports.h"

typedef struct {
    const char *folder, *path;
    LtAsset kind;
    FileVisitor *visit;
    void *user;
    bool is_quiet; // Its warnings have been given.
} ImportJob;

// Of a path from the project's folder. Interned.
static inline const char *import_job_file(const ImportJob *job, const char *path) {
    return *path == '/' ? lt_intern("%s", path) : lt_intern("%s/%s", job->folder, path);
}

// importer.c: through `lathe-import`, a child process, and a cache in the project's .lathe/.
Imported importer_load(const ImportJob *job);
bool importer_prepare(const ImportJob *job);   // As imports_prepare.
bool importer_has_cache(const ImportJob *job); // Which may be out of date.

// These take the file's content, with a NUL after it.
Imported font_import(const uint8_t *bytes, size_t size);
Imported bmfont_import(const ImportJob *job, const char *text, size_t size);
Imported shader_import(const char *text, size_t size);
Imported po_import(const char *text, size_t size);

// glyph_pages.c: gives a PNG from malloc.
uint8_t *glyph_page_encode(const LtColor *pixels, int width, int height, size_t *size);
