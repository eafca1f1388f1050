#include "support/files.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static GPtrArray *kept;
static char *scratch_root;

static const char *keep(char *text) {
    if (!kept) {
        kept = g_ptr_array_new();
    }
    g_ptr_array_add(kept, text);
    return text;
}

const char *format(const char *pattern, ...) {
    va_list args;
    va_start(args, pattern);
    char *text = g_strdup_vprintf(pattern, args);
    va_end(args);
    return keep(text);
}

static int remove_entry(const char *path, const struct stat *info G_GNUC_UNUSED,
                        int type G_GNUC_UNUSED, struct FTW *walk G_GNUC_UNUSED) {
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_folder(void) {
    static int count;
    if (!scratch_root) {
        scratch_root = g_dir_make_tmp("lathe-test-XXXXXX", NULL);
        assert_non_null(scratch_root);
        atexit(remove_scratch);
    }
    const char *folder = format("%s/%d", scratch_root, ++count);
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    return folder;
}

const char *fresh_data_folder(void) {
    const char *folder = scratch_folder();
    g_setenv("XDG_DATA_HOME", folder, TRUE);
    return folder;
}

__attribute__((constructor)) static void keep_off_real_saves(void) {
    fresh_data_folder();
}

const char *write_file(const char *folder, const char *name, const char *text) {
    const char *path = format("%s/%s", folder, name);
    g_autofree char *parent = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(parent, 0700), 0);
    assert_true(
        g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
    return path;
}

const char *read_file(const char *path) {
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL)) {
        fail_msg("cannot read %s", path);
    }
    return keep(text);
}

void edit_file(const char *path, const char *old_text, const char *new_text) {
    g_autoptr(GString) text = g_string_new(read_file(path));
    if (g_string_replace(text, old_text, new_text, 0) != 1) {
        fail_msg("%s does not hold exactly one '%s'", path, old_text);
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    write_file(folder, name, text->str);
}

const char *source_path(const char *relative) {
    return format("%s/%s", LATHE_SOURCE_DIR, relative);
}

const char *manual_block(const char *page, const char *language, int index) {
    const char *text = read_file(source_path(page)), *fence = format("```%s\n", language);
    for (int i = 0; i <= index; i++) {
        text = strstr(text, fence);
        assert_non_null(text);
        text += strlen(fence);
    }
    return format("%.*s", (int)(strstr(text, "```") - text), text);
}

const char *data_path(const char *relative) {
    const char *given = g_getenv("LATHE_TEST_DATA");
    const char *folder = keep(g_canonicalize_filename(given ? given : "../shared/data", //
                                                      LATHE_SOURCE_DIR));
    const char *path = format("%s/%s", folder, relative);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        print_message("skipped: there is no %s; set LATHE_TEST_DATA\n", path);
        skip();
    }
    return path;
}

int count_occurrences(const char *text, const char *part) {
    int count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

void check_contains(const char *text, const char *part, gboolean wanted, const char *file,
                    int line) {
    if ((strstr(text, part) != NULL) != wanted) {
        fprintf(stderr, "expected %s'%s' in:\n%s\n", wanted ? "" : "no ", part, text);
        _fail(file, line);
    }
}
