// A face counts only if the mover would meet it by more than rounding error, so the seam between
// two tiles is no obstacle.
#include "runtime/physics/2d/slide.h"

#include "runtime/physics/2d/manifold.h"
#include "runtime/physics/2d/separation.h"
#include "runtime/physics/2d/tile_solids.h"
#include "runtime/physics/hitbox.h"
#include "runtime/world/node.h"

enum { MOST_TURNS = 12 }; // In one slide.

static const float convex_slop = 0.01f;
static const float rigid_slop = 0.5f; // Rigid bodies rest a little way inside what holds them.

Trails mover_trails;
static Solids obstacles;

Move move_begin(LtCharacterMover *mover) {
    NodeIndex index = mover->node.index_;
    const Shape *shape = collider_of(index) && hitbox_exists(index) ? shape_of(index) : NULL;
    Box box = hitbox_of(index, 1);
    return (Move){mover, box, box, shape, hitbox_slop(&box), .is_convex = shape};
}

bool move_can_be_stopped_by(const Move *move, NodeIndex body) {
    const LtNode *node = &move->mover->node;
    return body != move->carrier && hitbox_layers_meet(node, node_at(body)) &&
           !node_is_within(body, node->index_);
}

const Solids *move_obstacles(Move *move, Box area) {
    const NodeIndexes *near = bodies_near(area);
    obstacles.count = 0;
    VEC_EACH (*near, index) {
        if (move_can_be_stopped_by(move, *index)) {
            solids_add_node(&obstacles, *index, &area);
        }
    }
    VEC_EACH (*tile_layers_now(), layer) {
        if (move_can_be_stopped_by(move, layer->node)) {
            tile_solids_add_layer(&obstacles, layer, &area, true);
        }
    }
    move->is_convex = move->is_convex || vec_find(obstacles, each, !each->is_box);
    if (move->is_convex) {
        solids_make_convex(&obstacles, &area);
    }
    return &obstacles;
}

// Boxes.

static void meet_face(const Move *move, const double motion[2], const Solid *obstacle, int axis,
                      MoverContact *first) {
    double gap = box_gap_to(&move->box, &obstacle->box, axis, motion[axis] > 0);
    if (motion[axis] == 0 || gap < -move->slop || gap > fabs(motion[axis])) {
        return;
    }
    double share = fmax(gap, 0) / fabs(motion[axis]);
    Box there = box_moved(move->box, (double[]){motion[0] * share, motion[1] * share});
    int across = !axis;
    if (box_depth(&there, &obstacle->box, across) <= move->slop) {
        // Corner to corner. If it is heading in, it lands, but only when nothing else stops it.
        double beside = box_gap_to(&there, &obstacle->box, across, motion[across] > 0);
        if (motion[across] == 0 || fabs(beside) > move->slop) {
            return;
        }
        axis = 1;
        share += 1e-9;
    }
    bool forward = motion[axis] > 0, from_above = axis == 1 && forward;
    if ((from_above || !obstacle->one_way) && share < first->share) {
        float facing = forward ? -1 : 1;
        *first = (MoverContact){obstacle,
                                share,
                                {motion[0] * fmin(share, 1), motion[1] * fmin(share, 1)},
                                axis ? lt_vec2(0, facing) : lt_vec2(facing, 0),
                                .is_floor = from_above && !move->mover->top_down};
        first->shift[axis] = -facing * box_gap_to(&move->box, &obstacle->box, axis, forward);
    }
}

// Convex pieces.

typedef struct {
    const Convex *items;
    uint32_t count;
    Point origin;
} OwnPieces;

static OwnPieces own_pieces(const Move *move) {
    static Convex box;
    if (move->shape) {
        Point origin = move->shape->pose.origin;
        return (OwnPieces){move->shape->pieces,
                           move->shape->count,
                           {origin.x + (move->box.min[0] - move->start.min[0]),
                            origin.y + (move->box.min[1] - move->start.min[1])}};
    }
    Point center = box_center(&move->box);
    box = convex_rectangle((LtVec2){0},
                           point_from(center, (Point){move->box.max[0], move->box.max[1]}), 0);
    return (OwnPieces){&box, 1, center};
}

