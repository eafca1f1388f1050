// The kind of every file in data/entities: the hero, monsters, people and things.
#pragma once

#include <lathe.h>

typedef enum { FLAG_NOCLIP, FLAG_SOLID, FLAG_HIDDEN } Flag;
typedef enum { BEHAVIOR_WANDER, BEHAVIOR_CHASE } Behavior;
typedef enum { LAYER_WORLD, LAYER_PLAYER, LAYER_NPC, LAYER_PROP } Layer;

enum { MAX_FOES = 4 };

typedef struct {
    LtCharacterMover3D mover;
    const char *display_name;
    const char *model;
    float collider_radius;
    float movement_speed;
    LT_LIST(Flag, 4) _flags;
    LT_LIST(Behavior, 4) behavior_flags;
    Layer _layer;
    LT_LIST(const char *, MAX_FOES) _battle_entities; // By their files' names.
    int hp, atk, def, spd;

    const char *id; // The same on every visit to its scene. The story remembers it once it is gone.
    LtVec3 home;    // Where the scene put it.
    LtRef body;     // The Mesh that shows it.
    LtRef block;    // What stops the hero, if it is solid.
} Entity;

const char *entity_title(const Entity *self);
bool entity_behaves(const Entity *self, Behavior behavior);
float entity_distance_to_player(const Entity *self);

// Does nothing if its model lacks that animation.
void entity_play(Entity *self, const char *animation, bool once);

// One step of walking. `direction` is level, and of length 1 for full speed or 0 to stand still.
void entity_walk(Entity *self, LtVec3 direction, float dt);
