// Setting and removing the values of a node or script.
#include "tools/scene/convert.h"
#include "tools/scene/edit/editing.h"
#include "tools/scene/write/write_flat.h"
#include "tools/scene/write/write_xml.h"

#include <string.h>

// A place where a field, or a part of it, is given.
typedef struct {
    const Syntax *value;
    const char *key;
    int part;
    bool is_prop;
} Spot;

typedef struct {
    Spot items[8]; // More than three is an error in the file.
    uint32_t count;
} Spots;

static const char *const part_keys[] = {"x", "y", "z"};

static const DocScript *script_of(const DocNode *node, const Type *type) {
    return vec_find(node->scripts, script,
                    type_as_written(script->name) == type ||
                        text_same_name(script->name, type->name));
}

static void find_in(const Type *type, const DocValue *written, const Field *field, Spots *spots) {
    KeyMeaning key = key_meaning(type, written->name, written->is_attribute);
    if (key.field && key.field->info != field->info && key_vector_of(type, key.field).field) {
        key = key_vector_of(type, key.field);
    }
    const Syntax *value = written->value;
    if (key.field && key.field->info == field->info && spots->count < COUNT_OF(spots->items)) {
        bool is_prop = value->kind == SYNTAX_TEXT && !written->is_attribute;
        spots->items[spots->count++] = (Spot){value, written->name, key.part, is_prop};
    } else if (!key.field && value->kind == SYNTAX_TABLE) {
        SYNTAX_EACH (value, item) {
            DocValue inner = {.name = lt_intern("%s.%s", written->name, item->key), .value = item};
            find_in(type, &inner, field, spots);
        }
    }
}

static Spots find_spots(const Type *type, const DocNode *node, const Field *field) {
    const DocScript *script = type->is_script ? script_of(node, type) : NULL;
    Spots spots = {0};
    // The <prop>s of a kind that is gone are left alone, even if built-in fields have their names.
    bool skips_meshes = !type->is_script && node->kind.text &&
                        node->source->kind == SYNTAX_ELEMENT && !type_as_written(node->kind.text);
    if (script || !type->is_script) {
        VEC_EACH (script ? script->values : node->values, written) {
            if (!skips_meshes || written->is_attribute) {
                find_in(type, written, field, &spots);
            }
        }
    }
    return spots;
}

bool editing_is_written(const Editing *editing, const DocNode *node, const Field *field) {
    return find_spots(editing->edit->type, node, field).count > 0;
}

// Reads a value as the field would, and gives it as text for comparing; or NULL after an error.
static const char *read_back(Rewriter *rewriter, const Syntax *written, const LtField *field,
                             Problems *problems) {
    Value value = {0};
    if (!convert_value(written, field, field->name, &value, problems)) {
        return NULL;
    }
    const Draft *draft = draft_value(rewriter, field, &value, false);
    value_free(&value);
    return draft ? draft_as_sjson(rewriter, draft) : NULL;
}

// What the field makes of a draft, as read_back gives it.
static const char *read_draft(const Editing *editing, const Draft *draft, const LtField *field,
                              Problems *problems) {
    const char *text =
        rewriter_format(editing->rewriter, "value = %s", draft_as_sjson(editing->rewriter, draft));
    g_autoptr(GBytes) source = g_bytes_new(text, strlen(text));
    g_autoptr(SyntaxTree) tree = syntax_parse("", source, LANGUAGE_SJSON, problems);
    return tree ? read_back(editing->rewriter, tree->root->first, field, problems) : NULL;
}

bool editing_check(Editing *editing, const EditValue *value) {
    Rewriter *rewriter = editing->rewriter;
    const LtField *field = value->field->info;
    const Draft *draft = draft_value(rewriter, field, &value->value, false);
    if (!draft) {
        return editing_refuse(editing, "'%s' cannot be saved as it is; give %s", field->name,
                              field->type_ == LT_VALUE_CHARS || field->type_ == LT_VALUE_STRING
                                  ? "text in UTF-8"
                              : field->type_ == LT_VALUE_REF ? "the path of a node"
                                                             : "finite numbers");
    }
    SCOPED_PROBLEMS found = {0};
    const char *wanted = read_draft(editing, draft, field, &found);
    if (!wanted) {
        editing_refuse(editing, "%s", found.list.items[0].message);
    } else if (editing->is_xml) {
        Syntax attribute = {.kind = SYNTAX_TEXT,
                            .text = draft_as_attribute(rewriter, draft, field)};
        if (!xml_can_hold(attribute.text)) {
            editing_refuse(editing,
                           "'%s' has a control character, which XML cannot hold; remove it",
                           field->name);
            wanted = NULL;
        } else if (g_strcmp0(read_back(rewriter, &attribute, field, &found), wanted) != 0) {
            editing_refuse(editing,
                           "an item of '%s' has a ';' in it or a space at one end, which a list in "
                           "XML cannot hold; remove that",
                           field->name);
            wanted = NULL;
        }
    }
    return wanted != NULL;
}

