// Adding a node.
#include "tools/scene/open/subtrees.h"

typedef VEC(EditValue) EditValues;

static double within(const LtField *field, double number) {
    return fmin(fmax(number, field->min), field->max);
}

// The default, brought into the field's range.
static Value valid_value(const Type *kind, const Field *field) {
    const LtField *info = field->info;
    Value value = open_scene_default(kind, field);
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
    Value usual = open_scene_value_of(row, row->kind, position, NULL);
    VEC_EACH (row->kind->fields, field) {
        KeyMeaning whole = key_vector_of(row->kind, field);
        if (whole.field == position) {
            float *part = &value.parts[whole.part];
            *part = isnan(*part) && field->info->required ? usual.parts[whole.part] : *part;
            *part = isnan(*part) ? NAN : (float)within(field->info, *part);
        }
    }
    for (int i = 1; i >= 0; i--) { // No language can leave out a part before one that is given.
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
        Value had = open_scene_value_of(row, row->kind, field, &source);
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
static const char *name_for(const OpenScene *scene, uint32_t parent, const Row *row) {
    bool must_be_unique = kind_is_named_across_scenes(row->kind);
    bool can_name = key_meaning(row->kind, "name", false).field == &key_name;
    if (open_scene_language(scene) != LANGUAGE_XML && !(must_be_unique && can_name)) {
        return NULL;
    }
    return open_scene_unused_name(scene, must_be_unique ? NO_NODE : parent, row->name, NULL);
}

static bool check_new(OpenScene *scene, uint32_t parent, const Row *row, Problems *problems) {
    if (row->component && !row->component->document) {
        return open_scene_refuse(
            scene, parent, problems,
            "the component '%s' is missing or cannot be read; correct its file",
            row->component->name);
    }
    if (open_scene_would_contain_itself(scene, row->node)) {
        return open_scene_refuse(scene, parent, problems,
                                 "this component would contain itself; add '%s' to another file",
                                 row->name);
    }
    return open_scene_can_hold(scene, parent, row->component ? NULL : row->kind) ||
           open_scene_refuse(scene, parent, problems,
                             "in this file '%s' cannot hold a %s; use an XML scene",
                             open_scene_name(scene, parent), row->name);
}

uint32_t open_scene_add(OpenScene *scene, uint32_t parent, const Type *kind, const char *component,
                        LtVec2 position, Problems *problems) {
    return open_scene_add_3d(scene, parent, kind, component, lt_vec3(position.x, position.y, NAN),
                             problems);
}

uint32_t open_scene_add_3d(OpenScene *scene, uint32_t parent, const Type *kind,
                           const char *component, LtVec3 position, Problems *problems) {
    if (!open_scene_check_node(scene, parent, problems)) {
        return NO_NODE;
    }
    if (!component && (!kind || kind->is_script || !type_by_name(kind->name))) {
        open_scene_refuse(scene, parent, problems, "the code has no such kind; choose another");
        return NO_NODE;
    }
    open_scene_flush(scene);
    if (component && !open_scene_component(scene, component)->document) { // It may be a new file.
        open_scene_forget_components(scene);
        open_scene_index(scene);
    }
    DocNode written = {.kind.text = component ? NULL : kind->name, .component.text = component};
    Row row = open_scene_describe(scene, &written);
    if (!check_new(scene, parent, &row, problems)) {
        return NO_NODE;
    }
    SCOPED_VEC EditValues values = {0};
    const char *name = name_for(scene, parent, &row);
    if (name) {
        vec_push(values, (EditValue){&key_name, {VALUE_TEXT, .text = name}});
    }
    add_position(&values, &row, position);
    add_required(&values, &row, values.count > (name != NULL));
    add_hitbox(&values, &row, !isnan(position.z));
    Edit edit = {EDIT_ADD, parent, row.kind, component, values.items, values.count};
    uint32_t added = NO_NODE;
    open_scene_begin(scene, lt_intern("Add %s", row.name));
    SCOPED_VEC NodeRefs refs = open_scene_refs(scene);
    bool ok = open_scene_edit(scene, &edit, &added, problems);
    if (ok) {
        VEC_EACH (refs, ref) {
            ref->from += ref->from >= added;
            ref->to.node += ref->to.node >= added;
        }
        ok = open_scene_mend_refs(scene, &refs, true, problems);
        open_scene_select(scene, &added, 1);
        open_scene_notify(scene, SCENE_TREE | SCENE_SELECTION);
    }
    VEC_EACH (values, value) {
        value_free(&value->value);
    }
    return open_scene_finish(scene, ok) ? added : NO_NODE;
}
