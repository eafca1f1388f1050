#pragma once

#include <lathe.h>

// The highest vine, ladder or rope within the climber's reach, or NULL.
const LtNode *climbable_at(const LtNode *climber);