static bool is_attribute(const Editing *editing, const Field *field) {
    return editing->is_xml && !editing->edit->type->is_script &&
           (!field->owner || field->owner->built_in);
}

// Whether the key would be read as that field, or that part of it.
static bool means(const Editing *editing, const char *key, const Field *field, int part) {
    KeyMeaning meaning = key_meaning(editing->edit->type, key, is_attribute(editing, field));
    return meaning.field && meaning.field->info == field->info && meaning.part == part;
}

static Draft *draft_for(const Editing *editing, const EditValue *value, const DocNode *beside,
                        const char *key) {
    Draft *draft = draft_value(editing->rewriter, value->field->info, &value->value,
                               style_writes_point(editing, beside, key));
    draft->key = key;
    draft->like = beside ? syntax_get(beside->source, key) : NULL;
    return draft;
}

static void put(const Editing *editing, Draft *holder, const Field *field, Draft *draft) {
    Rewriter *rewriter = editing->rewriter;
    if (!editing->is_xml) {
        draft_put(rewriter, holder, draft);
        return;
    }
    const char *text = draft_as_attribute(rewriter, draft, field->info);
    if (is_attribute(editing, field)) {
        draft_add(holder, draft_new(rewriter, SYNTAX_TEXT, draft->key, text));
        return;
    }
    Draft *prop = draft_new(rewriter, SYNTAX_ELEMENT, "prop", NULL);
    draft_add(prop, draft_new(rewriter, SYNTAX_TEXT, "name", draft->key));
    draft_add(holder, draft_add(prop, draft_new(rewriter, SYNTAX_TEXT, "value", text)));
}

// The field that the type exports for one part of a vector, or NULL.
static const Field *part_field(const Editing *editing, const Field *vector, int part) {
    const Type *type = editing->edit->type;
    VEC_EACH (type->fields, field) {
        KeyMeaning whole = key_vector_of(type, field);
        if (whole.field && whole.field->info == vector->info && whole.part == part) {
            return field;
        }
    }
    return NULL;
}

// Whether each part that the value gives has a key of its own.
static bool takes_parts(const Editing *editing, const EditValue *value) {
    bool takes = value->value.kind == VALUE_VECTOR;
    for (int part = 0; takes && part < 3; part++) {
        takes = isnan(value->value.parts[part]) || part_field(editing, value->field, part) ||
                means(editing, part_keys[part], value->field, part);
    }
    return takes;
}

static void put_part(const Editing *editing, Draft *holder, const Field *vector, int part,
                     Draft *number) {
    const Field *own = part_field(editing, vector, part);
    number->key = own ? own->info->name : part_keys[part];
    put(editing, holder, own ? own : vector, number);
}

bool editing_draft(Editing *editing, Draft *holder, const EditValue *value, const DocNode *beside) {
    const Field *field = value->field;
    const Type *type = editing->edit->type;
    bool is_position = !type->is_script && field->info == type_field(type, "position", true)->info;
    const char *keys[] = {is_position ? style_position_key(editing, beside) : NULL,
                          field->info->name, is_position ? "pos" : NULL};
    bool prefers_parts = keys[0] && !keys[0][1];
    for (int part = 0; part < 3; part++) {
        prefers_parts |= part_field(editing, field, part) != NULL;
    }
    if (prefers_parts && takes_parts(editing, value)) {
        int part = 0;
        for (Draft *item = draft_for(editing, value, beside, "x")->first, *next = NULL;
             item && part < 3; item = next) {
            next = item->next;
            put_part(editing, holder, field, part++, item);
        }
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i] && means(editing, keys[i], field, -1)) {
            put(editing, holder, field, draft_for(editing, value, beside, keys[i]));
            return true;
        }
    }
    return editing_refuse(editing,
                          "in this file '%s' means another field of %s, so the built-in one cannot "
                          "be written; give that field another .name, or use an XML scene",
                          field->info->name, type->name);
}

