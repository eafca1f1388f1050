#include "runtime/physics/rigid/bodies.h"

#include "runtime/base/log.h"
#include "runtime/physics/hitbox.h"
#include "runtime/world/node.h"
#include "runtime/world/node_table.h"
#include "runtime/world/settings.h"

static const float top_speed = 1e7f;
static const float top_spin =
    (float)(PI * 0.95 / STEP_SECONDS);   // Any more would seem to go backward.
static const double longest_travel = 64; // In a step. A solid that is put any farther has jumped.

Simulation simulation;

static struct { const Type *mover, *moving_body, *material; } kinds;

// The parent of the last RigidBody that was read.
static struct {
    NodeIndex node, rigid;
    uint64_t fingerprint;
} above;

static Convexes earlier_pieces; // Of solids that have moved, as they were.

static bool is_part(NodeIndex node) {
    return node_at(node)->body != LT_BODY_TRIGGER && hitbox_exists(node);
}

Mass rigid_body_mass(NodeIndex node) {
    const Shape *own = shape_of(node);
    Mass mass = {own->mass.mass, own->mass.inertia, vec2_turn(own->mass.center, own->rotation)};
    for (NodeIndex each = slot_at(node)->first_child; each;) {
        bool is_other = node_is_rigid(each);
        if (!is_other && is_part(each)) {
            const Shape *part = shape_of(each);
            LtVec2 center = lt_vec2_add(point_from(own->pose.origin, part->pose.origin),
                                        vec2_turn(part->mass.center, part->rotation));
            mass = mass_joined(mass, (Mass){part->mass.mass, part->mass.inertia, center});
        }
        each = is_other ? node_after_children(each, node) : node_after(each, node);
    }
    float density =
        rigid_at(node)->density > 1e-6f ? min_float(rigid_at(node)->density, 1e9f) : 1e-6f;
    return mass.mass > 0 ? (Mass){mass.mass * density, mass.inertia * density, mass.center}
                         : (Mass){density, 0, {0, 0}};
}

static uint32_t add_body(Body body, Four velocity, Four inverse, Four acceleration, Four damping) {
    body.share = 1;
    vec_push(simulation.bodies, body);
    vec_push(simulation.velocities, velocity + 0); // With no negative zero.
    vec_push(simulation.moves, (Four){0});
    vec_push(simulation.inverses, inverse);
    vec_push(simulation.accelerations, acceleration);
    vec_push(simulation.dampings, damping);
    return simulation.bodies.count - 1;
}

// It has moved already, so the solver takes it from where it was. Zero if it has jumped.
static uint32_t add_moved(NodeIndex node, Pose2D was, Pose2D now) {
    LtVec2 moved = point_from(was.origin, now.origin);
    float turned = (float)(degrees_wrapped(now.degrees - was.degrees) * (PI / 180));
    const LtMovingBody *own = node_part(node, kinds.moving_body);
    double most = longest_travel + (own ? lt_vec2_length(own->velocity) * STEP_SECONDS : 0);
    if (!(lt_vec2_length(moved) <= most && fabsf(turned) < 1)) {
        return 0;
    }
    return add_body((Body){.node = node, .center = was.origin, .degrees = was.degrees},
                    (Four){moved.x, moved.y, turned} / STEP_SECONDS, (Four){0}, (Four){0},
                    (Four){0});
}

uint32_t bodies_add_holder(NodeIndex node) {
    return node && node_has_moved(node) ? add_moved(node, node_pose(node, 0), node_pose(node, 1))
                                        : 0;
}

static void rewind_solid(NodeIndex node, Proxy *proxy) {
    const Shape *shape = proxy->shape;
    Pose2D was = shape_pose_at(node, 0);
    proxy->body = add_moved(node, was, shape->pose);
    if (!proxy->body) {
        return;
    }
    Four moved = simulation.velocities.items[proxy->body] * STEP_SECONDS;
    float swept = fabsf(moved[TURN]) * shape->outer;
    proxy->pieces = NULL;
    proxy->origin = was.origin;
    proxy->reach = lt_vec2_length((LtVec2){moved[X], moved[Y]}) + swept;
    proxy->box = box_grown(
        box_union(proxy->box, box_moved(proxy->box, (double[]){-moved[X], -moved[Y]})), swept);
    proxy->fingerprint = FINGERPRINT(proxy->fingerprint, moved);
    shape_add_pieces(shape, was, &earlier_pieces);
}

