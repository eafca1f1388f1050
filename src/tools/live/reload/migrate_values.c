// Converting one object, value by value.
#include "runtime/nodes/animation/tweens.h"
#include "runtime/world/spawn.h"
#include "tools/live/reflect/scalar.h"
#include "tools/live/reload/migration.h"

#include <string.h>

// One value of the object, on both sides. The initial values are both there or both NULL.
typedef struct Spot {
    const char *from, *old_initial, *new_initial;
    char *to;
    const struct Spot *outer;
    const char *name;                   // NULL for an array's item.
    const CMember *from_bits, *to_bits; // Of a member, which may be a bit-field.
    bool is_coordinate;                 // Of a vector or a colour.
} Spot;

typedef struct {
    Migration *migration;
    const Object *object;
    const char *start; // Of the new bytes.
} Walk;

static void convert(const Walk *walk, const Plan *plan, const Spot *spot);

static const char *path_of(const Spot *spot) {
    if (!spot->outer) {
        return spot->name;
    }
    return !spot->name            ? lt_intern("%s[]", path_of(spot->outer))
           : spot->name[0] == '#' ? path_of(spot->outer)
                                  : lt_intern("%s.%s", path_of(spot->outer), spot->name);
}

static Spot inside(const Spot *spot, size_t from_offset, size_t to_offset, const char *name) {
    return (Spot){.from = spot->from + from_offset,
                  .old_initial = spot->old_initial ? spot->old_initial + from_offset : NULL,
                  .new_initial = spot->old_initial ? spot->new_initial + to_offset : NULL,
                  .to = spot->to + to_offset,
                  .outer = spot,
                  .name = name};
}

static bool scene_has_set(const Walk *walk, const Spot *spot) {
    const Object *object = walk->object;
    size_t offset = (size_t)(spot->to - walk->start);
    for (uint32_t i = 0; object->origin && i < object->origin->settings.count; i++) {
        const Setting *setting = &object->origin->settings.items[i];
        const LtField *field = setting_field(setting, object->type);
        if (!field) {
            continue;
        }
        size_t within = offset - field->offset_;
        bool omitted = setting->value.kind == VALUE_VECTOR && within < field->size_ &&
                       isnan(setting->value.parts[within / sizeof(float)]);
        if ((within < (size_t)field->size_ * MAX(field->capacity_, 1) && !omitted) ||
            (field->capacity_ && offset == field->count_offset_)) {
            return true;
        }
    }
    return false;
}

// Called for a value that still is its old default, where that has changed.
static bool takes_new_default(const Walk *walk, const Spot *spot) {
    if (scene_has_set(walk, spot)) {
        return false;
    }
    migration_note(walk->migration, "%s takes its new %s",
                   path_of(spot->is_coordinate ? spot->outer : spot),
                   walk->object->variable ? "initial value" : "default");
    return true;
}

// NULL for an item of an array.
static const char *key_of(const Walk *walk, const Spot *spot) {
    const Symbol *variable = walk->object->variable;
    return !spot->outer ? (variable ? key_of_variable(variable) : NULL)
           : spot->name ? lt_intern(".%s", spot->name)
                        : NULL;
}

static void doubt_enum(const Walk *walk, const Spot *spot) {
    migration_doubt(walk->migration, "%s may depend on the numbers of an enum that has changed",
                    path_of(spot));
}

// Numbers.

static void convert_number(const Walk *walk, const Plan *plan, const Spot *spot) {
    long double old = scalar_load(plan->from, spot->from, spot->from_bits), number = old;
    const char *lost = plan_renumber(plan->values ? plan->values : plan, &number);
    if (plan->is_ambiguous && (lost || number != old)) {
        doubt_enum(walk, spot);
    }
    if (lost) {
        migration_note(walk->migration, "%s was %s, which is gone, so it starts afresh",
                       path_of(spot), lost);
        return;
    }
    if (old != 0 && !plan->same && plan->from->kind == C_ENUM && plan->to->kind == C_ENUM &&
        !scalar_enumerator(plan->from, old)) {
        migration_note(walk->migration,
                       "%s is no enumerator, so it keeps its number in a changed enum",
                       path_of(spot));
    }
    long double fitted = scalar_fit(plan->to, spot->to_bits, number);
    if (spot->old_initial && scalar_load(plan->from, spot->old_initial, spot->from_bits) == old) {
        // A default that was left out stays zero, whichever enumerator comes first now.
        long double initial = scalar_load(plan->to, spot->new_initial, spot->to_bits);
        if ((initial != 0 || old != 0) && initial != fitted && takes_new_default(walk, spot)) {
            return;
        }
    }
    if (fitted != number && plan->to->kind != C_FLOAT) {
        migration_note(walk->migration, "%s was rounded to fit its new type", path_of(spot));
    }
    scalar_store(plan->to, spot->to, spot->to_bits, fitted);
}

