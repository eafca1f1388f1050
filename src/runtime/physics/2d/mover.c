// Move-and-slide: being carried and pushed, walking, and finding the floor.
#include "runtime/physics/2d/mover.h"

#include "runtime/base/log.h"
#include "runtime/physics/hitbox.h"
#include "runtime/world/node.h"

bool mover_has_jumped(const LtCharacterMover *mover) {
    LtVec2 position = lt_node_world_position(&mover->node);
    return position.x != mover->rest_.x || position.y != mover->rest_.y;
}

static LtVec2 top_middle(Box box) {
    return point_to_vec2((Point){(box.min[0] + box.max[0]) / 2, box.min[1]});
}

// Where the place that it stood on now is. On a plain box that is the middle of its top.
static LtVec2 floor_spot(const LtCharacterMover *mover, NodeIndex floor) {
    if (!node_is_shaped(floor)) {
        return top_middle(hitbox_of(floor, 1));
    }
    const Shape *shape = shape_of(floor);
    return point_to_vec2(
        point_moved(shape->pose.origin, vec2_turn(mover->floor_spot_, shape->rotation)));
}

static void follow_floor(Move *move) {
    const LtCharacterMover *mover = move->mover;
    const LtNode *floor = lt_ref_get(mover->floor);
    if (!floor || !floor->body || !hitbox_exists(floor->index_)) {
        return;
    }
    LtVec2 now = floor_spot(mover, floor->index_), was = mover->floor_was_;
    if ((now.x == was.x && now.y == was.y) || !isfinite(now.x + now.y)) {
        return;
    }
    bool is_flush = !move->shape && !node_is_shaped(floor->index_);
    slot_of(floor)->has_moved = true;
    move->carrier = floor->index_;
    move_slide(move, 0,
               is_flush ? hitbox_of(floor->index_, 1).min[1] - move->box.max[1]
                        : (double)now.y - was.y);
    move_slide(move, (double)now.x - was.x, 0);
    move->carrier = 0;
    move->met_slope |= !is_flush;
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
    return box_gap_to(&start, was, axis, forward) >= -move->slop &&
           box_gap_to(&move->box, now, axis, forward) < -move->slop &&
           box_depth(&start, was, !axis) > move->slop &&
           box_depth(&move->box, now, !axis) > move->slop;
}

