// The lines that show shapes and joints, for F3 and for the editor.
#pragma once

#include "runtime/world/world.h"

struct Solid;

#define JOINT_COLOR LT_MAGENTA

typedef struct {
    LtVec2 from, to;
    LtColor color;
    uint32_t node;
} OutlineLine;

typedef VEC(OutlineLine) OutlineLines;

LtColor outline_color(const LtNode *node);

// Of a node that has a Collider, or is a RigidBody or a joint. `pixel` is the size of one on the
// screen.
void outlines_add_node(OutlineLines *lines, NodeIndex node, double blend, float pixel);

void outlines_add_contacts(OutlineLines *lines, NodeIndex body, float pixel);
void outlines_add_solid(OutlineLines *lines, const struct Solid *solid);