// Pointers.

static bool is_weak(const Walk *walk, const CType *pointer) {
    return (pointer->target->kind == C_FLOAT || pointer->target->kind == C_INTEGER) &&
           !pointer->is_to_const && tweens_point_weakly_from(walk->object->plan->from->name);
}

// The address of a table's first row may be meant as that of the table.
static bool stays_at_start(const Walk *walk, const Spot *spot, const void *old) {
    const Object *table = object_at(&walk->migration->moving, old);
    while (spot->outer && !spot->name) {
        spot = spot->outer;
    }
    return table && table->from == old && table->to && table->plan->rows && table->plan->rows[0] &&
           key_of(walk, spot) &&
           code_change_is_subscripted(walk->migration->change, key_of(walk, spot));
}

static void convert_pointer(const Walk *walk, const Plan *plan, const Spot *spot) {
    void *old = pointer_load(spot->from), *pointer = old;
    const CType *target = plan->from->target;
    bool found = migrate_pointer(walk->migration, &pointer, target);
    if (stays_at_start(walk, spot, old)) {
        pointer = object_at(&walk->migration->moving, old)->to;
        found = true;
    }
    if (plan->is_ambiguous && script_heap_contains(old)) {
        doubt_enum(walk, spot);
    }
    if (is_weak(walk, plan->from)) {
        pointer = found && !migrate_number_is_retyped(walk->migration, old) ? pointer : NULL;
        memcpy(spot->to, &pointer, sizeof pointer);
        return;
    }
    if (spot->old_initial && old == pointer_load(spot->old_initial)) {
        const void *initial = pointer_load(spot->new_initial);
        bool same_text =
            found && target->is_char && pointer && initial && !strcmp(pointer, initial);
        bool is_label = extent_contains(image_extent(AREA_CODE), initial); // As `&&next` gives.
        if (!found || pointer == initial || same_text || is_label ||
            takes_new_default(walk, spot)) {
            return;
        }
    }
    const Symbol *symbol = found ? NULL : library_symbol_at(walk->migration->old, old);
    const char *name = symbol ? symbol->name : !found && text_is_interned(old) ? old : NULL;
    bool is_read =
        !walk->object->is_placeholder || (size_t)(spot->to - walk->start) < walk->object->base_size;
    if (!found && is_read) {
        const Object *within = object_at(&walk->migration->moving, old);
        bool is_part = within && within->to, has_name = name && !(symbol && symbol->is_opaque);
        (has_name && !is_part ? migration_hold : migration_doubt)(
            walk->migration, "%s points to %s%s, which the new code does not have", path_of(spot),
            has_name && is_part ? "a part of " : "", has_name ? name : "a field or unnamed data");
    } else if (!found && !(pointer = (void *)migrate_pointer_name(walk->migration, old, target))) {
        migration_note(walk->migration, "%s pointed to something that is gone, and is now null",
                       path_of(spot));
    }
    memcpy(spot->to, &pointer, sizeof pointer);
}

