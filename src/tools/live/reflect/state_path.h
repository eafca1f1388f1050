// The way to a value by names, which leads to it at any step and under any version of the code.
#pragma once

#include "tools/live/reflect/cursor.h"

typedef struct {
    LtRef node;             // That it starts from, unless it has a variable.
    uint32_t variable;      // A symbol's id, plus one.
    VEC(const char *) keys; // Interned: scripts, members and indexes. Pointers are followed.
} StatePath;

// False if there is no such value now. The path of a node, with no keys, leads to its kind.
bool state_path_find(const StatePath *path, const Library *library, Cursor *cursor);

typedef struct {
    char *at, *target;
} PathLink;

typedef VEC(PathLink) PathLinks;

// The same. It also lists the pointers on the way, as far as that goes.
bool state_path_follow(const StatePath *path, const Library *library, Cursor *cursor,
                       PathLinks *links);

// One step of such a way. `is_node` says that the cursor is at a node, whose scripts count too.
bool cursor_take_key(Cursor *cursor, const Library *library, bool is_node, const char *key);
