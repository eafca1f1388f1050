// Lathe's whole public API. Scripts include this header and nothing else of the engine's.
//
// Call it from the game's own thread, that is from hooks, timers and listeners; only lt_print is
// safe elsewhere.
#ifndef LATHE_H
#define LATHE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LT_VERSION "0.2.0"
#define LT_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

#pragma GCC visibility push(default)
#include "lathe/vector.h"

#include "lathe/node.h"
#include "lathe/options.h"

#include "lathe/command.h"
#include "lathe/draw.h"
#include "lathe/event.h"
#include "lathe/game.h"
#include "lathe/input.h"
#include "lathe/path.h"
#include "lathe/players.h"
#include "lathe/rigid_body.h"
#include "lathe/sound.h"
#include "lathe/translation.h"
#include "lathe/type.h"
#include "lathe/window.h"

#include "lathe/effects.h"
#include "lathe/kinds.h"
#include "lathe/menu.h"
#include "lathe/physics.h"
#include "lathe/save.h"
#include "lathe/tile_map.h"
#include "lathe/tween.h"
#include "lathe/widgets.h"

#include "lathe/space3d.h"

#include "lathe/kinds3d.h"
#include "lathe/physics3d.h"

#include "lathe/animation.h"
#include "lathe/particles.h"
#include "lathe/state.h"
#include "lathe/timeline.h"
#pragma GCC visibility pop

#endif
