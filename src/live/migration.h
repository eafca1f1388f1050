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
    bool is_ghost;               // No code will read it, so nothing in it holds the reload back.
    const BlueprintNode *origin; // With `type`, says which fields a scene has set.
    const Type *type;            // The new one, for a node or script.
    size_t staged;               // Where its new bytes wait in `staging`, if it stays put.
} Object;

// A pointer of the engine's own that is to change.
typedef struct {
    void *at;
    void *value;
} Patch;

typedef struct {
    const Library *old;
    Library *new;
    Survey *survey; // If set, blocks are only looked at.
    MigrationReport *report;
    GHashTable *said;
    Plans *plans;
    VEC(Object) objects;
    VEC(const Object *) moving; // By old address.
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
void migrate_check_untyped(Migration *migration, Untyped untyped);

// migrate_values.c: writes an object's new bytes to `into`, which holds its initial value.
void migrate_object(Migration *migration, const Object *object, char *into);
