#include "tools/live/past/trail.h"

#include "runtime/nodes/3d/camera3d.h"
#include "runtime/world/node.h"
#include "tools/live/history/rerun.h"

#include <string.h>

// In microseconds. A costly game gets a shorter future, so that the trail keeps up with a drag.
enum { MOST_WORK = 40000 };
enum { DOT_STEPS = 6 };

static Sample take(void *user, const Library *library G_GNUC_UNUSED) {
    const Trail *trail = user;
    const LtNode *node = lt_ref_get(trail->node);
    node = node || !trail->name ? node : lt_node_find(NULL, trail->name);
    if (!node) {
        return (Sample){.state = SAMPLE_NONE};
    }
    LtVec2 flat = lt_node_world_position(node);
    return (Sample){
        SAMPLE_TAKEN, game_is_3d() ? lt_node_world_position_3d(node) : lt_vec3(flat.x, flat.y, 0),
        g_str_hash(world->scene->file), node->index_ * 65599 + lt_node_ref(node).generation};
}

Trail *trail_new(const LtNode *node) {
    int namesakes = 0;
    for (NodeIndex each = world->root; each; each = node_after(each, 0)) {
        namesakes += strcmp(lt_node_name(node_at(each)), lt_node_name(node)) == 0;
    }
    Trail *trail = g_new(Trail, 1);
    bool is_unique = namesakes == 1 && details_of(node)->name;
    *trail = (Trail){lt_node_ref(node),
                     is_unique ? text_intern(lt_node_name(node)) : NULL,
                     {take, .user = trail},
                     .seen_step = UINT64_MAX};
    return trail;
}

void trail_free(Trail *trail) {
    vec_free(trail->past.samples);
    vec_free(trail->future);
    g_free(trail);
}

void trail_note_step(Trail *trail, const LiveHost *live) {
    series_note_present(&trail->past, live);
    // A loop goes on along the future that was worked out, up to the end of its round.
    bool keeps_future = live->loop.count && world->step == trail->seen_step + 1 &&
                        world->step < trail->future_start + trail->future.count;
    trail->seen_step = keeps_future ? world->step : UINT64_MAX;
}

static void work_out_future(Trail *trail, LiveHost *live) {
    trail->future.count = 0;
    trail->future_start = world->step;
    InputFrame input;
    if (!live_host_input_ahead(live, world->step + 1, &input)) {
        return;
    }
    gint64 deadline = g_get_monotonic_time() + MOST_WORK;
    Present present = present_save(live->library);
    do {
        vec_push(trail->future, take(trail, NULL));
    } while (trail->future.count <= TRAIL_STEPS && g_get_monotonic_time() < deadline &&
             live_host_input_ahead(live, world->step + 1, &input) &&
             rerun_imagine_step(live->history, live->library, &input));
    present_restore(&present);
}

void trail_update(Trail *trail, LiveHost *live) {
    series_note_present(&trail->past, live);
    series_fill(&trail->past, live, world->step - MIN(world->step, TRAIL_STEPS), world->step,
                g_get_monotonic_time() + MOST_WORK);
    if (trail->seen_step != world->step || trail->seen_edits != history_edits(live->history)) {
        trail->seen_step = world->step;
        trail->seen_edits = history_edits(live->history);
        work_out_future(trail, live);
    }
}

const Sample *trail_at(const Trail *trail, uint64_t step) {
    if (step <= world->step) {
        return series_at(&trail->past, step);
    }
    const Sample *sample = step - trail->future_start < trail->future.count
                               ? &trail->future.items[step - trail->future_start]
                               : NULL;
    return sample && sample->state == SAMPLE_TAKEN ? sample : NULL;
}

static void draw_segment(const Sample *from, const Sample *to, bool has_dot, float width,
                         LtColor color) {
    if (game_is_3d()) {
        lt_debug_line_3d(from->value, to->value, color);
        return;
    }
    lt_debug_line(lt_xy(from->value), lt_xy(to->value), width, color);
    if (has_dot) {
        lt_debug_circle(lt_xy(to->value), width * 0.8f, width, color);
    }
}

// A dark line lies under it, so that it shows against any picture.
void trail_draw(const Trail *trail, float pixel) {
    static const LtColor past = {110, 200, 255, 255}, future = {255, 190, 60, 255};
    uint64_t now = world->step;
    uint32_t scene = g_str_hash(world->scene->file);
    for (int layer = game_is_3d(); layer < 2; layer++) {
        for (uint64_t step = now - MIN(now, TRAIL_STEPS); step < now + TRAIL_STEPS; step++) {
            const Sample *from = trail_at(trail, step), *to = trail_at(trail, step + 1);
            if (!from || !to || from->node != to->node || to->scene != scene ||
                lt_vec3_distance(from->value, to->value) == 0) {
                continue;
            }
            LtColor color = !layer ? (LtColor){10, 12, 24, 170} : step < now ? past : future;
            float fade = step < now ? 1 - (float)(now - step) / TRAIL_STEPS : 1;
            color.a = (uint8_t)((float)color.a * MIN(2 * fade, 1));
            draw_segment(from, to, (step + 1) % DOT_STEPS == 0, pixel * (layer ? 3 : 5), color);
        }
    }
}
