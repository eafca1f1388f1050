// `door` and `link`: making doors, pairing two, and unpairing those that they leave.
#include "runtime/world/node.h"
#include "runtime/world/spawn.h"
#include "tools/console/commands/scene_edit.h"
#include "tools/scene/doors.h"

#include <string.h>

// The live node that a node of the running scene's file is written under, or else the root.
static NodeIndex live_parent(const BlueprintNode *node) {
    const BlueprintNode *nodes = node->owner->nodes.items;
    for (NodeIndex each = world->root; each && node != nodes; each = node_after(each, 0)) {
        if (details_at(each)->origin == &nodes[node->parent]) {
            return each;
        }
    }
    return node == nodes ? 0 : world->root;
}

bool check_door_name(Console *console, const Blueprint *scene, const char *name) {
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

void command_door(Console *console, const char *const *words) {
    const char *name = text_intern(words[0]);
    g_autoptr(Transaction) transaction = transaction_new();
    EditedScene scene;
    if (!scene_open_running(console, transaction, &scene) ||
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
        scene_save(console, transaction, lt_intern("door %s", name))) {
        console_say(console, "%s the door '%s' %s %s", old ? "moved" : "made", name,
                    old ? "to" : "at", spot_text(&values[1]));
        const char *warning = doors_live_warning();
        if (warning) {
            console_say(console, "warning: %s", warning);
        }
        console_show_doors(console);
    }
}

typedef struct {
    EditedScene scene;
    const BlueprintNode *door; // NULL for one that is to be made.
    const char *name;          // Interned.
} End;

// A scene with no data file can have no doors yet, so there it is made.
static bool find_door(Console *console, End *end) {
    const Blueprint *scene = end->scene.blueprint;
    Nearest nearest = {.wanted = end->name};
    end->door = doors_find(scene, end->name, &nearest);
    if (!end->door && !end->scene.is_new) {
        console_fail(console, "no door '%s' in the scene '%s'; %s", end->name, scene->name,
                     nearest_hint(&nearest, "make it there with `door`"));
    }
    return end->door || end->scene.is_new;
}

static bool leads_to(Console *console, const char *name, const Blueprint *from,
                     const Blueprint *to) {
    SCOPED_PROBLEMS ignored = {0};
    const Blueprint *found =
        scene_index_scene(console->live->scene_index, name, from, false, &ignored);
    return found && found->file == to->file;
}

// What one scene calls another: its name, or a path for a file that is in no scene folder.
static const char *name_for(Console *console, const Blueprint *from, const Blueprint *to) {
    g_autofree char *folder = g_canonicalize_filename(console->live->project->folder, NULL);
    bool is_inside = g_str_has_prefix(to->file, folder) && to->file[strlen(folder)] == '/';
    const char *path = is_inside ? to->file + strlen(folder) + 1 : strrchr(to->file, '/') + 1;
    const char *names[] = {to->name, path};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (leads_to(console, names[i], from, to)) {
            return text_intern(names[i]);
        }
    }
    console_fail(console, "no door can lead to %s from '%s'; move it into the project's scenes",
                 to->file, from->name);
    return NULL;
}

static bool write_end(Console *console, const End *end, EditAction action, const char *scene,
                      const char *pair) {
    const BlueprintNode *door = end->door ? end->door : &(BlueprintNode){.kind = "LtDoor"};
    const Type *kind = spawn_kind(door);
    EditValue values[] = {
        {&key_name, {VALUE_TEXT, .text = end->name}},
        {type_field(kind, "position", true), {VALUE_VECTOR, .parts = {0, 0, 0}}},
        {type_field(kind, "scene", true), {VALUE_TEXT, .text = text_intern(scene)}},
        {type_field(kind, "pair", true), {VALUE_TEXT, .text = text_intern(pair)}},
    };
    if (end->door) {
        return scene_edit(console, &end->scene, door,
                          (Edit){action, .type = kind, .values = values + 2, .count = 2});
    }
    const Blueprint *owner = end->scene.blueprint;
    if (owner == world->scene && lt_player() &&
        !spot_find(console, world->root, door, &values[1])) {
        return false;
    }
    console_say(console, "made the door '%s' in '%s' at %s; move it there with `door`", end->name,
                owner->name, spot_text(&values[1]));
    return scene_edit(console, &end->scene, owner->nodes.items,
                      (Edit){EDIT_ADD, .type = kind, .values = values, .count = COUNT_OF(values)});
}

