// The variables that LT_SAVED marks. They are part of the type table, so they go with their code.
#pragma once

#include "runtime/base/problems.h"

typedef struct {
    const LtSaved *info;
    Place place;
    char *initial; // Its values as the code was loaded, packed.
    int initial_count;
} SavedVariable;

typedef VEC(SavedVariable) SavedVariables; // By name.

// Takes a declaration that has no base.
void saved_add(SavedVariables *all, const LtTypeDeclaration *declaration, Problems *problems);
void saved_free(SavedVariables *all);

// How many values it has room for, how many it holds, and where one is.
size_t saved_room(const LtSaved *info);
size_t saved_count(const LtSaved *info);
void *saved_at(const LtSaved *info, size_t index);

void saved_reset(const SavedVariable *variable);
