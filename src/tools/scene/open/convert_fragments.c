// Writing nodes anew in another language, by way of a document of their own.
#include "tools/scene/convert.h"
#include "tools/scene/open/subtrees.h"

#include <string.h>

typedef struct {
    OpenScene *scene;
    Document *document;
    Problems *problems;
} Converter;

static Document *blank_document(Language language, Problems *problems) {
    const char *text = language == LANGUAGE_XML ? "<scene>\n</scene>\n" : "";
    g_autoptr(GBytes) source = g_bytes_new_static(text, strlen(text));
    return fragment_parse_scene(source, language, problems);
}

static Fragment *clip_child(const Document *document) {
    g_autoptr(Rewriter) rewriter = rewriter_open(document->syntax);
    return fragment_take(rewriter, document->root.children.items[0].source);
}

Fragment *open_scene_clip_new(const OpenScene *scene, const Edit *edit, Problems *problems) {
    g_autoptr(Document) document = blank_document(open_scene_language(scene), problems);
    return document && document_edit(document, edit, NULL, problems) ? clip_child(document) : NULL;
}

static bool refuse(const Converter *converter, const Row *row, const char *what, const char *name) {
    return open_scene_refuse(
        converter->scene, NO_NODE, converter->problems,
        "'%s' has the %s '%s', which cannot be carried to another syntax while it "
        "is unknown or faulty; correct it, or use a file of the same syntax",
        row->name, what, name);
}

static bool is_understood(const Type *type, const DocValue *written) {
    static const LtField coordinate = {
        .type_ = LT_VALUE_FLOAT, .size_ = sizeof(float), .min = -HUGE_VAL, .max = HUGE_VAL};
    KeyMeaning key = key_meaning(type, written->name, written->is_attribute);
    const Syntax *syntax = written->value;
    if (!key.field || (key.field == &key_group && syntax->kind == SYNTAX_ARRAY)) {
        bool is = key.field || (syntax->kind == SYNTAX_TABLE && syntax->first);
        for (const Syntax *item = is ? syntax->first : NULL; is && item; item = item->next) {
            const char *name =
                item->key ? lt_intern("%s.%s", written->name, item->key) : written->name;
            is = is_understood(type, &(DocValue){.name = name, .value = item});
        }
        return is;
    }
    SCOPED_VALUE value = {0};
    SCOPED_PROBLEMS ignored = {0};
    return convert_value(syntax, key.part < 0 ? key.field->info : &coordinate, "", &value,
                         &ignored);
}

void open_scene_add_written(const Row *row, const Type *type, const Field *field, EditValue *values,
                            uint32_t *count) {
    Row bare = *row;
    bare.node = &(DocNode){0};
    ValueSource source = FROM_DEFAULT;
    Value value = open_scene_value_of(row, type, field, &source);
    if (value.kind == VALUE_VECTOR &&
        value.parts[2] == open_scene_value_of(&bare, type, field, NULL).parts[2]) {
        value.parts[2] = NAN;
    }
    if (source == FROM_SCENE) {
        values[(*count)++] = (EditValue){field, value};
    } else {
        value_free(&value);
    }
}

// Makes the edit with all that `written` says.
static bool write_values(const Converter *converter, const Row *row, const DocValues *written,
                         Edit edit, uint32_t *added) {
    const Type *type = edit.type;
    VEC_EACH (*written, value) {
        if (!is_understood(type, value)) {
            return refuse(converter, row, "value", value->name);
        }
    }
    g_autofree EditValue *values = g_new0(EditValue, type->fields.count + 2);
    if (!type->is_script) {
        Row own = *row;
        own.component = NULL;
        open_scene_add_written(row, type, &key_name, values, &edit.count);
        open_scene_add_written(&own, type, &key_group, values, &edit.count);
    }
    VEC_EACH (type->fields, field) {
        if (!key_vector_of(type, field).field) {
            open_scene_add_written(row, type, field, values, &edit.count);
        }
    }
    edit.values = values;
    bool ok = document_edit(converter->document, &edit, added, converter->problems);
    for (uint32_t i = 0; i < edit.count; i++) {
        value_free(&values[i].value);
    }
    return ok;
}

static bool write_node(const Converter *converter, const DocNode *node, uint32_t parent) {
    Row row = open_scene_describe(converter->scene, node);
    if (row.kind_is_gone) {
        return refuse(converter, &row, row.component ? "component" : "kind",
                      row.component ? row.component->name : node->kind.text);
    }
    uint32_t added = 0;
    Edit add = {EDIT_ADD, parent, row.kind, .component = node->component.text};
    bool ok = write_values(converter, &row, &node->values, add, &added);
    VEC_EACH (node->scripts, script) {
        const Type *type = type_as_written(script->name);
        Type missing = {.name = script->name, .is_script = true};
        Edit set = {EDIT_SET, added, .type = type && type->is_script ? type : &missing};
        ok = ok && write_values(converter, &row, &script->values, set, NULL);
    }
    VEC_EACH (node->children, child) {
        ok = ok && write_node(converter, child, added);
    }
    return ok;
}

Fragment *open_scene_convert(OpenScene *scene, const Fragment *fragment, Language language,
                             Problems *problems) {
    SCOPED_PROBLEMS found = {0};
    g_autoptr(Document) from = fragment_read(fragment, scene->path, &found);
    bool ok = from && !found.errors;
    VEC_EACH (found.list, problem) {
        open_scene_refuse(scene, NO_NODE, problems,
                          "the nodes cannot be carried to another syntax: %s", problem->message);
    }
    g_autoptr(Document) to = ok ? blank_document(language, problems) : NULL;
    if (!to || !write_node(&(Converter){scene, to, problems}, from->root.children.items, 0)) {
        return NULL;
    }
    Fragment *converted = clip_child(to);
    g_free(converted->above);
    converted->above = fragment_comments(fragment, language);
    return converted;
}
