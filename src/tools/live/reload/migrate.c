#include "tools/live/reload/migration.h"

#include "runtime/world/invariants.h"
#include "tools/live/reflect/placeholder.h"
#include "tools/live/reflect/scalar.h"

#include <assert.h>
#include <string.h>

// What becomes of the parts of one old type.
typedef struct {
    const Type *type;
    const Plan *plan; // NULL until it is known.
    bool needs_work;  // Its defaults have changed, or it is a placeholder or was one.
} Fate;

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
    if (types_by_id(migration->new->types, old->id) == old && !old->lost_name) {
        const CType *layout = migration->old->structs[old->id];
        return (Fate){old, plan_for(migration->plans, layout, layout), false};
    }
    bool is_known = types_by_id(migration->new->types, old->id);
    if (!is_known && old->base && !types_by_id(migration->new->types, old->base->id)) {
        find_fate(migration, old->base);
    }
    const Type *now = placeholder_or_heir(migration->new, migration->old, old);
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
    if (!is_known) { // A placeholder keeps its defaults too, to tell which have changed when it is
                     // back.
        vec_push(migration->objects, (Object){.from = old->defaults,
                                              .to = now->defaults,
                                              .count = 1,
                                              .plan = plan,
                                              .name = now->lost_name,
                                              .new_initial = now->defaults,
                                              .is_placeholder = true,
                                              .needs_work = true});
    }
    return (Fate){now, plan,
                  old->lost_name || now->lost_name || !plan->same || !old->declaration ||
                      old->declaration->alignment != now->declaration->alignment ||
                      memcmp(old->defaults, now->defaults, plan->to->size) != 0};
}

// The size of the part of a kind that the running code knows.
static size_t living_size(const Type *type) {
    while (type && type->lost_name) {
        type = type->base;
    }
    return type ? type->declaration->size : 0;
}

// By old type id, for the types that any node has.
static Fate *find_fates(Migration *migration) {
    Fate *fates = g_new0(Fate, migration->old->types->by_id.count);
    for (NodeIndex index = 1; index < world->slots.count; index++) {
        migration->report->nodes += node_at(index) != NULL;
        for (uint32_t i = 0; node_at(index) && i < part_count(index); i++) {
            const Part *part = part_at(index, i);
            Fate *fate = &fates[part->type];
            *fate = fate->plan ? *fate : find_fate(migration, part_type(part));
        }
    }
    return fates;
}

typedef enum { PARTS_CHANGED, PARTS_POINTING, PARTS_ALL } PartChoice;

// PARTS_POINTING are the rest, where they may point to something that is moving.
static void list_parts(Migration *migration, const Fate *fates, PartChoice choice) {
    SCOPED_VEC VEC(Object) chosen = {0};
    for (NodeIndex index = 1; index < world->slots.count; index++) {
        for (uint32_t i = 0; node_at(index) && i < part_count(index); i++) {
            const Part *part = part_at(index, i);
            const Fate *fate = &fates[part->type];
            g_assert(fate->type);
            if (choice == PARTS_CHANGED
                    ? !fate->needs_work
                    : choice == PARTS_POINTING &&
                          (fate->needs_work || !migrate_may_point_to_moving(migration, fate->plan,
                                                                            part_data(part), 1))) {
                continue;
            }
            const Type *old = part_type(part);
            vec_push(chosen, (Object){.from = part_data(part),
                                      .count = 1,
                                      .plan = fate->plan,
                                      .name = old->lost_name ? old->lost_name : old->name,
                                      .old_initial = fate->type->lost_name ? NULL : old->defaults,
                                      .new_initial = fate->type->defaults,
                                      .is_placeholder = fate->type->lost_name,
                                      .needs_work = fate->needs_work,
                                      .base_size = living_size(fate->type),
                                      .origin = details_at(index)->origin,
                                      .type = fate->type});
        }
    }
    VEC_EACH (chosen, object) { // Only now, as the list of what is moving points into theirs.
        migration_add_to_heap(migration, *object, HEAP_ENGINE);
    }
}

const CType *event_struct(const Library *library, const Event *event) {
    const CType *type = debug_struct_named(library_info(library), event->name);
    return type && type->size == heap_block_size(event->data) ? type : NULL;
}