// Nothing says which member of a union is in use. But no number or text looks like the address of
// something that is moving, so one that does is followed.
static void convert_union_pointers(const Walk *walk, const Plan *plan, const Spot *spot) {
    if (plan->kind == PLAN_POINTER) {
        void *old = pointer_load(spot->from), *pointer = old;
        bool is_done = pointer_load(spot->to) != old;
        if (!is_done && migrate_pointer(walk->migration, &pointer, plan->from->target)) {
            memcpy(spot->to, &pointer, sizeof pointer);
        }
    }
    for (size_t i = 0; plan->kind == PLAN_ARRAY && plan->has_pointers && i < plan->from->count;
         i++) {
        Spot item = inside(spot, i * plan->item->from->size, i * plan->item->from->size, NULL);
        convert_union_pointers(walk, plan->item, &item);
    }
    VEC_EACH (plan->members, member) {
        Spot inner = inside(spot, member->from->offset, member->from->offset, member->from->name);
        convert_union_pointers(walk, member->plan, &inner);
    }
}

// Everything else.

static bool is_zero(const char *bytes, size_t size) {
    return size == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}

static bool is_initial(const Spot *spot, size_t size) {
    return spot->old_initial ? memcmp(spot->from, spot->old_initial, size) == 0
                             : is_zero(spot->from, size);
}

// Text, unions and the like have one default for all their bytes.
static bool keeps_bytes(const Walk *walk, const Plan *plan, const Spot *spot) {
    size_t size = MIN(plan->from->size, plan->to->size);
    if (spot->old_initial && is_initial(spot, plan->from->size) &&
        (memcmp(spot->old_initial, spot->new_initial, size) == 0 ||
         (plan->has_pointers ? !scene_has_set(walk, spot) : takes_new_default(walk, spot)))) {
        return false;
    }
    memset(spot->to, 0, plan->to->size);
    memcpy(spot->to, spot->from, size);
    return true;
}

static void convert_text(const Walk *walk, const Plan *plan, const Spot *spot) {
    size_t room = plan->to->size;
    if (keeps_bytes(walk, plan, spot) && room && room < plan->from->size &&
        strnlen(spot->from, plan->from->size) >= room) {
        const char *end = NULL;
        g_utf8_validate_len(spot->to, room - 1, &end);
        memset(spot->to + (end - spot->to), 0, room - (size_t)(end - spot->to));
        migration_note(walk->migration, "%s was cut short to fit", path_of(spot));
    }
}

static void convert_array(const Walk *walk, const Plan *plan, const Spot *spot) {
    const Plan *item = plan->item;
    if (plan->from->count != plan->to->count && !plan->rows && key_of(walk, spot) &&
        !is_initial(spot, plan->from->size) &&
        code_change_has_computed_index(walk->migration->change, key_of(walk, spot))) {
        migration_doubt(walk->migration,
                        "%s has another length, and the code works out where its items are",
                        path_of(spot));
    }
    if (item->same && strcmp(item->from->name, "char") == 0) {
        convert_text(walk, plan, spot);
        return;
    }
    if (plan->is_ambiguous && !is_initial(spot, plan->from->size)) {
        doubt_enum(walk, spot);
    }
    bool has_lost = false;
    for (size_t i = 0; i < plan->from->count; i++) {
        ptrdiff_t row = plan_row(plan, i);
        Spot inner = inside(spot, i * item->from->size, (size_t)MAX(row, 0) * item->to->size, NULL);
        if (row >= 0) {
            convert(walk, item, &inner);
        } else {
            has_lost |= plan->rows ? !is_initial(&inner, item->from->size)
                                   : !is_zero(inner.from, item->from->size);
        }
    }
    if (has_lost && plan->rows) {
        migration_note(walk->migration, "%s loses the items whose names are gone", path_of(spot));
    } else if (has_lost) {
        migration_note(walk->migration, "%s keeps only its first %zu items", path_of(spot),
                       plan->to->count);
    }
}

static void convert_member(const Walk *walk, const Plan *plan, const PlanMember *member,
                           const Spot *spot) {
    Spot inner =
        inside(spot, member->from->offset, member->to ? member->to->offset : 0, member->from->name);
    inner.from_bits = member->from;
    inner.to_bits = member->to;
    inner.is_coordinate = ctype_is_vector(plan->from);
    const PlanMember *in_use = member->to && member->plan->kind == PLAN_UNSAFE &&
                                       !is_initial(&inner, member->from->type->size)
                                   ? plan_union_member(plan, member, spot->from)
                                   : NULL;
    if (in_use) {
        memset(inner.to, 0, member->to->type->size);
        inner.old_initial = NULL;
        convert_member(walk, member->plan, in_use, &inner);
    } else if (member->to) {
        convert(walk, member->plan, &inner);
    } else {
        migration_note(walk->migration, "%s is gone", path_of(&inner));
    }
}

