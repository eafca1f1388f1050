// `door` and `place`, and the table of the commands that edit scenes.
#include "console/overlay.h"
#include "console/scene_edit.h"
#include "document/doors.h"
#include "world/node.h"
#include "world/spawn.h"

#include <string.h>

// The live node that a node of the running scene's file is written under, or else the root.
static NodeIndex live_parent(const BlueprintNode *node) {
    const BlueprintNode *nodes = node->owner->nodes.items;
    for (NodeIndex each = world->root; each && node != nodes; each = node_after(each, 0)) {
        if (slot_at(each)->origin == &nodes[node->parent]) {
            return each;
        }
    }
    return node == nodes ? 0 : world->root;
}

static bool check_door_name(Console *console, const Blueprint *scene, const char *name) {
    if (!*name) {
        console_fail(console, "a door needs a name; write: door DOOR");
        return false;
    }
    VEC_EACH (scene->nodes, node) {
        if (g_strcmp0(node->name, name) == 0 && !doors_find(scene, name, NULL)) {
            console_fail(console, "'%s' is a %s, not a door; choose another name", name,
                         node->kind);
            return false;
        }
    }
    return true;
}

static void command_door(Console *console, const char *const *words) {
    const char *name = text_intern(words[0]);
    g_autoptr(Change) change = change_new();
    OpenScene scene;
    if (!scene_open_running(console, change, &scene) ||
        !check_door_name(console, scene.blueprint, name)) {
        return;
    }
    const BlueprintNode *old = doors_find(scene.blueprint, name, NULL);
    const BlueprintNode *door = old ? old : &(BlueprintNode){.kind = "LtDoor"};
    EditValue values[2] = {{&key_name, {VALUE_TEXT, .text = name}}};
    Edit edit = {old ? EDIT_SET : EDIT_ADD, .type = spawn_kind(door),
                 .values = old ? values + 1 : values, .count = old ? 1 : 2};
    if (spot_find(console, old ? live_parent(old) : world->root, door, &values[1]) &&
        scene_edit(console, &scene, old ? old : scene.blueprint->nodes.items, edit) &&
        scene_save(console, change, lt_intern("door %s", name))) {
        console_say(console, "%s the door '%s' %s %s", old ? "moved" : "made", name,
                    old ? "to" : "at", spot_text(&values[1]));
        const char *warning = doors_live_warning();
        if (warning) {
            console_say(console, "warning: %s", warning);
        }
        console_show_doors(console);
    }
}

static void command_place(Console *console, const char *const *words) {
    Command command;
    if (!command_find(console, words[0], &command) ||
        (command.run != command_door && command.run != command_entity)) {
        console_fail(console, "only a door or an entity can be placed; write: place door DOOR, or "
                              "place entity TYPE");
        return;
    }
    g_auto(GStrv) inner = command_read_words(console, &command, words[0] + strlen(command.name));
    if (!inner ||
        (command.run == command_door ? !check_door_name(console, world->scene, inner[0])
                                     : !entity_check(console, (const char *const *)inner))) {
        return;
    }
    if (!console->loop->platform) {
        console_fail(console, "a headless game has nowhere to click; move the player there and "
                              "leave out `place`, or run it with a window");
        return;
    }
    overlay_set_open(console->overlay, false);
    g_free(console->placing);
    console->placing = g_strdup(words[0]);
    console_show_doors(console);
    console_say(console, "click where it goes, or press Esc");
}

const Command scene_commands[] = {
    {"door", "DOOR", "Make a door where the player stands, or move it there.", .run = command_door},
    {"link", "DOOR SCENE:DOOR", "Pair a door here with another, both ways.", .run = command_link},
    {"entity", "TYPE [KEY=VALUE...]", "Add a kind or component where the player stands.",
     .run = command_entity},
    {"place", "LINE", "Run a `door` or `entity` line at the next click.", .run = command_place},
    {"keep", "NODE|EXPR", "Write a node's live name and exported values to its scene.",
     .run = command_keep},
    {"undo", "", "Take back the last edit to the scene files.", .run = command_undo},
    {"redo", "", "Make it again.", .run = command_redo},
    {0},
};
