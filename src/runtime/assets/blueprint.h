// A blueprint is a scene or component that has been checked: plain data with no text format, its
// components expanded. It names types and fields, so it outlives a reload of the code.
#pragma once

#include "runtime/base/problems.h"
#include "runtime/types/value.h"

typedef struct {
    const char *script; // NULL for a field of the kind.
    const char *field;
    bool built_in; // Tells a built-in field from a user's of the same name.
    Value value;
    Place place;
} Setting;

typedef struct Blueprint Blueprint;

// All of its texts are interned.
typedef struct {
    const char *kind, *base_kind, *name;
    const Blueprint *owner;
    uint32_t parent; // Unused in the first node.
    VEC(const char *) groups;
    VEC(const char *) scripts;
    VEC(Setting) settings; // A later one overrides an earlier.
    Place place;
} BlueprintNode;

struct Blueprint {
    const char *name;
    const char *file;         // Asking for this finds the same scene again.
    VEC(BlueprintNode) nodes; // In tree order.
    bool is_component;
    size_t retired_bytes; // For the tools: its size, once its file has a newer one.
};

void blueprint_free(Blueprint *blueprint);

// These ask the host.
const Blueprint *blueprint_of_scene(const char *name, const Blueprint *from, bool to_play);
const Blueprint *blueprint_of_component(const char *name);
bool blueprint_has_scene(const char *name, const Blueprint *from);
bool blueprint_has_component(const char *name);
