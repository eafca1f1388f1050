// A project with the types of tests/fixtures/scene_types.h. It is built once for a test program.
#pragma once

#include "fixtures/scene_types.h"
#include "support/process.h"

// Its folder. It holds the picture assets/keg.png.
const char *scenes_project(void);

// A cmocka set-up: leaves the project with the smallest lathe.toml and an empty main scene.
int scenes_reset(void **state);
#define SCENE_TEST(name) cmocka_unit_test_setup(name, scenes_reset)

// Writes a file in the project, until the next reset.
const char *scenes_write(const char *name, const char *text);

// Each writes `text` as the project's file test.<extension>, which is in no scene folder.
// The first plays it in this process. The second runs `lathe check` on it.
void scenes_play(const char *extension, const char *text);
Run scenes_check(const char *extension, const char *text);

// Runs `lathe` with the project's folder after the command, and takes that folder out of what it
// writes.
#define scenes_lathe(command, ...) scenes_tidy(lathe(command, scenes_project(), ##__VA_ARGS__))
Run scenes_tidy(Run run);

// Checks that the scene is refused with exactly one error, and that its line holds `part`.
#define assert_one_error(extension, text, part)                                                    \
    check_one_error(scenes_check(extension, text), part, __FILE__, __LINE__)
#define assert_only_error(run, part) check_one_error(run, part, __FILE__, __LINE__)
void check_one_error(Run run, const char *part, const char *file, int line);

#define IN_SCENE(nodes) "<scene format=\"1\">\n" nodes "\n</scene>\n"
