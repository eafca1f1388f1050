// Rewriting what other programs' files name: Tiled's, and the side files of models and fonts. Only
// the names change. Each call gives a new reference, to `text` itself if that cannot be read.
#pragma once

#include "tools/scene/write/rewriter.h"

bool links_may_hold(const char *path); // By its extension.

// From the absolute path of a file that is named to the one that should be. Both are interned.
typedef const char *LinkMapper(void *user, const char *path);
// For a file that goes from one absolute path to another, or stays. Its links are from its folder.
GBytes *links_rewrite(const char *from, const char *to, GBytes *text, LinkMapper *map, void *user);

// Gives the new text of an object's or a layer's string property, or NULL to leave it. An object's
// or a tile's class counts as one with no name.
typedef const char *PropertyMapper(void *user, const Syntax *holder, const char *name,
                                   const char *text);
GBytes *links_rewrite_properties(const char *path, GBytes *text, PropertyMapper *map, void *user);
const char *links_property(const Syntax *holder, const char *name); // "" if it has none.

// Makes an attribute or a string say `text`.
void links_set_text(Rewriter *rewriter, const Syntax *value, const char *text);

char *links_relative_path(const char *from_file, const char *to); // Both are absolute.
