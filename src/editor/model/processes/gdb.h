// gdb, attached to a running game for as long as there are breakpoints. It stops only in the
// project's own code. Everything here is asynchronous, on the default main context.
#pragma once

#include "runtime/base/problems.h"

#include <glib.h>

typedef VEC(Place) Breakpoints; // Their files are absolute.

typedef struct {
    const char *function; // Interned.
    Place place;
    int level;
} GdbFrame;

typedef struct {
    char *name, *value; // That of a pointer to a struct is the struct.
} GdbLocal;

typedef struct {
    enum { GDB_ABSENT, GDB_ATTACHING, GDB_RUNNING, GDB_STOPPED, GDB_LEAVING } state;
    VEC(GdbFrame) frames; // While it is stopped: the project's, from the innermost.
    uint32_t chosen;
    VEC(GdbLocal) locals; // Of that one.
} GdbStatus;

typedef struct {
    void (*changed)(void *user); // The status has.
    void (*failed)(void *user, const char *text);
    void *user;
} GdbListener;

typedef struct Gdb Gdb;

Gdb *gdb_new(const char *project_folder, GdbListener listener);
void gdb_free(Gdb *gdb);
const GdbStatus *gdb_status(const Gdb *gdb);

// With no process, or no breakpoints, gdb lets the game go on and ends.
void gdb_use(Gdb *gdb, GPid process, const Breakpoints *breakpoints);

typedef enum { GDB_CONTINUE, GDB_STEP_OVER, GDB_STEP_INTO, GDB_STEP_OUT } GdbMove;

// These do nothing unless it is stopped.
void gdb_move(Gdb *gdb, GdbMove move);
void gdb_choose_frame(Gdb *gdb, uint32_t index);
