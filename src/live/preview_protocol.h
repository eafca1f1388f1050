// What the editor and its `lathe preview` say to each other. Both are of one build, so this is no
// promise to anyone. A message is its length in four bytes, and then a GVariant of the type
// "a{sv}".
//
// The preview starts with {ok, types}. After that it answers each request once. A request's parts
// are done in this order:
//
//   reread   files on disk have changed
//   palette  answered by {palette}
//   document (path, is_component, text), answered by {problems}
//   sets     (node, script, field, built_in, value) for each
//   hidden   node numbers
//   look     (x, y, zoom, width, height), answered by {quads, boxes} and, if they changed, {nodes}
//
// Any answer may also hold {images} that the editor lacks, and a {fault}.
#pragma once

#include "core/value.h"
#include "world/canvas.h"

#include <glib.h>

// Texts are bytes, as a user's need not be UTF-8.
#define PREVIEW_FIELD_FORMAT "(^&ay^&ay^&ay^a&ayddbbuuuuuu)"

// A Quad, with the image's id in place of its address.
typedef struct {
    LtVec2 corners[4];
    LtRect source;
    LtColor color;
    uint32_t image, node;
} WireQuad;

typedef struct {
    Transform transform, parent;
    Box hitbox;
    LtBody body;
    bool exists;
} WireNode;

GVariant *wire_array(const void *items, size_t count, size_t size); // Of bytes; floating.

// For a value that is no list and no ref.
GVariant *wire_value(const Value *value);
Value wire_read_value(GVariant *variant);

// The user's types in the running table, as type_mirror_take reads them. Floating.
GVariant *wire_types(void);
