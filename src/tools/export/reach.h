// What of the engine a game can ever use. Where that cannot be told, it gets it all.
#pragma once

#include "tools/live/live_host.h"

typedef struct Reach Reach;

Reach *reach_new(const Library *library); // From its scripts.
void reach_free(Reach *reach);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reach, reach_free)

void reach_add_blueprint(Reach *reach, const Blueprint *blueprint);
void reach_add_asset(Reach *reach, LtAsset kind, const uint8_t *bytes, size_t size);

// These two are for when all has been added.
GPtrArray *reach_features(const Reach *reach); // Their names, as runtime/features has them.
GBytes *reach_font(const Reach *reach); // The built-in one, with the glyphs that it can draw.
