#include "editor/model/document/tree_rows.h"

#include "editor/model/document/choices.h"

static bool has_children(const TreeRows *tree_rows, uint32_t node) {
    return tree_rows->nodes.items[node].end > node + 1;
}

bool tree_rows_is_folded(const TreeRows *tree_rows, uint32_t node) {
    return !tree_rows->filter && tree_rows->folded && has_children(tree_rows, node) &&
           g_hash_table_contains(tree_rows->folded,
                                 GUINT_TO_POINTER(tree_rows->nodes.items[node].key));
}

static bool matches(const OpenScene *scene, uint32_t node, const char *query) {
    const DocNode *written = open_scene_node(scene, node);
    bool found = search_match(open_scene_name(scene, node), query) ||
                 search_match(open_scene_kind(scene, node)->name, query) ||
                 (written->component.text && search_match(written->component.text, query));
    VEC_EACH (written->scripts, script) {
        found = found || (script->name && search_match(script->name, query));
    }
    return found;
}

static void list_rows(TreeRows *tree_rows) {
    TreeRowNode *nodes = tree_rows->nodes.items;
    for (uint32_t node = 0; node < tree_rows->nodes.count; node++) {
        nodes[node].matches =
            !tree_rows->filter || matches(tree_rows->scene, node, tree_rows->filter);
        nodes[node].row = NO_NODE;
        for (uint32_t up = node; nodes[node].matches && up != NO_NODE && nodes[up].row == NO_NODE;
             up = open_scene_parent(tree_rows->scene, up)) {
            nodes[up].row = 0;
        }
    }
    tree_rows->rows.count = 0;
    for (uint32_t node = 0, folded_until = 0; node < tree_rows->nodes.count; node++) {
        if (node < folded_until || nodes[node].row == NO_NODE) {
            nodes[node].row = NO_NODE;
            continue;
        }
        nodes[node].row = tree_rows->rows.count;
        vec_push(tree_rows->rows, node);
        folded_until = tree_rows_is_folded(tree_rows, node) ? nodes[node].end : 0;
    }
}

void tree_rows_show(TreeRows *tree_rows, const OpenScene *scene) {
    uint32_t count = scene ? open_scene_count(scene) : 0;
    tree_rows->scene = scene;
    vec_resize(tree_rows->nodes, count);
    TreeRowNode *nodes = tree_rows->nodes.items;
    g_autoptr(GHashTable) namesakes = g_hash_table_new(NULL, NULL);
    for (uint32_t node = 0; node < count; node++) {
        const TreeRowNode *parent = node ? &nodes[open_scene_parent(scene, node)] : NULL;
        guint key = parent ? parent->key * 2654435761U + g_str_hash(open_scene_name(scene, node))
                           : g_str_hash(open_scene_path(scene));
        if (open_scene_parent(scene, node + 1) == node) { // Only a branch needs a key of its own.
            guint before = GPOINTER_TO_UINT(g_hash_table_lookup(namesakes, GUINT_TO_POINTER(key)));
            g_hash_table_insert(namesakes, GUINT_TO_POINTER(key), GUINT_TO_POINTER(before + 1));
            key += before * 40503U * 65599U;
        }
        nodes[node] = (TreeRowNode){parent ? parent->depth + 1 : 0, node + 1, .key = key};
    }
    for (uint32_t node = count; node-- > 1;) {
        TreeRowNode *parent = &nodes[open_scene_parent(scene, node)];
        parent->end = MAX(parent->end, nodes[node].end);
    }
    list_rows(tree_rows);
}

void tree_rows_filter(TreeRows *tree_rows, const char *query) {
    g_free(tree_rows->filter);
    tree_rows->filter = *query ? g_strdup(query) : NULL;
    list_rows(tree_rows);
}

void tree_rows_fold(TreeRows *tree_rows, uint32_t node, bool is_folded) {
    void *key = GUINT_TO_POINTER(tree_rows->nodes.items[node].key);
    tree_rows->folded = tree_rows->folded ? tree_rows->folded : g_hash_table_new(NULL, NULL);
    is_folded ? g_hash_table_add(tree_rows->folded, key)
              : g_hash_table_remove(tree_rows->folded, key);
    list_rows(tree_rows);
}

bool tree_rows_unfold_to(TreeRows *tree_rows, uint32_t node) {
    bool has_changed = false;
    while ((node = open_scene_parent(tree_rows->scene, node)) != NO_NODE) {
        if (tree_rows_is_folded(tree_rows, node)) {
            tree_rows_fold(tree_rows, node, false);
            has_changed = true;
        }
    }
    return has_changed;
}

void tree_rows_free(TreeRows *tree_rows) {
    vec_free(tree_rows->nodes);
    vec_free(tree_rows->rows);
    g_clear_pointer(&tree_rows->folded, g_hash_table_unref);
    g_clear_pointer(&tree_rows->filter, g_free);
}

static uint32_t next_sibling(const TreeRows *tree_rows, uint32_t node) {
    uint32_t next = tree_rows->nodes.items[node].end;
    return open_scene_parent(tree_rows->scene, next) == open_scene_parent(tree_rows->scene, node)
               ? next
               : NO_NODE;
}

Drop tree_rows_drop(const TreeRows *tree_rows, uint32_t node, double share) {
    const OpenScene *scene = tree_rows->scene;
    for (uint32_t up = node; up != NO_NODE; up = open_scene_parent(scene, up)) {
        if (open_scene_is_selected(scene, up)) {
            return (Drop){DROP_NOWHERE, NO_NODE, NO_NODE};
        }
    }
    if (share > 0.7 && has_children(tree_rows, node) && !tree_rows_is_folded(tree_rows, node)) {
        return (Drop){DROP_AFTER, node, node + 1};
    }
    uint32_t parent = open_scene_parent(scene, node);
    return node && share < 0.3   ? (Drop){DROP_BEFORE, parent, node}
           : node && share > 0.7 ? (Drop){DROP_AFTER, parent, next_sibling(tree_rows, node)}
                                 : (Drop){DROP_INTO, node, NO_NODE};
}

Drop tree_rows_step(const TreeRows *tree_rows, bool down) {
    const OpenScene *scene = tree_rows->scene;
    uint32_t edge = NO_NODE, other = NO_NODE;
    VEC_EACH (*open_scene_selection(scene), node) {
        edge = edge == NO_NODE || (*node > edge) == down ? *node : edge;
    }
    uint32_t parent = open_scene_parent(scene, edge);
    if (parent != NO_NODE && down) {
        other = next_sibling(tree_rows, edge);
    } else if (parent != NO_NODE) {
        for (uint32_t each = parent + 1; each < edge; each = tree_rows->nodes.items[each].end) {
            other = each;
        }
    }
    return other == NO_NODE ? (Drop){DROP_NOWHERE, NO_NODE, NO_NODE}
           : down           ? (Drop){DROP_AFTER, parent, next_sibling(tree_rows, other)}
                            : (Drop){DROP_BEFORE, parent, other};
}
