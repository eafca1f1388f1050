#include "project/listing.h"

#include "core/text.h"
#include "project/files.h"

#include <string.h>

const char *listing_name(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    const char *dot = strrchr(name, '.');
    return lt_intern("%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

const char *listing_absolute(const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return text_intern(whole);
}

// File systems differ in how they spell accented letters, too.
const char *listing_fold(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1), *lower = g_utf8_casefold(valid, -1);
    g_autofree char *normal = g_utf8_normalize(lower, -1, G_NORMALIZE_DEFAULT);
    return text_intern(normal);
}

static char *folder_at(const Project *project, bool components, int index) {
    const Folders *more = components ? &project->component_folders : &project->scene_folders;
    const char *usual = components ? "components" : "scenes";
    return index > more->count ? NULL
                               : project_path(project, index ? more->items[index - 1] : usual);
}

// The length of the innermost folder of scenes, or of components, that holds a file.
static size_t depth_in(const Project *project, bool components, const char *absolute_path) {
    size_t longest = 0;
    char *folder = NULL;
    for (int i = 0; (folder = folder_at(project, components, i)); i++, g_free(folder)) {
        const char *prefix = lt_intern("%s/", listing_absolute(folder));
        longest = g_str_has_prefix(absolute_path, prefix) ? MAX(longest, strlen(prefix)) : longest;
    }
    return longest;
}

// One folder may lie inside another, or be the project's own.
static bool belongs(const Project *project, bool components, const char *absolute_path) {
    return !g_str_has_suffix(absolute_path, "/lathe.toml") &&
           !g_str_has_suffix(absolute_path, "/compile_commands.json") &&
           depth_in(project, components, absolute_path) >=
               depth_in(project, !components, absolute_path);
}

void listing_read(const Project *project, bool components, ShelfFiles *files) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    char *folder = NULL;
    for (int i = 0; (folder = folder_at(project, components, i)); i++, g_free(folder)) {
        files_list(folder, paths, NULL);
    }
    files->count = 0;
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        Spelling spelling = SPELLING_XML;
        if (syntax_spelling_of(path, &spelling) &&
            belongs(project, components, listing_absolute(path)) &&
            g_hash_table_add(seen, (char *)listing_absolute(path))) {
            vec_push(*files, (ShelfFile){listing_name(path), text_intern(path),
                                         listing_fold(listing_name(path)), listing_absolute(path)});
        }
    }
}
