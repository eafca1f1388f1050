// Remembers what files hold, and reads one again only if it may have changed.
#pragma once

#include <glib.h>

typedef GHashTable FileCache;

FileCache *file_cache_new(void);

// Each is good until the next call for that file. A missing file has no text, but has a digest.
const char *file_cache_text(FileCache *cache, const char *path);
const char *file_cache_digest(FileCache *cache, const char *path);
