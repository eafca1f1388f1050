// A typed place in the game's state, and safe ways to move from one to another. A cursor is good
// until the next step, reload or hook.
#pragma once

#include "runtime/world/world.h"
#include "tools/live/reflect/library.h"

typedef struct {
    char *at;
    const CType *type;
    const CMember *member; // If it is one. It may be a bit-field.
    size_t count;          // Of values end to end from here, as behind a pointer to an array.
    const char *end;       // Of the node, variable or block that it lies in.
    bool is_const;
    NodeIndex node; // With `part`, if it lies in a node or a script.
    Part part;
} Cursor;

// What pointers may lead to. Set `library`; the rest is worked out when it is first needed.
typedef struct {
    const Library *library;
    VEC(Cursor) regions; // By address.
} MemoryMap;

void memory_map_forget(MemoryMap *map);

// The node, script or `malloc`ed block that holds an address or ends there, or NULL. A block has no
// type.
const Cursor *memory_map_region(MemoryMap *map, const void *address);

Cursor cursor_at_part(const Library *library, NodeIndex node, uint32_t part);
Cursor cursor_at_variable(const Symbol *variable);

// These give false where there is no such thing, and then leave the cursor as it was.

// Also finds a member of an unnamed member, and one of a kind's base, or by its name in files.
bool cursor_member(Cursor *cursor, const char *name);
bool cursor_item(Cursor *cursor, size_t index);
bool cursor_follow(Cursor *cursor,
                   MemoryMap *map); // False too if it leads outside the game's state.

bool cursor_is_list(const Cursor *cursor); // An LT_LIST.
bool cursor_has_items(const Cursor *cursor);
size_t cursor_length(const Cursor *cursor);

// Adds the names that cursor_member takes, leaving out bases and the engine's own members.
void cursor_list_members(const Cursor *cursor, GPtrArray *names);

// The exported field that it is, or is a part of; or NULL.
const Field *cursor_field(const Cursor *cursor);

// A copy of the text at any address, up to 1 MiB of it; NULL if that memory cannot be read.
char *text_at(const char *address);
