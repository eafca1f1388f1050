// The fox. Its position is the middle of its feet.
#pragma once

#include <lathe.h>

enum { PLAYER_WIDTH = 18, PLAYER_HEIGHT = 14 };

typedef struct {
    LtCharacterMover mover;
    int hearts;
    bool running; // As it last was on the ground.
    bool jumping; // Rising from a jump that letting go of the key would cut short.
    bool climbing;
    // Seconds left:
    float immunity;
    float coyote_time; // To jump after leaving the ground.
    float jump_buffer; // For an early press to count.
    float grab_delay;  // Until it can climb again.
    uint64_t hurt_step;
    int frame;
    bool faces_left;
} Player;

// NULL on the title screen.
Player *player_get(void);

// Takes a heart and knocks the player back, unless it is immune or was hit earlier in this step.
void player_hurt(const LtNode *source);

// Throws the player into the air, off whatever it stands on or holds.
void player_launch(Player *player, LtVec2 velocity);

// Puts the player at rest with full hearts. `place` is read like level_start().
void player_respawn(Player *player, LtVec2 place);

bool player_stands_on(const LtNode *node);

// Takes a life, whatever the hearts and the immunity.
void player_die(Player *player);
