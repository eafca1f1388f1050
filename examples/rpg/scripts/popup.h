// A number or word that jumps out of a node, and fades.
#pragma once

#include <lathe.h>

void popup_show(const LtNode *over, LtColor color, const char *text);
