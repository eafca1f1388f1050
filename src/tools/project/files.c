#include "tools/project/files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *files_extension(const char *path) {
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path,
               *dot = strrchr(name, '.');
    return dot && dot > name ? dot : strchr(name, '\0');
}

bool files_is_hidden(const char *name) {
    return name[0] == '.' || name[0] == '#' || g_str_has_suffix(name, "~");
}

int files_compare(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void list_folder(const char *folder, GPtrArray *files, GPtrArray *folders,
                        GHashTable *seen) {
    struct stat info;
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    if (!dir || stat(folder, &info) != 0 ||
        !g_hash_table_add(seen, g_strdup_printf("%ju %ju", info.st_dev, info.st_ino))) {
        return;
    }
    if (folders) {
        g_ptr_array_add(folders, g_strdup(folder));
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = NULL; (name = g_dir_read_name(dir));) {
        if (!files_is_hidden(name)) {
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
        }
    }
    g_ptr_array_sort(paths, files_compare);
    for (guint i = 0; i < paths->len; i++) {
        if (stat(paths->pdata[i], &info) != 0 && lstat(paths->pdata[i], &info) != 0) {
            continue;
        }
        if (S_ISDIR(info.st_mode)) {
            list_folder(paths->pdata[i], files, folders, seen);
        } else if (files && (S_ISREG(info.st_mode) || S_ISLNK(info.st_mode))) {
            g_ptr_array_add(files, g_strdup(paths->pdata[i]));
        }
    }
}

void files_list(const char *folder, GPtrArray *files, GPtrArray *folders) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    list_folder(folder, files, folders, seen);
}

GPtrArray *files_under(const char *folder) {
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    files_list(folder, files, NULL);
    return files;
}

GBytes *files_map(const char *path) {
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, FALSE, NULL);
    return mapped ? g_mapped_file_get_bytes(mapped) : NULL;
}

char *files_digest(GBytes *content) {
    return content ? g_compute_checksum_for_bytes(G_CHECKSUM_MD5, content) : g_strdup("none");
}

bool files_write(const char *path, GBytes *content, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    gsize size = 0;
    const char *bytes = g_bytes_get_data(content, &size);
    g_mkdir_with_parents(folder, 0777);
    return g_file_set_contents(path, bytes ? bytes : "", (gssize)size, error);
}

void files_remove(const char *path) {
    g_autoptr(GDir) dir =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        files_remove(inner);
    }
    g_remove(path);
}

char *files_private(const char *project_folder, const char *relative) {
    g_autofree char *folder = g_canonicalize_filename(project_folder, NULL);
    g_autofree char *own = g_build_filename(folder, ".lathe", NULL);
    if (access(own, W_OK) == 0 || (errno == ENOENT && access(folder, W_OK) == 0)) {
        return g_build_filename(own, relative, NULL);
    }
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_MD5, folder, -1);
    return g_build_filename(g_get_user_cache_dir(), "lathe", "projects", name, relative, NULL);
}

char *files_installed(const char *relative) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *path = g_build_filename(program ? program : "", "..", "..", relative, NULL);
    return g_canonicalize_filename(path, NULL);
}
