// What the stages of compiling share.
#pragma once

#include "tools/scene/compile/compile.h"
#include "tools/scene/keys.h"
#include "tools/scene/tiled/tmx.h"

#define NO_NODE UINT32_MAX

// A setting that names other nodes, which may not have been compiled yet.
typedef struct {
    uint32_t node, setting;
} Reference;

typedef struct {
    const char *fallback; // Its name if none is written: that of the outermost file that it tops.
    bool is_inner;        // It lies inside a component that is complete.
    bool is_from_map;
} Naming;

// An instance whose component's top node is being compiled.
typedef struct Instance {
    const DocNode *written;
    const struct Instance *outer; // If it is itself the top node of a component.
} Instance;

typedef struct {
    const char *path;
    Tmx *tmx;            // NULL if it has errors.
    TileMapData *before; // The tiles that were in use.
} OpenMap;

// A stretch of a struct that a key has set.
typedef struct {
    uint32_t start, end;
    const char *key;
    int line;
} Given;

// What a key last meant. A big file has the same few on every node.
typedef struct {
    const Type *type;
    char key[32];
    bool is_attribute;
    KeyMeaning meaning;
} KnownKey;

typedef struct Compiler {
    // Adds a node and all below it. NO_NODE once there are too many.
    uint32_t (*add_node)(struct Compiler *compiler, const DocNode *written, uint32_t parent);
    Blueprint *blueprint;
    const DocNode *top;
    uint32_t ground; // The node of the scene's model, or 0.
    ComponentSource components;
    Problems *problems;
    bool is_for_editor, has_tile_maps;
    VEC(bool) faulty;          // For each node: something in it could not be read.
    VEC(Naming) namings;       // For each node.
    VEC(Reference) references; // Not yet resolved.
    VEC(const char *) open_components;
    VEC(OpenMap) maps;
    VEC(Given) given; // Of the node or script that is being read.
    KnownKey known_keys[64];
    uint64_t expanded;  // Nodes and instances met so far.
    uint64_t text;      // Bytes of their keys and values.
    bool overflowed;    // A limit has been passed, and reported.
    GHashTable *groups; // Interned names.
    GHashTable *told;   // See compile_is_unreported.
} Compiler;

// compile_values.c: false if a problem with this piece of a component was told at an earlier
// instance.
bool compile_is_unreported(Compiler *compiler, const Syntax *source);

// compile_map.c: if the node, which is the last, is a TileMap, adds its map's layers and objects.
void compile_map(Compiler *compiler, uint32_t index, const Instance *instance);
void compile_maps_inherit(Compiler *compiler);      // Once all nodes have their values.
void compile_maps_end(Compiler *compiler, bool ok); // Unless `ok`, the old tiles stay in use.

// compile_scene_model.c: adds the scene's model, if it has one, before the root's own children. The
// second names it once every other node is there, and warns of a missing model or data file.
void compile_ground(Compiler *compiler);
void compile_ground_end(Compiler *compiler);

// compile_values.c: adds the settings for `values` to a node. `type` is its kind or one of its
// scripts. If `partly_known`, the kind that they were written for is gone.
void compile_values(Compiler *compiler, uint32_t node, const Type *type, const DocValues *values,
                    bool partly_known);

// compile_refs.c: ends the file whose nodes run from `top` to the last one, and whose references
// start at `first`. Turns their paths into nodes.
void compile_references(Compiler *compiler, uint32_t top, uint32_t first);

// compile_rules.c: required fields, counts, assets, and the types' own rules.
void compile_rules(Compiler *compiler, bool is_component);
