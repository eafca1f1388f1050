// The narrow phase: what each body that is awake touches, as constraints for the solver. A body
// keeps its contacts with solids, and with the bodies of a higher index, so that the next step can
// start from their impulses.
#pragma once

#include "runtime/physics/2d/tile_solids.h"
#include "runtime/physics/rigid/bodies.h"

// The solver reads each of the Fours of many at once. With one point, the second has an endless
// gap.
typedef struct {
    Four surface;  // The normal from a to b, the friction, and the bounce.
    Four arms;     // From a's centre to each point.
    Four gaps;     // At each point; and then b's centre from a's.
    Four impulses; // Along the normal at each point, and then across it. Of the last substep.
    Four totals;   // Along the normal at each point, of all substeps; and the speeds of approach.
    uint32_t a, b; // Bodies.
    struct LtManifold *record;
} Constraint;

typedef VEC(Constraint) Constraints;

extern Constraints constraints; // The first is a blank, which fills the solver's unused lanes.

// Two nodes that have begun to touch in this step.
typedef struct {
    NodeIndex body;
    const struct LtManifold *record;
} Hit;

typedef VEC(Hit) Hits;

bool proxies_may_touch(const Proxy *a, NodeIndex a_node, const Proxy *b, NodeIndex b_node);
bool proxies_touch(const Proxy *a, const Proxy *b); // Or are near enough to have a contact.

// Adds the solid tiles that a proxy may touch within an area, as convex pieces.
void contacts_add_tiles(Solids *solids, const Proxy *proxy, const TileLayers *layers,
                        const Box *area);

void contacts_find(const TileLayers *layers);

// After the solver: keeps the impulses, and lists what is new.
void contacts_store(Hits *hits);

// Of the records that a body has, whatever a snapshot has said.
uint32_t manifold_count(const LtRigidBody *body);
