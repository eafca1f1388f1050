// The files that a model is made from.
#include "tools/import/import.h"

#include <string.h>

enum { GLB_JSON_SIZE_AT = 12, GLB_JSON_AT = 20 };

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

// A path may be spelt as on Windows, or as in a URL.
static GBytes *read_spelt_any_way(const char *path) {
    GBytes *content = source_read(path);
    g_autofree char *slashed = g_strdelimit(g_strdup(path), "\\", '/');
    g_autofree char *plain = g_uri_unescape_string(slashed, NULL);
    content = content ? content : source_read(slashed);
    return content || !plain ? content : source_read(plain);
}

// Exporters often write where a picture lay on the artist's machine.
GBytes *source_named(const Import *import, const char *name) {
    g_autofree char *folder = g_path_get_dirname(import->path);
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *plain = g_uri_unescape_string(slashed, NULL);
    const char *languages[] = {slashed, plain ? plain : slashed};
    GBytes *content = NULL;
    for (size_t i = 0; !content && i < COUNT_OF(languages); i++) {
        g_autofree char *base = g_path_get_basename(languages[i]);
        const char *tries[][2] = {
            {"", languages[i]}, {"", base}, {"textures", base}, {"Textures", base}};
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
    return first;
}

// Assimp ties bones and animations to nodes by name, and glTF's names may repeat. A node that has
// none is named by its index, so this spoils the key "name" of each object in "nodes".
static void hide_node_names(char *json, size_t size) {
    int depth = 0;
    bool in_nodes = false;
    char *text = NULL; // The last string, from its opening quote.
    for (size_t i = 0; i < size; i++) {
        if (json[i] == '"') {
            text = json + i;
            for (i++; i < size && json[i] != '"'; i++) {
                i += json[i] == '\\';
            }
        } else if (json[i] == ':' && text && depth == 1) {
            in_nodes = g_str_has_prefix(text, "\"nodes\"");
        } else if (json[i] == ':' && text && depth == 3 && in_nodes) {
            text[1] = strncmp(text, "\"name\"", 6) == 0 ? '_' : text[1];
        } else {
            depth += (json[i] == '{' || json[i] == '[') - (json[i] == '}' || json[i] == ']');
        }
    }
}

static void prepare_gltf(GBytes *content) {
    gsize size = 0;
    char *bytes = (char *)g_bytes_get_data(content, &size); // Ours alone, and ends with a zero.
    if (size > GLB_JSON_AT && memcmp(bytes, "glTF", 4) == 0) {
        uint32_t json_size = 0;
        memcpy(&json_size, bytes + GLB_JSON_SIZE_AT, sizeof json_size);
        hide_node_names(bytes + GLB_JSON_AT, MIN(json_size, size - GLB_JSON_AT));
    } else {
        hide_node_names(bytes, size);
    }
}

typedef struct {
    struct aiFile file;
    const char *bytes;
    size_t size, at;
} OpenFile;

static size_t file_read(struct aiFile *file, char *into, size_t size, size_t count) {
    OpenFile *self = (OpenFile *)file;
    count = size ? MIN(count, (self->size - self->at) / size) : 0;
    if (count) {
        memcpy(into, self->bytes + self->at, size * count);
        self->at += size * count;
    }
    return count;
}

static size_t file_tell(struct aiFile *file) {
    return ((OpenFile *)file)->at;
}

static size_t file_size(struct aiFile *file) {
    return ((OpenFile *)file)->size;
}

static enum aiReturn file_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    OpenFile *self = (OpenFile *)file;
    size_t at = offset + (origin == aiOrigin_SET   ? 0
                          : origin == aiOrigin_CUR ? self->at
                                                   : self->size);
    if (at > self->size) {
        return aiReturn_FAILURE;
    }
    self->at = at;
    return aiReturn_SUCCESS;
}

static struct aiFile *file_open(struct aiFileIO *io G_GNUC_UNUSED, const char *path,
                                const char *mode G_GNUC_UNUSED) {
    GBytes *content = read_spelt_any_way(path);
    if (!content) {
        return NULL;
    }
    OpenFile *self = g_new0(OpenFile, 1);
    self->file = (struct aiFile){.ReadProc = file_read,
                                 .TellProc = file_tell,
                                 .FileSizeProc = file_size,
                                 .SeekProc = file_seek};
    self->bytes = g_bytes_get_data(content, &self->size);
    return &self->file;
}

static void file_close(struct aiFileIO *io G_GNUC_UNUSED, struct aiFile *file) {
    g_free(file);
}

struct aiFileIO *sources_for_assimp(const Import *import) {
    static struct aiFileIO io = {file_open, file_close, NULL};
    if (import->format == FORMAT_GLTF) {
        prepare_gltf(source_read(import->path));
    }
    return &io;
}
