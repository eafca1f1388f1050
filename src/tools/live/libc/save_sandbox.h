// Save slots in memory, for tests and replays, which must leave the player's own alone.
#pragma once

#include "runtime/game/save_store.h"
#include "tools/syntax/json_reader.h"

// From now on the game has these slots instead, and at first there are none.
void save_sandbox_open(void);
void save_sandbox_close(void); // Harmless if it is not open.

SaveAnswer save_sandbox_store(SaveRequest request); // The player's own folder while it is not open.

// The head of a recording holds the slots that its game began with, if there were any. The first
// adds them after another key of a table; the second opens a sandbox with them.
void save_sandbox_describe(GString *head);
void save_sandbox_open_from(JsonReader *reader, const Syntax *head);
