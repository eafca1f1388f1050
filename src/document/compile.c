// The tree: kinds, scripts and components.
#include "core/log.h"
#include "document/compiler.h"
#include "world/spawn.h"

#include <stdlib.h>

static const uint32_t no_node = UINT32_MAX;

static uint32_t compile_node(Compiler *compiler, const DocNode *written, uint32_t parent,
                             uint32_t scope);

static const Type *type_named(const char *name, bool is_script) {
    const Type *type = name ? types_find_written(types, name) : NULL;
    return type && type->is_script == is_script ? type : NULL;
}

static uint32_t add_node(Compiler *compiler, const DocNode *written, uint32_t parent) {
    const char *name = written->kind.text ? written->kind.text : "Node";
    const Type *kind = type_named(name, false), *base = type_named(written->base_kind.text, false);
    BlueprintNode node = {.kind = kind ? kind->name : text_intern(name),
                          .base_kind = base ? base->name : NULL,
                          .parent = parent,
                          .place = written->place};
    Nearest nearest = {.wanted = name};
    if (!kind && written->base_kind.text) {
        problems_warning(compiler->problems, written->kind.place,
                         "the code has no kind '%s', so this node runs as a %s; %s", name,
                         spawn_kind(&node)->name,
                         types_suggest(&nearest, false, "bring it back, or change the kind"));
    } else if (!kind) {
        problems_error(compiler->problems, written->kind.place, "there is no kind '%s'; %s", name,
                       types_suggest(&nearest, false, "`lathe catalog` lists the kinds"));
    }
    vec_push(compiler->blueprint->nodes, node);
    vec_push(compiler->faulty, false);
    return compiler->blueprint->nodes.count - 1;
}

static bool may_open(Compiler *compiler, const char *name, Place place) {
    g_autoptr(GString) chain = NULL;
    VEC_EACH (compiler->open_components, open) {
        chain = !chain && *open == name ? g_string_new(NULL) : chain;
        if (chain) {
            g_string_append_printf(chain, "%s -> ", *open);
        }
    }
    if (chain) {
        problems_error(compiler->problems, place,
                       "the component '%s' contains itself (%s%s); take one of these out", name,
                       chain->str, name);
    } else if (compiler->open_components.count == MOST_NESTED_COMPONENTS) {
        problems_error(compiler->problems, place,
                       "components are nested more than %d deep here; flatten some",
                       MOST_NESTED_COMPONENTS);
    }
    return !chain && compiler->open_components.count < MOST_NESTED_COMPONENTS;
}

static uint32_t add_instance(Compiler *compiler, const DocNode *written, uint32_t parent) {
    const char *name = written->component.text;
    Place place = written->component.place;
    ComponentSource source = compiler->components;
    const Document *component = source.read(source.user, &name, place, compiler->problems);
    if (!component || !may_open(compiler, name, place)) {
        return no_node;
    }
    vec_push(compiler->open_components, name);
    uint32_t index =
        compile_node(compiler, &component->root, parent, compiler->blueprint->nodes.count);
    compiler->open_components.count--;
    if (index == no_node) {
        return no_node;
    }
    BlueprintNode *node = &compiler->blueprint->nodes.items[index];
    node->name = node->name ? node->name : name;
    node->place = written->place;
    if (written->kind.text && !text_same_name(written->kind.text, node->kind)) {
        problems_error(compiler->problems, written->kind.place,
                       "the component '%s' is a %s, not a %s; remove the kind", name, node->kind,
                       written->kind.text);
    }
    return index;
}

static void add_scripts(Compiler *compiler, const DocNode *written, uint32_t index,
                        uint32_t scope) {
    BlueprintNode *node = &compiler->blueprint->nodes.items[index];
    VEC_EACH (written->scripts, script) {
        const Type *type = type_named(script->name, true);
        if (!type) {
            Nearest nearest = {.wanted = script->name};
            problems_warning(compiler->problems, script->place,
                             "the code has no script '%s', so the node runs without it; %s",
                             script->name, types_suggest(&nearest, true, "add it, or remove this"));
            continue;
        }
        const DocScript *first = written->scripts.items;
        while (type_named(first->name, true) != type) {
            first++;
        }
        if (first != script) {
            problems_error(compiler->problems, script->place,
                           "the script '%s' is on this node twice; remove one", type->name);
            continue;
        }
        bool from_component = false;
        VEC_EACH (node->scripts, name) {
            from_component |= *name == type->name;
        }
        if (!from_component) {
            vec_push(node->scripts, type->name);
        }
        compile_values(compiler, index, scope, type, &script->values, false);
    }
}

static uint32_t compile_node(Compiler *compiler, const DocNode *written, uint32_t parent,
                             uint32_t scope) {
    // Instances count too: a component may expand without adding a node.
    if (++compiler->expanded > 2 * SCENE_MAX_NODES ||
        compiler->blueprint->nodes.count == SCENE_MAX_NODES) {
        return no_node;
    }
    int errors_before = compiler->problems->errors;
    uint32_t index = written->component.text ? add_instance(compiler, written, parent)
                                             : add_node(compiler, written, parent);
    if (index == no_node) {
        return no_node;
    }
    const BlueprintNode *node = &compiler->blueprint->nodes.items[index];
    const Type *kind = spawn_kind(node);
    compile_values(compiler, index, scope, kind, &written->values, kind->name != node->kind);
    add_scripts(compiler, written, index, scope);
    compiler->faulty.items[index] |= compiler->problems->errors > errors_before;
    VEC_EACH (written->children, child) {
        compile_node(compiler, child, index, scope);
    }
    return index;
}

Blueprint *document_compile(const Document *document, const char *name, bool is_component,
                            ComponentSource components, Problems *problems) {
    Blueprint *blueprint = or_die(calloc(1, sizeof *blueprint));
    g_autofree char *file = g_canonicalize_filename(document->syntax->file, NULL);
    *blueprint = (Blueprint){.name = text_intern(name), .file = text_intern(file)};
    Compiler compiler = {.blueprint = blueprint, .components = components, .problems = problems};
    if (is_component) {
        vec_push(compiler.open_components, blueprint->name);
    }
    compile_node(&compiler, &document->root, 0, 0);
    if (compiler.expanded > 2 * SCENE_MAX_NODES || blueprint->nodes.count == SCENE_MAX_NODES) {
        problems_error(problems, document->root.place,
                       "with its components this reaches the limit of %d nodes; split it",
                       SCENE_MAX_NODES);
    } else if (blueprint->nodes.count) {
        BlueprintNode *root = blueprint->nodes.items;
        root->name = root->name ? root->name : blueprint->name;
        compile_references(&compiler);
        compile_rules(&compiler, is_component);
    }
    vec_free(compiler.faulty);
    vec_free(compiler.references);
    vec_free(compiler.open_components);
    if (problems->errors) {
        g_clear_pointer(&blueprint, blueprint_free);
    }
    return blueprint;
}
