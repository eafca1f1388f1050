// Reading and setting fields.
#include "runtime/base/log.h"
#include "tools/scene/convert.h"
#include "tools/scene/open/open_scene_parts.h"

#include <stdlib.h>
#include <string.h>

// A field's value, as each file in turn has its say.
typedef struct {
    const Type *type;
    const Field *field;
    bool kind_is_gone;
    Value value;
    ValueSource source, reading;
} Lookup;

Value value_of_text(const char *text) {
    return (Value){VALUE_TEXT, .text = text_intern(text)};
}

static Value default_item(const Type *type, const LtField *field, uint32_t item) {
    return field->type_ == LT_VALUE_REF ? value_of_text("")
                                        : field_load(field, type->defaults, item);
}

Value open_scene_default(const Type *type, const Field *field) {
    const LtField *info = field->info;
    type = type ? type : field->owner;
    if (!field->owner || !info->capacity_) {
        return field->owner ? default_item(type, info, 0) : value_of_text("");
    }
    uint32_t count = field_count(info, type->defaults);
    Value list = {VALUE_LIST, count, .items = or_die(calloc(count + 1, sizeof(Value)))};
    for (uint32_t i = 0; i < count; i++) {
        list.items[i] = default_item(type, info, i);
    }
    return list;
}

// Finds the type and field that are meant in the table of today, and for this node's own kind.
bool open_scene_refresh_field(const Row *row, const Type **type, const Field **field) {
    *type = *type && (*type)->is_script ? type_by_name((*type)->name) : row->kind;
    if (!*type || !(*field)->owner) {
        return *type != NULL;
    }
    const Field *own = type_field(*type, (*field)->info->name, (*field)->owner->built_in);
    *field = own ? own : *field;
    return own != NULL;
}

// The number of floats that a field is made of, or 0.
uint32_t field_float_count(const LtField *field) {
    bool are_floats = field->type_ == LT_VALUE_VEC2 || field->type_ == LT_VALUE_VEC3 ||
                      (field->type_ == LT_VALUE_FLOAT && field->size_ == sizeof(float));
    return are_floats && !field->capacity_ ? field->size_ / sizeof(float) : 0;
}

// A vector and a field that is a part of it give each other's values.
static void take_floats(Lookup *lookup, const Syntax *written, KeyMeaning key) {
    static const LtField coordinate = {
        .type_ = LT_VALUE_FLOAT, .size_ = sizeof(float), .min = -HUGE_VAL, .max = HUGE_VAL};
    const LtField *wanted = lookup->field->info,
                  *given = key.part < 0 ? key.field->info : &coordinate;
    uint32_t start = key.field->info->offset_ + MAX(key.part, 0) * sizeof(float);
    if (start >= wanted->offset_ + wanted->size_ || start + given->size_ <= wanted->offset_) {
        return;
    }
    lookup->source = lookup->reading;
    Value value = {0};
    SCOPED_PROBLEMS ignored = {0};
    bool is_valid = convert_value(written, given, "", &value, &ignored);
    for (uint32_t i = 0; is_valid && i < field_float_count(given); i++) {
        double number = value.kind == VALUE_VECTOR ? value.parts[i] : value.number;
        uint32_t part = (start + i * sizeof(float) - wanted->offset_) / sizeof(float);
        if (isnan(number) || part >= field_float_count(wanted)) {
            continue;
        }
        if (lookup->value.kind == VALUE_VECTOR) {
            lookup->value.parts[part] = (float)number;
        } else {
            lookup->value.number = (float)number;
        }
    }
}

static void take_groups(Lookup *lookup, const Syntax *written) {
    if (written->kind == SYNTAX_ARRAY) {
        SYNTAX_EACH (written, item) {
            take_groups(lookup, item);
        }
    } else if (written->kind == SYNTAX_STRING || written->kind == SYNTAX_TEXT) {
        g_auto(GStrv) names = g_strsplit_set(written->text, " \t\r\n,;", -1);
        for (char **name = names; *name; name++) {
            const char *had = lookup->value.text;
            if (**name && !strstr(lt_intern(" %s ", had), lt_intern(" %s ", *name))) {
                lookup->value.text = lt_intern("%s%s%s", had, *had ? " " : "", *name);
            }
        }
    }
    lookup->source = lookup->reading;
}

