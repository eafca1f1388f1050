#include "live/migration.h"

#include "core/text.h"
#include "live/ghost.h"
#include "live/scalar.h"
#include "world/node.h"

#include <string.h>

// What becomes of the parts of one old type.
typedef struct {
    const Type *type;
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
    uintptr_t bits = (uintptr_t)object.from | size; // It may have come from aligned_alloc.
    size_t alignment =
        object.type ? object.type->declaration->alignment : CLAMP(bits & -bits, HEAP_ALIGNMENT, 64);
    if (object.plan->same && ((uintptr_t)object.from & (alignment - 1)) == 0) {
        object.to = object.from;
    } else if (!(object.to = heap_try_alloc(size, alignment, owner))) {
        migration_hold(migration, "%s no longer fits in the game's memory", object.name);
    }
    vec_push(migration->objects, object);
}

static const Type *level_of(const Type *type, TypeId id) {
    while (type && type->id != id) {
        type = type->base;
    }
    return type;
}

static bool same_bases(const Type *a, const Type *b) {
    for (; a && b && a->id == b->id; a = a->base, b = b->base) {
    }
    return !a && !b;
}

// When a kind gets another base, its first member is another too, and names no longer lead to the
// LtNode inside. So each level of the old struct is matched with the same level of the new.
static const Plan *plan_by_levels(Migration *migration, const Type *old, const Type *now) {
    const CType *level_struct = migration->old->structs[old->id];
    Plan *plan = plan_custom(migration->plans, level_struct, migration->new->structs[now->id]);
    for (; old; old = old->base, level_struct = level_struct->members.items[0].type) {
        const Type *level = level_of(now, old->id);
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

static const char *last_word(const char *name) {
    return strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
}

// A member may have been called by its field's former name, or by the one that it has in files.
static void list_former_names(Migration *migration, const CType *type, size_t offset,
                              const LtField *field) {
    VEC_EACH (type->members, member) {
        if (offset - member->offset >= member->type->size) {
            continue;
        }
        if (offset == member->offset && (field->capacity_ || member->type->size == field->size_)) {
            if (field->was) {
                plans_rename(migration->plans, type, last_word(field->was), member);
            }
            if (strcmp(last_word(field->name), member->name) != 0) {
                plans_rename(migration->plans, type, last_word(field->name), member);
            }
        }
        list_former_names(migration, member->type, offset - member->offset, field);
    }
}

static Fate find_fate(Migration *migration, const Type *old) {
    bool is_known = types_by_id(migration->new->types, old->id);
    if (!is_known && old->base && !types_by_id(migration->new->types, old->base->id)) {
        find_fate(migration, old->base);
    }
    const Type *now = ghost_or_heir(migration->new, migration->old, old);
    VEC_EACH (now->fields, field) {
        const LtField *info = field->info;
        if (!field->owner->built_in) {
            list_former_names(migration, migration->new->structs[now->id],
                              info->capacity_ ? info->count_offset_ : info->offset_, info);
        }
    }
    if (now->lost_name && !old->lost_name) {
        migration_note(migration,
                       "warning: the %s %s is gone, so its nodes go on %s%s until it is back",
                       old->is_script ? "script" : "kind", old->name,
                       old->is_script ? "without it" : "as ", old->is_script ? "" : now->name);
    } else if (old->lost_name && !now->lost_name) {
        migration_note(migration, "%s is back", now->name);
    }
    const Plan *plan = same_bases(old, now)
                           ? plan_for(migration->plans, migration->old->structs[old->id],
                                      migration->new->structs[now->id])
                           : plan_by_levels(migration, old, now);
    if (!is_known) { // A ghost keeps its defaults too, to tell which have changed when it is back.
        vec_push(migration->objects, (Object){.from = old->defaults,
                                              .to = now->defaults,
                                              .count = 1,
                                              .plan = plan,
                                              .name = now->lost_name,
                                              .new_initial = now->defaults,
                                              .is_variable = true,
                                              .is_ghost = true});
    }
    return (Fate){now, plan};
}

// The size of the part of a kind that the running code knows.
static size_t living_size(const Type *type) {
    while (type && type->lost_name) {
        type = type->base;
    }
    return type ? type->declaration->size : 0;
}

static void list_parts(Migration *migration) {
    g_autofree Fate *fates = g_new0(Fate, migration->old->types->by_id.count);
    for (NodeIndex index = 1; index < world->slots.count; index++) {
        migration->report->nodes += node_at(index) != NULL;
        for (uint32_t i = 0; node_at(index) && i < part_count(index); i++) {
            const Part *part = part_at(index, i);
            const Type *old = part_type(part);
            Fate *fate = &fates[old->id];
            *fate = fate->plan ? *fate : find_fate(migration, old);
            bool has_defaults = !fate->type->lost_name;
            migration_add_to_heap(migration,
                                  (Object){.from = part->data,
                                           .count = 1,
                                           .plan = fate->plan,
                                           .name = old->lost_name ? old->lost_name : old->name,
                                           .old_initial = has_defaults ? old->defaults : NULL,
                                           .new_initial = fate->type->defaults,
                                           .is_ghost = fate->type->lost_name,
                                           .base_size = living_size(fate->type),
                                           .origin = slot_at(index)->origin,
                                           .type = fate->type},
                                  HEAP_ENGINE);
        }
    }
}

const CType *event_struct(const Library *library, const Event *event) {
    const CType *type = debug_struct_named(library->info, event->name);
    return type && type->size == heap_block_size(event->data) ? type : NULL;
}

static void list_events(Migration *migration) {
    VEC_EACH (world->events, event) {
        const CType *from = event_struct(migration->old, event);
        const CType *to = debug_struct_named(migration->new->info, event->name);
        if (from) {
            const Plan *plan = plan_for(migration->plans, from, to ? to : from);
            migration_add_to_heap(
                migration,
                (Object){.from = event->data, .count = 1, .plan = plan, .name = event->name},
                HEAP_ENGINE);
        } else if (to && to->size != heap_block_size(event->data)) {
            migration_hold(migration, "a waiting event does not fit the struct %s", event->name);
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
    migration->followed = g_new0(Followed, 1 << FOLLOWED_BITS);
    uint32_t type_count = migration->new->types->by_id.count;
    g_autofree Shortcut *shortcuts = g_new0(Shortcut, type_count);
    VEC_EACH (migration->objects, object) {
        if (!object->to || object->is_const) {
            continue;
        }
        size_t size = object->plan->to->size * object->count;
        char *into = object->to;
        if (object->to == object->from) {
            object->staged = migration->staging.count;
            vec_reserve(migration->staging, object->staged + size);
            into = migration->staging.items + object->staged;
            object->is_patched =
                object->type &&
                migrate_by_patches(migration, object, &shortcuts[object->type->id], into);
            if (object->is_patched) {
                continue;
            }
            migration->staging.count += size;
        }
        if (object->new_initial) {
            memmove(into, object->new_initial, size);
        } else if (size) {
            memset(into, 0, size);
        }
        migrate_object(migration, object, into);
    }
    for (uint32_t id = 0; id < type_count; id++) {
        vec_free(shortcuts[id].pointers);
    }
}

// Notes where a node, a script or an event is going.
static void patch(Migration *migration, void **at) {
    static const CType whole = {.kind = C_VOID, .name = ""};
    void *value = *at;
    if (migrate_pointer(migration, &value, &whole) && value != *at) {
        vec_push(migration->patches, (Patch){at, value});
    }
}

// A timer or a listener whose function has gone waits for it under its name.
static void patch_callback(Migration *migration, void *at, const char **lost) {
    static const CType function = {.kind = C_FUNCTION, .name = ""};
    void *pointer = *lost ? (void *)*lost : pointer_load(at);
    bool found = migrate_pointer(migration, &pointer, &function);
    const Symbol *symbol = found ? NULL : library_symbol_at(migration->old, pointer);
    const char *key = found ? NULL : *lost ? *lost : symbol ? debug_symbol_key(symbol) : "?";
    if (!found && !*lost) {
        migration_note(
            migration,
            "warning: the function %s is gone, so its timers and listeners wait until it "
            "is back; if it has a new name, use `reload --restart`",
            key);
    }
    vec_push(migration->patches, (Patch){at, found ? pointer : (void *)lost_callback});
    if (key != *lost) {
        vec_push(migration->patches, (Patch){lost, (void *)key});
    }
}

static void patch_engine(Migration *migration) {
    for (NodeIndex index = 1; index < world->slots.count; index++) {
        for (uint32_t i = 0; node_at(index) && i < part_count(index); i++) {
            patch(migration, &part_at(index, i)->data);
        }
    }
    VEC_EACH (world->events, event) {
        patch(migration, &event->data);
    }
    VEC_EACH (world->timers, timer) {
        patch_callback(migration, &timer->fn, &timer->lost);
    }
    VEC_EACH (world->channels, channel) {
        VEC_EACH (channel->listeners, listener) {
            patch_callback(migration, &listener->fn, &listener->lost);
        }
    }
}

static void commit(Migration *migration) {
    VEC_EACH (migration->patches, each) {
        memcpy(each->at, &each->value, sizeof each->value);
    }
    VEC_EACH (migration->objects, object) {
        size_t size = object->plan->to->size * object->count;
        if (object->to == object->from && size && !object->is_patched) {
            memcpy(object->to, migration->staging.items + object->staged, size);
        } else if (object->to != object->from && !object->is_variable) {
            heap_free(object->from);
        }
    }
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

// Lists every object. Gives the memory in use whose type is unknown.
static UntypedList begin(Migration *migration) {
    *migration->report = (MigrationReport){.notes = g_ptr_array_new_with_free_func(g_free),
                                           .holds = g_ptr_array_new_with_free_func(g_free)};
    migration->said = g_hash_table_new(g_str_hash, g_str_equal);
    migration->plans = plans_new();
    list_parts(migration);
    list_events(migration);
    list_variables(migration);
    return migrate_list_blocks(migration);
}

static void end(Migration *migration, UntypedList untyped) {
    vec_free(untyped);
    vec_free(migration->objects);
    vec_free(migration->moving);
    g_free(migration->followed);
    vec_free(migration->patches);
    vec_free(migration->staging);
    g_hash_table_unref(migration->said);
    plans_free(migration->plans);
}

Survey migration_survey(Library *library) {
    Survey survey = {0};
    if (heap_next_block(NULL, HEAP_SCRIPT)) {
        g_auto(MigrationReport) report = {0};
        Migration migration = {library, library, &survey, .report = &report};
        UntypedList untyped = begin(&migration);
        roll_back(&migration);
        survey.plans = g_steal_pointer(&migration.plans);
        end(&migration, untyped);
    }
    return survey;
}

void survey_free(Survey *survey) {
    vec_free(survey->blocks);
    plans_free(survey->plans);
}

static int compare_starts(const void *block, const void *start) {
    return COMPARE((uintptr_t)((const SurveyedBlock *)block)->start, (uintptr_t)start);
}

const SurveyedBlock *survey_block_at(const Survey *survey, const char *start) {
    uint32_t at = vec_lower_bound(survey->blocks, start, compare_starts);
    const SurveyedBlock *block = at < survey->blocks.count ? &survey->blocks.items[at] : NULL;
    return block && block->start == start ? block : NULL;
}

bool migrate(const Library *from, Library *to, MigrationReport *report) {
    Migration migration = {from, to, .report = report};
    UntypedList untyped = begin(&migration);
    convert_objects(&migration);
    patch_engine(&migration);
    VEC_EACH (untyped, each) {
        migrate_check_untyped(&migration, *each);
    }
    if (report->holds->len) {
        roll_back(&migration);
    } else {
        commit(&migration);
    }
    end(&migration, untyped);
    return report->holds->len == 0;
}

void migration_report_free(MigrationReport *report) {
    g_clear_pointer(&report->notes, g_ptr_array_unref);
    g_clear_pointer(&report->holds, g_ptr_array_unref);
}

char *migration_describe(const char *heading, const GPtrArray *lines) {
    GString *text = g_string_new(heading);
    for (guint i = 0; i < lines->len; i++) {
        g_string_append_printf(text, "\n  %s", (const char *)lines->pdata[i]);
    }
    return g_string_free(text, FALSE);
}
