// What `lathe-import` writes, and the cache keeps: records, each a tag, a size of four bytes and
// that many bytes. They are sent as they come, so even a crash tells which files had been read.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/stat.h>

enum { IMPORT_VERSION = 2 }; // Raise it when the same files would give another model.
enum { IMPORT_SECONDS = 30, IMPORT_MEMORY_GIB = 4 }; // The editor waits 60 s for its preview.

typedef enum {
    RECORD_SOURCE = 'S',  // A file's import_digest, a space, and its path from the project.
    RECORD_WARNING = 'W', // What, and what to do.
    RECORD_FAULT = 'F',   // To follow the model's path in a sentence.
    RECORD_MODEL = 'M',   // See assets/model_file.h.
} RecordTag;

// The content of an ordinary file that is no larger than `most`, or NULL.
static inline GBytes *import_read(const char *path, gint64 most) {
    struct stat info;
    char *bytes = NULL;
    gsize size = 0;
    bool ok = stat(path, &info) == 0 && S_ISREG(info.st_mode) && info.st_size <= most &&
              g_file_get_contents(path, &bytes, &size, NULL);
    return ok ? g_bytes_new_take(bytes, size) : NULL;
}

// A file that was looked for in vain has one too, as the model changes when that file comes.
static inline char *import_digest(GBytes *content) {
    return content ? g_compute_checksum_for_bytes(G_CHECKSUM_MD5, content) : g_strdup("none");
}
