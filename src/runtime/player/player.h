// An exported game, whatever it runs on. Each platform's `main` finds the pack and calls this.
#pragma once

#include "runtime/game/save_store.h"
#include "runtime/platform/loop.h"

#define PLAYER_PACK "game.pack"

// What a player is told along with a report.
#define REPORT_NOTICE                                                                              \
    "It holds your key presses since the game started, and the saves that it read. Nothing has "   \
    "been sent anywhere. If you pass it to the game's makers, they can see what happened."

typedef struct {
    const uint8_t *pack; // It must last until player_close, as must the recording.
    size_t pack_size;
    const char *pack_name;
    SaveStore saves;
    void (*report)(void); // Called after a step in which the game has asked for one.

    const char *replay, *replay_name; // Optional: a recording's text, to play first.
    size_t replay_size;
    FILE *record; // Optional. player_close closes it.
} PlayerOptions;

// Fills in what the loop needs for the game of a pack. False after logging why not.
bool player_open(PlayerOptions options, LoopOptions *loop);
void player_start(void); // Runs the first scene's `setup` hooks.
bool player_close(void); // False if the recording is not whole.

// It grows as the game's hooks begin and as they end, so it is odd while they run. For any thread.
uint32_t player_activity(void);
double player_patience(void); // The seconds after which they count as stuck. Zero is never.

// For the code that an export writes. `copy` gives a kind's defaults those of its base's that are
// not exported, which in development are found through the debug information.
void player_inherit(const char *kind, void (*copy)(void *own, const void *base));
void player_expect(const char *code); // The `code` of the packs that go with these scripts.
