// Making sense of the lines that a build or a game writes.
#pragma once

#include "runtime/types/type.h"
#include "tools/project/project.h"

typedef enum { MESSAGE_PLAIN, MESSAGE_WARNING, MESSAGE_ERROR } MessageLevel;

typedef struct {
    MessageLevel level;
    Place place;    // The first that it names in a file that exists, by its absolute path.
    int start, end; // The bytes of the line that name that place.
    int text;       // The byte where what follows "error: " or "warning: " starts.
} CompilerMessage;

CompilerMessage compiler_message_read(const Project *project, const char *line);

// Adds the line to `problems` if it is an error or warning at a place, and is not there yet.
bool compiler_messages_add(Problems *problems, const Project *project, const char *line);

// Such as "1 node type: Player", for the user's own types. The caller frees it.
char *compiler_summary(const TypeTable *table, bool of_scripts);
