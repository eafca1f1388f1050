// Sheets in the project of support/scenes.h.
#pragma once

#include "support/scenes.h"
#include "tools/live/live_host.h"
#include "tools/scene/open/open_scene.h"

extern Problems sheets_problems;

// A cmocka set-up and its tear-down, which frees the sheets that were opened.
int sheets_begin(void **state);
int sheets_end(void **state);
#define SHEET_TEST(name) cmocka_unit_test_setup_teardown(name, sheets_begin, sheets_end)

void sheets_load_project(const char *folder); // In place of the one that is loaded.
const Project *sheets_project(void);
void sheets_lose_code(void); // Leaves only the built-in types.
void sheets_regain_code(void);

Sheet *sheets_open(const char *name, const char *text); // Writes the project's file first.
Sheet *sheets_open_path(const char *path);

const char *sheets_text(const Sheet *sheet);
const char *sheets_outline(const Sheet *sheet);  // Of the names below the top: "A(B C) D".
const char *sheets_selected(const Sheet *sheet); // Their names.
const char *sheets_errors(const Sheet *sheet);   // What the game would refuse it for.

// Nodes go by paths from the top, and fields by "name" or "Script.name".
uint32_t sheets_node(const Sheet *sheet, const char *path);
void sheets_select(Sheet *sheet, const char *paths); // With spaces between them.
Value sheets_get(const Sheet *sheet, const char *path, const char *field, ValueSource *source);
bool sheets_set(Sheet *sheet, const char *path, const char *field, Value value);
bool sheets_reset(Sheet *sheet, const char *path, const char *field);

#define INTEGER(n) ((Value){VALUE_INTEGER, .integer = (n)})
#define NUMBER(n) ((Value){VALUE_NUMBER, .number = (n)})
#define TEXT(words) ((Value){VALUE_TEXT, .text = text_intern(words)})
#define VECTOR(x, y, z) ((Value){VALUE_VECTOR, .parts = {x, y, z}})

// Both take the problems that have been added.
#define assert_done(ok) sheets_check(ok, NULL, __FILE__, __LINE__)
#define assert_refused(ok, part) sheets_check(ok, part, __FILE__, __LINE__)
void sheets_check(bool ok, const char *refusal, const char *file, int line);