static float slop_of(const Move *move) {
    return max_float((float)move->slop, convex_slop);
}

static bool is_walkable(const LtCharacterMover *mover, LtVec2 normal) {
    return !mover->top_down &&
           -normal.y >= rotation_of(lt_clamp(mover->max_slope, 0, 89) + 0.05).cosine;
}

// A round mover meets the edge of a ledge at a steep angle, though the ledge's top is flat.
static bool is_edge_of_step(const Move *move, const MoverContact *contact) {
    const Convex *convex = &contact->obstacle->convex;
    LtVec2 local = point_from(contact->obstacle->origin, contact->point);
    double height = move->box.max[1] + contact->shift[1] - contact->point.y;
    for (int i = 0; contact->normal.y < -0.05f &&
                    height <= move->mover->step_height + convex_slop && i < convex->count;
         i++) {
        LtVec2 normal = convex_normal(convex, i);
        if (is_walkable(move->mover, normal) &&
            fabsf(lt_vec2_dot(lt_vec2_sub(local, convex_corner(convex, i)), normal) -
                  convex->radius) < 0.1f) {
            return true;
        }
    }
    return false;
}

static void meet_piece(const Move *move, const Convex *own, Point origin, LtVec2 motion,
                       const Solid *obstacle, MoverContact *first) {
    const Convex *convex = &obstacle->convex;
    LtVec2 offset = point_from(obstacle->origin, origin);
    float slop = slop_of(move), start = convex_separation(convex, own, offset).distance;
    bool is_inside = start < -2 * slop;
    if (is_inside && obstacle->one_way) {
        return;
    }
    Separation deep, touch;
    float share = convex_cast(convex, own, offset, motion,
                              start < -slop / 2 ? start - slop / 2 : -slop, &deep);
    if (share >= first->share ||
        (obstacle->one_way && !(deep.normal.y < -0.1f && motion.y >= -fabsf(motion.x) * 60))) {
        return;
    }
    float touches = min_float(share, convex_cast(convex, own, offset, motion, 0, &touch));
    float depth =
        is_inside ? 0 : max_float(-start, 0); // Rounding must not add up, step after step.
    MoverContact contact = {obstacle,
                            share,
                            {(double)motion.x * touches + deep.normal.x * depth,
                             (double)motion.y * touches + deep.normal.y * depth},
                            deep.normal,
                            point_moved(obstacle->origin, deep.point),
                            is_walkable(move->mover, deep.normal)};
    contact.is_floor = contact.is_floor || (motion.x == 0 && is_edge_of_step(move, &contact));
    if (!obstacle->one_way || contact.is_floor || move->mover->top_down) {
        *first = contact;
    }
}

static MoverContact first_contact(const Move *move, const double motion[2]) {
    MoverContact first = {.share = INFINITY, .shift = {motion[0], motion[1]}};
    OwnPieces own = move->is_convex ? own_pieces(move) : (OwnPieces){0};
    VEC_EACH (obstacles, obstacle) {
        if (obstacle->one_way && move->passes_one_way) {
            continue;
        }
        for (int axis = 0; !move->is_convex && axis < 2; axis++) {
            meet_face(move, motion, obstacle, axis, &first);
        }
        for (uint32_t i = 0; i < own.count; i++) {
            meet_piece(move, &own.items[i], own.origin, lt_vec2((float)motion[0], (float)motion[1]),
                       obstacle, &first);
        }
    }
    return first;
}

MoverContact move_cast(Move *move, double x, double y) {
    const double motion[] = {x, y};
    move_obstacles(move, box_union(move->box, box_moved(move->box, motion)));
    return first_contact(move, motion);
}

// What a contact does.

