// The rules of a level in play: score, lives, and how it ends.
#pragma once

#include <lathe.h>

typedef struct {
    LtNode node;
    int score, score_at_start;
    int lives; // Spare ones. The game is over below zero.
    int coins, coins_in_level;
    float seconds;
    LtVec2 respawn; // Read like level_start().
} Game;

// An event: the player has lost a life and is back at a checkpoint.
typedef struct {
    int lives;
} Respawned;

// NULL on the title screen.
Game *game_get(void);

// Spawns the Game and its player.
void game_start(void);

// Gives an extra life at each multiple of the level's `score_per_life`. Neither ever overflows.
void game_add_score(int points);

// Puts the level back, apart from types with `.keep_on_reset`, or ends the game.
void game_lose_life(void);

// Takes the score, lives and hearts along, if the scene changes in this step.
void game_carry_progress(void);

// Shows the level's summary. `next` is the file of the level that follows, or "".
void game_finish_level(const char *next);
