// The built-in shapes, as models.
#include "runtime/assets/model.h"

// A capsule's ends stay round, so each ratio of height to width needs a model of its own.
enum { SIDES = 24, RINGS = 12, CAPSULE_STEPS = 16, MOST_CAPSULES = 32 * CAPSULE_STEPS };

static void add_vertex(Model *model, LtVec3 position, LtVec3 normal, float u, float v) {
    vec_push(model->vertices, (ModelVertex){position, normal, {u, v}, .color = LT_WHITE});
}

// Of the vertices at `top_left` and after it, and the two that are `width` further on.
static void add_quad(Model *model, uint32_t top_left, uint32_t width) {
    const uint32_t corners[] = {0, width, width + 1, 0, width + 1, 1};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        vec_push(model->indices, top_left + corners[i]);
    }
}

static void add_face(Model *model, LtVec3 normal, LtVec3 up, float from_center) {
    LtVec3 right = lt_vec3_cross(up, normal);
    add_quad(model, model->vertices.count, 2);
    for (int corner = 0; corner < 4; corner++) {
        float u = corner & 1, v = corner >> 1;
        LtVec3 across = lt_vec3_add(lt_vec3_scale(right, u - 0.5f), lt_vec3_scale(up, 0.5f - v));
        add_vertex(model, lt_vec3_add(across, lt_vec3_scale(normal, from_center)), normal, u, v);
    }
}

static void add_box(Model *model) {
    for (int side = -1; side <= 1; side += 2) {
        add_face(model, lt_vec3(side, 0, 0), lt_vec3(0, 1, 0), 0.5f);
        add_face(model, lt_vec3(0, 0, side), lt_vec3(0, 1, 0), 0.5f);
        add_face(model, lt_vec3(0, side, 0), lt_vec3(0, 0, -side), 0.5f);
    }
}

// Two halves of a ball 1 wide, `waist` apart.
static void add_ball(Model *model, float waist) {
    for (int row = 0; row <= RINGS + 1; row++) {
        bool is_top = row <= RINGS / 2;
        float down = LT_PI * (is_top ? row : row - 1) / RINGS;
        for (int side = 0; side <= SIDES; side++) {
            float round = 2 * LT_PI * side / SIDES;
            LtVec3 normal = {-sinf(down) * sinf(round), cosf(down), -sinf(down) * cosf(round)};
            LtVec3 position = lt_vec3_scale(normal, 0.5f);
            position.y += is_top ? waist / 2 : -waist / 2;
            if (row <= RINGS && side < SIDES) {
                add_quad(model, model->vertices.count, SIDES + 1);
            }
            add_vertex(model, position, normal, (float)side / SIDES,
                       (down / 2 + (is_top ? 0 : waist)) / (LT_PI / 2 + waist));
        }
    }
}

static Model *make(LtShape shape, float waist) {
    Model *model = model_create();
    if (shape == LT_SHAPE_BOX) {
        add_box(model);
    } else if (shape == LT_SHAPE_PLANE) {
        add_face(model, lt_vec3(0, 1, 0), lt_vec3(0, 0, -1), 0);
    } else {
        add_ball(model, waist);
    }
    vec_push(model->nodes, (ModelNode){-1, {.rotation.w = 1, .scale = {1, 1, 1}}});
    ModelSurface surface = model_plain_surface();
    surface.flags = shape == LT_SHAPE_PLANE ? SURFACE_TWO_SIDED : 0;
    vec_push(model->surfaces, surface);
    vec_push(model->parts, (ModelPart){.index_count = model->indices.count});
    model_finish(model);
    return model;
}

const Model *model_of_shape(LtShape shape, LtVec3 size, LtVec3 *scale) {
    static Model *made[LT_SHAPE_PLANE + 1 + MOST_CAPSULES];
    shape = (unsigned)shape <= LT_SHAPE_PLANE ? shape : LT_SHAPE_BOX;
    int steps = 0;
    if (shape == LT_SHAPE_CAPSULE) {
        float tallness = size.y / fmaxf(size.x, size.z) - 1;
        steps = (int)roundf(fminf(fmaxf(tallness * CAPSULE_STEPS, 0), MOST_CAPSULES));
    }
    float waist = (float)steps / CAPSULE_STEPS;
    Model **model = &made[steps ? LT_SHAPE_PLANE + steps : (int)shape];
    *model = *model ? *model : make(shape, waist);
    *scale = lt_vec3(size.x, shape == LT_SHAPE_PLANE ? 1 : size.y / (1 + waist), size.z);
    return *model;
}
