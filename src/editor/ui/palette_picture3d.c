// A palette item's models, painted small. A few triangles need no graphics context.
#include "editor/model/orbit.h"
#include "editor/ui/panels.h"

enum { FINENESS = 3 }; // Samples along a pixel's side.

typedef struct {
    Eye eye;
    int side;
    LtColor *colors;
    float *depths;
} Easel;

typedef struct {
    LtVec3 places[3]; // In the world.
    const ModelVertex *vertices[3];
    const Image *image;
    LtRect uv;
    LtColor color;
} Face;

static float cross(LtVec2 origin, LtVec2 a, LtVec2 b) {
    return (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x);
}

static LtColor color_at(const Face *face, const float shares[3]) {
    int most = shares[0] > fmaxf(shares[1], shares[2]) ? 0 : shares[1] > shares[2] ? 1 : 2;
    LtColor color = color_multiply(face->color, face->vertices[most]->color), texel = LT_WHITE;
    const Image *image = face->image;
    LtVec2 uv = {face->uv.x, face->uv.y};
    for (int i = 0; i < 3; i++) {
        uv.x += face->vertices[i]->uv.x * shares[i] * face->uv.width;
        uv.y += face->vertices[i]->uv.y * shares[i] * face->uv.height;
    }
    if (image && isfinite(uv.x + uv.y)) {
        int x = (int)((uv.x - floorf(uv.x)) * (float)image->width) % image->width;
        int y = (int)((uv.y - floorf(uv.y)) * (float)image->height) % image->height;
        memcpy(&texel, image->pixels + 4 * ((size_t)y * image->width + x), sizeof texel);
    }
    return color_multiply(color, texel);
}

static void paint_face(const Easel *easel, const Face *face) {
    const LtVec3 *places = face->places, sun = lt_vec3_normalize(lt_vec3(-0.6f, 1, -0.8f));
    float side = (float)easel->side, depths[3];
    LtVec2 at[3], low = {side, side}, high = {0};
    for (int i = 0; i < 3; i++) {
        eye_project(&easel->eye, lt_vec2(side, side), places[i], &at[i]);
        depths[i] = lt_vec3_distance(places[i], matrix_column(&easel->eye.to_world, 3));
        low = lt_vec2(fmaxf(0, fminf(low.x, at[i].x)), fmaxf(0, fminf(low.y, at[i].y)));
        high = lt_vec2(fminf(side - 1, fmaxf(high.x, at[i].x)),
                       fminf(side - 1, fmaxf(high.y, at[i].y)));
    }
    float area = cross(at[0], at[1], at[2]);
    LtVec3 normal = lt_vec3_normalize(
        lt_vec3_cross(lt_vec3_sub(places[1], places[0]), lt_vec3_sub(places[2], places[0])));
    uint8_t light =
        (uint8_t)(150 + 105 * lt_clamp(lt_vec3_dot(normal, sun) * (area < 0 ? 1.4f : -1.4f), 0, 1));
    for (int y = (int)low.y; area != 0 && y <= (int)high.y; y++) {
        for (int x = (int)low.x; x <= (int)high.x; x++) {
            LtVec2 point = {(float)x + 0.5f, (float)y + 0.5f};
            const float shares[] = {cross(point, at[1], at[2]) / area,
                                    cross(point, at[2], at[0]) / area,
                                    cross(point, at[0], at[1]) / area};
            float depth = shares[0] * depths[0] + shares[1] * depths[1] + shares[2] * depths[2];
            int pixel = y * easel->side + x;
            bool shows = shares[0] >= 0 && shares[1] >= 0 && shares[2] >= 0 &&
                         (!easel->colors[pixel].a || depth < easel->depths[pixel]);
            LtColor color = shows ? color_at(face, shares) : (LtColor){0};
            if (color.a > 127) {
                easel->colors[pixel] = color_multiply(color, (LtColor){light, light, light, 255});
                easel->colors[pixel].a = 255;
                easel->depths[pixel] = depth;
            }
        }
    }
}

static void paint_prop(const Easel *easel, const Prop *prop) {
    const Model *model = prop->model;
    const Matrix to_world = prop_matrix(prop, &easel->eye), *nodes = model_pose(model, prop->pose);
    VEC_EACH (model->parts, part) {
        Face face = {.image = prop->image || part->image < 0 ? prop->image
                                                             : model->images.items[part->image],
                     .uv = prop->uv,
                     .color = color_multiply(prop->color, part->color)};
        for (uint32_t i = 0; i < part->index_count; i++) {
            const ModelVertex *vertex = face.vertices[i % 3] =
                &model->vertices.items[model->indices.items[part->first_index + i]];
            face.places[i % 3] =
                matrix_point(&to_world, model_place_vertex(model, part, vertex, nodes));
            if (i % 3 == 2) {
                paint_face(easel, &face);
            }
        }
    }
}

// From the front, which for a node is along -z.
guint8 *palette_paint_3d(const Scenery *scenery, int size) {
    int side = size * FINENESS;
    Orbit orbit = orbit_framing((Orbit){.pitch = -22, .yaw = 215, .distance = 1},
                                scenery_bounds(scenery), lt_vec2(1, 1));
    orbit.distance *= 0.9f;
    g_autofree LtColor *colors = g_new0(LtColor, (gsize)side * side);
    g_autofree float *depths = g_new0(float, (gsize)side *side);
    Easel easel = {orbit_eye(orbit), side, colors, depths};
    VEC_EACH (scenery->props, prop) {
        paint_prop(&easel, prop);
    }
    guint8 *pixels = g_malloc0_n((gsize)size * size, 4);
    for (int i = 0; i < side * side; i++) {
        guint8 *pixel = pixels + 4 * (i / side / FINENESS * size + i % side / FINENESS);
        const guint8 parts[] = {colors[i].r, colors[i].g, colors[i].b, colors[i].a};
        for (int part = 0; part < 4; part++) {
            pixel[part] += parts[part] / (FINENESS * FINENESS);
        }
    }
    return pixels;
}
