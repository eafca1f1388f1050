// `lathe-import FILE [picture|sound]`, run in a project's folder, turns a model, a picture or a
// sound into the records of tools/project/imports/import_record.h. It is the one program that links
// the libraries which read those, and it is free to crash. It ends after one file, so it frees
// little.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

G_BEGIN_DECLS

#include "tools/project/imports/import_record.h"

// report.c
void report_open(void);
void report(RecordTag tag, const void *bytes, size_t size);
void report_warning(const char *format, ...) G_GNUC_PRINTF(1, 2); // Once for each text.
G_GNUC_NORETURN void report_fault(const char *format, ...) G_GNUC_PRINTF(1, 2);

// sources.c. Every file is read through these, once, and reported. Each gives NULL if it is
// missing.
GBytes *source_read(const char *path);
GBytes *source_read_any_spelling(const char *path);        // As on Windows, or as in a URL.
GBytes *source_named(const char *model, const char *name); // The file that a model means by it.
const char *source_missing(const char *extension);         // One of which none was found, or NULL.

G_END_DECLS
