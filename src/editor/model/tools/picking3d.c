#include "editor/model/tools/picking3d.h"

#include "runtime/physics/3d/bvh3.h"
#include "runtime/physics/3d/triangles.h"

enum { MARKER_REACH = 11 }; // In points of the display.

static const LtVec3 up = {0, 1, 0};
static const float level_enough = 0.5f; // The y of a floor's normal.

static LtVec3 origin_of(const PreviewFrame *frame, uint32_t node) {
    return matrix_column(&frame->places.items[node].to_world, 3);
}

static uint32_t end_of(const PreviewFrame *frame, uint32_t node) {
    return node + document_count(open_scene_node(frame->scene, node));
}

void visibilities_find(Visibilities3D *visibilities, const PreviewFrame *frame,
                       const Numbers *hidden) {
    bool is_current = frame->scene && frame->places.count == open_scene_count(frame->scene);
    vec_resize(*visibilities, is_current ? frame->places.count : 0);
    if (!visibilities->count) {
        return;
    }
    for (uint32_t i = 0; i < visibilities->count; i++) {
        visibilities->items[i] = frame->places.items[i].marker ? SHOWS_MARKER : SHOWS_NOT;
    }
    VEC_EACH (frame->list3d.meshes, mesh) {
        if (mesh->node < visibilities->count) {
            visibilities->items[mesh->node] = SHOWS_DRAWN;
        }
    }
    if (!open_scene_document(frame->scene)->role.is_component) {
        visibilities->items[0] = SHOWS_NOT;
    }
    VEC_EACH (*hidden, top) {
        for (uint32_t i = *top, end = end_of(frame, *top); i < end; i++) {
            visibilities->items[i] = SHOWS_NOT;
        }
    }
}

// A billboard may turn any way about its middle.
static Box3 bounds_of_mesh_draw(const MeshDraw *mesh, const Matrix *from_world) {
    Matrix matrix = matrix_join(from_world, &mesh->to_world);
    return box3_transformed(&matrix, mesh->facing ? box3_around((LtVec3){0}, lt_vec3(1, 1, 1))
                                                  : mesh->model->bounds);
}

Box3 drawn_bounds(const PreviewFrame *frame, uint32_t node, bool is_own_space) {
    Matrix from_world =
        is_own_space ? matrix_inverse(&frame->places.items[node].to_world) : MATRIX_IDENTITY;
    Box3 bounds = BOX3_EMPTY;
    uint32_t end = end_of(frame, node);
    VEC_EACH (frame->list3d.meshes, mesh) {
        if (mesh->node >= node && mesh->node < end) {
            bounds = box3_union(bounds, bounds_of_mesh_draw(mesh, &from_world));
        }
    }
    return bounds;
}

static bool is_flat(Box3 box) {
    const float steepest = 0.05f;
    LtVec3 size = lt_vec3_sub(box.max, box.min);
    return size.y < steepest * fminf(size.x, size.z);
}

// Ground that dwarfs what stands on it is left out, apart from a margin.
static Box3 with_ground(Box3 things, Box3 ground) {
    const float dwarfing = 4, margin = 2;
    if (box3_is_empty(things) || box3_is_empty(ground) ||
        lt_vec3_distance(ground.min, ground.max) <
            dwarfing * lt_vec3_distance(things.min, things.max)) {
        return box3_union(things, ground);
    }
    LtVec3 around = {margin, 0, margin};
    return (Box3){lt_vec3_sub(things.min, around), lt_vec3_add(things.max, around)};
}

// Where the sun and the camera stand says nothing of where the scene is.
Box3 bounds_to_frame(const PreviewFrame *frame, const Visibilities3D *visibilities,
                     const Numbers *nodes) {
    Box3 bounds = BOX3_EMPTY;
    VEC_EACH (*nodes, node) {
        Box3 own = box3_union(drawn_bounds(frame, *node, false), frame->places.items[*node].hitbox);
        bounds = box3_union(bounds, box3_is_empty(own) && visibilities->items[*node]
                                        ? box3_around(origin_of(frame, *node), lt_vec3(1, 1, 1))
                                        : own);
    }
    if (!box3_is_empty(bounds)) {
        return bounds;
    }
    Box3 ground = BOX3_EMPTY;
    const Matrix identity = MATRIX_IDENTITY;
    VEC_EACH (frame->list3d.meshes, mesh) {
        Box3 own = bounds_of_mesh_draw(mesh, &identity), *sum = is_flat(own) ? &ground : &bounds;
        *sum = box3_union(*sum, own);
    }
    for (uint32_t i = 0; i < visibilities->count; i++) {
        if (visibilities->items[i] && frame->places.items[i].marker == MARKER_NAMED) {
            bounds = box3_union(bounds, box3_around(origin_of(frame, i), lt_vec3(1, 1, 1)));
        }
    }
    return with_ground(bounds, ground);
}

typedef struct {
    const MeshDraw *mesh_draw; // NULL if there is none.
    LtVec3 point, normal;
} Surface;

