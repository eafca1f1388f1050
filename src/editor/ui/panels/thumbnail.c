// A palette item or a model, painted small. A few quads or triangles need no graphics context.
#include "editor/model/tools/orbit.h"
#include "editor/ui/panels.h"

enum { SAMPLES = 3 }; // Along a pixel's side, for a model. Pixel art gets one, and stays crisp.

typedef struct {
    int side;
    LtColor *colors; // Premultiplied.
    float *depths;   // NULL in 2D, where what is painted later is in front.
} Target;

// A triangle, or else the parallelogram that it is half of.
typedef struct {
    LtVec2 corners[3], uvs[3];
    float depths[3];
    LtColor colors[3];
    const Image *image;
    bool is_quad;
} Face;

static float cross(LtVec2 origin, LtVec2 a, LtVec2 b) {
    return (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x);
}

static LtColor color_at(const Face *face, const float shares[3]) {
    int most = shares[0] > fmaxf(shares[1], shares[2]) ? 0 : shares[1] > shares[2] ? 1 : 2;
    const Image *image = face->image;
    LtColor texel = LT_WHITE;
    LtVec2 uv = {0};
    for (int i = 0; i < 3; i++) {
        uv = lt_vec2_add(uv, lt_vec2_scale(face->uvs[i], shares[i]));
    }
    if (image && isfinite(uv.x + uv.y)) {
        int x = (int)((uv.x - floorf(uv.x)) * (float)image->width) % image->width;
        int y = (int)((uv.y - floorf(uv.y)) * (float)image->height) % image->height;
        memcpy(&texel, image->pixels + 4 * ((size_t)y * image->width + x), sizeof texel);
    }
    return color_multiply(face->colors[most], texel);
}

static void paint_pixel(const Target *target, int pixel, LtColor color, float depth) {
    LtColor *old = &target->colors[pixel];
    if (target->depths) {
        if (color.a < 128 || (old->a && depth >= target->depths[pixel])) {
            return;
        }
        color.a = 255;
        target->depths[pixel] = depth;
    }
    int a = color.a, rest = 255 - a;
    *old = (LtColor){(color.r * a + old->r * rest) / 255, (color.g * a + old->g * rest) / 255,
                     (color.b * a + old->b * rest) / 255, a + old->a * rest / 255};
}

static void paint_face(const Target *target, const Face *face) {
    const LtVec2 *at = face->corners;
    float last = (float)target->side - 1, area = cross(at[0], at[1], at[2]);
    LtVec2 low = {last + 1, last + 1}, high = {0};
    for (int i = 0; i < 3 + face->is_quad; i++) {
        LtVec2 corner = i < 3 ? at[i] : lt_vec2_sub(lt_vec2_add(at[1], at[2]), at[0]);
        low = lt_vec2(fmaxf(0, fminf(low.x, corner.x)), fmaxf(0, fminf(low.y, corner.y)));
        high = lt_vec2(fminf(last, fmaxf(high.x, corner.x)), fminf(last, fmaxf(high.y, corner.y)));
    }
    for (int y = (int)low.y; area != 0 && y <= (int)high.y; y++) {
        for (int x = (int)low.x; x <= (int)high.x; x++) {
            LtVec2 point = {(float)x + 0.5f, (float)y + 0.5f};
            const float shares[] = {cross(point, at[1], at[2]) / area,
                                    cross(point, at[2], at[0]) / area,
                                    cross(point, at[0], at[1]) / area};
            if (shares[1] >= 0 && shares[2] >= 0 &&
                (face->is_quad ? shares[1] < 1 && shares[2] < 1 : shares[0] >= 0)) {
                paint_pixel(target, y * target->side + x, color_at(face, shares),
                            shares[0] * face->depths[0] + shares[1] * face->depths[1] +
                                shares[2] * face->depths[2]);
            }
        }
    }
}