static void list_events(Migration *migration) {
    VEC_EACH (world->events, event) {
        const CType *from = event_struct(migration->old, event);
        const CType *to = debug_struct_named(library_info(migration->new), event->name);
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

static void note_gone(Migration *migration, SymbolPair pair) {
    const Symbol *old = pair.old;
    if (old->is_const || (pair.now && (!pair.now->is_gone || old->is_gone))) {
        return;
    }
    if (pair.now) {
        migration_note(migration, "the variable %s is gone from %s, and is kept until that is back",
                       old->name, old->file);
    } else if (!old->is_opaque) {
        migration_note(migration, "the variable %s is gone from %s", old->name, old->file);
    } else if (!old->initial ||
               memcmp(old->address, library_initial(migration->old, old), old->type->size) != 0) {
        migration_doubt(migration, "%s has changed, and nothing describes the layout of %s there",
                        old->file, old->name[0] == '.' ? "the variables" : old->name);
    }
}

// Gives whether it is in place, and all that it leads to is as it was.
static bool list_variable(Migration *migration, SymbolPair pair) {
    const Symbol *old = pair.old, *now = pair.now;
    Object object = {.from = old->address,
                     .to = now ? now->address : NULL,
                     .count = 1,
                     .plan = code_change_plan_variable(migration->change, pair),
                     .name = old->is_opaque && old->name[0] == '.' ? old->file : old->name,
                     .variable = now,
                     .is_const = old->is_const || (now && now->is_const),
                     .is_placeholder = now && now->is_gone};
    if (now && !now->is_opaque && !object.is_const && old->initial) {
        object.old_initial = library_initial(migration->old, old);
        object.new_initial = library_initial(migration->new, now);
        object.needs_work = object.plan->same && object.old_initial != object.new_initial &&
                            memcmp(object.old_initial, object.new_initial, now->type->size) != 0;
    }
    object.needs_work |= old->is_gone || object.is_placeholder;
    note_gone(migration, pair);
    vec_push(migration->objects, object);
    return object.to == object.from && !old->is_gone && !object.is_placeholder &&
           code_change_spares(migration->change, object.plan);
}

// Gives whether they are all as list_variable says, and no function that the game may hold is gone.
static bool list_changed_symbols(Migration *migration) {
    bool is_spared = true;
    VEC_EACH (migration->change->symbols, pair) {
        const Symbol *old = pair->old, *now = pair->now;
        if (old && old->type && !(migration->old->program && debug_symbol_is_declaration(old))) {
            is_spared &= list_variable(migration, *pair);
        } else if (old && !old->type) {
            char *address = now && !now->is_gone ? now->address : NULL;
            if (address != old->address &&
                (!migration->old->program || image_stub_is_taken(old->address))) {
                g_hash_table_insert(migration->functions, old->address, address);
                is_spared &= old->is_gone;
            }
            is_spared &= !(old->is_gone && address); // Something may be waiting for it.
        }
    }
    return is_spared;
}

static void list_unchanged_variables(Migration *migration, bool lists_all) {
    VEC_EACH (migration->change->unchanged, module) {
        VEC_EACH ((*module)->symbols, symbol) {
            if (!symbol->is_const && (lists_all || library_initial(migration->old, symbol) !=
                                                       library_initial(migration->new, symbol))) {
                list_variable(migration, (SymbolPair){symbol, symbol});
            }
        }
    }
}

static bool has_lost_callbacks(void) {
    bool found = vec_find(world->timers, timer, timer->lost != NULL);
    VEC_EACH (world->channels, channel) {
        VEC_EACH (channel->listeners, listener) {
            found |= listener->lost != NULL;
        }
    }
    return found;
}

static bool spares_parts(Migration *migration, const Fate *fates) {
    bool is_spared = true;
    for (uint32_t id = 0; id < migration->old->types->by_id.count; id++) {
        const Type *old = migration->old->types->by_id.items[id], *now = fates[id].type;
        is_spared &=
            !fates[id].plan || (!old->lost_name && !now->lost_name &&
                                old->declaration->alignment >= now->declaration->alignment &&
                                code_change_spares(migration->change, fates[id].plan));
    }
    return is_spared;
}

static bool is_moving(const Object *object) {
    return object->to != object->from || !object->plan->same;
}

static void index_moving(Migration *migration) {
    migration->moving.count = 0;
    VEC_EACH (migration->objects, object) {
        if (is_moving(object)) {
            vec_push(migration->moving, object);
        }
    }
    object_index_sort(&migration->moving);
}

static void convert_objects(Migration *migration) {
    index_moving(migration);
    VEC_EACH (migration->objects, object) {
        if (!object->to || object->is_const ||
            !(is_moving(object) || object->needs_work || !migration->old->program ||
              migrate_may_point_to_moving(migration, object->plan, object->from, object->count))) {
            continue;
        }
        // A variable may be going where another one still is.
        size_t size = object->plan->to->size * object->count;
        char *into = object->variable || object->to == object->from
                         ? (object->staged = g_malloc0(size + 1))
                         : object->to;
        if (object->new_initial && object->new_initial != REGION_ZEROES) {
            memmove(into, object->new_initial, size);
        }
        migrate_object(migration, object, into);
    }
}

// Where a node, a script or an event is going.
static void *destination_of(Migration *migration, void *block) {
    static const CType whole = {.kind = C_VOID, .name = ""};
    void *moved = block;
    return migrate_pointer(migration, &moved, &whole) ? moved : block;
}

// A timer or a listener whose function has gone waits for it under its name.
static void patch_callback(Migration *migration, void *at, const char **lost) {
    static const CType function = {.kind = C_FUNCTION, .name = ""};
    void *pointer = *lost ? (void *)*lost : pointer_load(at);
    if (!*lost && !g_hash_table_contains(migration->functions, pointer)) {
        return;
    }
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

static void patch_engine(Migration *migration, const Fate *fates) {
    for (NodeIndex index = 1; index < world->slots.count; index++) {
        for (uint32_t i = 0; node_at(index) && i < part_count(index); i++) {
            Part *part = part_at(index, i);
            if (!fates[part->type].plan || fates[part->type].type != part_type(part) ||
                !fates[part->type].plan->same) {
                vec_push(
                    migration->part_moves,
                    (PartMove){part, heap_offset_of(destination_of(migration, part_data(part)))});
            }
        }
    }
    VEC_EACH (world->events, event) {
        vec_push(migration->patches, (Patch){&event->data, destination_of(migration, event->data)});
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

static void free_block(void *block) {
    script_heap_contains(block) ? script_heap_free(block) : heap_free(block);
}

static void commit(Migration *migration) {
    assert(!migration->survey && !migration->report->holds->len);
    VEC_EACH (migration->patches, each) {
        memcpy(each->at, &each->value, sizeof each->value);
    }
    VEC_EACH (migration->part_moves, move) {
        move->part->at = move->to;
    }
    VEC_EACH (migration->moving, each) {
        const Object *object = *each;
        if (object->is_in_heap && object->to != object->from) {
            free_block(object->from);
        } else if (extent_contains(image_extent(AREA_LARGE), object->from)) {
            region_zero(object->from, object_old_size(object)); // Its pages go back.
        }
    }
    VEC_EACH (migration->objects, object) {
        if (object->staged) {
            assert(object->to);
            raw_copy(object->to, object->staged, object->plan->to->size * object->count);
        }
    }
    VEC_EACH (migration->change->symbols, pair) {
        if (pair->now && !pair->now->is_const && (!pair->old || pair->old->is_const)) {
            library_reset_variable(migration->new, pair->now);
        }
    }
    library_activate(migration->new);
    tree_revision++;
    world_check_if_wanted();
}

static void roll_back(const Migration *migration) {
    VEC_EACH (migration->objects, object) {
        if (object->is_in_heap && object->to && object->to != object->from) {
            free_block(object->to);
        }
    }
}

static Migration begin(const Library *from, Library *to, MigrationReport *report) {
    *report = (MigrationReport){.notes = g_ptr_array_new_with_free_func(g_free),
                                .holds = g_ptr_array_new_with_free_func(g_free)};
    CodeChange *change = code_change_new(from, to);
    return (Migration){from,
                       to,
                       change,
                       change->plans,
                       .report = report,
                       .said = g_hash_table_new(g_str_hash, g_str_equal),
                       .functions = g_hash_table_new(NULL, NULL)};
}

static void end(Migration *migration) {
    VEC_EACH (migration->objects, object) {
        g_free(object->staged);
    }
    vec_free(migration->objects);
    vec_free(migration->moving);
    vec_free(migration->patches);
    vec_free(migration->part_moves);
    g_hash_table_unref(migration->functions);
    g_hash_table_unref(migration->said);
    g_clear_pointer(&migration->change, code_change_free);
}

// Gives the memory in use whose type is unknown. Nodes that stay as they are matter only if they
// point to something that does not, unless they may lead to blocks or hide a changed struct.
static UntypedList list_everything(Migration *migration, const Fate *fates) {
    SCOPED_VEC ScriptBlocks blocks = script_blocks_list();
    bool needs_all = blocks.count || migration->change->structs.count || !migration->old->program;
    list_parts(migration, fates, needs_all ? PARTS_ALL : PARTS_CHANGED);
    list_events(migration);
    list_unchanged_variables(migration, true);
    UntypedList untyped = migrate_list_blocks(migration, &blocks);
    if (!needs_all) {
        index_moving(migration);
        list_parts(migration, fates, PARTS_POINTING);
    }
    return untyped;
}

Survey migration_survey(Library *library) {
    Survey survey = {0};
    g_auto(MigrationReport) report = {0};
    Migration migration = begin(library, library, &report);
    migration.survey = &survey;
    g_autofree Fate *fates = find_fates(&migration);
    list_changed_symbols(&migration);
    UntypedList untyped = list_everything(&migration, fates);
    vec_free(untyped);
    roll_back(&migration);
    survey.change = g_steal_pointer(&migration.change);
    end(&migration);
    return survey;
}

void survey_free(Survey *survey) {
    vec_free(survey->blocks);
    g_clear_pointer(&survey->change, code_change_free);
}

static int compare_starts(const void *block, const void *start) {
    return COMPARE((uintptr_t)((const SurveyedBlock *)block)->memory.start, (uintptr_t)start);
}

const SurveyedBlock *survey_block_at(const Survey *survey, const char *start) {
    uint32_t at = vec_lower_bound(survey->blocks, start, compare_starts);
    const SurveyedBlock *block = at < survey->blocks.count ? &survey->blocks.items[at] : NULL;
    return block && block->memory.start == start ? block : NULL;
}

// Since addresses stay good, an edit that changes no layout needs to know nothing of the data.
bool migrate(const Library *from, Library *to, MigrationReport *report) {
    Migration migration = begin(from, to, report);
    const CodeChange *change = migration.change;
    g_autofree Fate *fates = find_fates(&migration);
    bool is_spared = list_changed_symbols(&migration) && from->program && !change->structs.count &&
                     !change->enums.count && spares_parts(&migration, fates) &&
                     !has_lost_callbacks();
    VEC_EACH (change->doubts, doubt) {
        migration_doubt(&migration, "%s", *doubt);
    }
    SCOPED_VEC UntypedList untyped = {0};
    if (is_spared) {
        list_parts(&migration, fates, PARTS_CHANGED);
        list_unchanged_variables(&migration, false);
    } else {
        untyped = list_everything(&migration, fates);
    }
    convert_objects(&migration);
    if (!is_spared) {
        patch_engine(&migration, fates);
    }
    VEC_EACH (untyped, each) {
        migrate_untyped(&migration, *each, NULL);
    }
    report->holds->len ? roll_back(&migration) : commit(&migration);
    end(&migration);
    return report->holds->len == 0;
}

void migration_report_free(MigrationReport *report) {
    g_clear_pointer(&report->notes, g_ptr_array_unref);
    g_clear_pointer(&report->holds, g_ptr_array_unref);
    vec_free(report->unclear);
}

char *migration_describe(const char *heading, const GPtrArray *lines) {
    GString *text = g_string_new(heading);
    for (guint i = 0; i < lines->len; i++) {
        g_string_append_printf(text, "\n  %s", (const char *)lines->pdata[i]);
    }
    return g_string_free(text, FALSE);
}
