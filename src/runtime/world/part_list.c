#include "runtime/world/part_list.h"

#include "runtime/world/node.h"
#include "runtime/world/node_table.h"

#include <assert.h>
#include <string.h>

// A list is kept up while nodes only come and go: newcomers are appended, and merged in when it is
// next read. Any other change to the tree raises `tree_revision`, and the list is then made afresh.
typedef int Comparison(const void *left, const void *right);

typedef struct {
    uint64_t revision;
    Members members;
    uint32_t sorted; // Those after these have joined since it was last read.
    uint32_t cursor; // Where the last search ended.
    uint32_t first;  // Those before it are dead.
    bool has_dying;
} PartList;

static PartList updates;
static VEC(PartList) by_type;

int script_order(const Type *script, const Type *kind, Hook hook) {
    bool too_soon = script->order < kind->order && kind->hooks[hook].count;
    return !script->has_order || too_soon ? kind->order : script->order;
}

bool node_is_running(NodeIndex index) {
    while (world->paused && index && !lt_group_has("unpaused", node_at(index))) {
        index = slot_at(index)->parent;
    }
    return index != 0;
}

static int compare_places(const void *left, const void *right) {
    return node_compare(((const Member *)left)->node, ((const Member *)right)->node);
}

static int order_of(const Member *member) {
    const Type *type = types_current()->by_id.items[member->type];
    return member->part ? script_order(type, part_type(part_at(member->node, 0)), HOOK_UPDATE)
                        : type->order;
}

static int compare_updates(const void *left, const void *right) {
    const Member *a = left, *b = right;
    int a_order = order_of(a), b_order = order_of(b);
    int order = a_order != b_order ? COMPARE(a_order, b_order) : compare_places(a, b);
    return order ? order : COMPARE(a->part << 4 | a->level, b->part << 4 | b->level);
}

// The newcomers go in from the last, so that each older member moves at most once.
static void sort_in(PartList *list, Comparison *compare) {
    static Members newcomers;
    Member *items = list->members.items;
    assert(list->sorted <= list->members.count);
    uint32_t old = list->sorted, count = list->members.count - old;
    list->sorted += count;
    if (!count) {
        return;
    }
    vec_sort_items(items + old, count, sizeof *items, compare);
    if (!old || compare(&items[old - 1], &items[old]) < 0) {
        return;
    }
    list->first = 0;
    vec_resize(newcomers, count);
    memcpy(newcomers.items, items + old, count * sizeof *items);
    for (; count; count--) {
        const Member *last = &newcomers.items[count - 1];
        bool follows = !old || compare(&items[old - 1], last) < 0;
        uint32_t at = follows ? old : vec_search_items(items, old, sizeof *items, last, compare);
        memmove(items + at + count, items + at, (old - at) * sizeof *items);
        items[at + count - 1] = *last;
        old = at;
    }
}

static void begin_again(PartList *list) {
    list->revision = tree_revision;
    list->members.count = list->sorted = list->first = 0;
}

void part_lists_add_ready(NodeIndex index, uint32_t part) {
    const Part *own = part_at(index, part);
    int levels = updates.revision == tree_revision ? part_type(own)->hooks[HOOK_UPDATE].count : 0;
    for (int level = 0; level < levels && node_is_running(index); level++) {
        vec_push(updates.members, (Member){own->at, index, {{own->type, part, level}}});
    }
}

const Members *part_list_of_updates(void) {
    if (updates.revision != tree_revision) {
        begin_again(&updates);
        for (NodeIndex each = world->root; each; each = node_after(each, 0)) {
            for (uint32_t i = 0; i < part_count(each); i++) {
                if (part_at(each, i)->stage == STAGE_READY) {
                    part_lists_add_ready(each, i);
                }
            }
        }
    }
    sort_in(&updates, compare_updates);
    return &updates.members;
}