// Gives the speed at which the body then gives way.
static float push_body(const Move *move, const MoverContact *contact) {
    LtRigidBody *body = lt_body_of(node_at(contact->obstacle->node));
    const LtCharacterMover *mover = move->mover;
    LtVec2 way = vec2_negate(contact->normal), place = point_to_vec2(contact->point);
    if (!body || !move->is_convex) {
        return 0;
    }
    OwnPieces own = own_pieces(move);
    Manifold shared;
    if (manifold_find(&shared, &contact->obstacle->convex, own.items,
                      point_from(contact->obstacle->origin, own.origin), 1)) {
        place = point_to_vec2(
            point_moved(contact->obstacle->origin,
                        lt_vec2_lerp(shared.points[0], shared.points[shared.count - 1], 0.5f)));
    }
    float arm = vec2_cross(lt_vec2_sub(place, lt_body_center(body)), way),
          inertia = lt_body_inertia(body);
    float give =
        1 / lt_body_mass(body) + (body->fixed_rotation || inertia <= 0 ? 0 : arm * arm / inertia);
    float wanted = lt_vec2_dot(mover->velocity, way),
          speed = lt_vec2_dot(lt_body_velocity_at(body, place), way);
    float mass = mover->mass > 0 ? mover->mass : shape_of(mover->node.index_)->mass.mass;
    float impulse =
        lt_clamp((wanted - speed) / give, 0, max_float(mover->strength, 0) * mass * STEP_SECONDS);
    if (impulse > 0) {
        lt_body_apply_impulse_at(body, lt_vec2_scale(way, impulse), place);
    }
    return lt_clamp(speed + impulse * give, 0, max_float(wanted, 0));
}

static void stop_velocity(const Move *move, const MoverContact *contact) {
    LtCharacterMover *mover = move->mover;
    LtVec2 normal = contact->normal, *velocity = &mover->velocity;
    if (contact->is_floor) {
        velocity->y = min_float(velocity->y, 0);
        return;
    }
    bool is_ceiling = is_walkable(mover, vec2_negate(normal));
    mover->on_ceiling |= is_ceiling;
    mover->on_wall |= !is_ceiling;
    mover->wall_normal = is_ceiling ? mover->wall_normal : normal;
    float kept = push_body(move, contact);
    if (normal.x == 0) {
        velocity->y = 0 - normal.y * kept;
    } else if (normal.y == 0 || (!mover->top_down && !is_ceiling)) {
        velocity->x = 0 - normal.x * kept;
    } else {
        *velocity =
            vec2_along(*velocity, normal, max_float(-lt_vec2_dot(*velocity, normal) - kept, 0));
    }
}

// On a floor it keeps its pace across, whatever the slope. It does not climb what is too steep.
static void deflect(const Move *move, const MoverContact *contact, double motion[2]) {
    LtVec2 normal = contact->normal;
    if (normal.x == 0 || normal.y == 0) {
        motion[normal.x == 0] = 0;
    } else if (contact->is_floor) {
        motion[1] = -motion[0] * normal.x / normal.y;
    } else if (!move->mover->top_down && move->is_walking &&
               !is_walkable(move->mover, vec2_negate(normal))) {
        motion[0] = -motion[1] * normal.y / normal.x;
    } else {
        double into = motion[0] * normal.x + motion[1] * normal.y;
        motion[0] -= into * normal.x;
        motion[1] -= into * normal.y;
    }
}

static void advance(Move *move, const double shift[2]) {
    vec_push(mover_trails,
             (Trail){lt_node_ref(&move->mover->node), move->box, {shift[0], shift[1]}});
    move->box = box_moved(move->box, shift);
}

// Up, across and down again. It stays where it was unless that ends on a floor, and farther on.
static bool step_up(Move *move, double across) {
    Move trial = *move;
    double height = move->mover->step_height + 2 * convex_slop;
    MoverContact up = move_cast(&trial, 0, -height);
    trial.box = box_moved(trial.box, up.shift);
    MoverContact on = move_cast(&trial, across, 0);
    trial.box = box_moved(trial.box, on.shift);
    MoverContact down = move_cast(&trial, 0, -up.shift[1] + convex_slop);
    bool is_too_high = trial.is_convex && move->box.max[1] - down.point.y > height && move->shape;
    if (fabs(on.shift[0]) < fmin(fabs(across), 0.05) || !down.is_floor || is_too_high ||
        up.shift[1] + down.shift[1] > -move->slop) {
        return false;
    }
    move->is_convex = trial.is_convex;
    advance(move, up.shift);
    advance(move, on.shift);
    advance(move, down.shift);
    return true;
}

