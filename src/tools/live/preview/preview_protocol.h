// What the editor and its `lathe preview` say to each other. Both are of one build, so this is no
// promise to anyone. A message is its length in four bytes, and then a GVariant of the type
// "a{sv}".
//
// The preview starts with {ok, types}. After that it answers each request once. A request's parts
// are done in this order:
//
//   reread   files on disk have changed
//   drafts   (path, is_unsaved, text) for each other file whose unsaved text has changed
//   palette  answered by {palette}
//   document (path, is_component, text), answered by {problems}
//   sets     (node, script, field, built_in, value) for each
//   hidden   node numbers
//   depth    the editor shows it in 3D, whatever it holds
//   look     (x, y, zoom, width, height), answered by {list, boxes}, the {lines} of shapes and
//            joints, and the {nodes} that have changed, as (count of all, first, nodes). For a 3D
//            scene, or with `depth`, also by {list3d, places, is_3d}
//
// Any answer may also hold {images, models, shaders} that the editor lacks, and a {fault}.
#pragma once

#include "runtime/draw/painter.h"

#include <glib.h>
#include <string.h>

// Texts are bytes, as a user's need not be UTF-8.
#define PREVIEW_FIELD_FORMAT "(^&ay^&ay^&ay^&ay^&ay^a&ayddbbbbuuuuuuu)"

typedef struct {
    Transform transform, parent; // To the world.
    Box hitbox;                  // With no area if it has none.
    LtBody body;
    bool exists;    // Its own `setup`, or another's, may have destroyed it.
    bool is_shaped; // Its outline is among the lines, and `hitbox` is only the box around it.
} WireNode;

// What stands for a node in 3D where it draws nothing. One that belongs to 2D has no marker.
typedef enum {
    MARKER_NONE,
    MARKER_POINT,
    MARKER_NAMED,
    MARKER_SUN,
    MARKER_POINT_LIGHT,
    MARKER_CAMERA
} Marker;

// A document's node in 3D.
typedef struct {
    Matrix to_world, parent;
    Box3 hitbox; // Empty unless it has depth.
    Marker marker;
    LtColor color;
    float reach; // A point light's range, or a camera's field of view.
    float cone;  // A spot light's degrees, or zero.
} NodeTransform3D;

GVariant *wire_array(const void *items, size_t count, size_t size); // Of bytes; floating.

#define wire_vec(vec) wire_array((vec).items, (vec).count, sizeof *(vec).items)
#define wire_read_vec(bytes, vec)                                                                  \
    do {                                                                                           \
        vec_resize(vec, g_variant_get_size(bytes) / sizeof *(vec).items);                          \
        if ((vec).items && (vec).count) {                                                          \
            memcpy((vec).items, g_variant_get_data(bytes), (vec).count * sizeof *(vec).items);     \
        }                                                                                          \
    } while (0)

// For a value that is no ref, and no list of texts. The reader frees it.
GVariant *wire_value(const Value *value);
Value wire_read_value(GVariant *variant);

// The user's types in the running table, as type_mirror_take reads them. Floating.
GVariant *wire_types(void);
