// Scratch folders and files for tests. Paths and texts returned here last until the process ends.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

const char *format(const char *pattern, ...) G_GNUC_PRINTF(1, 2);

// A new empty folder, removed at exit.
const char *scratch_folder(void);

// Makes a new one the place for saves, here and in children. Every test program starts with one.
const char *fresh_data_folder(void);

// Writes `folder`/`name` atomically, making folders as needed, and gives its path.
const char *write_file(const char *folder, const char *name, const char *text);
const char *read_file(const char *path);

// Replaces the one occurrence of `old_text` in a file.
void edit_file(const char *path, const char *old_text, const char *new_text);

// A path in this repository, such as "examples/platformer".
const char *source_path(const char *relative);

// The text of block number `index`, from 0, among those in `language` on a page of the manual.
const char *manual_block(const char *page, const char *language, int index);

// A path in other people's data (LATHE_TEST_DATA). Skips the test, saying so, where it is absent.
const char *data_path(const char *relative);

int count_occurrences(const char *text, const char *part);

#define assert_contains(text, part) check_contains(text, part, TRUE, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, FALSE, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, gboolean wanted, const char *file,
                    int line);

// The head of a test that needs no state from a set-up function.
#define TEST(name) static void name(void **state G_GNUC_UNUSED)
