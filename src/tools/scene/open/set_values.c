// Setting and resetting a field, each as one step.
#include "tools/scene/open/open_scene_parts.h"

#include <string.h>

// Fills the gaps in a vector, and leaves off a last part that would say nothing new. A rotation
// keeps all three, as "0 48" would read like a mistake.
static Value tidy_vector(const Sheet *sheet, uint32_t node, const Type *type, const Field *field,
                         Value vector) {
    ValueSource source = FROM_DEFAULT;
    Value now = sheet_value(sheet, node, type, field, &source);
    float *parts = vector.parts;
    bool is_rotation = field->owner->built_in && g_str_equal(field->info->name, "rotation");
    if (field_float_count(field->info) < 3 || parts[2] == now.parts[2]) {
        parts[2] = NAN;
    }
    for (int i = 0; i < (is_rotation ? 3 : 2); i++) {
        parts[i] = isnan(parts[i]) ? now.parts[i] : parts[i];
    }
    bool may_lack_y = source == FROM_SHEET && sheet_spelling(sheet) == SPELLING_TOML &&
                      !type->is_script && field == type_field(type, "position", true);
    if (may_lack_y && isnan(parts[2]) && parts[1] == now.parts[1]) {
        parts[1] = NAN;
    }
    return vector;
}

// An instance adds groups, so those of its component are not written again.
static Value own_groups(const Sheet *sheet, uint32_t node, const char *groups) {
    Row bare = *sheet_row(sheet, node);
    bare.node = &(DocNode){0};
    const char *had = lt_intern(" %s ", sheet_value_of(&bare, NULL, &key_group, NULL).text);
    g_auto(GStrv) names = g_strsplit_set(groups, " \t\r\n,;", -1);
    const char *own = "";
    for (char **name = names; *name; name++) {
        if (**name && !strstr(had, lt_intern(" %s ", *name))) {
            own = lt_intern("%s%s%s", own, *own ? " " : "", *name);
        }
    }
    return value_of_text(own);
}

static bool check_field(const Sheet *sheet, uint32_t node, const Type **type, const Field **field,
                        Problems *problems) {
    return sheet_check_node(sheet, node, problems) &&
           (sheet_refresh_field(sheet_row(sheet, node), type, field) ||
            sheet_refuse(sheet, node, problems, "'%s' has no field '%s'; choose another",
                         sheet_name(sheet, node), (*field)->info->name));
}

static void announce(Sheet *sheet, uint32_t node, const Type *type, const Field *field,
                     const Value *value) {
    if (sheet->listener.setting) {
        sheet->listener.setting(sheet->listener.user, sheet, node, type, field, value);
        sheet->untold |= SHEET_VALUES; // Should it fail, the view is to show the old one again.
    }
}

bool sheet_set(Sheet *sheet, uint32_t node, const Type *type, const Field *field,
               const Value *value, Problems *problems) {
    if (!check_field(sheet, node, &type, &field, problems)) {
        return false;
    }
    if (field == &key_name && value->kind == VALUE_TEXT) {
        return sheet_rename(sheet, node, value->text, problems);
    }
    EditValue edit = {field, *value};
    if (value->kind == VALUE_VECTOR && field_float_count(field->info) > 1) {
        edit.value = tidy_vector(sheet, node, type, field, *value);
    } else if (field == &key_group && value->kind == VALUE_TEXT) {
        edit.value = own_groups(sheet, node, value->text);
        if (!*edit.value.text) {
            return sheet_reset(sheet, node, type, field, problems);
        }
    }
    announce(sheet, node, type, field, value);
    if (sheet->gestures.count) {
        return sheet_write(sheet, node, type, edit, problems);
    }
    sheet_begin(sheet, lt_intern("Set %s", field->info->name));
    return sheet_finish(sheet, sheet_write(sheet, node, type, edit, problems));
}

bool sheet_reset(Sheet *sheet, uint32_t node, const Type *type, const Field *field,
                 Problems *problems) {
    if (!check_field(sheet, node, &type, &field, problems)) {
        return false;
    }
    if (field == &key_name) {
        return sheet_rename(sheet, node, "", problems);
    }
    if (edit_batch_has(sheet->batch, sheet_row(sheet, node)->node)) {
        sheet_settle(sheet);
    }
    Edit edit = {EDIT_UNSET, node, type, .values = &(EditValue){.field = field}, .count = 1};
    if (sheet->gestures.count) {
        sheet->batch = sheet->batch ? sheet->batch : edit_batch_new(sheet->document);
        return edit_batch_add(sheet->batch, sheet_row(sheet, node)->node, &edit) ||
               sheet_edit(sheet, &edit, NULL, problems);
    }
    sheet_begin(sheet, lt_intern("Reset %s", field->info->name));
    return sheet_finish(sheet, sheet_edit(sheet, &edit, NULL, problems));
}
