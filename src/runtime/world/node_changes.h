// Which nodes have moved or changed their shape, for indexes that must never be out of date.
//
// Scripts write a node's fields directly, so nothing announces a change. But they can write only to
// a node that they have a pointer to: one that the engine has handed out, or one that their memory
// leads to. Those nodes are compared with copies of themselves before each query. From time to time
// the scripts' memory is searched again, as a conservative garbage collector does, to let go of the
// nodes that it no longer leads to.
//
// That is done only once it has become cheaper than looking at every node, so it decides how long a
// query takes and never what it gives.
#pragma once

#include "runtime/world/world.h"

// Runs hooks. Meanwhile the engine itself writes only to nodes that it has handed out, and frees
// none. At any other time, every node counts as changed.
void node_changes_track(void (*run)(void *user), void *user);
void node_changes_stop(void);   // For when `run` has been jumped out of.
void node_changes_forget(void); // The engine has written to nodes that it has not handed out.

extern bool node_changes_are_wanted; // While it is false, these three need not be called.
void node_changes_hand_out(NodeIndex index);
void node_changes_hand_out_all_in(const void *memory, size_t size);
void node_changes_between_hooks(NodeIndex next); // No script has a frame on the stack.

// Every pointer to a node that a script gets comes through here, or to one of its parts.
static inline LtNode *node_hand_out(NodeIndex index) {
    if (node_changes_are_wanted) {
        node_changes_hand_out(index);
    }
    return node_at(index);
}

void node_changes_add_part(NodeIndex index, const void *part); // It has just been made.

// How far an index has read. All zero is one that is new.
typedef struct {
    uint64_t period;
    uint32_t read;
} ChangeCursor;

// Gives the next node that has changed, with all below it, or else zero. Call it after the one
// below.
NodeIndex node_changes_next(ChangeCursor *cursor);

// False if any node may have changed since the cursor was last used.
bool node_changes_are_known(ChangeCursor *cursor);

// Tells of work, in nodes, that is needed only as long as the changes are not known.
void node_changes_count_work(size_t nodes);
