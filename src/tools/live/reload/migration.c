#include "tools/live/reload/migration.h"

#include <assert.h>

static void say(Migration *migration, GPtrArray *list, const char *format, va_list args) {
    char *text = g_strdup_vprintf(format, args);
    if (g_hash_table_contains(migration->said, text)) {
        g_free(text);
    } else {
        g_hash_table_add(migration->said, text);
        g_ptr_array_add(list, text);
    }
}

void migration_note(Migration *migration, const char *format, ...) {
    WITH_ARGS(format, say(migration, migration->report->notes, format, args));
}

void migration_hold(Migration *migration, const char *format, ...) {
    WITH_ARGS(format, say(migration, migration->report->holds, format, args));
    migration->report->needs_code = true;
}

void migration_doubt(Migration *migration, const char *format, ...) {
    WITH_ARGS(format, say(migration, migration->report->holds, format, args));
}

void migration_add_to_heap(Migration *migration, Object object, HeapOwner owner) {
    assert(object.from && object.plan && !object.to);
    size_t size = object.plan->to->size * object.count;
    uintptr_t bits = (uintptr_t)object.from | size; // It may have come from aligned_alloc.
    size_t alignment =
        object.type ? object.type->declaration->alignment : CLAMP(bits & -bits, HEAP_ALIGNMENT, 64);
    bool stays = object.plan->same && ((uintptr_t)object.from & (alignment - 1)) == 0;
    object.is_in_heap = true;
    object.to = stays                        ? object.from
                : heap_contains(object.from) ? heap_try_alloc(size, alignment, owner)
                                             : script_heap_alloc(size, alignment, object.from);
    if (!object.to) {
        migration_hold(migration, "%s no longer fits in the game's memory", object.name);
    }
    vec_push(migration->objects, object);
}
