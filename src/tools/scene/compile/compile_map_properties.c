// Tiled's custom properties as the values of fields, checked as a scene's are.
#include "runtime/world/spawn.h"
#include "tools/scene/compile/compile_map.h"

#include <string.h>

// The kind or script that a property is for, and its key there.
typedef struct {
    const Type *type;
    const char *key;
} Target;

static const Type *script_named(const char *name) {
    const Type *type = type_as_written(name);
    return type && type->is_script ? type : NULL;
}

void map_add_script(Compiler *compiler, uint32_t index, const Type *script) {
    BlueprintNode *node = &compiler->blueprint->nodes.items[index];
    if (vec_find(node->scripts, name, *name == script->name)) {
        return;
    }
    vec_push(node->scripts, script->name);
}

static void add_scripts(Compiler *compiler, uint32_t index, const TmxProperty *property) {
    g_auto(GStrv) names = g_strsplit_set(property->text, " \t\r\n,;", -1);
    for (char **name = names; *name; name++) {
        if (script_named(*name)) {
            map_add_script(compiler, index, script_named(*name));
        } else if (**name) {
            Nearest nearest = {.wanted = *name};
            problems_warning(compiler->problems, property->place,
                             "the code has no script '%s', so the node runs without it; %s", *name,
                             types_suggest(&nearest, true, "add it, or remove this"));
        }
    }
}

// The kind's field of that name, or else the first script's; or "Script.field". No type if none.
static Target find_target(const BlueprintNode *node, const Type *kind, const char *name) {
    if (key_meaning(kind, name, false).field) {
        return (Target){kind, name};
    }
    VEC_EACH (node->scripts, each) {
        if (type_field(script_named(*each), name, false)) {
            return (Target){script_named(*each), name};
        }
    }
    const char *dot = strchr(name, '.');
    g_autofree char *head = dot ? g_strndup(name, dot - name) : NULL;
    return head && script_named(head) ? (Target){script_named(head), dot + 1}
                                      : (Target){NULL, name};
}

static void apply(MapCompiler *map, uint32_t index, Target target, const TmxProperty *property) {
    Compiler *compiler = map->compiler;
    const Field *field = type_field(target.type, target.key, false);
    bool is_link = property->value == TMX_OBJECT_ID && field &&
                   field->info->type_ == LT_VALUE_REF && !field->info->capacity_;
    Syntax value = {SYNTAX_TEXT, .place = property->place, .text = property->text};
    if (property->value == TMX_ENUM_NUMBER) {
        int64_t number = g_ascii_strtoll(property->text, NULL, 10);
        value = (Syntax){SYNTAX_NUMBER, .place = property->place, .number = (double)number,
                         .is_integer = true, .integer = number};
    }
    if (target.type->is_script) {
        map_add_script(compiler, index, target.type);
    }
    DocValue written = {target.key, property->place, &value, false};
    uint32_t references = compiler->references.count;
    compile_values(compiler, index, target.type, &(DocValues){&written, 1, 1}, false);
    if (is_link && compiler->references.count > references) { // It is no path.
        Reference from = compiler->references.items[--compiler->references.count];
        vec_push(map->links, (ObjectLink){from, property->text});
    }
}

void map_apply_properties(MapCompiler *map, uint32_t index, const TmxItem *item, bool strict) {
    Compiler *compiler = map->compiler;
    const BlueprintNode *node = &compiler->blueprint->nodes.items[index];
    const Type *kind = strict ? spawn_kind(node) : type_by_name("LtNode");
    int errors_before = compiler->problems->errors;
    strict &= *node->kind != '\0'; // Not a stand-in for a component with errors.
    VEC_EACH (item->properties, property) {
        if (text_same_name(property->name, "scripts")) {
            add_scripts(compiler, index, property);
        }
    }
    Target points = find_target(node, kind, "points");
    if (item->points && points.type && !points.type->is_collider &&
        type_field(points.type, "points", false)->info->capacity_) {
        apply(map, index, points, &(TmxProperty){.text = item->points, .place = item->place});
    }
    VEC_EACH (item->properties, property) {
        Target target = find_target(node, kind, property->name);
        if (!target.type && strict && !property->is_from_tile) {
            target.type = kind; // Which refuses it.
        }
        if (target.type && !text_same_name(property->name, "scripts")) {
            apply(map, index, target, property);
        }
    }
    compiler->faulty.items[index] |= compiler->problems->errors > errors_before;
}

void map_link_objects(MapCompiler *map) {
    Compiler *compiler = map->compiler;
    VEC_EACH (map->links, link) {
        BlueprintNode *node = &compiler->blueprint->nodes.items[link->from.node];
        Setting *setting = &node->settings.items[link->from.setting];
        int id = (int)g_ascii_strtoll(link->id, NULL, 10);
        uint32_t to = GPOINTER_TO_UINT(g_hash_table_lookup(map->objects, GINT_TO_POINTER(id)));
        setting->value = id && to ? (Value){VALUE_NODE, .node = to} : (Value){0};
        if (id && !to && !compiler->overflowed) {
            problems_error(compiler->problems, setting->place,
                           "the map has no object %d; pick another, or clear the property", id);
            compiler->faulty.items[link->from.node] = true;
        }
    }
}
