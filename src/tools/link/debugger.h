// Tells gdb about loaded code, through its interface for just-in-time compilers.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct DebuggerEntry DebuggerEntry;

// `file` is an object whose sections have their addresses. It must last until it is removed.
DebuggerEntry *debugger_add(const char *file, size_t size);
void debugger_remove(DebuggerEntry *entry); // Takes NULL.

// Steps that have been seen already are being run again, in which nobody wants to stop.
void debugger_note_repeating(bool repeats);
