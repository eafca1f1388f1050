// Compiling a project's scripts into object files: only what changed, in parallel. One thread at a
// time may use a builder, but it need not be the game's. Several processes may build one project at
// once.
#pragma once

#include "tools/link/externals.h"
#include "tools/project/build/extras.h"

typedef struct Builder Builder;

typedef struct {
    bool show_progress; // A line for each file.
    // Makes it a quick build, which does not optimise, and believes that only these absolute paths
    // have changed. A whole one should follow.
    GHashTable *changed;
    // Optional. It is asked every few milliseconds, and true makes the build `outdated`.
    bool (*is_overtaken)(void *user);
    void *user;
} BuildOptions;

typedef struct {
    bool ok;
    bool outdated;   // A file was saved meanwhile, so what came of it means nothing.
    GString *output; // The compiler's messages.

    // The rest is set if it is `ok`.
    GPtrArray *objects; // The same ObjectFile as before for each source that has not changed.
    Externals *externals;
    char *digest; // Of all that went into it, however far it was optimised.
    bool is_optimised;
} Build;

Builder *builder_new(const char *project_folder);
void builder_free(Builder *builder);

// For the builds that start after it. Any thread may call this one, at any time.
void builder_set_table(Builder *builder, const BuildTable *table);
// The same. These sources, from the project's folder, are never optimised, so that a debugger finds
// all their lines and locals.
void builder_set_debugged(Builder *builder, const char *const *sources);

Build builder_build(Builder *builder, BuildOptions options);
void build_free(Build *build);

// Whether a quick build would be quicker, and its code behave the same.
bool builder_can_be_quick(const Builder *builder);

const GPtrArray *builder_sources(const Builder *builder); // Of the last build, from the project.
const Extras *builder_extras(const Builder *builder);     // Of the last build.

// Adds the folders that hold the scripts and the headers that they were last seen to include.
void builder_list_folders(const Builder *builder, GPtrArray *folders);

// Whether that file went into the last build.
bool builder_has_read(const Builder *builder, const char *absolute_path);

// Whether a change to that file or folder could change the build.
bool builder_depends_on(const Builder *builder, const char *absolute_path);

// Writes compile_commands.json in the project's folder, after a build. Every build keeps it up to
// date from then on, or by itself if the project adds flags.
bool builder_write_commands(const Builder *builder, GError **error);
