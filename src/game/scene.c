#include "game/scene.h"

#include "core/log.h"
#include "core/text.h"
#include "game/reset.h"
#include "physics/overlaps.h"
#include "world/events.h"
#include "world/hooks.h"
#include "world/node.h"
#include "world/spawn.h"
#include "world/voices.h"

void scene_remove_dead(void) {
    // Any of these hooks may destroy more.
    for (uint32_t done = 0; done < world->dying.count;) {
        uint32_t count = world->dying.count;
        overlaps_drop_dead();
        for (; done < count; done++) {
            if (!slot_at(world->dying.items[done])->stillborn) {
                hooks_run(world->dying.items[done], HOOK_DESTROY);
            }
        }
    }
    nodes_free_dead();
}

void scene_replace(const Blueprint *scene) {
    if (world->root) {
        node_kill(world->root);
        scene_remove_dead();
    }
    events_clear();
    voices_stop_loops();
    world->scene = scene;
    world->request = SCENE_STAY;
    world->paused = false;
    spawn_blueprint(scene, 0);
}

void scene_grant_request(void) {
    SceneRequest request = world->request;
    world->request = SCENE_STAY;
    if (request == SCENE_RESET) {
        scene_reset_now();
    } else if (request == SCENE_CHANGE) {
        const Blueprint *scene = blueprint_of_scene(world->next_scene, world->scene, true);
        if (scene) {
            scene_replace(scene);
        } else {
            world->arrival = NULL;
            log_warn_once("could not go to the scene '%s'; staying in '%s'", world->next_scene,
                          lt_scene_name());
        }
    }
}

void lt_scene_change(const char *scene) {
    if (world_may_change("lt_scene_change")) {
        world->request = SCENE_CHANGE;
        world->arrival = NULL;
        world->next_scene = text_intern(scene ? scene : "");
    }
}

void lt_scene_restart(void) {
    lt_scene_change(world->scene->file);
}

void lt_scene_reset(void) {
    if (world->request == SCENE_STAY && world_may_change("lt_scene_reset")) {
        world->request = SCENE_RESET;
    }
}

bool lt_scene_exists(const char *scene) {
    return scene && blueprint_has_scene(scene, world->scene);
}

const char *lt_scene_name(void) {
    return world->scene->name;
}

void lt_scene_set_paused(bool paused) {
    if (world_may_change("lt_scene_set_paused")) {
        world->paused = paused;
        tree_revision++;
    }
}

bool lt_scene_paused(void) {
    return world->paused;
}
