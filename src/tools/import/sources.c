// The files that an import is made from.
#include "tools/import/import.h"

#include "runtime/assets/image.h"
#include "tools/project/files.h"

#include <string.h>

static GHashTable *contents; // By path. NULL for one that is missing.
static VEC(const char *) asked_for;

GBytes *source_read(const char *path) {
    contents = contents ? contents : g_hash_table_new(g_str_hash, g_str_equal);
    if (!g_hash_table_contains(contents, path)) {
        GBytes *content = files_read(path, ASSET_MAX_BYTES);
        g_autofree char *digest = files_digest(content);
        g_autofree char *record = g_strconcat(digest, " ", path, NULL);
        report(RECORD_SOURCE, record, strlen(record));
        char *key = g_strdup(path);
        g_hash_table_insert(contents, key, content);
        vec_push(asked_for, key);
    }
    return g_hash_table_lookup(contents, path);
}

GBytes *source_read_any_spelling(const char *path) {
    GBytes *content = source_read(path);
    g_autofree char *slashed = g_strdelimit(g_strdup(path), "\\", '/');
    g_autofree char *plain = g_uri_unescape_string(slashed, NULL);
    content = content ? content : source_read(slashed);
    return content || !plain ? content : source_read(plain);
}

// Exporters often write where a picture lay on the artist's machine.
GBytes *source_named(const char *model, const char *name) {
    g_autofree char *folder = g_path_get_dirname(model);
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *plain = g_uri_unescape_string(slashed, NULL);
    const char *spellings[] = {slashed, plain ? plain : slashed};
    GBytes *content = NULL;
    for (size_t i = 0; !content && i < COUNT_OF(spellings); i++) {
        g_autofree char *base = g_path_get_basename(spellings[i]);
        const char *tries[][2] = {
            {"", spellings[i]}, {"", base}, {"textures", base}, {"Textures", base}};
        for (size_t k = 0; !content && k < COUNT_OF(tries); k++) {
            g_autofree char *path = g_build_filename(folder, tries[k][0], tries[k][1], NULL);
            content = source_read(path);
        }
    }
    return content || !g_path_is_absolute(slashed) ? content : source_read(slashed);
}

const char *source_missing(const char *extension) {
    const char *first = NULL;
    VEC_EACH (asked_for, path) {
        const char *dot = strrchr(*path, '.');
        if (dot && g_ascii_strcasecmp(dot, extension) == 0) {
            if (source_read(*path)) {
                return NULL;
            }
            first = first ? first : *path;
        }
    }
    return first && g_str_has_prefix(first, "./") ? first + 2 : first;
}
