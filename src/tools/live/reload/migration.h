// What the stages of a migration share. First every object is listed and given its new place; then
// each is converted, out of the old code's sight; and only if all went well is the world switched.
// Where no layout has changed, only the objects whose defaults have are listed at all.
#pragma once

#include "runtime/base/heap.h"
#include "tools/live/reload/migrate.h"

// A node, script, event, variable or `malloc`ed block.
typedef struct {
    char *from, *to; // `to` is NULL for one that is gone, and equals `from` for one that stays put.
    size_t count;    // Of values, end to end.
    const Plan *plan;
    const char *name;                      // For the report.
    const void *old_initial, *new_initial; // Optional: its defaults, or its value as loaded.
    const Symbol *variable;                // As it is now, unless it is gone.
    bool is_const;                         // Only pointers into it need work.
    bool is_in_heap;
    bool is_placeholder; // No code will read it, past its first `base_size` bytes.
    bool needs_work;     // Even if its layout is the same, and it points to nothing that moves.
    size_t base_size;
    const BlueprintNode *origin; // With `type`, says which fields a scene has set.
    const Type *type;            // The new one, for a node or script.
    char *staged;                // Where its new bytes wait, unless it has a new block.
} Object;

// A pointer that is to change, in memory that otherwise stays as it is.
typedef struct {
    void *at;
    void *value;
} Patch;

typedef struct {
    Part *part;
    HeapOffset to;
} PartMove;

typedef VEC(const Object *) ObjectIndex; // By old address.

typedef struct {
    const Library *old;
    Library *new;
    CodeChange *change;
    Plans *plans;
    Survey *survey; // If set, blocks are only looked at.
    MigrationReport *report;
    GHashTable *said;
    VEC(Object) objects;
    ObjectIndex moving;    // Those in which a pointer would not mean what it did.
    GHashTable *functions; // Old address to new, or to NULL, for those that have not kept theirs.
    VEC(Patch) patches;
    VEC(PartMove) part_moves;
} Migration;

// Each says a thing once, however often it is called. A doubt holds the migration back too, but is
// about memory that running the game again would rebuild.
void migration_note(Migration *migration, const char *format, ...) LT_PRINTF(2);
void migration_hold(Migration *migration, const char *format, ...) LT_PRINTF(2);
void migration_doubt(Migration *migration, const char *format, ...) LT_PRINTF(2);

// Lists an object in either heap. It gets a new block if its layout has changed.
void migration_add_to_heap(Migration *migration, Object object, HeapOwner owner);

static inline size_t object_old_size(const Object *object) {
    return object->plan->from->size * object->count;
}

// migrate_blocks.c: works out what each `malloc`ed block holds, and lists those that it can. Doubts
// all memory that may hold a changed struct without saying so. Gives the stretches of the blocks
// whose type is unknown.
typedef struct {
    char *start;
    size_t size;
    const char *name; // Of a pointer that leads there, or NULL if none does.
} Untyped;
typedef VEC(Untyped) UntypedList;
UntypedList migrate_list_blocks(Migration *migration, const ScriptBlocks *blocks);

// migrate_pointers.c
void object_index_sort(ObjectIndex *index);
const Object *object_at(const ObjectIndex *index, const void *address); // Or just past its end.

// Where a pointer to `target` leads now. False if that is gone.
bool migrate_pointer(const Migration *migration, void **pointer, const CType *target);

// Whether any word of these values looks like an address that would not mean what it did.
bool migrate_may_point_to_moving(const Migration *migration, const Plan *plan, const char *start,
                                 size_t count);

// Follows whatever looks like such an address in memory of unknown type. `copy` is optional, and
// is changed in its place, but for the words in which it already differs.
void migrate_untyped(Migration *migration, Untyped untyped, char *copy);

// Whether the number at an old address will be stored in another way.
bool migrate_number_is_retyped(const Migration *migration, const void *number);

// What a pointer that no code reads holds while its target is gone; migrate_pointer takes it back.
// NULL if the target has no name.
const char *migrate_pointer_name(const Migration *migration, const void *pointer,
                                 const CType *target);

// migrate_values.c: writes an object's new bytes to `into`, which holds its initial value.
void migrate_object(Migration *migration, const Object *object, char *into);
