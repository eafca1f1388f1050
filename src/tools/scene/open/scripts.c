// A node's scripts.
#include "tools/scene/edit/edit_tree.h"
#include "tools/scene/open/open_scene_parts.h"

#include <string.h>

static uint32_t place_of(const SceneScripts *scripts, const char *name) {
    const Type *type = type_as_written(name);
    for (uint32_t i = 0; i < scripts->count; i++) {
        if (text_same_name(scripts->items[i].name, type && type->is_script ? type->name : name)) {
            return i;
        }
    }
    return NO_NODE;
}

static void gather(SceneScripts *scripts, const DocNode *node, const Component *component,
                   bool is_inherited) {
    if (component && component->document) {
        gather(scripts, &component->document->root, component->inner, true);
    }
    VEC_EACH (node->scripts, script) {
        const Type *type = type_as_written(script->name);
        type = type && type->is_script ? type : NULL;
        if (place_of(scripts, script->name) == NO_NODE) {
            vec_push(*scripts, (SceneScript){type ? type->name : script->name, type, is_inherited});
        }
    }
}

SceneScripts open_scene_scripts(const OpenScene *scene, uint32_t node) {
    SceneScripts scripts = {0};
    if (node < scene->rows.count) {
        gather(&scripts, open_scene_row(scene, node)->node, open_scene_row(scene, node)->component,
               false);
    }
    return scripts;
}

// The script of that name, as open_scene_scripts would list it. Its name is NULL if there is none.
static SceneScript find(const OpenScene *scene, uint32_t node, const char *name) {
    SCOPED_VEC SceneScripts scripts = open_scene_scripts(scene, node);
    uint32_t place = place_of(&scripts, name);
    return place < scripts.count ? scripts.items[place] : (SceneScript){0};
}

// Its place among the scripts that the node itself writes.
static uint32_t written_place(const OpenScene *scene, uint32_t node, SceneScript script) {
    const DocNode *written = open_scene_node(scene, node);
    uint32_t place = 0;
    while (!text_same_name(written->scripts.items[place].name, script.name) &&
           !(script.type && type_as_written(written->scripts.items[place].name) == script.type)) {
        place++;
    }
    return place;
}

static bool check_own(const OpenScene *scene, uint32_t node, SceneScript script, const char *name,
                      Problems *problems) {
    if (!script.name) {
        open_scene_refuse(scene, node, problems, "'%s' has no script '%s'; choose another",
                          open_scene_name(scene, node), name);
        return false;
    }
    return !script.is_inherited ||
           open_scene_refuse(scene, node, problems,
                             "'%s' has the script '%s' from its component; change it there",
                             open_scene_name(scene, node), name);
}

static bool finish(OpenScene *scene, bool ok) {
    open_scene_index(scene);
    open_scene_notify(scene, SCENE_TREE);
    return open_scene_finish(scene, ok);
}

// One that the code lacks is taken too, as it may be new and not yet built.
bool open_scene_add_script(OpenScene *scene, uint32_t node, const char *script,
                           Problems *problems) {
    const Type *type = type_as_written(script);
    if (!open_scene_check_node(scene, node, problems)) {
        return false;
    }
    if (!*script || script[strspn(script, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_")] ||
        (type && !type->is_script)) {
        return open_scene_refuse(scene, node, problems, "'%s' is no script; choose another",
                                 script);
    }
    if (find(scene, node, script).name) {
        return open_scene_refuse(scene, node, problems,
                                 "'%s' already has the script '%s'; choose another",
                                 open_scene_name(scene, node), script);
    }
    Type missing = {.name = text_intern(script), .is_script = true};
    open_scene_begin(scene, "Add Script");
    Edit edit = {EDIT_SET, node, .type = type ? type : &missing};
    return finish(scene, document_edit(scene->document, &edit, NULL, problems));
}

bool open_scene_remove_script(OpenScene *scene, uint32_t node, const char *script,
                              Problems *problems) {
    SceneScript found = find(scene, node, script);
    if (!check_own(scene, node, found, script, problems)) {
        return false;
    }
    open_scene_begin(scene, "Remove Script");
    return finish(scene, document_remove_script(scene->document, node,
                                                written_place(scene, node, found), problems));
}

bool open_scene_move_script(OpenScene *scene, uint32_t node, const char *script, uint32_t place,
                            Problems *problems) {
    SceneScript found = find(scene, node, script);
    if (!check_own(scene, node, found, script, problems)) {
        return false;
    }
    SceneScripts scripts = open_scene_scripts(scene, node);
    g_assert(scripts.items);
    SceneScript there = scripts.items[MIN(place, scripts.count - 1)];
    vec_free(scripts);
    if (there.is_inherited) {
        return open_scene_refuse(scene, node, problems,
                                 "the scripts of its component come first; choose a later place");
    }
    open_scene_begin(scene, "Move Script");
    return finish(scene,
                  document_move_script(scene->document, node, written_place(scene, node, found),
                                       written_place(scene, node, there), problems));
}

SceneScripts open_scene_parts(const OpenScene *scene, uint32_t node) {
    SceneScripts parts = {0};
    SCOPED_VEC SceneScripts scripts = open_scene_scripts(scene, node);
    const Type *kind = open_scene_kind(scene, node);
    vec_filter(scripts, script, script->type);
    vec_push(parts, (SceneScript){.name = kind->name, .type = kind});
    vec_push_all(parts, scripts);
    return parts;
}