// Gives whether it has a place that sums can be done with.
static bool read_proxy(NodeIndex index, const LtNode *node, NodeIndex owner, bool is_mover) {
    const Shape *shape = shape_of(index);
    if (!(fabs(shape->pose.origin.x) + fabs(shape->pose.origin.y) + fabs(shape->pose.degrees) <
          1e15)) {
        return false;
    }
    Proxy *proxy = proxy_at(index);
    const LtPhysicsMaterial *material =
        slot_at(index)->script_count ? node_part(index, kinds.material) : NULL;
    proxy->shape = shape;
    proxy->pieces = shape->pieces;
    proxy->piece_count = node->body || is_mover ? shape->count : 0;
    proxy->owner = owner;
    proxy->body = proxy->next_part = 0;
    proxy->reach = 0;
    proxy->layer = node->collision_layer;
    proxy->mask = node->collision_mask;
    proxy->friction = material ? max_float(material->friction, 0)
                      : owner  ? max_float(rigid_at(owner)->friction, 0)
                               : -1;
    proxy->bounce = material ? material->bounce : owner ? rigid_at(owner)->bounce : 0;
    proxy->origin = shape->pose.origin;
    proxy->box = box_grown(shape->box, CONTACT_MARGIN / 2);
    proxy->one_way = node->body == LT_BODY_ONE_WAY;
    proxy->is_mover = is_mover;
    proxy->is_untouched = false;
    proxy->glance = 0;
    uint64_t before = proxy->pass + 1 == simulation.pass ? proxy->fingerprint : 0;
    proxy->fingerprint =
        fingerprint(shape->fingerprint + owner, &node->collision_layer, 3 * sizeof(uint32_t));
    proxy->fingerprint = FINGERPRINT(proxy->fingerprint, proxy->friction);
    if (!owner && node_has_moved(index)) {
        rewind_solid(index, proxy);
    }
    proxy->is_stale = proxy->fingerprint != before;
    proxy->pass = simulation.pass;
    vec_push(simulation.listed, index);
    return true;
}

// Of all that a body is made from. It is never kept in the world, so it may take in padding.
static uint64_t glance_at(NodeIndex index, const NodeSlot *slot) {
    if (slot->parent != above.node) {
        Pose2D pose = node_pose(slot->parent, 1);
        above = (typeof(above)){slot->parent, rigid_body_around(slot->parent),
                                FINGERPRINT(FINGERPRINT(slot->parent, pose), settings->gravity)};
    }
    const LtRigidBody *self = part_data(&slot->kind);
    if (!self->asleep) {
        return 0;
    }
    uint64_t
        hash = above.fingerprint,
        words[(offsetof(LtRigidBody, manifolds_) - offsetof(LtNode, index_)) / sizeof(uint64_t)];
    memcpy(words, &self->node.index_, sizeof words);
#pragma GCC unroll 32
    for (size_t i = 0; i < COUNT_OF(words);
         i++) { // A sum, as its terms can be worked out side by side.
        hash += (words[i] ^ words[i] >> 32) * (fingerprint_word(i, 1) | 1);
    }
    if (slot->script_count) {
        const LtCollider *collider = collider_of(index);
        const LtPhysicsMaterial *material = node_part(index, kinds.material);
        hash += (collider ? collider_fingerprint(collider) : 0) +
                (material ? fingerprint(0, &material->friction, 2 * sizeof(float)) : 0);
    }
    return hash | 1;
}

static void read_rigid(NodeIndex index, const NodeSlot *slot) {
    Proxy *proxy = proxy_at(index);
    uint64_t glance = glance_at(index, slot);
    simulation.has_nested |= above.rigid != 0;
    if (glance && glance == proxy->glance && proxy->pass + 1 == simulation.pass &&
        !proxy->next_part && !proxy->body) {
        proxy->pass++;
        proxy->is_stale = false;
        proxy->is_untouched = true;
        vec_push(simulation.listed, index);
    } else if (!read_proxy(index, part_data(&slot->kind), index, false)) {
        log_warn_once(
            "'%s' cannot move, as its position is not a finite number; look for a division by zero",
            lt_node_name(part_data(&slot->kind)));
        return;
    }
    proxy->glance = glance;
    vec_push(simulation.rigids, index);
}

static void read_node(NodeIndex index, NodeIndexes *parts) {
    const NodeSlot *slot = slot_at(index);
    const LtNode *node = part_data(&slot->kind);
    const Type *kind = part_type(&slot->kind);
    bool is_mover = !kind->is_rigid_body && type_is(kind, kinds.mover);
    if (slot->kind.stage != STAGE_READY || !(kind->is_rigid_body || is_mover || node->body)) {
        return;
    }
    if (kind->is_rigid_body) {
        read_rigid(index, slot);
        return;
    }
    NodeIndex owner = rigid_body_around(slot->parent);
    if (!(owner && is_mover) && !hitbox_has_depth(index) &&
        read_proxy(index, node, owner, is_mover) && (owner || is_mover)) {
        vec_push(*(owner ? parts : &simulation.movers), index);
    }
}