static Draft *name_draft(const Editing *editing, const char *name) {
    return draft_new(editing->rewriter, editing->is_xml ? SYNTAX_TEXT : SYNTAX_STRING, "name",
                     name);
}

bool editing_add_script(Editing *editing) {
    const Type *type = editing->edit->type;
    if (script_of(editing->node, type)) {
        return true;
    }
    if (editing->is_xml) {
        Draft *script = draft_new(editing->rewriter, SYNTAX_ELEMENT, "script", NULL);
        xml_add_element(editing->rewriter, editing->node->source,
                        draft_add(script, name_draft(editing, type->name)));
        return editing_commit(editing);
    }
    if (!editing_prepare_list(editing, "scripts")) {
        return false;
    }
    Rewriter *rewriter = editing->rewriter;
    const Syntax *list = syntax_get(editing->node->source, "scripts");
    Draft *entry = draft_new(rewriter, SYNTAX_STRING, NULL, type->name);
    if (list && flat_form(rewriter, list) == FORM_SECTIONS) {
        entry = draft_add(draft_new(rewriter, SYNTAX_TABLE, NULL, NULL),
                          name_draft(editing, type->name));
        entry->like = list->first;
    } else if (!list) {
        entry = draft_add(draft_new(rewriter, SYNTAX_ARRAY, "scripts", NULL), entry);
    }
    flat_add(rewriter, list ? list : editing->node->source, entry);
    return editing_commit(editing) &&
           (script_of(editing->node, type) ||
            editing_refuse(editing, "in this file 'scripts' means a field of the node, so it can "
                                    "have no scripts; give that field another .name"));
}

// The table that is already there for the first parts of a key "a.b", which are taken off it.
static const Syntax *descend(Rewriter *rewriter, const Syntax *table, Draft **draft) {
    for (;;) {
        const char *key = (*draft)->key, *dot = strchr(key, '.');
        bool is_group = dot || (*draft)->kind == SYNTAX_TABLE;
        const Syntax *inner = syntax_get(table, dot ? rewriter_copy(rewriter, key, dot) : key);
        if (!is_group || !inner || inner->kind != SYNTAX_TABLE) {
            return table;
        }
        table = inner;
        if (dot) {
            (*draft)->key = dot + 1;
        } else {
            *draft = (*draft)->first;
        }
    }
}

// Writes the items of `holder` into the edit's node or script; in XML, only the first.
static void add_unsaved(const Editing *editing, Draft *holder) {
    Rewriter *rewriter = editing->rewriter;
    const Type *type = editing->edit->type;
    const Syntax *source =
        type->is_script ? script_of(editing->node, type)->source : editing->node->source;
    Draft *first = holder->first;
    if (source->kind == SYNTAX_STRING) { // A script that is only a name.
        Draft *name = name_draft(editing, source->text);
        name->like = source;
        name->next = first;
        holder->first = name;
        flat_update(rewriter, source, holder);
    } else if (!editing->is_xml) {
        const Syntax *table = descend(rewriter, source, &first);
        flat_add(rewriter, table, first);
    } else if (first->kind == SYNTAX_ELEMENT) {
        xml_add_element(rewriter, source, first);
    } else {
        xml_add_attribute(rewriter, source, NULL, first->key, first->text);
    }
}

// A vector's text, keeping the old words where they still hold, and those after the draft's last.
static const char *merge_words(Rewriter *rewriter, const char *old, const Draft *vector) {
    const char *text = "", *gap = strstr(old, ", ") ? ", " : " ";
    for (const Draft *part = vector->first; part; part = part->next) {
        const char *start = old + strspn(old, ", \t\r\n");
        old = start + strcspn(start, ", \t\r\n");
        char *end = NULL;
        bool holds =
            draft_is_number(part, g_ascii_strtod(start, &end)) && end == old && old > start;
        text = rewriter_format(rewriter, "%s%s%s", text, part == vector->first ? "" : gap,
                               holds ? rewriter_copy(rewriter, start, old) : part->text);
    }
    return rewriter_format(rewriter, "%s%s", text, old);
}

