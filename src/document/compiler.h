// What the stages of compiling share.
#pragma once

#include "core/type.h"
#include "document/compile.h"

// A setting that names other nodes, which may not have been compiled yet.
typedef struct {
    uint32_t node, setting;
    uint32_t scope; // The top node of the file that it was written in.
} Reference;

typedef struct {
    Blueprint *blueprint;
    ComponentSource components;
    Problems *problems;
    VEC(bool) faulty; // For each node: something in it could not be read.
    VEC(Reference) references;
    VEC(const char *) open_components;
    uint64_t expanded; // Nodes and instances met so far.
} Compiler;

// compile_values.c: adds the settings for `values` to a node. `type` is its kind or one of its
// scripts. If `partly_known`, the kind that they were written for is gone.
void compile_values(Compiler *compiler, uint32_t node, uint32_t scope, const Type *type,
                    const DocValues *values, bool partly_known);

// compile_refs.c: turns each reference's paths into nodes.
void compile_references(Compiler *compiler);

// compile_rules.c: required fields, counts, assets, and the types' own rules.
void compile_rules(Compiler *compiler, bool is_component);
