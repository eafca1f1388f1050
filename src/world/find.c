// Finding nodes: by relation, by path and by type.
#include "core/log.h"
#include "world/node.h"
#include "world/roster.h"

#include <string.h>

static LtNode *first_living(NodeIndex sibling) {
    while (sibling && slot_at(sibling)->dead) {
        sibling = slot_at(sibling)->next;
    }
    return node_at(sibling);
}

LtNode *lt_root(void) {
    return node_at(world->root);
}

LtNode *lt_node_parent(const LtNode *node) {
    return node ? node_at(slot_of(node)->parent) : NULL;
}

LtNode *lt_node_first_child(const LtNode *node) {
    return node ? first_living(slot_of(node)->first_child) : NULL;
}

LtNode *lt_node_next_sibling(const LtNode *node) {
    return node ? first_living(slot_of(node)->next) : NULL;
}

static bool is_named(const LtNode *node, const char *name, size_t length) {
    const char *own = lt_node_name(node);
    return strncmp(own, name, length) == 0 && own[length] == '\0';
}

static LtNode *follow_name(LtNode *node, const char *name, size_t length) {
    if (length <= 2 && strspn(name, ".") >= length) {
        return length == 2 ? lt_node_parent(node) : node;
    }
    LT_EACH_CHILD (node, child) {
        if (is_named(child, name, length)) {
            return child;
        }
    }
    return NULL;
}

static LtNode *follow_path(LtNode *node, const char *path) {
    while (node && *path) {
        size_t length = strcspn(path, "/");
        node = follow_name(node, path, length);
        path += length + (path[length] == '/');
    }
    return node;
}

LtNode *lt_node_find(const LtNode *from, const char *path) {
    if (!path) {
        return NULL;
    }
    if (from || path[0] == '/') {
        return follow_path(path[0] == '/' ? lt_root() : from->self_, path);
    }
    size_t length = strcspn(path, "/");
    for (NodeIndex each = world->root; each; each = node_after(each, 0)) {
        if (!slot_at(each)->dead && is_named(node_at(each), path, length)) {
            LtNode *found = follow_path(node_at(each), path + length);
            if (found) {
                return found;
            }
        }
    }
    return NULL;
}

void *node_part(NodeIndex index, const Type *type) {
    const NodeSlot *slot = slot_at(index);
    if (!type->is_script) {
        return type_is(part_type(&slot->kind), type) ? slot->kind.data : NULL;
    }
    VEC_EACH (slot->scripts, script) {
        if (script->type == type->id) {
            return script->data;
        }
    }
    return NULL;
}

// The macros take any word for a type's name, so a misspelt one shows only here.
static void *none_of(const char *name, bool is_script) {
    const Type *type = types_find(types, name);
    if (!type || type->is_script != is_script) {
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
        VEC_EACH (slot_of(node)->scripts, each) {
            if (strcmp(part_type(each)->c_name, script) == 0) {
                return each->data;
            }
        }
    }
    return none_of(script, true);
}

void *lt_find_next_named(const LtNode *after, const char *type) {
    const Type *wanted = types_find(types, type);
    return wanted ? roster_find(wanted, after ? after->index_ : 0) : NULL;
}
