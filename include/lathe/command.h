// Console commands of the game's own.
#pragma once

typedef struct {
    // Its arguments, such as "NODE [N]". The console checks their number, and that each N is a
    // whole number; it completes SCENE, NODE, TYPE, ACTION and KEY. "WORD..." takes one or more,
    // and LINE takes the rest of the line as it is.
    const char *usage;
    const char *help; // One line.

    // Runs between two steps, and answers through lt_print. `words` ends at a NULL. Gives NULL, or
    // else what went wrong.
    const char *(*run)(const char *const *words);
} LtCommand;

// Declares a command: `LT_COMMAND(give, .usage = "ITEM", .run = give);`. It takes the place of a
// built-in one of that name.
#define LT_COMMAND(name, ...) const LtCommand lt_command_##name = {__VA_ARGS__}
