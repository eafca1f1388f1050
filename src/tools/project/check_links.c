#include "tools/project/check_links.h"

#include "runtime/world/spawn.h"
#include "tools/scene/doors.h"

#include <string.h>

enum { MOST_SUGGESTIONS = 20 }; // For one scene, as each reads every name.

typedef struct {
    SceneIndex *scene_index;
    const Blueprint *scene;
    GHashTable *indexes; // For each scene that has been asked about, its nodes by name.
    Problems *problems;
} Checker;

static const char *name_of(const BlueprintNode *node) {
    return node->name ? node->name : node->kind;
}

static const char *noun_for(const char *kind) {
    g_autofree char *noun = g_ascii_strdown(kind ? kind : "node", -1);
    return text_intern(noun);
}

// NULL if it is missing or has errors, which are reported when it is checked itself.
static const Blueprint *scene_named(SceneIndex *scenes, const char *name, const Blueprint *from) {
    SCOPED_PROBLEMS ignored = {0};
    return *name ? scene_index_scene(scenes, name, from, false, &ignored) : NULL;
}

// The first of that name that suits the field.
static const BlueprintNode *node_named(const Checker *checker, const Blueprint *scene,
                                       const LtField *field, const char *name) {
    const char *key = lt_intern("%s %s", field->node_kind ? field->node_kind : "", scene->file);
    GHashTable *nodes = g_hash_table_lookup(checker->indexes, key);
    if (!nodes) {
        nodes = g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_insert(checker->indexes, (char *)key, nodes);
        for (uint32_t i = scene->nodes.count; i-- > 0;) {
            BlueprintNode *node = &scene->nodes.items[i];
            if (kind_suits_field(spawn_kind(node), field)) {
                g_hash_table_insert(nodes, (char *)name_of(node), node);
            }
        }
    }
    return g_hash_table_lookup(nodes, name);
}

static void check_scene_name(const Checker *checker, const BlueprintNode *node, const char *name) {
    if (blueprint_has_scene(name, checker->scene)) {
        return;
    }
    Nearest nearest = {.wanted = name};
    SCOPED_VEC SceneFiles files = checker->problems->list.count < MOST_SUGGESTIONS
                                      ? scene_index_files(checker->scene_index, false)
                                      : (SceneFiles){0};
    VEC_EACH (files, file) {
        nearest_offer(&nearest, file->name);
    }
    problems_warning(checker->problems, node->place,
                     "the %s '%s' leads to '%s', which is no scene; %s", noun_for(node->kind),
                     name_of(node), name, nearest_hint(&nearest, "add it, or correct the name"));
}

static void check_way_back(const Checker *checker, const BlueprintNode *door,
                           const BlueprintNode *pair) {
    const Blueprint *back =
        scene_named(checker->scene_index, doors_text(pair, "scene"), pair->owner);
    if (!back || back->file != checker->scene->file ||
        strcmp(doors_text(pair, "pair"), name_of(door)) != 0) {
        problems_warning(checker->problems, door->place,
                         "the door '%s' leads to '%s' in '%s', which does not lead back; pair them "
                         "with `link`",
                         name_of(door), name_of(pair), pair->owner->name);
    }
}

static void check_node_name(const Checker *checker, const BlueprintNode *node, const Type *type,
                            const Field *field, const char *name) {
    const LtField *info = field->info;
    const Blueprint *far =
        scene_named(checker->scene_index,
                    spawn_text(node, type, type_scene_field(type, info)->info), checker->scene);
    const BlueprintNode *found = far ? node_named(checker, far, info, name) : NULL;
    if (found && field->owner->built_in && doors_is_door(node)) {
        check_way_back(checker, node, found);
    } else if (far && !found) {
        Nearest nearest = {.wanted = name};
        for (uint32_t i = 0;
             checker->problems->list.count < MOST_SUGGESTIONS && i < far->nodes.count; i++) {
            const BlueprintNode *each = &far->nodes.items[i];
            nearest_offer(&nearest,
                          kind_suits_field(spawn_kind(each), info) ? name_of(each) : NULL);
        }
        problems_warning(checker->problems, node->place,
                         "the %s '%s' leads to '%s', which is no %s in '%s'; %s",
                         noun_for(node->kind), name_of(node), name, noun_for(info->node_kind),
                         far->name, nearest_hint(&nearest, "make it, or correct the name"));
    }
}

static void check_part(const Checker *checker, const BlueprintNode *node, const Type *type) {
    for (uint32_t i = 0; type && i < type->fields.count; i++) {
        const Field *field = &type->fields.items[i];
        const char *name =
            field->info->scene || field->info->node_in ? spawn_text(node, type, field->info) : "";
        if (*name) {
            field->info->scene ? check_scene_name(checker, node, name)
                               : check_node_name(checker, node, type, field, name);
        }
    }
}

void check_links(SceneIndex *scenes, const Blueprint *scene, Problems *problems) {
    const char *said = NULL;
    g_autofree const char **warnings = NULL;
    g_autoptr(GHashTable) indexes =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    Checker checker = {scenes, scene, indexes, problems};
    VEC_EACH (scene->nodes, node) {
        check_part(&checker, node, spawn_kind(node));
        VEC_EACH (node->scripts, script) {
            check_part(&checker, node, type_by_name(*script));
        }
        bool is_paired =
            doors_is_door(node) && *doors_text(node, "scene") && *doors_text(node, "pair");
        warnings = warnings || !is_paired ? warnings : doors_written_warnings(scene);
        const char *warning = is_paired ? warnings[node - scene->nodes.items] : NULL;
        if (warning && warning != said) {
            problems_warning(problems, node->place, "%s", warning);
            said = warning;
        }
    }
}
