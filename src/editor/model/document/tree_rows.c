#include "editor/model/document/tree_rows.h"

#include "editor/model/document/choices.h"

static bool has_children(const Outline *outline, uint32_t node) {
    return outline->nodes.items[node].end > node + 1;
}

bool outline_is_folded(const Outline *outline, uint32_t node) {
    return !outline->filter && outline->folded && has_children(outline, node) &&
           g_hash_table_contains(outline->folded, GUINT_TO_POINTER(outline->nodes.items[node].key));
}

static bool matches(const Sheet *sheet, uint32_t node, const char *query) {
    const DocNode *written = sheet_node(sheet, node);
    bool found = search_match(sheet_name(sheet, node), query) ||
                 search_match(sheet_kind(sheet, node)->name, query) ||
                 (written->component.text && search_match(written->component.text, query));
    VEC_EACH (written->scripts, script) {
        found = found || (script->name && search_match(script->name, query));
    }
    return found;
}

static void list_rows(Outline *outline) {
    OutlineNode *nodes = outline->nodes.items;
    for (uint32_t node = 0; node < outline->nodes.count; node++) {
        nodes[node].matches = !outline->filter || matches(outline->sheet, node, outline->filter);
        nodes[node].row = NO_NODE;
        for (uint32_t up = node; nodes[node].matches && up != NO_NODE && nodes[up].row == NO_NODE;
             up = sheet_parent(outline->sheet, up)) {
            nodes[up].row = 0;
        }
    }
    outline->rows.count = 0;
    for (uint32_t node = 0, folded_until = 0; node < outline->nodes.count; node++) {
        if (node < folded_until || nodes[node].row == NO_NODE) {
            nodes[node].row = NO_NODE;
            continue;
        }
        nodes[node].row = outline->rows.count;
        vec_push(outline->rows, node);
        folded_until = outline_is_folded(outline, node) ? nodes[node].end : 0;
    }
}

void outline_show(Outline *outline, const Sheet *sheet) {
    uint32_t count = sheet ? sheet_count(sheet) : 0;
    outline->sheet = sheet;
    vec_resize(outline->nodes, count);
    OutlineNode *nodes = outline->nodes.items;
    g_autoptr(GHashTable) namesakes = g_hash_table_new(NULL, NULL);
    for (uint32_t node = 0; node < count; node++) {
        const OutlineNode *parent = node ? &nodes[sheet_parent(sheet, node)] : NULL;
        guint key = parent ? parent->key * 2654435761U + g_str_hash(sheet_name(sheet, node))
                           : g_str_hash(sheet_path(sheet));
        if (sheet_parent(sheet, node + 1) == node) { // Only a branch needs a key of its own.
            guint before = GPOINTER_TO_UINT(g_hash_table_lookup(namesakes, GUINT_TO_POINTER(key)));
            g_hash_table_insert(namesakes, GUINT_TO_POINTER(key), GUINT_TO_POINTER(before + 1));
            key += before * 40503U * 65599U;
        }
        nodes[node] = (OutlineNode){parent ? parent->depth + 1 : 0, node + 1, .key = key};
    }
    for (uint32_t node = count; node-- > 1;) {
        OutlineNode *parent = &nodes[sheet_parent(sheet, node)];
        parent->end = MAX(parent->end, nodes[node].end);
    }
    list_rows(outline);
}

void outline_filter(Outline *outline, const char *query) {
    g_free(outline->filter);
    outline->filter = *query ? g_strdup(query) : NULL;
    list_rows(outline);
}

void outline_fold(Outline *outline, uint32_t node, bool is_folded) {
    void *key = GUINT_TO_POINTER(outline->nodes.items[node].key);
    outline->folded = outline->folded ? outline->folded : g_hash_table_new(NULL, NULL);
    is_folded ? g_hash_table_add(outline->folded, key) : g_hash_table_remove(outline->folded, key);
    list_rows(outline);
}

bool outline_unfold_to(Outline *outline, uint32_t node) {
    bool has_changed = false;
    while ((node = sheet_parent(outline->sheet, node)) != NO_NODE) {
        if (outline_is_folded(outline, node)) {
            outline_fold(outline, node, false);
            has_changed = true;
        }
    }
    return has_changed;
}

void outline_free(Outline *outline) {
    vec_free(outline->nodes);
    vec_free(outline->rows);
    g_clear_pointer(&outline->folded, g_hash_table_unref);
    g_clear_pointer(&outline->filter, g_free);
}

static uint32_t next_sibling(const Outline *outline, uint32_t node) {
    uint32_t next = outline->nodes.items[node].end;
    return sheet_parent(outline->sheet, next) == sheet_parent(outline->sheet, node) ? next
                                                                                    : NO_NODE;
}

Drop outline_drop(const Outline *outline, uint32_t node, double share) {
    const Sheet *sheet = outline->sheet;
    for (uint32_t up = node; up != NO_NODE; up = sheet_parent(sheet, up)) {
        if (sheet_is_selected(sheet, up)) {
            return (Drop){DROP_NOWHERE, NO_NODE, NO_NODE};
        }
    }
    if (share > 0.7 && has_children(outline, node) && !outline_is_folded(outline, node)) {
        return (Drop){DROP_AFTER, node, node + 1};
    }
    uint32_t parent = sheet_parent(sheet, node);
    return node && share < 0.3   ? (Drop){DROP_BEFORE, parent, node}
           : node && share > 0.7 ? (Drop){DROP_AFTER, parent, next_sibling(outline, node)}
                                 : (Drop){DROP_INTO, node, NO_NODE};
}

Drop outline_step(const Outline *outline, bool down) {
    const Sheet *sheet = outline->sheet;
    uint32_t edge = NO_NODE, other = NO_NODE;
    VEC_EACH (*sheet_selection(sheet), node) {
        edge = edge == NO_NODE || (*node > edge) == down ? *node : edge;
    }
    uint32_t parent = sheet_parent(sheet, edge);
    if (parent != NO_NODE && down) {
        other = next_sibling(outline, edge);
    } else if (parent != NO_NODE) {
        for (uint32_t each = parent + 1; each < edge; each = outline->nodes.items[each].end) {
            other = each;
        }
    }
    return other == NO_NODE ? (Drop){DROP_NOWHERE, NO_NODE, NO_NODE}
           : down           ? (Drop){DROP_AFTER, parent, next_sibling(outline, other)}
                            : (Drop){DROP_BEFORE, parent, other};
}