// The ray is cut short at each hit, so the last is the nearest.
static void touch_mesh_draw(Surface *touch, const MeshDraw *mesh, const Matrix *to_world,
                            LtVec3 from) {
    LtRayHit3D hit = {0};
    if (model_ray_cast(mesh->model, to_world, from, touch->point, &hit)) {
        *touch = (Surface){mesh, hit.point, hit.normal};
    }
}

// Whether the picture on a billboard is solid at a place.
static bool shows_at(const MeshDraw *mesh, const Matrix *to_world, LtVec3 place) {
    const Image *image = mesh->image;
    if (!image) {
        return true;
    }
    Matrix from_world = matrix_inverse(to_world);
    LtVec3 own = matrix_point(&from_world, place);
    float across = mesh->uv.x + (own.x + 0.5f) * mesh->uv.width;
    float down = mesh->uv.y + (own.z + 0.5f) * mesh->uv.height;
    int x = (int)lt_clamp(across * (float)image->width, 0, (float)image->width - 1);
    int y = (int)lt_clamp(down * (float)image->height, 0, (float)image->height - 1);
    return image->pixels[((size_t)y * image->width + x) * 4 + 3] > 32;
}

static Surface first_drawn(const PreviewFrame *frame, const View3D *view, LtRay3D ray) {
    Surface first = {.point = ray.to};
    VEC_EACH (frame->list3d.meshes, mesh) {
        Matrix to_world = mesh_draw_matrix(mesh, view);
        Surface touch = first;
        touch_mesh_draw(&touch, mesh, &to_world, ray.from);
        if (touch.mesh_draw == mesh && (!mesh->facing || shows_at(mesh, &to_world, touch.point))) {
            first = touch;
        }
    }
    return first;
}

// Gives the share of the way at which it is entered. One that the view is in would take every
// click.
static double entry_into(Box3 box, LtVec3 from, LtVec3 to) {
    LtVec3 center = lt_vec3_sub(box3_center(box), from), way = lt_vec3_sub(to, from);
    LtVec3 half = lt_vec3_scale(lt_vec3_sub(box.max, box.min), 0.5f);
    double enter = 0, leave = 0;
    bool is_hit =
        !box3_is_empty(box) &&
        box3_crossing((Vector){center.x, center.y, center.z}, (Vector){half.x, half.y, half.z},
                      (Vector){way.x, way.y, way.z}, &enter, &leave);
    return is_hit && enter > 0 ? enter : INFINITY;
}

static uint32_t marker_at(const PreviewFrame *frame, const Visibilities3D *visibilities,
                          const ScreenView *view, LtVec2 pixel) {
    uint32_t best = NO_NODE;
    float nearest = MARKER_REACH * view->scale;
    for (uint32_t i = 0; i < visibilities->count; i++) {
        LtVec2 at = {0};
        if (visibilities->items[i] == SHOWS_MARKER &&
            view3d_project(&view->view3d, view->size, origin_of(frame, i), &at) &&
            lt_vec2_distance(at, pixel) <= nearest) {
            nearest = lt_vec2_distance(at, pixel);
            best = i;
        }
    }
    return best;
}

uint32_t pick_3d(const PreviewFrame *frame, const Visibilities3D *visibilities,
                 const ScreenView *view, LtVec2 pixel) {
    uint32_t best = marker_at(frame, visibilities, view, pixel);
    if (best != NO_NODE) {
        return best;
    }
    LtRay3D ray = view3d_ray(&view->view3d, view->size, pixel);
    Surface touch = first_drawn(frame, &view->view3d, ray);
    if (touch.mesh_draw && touch.mesh_draw->node < visibilities->count &&
        visibilities->items[touch.mesh_draw->node]) {
        best = touch.mesh_draw->node;
    }
    // What is within a hitbox is seen through it, and so is picked through it.
    bool has_drawn = best != NO_NODE;
    double nearest = 1;
    for (uint32_t i = 0; i < visibilities->count; i++) {
        Box3 box = frame->places.items[i].hitbox;
        double entry =
            visibilities->items[i] == SHOWS_MARKER ? entry_into(box, ray.from, touch.point) : 1;
        if (entry < nearest &&
            !(has_drawn && box3_meets(&box, &(Box3){touch.point, touch.point}, 0))) {
            nearest = entry;
            best = i;
        }
    }
    return best;
}

void pick_within_3d(const PreviewFrame *frame, const Visibilities3D *visibilities,
                    const ScreenView *view, Box box, Numbers *found) {
    for (uint32_t i = 0; i < visibilities->count; i++) {
        LtVec3 middle = visibilities->items[i] == SHOWS_DRAWN
                            ? box3_center(drawn_bounds(frame, i, false))
                            : origin_of(frame, i);
        LtVec2 at = {0};
        if (visibilities->items[i] && view3d_project(&view->view3d, view->size, middle, &at) &&
            at.x >= box.min[0] && at.x <= box.max[0] && at.y >= box.min[1] && at.y <= box.max[1]) {
            vec_push(*found, i);
        }
    }
}

