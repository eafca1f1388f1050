// What a node is, given the components that it is an instance of.
#include "tools/project/listing.h"
#include "tools/project/unsaved.h"
#include "tools/scene/open/open_scene_parts.h"

DocumentRole open_scene_role(const Project *project, bool is_component) {
    return (DocumentRole){.is_component = is_component,
                          .flat_kind = is_component ? project->component_kind : project->root_kind};
}

static const char *find_file(OpenScene *scene, const char *name) {
    if (!scene->component_files.count) {
        listing_read(scene->project, true, &scene->component_files);
    }
    const char *folded = listing_fold(name);
    const SceneFile *file = vec_find(scene->component_files, each, each->name == name);
    file = file ? file : vec_find(scene->component_files, each, each->folded == folded);
    return file ? file->absolute_path : NULL;
}

static void component_free(void *component) {
    document_free(((Component *)component)->document);
    g_free(component);
}

const Component *open_scene_component(OpenScene *scene, const char *name) {
    if (!scene->components) {
        scene->components = g_hash_table_new_full(NULL, NULL, NULL, component_free);
    }
    name = text_intern(name);
    Component *component = g_hash_table_lookup(scene->components, name);
    if (component) {
        return component;
    }
    const char *path = find_file(scene, name);
    SCOPED_PROBLEMS ignored = {0};
    component = g_new(Component, 1);
    *component = (Component){
        .name = path ? listing_name(path) : name,
        .path = path,
        .document =
            path ? unsaved_read(path, open_scene_role(scene->project, true), &ignored) : NULL};
    g_hash_table_insert(scene->components, (char *)name, component);
    if (component->document && component->document->root.component.text) {
        const Component *inner =
            open_scene_component(scene, component->document->root.component.text);
        const Component *each = inner;
        while (each && each != component) {
            each = each->inner;
        }
        component->inner = each ? NULL : inner; // The chain must end, even if the files' does not.
    }
    return component;
}

void open_scene_forget_components(OpenScene *scene) {
    g_clear_pointer(&scene->components, g_hash_table_unref);
    vec_free(scene->component_files);
}

static bool uses(OpenScene *scene, const DocNode *node, const char *path, GHashTable *seen) {
    const Component *component =
        node->component.text ? open_scene_component(scene, node->component.text) : NULL;
    bool found = component && g_hash_table_add(seen, (void *)component) &&
                 (component->path == path ||
                  (component->document && uses(scene, &component->document->root, path, seen)));
    return found || vec_find(node->children, child, uses(scene, child, path, seen));
}

bool open_scene_would_contain_itself(OpenScene *scene, const DocNode *node) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    return scene->document->role.is_component && uses(scene, node, scene->path, seen);
}

static const char *written_name(const DocNode *node, const Type *kind) {
    VEC_EACH (node->values, value) {
        const Syntax *text = value->value;
        if (text_same_name(value->name, "name") &&
            (text->kind == SYNTAX_STRING || value->is_attribute) && *text->text &&
            key_meaning(kind, value->name, value->is_attribute).field == &key_name) {
            return text_intern(text->text);
        }
    }
    return NULL;
}

Row open_scene_describe(OpenScene *scene, const DocNode *node) {
    Row row = {.node = node};
    row.component = node->component.text ? open_scene_component(scene, node->component.text) : NULL;
    const DocNode *core = node;
    for (const Component *each = row.component; each && each->document; each = each->inner) {
        core = &each->document->root;
    }
    row.kind = type_as_written_if(
        core->kind.text || core->component.text ? core->kind.text : "Node", false);
    row.kind_is_gone = !row.kind;
    row.kind = row.kind ? row.kind : type_as_written_if(core->base_kind.text, false);
    row.kind = row.kind ? row.kind : type_as_written_if("Node", false);
    row.name = written_name(node, row.kind);
    for (const Component *each = row.component; each && each->document; each = each->inner) {
        row.name = row.name ? row.name : written_name(&each->document->root, row.kind);
    }
    row.is_named = row.name != NULL;
    if (!row.name) {
        row.name = row.component      ? row.component->name
                   : row.kind_is_gone ? core->kind.text
                                      : row.kind->name;
    }
    return row;
}

enum { MOST_INNER_NODES = 2000, DEEPEST_INNER_NODE = 32 }; // A component may hold itself.

static void add_inner_children(OpenScene *scene, const Component *component, const DocNode *holder,
                               const InnerNode *parent, InnerNodes *all);

static void add_inner(OpenScene *scene, const Component *component, const InnerNode *instance,
                      InnerNodes *all) {
    if (component && component->document) {
        add_inner(scene, component->inner, instance, all);
        InnerNode top = {.path = instance->path, .depth = instance->depth};
        add_inner_children(scene, component, &component->document->root, &top, all);
    }
}

static void add_inner_children(OpenScene *scene, const Component *component, const DocNode *holder,
                               const InnerNode *parent, InnerNodes *all) {
    uint32_t number = parent->number + 1;
    VEC_EACH (holder->children, child) {
        if (all->count == MOST_INNER_NODES || parent->depth == DEEPEST_INNER_NODE) {
            return;
        }
        Row row = open_scene_describe(scene, child);
        const char *path = lt_intern("%s%s%s", parent->path, *parent->path ? "/" : "", row.name);
        InnerNode inner = {text_intern(row.name), path,  row.kind, parent->depth + 1,
                           component->path,       number};
        vec_push(*all, inner);
        add_inner(scene, row.component, &inner, all);
        add_inner_children(scene, component, child, &inner, all);
        number += document_count(child);
    }
}

InnerNodes open_scene_inner_nodes(const OpenScene *scene, uint32_t node) {
    InnerNodes all = {0};
    add_inner((OpenScene *)scene, open_scene_row(scene, node)->component, &(InnerNode){.path = ""},
              &all);
    return all;
}

bool open_scene_has_inner_nodes(const OpenScene *scene, uint32_t node) {
    const Component *each = open_scene_row(scene, node)->component;
    while (each && each->document && !each->document->root.children.count) {
        each = each->inner;
    }
    return each && each->document;
}
