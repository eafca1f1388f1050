#include "runtime/physics/rigid/contacts.h"

#include "runtime/base/script_memory.h"
#include "runtime/physics/2d/manifold.h"
#include "runtime/physics/rigid/links.h"
#include "runtime/world/node.h"

#include <string.h>

typedef struct LtManifold Record;

static const float no_point = 1e9f;
static const float touching = 0.1f, parted = 0.75f; // Gaps at which a contact begins and ends.

Constraints constraints;

// Of the body whose contacts are being found.
static struct {
    const Body *body;
    uint32_t index;
    const Record *old;
    uint32_t old_count;
    VEC(Record) records;
    Solids solids;
} own;

// What it touches.
typedef struct {
    NodeIndex node;
    uint32_t body;
    float friction, bounce;
    bool is_mover;
} Other;

uint32_t manifold_count(const LtRigidBody *body) {
    size_t room =
        body->manifolds_ ? script_memory_size_of_own(body->manifolds_) / sizeof(Record) : 0;
    return body->manifold_count_ < room ? body->manifold_count_ : (uint32_t)room;
}

bool proxies_may_touch(const Proxy *a, NodeIndex a_node, const Proxy *b, NodeIndex b_node) {
    return a->owner != b->owner && a->layer & b->mask && b->layer & a->mask && b->piece_count &&
           !(links.count && links_keep_apart(a->owner, b->owner ? b->owner : b_node)) &&
           !(b->is_mover && node_is_within(a_node, b_node));
}

bool proxies_touch(const Proxy *a, const Proxy *b) {
    LtVec2 offset = point_from(a->origin, b->origin);
    Manifold manifold;
    for (uint32_t i = 0; i < a->piece_count * b->piece_count; i++) {
        if (manifold_find(&manifold, &a->pieces[i / b->piece_count], &b->pieces[i % b->piece_count],
                          offset, CONTACT_MARGIN + a->reach + b->reach)) {
            return true;
        }
    }
    return false;
}

static inline float distance_squared(LtVec2 a, LtVec2 b) {
    LtVec2 apart = lt_vec2_sub(a, b);
    return lt_vec2_dot(apart, apart);
}

// The last step's contact with the same node that is most like this one. Matching them by place
// needs no name for a tile, and holds while a body slides from one piece to the next.
static inline const Record *find_old(const Record *record) {
    const Record *best = NULL;
    float least = INFINITY;
    LtVec2 sum = lt_vec2_add(record->points[0], record->points[1]);
    for (const Record *old = own.old; old && old < own.old + own.old_count; old++) {
        if (old->other.index == record->other.index &&
            old->other.generation == record->other.generation &&
            lt_vec2_dot(old->normal, record->normal) > 0.8f) {
            float apart = distance_squared(lt_vec2_add(old->points[0], old->points[1]), sum);
            best = apart < least ? old : best;
            least = min_float(apart, least);
        }
    }
    return best;
}

static inline Four impulses_from(const Record *old, const Record *record) {
    Four kept = {old->impulses[0], old->impulses[1], old->friction_impulses[0],
                 old->friction_impulses[1]};
    if (record->count == 1) {
        return (Four){kept[0] + kept[1], 0, kept[2] + kept[3], 0};
    }
    bool is_swapped = distance_squared(old->points[0], record->points[1]) +
                          distance_squared(old->points[1], record->points[0]) <
                      distance_squared(old->points[0], record->points[0]) +
                          distance_squared(old->points[1], record->points[1]);
    is_swapped = old->count == 1 ? distance_squared(old->points[0], record->points[1]) <
                                       distance_squared(old->points[0], record->points[0])
                                 : is_swapped;
    return is_swapped ? (Four){kept[1], kept[0], kept[3], kept[2]} : kept;
}