static void take(Lookup *lookup, const DocValue *written) {
    const Syntax *syntax = written->value;
    if (lookup->kind_is_gone && syntax->kind == SYNTAX_TEXT && !written->is_attribute) {
        return;
    }
    KeyMeaning key = key_meaning(lookup->type, written->name, written->is_attribute);
    const LtField *wanted = lookup->field->info;
    if (!key.field) {
        for (const Syntax *item = syntax->kind == SYNTAX_TABLE ? syntax->first : NULL; item;
             item = item->next) {
            const char *name = lt_intern("%s.%s", written->name, item->key);
            take(lookup, &(DocValue){.name = name, .value = item});
        }
    } else if (field_float_count(wanted) && field_float_count(key.field->info)) {
        take_floats(lookup, syntax, key);
    } else if (key.field == &key_group && lookup->field == &key_group) {
        take_groups(lookup, syntax);
    } else if (key.field->info == wanted) {
        Value value = {0};
        SCOPED_PROBLEMS ignored = {0};
        if (convert_value(syntax, wanted, "", &value, &ignored)) {
            value_free(&lookup->value);
            lookup->value = value;
        }
        lookup->source = lookup->reading;
    }
}

static void take_node(Lookup *lookup, const DocNode *node, const Component *component) {
    ValueSource reading = lookup->reading;
    if (component && component->document) {
        lookup->reading = FROM_COMPONENT;
        take_node(lookup, &component->document->root, component->inner);
        lookup->reading = reading;
    }
    const DocValues *values = lookup->type->is_script ? NULL : &node->values;
    VEC_EACH (node->scripts, script) {
        if (!values && type_as_written(script->name) == lookup->type) {
            values = &script->values;
        }
    }
    for (uint32_t i = 0; values && i < values->count; i++) {
        take(lookup, &values->items[i]);
    }
}

Value open_scene_value_of(const Row *row, const Type *type, const Field *field,
                          ValueSource *source) {
    const Type *asked = type;
    if (!row || !open_scene_refresh_field(row, &type, &field)) {
        *(source ? source : &(ValueSource){0}) = FROM_DEFAULT;
        return open_scene_default(asked, field);
    }
    Lookup lookup = {type,
                     field,
                     row->kind_is_gone && !type->is_script,
                     open_scene_default(type, field),
                     FROM_DEFAULT,
                     FROM_SCENE};
    take_node(&lookup, row->node, row->component);
    if (source) {
        *source = lookup.source;
    }
    return field == &key_name ? value_of_text(row->name) : lookup.value;
}

Value open_scene_value(const OpenScene *scene, uint32_t node, const Type *type, const Field *field,
                       ValueSource *source) {
    if (node >= scene->rows.count) {
        return open_scene_value_of(NULL, type, field, source);
    }
    if (edit_batch_has(scene->batch, open_scene_row(scene, node)->node)) {
        open_scene_flush(scene);
    }
    return open_scene_value_of(open_scene_row(scene, node), type, field, source);
}

bool open_scene_can_hold(const OpenScene *scene, uint32_t parent, const Type *kind) {
    if (parent >= scene->rows.count || (kind && kind->is_script)) {
        return false;
    }
    const Type *holder = open_scene_kind(scene, parent);
    bool has_list = kind && kind->list && types_find_list(types_current(), kind->list) == kind &&
                    !type_field(holder, kind->list, false);
    return open_scene_language(scene) == LANGUAGE_XML || has_list ||
           !type_field(holder, "nodes", false);
}

bool open_scene_can_set(const OpenScene *scene, uint32_t node, const Type *type,
                        const Field *field) {
    if (node >= scene->rows.count ||
        !open_scene_refresh_field(open_scene_row(scene, node), &type, &field)) {
        return false;
    }
    if (open_scene_language(scene) == LANGUAGE_XML) {
        return true;
    }
    if (type->is_script) {
        return !text_same_name(field->info->name, "name") &&
               !type_field(open_scene_kind(scene, node), "scripts", false);
    }
    const Field *meant = key_meaning(type, field->info->name, false).field;
    return (meant && meant->info == field->info) ||
           field->info == type_field(type, "position", true)->info;
}

bool open_scene_write(OpenScene *scene, uint32_t node, const Type *type, EditValue value,
                      Problems *problems) {
    if (edit_batch_has(scene->batch, open_scene_row(scene, node)->node)) {
        open_scene_flush(scene);
    }
    Edit edit = {EDIT_SET, node, type, .values = &value, .count = 1};
    scene->batch = scene->batch ? scene->batch : edit_batch_new(scene->document);
    if (edit_batch_add(scene->batch, open_scene_row(scene, node)->node, &edit)) {
        return true;
    }
    uint32_t scripts = open_scene_node(scene, node)->scripts.count;
    bool ok = open_scene_edit(scene, &edit, NULL, problems);
    scene->pending_changes |=
        open_scene_node(scene, node)->scripts.count != scripts ? SCENE_TREE : 0;
    return ok;
}
