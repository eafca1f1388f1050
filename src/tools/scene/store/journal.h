// The list of what a save is about to do, kept in the project's folder so that another process can
// finish a save that was killed. Only one process at a time saves in a project.
//
// A save lists its files, writes each one's new text to a spare beside it, and commits. From then
// on it happens, sooner or later: each spare takes its file's place. A file that is to go is moved
// to its spare's name instead, so whether a spare exists always tells whether its move has been
// made.
#pragma once

#include "runtime/base/vec.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *target, *spare; // Absolute, and past any links.
    char *before;         // A digest of what the target held. Empty for no file.
    bool removes;
} Move;

typedef struct {
    char *folder;
    int lock;
    uint32_t id;
    VEC(Move) moves;
    bool is_written, is_committed;
} Journal;

// Waits for the project's turn, and finishes what an earlier save left. False, after a warning, if
// that cannot be done. Close it either way.
bool journal_open(Journal *journal, const char *project_folder);

// Removes the spares and the list.
void journal_close(Journal *journal);

void journal_add(Journal *journal, const char *target, GBytes *before, bool removes);

// Each gives false, and sets errno, on failure.
bool journal_write(Journal *journal);
bool journal_commit(Journal *journal);
bool journal_make_move(const Move *move);
bool journal_fill(int descriptor, GBytes *text); // Writes all of it, through to the disk.

// For a project that is being opened. Costs two system calls if no save was cut short.
void journal_recover(const char *project_folder);
