#include "tools/project/unsaved.h"

#include "runtime/base/file_stamp.h"
#include "runtime/base/text.h"
#include "tools/project/files.h"

#include <string.h>

static const char *project_in_use, *unsaved_in_use;

void unsaved_use(const char *project_folder, const char *unsaved) {
    project_in_use = unsaved ? text_intern(project_folder) : NULL;
    unsaved_in_use = unsaved ? text_intern(unsaved) : NULL;
}

// A file outside the project goes by its whole path.
char *unsaved_place(const char *project_folder, const char *unsaved, const char *path) {
    g_autofree char *project = g_canonicalize_filename(project_folder, NULL);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    size_t length = strlen(project);
    bool is_inside = strncmp(whole, project, length) == 0 && whole[length] == '/';
    return g_build_filename(unsaved, whole + (is_inside ? length : 0), NULL);
}

GHashTable *unsaved_texts(void) {
    static GHashTable *texts;
    texts = texts ? texts : g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
    return texts;
}

static char *key_of(const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return (char *)text_intern(whole);
}

void unsaved_put(const char *path, GBytes *text) {
    text ? g_hash_table_insert(unsaved_texts(), key_of(path), g_bytes_ref(text))
         : g_hash_table_remove(unsaved_texts(), key_of(path));
}

static GBytes *held_text(const char *path) {
    return g_hash_table_size(unsaved_texts()) ? g_hash_table_lookup(unsaved_texts(), key_of(path))
                                              : NULL;
}

static char *place_of(const char *path) {
    return unsaved_in_use ? unsaved_place(project_in_use, unsaved_in_use, path) : NULL;
}

static uint64_t stamp_of_draft(const char *path) {
    GBytes *held = held_text(path);
    if (held) {
        return (uint64_t)g_bytes_hash(held) << 32 | g_bytes_get_size(held) << 1 | 1;
    }
    g_autofree char *draft = place_of(path);
    return draft ? file_stamp(draft) : 0;
}

bool unsaved_has(const char *path) {
    return stamp_of_draft(path) != 0;
}

uint64_t unsaved_stamp(const char *path) {
    uint64_t stamp = stamp_of_draft(path);
    return stamp ? stamp : file_stamp(path);
}

GBytes *unsaved_bytes(const char *path) {
    g_autofree char *draft = place_of(path);
    GBytes *held = held_text(path);
    return held ? g_bytes_ref(held) : draft ? files_read(draft, FILES_ANY_SIZE) : NULL;
}

Document *unsaved_read(const char *path, DocumentRole role, Problems *problems) {
    g_autoptr(GBytes) source = unsaved_bytes(path);
    return source ? document_parse(text_intern(path), source, role, problems)
                  : document_read(path, role, problems);
}
