#include "tools/link/names.h"

#include <glib.h>

// g_intern_string loses its whole table each time that it outgrows it.
const char *name_intern(const char *name) {
    static GMutex lock;
    static GStringChunk *names;
    g_mutex_lock(&lock);
    names = names ? names : g_string_chunk_new(16 << 10);
    const char *kept = name ? g_string_chunk_insert_const(names, name) : NULL;
    g_mutex_unlock(&lock);
    return kept;
}
