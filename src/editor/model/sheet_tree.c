// Changing the tree.
#include "editor/model/sheet_parts.h"

bool sheet_delete(Sheet *sheet, Problems *problems) {
    Numbers tops = sheet_selected_tops(sheet);
    sheet_begin(sheet, "Delete");
    sheet_select(sheet, NULL, 0);
    bool ok = true;
    for (uint32_t i = tops.count; ok && i-- > 0;) {
        ok = sheet_edit(sheet, &(Edit){EDIT_REMOVE, .node = tops.items[i]}, NULL, problems);
        sheet_tell(sheet, SHEET_TREE);
    }
    vec_free(tops);
    return sheet_finish(sheet, ok);
}

bool sheet_rename(Sheet *sheet, uint32_t node, const char *name, Problems *problems) {
    EditValue value = {&key_name, {VALUE_TEXT, .text = text_intern(name)}};
    Edit edit = {EDIT_SET, node, sheet_kind(sheet, node), .values = &value, .count = 1};
    sheet_begin(sheet, "Rename");
    sheet_tell(sheet, SHEET_TREE);
    return sheet_finish(sheet, sheet_edit(sheet, &edit, NULL, problems));
}

#define NOT_YET sheet_refuse(sheet, NO_NODE, problems, "not yet")
#define U G_GNUC_UNUSED
bool sheet_duplicate(Sheet *sheet, Problems *problems) {
    return NOT_YET;
}
char *sheet_copy(const Sheet *sheet U) {
    return NULL;
}
bool sheet_move(Sheet *sheet, uint32_t parent U, uint32_t before U, Problems *problems) {
    return NOT_YET;
}
bool sheet_make_component(Sheet *sheet, const char *path U, Problems *problems) {
    return NOT_YET;
}
bool sheet_paste(Sheet *sheet, uint32_t parent U, const char *text U, Problems *problems) {
    return NOT_YET;
}
bool sheet_add_script(Sheet *sheet, uint32_t node U, const char *script U, Problems *problems) {
    return NOT_YET;
}
bool sheet_remove_script(Sheet *sheet, uint32_t node U, const char *script U, Problems *problems) {
    return NOT_YET;
}
bool sheet_move_script(Sheet *sheet, uint32_t node U, const char *script U, uint32_t place U,
                       Problems *problems) {
    return NOT_YET;
}
