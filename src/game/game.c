// The order of a step.
#include "game/game.h"

#include "game/overlay.h"
#include "game/scene.h"
#include "nodes/auto_fields.h"
#include "nodes/camera.h"
#include "nodes/camera3d.h"
#include "nodes/door.h"
#include "nodes/emitter.h"
#include "nodes/widget.h"
#include "physics/mover.h"
#include "physics/mover3d.h"
#include "physics/overlaps.h"
#include "world/debug_draw.h"
#include "world/events.h"
#include "world/hooks.h"
#include "world/node.h"
#include "world/node_changes.h"
#include "world/timers.h"
#include "world/voices.h"

void game_begin(void) {
    world_use(NULL);
    world_begin();
    debug_shapes_truncate(0);
}

void game_end(void) {
    if (world) {
        world_end(NULL);
    }
}

static void run_setup(void *user) {
    (void)user;
    auto_fields_note_new();
    hooks_set_up_new();
}

static void run_ready(void *user) {
    (void)user;
    hooks_ready_new();
}

static void run_updates(void *user) {
    (void)user;
    timers_run();
    hooks_update();
    events_deliver();
    if (!world->paused) {
        overlaps_update();
    }
    events_deliver();
}

// Leaves the world fit to be drawn.
static void finish_step(float seconds) {
    do { // `setup` may destroy, and `destroy` may spawn.
        node_changes_track(run_setup, NULL);
        scene_remove_dead();
    } while (world->awaiting_setup.count);
    door_arrive();
    menus_settle();
    camera_follow(seconds);
    camera3d_follow(seconds);
    world->view = camera_view(1);
}

void game_enter_scene(const Blueprint *scene) {
    world->arrival = NULL;
    scene_replace(scene);
    finish_step(0);
}

void game_settle(void) {
    scene_remove_dead();
    scene_grant_request();
    finish_step(0);
}

void game_note_replaced(void) {
    tree_revision++;
    if (world) {
        nodes_settle_all();
    }
    debug_shapes_truncate(0);
    canvas_end();
}

void game_step(const InputFrame *input) {
    debug_shapes_truncate(0);
    mover_trails.count = mover3d_trails.count = 0;
    world->step++;
    world->last_input = world->input;
    world->input = *input;
    nodes_settle_all();
    auto_fields_note_all();

    node_changes_track(run_ready, NULL);
    door_arrive(); // A player that `ready` has spawned must touch nothing where it was put.
    node_changes_track(run_updates, NULL);
    emitters_emit();
    scene_remove_dead();
    events_deliver();
    scene_grant_request();
    finish_step(STEP_SECONDS);
    voices_advance();
}

void game_draw(Frame *frame, const FrameStyle *style) {
    uint32_t step_shapes = debug_shape_count();
    View view = camera_view(style->blend);
    canvas_begin(&frame->world, lt_screen_size(), view);
    canvas.scenery = &frame->scenery;
    scenery_clear(canvas.scenery);
    canvas_draw_world(style->blend);
    frame->scenery.eye = camera3d_eye(style->blend);

    view.zoom *= style->scale;
    canvas_begin(&frame->overlay, lt_vec2_scale(lt_screen_size(), style->scale), view);
    overlay_draw(style, frame);
    canvas_end();
    debug_shapes_truncate(step_shapes);
}

void frame_free(Frame *frame) {
    scenery_free(&frame->scenery);
    vec_free(frame->world);
    vec_free(frame->overlay);
    vec_free(frame->tools);
}
