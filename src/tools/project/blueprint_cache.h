// Big scenes' blueprints, kept in .lathe/ from one run to the next. One is used only if the
// contents of its files, the types' fields, the project's names and Lathe itself are as they were,
// so no file's time is trusted. What depends on anything else is for blueprint_check to do again.
#pragma once

#include "runtime/assets/blueprint.h"
#include "tools/project/project.h"

enum { LEAST_CACHED_NODES = 1000 };

typedef struct {
    const char *path; // Interned.
    guint64 stamp;
    uint64_t digest; // Of the text that was compiled.
} Source;

typedef VEC(Source) Sources;

uint64_t blueprint_cache_digest(GBytes *text);

// Stands for all but the files' contents. `names` is a digest of the scenes' and components' paths.
uint64_t blueprint_cache_key(const Project *project, const char *path, uint64_t names);

// NULL unless it is there and current. Then `sources` gets its files.
Blueprint *blueprint_cache_read(const Project *project, const char *path, uint64_t key,
                                Sources *sources);

// Does nothing if it cannot.
void blueprint_cache_write(const Project *project, const char *path, uint64_t key, Sources *sources,
                           Blueprint *blueprint);