// NULL unless it is up to date.
static PartList *kept_for(const Type *type) {
    PartList *list = type->id < by_type.count ? &by_type.items[type->id] : NULL;
    return list && list->revision == tree_revision ? list : NULL;
}

void part_lists_add(NodeIndex index, uint32_t part) {
    const Part *own = part_at(index, part);
    for (const Type *type = part_type(own); type; type = type->base) {
        PartList *list = kept_for(type);
        if (list) {
            vec_push(list->members, (Member){.self = own->at, .node = index});
        }
    }
}

static PartList *list_type(const Type *type) {
    while (by_type.count <= type->id) {
        vec_push(by_type, (PartList){0});
    }
    PartList *list = &by_type.items[type->id];
    begin_again(list);
    for (NodeIndex each = world->root; each; each = node_after(each, 0)) {
        void *self = node_part(each, type);
        if (self) {
            vec_push(list->members, (Member){.self = heap_offset_of(self), .node = each});
        }
    }
    list->sorted = list->members.count;
    return list;
}

const Members *part_list_of_type(const Type *type) {
    static const Members none;
    if (!type) {
        return &none;
    }
    PartList *list = kept_for(type);
    return &(list ? list : list_type(type))->members;
}

// False if it is further away than that.
static bool walk_to(const Type *type, NodeIndex after, uint32_t most, void **self) {
    *self = NULL;
    for (NodeIndex each = node_after(after, 0); each && !*self; each = node_after(each, 0)) {
        if (!most--) {
            return false;
        }
        *self = slot_at(each)->dead ? NULL : node_part(each, type);
    }
    return true;
}

// A loop that rearranges the tree, or adds to it, must not make the list again at each turn.
void *part_list_find(const Type *type, NodeIndex after) {
    enum { NEAR = 64 };
    PartList *list = kept_for(type);
    void *near = NULL;
    if (after && (!list || list->sorted < list->members.count) &&
        walk_to(type, after, list ? NEAR : UINT32_MAX, &near)) {
        return near;
    }
    list = list ? list : list_type(type);
    sort_in(list, compare_places);
    const Members *members = &list->members;
    uint32_t at = after ? list->cursor : list->first;
    if (after && (at >= members->count || members->items[at].node != after)) {
        at = vec_lower_bound(*members, &(Member){.node = after}, compare_places);
    }
    while (at < members->count &&
           (members->items[at].node == after || slot_at(members->items[at].node)->dead)) {
        at++;
    }
    list->cursor = at;
    list->first = after ? list->first : at;
    return at < members->count ? member_self(&members->items[at]) : NULL;
}

static void drop_dead(PartList *list) {
    const uint8_t *marks = node_table.marks.items;
    Member *items = list->members.items;
    uint32_t kept = 0, sorted = list->sorted, count = list->members.count;
    while (kept < count && !(marks[items[kept].node] & NODE_MARK_DEAD)) {
        kept++;
    }
    for (uint32_t i = kept; i < count; i++) {
        if (marks[items[i].node] & NODE_MARK_DEAD) {
            list->sorted -= i < sorted;
        } else {
            items[kept++] = items[i];
        }
    }
    list->members.count = kept;
    list->first = 0;
    list->has_dying = false;
}

void part_lists_drop_dying(void) {
    node_table_catch_up();
    VEC_EACH (world->dying, index) {
        for (uint32_t i = 0; i < part_count(*index); i++) {
            const Type *type = part_type(part_at(*index, i));
            updates.has_dying |= type->hooks[HOOK_UPDATE].count > 0;
            for (; type; type = type->base) {
                PartList *list = kept_for(type);
                if (list) {
                    list->has_dying = true;
                }
            }
        }
    }
    if (updates.has_dying && updates.revision == tree_revision) {
        drop_dead(&updates);
    }
    VEC_EACH (by_type, list) {
        if (list->has_dying && list->revision == tree_revision) {
            drop_dead(list);
        }
    }
}
