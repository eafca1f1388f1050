// A ref is written as a path. Its first name is looked for among the node's children, then among
// its siblings, then anywhere in the same file, where it must be unique. The nodes inside a
// component belong to its file, and are reached from outside by a path through the instance.
#include "tools/scene/compile/compiler.h"

#include <string.h>

// Sorted by name, then by parent.
typedef struct {
    const char *name; // Interned.
    uint32_t parent;
    uint32_t node;
} Entry;

typedef VEC(Entry) Index;

// The nodes of one file.
typedef struct {
    Compiler *compiler;
    const BlueprintNode *nodes;
    uint32_t top;
    Index by_parent;
    Index in_file; // Every parent here is `NO_NODE`.
} Names;

// How following a path went.
typedef struct {
    uint32_t node;
    bool ambiguous;
    const char *step; // The last one tried.
    uint32_t from;    // Where that was tried, or `NO_NODE` for all of the file.
} Search;

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    int order = COMPARE((uintptr_t)a->name, (uintptr_t)b->name) ?: COMPARE(a->parent, b->parent);
    return order ?: COMPARE(a->node, b->node);
}

static void follow(const Names *names, uint32_t from, const char *step, Search *search) {
    search->step = step = text_intern(step);
    search->from = from;
    if (from != NO_NODE && strcmp(step, "..") == 0) {
        search->node = from == names->top ? NO_NODE : names->nodes[from].parent;
    } else if (from != NO_NODE && (!*step || strcmp(step, ".") == 0)) {
        search->node = from;
    } else {
        const Index *index = from == NO_NODE ? &names->in_file : &names->by_parent;
        Entry key = {step, from, 0};
        uint32_t at = vec_lower_bound(*index, &key, compare_entries), count = 0;
        while (count < 2 && at + count < index->count && index->items[at + count].name == step &&
               index->items[at + count].parent == from) {
            count++;
        }
        search->ambiguous |= count > 1;
        search->node = count ? index->items[at].node : NO_NODE;
    }
}

static Search find(const Names *names, uint32_t from, const char *path) {
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);
    Search search = {0};
    follow(names, *steps[0] ? from : names->top, steps[0], &search);
    if (search.node == NO_NODE && from != names->top) {
        follow(names, names->nodes[from].parent, steps[0], &search);
    }
    if (search.node == NO_NODE) {
        follow(names, NO_NODE, steps[0], &search);
    }
    for (char **step = steps + 1; *step && search.node != NO_NODE; step++) {
        follow(names, search.node, *step, &search);
    }
    return search;
}

static void refuse_path(const Names *names, const char *path, const Search *search, Place place) {
    Problems *problems = names->compiler->problems;
    const Index *index = search->from == NO_NODE ? &names->in_file : &names->by_parent;
    Nearest nearest = {.wanted = search->step};
    // Each suggestion reads every name, so only the first few errors get one.
    for (uint32_t i = 0; problems->errors < 20 && i < index->count; i++) {
        nearest_offer(&nearest,
                      index->items[i].parent == search->from ? index->items[i].name : NULL);
    }
    problems_error(problems, place, "there is no node '%s'; %s", path,
                   nearest_hint(&nearest, "give the name or path of a node in this file"));
}

static void resolve(const Names *names, uint32_t from, Value *value, Place place) {
    Compiler *compiler = names->compiler;
    const char *path = value->text;
    *value = (Value){0};
    if (!*path) {
        return;
    }
    Search search = find(names, from, path);
    if (search.ambiguous) {
        problems_error(compiler->problems, place,
                       "more than one node answers to '%s'; rename one, or give a path", path);
    } else if (search.node == NO_NODE) {
        refuse_path(names, path, &search, place);
    } else {
        *value = (Value){VALUE_NODE, .node = search.node};
    }
    compiler->faulty.items[from] |= value->kind != VALUE_NODE;
}

void compile_references(Compiler *compiler, uint32_t top, uint32_t first) {
    BlueprintNode *nodes = compiler->blueprint->nodes.items;
    Names names = {.compiler = compiler, .nodes = nodes, .top = top};
    bool any = first < compiler->references.count;
    for (uint32_t i = top; i < compiler->blueprint->nodes.count; i++) {
        Naming *naming = &compiler->namings.items[i];
        const char *name = nodes[i].name ? nodes[i].name : naming->fallback;
        name = name ? name : nodes[i].kind;
        if (any && i != top) {
            vec_push(names.by_parent, (Entry){name, nodes[i].parent, i});
        }
        if (any && !naming->is_inner) {
            vec_push(names.in_file, (Entry){name, NO_NODE, i});
        }
        naming->is_inner = i != top;
    }
    vec_sort(names.by_parent, compare_entries);
    vec_sort(names.in_file, compare_entries);
    for (uint32_t at = first; at < compiler->references.count; at++) {
        Reference reference = compiler->references.items[at];
        Setting *setting = &nodes[reference.node].settings.items[reference.setting];
        bool is_list = setting->value.kind == VALUE_LIST;
        Value *values = is_list ? setting->value.items : &setting->value;
        for (uint32_t i = 0; i < (is_list ? setting->value.count : 1); i++) {
            resolve(&names, reference.node, &values[i], setting->place);
        }
    }
    compiler->references.count = first;
    vec_free(names.by_parent);
    vec_free(names.in_file);
}
