// A plan says how a value of an old type becomes one of a new type. Members are matched by name.
#pragma once

#include "tools/link/debug_info.h"

typedef enum {
    PLAN_NONE,   // Nothing of the old value makes sense as the new.
    PLAN_BYTES,  // It is copied.
    PLAN_NUMBER, // It is converted; between enums, by name.
    PLAN_POINTER,
    PLAN_ARRAY,
    PLAN_STRUCT,
    PLAN_UNION,  // Every old member is as it was.
    PLAN_UNSAFE, // A union has changed. Only its tag can say which member is in use.
} PlanKind;

typedef struct Plan Plan;

typedef struct {
    const CMember *from, *to; // `to` is NULL for one that is gone.
    const Plan *plan;
} PlanMember;

struct Plan {
    const CType *from, *to;
    PlanKind kind;
    bool same;         // The same bytes mean the same thing, apart from where pointers lead.
    bool has_pointers; // In the old value.
    bool has_bytes;    // It has arrays of numbers, or a union, in which anything may lie.
    bool has_words;    // It has those, or integers that are large enough for an address.
    bool is_unaligned; // An address may lie anywhere in it: it has arrays of bytes, or is packed.
    bool is_custom;
    const Plan *item;   // Of an array.
    int *rows;          // Optional: the new index of each of its items, or -1.
    const Plan *values; // Optional: the enum that an integer stands for.
    bool is_ambiguous;  // The source does not agree about those, or they lie behind a pointer.
    VEC(PlanMember) members;
};

// Holds the plans of one reload.
typedef struct Plans Plans;

Plans *plans_new(void);
void plans_free(Plans *plans);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plans, plans_free)

// For plans made from now on: a member of the new struct `type` may have been called `was`.
void plans_rename(Plans *plans, const CType *type, const char *was, const CMember *member);

// The same for a member of any struct. A chain of these is followed.
void plans_rename_everywhere(Plans *plans, const char *was, const char *name);

// What the source says about a variable or member and the enums that have been renumbered.
typedef struct {
    const Plan *values;
    const Plan *indexes[3], *lengths[3]; // By dimension.
    bool is_ambiguous;
    bool is_mixed; // It is given plain numbers as well as enumerators.
} EnumUse;

// For plans made from now on. A member's key is its name after a dot.
void plans_use_enums(Plans *plans, const EnumUse *(*use_of)(void *user, const char *key),
                     void *user);

const Plan *plan_for(Plans *plans, const CType *from, const CType *to);
const Plan *plan_for_itself(const CType *type); // It lasts as long as the type.
const Plan *plan_for_name(Plans *plans, const CType *from, const CType *to, const char *key);
const Plan *plan_with_rows(Plans *plans, const Plan *array, int *rows); // Takes them.

// What a number of an enum's plan becomes. Gives the name of its enumerator if that is gone. A
// value with no name, such as flags, is kept, and so is one whose enumerator was only given another
// name.
const char *plan_renumber(const Plan *plan, long double *number);

static inline ptrdiff_t plan_row(const Plan *array, size_t index) {
    return array->rows ? array->rows[index] : index < array->to->count ? (ptrdiff_t)index : -1;
}

// The member in use of a union that is a member of a struct at `at`, or NULL if nothing says. A tag
// is an enum beside it, or its own first member, whose enumerator is named after a member.
const PlanMember *plan_union_member(const Plan *outer, const PlanMember *member, const char *at);

// For a struct with a flexible array member: the plan for one that fills so many bytes. Its types
// last as long as `plans`. Gives any other plan back as it is.
const Plan *plan_filling(Plans *plans, const Plan *plan, size_t size);

// An empty struct plan, for the caller to fill.
Plan *plan_custom(Plans *plans, const CType *from, const CType *to);
