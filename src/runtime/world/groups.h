// Groups are lists linked through their members' slots.
#pragma once

#include "runtime/world/world.h"

void groups_discount(NodeIndex index); // As it is destroyed.
void groups_forget(NodeIndex index);   // As its slot is freed.
