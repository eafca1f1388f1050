// A node's scripts.
#include "tools/scene/edit/edit_tree.h"
#include "tools/scene/open/open_scene_parts.h"

#include <string.h>

static uint32_t place_of(const SheetScripts *scripts, const char *name) {
    const Type *type = types_find_written(types_current(), name);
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
        const Type *type = types_find_written(types_current(), script->name);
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

// The script of that name, as sheet_scripts would list it. Its name is NULL if there is none.
static SheetScript find(const Sheet *sheet, uint32_t node, const char *name) {
    SheetScripts scripts = sheet_scripts(sheet, node);
    uint32_t place = place_of(&scripts, name);
    SheetScript found = place < scripts.count ? scripts.items[place] : (SheetScript){0};
    vec_free(scripts);
    return found;
}

// Its place among the scripts that the node itself writes.
static uint32_t written_place(const Sheet *sheet, uint32_t node, SheetScript script) {
    const DocNode *written = sheet_node(sheet, node);
    uint32_t place = 0;
    while (
        !text_same_name(written->scripts.items[place].name, script.name) &&
        !(script.type &&
          types_find_written(types_current(), written->scripts.items[place].name) == script.type)) {
        place++;
    }
    return place;
}

static bool check_own(const Sheet *sheet, uint32_t node, SheetScript script, const char *name,
                      Problems *problems) {
    if (!script.name) {
        sheet_refuse(sheet, node, problems, "'%s' has no script '%s'; choose another",
                     sheet_name(sheet, node), name);
        return false;
    }
    return !script.is_inherited ||
           sheet_refuse(sheet, node, problems,
                        "'%s' has the script '%s' from its component; change it there",
                        sheet_name(sheet, node), name);
}

static bool finish(Sheet *sheet, bool ok) {
    sheet_index(sheet);
    sheet_tell(sheet, SHEET_TREE);
    return sheet_finish(sheet, ok);
}

// One that the code lacks is taken too, as it may be new and not yet built.
bool sheet_add_script(Sheet *sheet, uint32_t node, const char *script, Problems *problems) {
    const Type *type = types_find_written(types_current(), script);
    if (!sheet_check_node(sheet, node, problems)) {
        return false;
    }
    if (!*script || script[strspn(script, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_")] ||
        (type && !type->is_script)) {
        return sheet_refuse(sheet, node, problems, "'%s' is no script; choose another", script);
    }
    if (find(sheet, node, script).name) {
        return sheet_refuse(sheet, node, problems,
                            "'%s' already has the script '%s'; choose another",
                            sheet_name(sheet, node), script);
    }
    Type missing = {.name = text_intern(script), .is_script = true};
    sheet_begin(sheet, "Add Script");
    Edit edit = {EDIT_SET, node, .type = type ? type : &missing};
    return finish(sheet, document_edit(sheet->document, &edit, NULL, problems));
}

bool sheet_remove_script(Sheet *sheet, uint32_t node, const char *script, Problems *problems) {
    SheetScript found = find(sheet, node, script);
    if (!check_own(sheet, node, found, script, problems)) {
        return false;
    }
    sheet_begin(sheet, "Remove Script");
    return finish(sheet, document_remove_script(sheet->document, node,
                                                written_place(sheet, node, found), problems));
}

bool sheet_move_script(Sheet *sheet, uint32_t node, const char *script, uint32_t place,
                       Problems *problems) {
    SheetScript found = find(sheet, node, script);
    if (!check_own(sheet, node, found, script, problems)) {
        return false;
    }
    SheetScripts scripts = sheet_scripts(sheet, node);
    g_assert(scripts.items);
    SheetScript there = scripts.items[MIN(place, scripts.count - 1)];
    vec_free(scripts);
    if (there.is_inherited) {
        return sheet_refuse(sheet, node, problems,
                            "the scripts of its component come first; choose a later place");
    }
    sheet_begin(sheet, "Move Script");
    return finish(sheet,
                  document_move_script(sheet->document, node, written_place(sheet, node, found),
                                       written_place(sheet, node, there), problems));
}
