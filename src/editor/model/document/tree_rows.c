#include "editor/model/document/tree_rows.h"

#include "editor/model/document/choices.h"

static bool has_children(const TreeRows *self, uint32_t node) {
    return self->nodes.items[node].end > node + 1;
}

bool tree_rows_is_branch(const TreeRows *self, uint32_t node) {
    return has_children(self, node) || open_scene_has_inner_nodes(self->scene, node);
}

static bool starts_folded(const TreeRows *self, uint32_t node) {
    return node && !has_children(self, node);
}

bool tree_rows_is_folded(const TreeRows *self, uint32_t node) {
    bool is_toggled =
        self->folded &&
        g_hash_table_contains(self->folded, GUINT_TO_POINTER(self->nodes.items[node].key));
    return tree_rows_is_branch(self, node) &&
           (self->filter ? !has_children(self, node) : is_toggled != starts_folded(self, node));
}

static int by_row(const void *a, const void *b) {
    return COMPARE(((const InnerRow *)a)->row, ((const InnerRow *)b)->row);
}

const InnerNode *tree_rows_inner(const TreeRows *self, uint32_t row) {
    uint32_t at = vec_lower_bound(self->inner, &(InnerRow){.row = row}, by_row);
    return at < self->inner.count && self->inner.items[at].row == row ? &self->inner.items[at].node
                                                                      : NULL;
}

static void list_inner_rows(TreeRows *self, uint32_t node) {
    SCOPED_VEC InnerNodes all = open_scene_inner_nodes(self->scene, node);
    VEC_EACH (all, each) {
        vec_push(self->inner, (InnerRow){self->rows.count, *each});
        vec_push(self->rows, node);
    }
}

static bool matches(const OpenScene *scene, uint32_t node, const char *query) {
    const DocNode *written = open_scene_node(scene, node);
    bool found = search_match(open_scene_name(scene, node), query) ||
                 search_match(open_scene_kind(scene, node)->name, query) ||
                 (written->component.text && search_match(written->component.text, query));
    return found ||
           vec_find(written->scripts, script, (script->name && search_match(script->name, query)));
}

static void list_rows(TreeRows *self) {
    TreeRowNode *nodes = self->nodes.items;
    for (uint32_t node = 0; node < self->nodes.count; node++) {
        nodes[node].matches = !self->filter || matches(self->scene, node, self->filter);
        nodes[node].row = NO_NODE;
        for (uint32_t up = node; nodes[node].matches && up != NO_NODE && nodes[up].row == NO_NODE;
             up = open_scene_parent(self->scene, up)) {
            nodes[up].row = 0;
        }
    }
    self->rows.count = self->inner.count = 0;
    for (uint32_t node = 0, folded_until = 0; node < self->nodes.count; node++) {
        if (node < folded_until || nodes[node].row == NO_NODE) {
            nodes[node].row = NO_NODE;
            continue;
        }
        nodes[node].row = self->rows.count;
        vec_push(self->rows, node);
        folded_until = tree_rows_is_folded(self, node) ? nodes[node].end : 0;
        if (!folded_until && !self->filter && open_scene_has_inner_nodes(self->scene, node)) {
            list_inner_rows(self, node);
        }
    }
}

void tree_rows_show(TreeRows *self, const OpenScene *scene) {
    uint32_t count = scene ? open_scene_count(scene) : 0;
    self->scene = scene;
    vec_resize(self->nodes, count);
    TreeRowNode *nodes = self->nodes.items;
    g_autoptr(GHashTable) namesakes = g_hash_table_new(NULL, NULL);
    for (uint32_t node = 0; node < count; node++) {
        const TreeRowNode *parent = node ? &nodes[open_scene_parent(scene, node)] : NULL;
        guint key = parent ? parent->key * 2654435761U + g_str_hash(open_scene_name(scene, node))
                           : g_str_hash(open_scene_path(scene));
        // Only a branch needs a key of its own.
        if (open_scene_parent(scene, node + 1) == node || open_scene_has_inner_nodes(scene, node)) {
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
    list_rows(self);
}

void tree_rows_filter(TreeRows *self, const char *query) {
    g_free(self->filter);
    self->filter = *query ? g_strdup(query) : NULL;
    list_rows(self);
}

void tree_rows_fold(TreeRows *self, uint32_t node, bool is_folded) {
    void *key = GUINT_TO_POINTER(self->nodes.items[node].key);
    self->folded = self->folded ? self->folded : g_hash_table_new(NULL, NULL);
    is_folded != starts_folded(self, node) ? g_hash_table_add(self->folded, key)
                                           : g_hash_table_remove(self->folded, key);
    list_rows(self);
}

bool tree_rows_unfold_to(TreeRows *self, uint32_t node) {
    bool has_changed = false;
    while ((node = open_scene_parent(self->scene, node)) != NO_NODE) {
        if (tree_rows_is_folded(self, node)) {
            tree_rows_fold(self, node, false);
            has_changed = true;
        }
    }
    return has_changed;
}

void tree_rows_free(TreeRows *self) {
    vec_free(self->nodes);
    vec_free(self->rows);
    vec_free(self->inner);
    g_clear_pointer(&self->folded, g_hash_table_unref);
    g_clear_pointer(&self->filter, g_free);
}

static uint32_t next_sibling(const TreeRows *self, uint32_t node) {
    uint32_t next = self->nodes.items[node].end;
    return open_scene_parent(self->scene, next) == open_scene_parent(self->scene, node) ? next
                                                                                        : NO_NODE;
}

Drop tree_rows_drop(const TreeRows *self, uint32_t node, double share) {
    const OpenScene *scene = self->scene;
    for (uint32_t up = node; up != NO_NODE; up = open_scene_parent(scene, up)) {
        if (open_scene_is_selected(scene, up)) {
            return (Drop){DROP_NOWHERE, NO_NODE, NO_NODE};
        }
    }
    if (share > 0.7 && has_children(self, node) && !tree_rows_is_folded(self, node)) {
        return (Drop){DROP_AFTER, node, node + 1};
    }
    uint32_t parent = open_scene_parent(scene, node);
    return node && share < 0.3   ? (Drop){DROP_BEFORE, parent, node}
           : node && share > 0.7 ? (Drop){DROP_AFTER, parent, next_sibling(self, node)}
                                 : (Drop){DROP_INTO, node, NO_NODE};
}

Drop tree_rows_step(const TreeRows *self, bool down) {
    const OpenScene *scene = self->scene;
    uint32_t edge = NO_NODE, other = NO_NODE;
    VEC_EACH (*open_scene_selection(scene), node) {
        edge = edge == NO_NODE || (*node > edge) == down ? *node : edge;
    }
    uint32_t parent = open_scene_parent(scene, edge);
    if (parent != NO_NODE && down) {
        other = next_sibling(self, edge);
    } else if (parent != NO_NODE) {
        for (uint32_t each = parent + 1; each < edge; each = self->nodes.items[each].end) {
            other = each;
        }
    }
    return other == NO_NODE ? (Drop){DROP_NOWHERE, NO_NODE, NO_NODE}
           : down           ? (Drop){DROP_AFTER, parent, next_sibling(self, other)}
                            : (Drop){DROP_BEFORE, parent, other};
}
