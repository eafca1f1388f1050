#include "live/migration.h"

#include "core/text.h"
#include "world/node.h"

#include <string.h>

// What becomes of the parts of one old type.
typedef struct {
    const Type *type; // NULL for a script that is gone.
    const Plan *plan; // NULL until it is known.
} Fate;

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
    va_list args;
    va_start(args, format);
    say(migration, migration->report->notes, format, args);
    va_end(args);
}

void migration_hold(Migration *migration, const char *format, ...) {
    va_list args;
    va_start(args, format);
    say(migration, migration->report->holds, format, args);
    va_end(args);
}

void migration_add_to_heap(Migration *migration, Object object, HeapOwner owner) {
    size_t size = object.plan->to->size * object.count;
    size_t alignment = object.type ? object.type->declaration->alignment : HEAP_ALIGNMENT;
    if (object.plan->same) {
        object.to = object.from;
        object.staged = migration->staging.count;
        vec_resize(migration->staging, migration->staging.count + size);
    } else if (!(object.to = heap_try_alloc(size, alignment, owner))) {
        migration_hold(migration, "%s no longer fits in the game's memory", object.name);
    }
    vec_push(migration->objects, object);
}

static const Type *level_named(const Type *type, const char *c_name) {
    while (type && type->c_name != c_name) {
        type = type->base;
    }
    return type;
}

static bool same_bases(const Type *a, const Type *b) {
    for (; a && b && a->c_name == b->c_name; a = a->base, b = b->base) {
    }
    return !a && !b;
}

// When a kind gets another base, its first member is another too, and names no longer lead to the
// LtNode inside. So each level of the old struct is matched with the same level of the new.
static const Plan *plan_by_levels(Migration *migration, const Type *old, const Type *now) {
    const CType *level_struct = migration->old->structs[old->id];
    Plan *plan = plan_custom(migration->plans, level_struct, migration->new->structs[now->id]);
    for (; old; old = old->base, level_struct = level_struct->members.items[0].type) {
        const Type *level = level_named(now, old->c_name);
        if (!level) {
            continue;
        }
        const CType *new_struct = migration->new->structs[level->id];
        VEC_EACH (plan_for(migration->plans, level_struct, new_struct)->members, member) {
            if (!old->base || member->from != level_struct->members.items) {
                vec_push(plan->members, *member);
            }
        }
    }
    return plan;
}

static Fate find_fate(Migration *migration, const Type *old) {
    const Type *survivor = old, *now = NULL;
    while (survivor && !(now = types_by_id(migration->new->types, survivor->id))) {
        survivor = survivor->base;
    }
    const CType *from = migration->old->structs[old->id];
    if (!now) {
        migration_note(migration, "warning: the script %s is gone, so its nodes go on without it",
                       old->name);
        return (Fate){NULL, plan_for(migration->plans, from, from)};
    }
    if (survivor != old) {
        migration_note(migration, "warning: the kind %s is gone, so its nodes go on as %s",
                       old->name, now->name);
    }
    return (Fate){now, same_bases(old, now)
                           ? plan_for(migration->plans, from, migration->new->structs[now->id])
                           : plan_by_levels(migration, old, now)};
}

static void list_parts(Migration *migration, Fate *fates) {
    for (NodeIndex index = 1; index < world->slots.count; index++) {
        migration->report->nodes += node_at(index) != NULL;
        for (uint32_t i = 0; node_at(index) && i < part_count(index); i++) {
            const Part *part = part_at(index, i);
            const Type *old = part_type(part);
            Fate *fate = &fates[old->id];
            *fate = fate->plan ? *fate : find_fate(migration, old);
            Object object = {.from = part->data, .count = 1, .plan = fate->plan, .name = old->name};
            if (fate->type) {
                object.old_initial = old->defaults;
                object.new_initial = fate->type->defaults;
                object.origin = slot_at(index)->origin;
                object.type = fate->type;
                migration_add_to_heap(migration, object, HEAP_ENGINE);
            } else {
                vec_push(migration->objects, object);
            }
        }
    }
}

static void list_events(Migration *migration) {
    VEC_EACH (world->events, event) {
        const CType *from = debug_struct_named(migration->old->info, event->name);
        const CType *to = debug_struct_named(migration->new->info, event->name);
        if (from && from->size == heap_block_size(event->data)) {
            const Plan *plan = plan_for(migration->plans, from, to ? to : from);
            migration_add_to_heap(
                migration,
                (Object){.from = event->data, .count = 1, .plan = plan, .name = event->name},
                HEAP_ENGINE);
        }
    }
}

static void list_variables(Migration *migration) {
    const Library *old = migration->old, *now = migration->new;
    VEC_EACH (old->info->symbols, symbol) {
        if (!symbol->type) {
            continue;
        }
        const Symbol *match = debug_symbol_match(now->info, old->info, symbol);
        Object object = {
            .from = old->base + symbol->address,
            .to = match ? now->base + match->address : NULL,
            .count = 1,
            .plan = plan_for(migration->plans, symbol->type, (match ? match : symbol)->type),
            .name = symbol->name,
            .is_const = symbol->is_const || (match && match->is_const),
            .is_variable = true};
        if (match) {
            object.old_initial = old->initial[symbol - old->info->symbols.items];
            object.new_initial = now->initial[match - now->info->symbols.items];
        } else if (!symbol->is_const) {
            migration_note(migration, "the variable %s is gone from %s", symbol->name,
                           symbol->file);
        }
        vec_push(migration->objects, object);
    }
}

