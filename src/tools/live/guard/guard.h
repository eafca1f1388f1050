// Runs scripts' code so that a crash or an endless loop in it comes back as a report. What the code
// was doing to the world is left half done, for the caller to undo.
#pragma once

#include "tools/live/reflect/library.h"

typedef struct {
    char *text;       // All of the report.
    const char *file; // From the project's folder. Interned; NULL if no script's line is known.
    int line;
    size_t cause; // Where the text goes on after its place and "error: ".
} Fault;

// Call it on the game's thread. A hook may take that many seconds; zero is for ever.
void guard_open(double patience);
void guard_close(void);

// False, with a fault for the caller to free, if `run` did not return. Calls may nest.
bool guard_run(const Library *library, void (*run)(void *user), void *user, Fault *fault);

bool guard_is_running(void); // Whether this thread is within guard_run.

// The same for a library's constructor functions.
bool guard_construct(const Library *library, const Constructors *constructors, Fault *fault);

struct Crash;

typedef struct {
    Extent memory;                    // Of the game's state.
    bool (*is_hit)(const void *user); // Asked, in a signal handler, after each write near there.
    void *user;
    const char *cause; // For the report.
    // Optional. It is told of each hit, in the same handler, and the run then goes on. An
    // instruction that `is_under_way` has more to write.
    void (*on_hit)(void *user, const struct Crash *where, bool is_under_way);
    Extent more; // Optional: other memory to watch as well.
} Watch;

bool guard_is_debugged(void); // Nothing can be watched then.

// Runs until a write is a hit, and then gives true, with a fault at that write.
bool guard_watch(const Library *library, const Watch *watch, void (*run)(void *user), void *user,
                 Fault *fault);

void fault_add_to(const Fault *fault, const char *opening, Problems *problems);
void fault_free(Fault *fault);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fault, fault_free)
