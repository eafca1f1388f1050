// Move-and-slide. A box is swept against each body's faces. A face counts only if the box would
// meet it by more than rounding error, so the seam between two tiles is no obstacle.
#include "runtime/physics/2d/mover.h"

#include "runtime/base/log.h"
#include "runtime/physics/2d/tile_solids.h"
#include "runtime/physics/hitbox.h"
#include "runtime/world/node.h"

#include <string.h>

typedef struct {
    NodeIndex node;
    Box box;
    bool one_way;
} Obstacle;

typedef struct {
    LtCharacterMover *mover;
    Box start, box;
    double slop;
    bool blocked[2][2]; // By axis, toward its low and its high end.
    NodeIndex carrier;  // The body that is moving it, and so is not in its way.
} Move;

typedef struct {
    const Obstacle *obstacle;
    double share; // Of the motion.
    int axis;
} Contact;

Trails mover_trails;
static VEC(Obstacle) obstacles;

static bool can_stop(const Move *move, NodeIndex body, const Box *box) {
    const LtNode *node = &move->mover->node;
    return body != move->carrier && box_is_sound(box) && hitbox_layers_meet(node, node_at(body)) &&
           !node_is_within(body, node->index_);
}

static void gather_obstacles(const Move *move, Box area) {
    const NodeIndexes *near = bodies_near(area);
    obstacles.count = 0;
    VEC_EACH (*near, index) {
        Box box = hitbox_of(*index, 1);
        if (box_overlaps(&box, &area, -move->slop) && can_stop(move, *index, &box)) {
            vec_push(obstacles, (Obstacle){*index, box, node_at(*index)->body == LT_BODY_ONE_WAY});
        }
    }
    const TileBodies *tiles = tile_solids_near(area);
    VEC_EACH (*tiles, tile) {
        if (can_stop(move, tile->node, &tile->box)) {
            vec_push(obstacles, (Obstacle){tile->node, tile->box, tile->one_way});
        }
    }
}

// From the box's leading face to the face of `other` that looks at it. Negative once past it.
static double gap_to(const Box *box, const Box *other, int axis, bool forward) {
    return forward ? other->min[axis] - box->max[axis] : box->min[axis] - other->max[axis];
}

static void meet_face(const Move *move, const double motion[2], const Obstacle *obstacle, int axis,
                      Contact *first) {
    double gap = gap_to(&move->box, &obstacle->box, axis, motion[axis] > 0);
    if (motion[axis] == 0 || gap < -move->slop || gap > fabs(motion[axis])) {
        return;
    }
    Contact contact = {obstacle, fmax(gap, 0) / fabs(motion[axis]), axis};
    Box there =
        box_moved(move->box, (double[]){motion[0] * contact.share, motion[1] * contact.share});
    int across = !axis;
    if (box_depth(&there, &obstacle->box, across) <= move->slop) {
        // Corner to corner. If it is heading in, it lands, but only when nothing else stops it.
        double beside = gap_to(&there, &obstacle->box, across, motion[across] > 0);
        if (motion[across] == 0 || fabs(beside) > move->slop) {
            return;
        }
        contact.axis = 1;
        contact.share += 1e-9;
    }
    bool from_above = contact.axis == 1 && motion[1] > 0;
    if ((from_above || !obstacle->one_way) && contact.share < first->share) {
        *first = contact;
    }
}

static void slide(Move *move, double x, double y) {
    double motion[2] = {x, y};
    gather_obstacles(move, box_union(move->box, box_moved(move->box, motion)));
    while (motion[0] != 0 || motion[1] != 0) { // Each contact takes one axis away.
        Contact contact = {.share = INFINITY};
        VEC_EACH (obstacles, obstacle) {
            meet_face(move, motion, obstacle, 0, &contact);
            meet_face(move, motion, obstacle, 1, &contact);
        }
        double share = fmin(contact.share, 1);
        Trail trail = {lt_node_ref(&move->mover->node), move->box, {0}};
        for (int axis = 0; axis < 2; axis++) {
            bool forward = motion[axis] > 0;
            trail.motion[axis] = motion[axis] * share;
            motion[axis] *= 1 - share;
            if (contact.obstacle && contact.axis == axis) {
                double gap = gap_to(&move->box, &contact.obstacle->box, axis, forward);
                trail.motion[axis] = forward ? gap : -gap;
                motion[axis] = 0;
                move->blocked[axis][forward] = true;
            }
        }
        move->box = box_moved(move->box, trail.motion);
        vec_push(mover_trails, trail);
    }
}

