// What the two halves of compiling a map share.
#pragma once

#include "tools/scene/compile/compiler.h"

// A ref that names an object by its id in Tiled.
typedef struct {
    Reference from;
    const char *id;
} ObjectLink;

typedef struct {
    Compiler *compiler;
    const char *path;
    GHashTable *classes; // What each interned class has been found to name.
    GHashTable *objects; // Each id's node.
    VEC(ObjectLink) links;
} MapCompiler;

// compile_map_nodes.c. Fields here are built-in ones. Adding gives NO_NODE once there are too many.

uint32_t map_add_node(Compiler *compiler, const DocNode *written, const char *name,
                      uint32_t parent);
uint32_t map_add_built_in(Compiler *compiler, const char *kind, const char *name, Place place,
                          uint32_t parent);
const Setting *map_setting(const BlueprintNode *node, const char *field); // The last, or NULL.
Value map_value(const BlueprintNode *node, const char *field);            // Or the default.
void map_set(Compiler *compiler, uint32_t index, const char *field, Value value);
void map_place(Compiler *compiler, uint32_t index, const TmxItem *item); // And tints and hides it.

// Adds a built-in script unless the node has it, and sets one of its fields.
void map_set_script(Compiler *compiler, uint32_t index, const char *script, const char *field,
                    Value value);

static inline Value map_vector(LtVec2 vector) {
    return (Value){VALUE_VECTOR, .parts = {vector.x, vector.y, NAN}};
}

// compile_map_objects.c

void map_add_object(MapCompiler *map, const TmxItem *object, uint32_t parent);

// compile_map_properties.c

// Sets fields and adds scripts. Unless `strict`, only what a plain Node has is set, and the other
// properties are passed over.
void map_apply_properties(MapCompiler *map, uint32_t index, const TmxItem *item, bool strict);
void map_add_script(Compiler *compiler, uint32_t index, const Type *script);
void map_link_objects(MapCompiler *map); // Once they all have their nodes.