// A pool keeps the address of its next free item in an item's first bytes, whatever they are
// declared to be.
static bool is_on_free_list(const Walk *walk, const Plan *plan, const Spot *spot) {
    const char *next = plan->from->size >= sizeof next ? pointer_load(spot->from) : NULL;
    bool is_in_pool =
        extent_contains((Extent){walk->object->from, object_old_size(walk->object)}, next)
            ? next != spot->from && (next - spot->from) % (ptrdiff_t)plan->from->size == 0
            : !spot->outer && script_heap_contains(next) &&
                  script_heap_block_at(next).start == next &&
                  script_heap_block_at(next).size == plan->from->size;
    const PlanMember *first = is_in_pool ? plan->members.items : NULL;
    return first && first->from->type->kind != C_POINTER && !first->plan->has_pointers &&
           !(first->to && !first->to->offset && first->plan->same && first->plan->has_words);
}

static void convert_struct(const Walk *walk, const Plan *plan, const Spot *spot) {
    if (!plan->same && is_on_free_list(walk, plan, spot)) {
        migration_doubt(walk->migration, "%s has changed, and holds the links of a free list",
                        path_of(spot));
    }
    VEC_EACH (plan->members, member) {
        convert_member(walk, plan, member, spot);
    }
}

// An address may be kept in an integer, in bytes or in a union.
static void follow_words(const Walk *walk, const Plan *plan, const Spot *spot) {
    Untyped untyped = {(char *)spot->from, MIN(plan->from->size, plan->to->size),
                       walk->object->name};
    if (plan->has_words && !(spot->from_bits && (spot->from_bits->bits || spot->to_bits->bits))) {
        untyped.name = walk->object->is_placeholder ? NULL : untyped.name;
        migrate_untyped(walk->migration, untyped, spot->to);
    }
}

static void convert(const Walk *walk, const Plan *plan, const Spot *spot) {
    size_t size = plan->from->size;
    bool is_bit_field = spot->from_bits && (spot->from_bits->bits || spot->to_bits->bits);
    if (plan->same && !plan->has_pointers && !is_bit_field &&
        (spot->old_initial == spot->new_initial || !spot->old_initial ||
         memcmp(spot->old_initial, spot->new_initial, size) == 0)) {
        memcpy(spot->to, spot->from, size);
        follow_words(walk, plan, spot);
        return;
    }
    switch (plan->kind) {
    case PLAN_NONE:
        migration_note(walk->migration, "%s has a type of another sort, so it starts afresh",
                       path_of(spot));
        break;
    case PLAN_NUMBER:
        convert_number(walk, plan, spot);
        follow_words(walk, plan, spot);
        break;
    case PLAN_POINTER:
        convert_pointer(walk, plan, spot);
        break;
    case PLAN_ARRAY:
        convert_array(walk, plan, spot);
        if (plan->item->kind == PLAN_NUMBER && plan->item->same && !plan->rows) {
            follow_words(walk, plan, spot);
        }
        break;
    case PLAN_STRUCT:
        convert_struct(walk, plan, spot);
        break;
    case PLAN_BYTES:
    case PLAN_UNION:
        if (keeps_bytes(walk, plan, spot)) {
            convert_union_pointers(walk, plan, spot);
            follow_words(walk, plan, spot);
        }
        break;
    case PLAN_UNSAFE:
        if (!is_initial(spot, size)) {
            migration_doubt(walk->migration,
                            "the union %s has changed, and nothing says which member is in use",
                            path_of(spot));
        }
        break;
    }
}

void migrate_object(Migration *migration, const Object *object, char *into) {
    Walk walk = {migration, object, into};
    Spot whole = {object->from, object->old_initial, object->new_initial, into,
                  .name = object->name};
    for (size_t i = 0; i < object->count; i++) {
        convert(&walk, object->plan, &whole);
        whole.from += object->plan->from->size;
        whole.to += object->plan->to->size;
    }
}
