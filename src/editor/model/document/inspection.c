#include "editor/model/document/inspection.h"

#include "runtime/types/value_text.h"
#include "tools/scene/convert.h"

#include <string.h>

const Type *inspection_kind(const OpenScene *scene, const Numbers *nodes) {
    const Type *kind = open_scene_kind(scene, nodes->items[0]);
    VEC_EACH (*nodes, node) {
        while (kind->base && !type_is(open_scene_kind(scene, *node), kind)) {
            kind = kind->base;
        }
    }
    return kind;
}

static bool has_script(const OpenScene *scene, uint32_t node, const char *name) {
    SCOPED_VEC SceneScripts scripts = open_scene_scripts(scene, node);
    vec_filter(scripts, script, text_same_name(script->name, name));
    return scripts.count;
}

SceneScripts inspection_scripts(const OpenScene *scene, const Numbers *nodes) {
    SceneScripts shared = open_scene_scripts(scene, nodes->items[0]);
    for (uint32_t i = 1; i < nodes->count; i++) {
        vec_filter(shared, script, has_script(scene, nodes->items[i], script->name));
    }
    return shared;
}

static void add_value(GString *out, const LtField *field, const Value *value) {
    switch (value->kind) {
    case VALUE_TEXT:
        g_string_append(out, value->text);
        break;
    case VALUE_VECTOR:
        for (uint32_t i = 0; i < field->size_ / sizeof(float) && isfinite(value->parts[i]); i++) {
            g_string_append_printf(out, "%s%s", i ? " " : "",
                                   number_print(value->parts[i], true).text);
        }
        break;
    case VALUE_LIST:
        for (uint32_t i = 0; i < value->count; i++) {
            add_value(g_string_append(out, i ? "; " : ""), field, &value->items[i]);
        }
        // Without a semicolon, its spaces would part it into several.
        g_string_append(out, value->count == 1 && value->items[0].kind == VALUE_TEXT &&
                                     strchr(out->str, ' ')
                                 ? ";"
                                 : "");
        break;
    default:
        g_string_append(out, value_print(field, value).text);
    }
}

char *value_text(const LtField *field, const Value *value) {
    g_autoptr(GString) out = g_string_new(NULL);
    add_value(out, field, value);
    return g_utf8_make_valid(out->str, -1);
}

// A kind has a copy of each of its bases' fields, and may describe one afresh.
static const Field *field_of(const Inspected *inspected, uint32_t node, const Type **type) {
    const Field *field = inspected->field;
    *type = inspected->script ? inspected->script : open_scene_kind(inspected->scene, node);
    return field->owner ? type_field(*type, field->info->name, field->owner->built_in) : field;
}

static Value value_at(const Inspected *inspected, uint32_t node, ValueSource *source) {
    const Type *type = NULL;
    const Field *field = field_of(inspected, node, &type);
    return open_scene_value(inspected->scene, node, type, field, source);
}

static const LtField coordinate = {
    .type_ = LT_VALUE_FLOAT, .size_ = sizeof(float), .min = -HUGE_VAL, .max = HUGE_VAL};

char *inspection_text(const Inspected *inspected, int part) {
    char *shared = NULL;
    VEC_EACH (*inspected->nodes, node) {
        SCOPED_VALUE value = value_at(inspected, *node, NULL);
        char *text =
            part < 0 ? value_text(inspected->field->info, &value)
                     : value_text(&coordinate, &(Value){VALUE_NUMBER, .number = value.parts[part]});
        bool differs = shared && !g_str_equal(shared, text);
        g_free(shared);
        shared = text;
        if (differs) {
            g_clear_pointer(&shared, g_free);
            break;
        }
    }
    return shared;
}

ValueSource inspection_source(const Inspected *inspected) {
    ValueSource nearest = FROM_DEFAULT;
    for (uint32_t i = 0; i < inspected->nodes->count && nearest != FROM_SCENE; i++) {
        ValueSource source = FROM_DEFAULT;
        Value value = value_at(inspected, inspected->nodes->items[i], &source);
        value_free(&value);
        nearest = MAX(nearest, source);
    }
    return nearest;
}

static bool set_one(const Inspected *inspected, uint32_t node, int part, const Value *typed,
                    Problems *problems) {
    Value value = *typed;
    if (part >= 0) {
        value = value_at(inspected, node, NULL);
        value.parts[part] = (float)typed->number;
        for (int i = part + 1; i < 3; i++) {
            value.parts[i] = NAN;
        }
    }
    const Type *type = NULL;
    const Field *field = field_of(inspected, node, &type);
    return open_scene_set(inspected->scene, node, type, field, &value, problems);
}

bool inspection_set(const Inspected *inspected, int part, const char *text, Problems *problems) {
    const LtField *info = inspected->field->info;
    SCOPED_VALUE typed = {0};
    bool ok = convert_value(&(Syntax){.kind = SYNTAX_TEXT, .text = text},
                            part < 0 ? info : &coordinate, info->name, &typed, problems);
    open_scene_begin(inspected->scene, lt_intern("Set %s", info->name));
    for (uint32_t i = 0; ok && i < inspected->nodes->count; i++) {
        ok = set_one(inspected, inspected->nodes->items[i], part, &typed, problems);
    }
    open_scene_end(inspected->scene, ok);
    return ok;
}

bool inspection_reset(const Inspected *inspected, Problems *problems) {
    bool ok = true;
    open_scene_begin(inspected->scene, lt_intern("Reset %s", inspected->field->info->name));
    for (uint32_t i = 0; ok && i < inspected->nodes->count; i++) {
        const Type *type = NULL;
        const Field *field = field_of(inspected, inspected->nodes->items[i], &type);
        ok = open_scene_reset(inspected->scene, inspected->nodes->items[i], type, field, problems);
    }
    open_scene_end(inspected->scene, ok);
    return ok;
}

static bool set_first_script(OpenScene *scene, uint32_t node, const char *script,
                             Problems *problems) {
    SCOPED_VEC SceneScripts scripts = open_scene_scripts(scene, node);
    const char *first = scripts.count ? text_intern(scripts.items[0].name) : NULL;
    if (script && has_script(scene, node, script)) {
        return open_scene_move_script(scene, node, script, 0, problems);
    }
    return (!first || open_scene_remove_script(scene, node, first, problems)) &&
           (!script || (open_scene_add_script(scene, node, script, problems) &&
                        open_scene_move_script(scene, node, script, 0, problems)));
}

bool inspection_set_first_script(OpenScene *scene, const Numbers *nodes, const char *script,
                                 Problems *problems) {
    bool ok = true;
    open_scene_begin(scene, "Set script");
    for (uint32_t i = 0; ok && i < nodes->count; i++) {
        ok = set_first_script(scene, nodes->items[i], script, problems);
    }
    open_scene_end(scene, ok);
    return ok;
}