static bool moves_with_selection(const OpenScene *scene, uint32_t node) {
    while (node && node < open_scene_count(scene) && !open_scene_is_selected(scene, node)) {
        node = open_scene_parent(scene, node);
    }
    return node ||
           (open_scene_document(scene)->role.is_component && open_scene_is_selected(scene, 0));
}

static Surface first_surface(const PreviewFrame *frame, const Footprint *footprint, LtVec3 from,
                             LtVec3 to) {
    Surface first = {.point = to};
    VEC_EACH (frame->list3d.meshes, mesh) {
        if (!mesh->facing && mesh->node != NO_NODE &&
            !(footprint->skips_selection && moves_with_selection(frame->scene, mesh->node))) {
            touch_mesh_draw(&first, mesh, &mesh->to_world, from);
        }
    }
    return first;
}

// A model whose origin is about at its feet was made to stand on that, roots and all.
static Box3 extent_from(Box3 bounds, LtVec3 origin) {
    const float about = 0.15f;
    if (box3_is_empty(bounds)) {
        return (Box3){0};
    }
    Box3 extent = {lt_vec3_sub(bounds.min, origin), lt_vec3_sub(bounds.max, origin)};
    if (extent.min.y > -about * (extent.max.y - extent.min.y)) {
        extent.min.y = 0;
    }
    return extent;
}

// A light or a camera that lay on the floor would be of no use.
Footprint footprint_of_item(const PaletteItem *item) {
    static const char *const aloft[] = {"LtPointLight", "LtDirectionalLight", "LtCamera3D"};
    const float height = 2, clearance = 0.3f;
    Footprint footprint = {.extent = extent_from(draw_list3d_bounds(&item->list3d), (LtVec3){0})};
    for (size_t i = 0; !item->list3d.meshes.count && i < COUNT_OF(aloft); i++) {
        if (item->kind && type_is(item->kind, type_by_name(aloft[i]))) {
            footprint.extent =
                (Box3){{-clearance, -height, -clearance}, {clearance, clearance, clearance}};
        }
    }
    return footprint;
}

// One that draws nothing keeps its height above whatever is under it.
Footprint footprint_of_node(const PreviewFrame *frame, uint32_t node, const ScreenView *view,
                            LtVec2 pointer) {
    const float slack = 0.01f, deepest = 1000;
    LtVec3 origin = origin_of(frame, node);
    Box3 bounds = drawn_bounds(frame, node, false);
    Footprint footprint = {extent_from(bounds, origin), .skips_selection = true};
    if (box3_is_empty(bounds)) {
        Surface below =
            first_surface(frame, &footprint, lt_vec3(origin.x, origin.y + slack, origin.z),
                          lt_vec3(origin.x, origin.y - deepest, origin.z));
        footprint.extent.min.y = below.mesh_draw ? fminf(below.point.y - origin.y, 0) : 0;
    }
    footprint.level = origin.y + footprint.extent.min.y;
    LtVec2 foot = {0};
    if (view3d_project(&view->view3d, view->size, lt_vec3(origin.x, footprint.level, origin.z),
                       &foot)) {
        footprint.offset = lt_vec2_sub(foot, pointer);
    }
    return footprint;
}

// How far it reaches behind its origin, against a level direction.
static float reach_against(Box3 extent, LtVec3 normal) {
    return -normal.x * (normal.x > 0 ? extent.min.x : extent.max.x) -
           normal.z * (normal.z > 0 ? extent.min.z : extent.max.z);
}

bool rest_at(const PreviewFrame *frame, const ScreenView *view, const Footprint *footprint,
             LtVec2 pointer, float step, LtVec3 *origin) {
    LtVec2 pixel = lt_vec2_add(pointer, footprint->offset);
    LtRay3D ray = view3d_ray(&view->view3d, view->size, pixel);
    Surface touch = first_surface(frame, footprint, ray.from, ray.to);
    if (!touch.mesh_draw) {
        touch.normal = up;
        if (!screen_view_meets_plane(view, pixel, lt_vec3(0, footprint->level, 0), up,
                                     &touch.point)) {
            return false;
        }
        touch.point.y = footprint->level;
    }
    LtVec3 at = {roundf(touch.point.x / step) * step, touch.point.y,
                 roundf(touch.point.z / step) * step};
    if (touch.normal.y > level_enough) { // The ground may be higher or lower where it has snapped.
        LtVec3 span = lt_vec3_scale(up, 2 * step);
        Surface below =
            first_surface(frame, footprint, lt_vec3_add(at, span), lt_vec3_sub(at, span));
        at.y = (below.mesh_draw ? below.point.y : at.y) - footprint->extent.min.y;
    } else if (touch.normal.y < -level_enough) {
        at.y -= footprint->extent.max.y;
    } else {
        LtVec3 out = lt_vec3_normalize(lt_vec3(touch.normal.x, 0, touch.normal.z));
        float gap =
            reach_against(footprint->extent, out) - lt_vec3_dot(lt_vec3_sub(at, touch.point), out);
        at = lt_vec3_add(at, lt_vec3_scale(out, gap));
        at.y = roundf(at.y / step) * step - footprint->extent.min.y;
    }
    *origin = at;
    return true;
}