static bool may_step(const Move *move, const MoverContact *contact, const double motion[2]) {
    return move->is_walking && move->is_grounded && move->mover->step_height > 0 &&
           move->mover->velocity.y >= 0 && !contact->is_floor && contact->normal.x * motion[0] < 0;
}

// Whether the way along one surface leads back into the one before: a corner, or a crevice.
static bool is_wedged(Move *move, LtVec2 before, const MoverContact *contact,
                      const double motion[2]) {
    if (motion[0] * before.x + motion[1] * before.y >= -1e-6 ||
        lt_vec2_dot(before, contact->normal) > 0.999f || contact->is_floor) {
        return false;
    }
    if (move->is_walking && before.y < 0 && contact->normal.y < 0 &&
        before.x * contact->normal.x < 0) {
        move->mover->velocity.y = min_float(move->mover->velocity.y, 0);
    }
    return true;
}

void move_slide(Move *move, double x, double y) {
    double motion[2] = {x, y};
    LtVec2 before = {0};
    bool needs_obstacles = true;
    for (int turn = 0; turn < MOST_TURNS && (motion[0] != 0 || motion[1] != 0); turn++) {
        MoverContact contact =
            needs_obstacles ? move_cast(move, motion[0], motion[1]) : first_contact(move, motion);
        advance(move, contact.shift);
        if (!contact.obstacle) {
            return;
        }
        double gone = move->is_convex
                          ? (contact.shift[0] * motion[0] + contact.shift[1] * motion[1]) /
                                (motion[0] * motion[0] + motion[1] * motion[1])
                          : contact.share;
        motion[0] *= 1 - fmin(fmax(gone, 0), 1);
        motion[1] *= 1 - fmin(fmax(gone, 0), 1);
        needs_obstacles = move->is_convex || may_step(move, &contact, motion);
        Solid obstacle; // Trying a step gathers others.
        if (may_step(move, &contact, motion)) {
            obstacle = *contact.obstacle;
            contact.obstacle = &obstacle;
            if (step_up(move, motion[0])) {
                return;
            }
        }
        move->is_grounded |= contact.is_floor;
        move->met_slope |= contact.is_floor && contact.normal.x != 0;
        if (move->is_walking) {
            stop_velocity(move, &contact);
        }
        deflect(move, &contact, motion);
        if (move->is_convex && gone < 1e-3 && is_wedged(move, before, &contact, motion)) {
            return;
        }
        before = contact.normal;
    }
}

// Getting free.

static void free_box(Move *move) {
    double ways[4] = {0}; // Up, down, left, right.
    VEC_EACH (obstacles, obstacle) {
        bool inside = !obstacle->one_way && box_overlaps(&move->box, &obstacle->box, move->slop);
        for (int way = 0; inside && way < 4; way++) {
            ways[way] =
                fmax(ways[way], -box_gap_to(&move->box, &obstacle->box, way < 2, way % 2 == 0));
        }
    }
    int best = 0;
    for (int way = 1; way < 4; way++) {
        best = ways[way] < ways[best] ? way : best;
    }
    double distance = best % 2 == 0 ? -ways[best] : ways[best];
    if (distance != 0) {
        move_slide(move, best < 2 ? 0 : distance, best < 2 ? distance : 0);
    }
}

// Whether a one-way body has risen through its feet in this step.
static bool has_risen(const Move *move, const Solid *obstacle, const Convex *own, Point origin) {
    if (move->mover->velocity.y < 0 || !hitbox_exists(obstacle->node) ||
        !node_has_moved(obstacle->node)) {
        return false;
    }
    LtVec2 moved = point_from(shape_pose_at(obstacle->node, 0).origin,
                              shape_pose_at(obstacle->node, 1).origin);
    Separation was = convex_separation(&obstacle->convex, own,
                                       lt_vec2_add(point_from(obstacle->origin, origin), moved));
    return was.distance >= -2 * slop_of(move) && is_walkable(move->mover, was.normal);
}

