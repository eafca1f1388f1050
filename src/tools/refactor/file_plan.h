// A change to several of a project's files, which is made as one safe save and can be taken back.
#pragma once

#include "tools/project/project.h"
#include "tools/scene/store/save.h"

enum { PLAN_MAX_BYTES = 1 << 30 }; // It holds all that its files do.

typedef struct {
    const char *from, *to;
} FileMove;

typedef VEC(const char *) Paths;

// All zero is an empty one. Its paths are absolute and interned.
typedef struct {
    FileWrites writes;
    VEC(FileMove) moves;            // Of single files. Each is also two of the writes.
    Paths new_folders, old_folders; // Each comes before those in it.
    Problems mentions;              // Places that may need the same change by hand.
    size_t size;
} FilePlan;

void file_plan_free(FilePlan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FilePlan, file_plan_free)

// Makes all of it, or with `backward` takes all of it back; or else adds an error.
bool file_plan_apply(const FilePlan *plan, const Project *project, bool backward,
                     Problems *problems);

// As in a FileWrite. It does nothing for texts that are the same.
void file_plan_write(FilePlan *plan, const char *path, GBytes *before, GBytes *after);
void file_plan_make_folder(FilePlan *plan, const char *path); // And those above it, if need be.

// A file that is to be copied, moved or removed. NULL after adding an error.
GBytes *file_plan_read(FilePlan *plan, const char *path, Problems *problems);

// Adds a file, or all that a folder holds, hidden or not. Links are not followed.
void file_plan_list(const char *path, GPtrArray *files, GPtrArray *folders);

// The rest give false after adding an error.

// Moves a file or a folder, and rewrites the scenes, components, maps, models and settings that
// name it. It takes its types from `types_current`.
bool file_plan_move(FilePlan *plan, const Project *project, const char *from, const char *to,
                    Problems *problems);

// Copies a file or a folder. From outside the project, a map or a model brings the files that it
// names.
bool file_plan_copy(FilePlan *plan, const Project *project, const char *from, const char *to,
                    Problems *problems);
bool file_plan_remove(FilePlan *plan, const char *path, Problems *problems);

// `path`, or else the same with a number before its extension. Interned.
const char *file_plan_free_path(const FilePlan *plan, const char *path);
