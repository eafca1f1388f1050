// A library that stands between a program and libc, and makes a chosen call that changes files go
// wrong. A test is linked to it, and its children get it through LD_PRELOAD. They all share one
// Mishap, so calls are counted across processes, and a test can arm it while a game runs.
#pragma once

#include <limits.h>
#include <stdatomic.h>

typedef enum {
    MISHAP_NONE,
    MISHAP_KILL,      // SIGKILL, instead of the call or half way through a write.
    MISHAP_FULL,      // From that call on, all that needs room fails. A write gets half way.
    MISHAP_ERROR,     // That call alone fails.
    MISHAP_READ_ONLY, // From that call on, every change fails.
} MishapKind;

typedef struct {
    _Atomic MishapKind kind;
    atomic_int calls_left; // That go well. It is below zero once the mishap has struck.
    char folder[PATH_MAX]; // Only calls on what lies in here count.
} Mishap;

#define MISHAP_VARIABLE "LATHE_MISHAP_FILE"

// Shares the one in that file, which it makes if need be. Children open the variable's.
__attribute__((visibility("default"))) Mishap *mishap_open(const char *path);
