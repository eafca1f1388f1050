// Movement, overlaps and rays in 2D. Hitboxes are upright rectangles; touching is not overlapping.
#pragma once

// The kind "CharacterMover": a hitbox that bodies stop. It moves when lt_move_and_slide is called.
// Between calls it rides the body that it stands on, and moving bodies push it.
typedef struct {
    LtNode node;
    LtVec2 velocity; // In the world, per second.
    // What the last move ended against:
    bool on_floor, on_ceiling, on_wall;
    LtRef floor;

    LtVec2 floor_was_, rest_;
} LtCharacterMover;

// Moves by `velocity * dt`, stopping at bodies and sliding along them, and clears the part of the
// velocity that was stopped. However fast it goes, it misses no body and no trigger on the way.
void lt_move_and_slide(LtCharacterMover *mover, float dt);

// The node's hitbox in the world, as collision uses it. It has no area if the node has none.
LtRect lt_node_hitbox(const LtNode *node);

// Sets `hitbox` and `hitbox_offset` from a rectangle in the node's own coordinates.
void lt_node_set_hitbox(LtNode *node, LtRect rect);

// Whether two hitboxes overlap right now, and their layers and masks let them meet.
bool lt_node_overlaps(const LtNode *a, const LtNode *b);

// The nodes that have entered this one and not left. Stores up to `capacity` of them in `out`, and
// gives how many it stored.
int lt_node_get_overlaps(const LtNode *node, LtNode **out, int capacity);

typedef struct {
    LtVec2 from, to;      // In the world.
    uint32_t mask;        // The collision layers to hit. Default: all.
    const LtNode *ignore; // Optional.
    bool triggers;        // Hit triggers and movers as well as bodies.
} LtRay;

typedef struct {
    LtNode *node; // NULL when nothing was hit.
    LtVec2 point, normal;
    float distance;
} LtRayHit;

// The first hitbox on the way. One that the ray starts inside is passed over, and a one-way body is
// hit only from above.
#define lt_ray_cast(...) lt_ray_cast_with(LT_OPTIONS(LtRay, __VA_ARGS__))
LtRayHit lt_ray_cast_with(LtRay ray);