static void paint_quad(const Target *target, const DrawCommand *quad, View view) {
    Face face = {.image = quad->image, .is_quad = true};
    LtRect source = quad->source;
    for (int i = 0; i < 3; i++) {
        LtVec2 corner = quad->corners[i == 2 ? 3 : i];
        face.corners[i] = lt_vec2((float)((corner.x - view.corner.x) * view.zoom),
                                  (float)((corner.y - view.corner.y) * view.zoom));
        face.colors[i] = quad->color;
        if (face.image) {
            face.uvs[i] =
                lt_vec2((source.x + (i == 1 ? source.width : 0)) / (float)face.image->width,
                        (source.y + (i == 2 ? source.height : 0)) / (float)face.image->height);
        }
    }
    paint_face(target, &face);
}

static void paint_vertices(const Target *target, const DrawList *list, const DrawCommand *command,
                           View view) {
    Transform from_world = view_transform(view);
    for (uint32_t i = 0; i < command->vertices.count; i += 2) { // Each four are two triangles.
        const LtVertex *first = &list->vertices.items[command->vertices.first + i / 4 * 4];
        Face face = {.image = command->image};
        for (uint32_t k = 0; k < 3; k++) {
            const LtVertex *vertex = &first[k ? k + i % 4 / 2 : 0];
            face.corners[k] = transform_vec2(&from_world, vertex->position);
            face.uvs[k] = vertex->uv;
            face.colors[k] = vertex->color;
        }
        paint_face(target, &face);
    }
}

// Paints what lies in `box`, and narrows that to what shows.
static LtColor *paint_2d(const PaletteItem *item, Box *box, int size) {
    enum { MOST_QUADS = 1000 };
    double zoom = size / fmax(box->max[0] - box->min[0], box->max[1] - box->min[1]);
    zoom = zoom > 1 ? floor(zoom) : zoom;
    View view = {{(box->min[0] + box->max[0] - size / zoom) / 2,
                  (box->min[1] + box->max[1] - size / zoom) / 2},
                 .zoom = zoom};
    Target target = {size, g_new0(LtColor, (gsize)size * size), NULL};
    for (uint32_t i = 0; i < MIN(item->list.commands.count, MOST_QUADS); i++) {
        const DrawCommand *command = &item->list.commands.items[i];
        if (command->kind == DRAW_QUAD) {
            paint_quad(&target, command, view);
        } else if (command->kind == DRAW_VERTICES) {
            paint_vertices(&target, &item->list, command, view);
        }
    }
    for (int i = 0, found = 0; i < size * size; i++) {
        int column = i % size, row = i / size;
        Box pixel = {{view.corner.x + column / zoom, view.corner.y + row / zoom},
                     {view.corner.x + (column + 1) / zoom, view.corner.y + (row + 1) / zoom}};
        if (target.colors[i].a) {
            *box = found++ ? box_union(*box, pixel) : pixel;
        }
    }
    return target.colors;
}

static void paint_lit_face(const Target *target, const View3D *view, const LtVec3 places[3],
                           Face face) {
    for (int i = 0; i < 3; i++) {
        view3d_project(view, lt_vec2((float)target->side, (float)target->side), places[i],
                       &face.corners[i]);
        face.depths[i] = lt_vec3_distance(places[i], matrix_column(&view->to_world, 3));
    }
    LtVec3 normal = lt_vec3_normalize(
        lt_vec3_cross(lt_vec3_sub(places[1], places[0]), lt_vec3_sub(places[2], places[0])));
    float facing = lt_vec3_dot(normal, lt_vec3_normalize(lt_vec3(-0.6f, 1, -0.8f))) *
                   (cross(face.corners[0], face.corners[1], face.corners[2]) < 0 ? 1.4f : -1.4f);
    uint8_t light = (uint8_t)(150 + 105 * lt_clamp(facing, 0, 1));
    for (int i = 0; i < 3; i++) {
        face.colors[i] = color_multiply(face.colors[i], (LtColor){light, light, light, 255});
    }
    paint_face(target, &face);
}