static void update(const Editing *editing, const Syntax *old, const LtField *field, Draft *draft) {
    Rewriter *rewriter = editing->rewriter;
    SCOPED_PROBLEMS ignored = {0};
    const char *said = read_back(rewriter, old, field, &ignored);
    bool is_same = said && g_strcmp0(said, read_draft(editing, draft, field, &ignored)) == 0;
    if (!is_same && !editing->is_xml) {
        flat_update(rewriter, old, draft);
    } else if (!is_same) {
        const char *text = said && draft->is_vector ? merge_words(rewriter, old->text, draft)
                                                    : draft_as_attribute(rewriter, draft, field);
        if (strcmp(text, old->text) != 0) {
            xml_set_attribute(rewriter, old, text);
        }
    }
}

// For a vector that the node gives part by part.
static void update_parts(const Editing *editing, const EditValue *value, const Spots *spots,
                         Draft *missing) {
    static const LtField coordinate = {.name = "position",
                                       .type_ = LT_VALUE_FLOAT,
                                       .size_ = sizeof(float),
                                       .min = -HUGE_VAL,
                                       .max = HUGE_VAL};
    int part = 0;
    for (Draft *item = draft_for(editing, value, editing->node, "x")->first, *next = NULL;
         item && part < 3; item = next, part++) {
        next = item->next;
        const Syntax *old = NULL;
        for (uint32_t i = 0; i < spots->count; i++) {
            old = spots->items[i].part == part ? spots->items[i].value : old;
        }
        if (old) {
            update(editing, old, &coordinate, item);
        } else {
            put_part(editing, missing, value->field, part, item);
        }
    }
}

static bool can_update(const Editing *editing, const EditValue *value, const Spot *spot) {
    if (spot->part >= 0) {
        return takes_parts(editing, value);
    }
    return editing->is_xml || flat_form(editing->rewriter, spot->value) == FORM_ONE_PIECE ||
           (value->value.kind == VALUE_VECTOR && spot->value->kind == SYNTAX_TABLE);
}

// Sets a field that is a part of a vector, where the node gives that part by the vector's keys.
// False if it does not.
static bool set_through_vector(Editing *editing, const EditValue *value, bool *ok) {
    const Type *type = editing->edit->type;
    KeyMeaning whole = key_vector_of(type, value->field);
    Spots spots = whole.field ? find_spots(type, editing->node, whole.field) : (Spots){0};
    for (const Spot *spot = spots.items; spot < spots.items + spots.count; spot++) {
        if (spot->part == whole.part) {
            update(editing, spot->value, value->field->info,
                   draft_for(editing, value, editing->node, spot->key));
            *ok = editing_commit(editing);
            return true;
        }
        if (spot->part < 0) {
            EditValue vector = {.field = whole.field};
            SCOPED_PROBLEMS ignored = {0};
            if (!convert_value(spot->value, whole.field->info, spot->key, &vector.value,
                               &ignored)) {
                vector.value = field_load(whole.field->info, type->defaults, 0);
            }
            vector.value.parts[whole.part] = value->value.kind == VALUE_INTEGER
                                                 ? (float)value->value.integer
                                                 : (float)value->value.number;
            *ok = editing_check(editing, &vector) && editing_set(editing, &vector);
            return true;
        }
    }
    return false;
}

// Updates what is written, and gives the drafts of what is not; or NULL after an error.
static Draft *update_written(Editing *editing, const EditValue *value, const Spots *spots) {
    Draft *missing = draft_new(editing->rewriter, SYNTAX_TABLE, NULL, NULL);
    const Spot *spot = &spots->items[0];
    if (!spots->count) {
        return editing_draft(editing, missing, value, editing->node) ? missing : NULL;
    }
    if (spot->part >= 0) {
        update_parts(editing, value, spots, missing);
    } else {
        update(editing, spot->value, value->field->info,
               draft_for(editing, value, editing->node, spot->key));
    }
    return missing;
}

