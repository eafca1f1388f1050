// The copies in .lathe/ by which the editor loses no text: of unsaved work, and of what it
// overwrites.
#pragma once

#include "tools/project/project.h"

typedef enum { WORK_IN_SCENE, WORK_IN_TEXT } WorkKind;

typedef struct {
    const char *path;  // Of the file that it is for. Absolute and interned.
    const char *basis; // The files_digest of the version that was edited; "" matches none.
    GBytes *text;
} Work;

// A copy of unsaved work. Its editor holds a lock on it, which ends with the process.
typedef struct {
    char *path; // NULL if there is none.
    int lock;
} WorkCopy;

// Where a new copy cannot be written, the last one stays.
void copies_keep(WorkCopy *copy, const Project *project, WorkKind kind, Work work);
void copies_drop(WorkCopy *copy);

// A copy that no running editor holds.
typedef struct {
    const char *copy; // Its own path. Interned.
    Work work;
} Orphan;

typedef VEC(Orphan) Orphans;

// The newest first: those for the file at `path`, or for any if that is NULL.
Orphans copies_find_orphans(const Project *project, WorkKind kind, const char *path);
void copies_free_orphans(Orphans *orphans);

// Keeps `text`, which the file at `path` holds and is about to lose. Gives the copy's interned
// path, or NULL after adding an error.
const char *copies_put_aside(const Project *project, const char *path, GBytes *text,
                             Problems *problems);