static bool is_same(const End *a, const End *b) {
    return a->scene.document == b->scene.document && a->name == b->name;
}

// Unpairs the door that `end` leads to, if that leads back and is not its partner to be.
static bool leave_partner(Console *console, Transaction *transaction, const End *end,
                          const End *next) {
    if (!end->door) {
        return true;
    }
    const Blueprint *here = end->scene.blueprint;
    const char *scene = doors_text(end->door, "scene");
    End old = {.name = doors_text(end->door, "pair")};
    if (!*scene || !*old.name || !blueprint_has_scene(scene, here)) {
        return true;
    }
    if (!scene_open(console, transaction, scene, here, &old.scene)) {
        return false;
    }
    old.door = doors_find(old.scene.blueprint, old.name, NULL);
    if (!old.door || is_same(&old, next) || is_same(&old, end) ||
        doors_text(old.door, "pair") != end->name ||
        !leads_to(console, doors_text(old.door, "scene"), old.scene.blueprint, here)) {
        return true;
    }
    // Taking an instance's values out would only bring back its component's.
    const DocNode *written = scene_written(&old.scene, old.door);
    console_say(console, "unpaired %s:%s", old.scene.blueprint->name, old.name);
    return write_end(console, &old, written && written->component.text ? EDIT_SET : EDIT_UNSET, "",
                     "");
}

static bool point_at(Console *console, const End *end, const End *other) {
    const char *scene = name_for(console, end->scene.blueprint, other->scene.blueprint);
    return scene && write_end(console, end, EDIT_SET, scene, other->name);
}

static void warn_of_players(Console *console, const End *near, const End *far) {
    const char *warnings[] = {doors_live_warning(),
                              doors_written_warning(near->scene.blueprint, near->door),
                              doors_written_warning(far->scene.blueprint, far->door)};
    for (size_t i = 0; i < COUNT_OF(warnings); i++) {
        if (warnings[i] && !strstr(console->job->reply.text->str, warnings[i])) {
            console_say(console, "warning: %s", warnings[i]);
        }
    }
}

void command_link(Console *console, const char *const *words) {
    const char *colon = strchr(words[1], ':');
    if (!colon || colon == words[1] || !colon[1]) {
        console_fail(console, "'%s' is not a scene and a door; write: link DOOR SCENE:DOOR",
                     words[1]);
        return;
    }
    g_autofree char *far_scene = g_strndup(words[1], colon - words[1]);
    g_autoptr(Transaction) transaction = transaction_new();
    End near = {.name = text_intern(words[0])}, far = {.name = text_intern(colon + 1)};
    if (!scene_open_running(console, transaction, &near.scene) || !find_door(console, &near) ||
        !scene_open(console, transaction, far_scene, near.scene.blueprint, &far.scene) ||
        !find_door(console, &far)) {
        return;
    }
    if (is_same(&near, &far)) {
        console_fail(console, "a door cannot lead to itself; make another with `door`");
    } else if (leave_partner(console, transaction, &near, &far) &&
               leave_partner(console, transaction, &far, &near) && point_at(console, &near, &far) &&
               point_at(console, &far, &near) &&
               scene_save(console, transaction, lt_intern("link %s %s", words[0], words[1]))) {
        console_say(console, "linked %s:%s and %s:%s", near.scene.blueprint->name, near.name,
                    far.scene.blueprint->name, far.name);
        warn_of_players(console, &near, &far);
    }
}
