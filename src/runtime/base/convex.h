// The one shape that collides: a convex core, grown by a radius. One corner makes a circle, two a
// capsule or a line, and more a polygon. Any other shape is several of these.
#pragma once

#include "runtime/base/vec.h"
#include "runtime/base/vec2.h"

enum { CONVEX_CORNERS = 8, CONVEX_OUTLINE = 80 };

// Corners go clockwise on the screen, and each has the normal of the side that starts there. They
// are laid out for vector instructions, so the places past `count` repeat the first.
typedef struct {
    int count;
    float radius;
    struct {
        float x[4], y[4], normal_x[4], normal_y[4];
    } fours[CONVEX_CORNERS / 4];
} Convex;

typedef VEC(Convex) Convexes;

static inline LtVec2 convex_corner(const Convex *convex, int i) {
    return (LtVec2){convex->fours[i >> 2].x[i & 3], convex->fours[i >> 2].y[i & 3]};
}

static inline LtVec2 convex_normal(const Convex *convex, int i) {
    return (LtVec2){convex->fours[i >> 2].normal_x[i & 3], convex->fours[i >> 2].normal_y[i & 3]};
}

static inline int convex_next(const Convex *convex, int i) {
    return i + 1 < convex->count ? i + 1 : 0;
}

// The corners may go round either way.
Convex convex_make(const LtVec2 *corners, int count, float radius);
Convex convex_rectangle(LtVec2 center, LtVec2 half_size, float radius);

// Adds the pieces of a shape that is given as a Collider's is. With no points it is round the
// origin.
void convexes_add(Convexes *pieces, const LtVec2 *points, uint32_t count, float radius, bool open);

void convex_turn(Convex *turned, const Convex *convex, Rotation by);
Convex convex_transformed(const Convex *convex, const Transform *transform); // It stays round.
Box convex_bounds(const Convex *convex, Point origin);

// A polygon that follows its edge, curves and all. Gives the number of points.
int convex_outline(const Convex *convex, LtVec2 points[CONVEX_OUTLINE]);

// At a density of 1. The inertia is about the centre.
typedef struct {
    float mass, inertia;
    LtVec2 center;
} Mass;

Mass convex_mass(const Convex *convex);
Mass mass_joined(Mass a, Mass b);