bool mover_has_jumped(const LtCharacterMover *mover) {
    LtVec2 position = lt_node_world_position(&mover->node);
    return position.x != mover->rest_.x || position.y != mover->rest_.y;
}

static LtVec2 top_middle(Box box) {
    return point_to_vec2((Point){(box.min[0] + box.max[0]) / 2, box.min[1]});
}

static void follow_floor(Move *move) {
    const LtCharacterMover *mover = move->mover;
    const LtNode *floor = lt_ref_get(mover->floor);
    if (!floor || !floor->body || !hitbox_exists(floor->index_) || mover_has_jumped(mover)) {
        return;
    }
    Box box = hitbox_of(floor->index_, 1);
    LtVec2 now = top_middle(box), was = mover->floor_was_;
    if ((now.x != was.x || now.y != was.y) && box_is_sound(&box)) {
        slot_of(floor)->has_moved = true;
        move->carrier = floor->index_;
        slide(move, 0, box.min[1] - move->box.max[1]);
        slide(move, (double)now.x - was.x, 0);
        move->carrier = 0;
    }
}

// Whether a MovingBody has covered the whole way from `was`. Any other change of place is a jump.
static bool has_travelled(NodeIndex index, const Box *was, const Box *now) {
    const LtMovingBody *body = lt_node_as(node_at(index), LtMovingBody);
    double distance = hypot(now->min[0] - was->min[0], now->min[1] - was->min[1]);
    return body && distance <= lt_vec2_length(body->velocity) * STEP_SECONDS + hitbox_slop(now);
}

// Whether a face that was clear of the mover as the step began has gone right through it.
static bool has_passed(const Move *move, const Box *was, const Box *now, int axis, bool forward) {
    Box start = hitbox_of(move->mover->node.index_, 0);
    return gap_to(&start, was, axis, forward) >= -move->slop &&
           gap_to(&move->box, now, axis, forward) < -move->slop &&
           box_depth(&start, was, !axis) > move->slop &&
           box_depth(&move->box, now, !axis) > move->slop;
}

// Adds to `push` what it takes to keep ahead of a face that has crossed the mover's in this step.
static void add_push(Move *move, NodeIndex body, double push[2]) {
    Box now = hitbox_of(body, 1);
    bool inside = box_overlaps(&move->box, &now, move->slop);
    if ((!inside && !slot_at(body)->has_moved) || !can_stop(move, body, &now)) {
        return;
    }
    Box was = hitbox_of(body, 0);
    if (!inside && !has_travelled(body, &was, &now)) {
        return;
    }
    for (int side = 0; side < (node_at(body)->body == LT_BODY_ONE_WAY ? 1 : 4); side++) {
        int axis = side < 2;
        bool forward = side % 2 == 0; // Side 0 is the body's top.
        if (gap_to(&move->box, &was, axis, forward) >= -move->slop &&
            (inside || has_passed(move, &was, &now, axis, forward))) {
            double gap = gap_to(&move->box, &now, axis, forward);
            if (-gap > fabs(push[axis])) {
                push[axis] = forward ? gap : -gap;
                move->carrier = body;
            }
            return;
        }
    }
}

static void get_pushed(Move *move) {
    double push[2] = {0};
    const NodeIndexes *near =
        bodies_near(box_union(move->box, hitbox_of(move->mover->node.index_, 0)));
    VEC_EACH (*near, body) {
        add_push(move, *body, push);
    }
    if (push[0] != 0 || push[1] != 0) {
        slide(move, push[0], push[1]);
    }
    move->carrier = 0;
}

