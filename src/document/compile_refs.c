// A ref is written as a path. Its first name is looked for among the node's children, then among
// its siblings, then anywhere in the same file, where it must be unique.
#include "document/compiler.h"

#include <string.h>

static const uint32_t no_node = UINT32_MAX;

// Sorted by name, then by `within`.
typedef struct {
    const char *name; // Interned.
    uint32_t within;
    uint32_t node;
} Entry;

typedef VEC(Entry) Index;

typedef struct {
    const BlueprintNode *nodes;
    Index by_parent, by_position;
    uint32_t *ends; // Past each node's last descendant.
} Names;

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    int order = COMPARE((uintptr_t)a->name, (uintptr_t)b->name);
    order = order ? order : COMPARE(a->within, b->within);
    return order ? order : COMPARE(a->node, b->node);
}

// The first node of that name with `within` in [from, to). Sets `*unique` if there is no other.
static uint32_t look_up(const Index *index, const char *name, uint32_t from, uint32_t to,
                        bool *unique) {
    Entry key = {text_intern(name), from, 0};
    uint32_t at = vec_lower_bound(*index, &key, compare_entries), count = 0;
    while (count < 2 && at + count < index->count && index->items[at + count].name == key.name &&
           index->items[at + count].within < to) {
        count++;
    }
    *unique &= count < 2;
    return count ? index->items[at].node : no_node;
}

static uint32_t follow(const Names *names, uint32_t node, const char *name, bool *unique) {
    if (strcmp(name, "..") == 0) {
        return node ? names->nodes[node].parent : no_node;
    }
    return !*name || strcmp(name, ".") == 0
               ? node
               : look_up(&names->by_parent, name, node, node + 1, unique);
}

static uint32_t find(const Names *names, const Reference *reference, const char *path,
                     bool *unique) {
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);
    uint32_t scope = reference->scope;
    uint32_t node = *steps[0] ? follow(names, reference->node, steps[0], unique) : scope;
    if (node == no_node && reference->node != scope) {
        node = follow(names, names->nodes[reference->node].parent, steps[0], unique);
    }
    if (node == no_node) {
        node = look_up(&names->by_position, steps[0], scope, names->ends[scope], unique);
    }
    for (char **step = steps + 1; *step && node != no_node; step++) {
        node = follow(names, node, *step, unique);
    }
    return node;
}

static void resolve(Compiler *compiler, const Names *names, const Reference *reference,
                    Value *value, Place place) {
    const char *path = value->text;
    bool unique = true;
    uint32_t node = *path ? find(names, reference, path, &unique) : no_node;
    *value = node == no_node ? (Value){0} : (Value){VALUE_NODE, .node = node};
    if (!unique) {
        problems_error(compiler->problems, place,
                       "more than one node answers to '%s'; rename one, or give a path", path);
    } else if (node == no_node && *path) {
        Nearest nearest = {.wanted = path};
        // Each suggestion reads every name, so only the first few errors get one.
        for (uint32_t i = 0; compiler->problems->errors < 20 && i < names->ends[0]; i++) {
            nearest_offer(&nearest, names->nodes[i].name);
        }
        problems_error(compiler->problems, place, "there is no node '%s'; %s", path,
                       nearest_hint(&nearest, "give the name or path of a node in this file"));
    }
    compiler->faulty.items[reference->node] |= *path && node == no_node;
}

void compile_references(Compiler *compiler) {
    if (!compiler->references.count) {
        return;
    }
    BlueprintNode *nodes = compiler->blueprint->nodes.items;
    uint32_t count = compiler->blueprint->nodes.count;
    Names names = {.nodes = nodes, .ends = g_new0(uint32_t, count)};
    for (uint32_t i = count; i-- > 0;) {
        const char *name = nodes[i].name ? nodes[i].name : nodes[i].kind;
        names.ends[i] = MAX(names.ends[i], i + 1);
        names.ends[nodes[i].parent] = MAX(names.ends[nodes[i].parent], names.ends[i]);
        vec_push(names.by_position, (Entry){name, i, i});
        vec_push(names.by_parent, (Entry){name, i ? nodes[i].parent : no_node, i});
    }
    vec_sort(names.by_parent, compare_entries);
    vec_sort(names.by_position, compare_entries);
    VEC_EACH (compiler->references, reference) {
        Setting *setting = &nodes[reference->node].settings.items[reference->setting];
        bool is_list = setting->value.kind == VALUE_LIST;
        Value *values = is_list ? setting->value.items : &setting->value;
        for (uint32_t i = 0; i < (is_list ? setting->value.count : 1); i++) {
            resolve(compiler, &names, reference, &values[i], setting->place);
        }
    }
    vec_free(names.by_parent);
    vec_free(names.by_position);
    g_free(names.ends);
}
