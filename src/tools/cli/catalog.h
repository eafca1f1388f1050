// What `lathe catalog` lists, and its two ways of writing it.
#pragma once

#include "runtime/types/type.h"
#include "tools/project/scene_index.h"

typedef VEC(const Type *) Types;

typedef struct {
    SceneFile file;
    bool is_component, is_valid;
    int *counts; // By type id.
} CatalogFile;

typedef struct {
    Types all;     // By category, then by name.
    Types updated; // Those with an `update` hook, by order.
    Types drawn;   // Those with a `draw` hook, by layer.
    VEC(CatalogFile) files;
} Catalog;

void catalog_write_text(const Catalog *catalog, GString *out);
void catalog_write_json(const Catalog *catalog, GString *out);

const char *catalog_category(const Type *type);
const char *catalog_field_type(const LtField *field); // "float", "image", "enum" and so on.
