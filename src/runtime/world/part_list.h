// Lists of parts in tree order: those that are updated, and those of each type that has been looked
// for. Spawning and destroying keep them up to date at little cost, however large the scene. After
// any other change to the tree they are made again.
#pragma once

#include "runtime/world/world.h"

typedef struct {
    HeapOffset self;
    NodeIndex node;
    union {
        struct {
            TypeId type;
            uint16_t part : 12, level : 4; // The second is which of the type's hooks.
        };
        uint32_t hook; // Members for which this is the same have the same function.
    };
} Member;

typedef VEC(Member) Members;

static inline void *member_self(const Member *member) {
    return heap_at(member->self);
}

// Every call of `update`, in the order in which they are to run.
const Members *part_list_of_updates(void);

// Every part of that type, or built on it, in no order. Some may be dead. NULL has none.
const Members *part_list_of_type(const Type *type);

// The first living part of that type, or built on it, after a node in tree order; or after none.
void *part_list_find(const Type *type, NodeIndex after);

void part_lists_add(NodeIndex index, uint32_t part);       // It has been made.
void part_lists_add_ready(NodeIndex index, uint32_t part); // It has become ready.
void part_lists_drop_dying(void);                          // Before their slots are freed.

// Where a script's hooks run: at its own `.order` if it has one, but never before its kind's.
int script_order(const Type *script, const Type *kind, Hook hook);

// Whether a node goes on while the scene is paused.
bool node_is_running(NodeIndex index);