static void paint_mesh_draw(const Target *target, const View3D *view, const MeshDraw *mesh) {
    const Model *model = mesh->model;
    const Matrix to_world = mesh_draw_matrix(mesh, view), *nodes = model_pose(model, mesh->pose);
    VEC_EACH (model->parts, part) {
        const ModelSurface *surface = &model->surfaces.items[part->surface];
        const ModelMap *map = &surface->maps[MAP_COLOR];
        Face face = {.image = mesh->image || map->image < 0 ? mesh->image
                                                            : model->images.items[map->image]};
        LtVec3 places[3];
        for (uint32_t i = 0; i < part->index_count; i++) {
            const ModelVertex *vertex =
                &model->vertices.items[model->indices.items[part->first_index + i]];
            places[i % 3] = matrix_point(&to_world, model_place_vertex(model, part, vertex, nodes));
            LtVec2 uv = map->uv_set ? vertex->second_uv : vertex->uv;
            const float *u = map->transform[0], *v = map->transform[1];
            face.uvs[i % 3] =
                lt_vec2(mesh->uv.x + (u[0] * uv.x + u[1] * uv.y + u[2]) * mesh->uv.width,
                        mesh->uv.y + (v[0] * uv.x + v[1] * uv.y + v[2]) * mesh->uv.height);
            face.colors[i % 3] =
                color_multiply(color_multiply(mesh->color, surface->color), vertex->color);
            if (i % 3 == 2) {
                paint_lit_face(target, view, places, face);
            }
        }
    }
}

// From the front, which for a node is along -z.
static LtColor *paint_3d(const DrawList3D *list, int size, LtVec2 turn) {
    int side = size * SAMPLES;
    Orbit orbit =
        orbit_framing(orbit_turned((Orbit){.pitch = -22, .yaw = 215, .distance = 1}, turn),
                      draw_list3d_bounds(list), lt_vec2(1, 1));
    orbit.distance *= 0.9f;
    View3D view = orbit_view3d(orbit);
    g_autofree LtColor *colors = g_new0(LtColor, (gsize)side * side);
    g_autofree float *depths = g_new0(float, (gsize)side *side);
    VEC_EACH (list->meshes, mesh) {
        paint_mesh_draw(&(Target){side, colors, depths}, &view, mesh);
    }
    LtColor *pixels = g_new0(LtColor, (gsize)size * size);
    for (int i = 0; i < side * side; i++) {
        guint8 *pixel = (guint8 *)&pixels[i / side / SAMPLES * size + i % side / SAMPLES];
        for (int part = 0; part < 4; part++) {
            pixel[part] += ((guint8 *)&colors[i])[part] / (SAMPLES * SAMPLES);
        }
    }
    return pixels;
}

static GdkPaintable *texture_of(LtColor *pixels, int size) {
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, (gsize)size * size * 4);
    return GDK_PAINTABLE(gdk_memory_texture_new(size, size, GDK_MEMORY_R8G8B8A8_PREMULTIPLIED,
                                                bytes, (gsize)size * 4));
}

GdkPaintable *model_picture(const Model *model, int size, LtVec2 turn) {
    MeshDraw mesh = {MATRIX_IDENTITY, model, .uv = {0, 0, 1, 1}, .color = LT_WHITE};
    return texture_of(paint_3d(&(DrawList3D){.meshes = {&mesh, 1, 1}}, size, turn), size);
}

GdkPaintable *palette_item_picture(const PaletteItem *item, int size) {
    Box box = item->box;
    bool is_3d = item->list3d.meshes.count;
    if (!is_3d && (!item->list.commands.count || !box_is_sound(&box))) {
        return NULL;
    }
    if (!is_3d) {
        g_free(paint_2d(item, &box, size)); // A frame is often much larger than the figure in it.
    }
    return texture_of(
        is_3d ? paint_3d(&item->list3d, size, (LtVec2){0}) : paint_2d(item, &box, size), size);
}
