// A plan says how a value of an old type becomes one of a new type. Members are matched by name.
#pragma once

#include "live/debug_info.h"

typedef enum {
    PLAN_NONE,   // Nothing of the old value makes sense as the new.
    PLAN_BYTES,  // It is copied.
    PLAN_NUMBER, // It is converted; between enums, by name.
    PLAN_POINTER,
    PLAN_ARRAY,
    PLAN_STRUCT,
    PLAN_UNION,  // Every old member is as it was.
    PLAN_UNSAFE, // A union has changed, and nobody knows which member is in use.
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
    bool is_custom;
    const Plan *item; // Of an array.
    VEC(PlanMember) members;
};

// Holds the plans of one reload.
typedef struct Plans Plans;

Plans *plans_new(void);
void plans_free(Plans *plans);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plans, plans_free)

// For plans made from now on: a member of the new struct `type` may have been called `was`.
void plans_rename(Plans *plans, const CType *type, const char *was, const CMember *member);

const Plan *plan_for(Plans *plans, const CType *from, const CType *to);

// For a struct with a flexible array member: the plan for one that fills so many bytes. Its types
// last as long as `plans`. Gives any other plan back as it is.
const Plan *plan_filling(Plans *plans, const Plan *plan, size_t size);

// An empty struct plan, for the caller to fill.
Plan *plan_custom(Plans *plans, const CType *from, const CType *to);
