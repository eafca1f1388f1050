#include "project/file_cache.h"

#include "core/file_stamp.h"

#include <stdbool.h>
#include <sys/stat.h>

// Two saves within one tick of the file system's clock may have one stamp. So a stamp is trusted
// only if the file was already older than the coarsest tick, FAT's, when it was read.
enum { SETTLED_SECONDS = 3 };

typedef struct {
    uint64_t stamp; // Zero if it is not to be trusted.
    char *text, *digest;
    gsize size;
} File;

static void file_free(void *data) {
    File *file = data;
    g_free(file->text);
    g_free(file->digest);
    g_free(file);
}

FileCache *file_cache_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, file_free);
}

static File *look(FileCache *cache, const char *path) {
    uint64_t stamp = file_stamp(path);
    File *file = g_hash_table_lookup(cache, path);
    if (!file || !stamp || file->stamp != stamp) {
        struct stat info;
        bool is_settled = stat(path, &info) == 0 && info.st_ctime + SETTLED_SECONDS < time(NULL);
        file = g_new(File, 1);
        *file = (File){.stamp = is_settled ? stamp : 0};
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            g_file_get_contents(path, &file->text, &file->size, NULL);
        }
        g_hash_table_insert(cache, g_strdup(path), file);
    }
    return file;
}

const char *file_cache_text(FileCache *cache, const char *path) {
    return look(cache, path)->text;
}

const char *file_cache_digest(FileCache *cache, const char *path) {
    File *file = look(cache, path);
    if (file->text && !file->digest) {
        file->digest =
            g_compute_checksum_for_data(G_CHECKSUM_MD5, (guchar *)file->text, file->size);
    }
    return file->digest ? file->digest : "missing";
}
