#include "tools/project/shipping.h"

#include "tools/project/files.h"

#include <string.h>

bool shipping_is_source_art(const char *path) {
    return g_regex_match_simple(
        "\\.(blend\\d*|ps[db]|xcf|kra|ora|ase|aseprite|pyxel|piskel|pdn|clip|ai|af(design|photo)|"
        "max|m[ab]|c4d|ztl|zpr|spp|sbs|aup3?|flp|als|rpp|mmpz?|xrns|sfd|tiled-(project|session)|"
        "bak)$",
        path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static bool has_hidden_part(const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "/", 0);
    bool found = false;
    for (GStrv part = parts; *part; part++) {
        found |= !**part || files_is_hidden(*part);
    }
    return found;
}

bool shipping_takes_unasked(const char *path) {
    return g_str_has_prefix(path, "assets/") && !has_hidden_part(path) &&
           !shipping_is_source_art(path);
}

// A text that ends with the path may spell it another way, as "./data/items.csv" does.
static bool holds_text(const Section *section, const char *path) {
    size_t size = strlen(path) + 1;
    const char *end = section->bytes + section->size;
    for (const char *at = section->bytes; (at = memmem(at, (size_t)(end - at), path, size)); at++) {
        if (at == section->bytes || !g_ascii_isalnum(at[-1]) || !section->holds_texts) {
            return true;
        }
    }
    return false;
}

bool shipping_is_named_in(const Program *program, const char *path) {
    if (!*path || has_hidden_part(path) || g_regex_match_simple("\\.[ch]$", path, G_REGEX_RAW, 0)) {
        return false;
    }
    g_autofree char *backward = g_strdelimit(g_strdup(path), "/", '\\');
    VEC_EACH (program->modules, module) {
        if (vec_find((*module)->object->sections, section,
                     section->kind && section->bytes &&
                         (holds_text(section, path) || holds_text(section, backward)))) {
            return true;
        }
    }
    return false;
}

// Each has an empty file of its own, so games that run at once need no lock.
static char *mark_of(const char *folder, const char *path) {
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, path, -1);
    g_autofree char *name = g_strconcat("written/", digest, NULL);
    return files_private(folder, name);
}

bool shipping_was_written(const char *folder, const char *path) {
    g_autofree char *mark = mark_of(folder, path);
    return g_file_test(mark, G_FILE_TEST_EXISTS);
}

void shipping_note_written(const char *folder, const char *path) {
    if (!shipping_was_written(folder, path)) {
        g_autofree char *mark = mark_of(folder, path);
        g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
        files_write(mark, nothing, NULL);
    }
}
