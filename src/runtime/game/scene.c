#include "runtime/game/scene.h"

#include "runtime/base/log.h"
#include "runtime/physics/overlaps.h"
#include "runtime/world/events.h"
#include "runtime/world/hooks.h"
#include "runtime/world/node.h"
#include "runtime/world/sound/voices.h"
#include "runtime/world/spawn.h"

#include <stdlib.h>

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
    world->time_scale = 1;
    spawn_blueprint(scene, 0);
}

// Kept nodes are lifted out of the tree, the rest are destroyed, and the tree is built again from
// the blueprint with the kept ones put back in their places.

typedef struct {
    LtRef node;
    LtRef parent;
    const BlueprintNode *parent_origin; // In case the parent is one that is made again.
} Kept;

typedef VEC(Kept) KeptNodes;

// The node's own entry in the scene's blueprint, or NULL if it was spawned.
static const BlueprintNode *scene_origin(NodeIndex index) {
    const BlueprintNode *origin = details_at(index)->origin, *first = world->scene->nodes.items;
    return (uintptr_t)origin - (uintptr_t)first < world->scene->nodes.count * sizeof *first ? origin
                                                                                            : NULL;
}

static bool asks_to_be_kept(const BlueprintNode *origin) {
    bool kept = spawn_kind(origin)->keep_on_reset;
    VEC_EACH (origin->scripts, name) {
        const Type *script = type_by_name(*name);
        kept |= script && script->keep_on_reset;
    }
    return kept;
}

static bool is_kept(NodeIndex index, const bool *kept_so_far) {
    return node_is_kept(index) || (!scene_origin(index) && kept_so_far[slot_at(index)->parent]);
}

// Leaves the kept nodes as children of the root, and kills the others.
static KeptNodes clear_scene(void) {
    KeptNodes kept = {0};
    bool *marks = or_die(calloc(world->slots.count, sizeof *marks));
    for (NodeIndex each = node_after(world->root, 0); each; each = node_after(each, 0)) {
        marks[each] = !slot_at(each)->dead && is_kept(each, marks);
        NodeIndex parent = slot_at(each)->parent;
        if (marks[each]) {
            vec_push(kept, (Kept){lt_node_ref(node_at(each)), lt_node_ref(node_at(parent)),
                                  scene_origin(parent)});
        }
    }
    VEC_EACH (kept, each) {
        node_unlink(each->node.index);
        node_link(each->node.index, world->root);
    }
    for (NodeIndex each = node_after(world->root, 0); each; each = node_after(each, 0)) {
        if (!marks[each] && !slot_at(each)->dead) {
            node_kill(each);
        }
    }
    free(marks);
    return kept;
}

// As in a scene change, what the last hooks spawn goes too.
static void remove_dead_and_their_spawn(void) {
    uint32_t first = world->awaiting_setup.count;
    scene_remove_dead();
    for (uint32_t i = first; i < world->awaiting_setup.count; i++) {
        NodeIndex index = world->awaiting_setup.items[i];
        if (node_is_alive(index) && slot_at(index)->kind.stage == STAGE_NEW) {
            node_kill_unborn(index);
        }
    }
    scene_remove_dead();
}

static void move_under(LtRef node, LtRef parent) {
    lt_node_reparent(lt_ref_get(node), lt_ref_get(parent));
}

static void scene_reset_now(void) {
    SCOPED_VEC KeptNodes kept = clear_scene();
    remove_dead_and_their_spawn();

    const BlueprintNode *origins = world->scene->nodes.items;
    uint32_t count = world->scene->nodes.count;
    LtRef *refs = or_die(calloc(count, sizeof *refs));
    refs[0] = lt_node_ref(lt_root());
    VEC_EACH (kept, each) {
        if (lt_ref_get(each->node) && scene_origin(each->node.index)) {
            refs[scene_origin(each->node.index) - origins] = each->node;
        }
    }
    for (uint32_t i = 1; i < count; i++) {
        LtRef parent = refs[origins[i].parent];
        if (refs[i].index) {
            move_under(refs[i], parent);
        } else if (parent.index && !asks_to_be_kept(&origins[i])) {
            refs[i] = lt_node_ref(node_at(spawn_bare(&origins[i], parent.index)));
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (refs[i].index) {
            spawn_apply(refs[i].index, refs, slot_at(refs[i].index)->kind.stage != STAGE_NEW);
        }
    }
    VEC_EACH (kept, each) {
        LtRef parent = each->parent_origin ? refs[each->parent_origin - origins] : each->parent;
        const LtNode *node = lt_ref_get(each->node);
        if (node && (!scene_origin(node->index_) || lt_node_parent(node) != lt_ref_get(parent))) {
            move_under(each->node, parent);
        }
    }
    free(refs);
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
