// What has changed between two libraries that bears on state: which symbol has become which, which
// structs and enums are other than they were, and what the source says about memory whose type does
// not. It costs time in proportion to the files that have changed, unless the source has to be
// read.
#pragma once

#include "tools/live/reflect/library.h"
#include "tools/live/reload/plan.h"

typedef struct {
    const Symbol *old, *now; // Either may be NULL.
} SymbolPair;

typedef struct {
    const Library *old, *now;
    Plans *plans;
    VEC(SymbolPair) symbols;       // Of the files that have changed.
    VEC(const Module *) unchanged; // Their symbols are the same in both.
    VEC(const Plan *) structs;     // That have changed, but for those of kinds and scripts.
    VEC(const Plan *) enums;       // Lists of names in which some have other numbers.
    VEC(const Plan *) flags;       // The same for sets of bits.
    VEC(const char *) doubts;      // Why state that no type describes may have another meaning.
    struct Estimates *estimates;
} CodeChange;

CodeChange *code_change_new(const Library *old, const Library *now);
void code_change_free(CodeChange *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CodeChange, code_change_free)

// The rows of a table follow their enumerators, or else their names or contents.
const Plan *code_change_plan_variable(CodeChange *change, SymbolPair pair);

// For a pointer's target. A struct that is only declared is looked up.
const Plan *code_change_plan_target(CodeChange *change, const Plan *pointer);

// Whether all that a value can lead to through its pointers is as it was, too.
bool code_change_spares(CodeChange *change, const Plan *plan);

// Whether one number is what the other would be, if it stood for an enumerator or a set of them.
bool code_change_renumbers(const CodeChange *change, int64_t old, int64_t now);

// The rest are estimates from the source. A `key` names a variable or a member; these two make
// them.
const char *key_of_variable(const Symbol *variable);
const char *key_of_member(const CMember *member);

// A changed struct that the code may keep in the bytes at or behind that name, or else NULL.
const Plan *code_change_kept_in(CodeChange *change, const char *key);
const Plan *code_change_kept_behind(CodeChange *change, const Plan *header); // Or in its place.
const Plan *code_change_kept_by_library(CodeChange *change);
bool code_change_is_handled(CodeChange *change, const Plan *changed); // By pointer, or by its size.

bool code_change_holds_structs(CodeChange *change, const char *key); // Changed or not.
bool code_change_is_header(CodeChange *change, const CType *type);   // With other things behind it.
bool code_change_steps_past(CodeChange *change, const CType *type);  // As in `(Item *)(list + 1)`.
bool code_change_counts_bytes(CodeChange *change, const char *key);  // Of changed structs.
bool code_change_has_computed_index(CodeChange *change, const char *key);
bool code_change_is_subscripted(CodeChange *change, const char *key);
