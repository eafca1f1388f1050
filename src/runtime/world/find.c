// Finding nodes: by relation, by path and by type.
#include "runtime/base/host.h"
#include "runtime/base/log.h"
#include "runtime/world/names.h"
#include "runtime/world/node.h"
#include "runtime/world/node_changes.h"
#include "runtime/world/part_list.h"

#include <string.h>

static LtNode *first_living(NodeIndex sibling) {
    while (sibling && slot_at(sibling)->dead) {
        sibling = slot_at(sibling)->next;
    }
    return node_hand_out(sibling);
}

LtNode *lt_root(void) {
    return node_hand_out(world->root);
}

LtNode *lt_node_parent(const LtNode *node) {
    return node ? node_hand_out(slot_of(node)->parent) : NULL;
}

LtNode *lt_node_first_child(const LtNode *node) {
    return node ? first_living(slot_of(node)->first_child) : NULL;
}

LtNode *lt_node_next_sibling(const LtNode *node) {
    return node ? first_living(slot_of(node)->next) : NULL;
}

static bool is_named(NodeIndex index, const char *name, size_t length) {
    const char *own = lt_node_name(node_at(index));
    return !slot_at(index)->dead && strncmp(own, name, length) == 0 && own[length] == '\0';
}

static int compare_places(const void *a, const void *b) {
    return node_compare(*(const NodeIndex *)a, *(const NodeIndex *)b);
}

static NodeIndex child_among(Namesakes all, NodeIndex parent, const char *name, size_t length) {
    uint32_t at = vec_search_items(all.items, all.count, sizeof parent, &parent, compare_places);
    for (; at < all.count && node_is_within(all.items[at], parent); at++) {
        if (slot_at(all.items[at])->parent == parent && is_named(all.items[at], name, length)) {
            return all.items[at];
        }
    }
    return 0;
}

static NodeIndex follow_name(NodeIndex node, const char *name, size_t length) {
    enum { FEW = 16 };
    if (length <= 2 && strspn(name, ".") >= length) {
        return length == 2 ? slot_at(node)->parent : node;
    }
    NodeIndex child = slot_at(node)->first_child;
    size_t passed = 0;
    for (Namesakes all; child && !is_named(child, name, length); child = slot_at(child)->next) {
        if (++passed == FEW && names_find(name, length, &all)) {
            return child_among(all, node, name, length);
        }
    }
    names_count_work(passed > FEW ? passed : 0);
    return child;
}

static NodeIndex follow_path(NodeIndex node, const char *path) {
    while (node && *path) {
        size_t length = strcspn(path, "/");
        node = follow_name(node, path, length);
        path += length + (path[length] == '/');
    }
    return node;
}

static NodeIndex find_anywhere(const char *path) {
    size_t length = strcspn(path, "/"), passed = 0;
    NodeIndex found = 0;
    Namesakes all;
    if (names_find(path, length, &all)) {
        for (uint32_t i = 0; !found && i < all.count; i++) {
            found =
                is_named(all.items[i], path, length) ? follow_path(all.items[i], path + length) : 0;
        }
        return found;
    }
    for (NodeIndex each = world->root; each && !found; each = node_after(each, 0), passed++) {
        found = is_named(each, path, length) ? follow_path(each, path + length) : 0;
    }
    names_count_work(passed);
    return found;
}

LtNode *lt_node_find(const LtNode *from, const char *path) {
    return node_hand_out(!path            ? 0
                         : path[0] == '/' ? follow_path(world->root, path)
                         : from           ? follow_path(from->index_, path)
                                          : find_anywhere(path));
}

// The macros take any word for a type's name, so a misspelt one shows only here.
static void *none_of(const char *name, bool is_script) {
    const Type *type = type_by_name(name);
    bool is_left_out = !type && host->is_shipped && strncmp(name, "Lt", 2) == 0;
    if (!is_left_out && (!type || type->is_script != is_script)) {
        Nearest nearest = {.wanted = name};
        log_warn_once("there is no %s %s, so no node %s it; %s", is_script ? "script" : "kind",
                      name, is_script ? "has" : "is",
                      !type       ? types_suggest(&nearest, is_script, "check its spelling")
                      : is_script ? "that is a kind, so use lt_node_as"
                                  : "that is a script, so use lt_node_get_script");
    }
    return NULL;
}

void *lt_node_as_named(const LtNode *node, const char *kind) {
    for (const Type *type = node ? part_type(&slot_of(node)->kind) : NULL; type;
         type = type->base) {
        if (strcmp(type->c_name, kind) == 0 || (type->built_in && strcmp(type->name, kind) == 0)) {
            return node->self_;
        }
    }
    return none_of(kind, false);
}

void *lt_node_get_script_named(const LtNode *node, const char *script) {
    if (node) {
        EACH_SCRIPT (node->index_, each) {
            if (strcmp(part_type(each)->c_name, script) == 0) {
                return part_data(each);
            }
        }
    }
    return none_of(script, true);
}

void *lt_find_next_named(const LtNode *after, const char *type) {
    const Type *wanted = type_by_name(type);
    void *found = wanted ? part_list_find(wanted, after ? after->index_ : 0) : NULL;
    if (found && node_changes_are_wanted) {
        node_changes_hand_out(lt_node(found)->index_);
    }
    return found;
}
