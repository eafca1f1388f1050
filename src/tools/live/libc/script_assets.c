#include "tools/live/libc/script_assets.h"

#include "runtime/base/heap.h"
#include "runtime/base/host.h"
#include "runtime/base/log.h"
#include "tools/live/guard/script_heap.h"
#include "tools/live/history/answers.h"
#include "tools/project/shipping.h"

#include <errno.h>
#include <string.h>

// A version of a file that a script has been given. It lies in the scripts' heap and is never
// freed, so a pointer to it stays good through a reload, a rewind and a snapshot.
typedef struct Copy {
    struct Copy *next;
    const char *path;
    int64_t digest;
    size_t size;
    char *bytes;
} Copy;

enum { BUCKETS = 256 };

static const Project *open_project;
static Copy *copies[BUCKETS];

Extent script_assets_state(void) {
    return (Extent){(char *)copies, sizeof copies};
}

static Answer ask_digest(void *path) {
    AssetBytes file = asset_bytes(path);
    return (Answer){.number = (int64_t)file.digest, .error = file.bytes ? 0 : ENOENT};
}

static Answer ask_bytes(void *path) {
    AssetBytes file = asset_bytes(path);
    return (Answer){.bytes = g_bytes_new(file.bytes, file.size)};
}

static Copy *add_copy(Copy **bucket, const char *path, int64_t digest) {
    Answer answer = answers_ask(
        (Question){ASK_TO_READ, lt_intern("read %s", path), ask_bytes, .user = (char *)path});
    g_autoptr(GBytes) bytes = answer.bytes ? answer.bytes : g_bytes_new(NULL, 0);
    Copy *copy = or_die(script_heap_alloc(sizeof *copy, _Alignof(Copy), NULL));
    size_t size = g_bytes_get_size(bytes);
    *copy = (Copy){*bucket, path, digest, size,
                   or_die(script_heap_alloc(size + 1, HEAP_ALIGNMENT, NULL))};
    if (size) {
        memcpy(copy->bytes, g_bytes_get_data(bytes, NULL), size);
    }
    return *bucket = copy;
}

// Drawing changes nothing, so it makes no copy.
AssetBytes script_assets_read(const char *path) {
    bool is_recorded = answers_are_recorded();
    Answer answer = is_recorded
                        ? answers_ask((Question){ASK_TO_READ, lt_intern("version of %s", path),
                                                 ask_digest, .user = (char *)path})
                        : ask_digest((char *)path);
    Copy **bucket = &copies[g_str_hash(path) % BUCKETS], *copy = *bucket;
    while (copy && (copy->path != path || copy->digest != answer.number)) {
        copy = copy->next;
    }
    if (answer.error || (!copy && !is_recorded)) {
        return answer.error ? (AssetBytes){0} : asset_bytes(path);
    }
    copy = copy ? copy : add_copy(bucket, path, answer.number);
    return (AssetBytes){(const uint8_t *)copy->bytes, copy->size, (uint64_t)copy->digest};
}

void script_assets_open(const Project *project) {
    open_project = project;
}

// As in an export, a file that the game may have written itself comes before the project's.
char *script_assets_locate(const char *path) {
    const char *tidy = open_project && *path && *path != '/' ? asset_tidy_path(path) : NULL;
    g_autofree char *own = tidy ? project_path(open_project, tidy) : NULL;
    if (!own || !g_file_test(own, G_FILE_TEST_IS_REGULAR)) {
        return g_strdup(path);
    }
    const char *fault = host->check_shipped(tidy);
    if (fault && !shipping_was_written(open_project->folder, tidy)) {
        log_error_once("'%s' %s", path, fault);
    }
    bool is_own = g_str_has_prefix(tidy, "assets/") || !g_file_test(path, G_FILE_TEST_EXISTS);
    return is_own ? g_steal_pointer(&own) : g_strdup(path);
}

void script_assets_note_written(const char *file) {
    g_autofree char *whole = g_canonicalize_filename(file, NULL);
    const char *path = open_project ? project_relative(open_project, whole) : "/";
    if (*path != '/' && !g_str_has_prefix(path, "../")) {
        shipping_note_written(open_project->folder, path);
    }
}