// Takes the shortest way out of the solids that it was put inside.
static void get_free(Move *move) {
    double ways[4] = {0}; // Up, down, left, right.
    gather_obstacles(move, move->box);
    VEC_EACH (obstacles, obstacle) {
        bool inside = !obstacle->one_way && box_overlaps(&move->box, &obstacle->box, move->slop);
        for (int way = 0; inside && way < 4; way++) {
            ways[way] = fmax(ways[way], -gap_to(&move->box, &obstacle->box, way < 2, way % 2 == 0));
        }
    }
    int best = 0;
    for (int way = 1; way < 4; way++) {
        best = ways[way] < ways[best] ? way : best;
    }
    double distance = best % 2 == 0 ? -ways[best] : ways[best];
    if (distance != 0) {
        slide(move, best < 2 ? 0 : distance, best < 2 ? distance : 0);
    }
}

// Of the bodies under its feet, the one that holds most of them.
static void find_floor(Move *move) {
    LtCharacterMover *mover = move->mover;
    double most = -move->slop;
    mover->floor = (LtRef){0};
    gather_obstacles(move, move->box);
    VEC_EACH (obstacles, obstacle) {
        double held = fmin(move->box.max[0], obstacle->box.max[0]) -
                      fmax(move->box.min[0], obstacle->box.min[0]);
        if (mover->velocity.y >= 0 && held > most &&
            box_depth(&move->box, &obstacle->box, 0) > move->slop &&
            fabs(gap_to(&move->box, &obstacle->box, 1, true)) <= move->slop) {
            most = held;
            mover->floor = lt_node_ref(node_at(obstacle->node));
            mover->floor_was_ = top_middle(obstacle->box);
        }
    }
    mover->on_floor = mover->floor.index != 0;
}

static Move move_begin(LtCharacterMover *mover) {
    Box box = hitbox_of(mover->node.index_, 1);
    Move move = {mover, box, box, hitbox_slop(&box), {{0}}, 0};
    follow_floor(&move);
    get_pushed(&move);
    return move;
}

static void move_end(Move *move) {
    LtCharacterMover *mover = move->mover;
    if (!box_equals(&move->start, &move->box)) {
        Point at = node_transform(mover->node.index_, 1).origin;
        node_move_to(mover->node.index_, (Point){at.x + (move->box.min[0] - move->start.min[0]),
                                                 at.y + (move->box.min[1] - move->start.min[1])});
    }
    mover->rest_ = lt_node_world_position(&mover->node);
    find_floor(move);
}

bool mover_ride(LtCharacterMover *mover) {
    Move move = move_begin(mover);
    if (box_equals(&move.start, &move.box) || !box_is_sound(&move.box)) {
        return false;
    }
    move_end(&move);
    return true;
}

void lt_move_and_slide(LtCharacterMover *mover, float dt) {
    if (!mover || !world_may_change("lt_move_and_slide")) {
        return;
    }
    double x = (double)mover->velocity.x * dt, y = (double)mover->velocity.y * dt;
    if (!isfinite(x + y + mover->node.position.x + mover->node.position.y)) {
        log_warn_once("'%s' cannot move, as its velocity or position is not a finite number; look "
                      "for a division by zero",
                      lt_node_name(&mover->node));
        return;
    }
    Move move = move_begin(mover);
    get_free(&move);
    memset(move.blocked, 0, sizeof move.blocked);
    slide(&move, x, y);
    mover->on_wall = move.blocked[0][0] || move.blocked[0][1];
    mover->on_ceiling = move.blocked[1][0];
    mover->velocity.x = mover->on_wall ? 0 : mover->velocity.x;
    mover->velocity.y = move.blocked[1][0] || move.blocked[1][1] ? 0 : mover->velocity.y;
    move_end(&move);
}
