#include "runtime/draw/draw_list.h"

void draw_list_clear(DrawList *list) {
#define CLEAR(array) list->array.count = 0;
    DRAW_LIST_ARRAYS(CLEAR)
    materials_clear(&list->materials);
    list->target3d = 0;
}

void draw_list_free(DrawList *list) {
#define FREE(array) vec_free(list->array);
    DRAW_LIST_ARRAYS(FREE)
    materials_free(&list->materials);
}

static uint32_t shifted(uint32_t number, uint32_t by) {
    return number ? number + by : 0;
}

// These two go first, while the other arrays have the counts that shift their numbers.
static void append_commands(DrawList *list, const DrawList *other, const Transform *transform,
                            float opacity) {
    bool stays = transform->xx == 1 && transform->origin.x == 0 && transform->origin.y == 0;
    VEC_EACH (other->commands, each) {
        DrawCommand command = *each;
        for (int i = 0; i < 4; i++) {
            command.corners[i] = transform_vec2(transform, command.corners[i]);
        }
        if (command.kind == DRAW_VERTICES) {
            command.vertices.first += list->vertices.count;
        } else if (command.kind != DRAW_QUAD) {
            command.canvas += list->canvases.count;
        } else {
            command.color = lt_color_fade(command.color, opacity);
        }
        command.state += list->states.count;
        command.sampling =
            stays || command.sampling > SAMPLING_NEAREST ? command.sampling : SAMPLING_NEAREST;
        vec_push(list->commands, command);
    }
}

static void append_states(DrawList *list, const DrawList *other, const Transform *transform) {
    VEC_EACH (other->states, each) {
        DrawState state = *each;
        state.material = materials_copy(&list->materials, &other->materials, state.material);
        state.clip = shifted(state.clip, list->clips.count);
        state.box = shifted(state.box, list->clips.count);
        state.target = shifted(state.target, list->canvases.count);
        state.view = (uint16_t)shifted(state.view, list->views.count);
        vec_push(list->states, state);
    }
    VEC_EACH (other->lights, each) {
        LightDraw light = *each;
        light.to_list = transform_join(transform, &light.to_list);
        light.view += list->views.count;
        light.shadow = shifted(light.shadow, list->shadows.count / SHADOW_RAYS);
        vec_push(list->lights, light);
    }
}

void draw_list_append(DrawList *list, const DrawList *other, const Transform *transform,
                      float opacity) {
    Transform back = transform_inverse(transform);
    append_commands(list, other, transform, opacity);
    append_states(list, other, transform);
    VEC_EACH (other->vertices, vertex) {
        vec_push(list->vertices, (LtVertex){transform_vec2(transform, vertex->position), vertex->uv,
                                            lt_color_fade(vertex->color, opacity)});
    }
    VEC_EACH (other->clips, clip) {
        vec_push(list->clips, (Clip){box_transformed(transform, clip->box), clip->is_turned,
                                     transform_join(&clip->to_square, &back)});
    }
    VEC_EACH (other->canvases, each) {
        CanvasDraw canvas = *each;
        canvas.area = box_transformed(transform, canvas.area);
        canvas.density = lt_vec2_scale(canvas.density, (float)back.xx);
        canvas.is_opaque = false;
        vec_push(list->canvases, canvas);
    }
    VEC_EACH (other->views, view) {
        vec_push(list->views, (ViewDraw){transform_join(&view->to_world, &back), view->ambient});
    }
    vec_push_all(list->shadows, other->shadows);
}