// Whether the drafts' keys, once added to a flat file, are sure to be read as fields.
static bool are_plain(const Editing *editing, const Draft *unsaved) {
    static const char *const reserved[] = {"kind",    "baseKind", "component",
                                           "scripts", "format",   "format_version"};
    const Type *type = editing->edit->type;
    const Syntax *source =
        type->is_script ? script_of(editing->node, type)->source : editing->node->source;
    Form form = flat_form(editing->rewriter, source);
    bool are = form == FORM_ONE_PIECE || form == FORM_SECTION;
    for (const Draft *item = unsaved->first; are && item; item = item->next) {
        are = item->kind != SYNTAX_TABLE && !strchr(item->key, '.') &&
              !types_find_list(types_current(), item->key) &&
              !(type->is_script && text_same_name(item->key, "name")) &&
              !(source->kind == SYNTAX_TABLE && syntax_get(source, item->key));
        for (size_t i = 0; i < COUNT_OF(reserved); i++) {
            are &= !text_same_name(item->key, reserved[i]);
        }
    }
    return are;
}

bool editing_set_at_once(Editing *editing, const EditValue *value) {
    const Type *type = editing->edit->type;
    Spots spots = find_spots(type, editing->node, value->field);
    if ((type->is_script && !script_of(editing->node, type)) ||
        key_vector_of(type, value->field).field ||
        (spots.count && !can_update(editing, value, &spots.items[0]))) {
        return false;
    }
    Draft *missing = update_written(editing, value, &spots);
    if (!missing || !missing->first) {
        return missing != NULL;
    }
    // A new element may change how the tag ends, where a baseKind may be about to go.
    bool is_simple = editing->is_xml
                         ? missing->first == missing->last &&
                               (type->is_script || missing->first->kind == SYNTAX_TEXT ||
                                editing->node->base_kind.text || editing->node->component.text)
                         : are_plain(editing, missing);
    if (is_simple) {
        add_unsaved(editing, missing);
    }
    return is_simple;
}

bool editing_set(Editing *editing, const EditValue *value) {
    const Field *field = value->field;
    bool ok = false;
    if (set_through_vector(editing, value, &ok)) {
        return ok;
    }
    Spots spots = find_spots(editing->edit->type, editing->node, field);
    if (spots.count && !can_update(editing, value, &spots.items[0])) {
        return editing_unset(editing, field) && editing_set(editing, value);
    }
    Draft *missing = update_written(editing, value, &spots);
    if (!missing) {
        return false;
    }
    // An element takes one new item at a time, since the first may change how it ends.
    bool has_more = editing->is_xml && missing->first != missing->last;
    if (missing->first) {
        add_unsaved(editing, missing);
    }
    if (has_more) {
        return editing_commit(editing) && editing_set(editing, value);
    }
    return editing_commit(editing) &&
           (editing_is_written(editing, editing->node, field) ||
            editing_refuse(editing,
                           "in this file '%s' means something else; give the field "
                           "another .name",
                           field->info->name));
}

static void remove_spot(const Editing *editing, const Spot *spot) {
    if (editing->is_xml) {
        xml_remove(editing->rewriter,
                   spot->is_prop ? rewriter_parent(editing->rewriter, spot->value) : spot->value);
    } else {
        flat_remove(editing->rewriter, spot->value);
    }
}

// A field that is a part of a vector may be given by the vector's own key for that part.
static Spots spots_to_unset(const Editing *editing, const Field *field) {
    const Type *type = editing->edit->type;
    Spots spots = find_spots(type, editing->node, field);
    KeyMeaning whole = key_vector_of(type, field);
    Spots parts =
        whole.field && !spots.count ? find_spots(type, editing->node, whole.field) : (Spots){0};
    for (uint32_t i = 0; i < parts.count; i++) {
        if (parts.items[i].part == whole.part) {
            spots.items[spots.count++] = parts.items[i];
        }
    }
    return spots;
}

bool editing_unset_at_once(Editing *editing, const Field *field) {
    Spots spots = spots_to_unset(editing, field);
    if (spots.count == 1 && (editing->is_xml || !strchr(spots.items[0].key, '.')) &&
        flat_form(editing->rewriter, editing->node->source) != FORM_DOTTED) {
        remove_spot(editing, &spots.items[0]);
        return true;
    }
    return !spots.count;
}

bool editing_unset(Editing *editing, const Field *field) {
    Spots spots = spots_to_unset(editing, field);
    if (!spots.count) {
        return true;
    }
    remove_spot(editing, &spots.items[spots.count - 1]);
    return editing_commit(editing) && editing_unset(editing, field);
}
