// A node's scripts.
#include "editor/model/sheet_parts.h"

static uint32_t place_of(const SheetScripts *scripts, const char *name) {
    const Type *type = types_find_written(types, name);
    for (uint32_t i = 0; i < scripts->count; i++) {
        if (text_same_name(scripts->items[i].name, type && type->is_script ? type->name : name)) {
            return i;
        }
    }
    return NO_NODE;
}

static void gather(SheetScripts *scripts, const DocNode *node, const Component *component,
                   bool is_inherited) {
    if (component && component->document) {
        gather(scripts, &component->document->root, component->inner, true);
    }
    VEC_EACH (node->scripts, script) {
        const Type *type = types_find_written(types, script->name);
        type = type && type->is_script ? type : NULL;
        if (place_of(scripts, script->name) == NO_NODE) {
            vec_push(*scripts, (SheetScript){type ? type->name : script->name, type, is_inherited});
        }
    }
}

SheetScripts sheet_scripts(const Sheet *sheet, uint32_t node) {
    SheetScripts scripts = {0};
    if (node < sheet->rows.count) {
        gather(&scripts, sheet_row(sheet, node)->node, sheet_row(sheet, node)->component, false);
    }
    return scripts;
}