void bodies_gather(void) {
    static NodeIndexes all, parts;
    static uint64_t revision;
    kinds = (typeof(kinds)){type_by_name("LtCharacterMover"), type_by_name("LtMovingBody"),
                            type_by_name("LtPhysicsMaterial")};
    simulation.pass += revision == tree_revision ? 1 : 2; // After a rewind, nothing is known.
    revision = tree_revision;
    simulation.listed.count = simulation.rigids.count = simulation.movers.count =
        simulation.bodies.count = 0;
    simulation.velocities.count = simulation.moves.count = simulation.inverses.count = 0;
    simulation.accelerations.count = simulation.dampings.count = 0;
    simulation.has_nested = false;
    above.node = UINT32_MAX;
    parts.count = earlier_pieces.count = 0;
    while (simulation.proxies.count < world->slots.count) {
        vec_push(simulation.proxies, (Proxy){0});
    }
    add_body((Body){0}, (Four){0}, (Four){0}, (Four){0}, (Four){0});
    node_table_list_hitboxes(&all);
    VEC_EACH (all, index) {
        if (index + LOOK_AHEAD / 4 < all.items + all.count) {
            node_table_prefetch(index[LOOK_AHEAD / 4], sizeof(LtRigidBody));
            __builtin_prefetch(proxy_at(index[LOOK_AHEAD / 4]));
        }
        read_node(*index, &parts);
    }
    VEC_EACH (parts, index) {
        Proxy *part = proxy_at(*index), *owner = proxy_at(part->owner);
        bool counts = owner->pass == simulation.pass && node_at(part->owner)->body;
        part->piece_count *= counts;
        owner->is_untouched = false;
        part->next_part = counts ? owner->next_part : 0;
        owner->next_part = counts ? *index : owner->next_part;
    }
    const Convex *next = earlier_pieces.items;
    for (uint32_t i = 1; i < simulation.bodies.count; i++) {
        Proxy *proxy = proxy_at(simulation.bodies.items[i].node);
        proxy->pieces = next;
        next += proxy->shape->count;
    }
}

static Four held_to_top_speed(Four velocity) {
    float speed = fabsf(velocity[X]) + fabsf(velocity[Y]),
          scale = speed > top_speed ? top_speed / speed : 1;
    return (Four){velocity[X] * scale, velocity[Y] * scale,
                  lt_clamp(velocity[TURN], -top_spin, top_spin)};
}

static void measure(Body *body) {
    body->inner = INFINITY;
    EACH_PART(body->node, part) {
        const Proxy *proxy = proxy_at(part);
        if (proxy->piece_count) {
            LtVec2 from_center = point_from(body->center, proxy->origin);
            float apart =
                from_center.x == 0 && from_center.y == 0 ? 0 : lt_vec2_length(from_center);
            body->inner = min_float(body->inner, proxy->shape->inner);
            body->swing = max_float(body->swing, proxy->shape->outer + apart);
        }
    }
}

void bodies_add_rigid(NodeIndex node, bool reaches) {
    LtRigidBody *self = rigid_at(node);
    const Proxy *own = proxy_at(node);
    Mass mass = rigid_body_mass(node);
    Four inverse = {1 / mass.mass,
                    self->fixed_rotation || !(mass.inertia > 0) ? 0 : 1 / mass.inertia};
    LtVec2 pull = vec2_along(lt_vec2_scale(settings->gravity, self->gravity_scale), self->force,
                             inverse[MASS]);
    Four velocity = {self->velocity.x, self->velocity.y,
                     self->fixed_rotation ? 0 : lt_radians(self->spin)};
    Four acceleration = {pull.x, pull.y, self->torque * inverse[INERTIA]},
         sum = velocity + acceleration;
    if (!isfinite(sum[X] + sum[Y] + sum[TURN])) {
        log_warn_once("'%s' has stopped, as its velocity or force is not a finite number; look for "
                      "a division by zero",
                      lt_node_name(&self->node));
        velocity = acceleration = (Four){0};
    }
    velocity = held_to_top_speed(velocity);
    float damping = max_float(self->damping, 0);
    Body body = {
        self, node, point_moved(own->origin, mass.center), mass.center, own->shape->pose.degrees, 0,
        0,    1};
    measure(&body);
    uint32_t index = add_body(body, velocity, inverse,
                              held_to_top_speed(acceleration * STEP_SECONDS) / STEP_SECONDS,
                              (Four){damping, damping, max_float(self->spin_damping, 0)});
    Four ahead = (velocity + acceleration * STEP_SECONDS) * STEP_SECONDS;
    float travel = lt_vec2_length((LtVec2){ahead[X], ahead[Y]}) + fabsf(ahead[TURN]) * body.swing;
    float reach = reaches ? min_float(travel, max_float(body.inner / 2, 2)) : 0;
    EACH_PART(node, part) {
        Proxy *proxy = proxy_at(part);
        proxy->body = index;
        proxy->reach = reach;
        proxy->box = box_grown(proxy->box, reach);
    }
}