// `one_way` is the way that the normal's y must point, or zero.
static inline void add_contact(const Proxy *part, const Manifold *manifold, const Other *other,
                               float one_way) {
    const Body *body = own.body;
    LtVec2 shift = point_from(body->center, part->origin), normal = manifold->normal;
    int last = manifold->count - 1;
    Record record = {
        {other->node, slot_at(other->node)->generation},
        normal,
        {lt_vec2_add(manifold->points[0], shift), lt_vec2_add(manifold->points[last], shift)},
        .count = (uint8_t)manifold->count};
    const Record *old = find_old(&record);
    float gap = min_float(manifold->gaps[0], manifold->gaps[last]);
    if (one_way != 0 && (normal.y * one_way < 0.1f || (!old && gap < -CONTACT_MARGIN))) {
        return;
    }
    LtVec2 apart = other->body
                       ? point_from(body->center, simulation.bodies.items[other->body].center)
                       : (LtVec2){0};
    float friction = other->friction < 0 || other->friction == part->friction
                         ? part->friction
                         : sqrtf(part->friction * other->friction);
    Constraint constraint = {
        {normal.x, normal.y, friction, min_float(max_float(part->bounce, other->bounce), 10)},
        {record.points[0].x, record.points[0].y, record.points[1].x, record.points[1].y},
        {manifold->gaps[0], last ? manifold->gaps[1] : no_point, apart.x, apart.y},
        old ? impulses_from(old, &record) : (Four){0},
        .a = own.index,
        .b = other->body};
    // A mover has already pushed what it has reached, which will be gone as it comes.
    float pushing =
        other->is_mover ? -lt_vec2_dot(body_velocity_at(other->body, (LtVec2){0}), normal) : 0;
    gap -= max_float(pushing, 0) * STEP_SECONDS;
    record.touches = old && old->touches && gap < parted;
    record.speed = record.touches ? old->speed : gap < touching ? max_float(pushing, 0) : 0;
    for (int i = 0; i <= last && (!record.touches || constraint.surface[3] > 0); i++) {
        LtVec2 closing =
            lt_vec2_sub(body_velocity_at(own.index, record.points[i]),
                        body_velocity_at(other->body, lt_vec2_sub(record.points[i], apart)));
        constraint.totals[2 + i] = lt_vec2_dot(closing, normal);
    }
    if (other->is_mover && normal.y < -0.5f &&
        !((const LtCharacterMover *)node_at(other->node))->top_down) {
        constraint.a = constraint.b =
            0; // A mover is lifted by what is under it, and does not hold it down.
    }
    vec_push(own.records, record);
    vec_push(constraints, constraint);
}

static inline void collide_bodies(const Proxy *part, const Proxy *proxy) {
    LtVec2 offset = point_from(part->origin, proxy->origin);
    Other other = {proxy->owner, proxy->body, proxy->friction, proxy->bounce, false};
    float margin = CONTACT_MARGIN + part->reach + proxy->reach;
    for (const Convex *a = part->pieces; a < part->pieces + part->piece_count; a++) {
        for (const Convex *b = proxy->pieces; b < proxy->pieces + proxy->piece_count; b++) {
            Manifold manifold;
            if (manifold_find(&manifold, a, b, offset, margin)) {
                add_contact(part, &manifold, &other, (float)(proxy->one_way - part->one_way));
            }
        }
    }
}

void contacts_add_tiles(Solids *solids, const Proxy *proxy, const TileLayers *layers,
                        const Box *area) {
    VEC_EACH (*layers, layer) {
        const LtNode *node = node_at(layer->node);
        if (proxy->layer & node->collision_mask && node->collision_layer & proxy->mask) {
            tile_solids_add_layer(solids, layer, area, true);
        }
    }
    solids_make_convex(solids, area);
}

static bool is_at_seam(const Proxy *part, const Manifold *manifold, const Solid *solid) {
    for (int i = 0; i < manifold->count; i++) {
        Point point = point_moved(
            part->origin, vec2_along(manifold->points[i], manifold->normal, manifold->gaps[i]));
        if (!solids_have_seam(&own.solids, solid, point, vec2_negate(manifold->normal))) {
            return false;
        }
    }
    // One that is deep inside must still be pushed out.
    return min_float(manifold->gaps[0], manifold->gaps[manifold->count - 1]) > -own.body->inner;
}

static Other other_of(const Solid *solid) {
    const Proxy *proxy = proxy_at(solid->node);
    if (proxy->pass == simulation.pass) {
        return (Other){solid->node, proxy->body, proxy->friction, proxy->bounce, proxy->is_mover};
    }
    const LtPhysicsMaterial *material =
        slot_at(solid->node)->script_count
            ? lt_node_get_script(node_at(solid->node), LtPhysicsMaterial)
            : NULL;
    return (Other){solid->node, 0, material ? max_float(material->friction, 0) : -1,
                   material ? material->bounce : 0, false};
}

// The solver takes two points in turn, so a hard, flat landing on a narrow base would set a body
// spinning. For that step the base is one point, under the centre of mass.
static void center_landing(const Proxy *part, Manifold *manifold) {
    const float hard = 100, flat = 0.02f;
    Four velocity = simulation.velocities.items[own.index];
    LtVec2 base = lt_vec2_sub(manifold->points[1], manifold->points[0]);
    if (manifold->count < 2 ||
        lt_vec2_dot((LtVec2){velocity[X], velocity[Y]}, manifold->normal) < hard ||
        fabsf(manifold->gaps[0] - manifold->gaps[1]) +
                fabsf(velocity[TURN]) * STEP_SECONDS * lt_vec2_length(base) >
            flat) {
        return;
    }
    float share =
        lt_vec2_dot(lt_vec2_sub(point_from(part->origin, own.body->center), manifold->points[0]),
                    base) /
        lt_vec2_dot(base, base);
    if (share > 0 && share < 1) {
        manifold->points[0] = vec2_along(manifold->points[0], base, share);
        manifold->count = 1;
    }
}

