// Adding a node.
#include "tools/scene/open/subtrees.h"

typedef VEC(EditValue) EditValues;

static double within(const LtField *field, double number) {
    return fmin(fmax(number, field->min), field->max);
}

// The default, brought into the field's range.
static Value valid_value(const Type *kind, const Field *field) {
    const LtField *info = field->info;
    Value value = sheet_default(kind, field);
    if (value.kind == VALUE_NUMBER) {
        value.number = within(info, value.number);
    } else if (value.kind == VALUE_INTEGER && field_has_choices(info)) {
        const char *const *choice = info->choices;
        while (!*choice) {
            choice++;
        }
        value = (Value){VALUE_TEXT, .text = text_intern(*choice)};
    } else if (value.kind == VALUE_INTEGER && value.integer < info->min) {
        value.integer = (int64_t)ceil(info->min);
    } else if (value.kind == VALUE_INTEGER && value.integer > info->max) {
        value.integer = (int64_t)floor(info->max);
    }
    for (int i = 0; value.kind == VALUE_VECTOR && i < 3; i++) {
        value.parts[i] = isnan(value.parts[i]) ? NAN : (float)within(info, value.parts[i]);
    }
    return value;
}

// A type may export a part of the position with a range of its own, or require it.
static void add_position(EditValues *values, const Row *row, LtVec3 wanted) {
    const Field *position = type_field(row->kind, "position", true);
    Value value = {VALUE_VECTOR, .parts = {wanted.x, wanted.y, wanted.z}};
    Value usual = sheet_value_of(row, row->kind, position, NULL);
    VEC_EACH (row->kind->fields, field) {
        KeyMeaning whole = key_vector_of(row->kind, field);
        if (whole.field == position) {
            float *part = &value.parts[whole.part];
            *part = isnan(*part) && field->info->required ? usual.parts[whole.part] : *part;
            *part = isnan(*part) ? NAN : (float)within(field->info, *part);
        }
    }
    for (int i = 1; i >= 0; i--) { // No spelling can leave out a part before one that is given.
        bool is_gap = isnan(value.parts[i]) && !isnan(value.parts[i + 1]);
        value.parts[i] = is_gap ? usual.parts[i] : value.parts[i];
    }
    if (!isnan(value.parts[0])) {
        vec_push(*values, (EditValue){position, value});
    }
}

static void add_required(EditValues *values, const Row *row, bool has_position) {
    const Field *position = type_field(row->kind, "position", true);
    VEC_EACH (row->kind->fields, field) {
        bool is_placed = field == position || key_vector_of(row->kind, field).field == position;
        ValueSource source = FROM_DEFAULT;
        Value had = sheet_value_of(row, row->kind, field, &source);
        value_free(&had);
        if (field->info->required && source == FROM_DEFAULT && !(is_placed && has_position)) {
            vec_push(*values, (EditValue){field, valid_value(row->kind, field)});
        }
    }
}

// A body without a hitbox would do nothing.
static void add_hitbox(EditValues *values, const Row *row, bool is_3d) {
    const Value flat = {VALUE_VECTOR, .parts = {64, 16, NAN}},
                cube = {VALUE_VECTOR, .parts = {1, 1, 1}};
    if (row->kind->built_in && !row->component && ((const LtNode *)row->kind->defaults)->body &&
        !kind_is_3d(row->kind)) {
        vec_push(*values, (EditValue){type_field(row->kind, "hitbox", true), is_3d ? cube : flat});
    }
}

// The name to write, or NULL. Flat files name only the nodes that something may ask for.
static const char *name_for(const Sheet *sheet, uint32_t parent, const Row *row) {
    bool must_be_unique = kind_is_named_across_scenes(row->kind);
    bool can_name = key_meaning(row->kind, "name", false).field == &key_name;
    if (sheet_spelling(sheet) != SPELLING_XML && !(must_be_unique && can_name)) {
        return NULL;
    }
    return sheet_unused_name(sheet, must_be_unique ? NO_NODE : parent, row->name, NULL);
}

static bool check_new(Sheet *sheet, uint32_t parent, const Row *row, Problems *problems) {
    if (row->component && !row->component->document) {
        return sheet_refuse(sheet, parent, problems,
                            "the component '%s' is missing or cannot be read; correct its file",
                            row->component->name);
    }
    if (sheet_would_contain_itself(sheet, row->node)) {
        return sheet_refuse(sheet, parent, problems,
                            "this component would contain itself; add '%s' to another file",
                            row->name);
    }
    return sheet_can_hold(sheet, parent, row->component ? NULL : row->kind) ||
           sheet_refuse(sheet, parent, problems,
                        "in this file '%s' cannot hold a %s; use an XML scene",
                        sheet_name(sheet, parent), row->name);
}

uint32_t sheet_add(Sheet *sheet, uint32_t parent, const Type *kind, const char *component,
                   LtVec2 position, Problems *problems) {
    return sheet_add_3d(sheet, parent, kind, component, lt_vec3(position.x, position.y, NAN),
                        problems);
}

uint32_t sheet_add_3d(Sheet *sheet, uint32_t parent, const Type *kind, const char *component,
                      LtVec3 position, Problems *problems) {
    if (!sheet_check_node(sheet, parent, problems)) {
        return NO_NODE;
    }
    if (!component && (!kind || kind->is_script || !types_find(types_current(), kind->name))) {
        sheet_refuse(sheet, parent, problems, "the code has no such kind; choose another");
        return NO_NODE;
    }
    sheet_settle(sheet);
    if (component && !sheet_component(sheet, component)->document) { // It may be a new file.
        sheet_forget_components(sheet);
        sheet_index(sheet);
    }
    DocNode written = {.kind.text = component ? NULL : kind->name, .component.text = component};
    Row row = sheet_describe(sheet, &written);
    if (!check_new(sheet, parent, &row, problems)) {
        return NO_NODE;
    }
    EditValues values = {0};
    const char *name = name_for(sheet, parent, &row);
    if (name) {
        vec_push(values, (EditValue){&key_name, {VALUE_TEXT, .text = name}});
    }
    add_position(&values, &row, position);
    add_required(&values, &row, values.count > (name != NULL));
    add_hitbox(&values, &row, !isnan(position.z));
    Edit edit = {EDIT_ADD, parent, row.kind, component, values.items, values.count};
    uint32_t added = NO_NODE;
    sheet_begin(sheet, lt_intern("Add %s", row.name));
    Links links = sheet_links(sheet);
    bool ok = sheet_edit(sheet, &edit, &added, problems);
    if (ok) {
        VEC_EACH (links, link) {
            link->from += link->from >= added;
            link->to.node += link->to.node >= added;
        }
        ok = sheet_mend_links(sheet, &links, true, problems);
        sheet_select(sheet, &added, 1);
        sheet_tell(sheet, SHEET_TREE | SHEET_SELECTION);
    }
    VEC_EACH (values, value) {
        value_free(&value->value);
    }
    vec_free(values);
    vec_free(links);
    return sheet_finish(sheet, ok) ? added : NO_NODE;
}
