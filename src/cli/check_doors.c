#include "cli/check_doors.h"

#include "document/doors.h"

#include <string.h>

enum { MOST_SUGGESTIONS = 20 }; // For one scene, as each reads every name.

// NULL if it is missing or has errors, which are reported when it is checked itself.
static const Blueprint *scene_named(Shelf *shelf, const char *name, const Blueprint *from) {
    Problems ignored = {0};
    const Blueprint *scene = *name ? shelf_scene(shelf, name, from, false, &ignored) : NULL;
    problems_free(&ignored);
    return scene;
}

// `scenes` holds a table of doors by name for each scene that has been asked about.
static const BlueprintNode *door_named(GHashTable *scenes, const Blueprint *scene,
                                       const char *name) {
    GHashTable *doors = g_hash_table_lookup(scenes, scene);
    if (!doors) {
        doors = g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_insert(scenes, (void *)scene, doors);
        for (uint32_t i = scene->nodes.count; i-- > 0;) { // The first of a name stands.
            BlueprintNode *node = &scene->nodes.items[i];
            if (doors_is_door(node)) {
                g_hash_table_insert(doors, (char *)(node->name ? node->name : node->kind), node);
            }
        }
    }
    return g_hash_table_lookup(doors, name);
}

static const char *suggest_scene(Shelf *shelf, const char *name, bool may_suggest) {
    Nearest nearest = {.wanted = name};
    ShelfFiles files = may_suggest ? shelf_files(shelf, false) : (ShelfFiles){0};
    VEC_EACH (files, file) {
        nearest_offer(&nearest, file->name);
    }
    vec_free(files);
    return text_intern(nearest_hint(&nearest, "add it, or pair the door again with `link`"));
}

static void check_door(Shelf *shelf, const Blueprint *scene, const BlueprintNode *door,
                       GHashTable *scenes, Problems *problems) {
    bool may_suggest = problems->list.count < MOST_SUGGESTIONS;
    const char *name = door->name ? door->name : door->kind;
    const char *far_name = doors_text(door, "scene"), *pair_name = doors_text(door, "pair");
    if (!*far_name || !*pair_name) {
        return; // The kind's own rule warns of that.
    }
    if (!blueprint_has_scene(far_name, scene)) {
        problems_warning(problems, door->place,
                         "the door '%s' leads to '%s', which is no scene; %s", name, far_name,
                         suggest_scene(shelf, far_name, may_suggest));
        return;
    }
    const Blueprint *far = scene_named(shelf, far_name, scene);
    Nearest nearest = {.wanted = pair_name};
    const BlueprintNode *pair = far ? door_named(scenes, far, pair_name) : NULL;
    const Blueprint *back = pair ? scene_named(shelf, doors_text(pair, "scene"), far) : NULL;
    if (far && !pair) {
        if (may_suggest) {
            doors_find(far, pair_name, &nearest);
        }
        problems_warning(problems, door->place,
                         "the door '%s' leads to '%s', which is no door in '%s'; %s", name,
                         pair_name, far->name, nearest_hint(&nearest, "make it, or use `link`"));
    } else if (pair && (!back || back->file != scene->file ||
                        strcmp(doors_text(pair, "pair"), name) != 0)) {
        problems_warning(problems, door->place,
                         "the door '%s' leads to '%s' in '%s', which does not lead back; pair them "
                         "with `link`",
                         name, pair_name, far->name);
    }
}

void check_doors(Shelf *shelf, const Blueprint *scene, Problems *problems) {
    const char *said = NULL;
    g_autofree const char **warnings = NULL;
    g_autoptr(GHashTable) scenes =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    VEC_EACH (scene->nodes, node) {
        if (!doors_is_door(node)) {
            continue;
        }
        check_door(shelf, scene, node, scenes, problems);
        bool is_paired = *doors_text(node, "scene") && *doors_text(node, "pair");
        warnings = warnings || !is_paired ? warnings : doors_written_warnings(scene);
        const char *warning = is_paired ? warnings[node - scene->nodes.items] : NULL;
        if (warning && warning != said) {
            problems_warning(problems, node->place, "%s", warning);
            said = warning;
        }
    }
}
