// Makes a pack the source of a game's scenes, components, maps and assets.
#pragma once

#include "runtime/base/host.h"
#include "runtime/game/packed.h"

// Takes any bytes, which must last until unpack_close. Gives NULL, or else what is wrong, as
// pack_read does.
const char *unpack_open(const uint8_t *bytes, size_t size, GameStart *start);

Host unpack_host(void); // The services that give its blueprints.

// Frees all that came of it, `start` included, whether or not it opened.
void unpack_close(GameStart *start);
