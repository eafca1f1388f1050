// What `lathe` can be told. One table drives parsing, suggestions, help, the manual page and shell
// completion.
#pragma once

#include "tools/cli/commands.h"

#include <glib.h>
#include <stdio.h>

typedef struct {
    const char *name;
    const char *value; // What follows it, or NULL for a switch. FILE, DIR and OUT are paths.
    size_t offset;     // In Arguments.
    const char *help;
    GStrv (*choices)(void); // Optional: every value that it takes.
    const char *guesses[3]; // What people type for it that looks nothing like it.
} Flag;

typedef struct {
    const char *line, *help;
} Example;

typedef struct {
    const char *name, *help; // One with no help is for the editor alone.
    int (*run)(const Arguments *arguments);
    bool takes_files, needs_no_folder;
    const char *files; // What help calls them, if not [FILE...].
    const char *guesses[3];
    Flag flags[20];
    Example examples[6];
} Command;

extern const Command commands[]; // This and each list in it end at an entry that is all zero.

// help.c
void help_show_all(FILE *out);
void help_show_command(const Command *command);
void help_show_manual(void); // As roff.

// completion.c: false if the shell is none of `completion_shells`.
bool completion_show(const char *shell);
extern const char completion_shells[];
