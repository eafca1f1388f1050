#include "project/files.h"

#include <string.h>
#include <sys/stat.h>

bool files_is_hidden(const char *name) {
    return name[0] == '.' || name[0] == '#' || g_str_has_suffix(name, "~");
}

static int compare_names(const void *a, const void *b) {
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
    g_ptr_array_sort(paths, compare_names);
    for (guint i = 0; i < paths->len; i++) {
        if (stat(paths->pdata[i], &info) != 0) {
            continue;
        }
        if (S_ISDIR(info.st_mode)) {
            list_folder(paths->pdata[i], files, folders, seen);
        } else if (files && S_ISREG(info.st_mode)) {
            g_ptr_array_add(files, g_strdup(paths->pdata[i]));
        }
    }
}

void files_list(const char *folder, GPtrArray *files, GPtrArray *folders) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    list_folder(folder, files, folders, seen);
}

char *files_installed(const char *relative) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *path = g_build_filename(program ? program : "", "..", "..", relative, NULL);
    return g_canonicalize_filename(path, NULL);
}
