// Open scenes in the project of support/scenes.h.
#pragma once

#include "support/scenes.h"
#include "tools/live/live_host.h"
#include "tools/scene/open/open_scene.h"

extern Problems open_scenes_problems;

// A cmocka set-up and its tear-down, which frees the open scenes that were opened.
int open_scenes_begin(void **state);
int open_scenes_end(void **state);
#define OPEN_SCENE_TEST(name)                                                                      \
    cmocka_unit_test_setup_teardown(name, open_scenes_begin, open_scenes_end)

void open_scenes_load_project(const char *folder); // In place of the one that is loaded.
const Project *open_scenes_project(void);
void open_scenes_lose_code(void); // Leaves only the built-in types.
void open_scenes_regain_code(void);

OpenScene *open_scenes_load(const char *name, const char *text); // Writes the project's file first.
OpenScene *open_scenes_load_path(const char *path);

const char *open_scenes_text(const OpenScene *scene);
const char *open_scenes_outline(const OpenScene *scene);  // Of the names below the top: "A(B C) D".
const char *open_scenes_selected(const OpenScene *scene); // Their names.
const char *open_scenes_errors(const OpenScene *scene);   // What the game would refuse it for.

// Nodes go by paths from the top, and fields by "name" or "Script.name".
uint32_t open_scenes_node(const OpenScene *scene, const char *path);
void open_scenes_select(OpenScene *scene, const char *paths); // With spaces between them.
Value open_scenes_get(const OpenScene *scene, const char *path, const char *field,
                      ValueSource *source);
bool open_scenes_set(OpenScene *scene, const char *path, const char *field, Value value);
bool open_scenes_reset(OpenScene *scene, const char *path, const char *field);

#define INTEGER(n) ((Value){VALUE_INTEGER, .integer = (n)})
#define NUMBER(n) ((Value){VALUE_NUMBER, .number = (n)})
#define TEXT(words) ((Value){VALUE_TEXT, .text = text_intern(words)})
#define VECTOR(x, y, z) ((Value){VALUE_VECTOR, .parts = {x, y, z}})

// Both take the problems that have been added.
#define assert_done(ok) open_scenes_check(ok, NULL, __FILE__, __LINE__)
#define assert_refused(ok, part) open_scenes_check(ok, part, __FILE__, __LINE__)
void open_scenes_check(bool ok, const char *refusal, const char *file, int line);
