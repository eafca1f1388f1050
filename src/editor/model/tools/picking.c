#include "editor/model/tools/picking.h"

Point view_to_world(View view, Point pixel) {
    return (Point){view.corner.x + pixel.x / view.zoom, view.corner.y + pixel.y / view.zoom};
}

Point view_to_pixel(View view, Point world_point) {
    return (Point){(world_point.x - view.corner.x) * view.zoom,
                   (world_point.y - view.corner.y) * view.zoom};
}

static Point corner_of(const PreviewFrame *frame, const DrawCommand *quad, int corner) {
    return view_to_world(frame->view, (Point){quad->corners[corner].x, quad->corners[corner].y});
}

static bool is_backdrop(const Box *box, const Box *camera) {
    const double most = 0.9;
    return box_depth(box, camera, 0) > most * (camera->max[0] - camera->min[0]) &&
           box->max[1] - box->min[1] > most * (camera->max[1] - camera->min[1]);
}

void all_bounds_find(AllBounds *all_bounds, const PreviewFrame *frame, const Numbers *hidden) {
    vec_resize(*all_bounds, frame->nodes.count);
    for (uint32_t i = 0; i < frame->nodes.count; i++) {
        all_bounds->items[i].shape = SHAPE_NONE;
    }
    VEC_EACH (frame->list.commands, quad) {
        for (int i = 0; draw_command_is_figure(quad) && quad->node < all_bounds->count && i < 4;
             i++) {
            NodeBounds *bounds = &all_bounds->items[quad->node];
            Box point = box_at(corner_of(frame, quad, i));
            *bounds =
                (NodeBounds){bounds->shape ? box_union(bounds->box, point) : point, SHAPE_DRAWN};
        }
    }
    bool is_component = frame->scene && open_scene_document(frame->scene)->role.is_component;
    for (uint32_t i = 0; i < frame->nodes.count; i++) {
        const PreviewNode *node = &frame->nodes.items[i];
        NodeBounds *bounds = &all_bounds->items[i];
        if (!node->exists || (i == 0 && !is_component)) {
            bounds->shape = SHAPE_NONE;
        } else if (!bounds->shape && box_is_sound(&node->hitbox)) {
            *bounds = (NodeBounds){node->hitbox, SHAPE_HITBOX};
        } else if (!bounds->shape || is_backdrop(&bounds->box, &frame->camera)) {
            *bounds = (NodeBounds){box_at(node->transform.origin), SHAPE_POINT};
        }
    }
    VEC_EACH (*hidden, top) {
        uint32_t end =
            *top + (frame->scene ? document_count(open_scene_node(frame->scene, *top)) : 0);
        for (uint32_t i = *top; i < MIN(end, all_bounds->count); i++) {
            all_bounds->items[i].shape = SHAPE_NONE;
        }
    }
}

static bool is_in_triangle(const LtVertex *a, const LtVertex *b, const LtVertex *c, Point at) {
    LtVec2 from = a->position, one = lt_vec2_sub(b->position, from),
           other = lt_vec2_sub(c->position, from);
    Point share =
        transform_undo(&(Transform){one.x, one.y, other.x, other.y, {from.x, from.y}}, at);
    return share.x >= 0 && share.y >= 0 && share.x + share.y > 0 && share.x + share.y <= 1;
}

static bool covers(const DrawList *list, const DrawCommand *command, Point pixel) {
    bool found = false;
    for (uint32_t i = 0; !found && i < command->vertices.count; i += 4) {
        const LtVertex *at = &list->vertices.items[command->vertices.first + i];
        found =
            is_in_triangle(at, at + 1, at + 2, pixel) || is_in_triangle(at, at + 2, at + 3, pixel);
    }
    return found;
}

static bool shows_at(const PreviewFrame *frame, const DrawCommand *quad, Point at) {
    uint32_t clip = frame->list.states.items[quad->state].clip;
    Point pixel = view_to_pixel(frame->view, at);
    Box spot = box_at(pixel);
    if (!draw_command_is_figure(quad) ||
        (clip && !box_overlaps(&frame->list.clips.items[clip - 1].box, &spot, 0))) {
        return false;
    }
    if (quad->kind == DRAW_VERTICES) {
        return covers(&frame->list, quad, pixel);
    }
    Point origin = corner_of(frame, quad, 0), right = corner_of(frame, quad, 1),
          down = corner_of(frame, quad, 3);
    Transform square = {right.x - origin.x, right.y - origin.y, down.x - origin.x,
                        down.y - origin.y, origin};
    Point share = transform_undo(&square, at);
    if (!(share.x > 0 && share.x < 1 && share.y > 0 && share.y < 1)) {
        return false;
    }
    const Image *image = quad->image;
    int x = (int)(quad->source.x + share.x * quad->source.width);
    int y = (int)(quad->source.y + share.y * quad->source.height);
    return !image || (x >= 0 && x < image->width && y >= 0 && y < image->height &&
                      image->pixels[((size_t)y * image->width + x) * 4 + 3] > 32);
}

// A mark that only follows its parent, as a clip or a key does, yields to everything.
static double area_of(const PreviewFrame *frame, const AllBounds *all_bounds, uint32_t node) {
    const PreviewNode *laid = &frame->nodes.items[node];
    const Box *box = &all_bounds->items[node].box;
    bool follows = all_bounds->items[node].shape == SHAPE_POINT &&
                   laid->transform.origin.x == laid->parent.origin.x &&
                   laid->transform.origin.y == laid->parent.origin.y;
    return follows ? INFINITY : (box->max[0] - box->min[0]) * (box->max[1] - box->min[1]);
}

// What is only a mark or a frame is drawn over the picture, so it wins where it is smaller.
uint32_t pick_at(const PreviewFrame *frame, const AllBounds *all_bounds, Point at, double reach) {
    uint32_t best = NO_NODE;
    for (uint32_t i = frame->list.commands.count; best == NO_NODE && i-- > 0;) {
        const DrawCommand *quad = &frame->list.commands.items[i];
        if (quad->node < all_bounds->count && all_bounds->items[quad->node].shape == SHAPE_DRAWN &&
            shows_at(frame, quad, at)) {
            best = quad->node;
        }
    }
    bool is_exact = best != NO_NODE;
    Box spot = box_at(at);
    for (uint32_t i = all_bounds->count; i-- > 0;) {
        const NodeBounds *bounds = &all_bounds->items[i];
        if (bounds->shape && !(is_exact && bounds->shape == SHAPE_DRAWN) &&
            box_overlaps(&bounds->box, &spot, -reach) &&
            (best == NO_NODE || area_of(frame, all_bounds, i) < area_of(frame, all_bounds, best))) {
            best = i;
        }
    }
    return best;
}

void pick_within(const AllBounds *all_bounds, Box box, Numbers *found) {
    for (uint32_t i = 0; i < all_bounds->count; i++) {
        if (all_bounds->items[i].shape && box_overlaps(&all_bounds->items[i].box, &box, 0)) {
            vec_push(*found, i);
        }
    }
}
