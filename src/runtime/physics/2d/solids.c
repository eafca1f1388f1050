#include "runtime/physics/2d/solids.h"

#include "runtime/physics/2d/separation.h"
#include "runtime/physics/hitbox.h"

void solids_add_convex(Solids *solids, NodeIndex node, const Convex *convex, Point origin,
                       bool one_way, const Box *area) {
    Box box = convex_bounds(convex, origin);
    if (box_overlaps(&box, area, -1e-2)) {
        vec_push(*solids, (Solid){node, one_way, false, box, origin, *convex});
    }
}

void solids_add_node(Solids *solids, NodeIndex node, const Box *area) {
    bool one_way = node_at(node)->body == LT_BODY_ONE_WAY;
    if (!node_is_shaped(node)) {
        Box box = hitbox_of(node, 1);
        if (box_overlaps(&box, area, -hitbox_slop(area)) && box_is_sound(&box)) {
            solids_add_box(solids, node, box, one_way);
        }
        return;
    }
    const Shape *shape = shape_of(node);
    for (uint32_t i = 0; i < shape->count; i++) {
        solids_add_convex(solids, node, &shape->pieces[i], shape->pose.origin, one_way, area);
    }
}

void solids_make_convex(Solids *solids, const Box *area) {
    const double beyond = 256;
    Box wide = box_grown(*area, beyond);
    VEC_EACH (*solids, solid) {
        if (solid->is_box) {
            Box box = box_intersection(solid->box, wide);
            solid->origin = box_center(&box);
            solid->convex = convex_rectangle(
                (LtVec2){0}, point_from(solid->origin, (Point){box.max[0], box.max[1]}), 0);
        }
    }
}

static const float flush = 0.03f; // Solids that are this near each other are joined.

static Separation from_solid(const Solid *solid, Point point) {
    static const Convex dot = {1, 0, {{{0}, {0}, {0}, {-1, -1, -1, -1}}}};
    return convex_separation(&solid->convex, &dot, point_from(solid->origin, point));
}

static bool is_beside(const Solid *other, const Solid *own, Point point) {
    Box place = box_at(point);
    return other != own && !other->one_way && box_overlaps(&other->box, &place, -flush) &&
           from_solid(other, point).distance <= flush;
}

// It must be covered for a little way to either side too, or the foot of a wall would count.
static bool side_is_covered(const Solids *solids, const Solid *own, int side, Point point) {
    const Convex *convex = &own->convex;
    LtVec2 normal = convex_normal(convex, side), along = vec2_perpendicular(normal);
    LtVec2 local = point_from(own->origin, point);
    float before = lt_vec2_dot(lt_vec2_sub(convex_corner(convex, side), local), along);
    float after =
        lt_vec2_dot(lt_vec2_sub(convex_corner(convex, convex_next(convex, side)), local), along);
    const float shifts[] = {min_float(max_float(before + 0.25f, -1), after),
                            max_float(min_float(after - 0.25f, 1), before)};
    for (int i = 0; i < 2; i++) {
        Point probe =
            point_moved(point, vec2_along(lt_vec2_scale(normal, 2 * flush), along, shifts[i]));
        if (!vec_find(*solids, other, is_beside(other, own, probe))) {
            return false;
        }
    }
    return true;
}

// Whether the other goes on from the point, at all the way of the normal.
static bool reaches_past(const Solid *other, Point point, LtVec2 normal) {
    const float reach = 0.5f, least_slope = 0.004f;
    const Convex *convex = &other->convex;
    LtVec2 local = point_from(other->origin, point);
    Separation edge = from_solid(other, point);
    if (edge.distance < -flush || convex->radius > 0) {
        return edge.distance < -flush || fabsf(vec2_cross(edge.normal, normal)) > least_slope;
    }
    for (int i = 0; i < convex->count; i++) {
        LtVec2 way = lt_vec2_sub(convex_corner(convex, i), local);
        float length = lt_vec2_length(way);
        if (length > reach && lt_vec2_dot(way, normal) > least_slope * length) {
            return true;
        }
    }
    return false;
}

bool solids_have_seam(const Solids *solids, const Solid *own, Point point, LtVec2 normal) {
    const Convex *convex = &own->convex;
    for (int side = 0; convex->count > 1 && side < convex->count; side++) {
        LtVec2 out = convex_normal(convex, side);
        if (lt_vec2_dot(out, normal) > 0 && fabsf(vec2_cross(out, normal)) < 1e-4f) {
            return side_is_covered(solids, own, side, point);
        }
    }
    return convex->count > 1 &&
           vec_find(*solids, other,
                    is_beside(other, own, point) && reaches_past(other, point, normal));
}