static bool must_leave(const Move *move, const Solid *obstacle, const Convex *own, Point origin,
                       Separation apart) {
    bool is_soft = rigid_body_around(obstacle->node) && !is_walkable(move->mover, apart.normal);
    return apart.distance < -(is_soft ? rigid_slop : 2 * slop_of(move)) &&
           (!obstacle->one_way || has_risen(move, obstacle, own, origin));
}

// How far it must go one way to be out of all that it is in, and of what that leads into.
static float way_out(const Move *move, LtVec2 way, float least) {
    OwnPieces own = own_pieces(move);
    float distance = 0;
    for (int round = 0, moved = 1; moved && round < MOST_TURNS && distance < least; round++) {
        moved = 0;
        VEC_EACH (obstacles, obstacle) {
            for (uint32_t i = 0; i < own.count; i++) {
                Point origin = point_moved(own.origin, lt_vec2_scale(way, distance));
                LtVec2 offset = point_from(obstacle->origin, origin);
                Separation apart = convex_separation(&obstacle->convex, &own.items[i], offset);
                if (!must_leave(move, obstacle, &own.items[i], origin, apart)) {
                    continue;
                }
                Box both = box_union(convex_bounds(&obstacle->convex, obstacle->origin),
                                     convex_bounds(&own.items[i], origin));
                float far = (float)(both.max[0] - both.min[0] + both.max[1] - both.min[1]);
                float back =
                    convex_cast(&obstacle->convex, &own.items[i], vec2_along(offset, way, far),
                                lt_vec2_scale(way, -far), 0, &apart);
                distance += far * (1 - min_float(back, 1));
                moved = 1;
            }
        }
    }
    return distance;
}

static void free_convex(Move *move, bool shaped_only) {
    const double around = 128;
    LtVec2 ways[8] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    size_t count = 4;
    bool is_inside = false;
    OwnPieces own = own_pieces(move);
    VEC_EACH (obstacles, obstacle) {
        for (uint32_t i = 0; (!shaped_only || move->shape || !obstacle->is_box) && i < own.count;
             i++) {
            Separation apart = convex_separation(&obstacle->convex, &own.items[i],
                                                 point_from(obstacle->origin, own.origin));
            if (must_leave(move, obstacle, &own.items[i], own.origin, apart)) {
                is_inside = true;
                if (count < COUNT_OF(ways) &&
                    !is_walkable(move->mover, apart.normal)) { // Off a floor it goes straight up.
                    ways[count++] = apart.normal;
                }
            }
        }
    }
    if (!is_inside) {
        return;
    }
    move_obstacles(move, box_grown(move->box, around));
    LtVec2 best = {0};
    float least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        float distance = way_out(move, ways[i], least) * (i ? 1 : 0.5f);
        best = distance < least ? lt_vec2_scale(ways[i], distance * (i ? 1 : 2)) : best;
        least = min_float(least, distance);
    }
    // Squeezed between two things, it stays, and is not thrown round them.
    Box box = move->box;
    if (!shaped_only ||
        lt_vec2_length(best) <= fmax(box.max[0] - box.min[0], box.max[1] - box.min[1])) {
        move->box = box_moved(box, (double[]){best.x, best.y});
    }
}

void move_get_free(Move *move, bool shaped_only) {
    const double around = 256; // Solid tiles are joined only as far as they are asked for.
    move_obstacles(move, move->box);
    if (move->is_convex) {
        free_convex(move, shaped_only);
    } else if (!shaped_only &&
               vec_find(obstacles, each,
                        !each->one_way && box_overlaps(&move->box, &each->box, move->slop))) {
        move_obstacles(move, box_grown(move->box, around));
        move->is_convex = false;
        vec_filter(obstacles, each, each->is_box);
        free_box(move);
    }
}
