// Finds nodes by name. The index is made only once searching the tree has cost as much as making
// it.
#pragma once

#include "runtime/world/world.h"

typedef struct {
    const NodeIndex *items;
    uint32_t count;
} Namesakes;

// In tree order, with some that are dead or have another name. False if there is no index.
bool names_find(const char *name, size_t length, Namesakes *found);

void names_count_work(size_t nodes); // That were looked at for lack of an index.

void names_add(NodeIndex index);    // It has been made, or named.
void names_remove(NodeIndex index); // It is about to be named.
void names_forget(void);            // Nodes have been freed.
