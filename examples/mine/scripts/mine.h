#pragma once

#include <lathe.h>

// The frames of assets/rock.png, as gids.
enum { OPEN, EARTH, EARTH_WITH_PEBBLES, GEM, STONE };

// Takes out a tile, unless it is stone.
void mine_dig(LtTile tile);
