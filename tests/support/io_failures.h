// What the tests that use io_failure.h share.
#pragma once

#include "preload/io_failure.h"
#include "support/process.h"

#include <stdlib.h>
#include <string.h>

static IoFailure *io_failure;

// A set-up for a group of tests.
static inline int share_io_failure(void **state G_GNUC_UNUSED) {
    const char *path = format("%s/io_failure", scratch_folder()),
               *options = g_getenv("ASAN_OPTIONS");
    io_failure = io_failure_open(path);
    g_setenv(IO_FAILURE_VARIABLE, path, true);
    g_setenv("LD_PRELOAD", IO_FAILURE_LIBRARY, true);
    g_setenv("ASAN_OPTIONS", format("%s:verify_asan_link_order=0", options ? options : ""), true);
    g_setenv("XDG_CACHE_HOME", scratch_folder(), true);
    return 0;
}

// It strikes after that many calls have gone well.
static inline void arm(IoFailureKind kind, const char *folder, int calls) {
    assert_non_null(realpath(folder, io_failure->folder));
    io_failure->calls_left = calls;
    io_failure->kind = kind;
}

// Gives whether it has struck.
static inline bool disarm(void) {
    io_failure->kind = IO_FAILURE_NONE;
    return io_failure->calls_left < 0;
}

static inline int compare_texts(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// The name and text of every file under a folder, hidden ones too, but for those in .lathe/.
static inline const char *contents_of(const char *folder) {
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        const char *path = format("%s/%s", folder, name);
        if (!g_str_equal(name, ".lathe")) {
            bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
            const char *inside = is_folder ? contents_of(path) : read_file(path);
            g_ptr_array_add(files, (char *)format("%s: {%s}", name, inside));
        }
    }
    g_ptr_array_sort(files, compare_texts);
    g_ptr_array_add(files, NULL);
    g_autofree char *all = g_strjoinv("\n", (char **)files->pdata);
    return format("%s", all);
}

// Gives whether the folder holds `after`. If not, it must hold `before`.
static inline bool is_done(const char *folder, const char *before, const char *after) {
    const char *now = contents_of(folder);
    assert_string_equal(now, g_str_equal(now, after) ? after : before);
    return g_str_equal(now, after);
}
