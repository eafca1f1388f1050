// An exported game, whatever it runs on. Each platform's `main` finds the pack and calls this.
#pragma once

#include "runtime/game/save_store.h"
#include "runtime/platform/loop.h"

#define PLAYER_PACK "game.pack"

// Starts the game of a pack, whose bytes must last until player_close, and fills in what the loop
// needs for it. False after logging why not. `name` is for that message.
bool player_open(const uint8_t *pack, size_t size, const char *name, SaveStore saves,
                 LoopOptions *options);
void player_close(void);

// For the code that an export writes. `copy` gives a kind's defaults those of its base's that are
// not exported, which in development are found through the debug information.
void player_inherit(const char *kind, void (*copy)(void *own, const void *base));
void player_expect(const char *code); // The `code` of the packs that go with these scripts.