static void collide_solids(const Proxy *part) {
    VEC_EACH (own.solids, solid) {
        Other other = other_of(solid);
        float margin =
            CONTACT_MARGIN + part->reach + (other.body ? proxy_at(solid->node)->reach : 0);
        for (const Convex *piece = part->pieces; piece < part->pieces + part->piece_count;
             piece++) {
            Manifold manifold = {0};
            if (manifold_find(&manifold, piece, &solid->convex,
                              point_from(part->origin, solid->origin), margin) &&
                (own.solids.count == 1 || !is_at_seam(part, &manifold, solid))) {
                center_landing(part, &manifold);
                add_contact(part, &manifold, &other, solid->one_way);
            }
        }
    }
}

static void collide_part(NodeIndex node, const TileLayers *layers) {
    const Proxy *part = proxy_at(node);
    Box area = box_grown(part->box, CONTACT_MARGIN / 2);
    own.solids.count = 0;
    VEC_EACH (part->near, index) {
        const Proxy *other = proxy_at(*index);
        if ((other->owner && (other->owner < part->owner || !other->body)) ||
            !box_overlaps(&part->box, &other->box, 0) ||
            !proxies_may_touch(part, node, other, *index)) {
            continue;
        }
        if (other->owner) {
            collide_bodies(part, other);
            continue;
        }
        Box reached = box_grown(area, other->reach);
        for (uint32_t i = 0; i < other->piece_count; i++) {
            solids_add_convex(&own.solids, *index, &other->pieces[i], other->origin, other->one_way,
                              &reached);
        }
    }
    if (layers->count) {
        contacts_add_tiles(&own.solids, part, layers, &area);
    }
    collide_solids(part);
}

// What lies past the count is kept at zero, as it is part of the game's state.
static void keep_records(LtRigidBody *self, Constraint *first) {
    uint32_t count = own.records.count;
    if (count > own.old_count &&
        (!self->manifolds_ ||
         count * sizeof(Record) > script_memory_size_of_own(self->manifolds_))) {
        self->manifolds_ =
            script_memory_resize_own(self->manifolds_, (count + 2 + count / 4) * sizeof(Record));
    }
    for (uint32_t i = 0; i < count; i++) {
        self->manifolds_[i] = own.records.items[i];
        first[i].record = &self->manifolds_[i];
    }
    for (uint32_t i = count; i < own.old_count; i++) {
        self->manifolds_[i] = (Record){0};
    }
    self->manifold_count_ = count;
}

void contacts_find(const TileLayers *layers) {
    constraints.count = 0;
    vec_push(constraints, (Constraint){.gaps = {no_point, no_point}});
    VEC_EACH (simulation.rigids, node) {
        own.index = proxy_at(*node)->body;
        if (!own.index) {
            continue;
        }
        own.body = &simulation.bodies.items[own.index];
        own.old = own.body->self->manifolds_;
        own.old_count = manifold_count(own.body->self);
        own.records.count = 0;
        uint32_t first = constraints.count;
        EACH_PART(*node, part) {
            if (proxy_at(part)->piece_count) {
                collide_part(part, layers);
            }
        }
        keep_records(own.body->self, constraints.items + first);
    }
}

// Several pieces of two shapes may meet at once, which is one hit.
static bool is_told(const LtRigidBody *body, const Record *record) {
    for (const Record *each = body->manifolds_; each < record; each++) {
        if (each->touches && each->other.index == record->other.index &&
            lt_vec2_dot(each->normal, record->normal) > 0.8f) {
            return true;
        }
    }
    return false;
}

void contacts_store(Hits *hits) {
    const Constraint *constraint = constraints.items + 1;
    hits->count = 0;
    VEC_EACH (simulation.rigids, node) {
        const LtRigidBody *body = proxy_at(*node)->body ? rigid_at(*node) : NULL;
        for (uint32_t i = 0; body && i < body->manifold_count_; i++, constraint++) {
            Record *record = constraint->record;
            memcpy(record->impulses, &constraint->impulses, sizeof constraint->impulses);
            record->impulse = constraint->totals[0] + constraint->totals[1];
            if (!record->touches &&
                (record->impulse > 0 || record->speed > 0 ||
                 min_float(constraint->gaps[0], constraint->gaps[1]) < touching)) {
                record->touches = true;
                record->speed = max_float(max_float(constraint->totals[2], constraint->totals[3]),
                                          record->speed);
                if (!is_told(body, record)) {
                    vec_push(*hits, (Hit){*node, record});
                }
            }
        }
    }
}
