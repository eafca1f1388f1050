#include "tools/scene/doors.h"

#include "runtime/game/inspect.h"
#include "runtime/nodes/3d/camera3d.h"
#include "runtime/nodes/level/door.h"
#include "runtime/physics/hitbox.h"
#include "runtime/world/hooks.h"
#include "runtime/world/spawn.h"

#include <glib.h>
#include <string.h>

bool doors_is_door(const BlueprintNode *node) {
    return type_is(spawn_kind(node), type_by_name("LtDoor"));
}

const BlueprintNode *doors_find(const Blueprint *scene, const char *name, Nearest *nearest) {
    VEC_EACH (scene->nodes, node) {
        if (!doors_is_door(node)) {
            continue;
        }
        const char *own = node->name ? node->name : node->kind;
        if (strcmp(own, name) == 0) {
            return node;
        }
        if (nearest) {
            nearest_offer(nearest, own);
        }
    }
    return NULL;
}

const char *doors_text(const BlueprintNode *door, const char *field) {
    const Type *kind = spawn_kind(door);
    return spawn_text(door, kind, type_field(kind, field, true)->info);
}

const char *doors_live_warning(void) {
    const LtNode *player = lt_player();
    if (!player || hitbox_exists(player->index_)) {
        return NULL;
    }
    return lt_intern("the player '%s' in '%s' has no hitbox, so no door can notice them; give them "
                     "one, such as hitbox=\"%s\", or a Collider",
                     lt_node_name(player), lt_scene_name(), game_is_3d() ? "1 2 1" : "16 16");
}

// Whether the game's own code runs on the node before its first step, and so may give it a hitbox.
static bool is_laid_out_by_code(NodeIndex index) {
    int hooks = 0;
    for (uint32_t i = 0; i < part_count(index); i++) {
        const Type *type = part_type(part_at(index, i));
        hooks += type->hooks[HOOK_SETUP].count + type->hooks[HOOK_READY].count;
        type = type_built_in_base(type);
        hooks -= type ? type->hooks[HOOK_SETUP].count + type->hooks[HOOK_READY].count : 0;
    }
    return hooks > 0;
}

static void look_at_doors(const LtNode *root G_GNUC_UNUSED, void *user) {
    const char **warnings = user;
    LtNode *player = lt_player();
    if (player && lt_node_is(player, LtCharacterMover3D)) { // Its own `setup` gives it a hitbox.
        hooks_run_on(
            (Part){heap_offset_of(player), type_by_name("LtCharacterMover3D")->id, STAGE_NEW},
            HOOK_SETUP);
    }
    const char *for_all =
        player && !is_laid_out_by_code(player->index_) ? doors_live_warning() : NULL;
    warnings[world->scene->nodes.count] = for_all; // For a door that is yet to be made.
    LT_EACH (LtDoor, door) {
        door_fit(door);
        warnings[details_of(&door->node)->origin - world->scene->nodes.items] =
            lt_node_overlaps(&door->node, player)
                ? lt_intern("the player starts on the door '%s' in '%s', so a game that starts "
                            "there leaves at its first step; move one of them",
                            lt_node_name(&door->node), lt_scene_name())
                : for_all;
    }
}

const char **doors_written_warnings(const Blueprint *scene) {
    const char **warnings = g_new0(const char *, scene->nodes.count + 1);
    inspect_look(scene, look_at_doors, (void *)warnings);
    return warnings;
}

const char *doors_written_warning(const Blueprint *scene, const BlueprintNode *door) {
    g_autofree const char **warnings = doors_written_warnings(scene);
    return warnings[door ? door - scene->nodes.items : scene->nodes.count];
}
