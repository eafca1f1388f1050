// What the stages of a migration share. First every object is listed and given its new place; then
// each is converted, out of the old code's sight; and only if all went well is the world switched.
#pragma once

#include "core/heap.h"
#include "live/migrate.h"
#include "live/plan.h"
#include "world/world.h"

// A node, script, event, variable or `malloc`ed block.
typedef struct {
    char *from, *to; // `to` is NULL for one that is gone, and equals `from` for one that stays put.
    size_t count;    // Of values, end to end.
    const Plan *plan;
    const char *name;                      // For the report.
    const void *old_initial, *new_initial; // Optional: its defaults, or its value as loaded.
    bool is_const;                         // Only pointers into it need work.
    bool is_variable;
    bool is_ghost; // No code will read it, past its first `base_size` bytes.
    size_t base_size;
    const BlueprintNode *origin; // With `type`, says which fields a scene has set.
    const Type *type;            // The new one, for a node or script.
    size_t staged;               // Where its new bytes wait in `staging`, if it stays put.
    bool is_patched;             // It has none: only its pointers change.
} Object;

// A pointer of the engine's own that is to change.
typedef struct {
    void *at;
    void *value;
} Patch;

// What has become of a pointer into the old library. Many nodes hold the same few.
typedef struct {
    const void *from;
    const CType *target;
    void *to;
    bool found;
} Followed;

enum { FOLLOWED_BITS = 12 };

// The pointers of a type in which nothing else needs work.
typedef struct {
    enum { SHORTCUT_UNKNOWN, SHORTCUT_OPEN, SHORTCUT_CLOSED } state;
    VEC(struct PointerField) pointers;
} Shortcut;

typedef struct {
    const Library *old;
    Library *new;
    Survey *survey; // If set, blocks are only looked at.
    MigrationReport *report;
    GHashTable *said;
    Plans *plans;
    VEC(Object) objects;
    VEC(const Object *) moving; // By old address.
    Followed *followed;         // By a hash of the pointer, once `moving` is whole.
    VEC(Patch) patches;
    VEC(char) staging;
} Migration;

// Each says a thing once, however often it is called.
void migration_note(Migration *migration, const char *format, ...) LT_PRINTF(2);
void migration_hold(Migration *migration, const char *format, ...) LT_PRINTF(2);

// Lists an object in the world's memory. It gets a new block if its layout has changed.
void migration_add_to_heap(Migration *migration, Object object, HeapOwner owner);

// migrate_blocks.c: works out what each `malloc`ed block holds, and lists those that it can. Gives
// the stretches of memory in use whose type is unknown.
typedef struct {
    const char *start;
    size_t size;
    const char *name; // Of a pointer that leads there.
} Untyped;
typedef VEC(Untyped) UntypedList;
UntypedList migrate_list_blocks(Migration *migration);

// migrate_pointers.c: where a pointer to `target` leads now. False if that is gone.
bool migrate_pointer(const Migration *migration, void **pointer, const CType *target);

// Whether the number at an old address will be stored in another way.
bool migrate_number_is_retyped(const Migration *migration, const void *number);

// What a pointer that no code reads holds while its target is gone; migrate_pointer takes it back.
// NULL if the target has no name.
const char *migrate_pointer_name(const Migration *migration, const void *pointer,
                                 const CType *target);
void migrate_check_untyped(Migration *migration, Untyped untyped);

// migrate_values.c: writes an object's new bytes to `into`, which holds its initial value.
void migrate_object(Migration *migration, const Object *object, char *into);

// For a node or script that stays put. If its type has the same defaults as before, adds patches
// for its pointers and gives true; `scratch` needs room for the object.
bool migrate_by_patches(Migration *migration, const Object *object, Shortcut *shortcut,
                        char *scratch);
