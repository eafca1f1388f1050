// The names and layouts here are gdb's: see "JIT Compilation Interface" in its manual.
#include "tools/link/debugger.h"

#include <glib.h>
#include <stdint.h>

struct DebuggerEntry {
    DebuggerEntry *next, *previous;
    const char *file;
    uint64_t size;
};

enum { ACTION_NONE, ACTION_ADD, ACTION_REMOVE };

typedef struct {
    uint32_t version, action;
    DebuggerEntry *relevant, *first;
} Descriptor;

// They are exported so that gdb finds them in a stripped `lathe`.
#define FOR_GDB(name) __asm__(name) __attribute__((visibility("default"), used))

Descriptor descriptor FOR_GDB("__jit_debug_descriptor") = {.version = 1};
void tell_gdb(void) FOR_GDB("__jit_debug_register_code");

__attribute__((noinline)) void tell_gdb(void) {
    __asm__ volatile("" : : : "memory"); // gdb has a breakpoint here.
}

// A breakpoint's condition may read it.
bool is_repeating FOR_GDB("lathe_is_repeating");

void debugger_note_repeating(bool repeats) {
    is_repeating = repeats;
}

static void announce(DebuggerEntry *entry, uint32_t action) {
    descriptor.relevant = entry;
    descriptor.action = action;
    tell_gdb();
}

DebuggerEntry *debugger_add(const char *file, size_t size) {
    DebuggerEntry *entry = g_new(DebuggerEntry, 1);
    *entry = (DebuggerEntry){descriptor.first, NULL, file, size};
    if (entry->next) {
        entry->next->previous = entry;
    }
    descriptor.first = entry;
    announce(entry, ACTION_ADD);
    return entry;
}

void debugger_remove(DebuggerEntry *entry) {
    if (!entry) {
        return;
    }
    *(entry->previous ? &entry->previous->next : &descriptor.first) = entry->next;
    if (entry->next) {
        entry->next->previous = entry->previous;
    }
    announce(entry, ACTION_REMOVE);
    g_free(entry);
}
