// The files that go into a build, each as that build first read it.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *path; // Absolute.
    GBytes *text;     // NULL if it is missing.
    char *digest;
} BuildInput;

typedef struct BuildInputs BuildInputs;

BuildInputs *build_inputs_new(const char *folder); // Absolute; it must outlast them.
void build_inputs_free(BuildInputs *inputs);

// A new build reads every file again, or only those at some absolute paths.
void build_inputs_forget(BuildInputs *inputs, GHashTable *only);

// By a path from the folder. It is good until the next build, but its `path` for ever.
const BuildInput *build_input(BuildInputs *inputs, const char *path);

bool build_inputs_have(const BuildInputs *inputs, const char *absolute_path);
void build_inputs_list_folders(const BuildInputs *inputs, GPtrArray *folders);

// Call the first before compilers start. The second says whether any file that this build has read
// is no longer as they may have seen it.
void build_inputs_start_compiling(BuildInputs *inputs);
bool build_inputs_have_changed(BuildInputs *inputs);

// What a file holds now, or NULL. It does not become an input. Good until the next call for it.
const char *build_inputs_peek(BuildInputs *inputs, const char *path);
