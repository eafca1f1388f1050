// A library that stands between a program and libc, and makes a chosen call that changes files go
// wrong. A test is linked to it, and its children get it through LD_PRELOAD. They all share one
// Failure, so calls are counted across processes, and a test can arm it while a game runs.
#pragma once

#include <limits.h>
#include <stdatomic.h>

typedef enum {
    IO_FAILURE_NONE,
    IO_FAILURE_KILL,      // SIGKILL, instead of the call or half way through a write.
    IO_FAILURE_FULL,      // From that call on, all that needs room fails. A write gets half way.
    IO_FAILURE_ERROR,     // That call alone fails.
    IO_FAILURE_READ_ONLY, // From that call on, every change fails.
} IoFailureKind;

typedef struct {
    _Atomic IoFailureKind kind;
    atomic_int calls_left; // That go well. It is below zero once the failure has struck.
    char folder[PATH_MAX]; // Only calls on what lies in here count.
} IoFailure;

#define IO_FAILURE_VARIABLE "LATHE_IO_FAILURE_FILE"

// Shares the one in that file, which it makes if need be. Children open the variable's.
__attribute__((visibility("default"))) IoFailure *io_failure_open(const char *path);