// A mover's weight is no reason for its floor to stay awake, so it is not one of its forces.
void bodies_bear_movers(void) {
    const float most = 20; // Times the floor's own mass, as the mover does not fall with it.
    VEC_EACH (simulation.movers, index) {
        const LtCharacterMover *mover = (const LtCharacterMover *)node_at(*index);
        NodeIndex floor = lt_ref_get(mover->floor) ? rigid_body_around(mover->floor.index) : 0;
        uint32_t body =
            floor && proxy_at(floor)->pass == simulation.pass ? proxy_at(floor)->body : 0;
        if (body) {
            Four inverse = simulation.inverses.items[body];
            float mass = mover->mass > 0 ? mover->mass : proxy_at(*index)->shape->mass.mass;
            LtVec2 weight = lt_vec2_scale(settings->gravity, min_float(mass, most / inverse[MASS]));
            LtVec2 arm =
                point_from(simulation.bodies.items[body].center, point_of(mover->floor_was_));
            simulation.accelerations.items[body] +=
                (Four){weight.x * inverse[MASS], weight.y * inverse[MASS],
                       vec2_cross(arm, weight) * inverse[INERTIA]};
        }
    }
}

static void write_body(uint32_t index, const Pose2D *parent) {
    const Body *body = &simulation.bodies.items[index];
    LtRigidBody *self = body->self;
    Four velocity = held_to_top_speed(simulation.velocities.items[index]),
         move = simulation.moves.items[index] * body->share;
    Four sum = velocity + move;
    if (!isfinite(sum[X] + sum[Y] + sum[TURN])) {
        velocity = move = (Four){0};
    }
    double turned = move[TURN] * (180 / PI), degrees = body->degrees + turned - parent->degrees;
    LtVec2 arm = body->arm.x == 0 && body->arm.y == 0 ? body->arm
                                                      : vec2_turn(body->arm, rotation_of(turned));
    Point place = {body->center.x + move[X] - arm.x - parent->origin.x,
                   body->center.y + move[Y] - arm.y - parent->origin.y};
    if (parent->degrees != 0) {
        Rotation turn = rotation_of(parent->degrees);
        place = (Point){place.x * turn.cosine + place.y * turn.sine,
                        place.y * turn.cosine - place.x * turn.sine};
    }
    self->node.position.x = (float)place.x / parent->scale.x;
    self->node.position.y = (float)place.y / parent->scale.y;
    self->node.rotation.z =
        (float)degrees_wrapped(parent->scale.x * parent->scale.y < 0 ? -degrees : degrees);
    self->velocity = (LtVec2){velocity[X], velocity[Y]};
    self->spin = lt_degrees(velocity[TURN]);
}

static int compare_bodies(const void *left, const void *right) {
    return node_compare(simulation.bodies.items[*(const uint32_t *)left].node,
                        simulation.bodies.items[*(const uint32_t *)right].node);
}

void bodies_write_back(void) {
    static VEC(uint32_t) order;
    order.count = 0;
    for (uint32_t i = 1; i < simulation.bodies.count; i++) {
        LtRigidBody *self = simulation.bodies.items[i].self;
        if (self) {
            self->force = (LtVec2){0};
            self->torque = 0;
        }
        if (self && !self->asleep) {
            vec_push(order, i);
        }
    }
    if (simulation.has_nested) { // A child's place is from where its parent has got to.
        vec_sort(order, compare_bodies);
    }
    NodeIndex parent = UINT32_MAX;
    Pose2D pose = {0};
    VEC_EACH (order, index) {
        NodeIndex own = slot_at(simulation.bodies.items[*index].node)->parent;
        pose = own == parent ? pose : node_pose(own, 1);
        parent = own;
        if (pose.scale.x != 0 && pose.scale.y != 0) {
            write_body(*index, &pose);
        }
    }
}