// Adds to `push` what it takes to keep ahead of a face that has crossed the mover's in this step.
static void add_push(Move *move, NodeIndex body, double push[2]) {
    Box now = hitbox_of(body, 1);
    bool inside = box_overlaps(&move->box, &now, move->slop);
    if ((!inside && !slot_at(body)->has_moved) || !box_is_sound(&now) ||
        !move_can_be_stopped_by(move, body)) {
        return;
    }
    Box was = hitbox_of(body, 0);
    if (!inside && !has_travelled(body, &was, &now)) {
        return;
    }
    for (int side = 0; side < (node_at(body)->body == LT_BODY_ONE_WAY ? 1 : 4); side++) {
        int axis = side < 2;
        bool forward = side % 2 == 0; // Side 0 is the body's top.
        if (box_gap_to(&move->box, &was, axis, forward) >= -move->slop &&
            (inside || has_passed(move, &was, &now, axis, forward))) {
            double gap = box_gap_to(&move->box, &now, axis, forward);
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
    bool any_shaped = false;
    const NodeIndexes *near =
        bodies_near(box_union(move->box, hitbox_of(move->mover->node.index_, 0)));
    VEC_EACH (*near, body) {
        if (node_is_shaped(*body) || move->shape) {
            any_shaped = true;
        } else {
            add_push(move, *body, push);
        }
    }
    if (push[0] != 0 || push[1] != 0) {
        move_slide(move, push[0], push[1]);
    }
    move->carrier = 0;
    if (any_shaped) {
        move_get_free(move, true);
    }
}

static void stand_on(Move *move, NodeIndex floor, LtVec2 normal, Point point, Box box) {
    LtCharacterMover *mover = move->mover;
    mover->floor = lt_node_ref(node_at(floor));
    mover->floor_normal = normal;
    mover->floor_was_ = top_middle(box);
    if (node_is_shaped(floor)) {
        const Shape *shape = shape_of(floor);
        if (!move->shape && fabsf(normal.x) < 0.2f) { // A flat foot rests on its middle.
            point.x = fmin(fmax(box_center(&move->box).x, box.min[0]), box.max[0]);
        }
        mover->floor_spot_ = vec2_turn_back(point_from(shape->pose.origin, point), shape->rotation);
        mover->floor_was_ = floor_spot(mover, floor);
    }
}

// Of the boxes under its feet, the one that holds most of them.
static void find_box_floor(Move *move, const Solids *obstacles) {
    double most = -move->slop;
    VEC_EACH (*obstacles, obstacle) {
        double held = fmin(move->box.max[0], obstacle->box.max[0]) -
                      fmax(move->box.min[0], obstacle->box.min[0]);
        if (held > most && box_depth(&move->box, &obstacle->box, 0) > move->slop &&
            fabs(box_gap_to(&move->box, &obstacle->box, 1, true)) <= move->slop) {
            most = held;
            stand_on(move, obstacle->node, lt_vec2(0, -1), (Point){0, 0}, obstacle->box);
        }
    }
}

// One that has been on the ground keeps to it: down a step, or as far as a slope can have fallen.
static void find_floor(Move *move) {
    const double touching = 0.04;
    LtCharacterMover *mover = move->mover;
    mover->floor = (LtRef){0};
    mover->floor_normal = (LtVec2){0};
    if (mover->velocity.y < 0 || mover->top_down) {
        return;
    }
    const Solids *obstacles = move_obstacles(move, move->box);
    if (!move->is_convex) {
        find_box_floor(move, obstacles);
    }
    if (mover->floor.index || !(move->is_convex || move->is_grounded)) {
        return;
    }
    Rotation steepest = rotation_of(lt_clamp(mover->max_slope, 0, 80));
    double step = move->is_grounded ? fmax(mover->step_height, 0) : 0;
    double fall =
        move->is_grounded
            ? 2 * fabs(move->box.min[0] - move->start.min[0]) * steepest.sine / steepest.cosine + 1
            : 0;
    MoverContact below = move_cast(move, 0, step + fall + touching);
    bool is_sloped = move->met_slope || below.normal.x != 0;
    if (below.is_floor &&
        (is_sloped || below.shift[1] <= step + (move->is_convex || step > 0 ? touching : -1))) {
        move->box = box_moved(move->box, (double[]){0, below.shift[1]});
        mover->velocity.y = 0;
        stand_on(move, below.obstacle->node, below.normal, below.point, below.obstacle->box);
    }
}

static Move begin(LtCharacterMover *mover) {
    Move move = move_begin(mover);
    if (mover->floor.index && !mover_has_jumped(mover)) {
        move.is_grounded = true;
        move.met_slope = mover->floor_normal.x != 0;
        follow_floor(&move);
    }
    get_pushed(&move);
    return move;
}

static void end(Move *move) {
    LtCharacterMover *mover = move->mover;
    find_floor(move);
    mover->on_floor = mover->floor.index != 0;
    if (!box_equals(&move->start, &move->box)) {
        Point at = node_transform(mover->node.index_, 1).origin;
        node_move_to(mover->node.index_, (Point){at.x + (move->box.min[0] - move->start.min[0]),
                                                 at.y + (move->box.min[1] - move->start.min[1])});
    }
    mover->rest_ = lt_node_world_position(&mover->node);
}

bool mover_ride(LtCharacterMover *mover) {
    Move move = begin(mover);
    if (box_equals(&move.start, &move.box) || !box_is_sound(&move.box)) {
        return false;
    }
    end(&move);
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
    Move move = begin(mover);
    move_get_free(&move, false);
    mover->on_wall = mover->on_ceiling = false;
    mover->wall_normal = (LtVec2){0};
    move.is_walking = true;
    move_slide(&move, x, y);
    end(&move);
}

bool lt_mover_drop_through(LtCharacterMover *mover) {
    if (!mover || !mover->on_floor || !world_may_change("lt_mover_drop_through")) {
        return false;
    }
    Move move = begin(mover);
    double depth = 0.25 + 4 * move.slop;
    move.passes_one_way = true;
    if (move_cast(&move, 0, depth).obstacle) {
        return false;
    }
    move.box = box_moved(move.box, (double[]){0, depth});
    move.is_grounded = false;
    end(&move);
    return true;
}
