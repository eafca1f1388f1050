// Compiling a project's scripts into a library: only what changed, in parallel. One thread at a
// time may use a builder, but it need not be the game's. Several processes may build one project at
// once.
#pragma once

#include "project/extras.h"

typedef struct Builder Builder;

typedef struct {
    bool ok;
    char
        *library; // This process's own copy, for it to delete. NULL if it failed or is `unchanged`.
    bool unchanged;       // The same code as the last library that this builder made.
    bool outdated;        // A file was saved meanwhile, so what came of it means nothing.
    int compiled;         // Files.
    GString *output;      // The compiler's messages.
    GHashTable *versions; // With a library: each source to a text that changes with its object.
} Build;

Builder *builder_new(const char *project_folder);
void builder_free(Builder *builder);

// For the builds that start after it. Any thread may call this one, at any time.
void builder_set_table(Builder *builder, const BuildTable *table);

// With `show_progress`, logs a line for each file.
Build builder_build(Builder *builder, bool show_progress);
void build_free(Build *build);

const GPtrArray *builder_sources(const Builder *builder); // Of the last build, from the project.
const Extras *builder_extras(const Builder *builder);     // Of the last build.

// Makes the next build give a library, even if it is the same as the last.
void builder_forget(Builder *builder);

// Adds the folders that hold the scripts and the headers that they were last seen to include.
void builder_list_folders(const Builder *builder, GPtrArray *folders);

// Whether that file went into the last build.
bool builder_has_read(const Builder *builder, const char *absolute_path);

// Whether a change to that file or folder could change the library.
bool builder_depends_on(const Builder *builder, const char *absolute_path);

// Writes compile_commands.json in the project's folder, after a build. Every build keeps it up to
// date from then on, or by itself if the project adds flags.
bool builder_write_commands(const Builder *builder, GError **error);
