// Shapes, movement, overlaps and queries in 2D. A node's shape is its Collider, or else its hitbox.
// Touching is not overlapping.
#pragma once

enum { LT_MAX_COLLIDER_POINTS = 128 };

// The script "Collider": a shape in place of the node's hitbox, which turns and scales with it.
// `radius` alone is a circle, and with two points a capsule. More points are a polygon, which may
// be concave, and which `radius` rounds outward.
typedef struct {
    LtScript script;
    float radius;
    LT_LIST(LtVec2, LT_MAX_COLLIDER_POINTS) points; // From the node.
    bool open; // The points are a line, such as the top of a hill, with no inside.
} LtCollider;

// The kind "CharacterMover": a shape that bodies stop. It moves when lt_move_and_slide is called.
// Between calls it rides the body that it stands on, and moving bodies push it.
typedef struct {
    LtNode node;
    LtVec2 velocity; // In the world, per second.
    // What the last move ended against. A normal points at the mover, and is zero for none.
    bool on_floor, on_ceiling, on_wall;
    LtRef floor;
    LtVec2 floor_normal, wall_normal;

    float max_slope;   // Degrees. Anything steeper is a wall. Default: 50.
    float step_height; // It walks up ledges this high, and keeps to the ground down them.
    bool top_down;     // It has no floor and no ceiling: it slides along everything alike.
    float mass;        // That it puts on a RigidBody. Zero is its area.
    float strength;    // It pushes a RigidBody with this times its mass. Default: 10,000.

    LtVec2 floor_was_, floor_spot_, rest_;
} LtCharacterMover;

// Moves by `velocity * dt`, stopping at bodies and sliding along them, and clears the part of the
// velocity that was stopped. However fast it goes, it misses no body and no trigger on the way.
void lt_move_and_slide(LtCharacterMover *mover, float dt);

// Lets go of the one-way floor that it stands on, to fall through it. False if it is on no such
// one.
bool lt_mover_drop_through(LtCharacterMover *mover);

// The upright rectangle around the node's shape, in the world. It has no area if there is none.
LtRect lt_node_hitbox(const LtNode *node);

// Sets `hitbox` and `hitbox_offset` from a rectangle in the node's own coordinates.
void lt_node_set_hitbox(LtNode *node, LtRect rect);

// Whether two shapes overlap right now, and their layers and masks let them meet.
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

// The first shape on the way. One that the ray starts inside is passed over, and a one-way body is
// hit only from above.
#define lt_ray_cast(...) lt_ray_cast_with(LT_OPTIONS(LtRay, __VA_ARGS__))
LtRayHit lt_ray_cast_with(LtRay ray);

// A shape to ask about: a rectangle of some `size` or else `points`, rounded by `radius`. With none
// of these it is one point.
typedef struct {
    LtVec2 position; // In the world.
    LtVec2 motion;   // For a cast.
    LtVec2 size;
    const LtVec2 *points; // From `position`, as a Collider's.
    int point_count;
    float radius, rotation;
    uint32_t mask;        // The collision layers to find. Default: all.
    const LtNode *ignore; // Optional.
    bool triggers;        // Find triggers and movers as well as bodies.
} LtShapeQuery;

// The first shape that it meets along `motion`. `distance` is how far it can go, and `point` is
// where they touch. What it overlaps at the start is passed over.
#define lt_shape_cast(...) lt_shape_cast_with(LT_OPTIONS(LtShapeQuery, __VA_ARGS__))
LtRayHit lt_shape_cast_with(LtShapeQuery query);

// The nodes that it overlaps, each once. Stores up to `capacity` of them in `out`, and gives how
// many it stored.
#define lt_shape_overlaps(out, capacity, ...)                                                      \
    lt_shape_overlaps_with(out, capacity, LT_OPTIONS(LtShapeQuery, __VA_ARGS__))
int lt_shape_overlaps_with(LtNode **out, int capacity, LtShapeQuery query);
