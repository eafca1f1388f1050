// Putting doors and entities into the running scene's file.
#include "console/overlay.h"
#include "console/scene_edit.h"
#include "document/doors.h"
#include "world/node.h"
#include "world/spawn.h"

#include <string.h>

void edits_list_doors(Console *console, const char *scene, GPtrArray *names) {
    Problems ignored = {0};
    const Blueprint *found =
        shelf_scene(console->workshop->shelf, scene, world->scene, false, &ignored);
    problems_free(&ignored);
    for (uint32_t i = 0; found && i < found->nodes.count; i++) {
        const BlueprintNode *node = &found->nodes.items[i];
        if (doors_is_door(node)) {
            g_ptr_array_add(names, g_strdup(node->name ? node->name : node->kind));
        }
    }
}

static float world_z(NodeIndex index) {
    return index ? node_at(index)->position.z + world_z(slot_at(index)->parent) : 0;
}

// The z that a blueprint's node has.
static float written_z(const BlueprintNode *node) {
    const Type *kind = spawn_kind(node);
    const LtField *position = type_field(kind, "position", true)->info;
    float z = ((const LtNode *)kind->defaults)->position.z;
    VEC_EACH (node->settings, setting) {
        if (setting_field(setting, kind) == position && !isnan(setting->value.parts[2])) {
            z = setting->value.parts[2];
        }
    }
    return z;
}

// The position under `parent` of the click, or else of the player, for a node like `model`. It has
// a z only if the model's is not that already.
static bool find_spot(Console *console, NodeIndex parent, const BlueprintNode *model,
                      EditValue *position) {
    const Job *job = console->job;
    const LtNode *player = job->has_spot ? NULL : lt_player();
    if (!player && !job->has_spot) {
        console_fail(console, "there is no player to stand anywhere; put a node in the group "
                              "'player', `step` until the game makes one, or use `place`");
        return false;
    }
    Transform frame = node_transform(parent, 1);
    Point at = transform_undo(&frame, player ? node_transform(player->index_, 1).origin
                                             : (Point){job->spot.x, job->spot.y});
    float z = player ? world_z(player->index_) - world_z(parent) : written_z(model);
    *position = (EditValue){
        type_field(spawn_kind(model), "position", true),
        {VALUE_VECTOR, .parts = {(float)at.x, (float)at.y, z == written_z(model) ? NAN : z}}};
    return true;
}

static const char *spot_text(const EditValue *position) {
    char x[G_ASCII_DTOSTR_BUF_SIZE], y[sizeof x];
    return lt_intern("%s %s", g_ascii_formatd(x, sizeof x, "%g", position->value.parts[0] + 0.0),
                     g_ascii_formatd(y, sizeof y, "%g", position->value.parts[1] + 0.0));
}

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
    if (find_spot(console, old ? live_parent(old) : world->root, door, &values[1]) &&
        scene_edit(console, &scene, old ? old : scene.blueprint->nodes.items, edit) &&
        scene_save(console, change, lt_intern("door %s", name))) {
        console_say(console, "%s the door '%s' %s %s", old ? "moved" : "made", name,
                    old ? "to" : "at", spot_text(&values[1]));
    }
}

static const Type *kind_only(const Type *type) {
    return type && !type->is_script ? type : NULL;
}

// Finds a kind or a component as lt_node_spawn does. `*component` is NULL for a kind.
static const Type *find_type(Console *console, const char *name, const Blueprint **component) {
    const Type *kind = kind_only(types_find(types, name));
    *component = NULL;
    if (!kind && blueprint_has_component(name)) {
        *component = blueprint_of_component(name);
        if (!*component) {
            console_fail(console, "the component '%s' has errors; `lathe check` lists them", name);
        }
        return *component ? spawn_kind((*component)->nodes.items) : NULL;
    }
    kind = kind ? kind : kind_only(types_find_written(types, name));
    if (!kind) {
        Nearest nearest = {.wanted = name};
        ShelfFiles files = shelf_files(console->workshop->shelf, true);
        VEC_EACH (files, file) {
            nearest_offer(&nearest, file->name);
        }
        vec_free(files);
        console_fail(console, "no kind or component '%s'; %s", name,
                     types_suggest(&nearest, false, "`lathe catalog` lists them"));
    }
    return kind;
}

static void command_entity(Console *console, const char *const *words) {
    g_autoptr(Change) change = change_new();
    OpenScene scene;
    const Blueprint *component = NULL;
    const Type *kind = scene_open_running(console, change, &scene)
                           ? find_type(console, words[0], &component)
                           : NULL;
    if (!kind) {
        return;
    }
    const char *name = component ? component->name : kind->name;
    const BlueprintNode *model =
        component ? component->nodes.items : &(BlueprintNode){.kind = name};
    EditValue position;
    Edit edit = {EDIT_ADD, .type = kind, .component = component ? name : NULL, .values = &position,
                 .count = 1};
    if (find_spot(console, world->root, model, &position) &&
        scene_edit(console, &scene, scene.blueprint->nodes.items, edit) &&
        scene_save(console, change, lt_intern("entity %s", name))) {
        console_say(console, "added %s at %s", name, spot_text(&position));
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
    const Blueprint *component = NULL;
    if (!inner || (command.run == command_door ? !check_door_name(console, world->scene, inner[0])
                                               : !find_type(console, inner[0], &component))) {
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
    console_say(console, "click where it goes, or press Esc");
}

const Command scene_commands[] = {
    {"door", "DOOR", "Make a door where the player stands, or move it there.", .run = command_door},
    {"link", "DOOR SCENE:DOOR", "Pair a door here with another, both ways.", .run = command_link},
    {"entity", "TYPE", "Add a kind or component where the player stands.", .run = command_entity},
    {"place", "LINE", "Run a `door` or `entity` line at the next click.", .run = command_place},
    {"keep", "NODE", "Write a node's live exported values to its scene.", .run = command_keep},
    {"undo", "", "Take back the last edit to the scene files.", .run = command_undo},
    {"redo", "", "Make it again.", .run = command_redo},
    {0},
};