static int compare_objects(const void *a, const void *b) {
    return COMPARE((uintptr_t)(*(const Object *const *)a)->from,
                   (uintptr_t)(*(const Object *const *)b)->from);
}

static void convert_objects(Migration *migration) {
    VEC_EACH (migration->objects, object) {
        if (object->to != object->from) {
            vec_push(migration->moving, object);
        }
    }
    vec_sort(migration->moving, compare_objects);
    VEC_EACH (migration->objects, object) {
        if (!object->to || object->is_const) {
            continue;
        }
        size_t size = object->plan->to->size * object->count;
        char *into =
            object->to == object->from ? migration->staging.items + object->staged : object->to;
        if (object->new_initial) {
            memcpy(into, object->new_initial, size);
        } else if (size) {
            memset(into, 0, size);
        }
        migrate_object(migration, object, into);
    }
}

// Notes where a pointer of the engine's will lead. False if that is gone; it is then set to NULL.
static bool patch(Migration *migration, void *at, const CType *target) {
    void *old = NULL;
    memcpy(&old, at, sizeof old);
    void *value = old;
    bool found = migrate_pointer(migration, &value, target);
    if (value != old || !found) {
        vec_push(migration->patches, (Patch){at, found ? value : NULL});
    }
    return found;
}

static void patch_callback(Migration *migration, void *at, const char *what) {
    static const CType function = {.kind = C_FUNCTION, .name = ""};
    const char *old = NULL;
    memcpy(&old, at, sizeof old);
    if (!patch(migration, at, &function)) {
        const Symbol *symbol = library_symbol_at(migration->old, old);
        migration_note(migration, "the function %s is gone, so its %s are cancelled",
                       symbol ? symbol->name : "that was to be called", what);
    }
}

static void patch_engine(Migration *migration) {
    static const CType whole = {.kind = C_VOID, .name = ""};
    for (NodeIndex index = 1; index < world->slots.count; index++) {
        for (uint32_t i = 0; node_at(index) && i < part_count(index); i++) {
            patch(migration, &part_at(index, i)->data, &whole);
        }
    }
    VEC_EACH (world->events, event) {
        patch(migration, &event->data, &whole);
    }
    VEC_EACH (world->timers, timer) {
        patch_callback(migration, &timer->fn, "timers");
    }
    VEC_EACH (world->channels, channel) {
        VEC_EACH (channel->listeners, listener) {
            patch_callback(migration, &listener->fn, "listeners");
        }
    }
}

// Listeners name their script by its position, which changes when one before it goes.
static void drop_lost_scripts(const Fate *fates) {
    VEC_EACH (world->channels, channel) {
        VEC_EACH (channel->listeners, listener) {
            uint32_t old_part = lt_ref_get(listener->node) ? listener->part : 0;
            for (uint32_t i = 1; i <= old_part; i++) {
                bool is_lost = !part_at(listener->node.index, i)->data;
                listener->part -= is_lost;
                listener->fn = is_lost && i == old_part ? NULL : listener->fn;
            }
        }
    }
    VEC_EACH (world->slots, slot) {
        const Type *kind = slot->kind.data ? fates[slot->kind.type].type : NULL;
        if (kind) {
            slot->kind.type = kind->id;
            vec_filter(slot->scripts, script, script->data);
        }
    }
}

static void commit(Migration *migration, const Fate *fates) {
    VEC_EACH (migration->patches, each) {
        memcpy(each->at, &each->value, sizeof each->value);
    }
    VEC_EACH (migration->objects, object) {
        size_t size = object->plan->to->size * object->count;
        if (object->to == object->from && size) {
            memcpy(object->to, migration->staging.items + object->staged, size);
        } else if (object->to != object->from && !object->is_variable) {
            heap_free(object->from);
        }
    }
    drop_lost_scripts(fates);
    types = migration->new->types;
    tree_revision++;
}

static void roll_back(const Migration *migration) {
    VEC_EACH (migration->objects, object) {
        if (object->to != object->from && !object->is_variable) {
            heap_free(object->to);
        }
    }
}

bool migrate(const Library *from, const Library *to, MigrationReport *report) {
    *report = (MigrationReport){.notes = g_ptr_array_new_with_free_func(g_free),
                                .holds = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal), plans = plans_new();
    g_autofree Fate *fates = g_new0(Fate, from->types->by_id.count);
    Migration migration = {.old = from, .new = to, .report = report, .said = said, .plans = plans};

    list_parts(&migration, fates);
    list_events(&migration);
    list_variables(&migration);
    UntypedList untyped = migrate_list_blocks(&migration);
    convert_objects(&migration);
    patch_engine(&migration);
    VEC_EACH (untyped, each) {
        migrate_check_untyped(&migration, *each);
    }
    if (report->holds->len) {
        roll_back(&migration);
    } else {
        commit(&migration, fates);
    }
    vec_free(untyped);
    vec_free(migration.objects);
    vec_free(migration.moving);
    vec_free(migration.patches);
    vec_free(migration.staging);
    return report->holds->len == 0;
}

void migration_report_free(MigrationReport *report) {
    g_clear_pointer(&report->notes, g_ptr_array_unref);
    g_clear_pointer(&report->holds, g_ptr_array_unref);
}
