// Movement, overlaps and rays in 3D. What stops a mover is a solid Mesh's triangles, or the hitbox
// of any other solid node whose hitbox has a z. Two hitboxes that both have a z meet only where
// they overlap on all three axes, and get `enter` and `leave` as in 2D.
#pragma once

// The kind "CharacterMover3D": an upright capsule, whose node is at its feet. Unless it is given a
// hitbox, it gets the one around that. Movers pass through each other.
typedef struct {
    LtNode node;
    LtVec3 velocity;    // In the world, per second.
    float radius;       // Default: 0.3.
    float height;       // Default: 1.6.
    float step_height;  // It walks up ledges, and keeps to the ground, this far. Default: 0.35.
    float max_slope;    // Degrees. Anything steeper is a wall. Default: 50.
    float gravity;      // Default: 20. There is none in a scene where nothing is solid.
    bool stop_at_edges; // It refuses to walk off a drop of more than `step_height`.
    bool no_clip;       // Nothing stops it, and it does not fall. It still meets triggers.
    // What the last move ended against:
    bool on_floor, on_ceiling, on_wall;
    LtRef floor;
    LtVec3 floor_normal;

    LtVec3 fitted_, rest_, foothold_, foothold_was_;
} LtCharacterMover3D;

// Adds gravity to `velocity` and moves by `velocity * dt`, sliding along what is in the way, and
// clears the part of the velocity that was stopped. However fast it goes, it passes through nothing
// solid and misses no trigger.
void lt_move_and_slide_3d(LtCharacterMover3D *mover, float dt);

typedef struct {
    LtVec3 from, to;      // In the world.
    uint32_t mask;        // The collision layers to hit. Default: all.
    const LtNode *ignore; // Optional. Its children are passed over too.
    bool triggers;        // Hit the hitboxes of triggers and movers as well as what is solid.
} LtRay3D;

typedef struct {
    LtNode *node; // NULL when nothing was hit.
    LtVec3 point, normal;
    float distance;
} LtRayHit3D;

// The first thing on the way. A triangle is hit from either side; its normal faces the ray.
#define lt_ray_cast_3d(...) lt_ray_cast_3d_with(LT_OPTIONS(LtRay3D, __VA_ARGS__))
LtRayHit3D lt_ray_cast_3d_with(LtRay3D ray);

// The ray through a place on the screen, such as lt_pointer(), as far as the camera sees.
LtRay3D lt_screen_ray(LtVec2 on_screen);
