// The tree: kinds, scripts and components.
#include "runtime/base/log.h"
#include "runtime/world/spawn.h"
#include "tools/scene/compile/compiler.h"

#include <stdlib.h>
#include <string.h>

static uint32_t compile_for(Compiler *compiler, const DocNode *written, uint32_t parent,
                            const Instance *instance);

static uint32_t push_node(Compiler *compiler, BlueprintNode node) {
    vec_push(compiler->blueprint->nodes, node);
    vec_push(compiler->faulty, false);
    vec_push(compiler->namings, (Naming){0});
    return compiler->blueprint->nodes.count - 1;
}

static uint32_t add_node(Compiler *compiler, const DocNode *written, uint32_t parent) {
    const char *name = written->kind.text ? written->kind.text : "Node";
    const Type *kind = type_as_written_if(name, false),
               *base = type_as_written_if(written->base_kind.text, false);
    BlueprintNode node = {.kind = kind ? kind->name : text_intern(name),
                          .base_kind = base ? base->name : NULL,
                          .parent = parent,
                          .place = written->place};
    Nearest nearest = {.wanted = name};
    if (!kind && !compile_is_unreported(compiler, written->source)) {
        uint32_t index = push_node(compiler, node);
        compiler->faulty.items[index] = !written->base_kind.text;
        return index;
    }
    if (!kind && written->base_kind.text) {
        problems_warning(compiler->problems, written->kind.place,
                         "the code has no kind '%s', so this node runs as a %s; %s", name,
                         spawn_kind(&node)->name,
                         types_suggest(&nearest, false, "bring it back, or change the kind"));
    } else if (!kind && blueprint_has_component(name)) {
        problems_error(compiler->problems, written->kind.place,
                       "'%s' is a component, not a kind; write component=\"%s\"", name, name);
    } else if (!kind) {
        problems_error(compiler->problems, written->kind.place, "there is no kind '%s'; %s", name,
                       types_suggest(&nearest, false, "`lathe catalog` lists the kinds"));
    }
    return push_node(compiler, node);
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

static uint32_t add_instance(Compiler *compiler, const DocNode *written, uint32_t parent,
                             const Instance *outer) {
    const char *name = written->component.text;
    Place place = written->component.place;
    ComponentSource source = compiler->components;
    const Document *component = source.read(source.user, &name, place, compiler->problems);
    if (!component || !may_open(compiler, name, place)) {
        // A node of no kind stands in, so that its children, and refs to it, can be checked.
        BlueprintNode stand_in = {
            .kind = text_intern(""), .name = text_intern(name), .parent = parent, .place = place};
        uint32_t index = push_node(compiler, stand_in);
        compiler->faulty.items[index] = true;
        return index;
    }
    vec_push(compiler->open_components, name);
    uint32_t first_reference = compiler->references.count;
    uint32_t index = compile_for(compiler, &component->root, parent, &(Instance){written, outer});
    compiler->open_components.count--;
    if (compiler->overflowed) {
        return NO_NODE;
    }
    BlueprintNode *node = &compiler->blueprint->nodes.items[index];
    compiler->namings.items[index].fallback = name;
    node->place = written->place;
    // Before the instance can rename it or add to it.
    compile_references(compiler, index, first_reference);
    if (written->kind.text && *node->kind && !text_same_name(written->kind.text, node->kind)) {
        problems_error(compiler->problems, written->kind.place,
                       "the component '%s' is a %s, not a %s; remove the kind", name, node->kind,
                       written->kind.text);
    }
    return index;
}

static void add_scripts(Compiler *compiler, const DocNode *written, uint32_t index) {
    BlueprintNode *node = &compiler->blueprint->nodes.items[index];
    g_autoptr(GHashTable) seen = written->scripts.count > 1 ? g_hash_table_new(NULL, NULL) : NULL;
    VEC_EACH (written->scripts, script) {
        const Type *type = type_as_written_if(script->name, true);
        compiler->text += strlen("<script name=''/>") + strlen(script->name);
        if (!type && !compile_is_unreported(compiler, script->source)) {
            continue;
        }
        if (!type) {
            Nearest nearest = {.wanted = script->name};
            problems_warning(compiler->problems, script->place,
                             "the code has no script '%s', so the node runs without it; %s",
                             script->name, types_suggest(&nearest, true, "add it, or remove this"));
            continue;
        }
        if (seen && !g_hash_table_add(seen, (void *)type)) {
            problems_error(compiler->problems, script->place,
                           "the script '%s' is on this node twice; remove one", type->name);
            continue;
        }
        bool from_component = vec_find(node->scripts, name, *name == type->name);
        if (!from_component) {
            vec_push(node->scripts, type->name);
        }
        compile_values(compiler, index, type, &script->values, false);
    }
}

static void check_list(Compiler *compiler, const DocNode *written, const Type *kind) {
    const Type *listed = type_as_written_if(written->list_kind, false);
    if (listed && !type_is(kind, listed)) {
        problems_error(compiler->problems,
                       written->component.text ? written->component.place : written->kind.place,
                       "'%s' lists nodes built on %s, but this is a %s; move it to 'nodes'",
                       listed->list, listed->name, kind->name);
    }
}

static void reserve_settings(BlueprintNode *node, const DocNode *written) {
    uint32_t count = node->settings.count + written->values.count;
    VEC_EACH (written->scripts, script) {
        count += script->values.count;
    }
    vec_reserve(node->settings, count);
}

// Counts one more node or instance: a component may expand without adding a node.
static bool has_room(Compiler *compiler) {
    Problems *problems = compiler->problems;
    Place place = compiler->top->place;
    if (compiler->overflowed) {
        return false;
    }
    if (++compiler->expanded > 2 * SCENE_MAX_NODES ||
        compiler->blueprint->nodes.count == SCENE_MAX_NODES) {
        problems_error(problems, place, "with its components this has more than %d nodes; split it",
                       SCENE_MAX_NODES);
    } else if (compiler->text > SCENE_MAX_TEXT) {
        problems_error(problems, place,
                       "with its components this has more than %d MiB of values; split it",
                       SCENE_MAX_TEXT >> 20);
    } else if (compiler->open_components.count && problems->errors > MOST_COMPONENT_ERRORS) {
        problems_error(problems, place,
                       "with its components this has more than %d errors; mend those shown first",
                       MOST_COMPONENT_ERRORS);
    } else {
        return true;
    }
    compiler->overflowed = true;
    return false;
}

static uint32_t compile_for(Compiler *compiler, const DocNode *written, uint32_t parent,
                            const Instance *instance) {
    if (!has_room(compiler)) {
        return NO_NODE;
    }
    int errors_before = compiler->problems->errors;
    uint32_t index = written->component.text ? add_instance(compiler, written, parent, instance)
                                             : add_node(compiler, written, parent);
    if (index == NO_NODE) {
        return NO_NODE;
    }
    BlueprintNode *node = &compiler->blueprint->nodes.items[index];
    reserve_settings(node, written);
    const Type *kind = spawn_kind(node);
    bool kind_is_gone = kind->name != node->kind;
    if (!kind_is_gone) {
        check_list(compiler, written, kind);
    }
    compile_values(compiler, index, kind, &written->values, kind_is_gone);
    add_scripts(compiler, written, index);
    compiler->faulty.items[index] |= compiler->problems->errors > errors_before;
    if (!written->component.text) {
        compile_map(compiler, index, instance);
    }
    if (written == compiler->top) {
        compile_ground(compiler);
    }
    VEC_EACH (written->children, child) {
        compile_for(compiler, child, index, NULL);
    }
    return index;
}

static uint32_t compile_node(Compiler *compiler, const DocNode *written, uint32_t parent) {
    return compile_for(compiler, written, parent, NULL);
}

Blueprint *document_compile(const Document *document, const char *name, bool is_component,
                            ComponentSource components, Problems *problems) {
    Blueprint *blueprint = or_die(calloc(1, sizeof *blueprint));
    g_autofree char *file = g_canonicalize_filename(document->syntax->file, NULL);
    *blueprint = (Blueprint){.name = text_intern(name), .file = text_intern(file)};
    g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    Compiler compiler = {.add_node = compile_node,
                         .blueprint = blueprint,
                         .groups = groups,
                         .told = told,
                         .top = &document->root,
                         .components = components,
                         .problems = problems,
                         .is_for_editor = document->tolerates_errors};
    if (is_component) {
        vec_push(compiler.open_components, blueprint->name);
    }
    vec_reserve(blueprint->nodes, MIN(document_count(&document->root), SCENE_MAX_NODES));
    compile_node(&compiler, &document->root, 0);
    if (!compiler.overflowed) {
        compiler.namings.items[0].fallback = blueprint->name;
        uint32_t before_ground = problems->list.count;
        compile_ground_end(&compiler);
        uint32_t of_ground = problems->list.count - before_ground;
        compile_references(&compiler, 0, 0);
        if (components.is_repeatable) {
            *components.is_repeatable = problems->list.count == of_ground &&
                                        !compiler.has_tile_maps && !components.ground.file &&
                                        !components.ground.lacks_data;
        }
        for (uint32_t i = 0; i < blueprint->nodes.count; i++) {
            BlueprintNode *node = &blueprint->nodes.items[i];
            node->name = node->name ? node->name : compiler.namings.items[i].fallback;
        }
        compile_maps_inherit(&compiler);
        compile_rules(&compiler, is_component);
    }
    compile_maps_end(&compiler, document->tolerates_errors || !problems->errors);
    vec_free(compiler.faulty);
    vec_free(compiler.given);
    vec_free(compiler.namings);
    vec_free(compiler.references);
    vec_free(compiler.open_components);
    if (problems->errors && (compiler.overflowed || !document->tolerates_errors)) {
        g_clear_pointer(&blueprint, blueprint_free);
    }
    return blueprint;
}

void blueprint_check(Blueprint *blueprint, ComponentSource components, Problems *problems) {
    Compiler compiler = {.blueprint = blueprint,
                         .top = &(DocNode){.place = blueprint->nodes.items[0].place},
                         .components = components,
                         .problems = problems};
    while (compiler.faulty.count < blueprint->nodes.count) {
        vec_push(compiler.faulty, false);
    }
    compile_ground_end(&compiler);
    compile_rules(&compiler, false);
    vec_free(compiler.faulty);
}
