// The order of a step.
#include "runtime/game/game.h"

#include "runtime/base/host.h"
#include "runtime/draw/debug_draw.h"
#include "runtime/draw/draw_world.h"
#include "runtime/game/overlay.h"
#include "runtime/game/scene.h"
#include "runtime/game/scene_fade.h"
#include "runtime/nodes/2d/camera.h"
#include "runtime/nodes/2d/emitter.h"
#include "runtime/nodes/3d/camera3d.h"
#include "runtime/nodes/3d/emitter3d.h"
#include "runtime/nodes/auto_fields.h"
#include "runtime/nodes/level/door.h"
#include "runtime/nodes/sound/placed_sounds.h"
#include "runtime/nodes/ui/menu.h"
#include "runtime/nodes/ui/text_box.h"
#include "runtime/physics/2d/mover.h"
#include "runtime/physics/3d/mover3d.h"
#include "runtime/physics/overlaps.h"
#include "runtime/physics/rigid/step.h"
#include "runtime/world/events.h"
#include "runtime/world/hooks.h"
#include "runtime/world/input/players.h"
#include "runtime/world/invariants.h"
#include "runtime/world/node.h"
#include "runtime/world/node_changes.h"
#include "runtime/world/observer.h"
#include "runtime/world/outputs.h"
#include "runtime/world/settings.h"
#include "runtime/world/sound/voices.h"
#include "runtime/world/timers.h"
#include "runtime/world/window.h"

GameParts game_parts;

static void run_part(void (*part)(void)) {
    if (part) {
        part();
    }
}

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
    observe_phase("timers");
    timers_run();
    observe_phase("updates");
    hooks_update();
    observe_phase("events");
    events_deliver();
    if (!world->paused) {
        observe_phase("rigid bodies");
        run_part(game_parts.step_bodies);
        observe_phase("overlaps");
        overlaps_update();
    }
    observe_phase("events");
    events_deliver();
}

// Leaves the world fit to be drawn.
static void finish_step(float seconds) {
    observe_phase("setup");
    do { // `setup` may destroy, and `destroy` may spawn.
        node_changes_track(run_setup, NULL);
        scene_remove_dead();
    } while (world->awaiting_setup.count);
    door_arrive();
    observe_phase("menus");
    run_part(game_parts.update_menus);
    run_part(game_parts.update_text_boxes);
    observe_phase("cameras");
    camera_follow(seconds);
    if (game_parts.follow_3d) {
        game_parts.follow_3d(seconds);
    }
    world->views = camera_views();
    observe_phase("sound");
    run_part(game_parts.place_sounds);
}

void game_enter_scene(const Blueprint *scene) {
    world->arrival = NULL;
    scene_replace(scene);
    finish_step(0);
}

void game_apply_pending(void) {
    scene_remove_dead();
    observe_phase(PHASE_SCENES);
    scene_grant_request();
    finish_step(0);
}

void game_note_replaced(void) {
    tree_revision++;
    if (world) {
        nodes_reset_interpolation();
    }
    debug_shapes_truncate(0);
    painter_end();
}

void game_step(const InputFrame *input) {
    observe_phase("input");
    debug_shapes_truncate(0);
    mover_trails.count = mover3d_trails.count = 0;
    world->step++;
    world->last_input = world->input;
    world->input = *input;
    world->hit_stop = 0;
    outputs_clear();
    players_begin_step();
    if (window_begin_step() && host->save) {
        lt_options_save();
    }
    observe_phase("interpolation");
    nodes_reset_interpolation();
    auto_fields_note_all();

    observe_phase("ready");
    node_changes_track(run_ready, NULL);
    door_arrive(); // A player that `ready` has spawned must touch nothing where it was put.
    node_changes_track(run_updates, NULL);
    observe_phase("particles");
    run_part(game_parts.emit);
    run_part(game_parts.emit_3d);
    observe_phase("removal");
    scene_remove_dead();
    observe_phase("events");
    events_deliver();
    observe_phase(PHASE_SCENES);
    scene_fade_advance();
    scene_grant_request();
    finish_step(STEP_SECONDS);
    voices_advance();
    world_check_if_wanted();
}

void game_draw(Frame *frame, const FrameStyle *style) {
    uint32_t step_shapes = debug_shape_count();
    Views views = camera_views_to_draw(style->blend);
    const LtCamera3D *camera3d = game_parts.camera_3d ? game_parts.camera_3d() : NULL;
    painter_begin(&frame->world, lt_screen_size(),
                  settings_draw_at_logical_size(settings) ? 1 : style->scale);
    painter.list3d = &frame->list3d;
    draw_list3d_clear(painter.list3d);
    draw_world(
        (WorldDrawing){&views, style->blend, .camera3d = camera3d ? camera3d->node.index_ : 0});
    frame->list3d.view3d = game_parts.view_3d ? game_parts.view_3d(style->blend) : (View3D){0};

    painter_begin(&frame->overlay, lt_vec2_scale(lt_screen_size(), style->scale), 1);
    scene_fade_draw(style->blend);
    overlay_draw(style, frame, &views);
    painter_end();
    debug_shapes_truncate(step_shapes);
}

void frame_free(Frame *frame) {
    draw_list3d_free(&frame->list3d);
    draw_list_free(&frame->world);
    draw_list_free(&frame->overlay);
    draw_list_free(&frame->tools);
}
