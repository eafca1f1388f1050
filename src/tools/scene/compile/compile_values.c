// The keys of one node or script.
#include "runtime/base/text_damage.h"
#include "tools/scene/compile/compiler.h"
#include "tools/scene/convert.h"

#include <string.h>

bool compile_is_unreported(Compiler *compiler, const Syntax *source) {
    // A map's nodes are compiled from values that are made for the moment, and have no span.
    return !compiler->open_components.count || !source || !source->span.end ||
           g_hash_table_add(compiler->told, (void *)source);
}

typedef struct {
    Compiler *compiler;
    uint32_t node;
    const Type *type;
    bool partly_known;
} Reader;

// Where a node's name counts as lying, since it is in no struct.
static const uint32_t name_slot = UINT32_MAX - 1;

static const LtField plain_text = {.type_ = LT_VALUE_STRING};

static BlueprintNode *node_of(const Reader *reader) {
    return &reader->compiler->blueprint->nodes.items[reader->node];
}

static bool claim(Reader *reader, const DocValue *written, uint32_t start, uint32_t size) {
    VEC_EACH (reader->compiler->given, given) {
        if (given->start < start + size && start < given->end) {
            problems_error(reader->compiler->problems, written->place,
                           "'%s' sets what '%s' on line %d has set; remove one", written->name,
                           given->key, given->line);
            return false;
        }
    }
    vec_push(reader->compiler->given,
             (Given){start, start + size, written->name, written->place.line});
    return true;
}

static void add_setting(Reader *reader, const Field *field, Value value, Place place) {
    BlueprintNode *node = node_of(reader);
    if (field->info->type_ == LT_VALUE_REF) {
        vec_push(reader->compiler->references, (Reference){reader->node, node->settings.count});
    }
    vec_push(node->settings, (Setting){reader->type->is_script ? reader->type->name : NULL,
                                       field->name, field->owner->built_in, value, place});
}

static void read_field(Reader *reader, const DocValue *written, const Field *field) {
    Value value = {0};
    if (claim(reader, written, field->info->offset_, field->info->size_) &&
        convert_value(written->value, field->info, written->name, &value,
                      reader->compiler->problems)) {
        add_setting(reader, field, value, written->value->place);
    }
}

static void read_coordinate(Reader *reader, const DocValue *written, const Field *position,
                            uint32_t part) {
    static const LtField coordinate = {
        .type_ = LT_VALUE_FLOAT, .size_ = sizeof(float), .min = -HUGE_VAL, .max = HUGE_VAL};
    Value number = {0}, value = {VALUE_VECTOR, .parts = {NAN, NAN, NAN}};
    if (claim(reader, written, position->info->offset_ + part * sizeof(float), sizeof(float)) &&
        convert_value(written->value, &coordinate, written->name, &number,
                      reader->compiler->problems)) {
        value.parts[part] = (float)number.number;
        add_setting(reader, position, value, written->value->place);
    }
}

static const char *read_text(const Reader *reader, const Syntax *value, const char *key) {
    Value text = {0};
    return convert_value(value, &plain_text, key, &text, reader->compiler->problems) ? text.text
                                                                                     : NULL;
}

// Groups are exact names, so this mistake would otherwise leave a game with no player, and no clue.
static void check_group(const Reader *reader, const char *name, Place place) {
    static const char *const known[] = {"player", "unpaused"};
    for (const char *at = name; *at;) {
        if (text_is_invisible(text_next_char(&at))) {
            problems_warning(reader->compiler->problems, place,
                             "the group '%s' has an invisible character; type it again", name);
            break;
        }
    }
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (text_same_name(name, known[i]) && strcmp(name, known[i]) != 0) {
            problems_warning(reader->compiler->problems, place,
                             "the group '%s' is not the engine's '%s'; write it in lower case",
                             name, known[i]);
        }
    }
}

static bool add_group(const Reader *reader, const char *name, Place place) {
    Compiler *compiler = reader->compiler;
    name = text_intern(name);
    if (node_of(reader)->groups.count == NODE_MAX_GROUPS) {
        problems_error(compiler->problems, place, "this node is in more than %d groups; use fewer",
                       NODE_MAX_GROUPS);
        return false;
    }
    if (g_hash_table_add(compiler->groups, (char *)name) &&
        g_hash_table_size(compiler->groups) == SCENE_MAX_GROUPS + 1) {
        problems_error(compiler->problems, place, "the scene has more than %d groups; use fewer",
                       SCENE_MAX_GROUPS);
    }
    vec_push(node_of(reader)->groups, name);
    return true;
}

// Names with spaces, commas or semicolons between them, or a list of names.
static bool read_groups(const Reader *reader, const Syntax *value, const char *key,
                        bool has_changed) {
    bool has_room = true;
    if (value->kind == SYNTAX_ARRAY) {
        SYNTAX_EACH (value, item) {
            has_room = has_room && read_groups(reader, item, key, has_changed);
        }
        return has_room;
    }
    const char *text = read_text(reader, value, key);
    g_auto(GStrv) names = g_strsplit_set(text ? text : "", " \t\r\n,;", -1);
    for (char **name = names; has_room && *name; name++) {
        if (**name && has_changed) {
            check_group(reader, *name, value->place);
        }
        has_room = !**name || add_group(reader, *name, value->place);
    }
    return has_room;
}

static void read_name(Reader *reader, const DocValue *written) {
    const char *name = claim(reader, written, name_slot, 1)
                           ? read_text(reader, written->value, written->name)
                           : NULL;
    node_of(reader)->name = name && *name ? name : node_of(reader)->name;
}

static bool has_fields_under(const Type *type, const char *table) {
    size_t length = strlen(table);
    VEC_EACH (type->fields, field) {
        const char *names[] = {field->info->name, field->info->was};
        for (size_t i = 0; i < COUNT_OF(names) && names[i]; i++) {
            if (g_ascii_strncasecmp(names[i], table, length) == 0 && names[i][length] == '.') {
                return true;
            }
        }
    }
    return false;
}

static void refuse_key(const Reader *reader, const DocValue *written) {
    static const char *const node_keys[] = {"name", "group",    "pos",
                                            "kind", "baseKind", "component"};
    const Type *type = reader->type;
    SyntaxKind shape = written->value->kind;
    bool may_be_list = !type->is_script && (shape == SYNTAX_ARRAY || shape == SYNTAX_TABLE);
    bool may_be_renamed = !type->built_in && !may_be_list;
    if (!compile_is_unreported(reader->compiler, written->value)) {
        reader->compiler->faulty.items[reader->node] |=
            !may_be_renamed || !reader->compiler->is_for_editor;
        return;
    }
    Nearest nearest = {.wanted = written->name};
    VEC_EACH (type->fields, field) {
        const char *name = field->info->name;
        nearest_offer(&nearest, name);
        nearest_offer(&nearest, lt_intern("%.*s", (int)strcspn(name, "."), name));
    }
    for (size_t i = 0; !type->is_script && i < COUNT_OF(node_keys); i++) {
        nearest_offer(&nearest, node_keys[i]);
    }
    nearest_offer(&nearest, may_be_list ? "scripts" : NULL);
    nearest_offer(&nearest, reader->node == 0 && !type->is_script ? "format_version" : NULL);
    VEC_EACH (types_current()->ordered, other) {
        nearest_offer(&nearest, may_be_list ? (*other)->list : NULL);
    }
    // Other engines' words.
    static const char *const synonyms[][2] = {{"type", "kind"},
                                              {"restitution", "bounce"},
                                              {"mass", "density"},
                                              {"angular_velocity", "spin"}};
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        if (text_same_name(written->name, synonyms[i][0]) &&
            (i ? type_field(type, synonyms[i][1], false) != NULL : !type->is_script)) {
            nearest = (Nearest){.wanted = written->name, .best = synonyms[i][1]};
        }
    }
    const char *near = !type->is_script && text_same_name(written->name, "shader")
                           ? "give the node the script Material, which has that field"
                           : nearest_hint(&nearest, NULL);
    const char *advice = near ? near : "`lathe catalog` lists what there is";
    // The editor makes no mistakes in keys, so there a field has most likely been renamed.
    if (may_be_renamed && reader->compiler->is_for_editor) {
        problems_warning(
            reader->compiler->problems, written->place,
            "unknown key '%s': %s has no such field; the value is kept, but the game "
            "will not run until you remove it or give a renamed field .was = \"%s\"%s%s",
            written->name, type->name, written->name, near ? "; " : "", near ? near : "");
        return;
    }
    if (may_be_renamed && (!near || nearest.distance > 2)) { // Or else it is only a mistake.
        advice = lt_intern("%s (a renamed field needs .was = \"%s\")", advice, written->name);
    }
    problems_error(reader->compiler->problems, written->place,
                   "unknown key '%s': %s has no such %s; %s", written->name, type->name,
                   may_be_list ? "field, and no type has that .list" : "field", advice);
}

static KeyMeaning meaning_of(const Reader *reader, const DocValue *written) {
    KnownKey *keys = reader->compiler->known_keys;
    KnownKey *known = &keys[(g_str_hash(written->name) + reader->type->id) %
                            COUNT_OF(reader->compiler->known_keys)];
    if (known->type != reader->type || known->is_attribute != written->is_attribute ||
        strcmp(known->key, written->name) != 0) {
        bool fits = g_strlcpy(known->key, written->name, sizeof known->key) < sizeof known->key;
        known->type = fits ? reader->type : NULL;
        known->is_attribute = written->is_attribute;
        known->meaning = key_meaning(reader->type, written->name, written->is_attribute);
    }
    return known->meaning;
}

static void read_value(Reader *reader, const DocValue *written) {
    Span span = written->value->span;
    reader->compiler->text += strlen(written->name) + strlen("=") + span.end - span.start;
    // The <prop> of a kind that is gone is left alone, even if a built-in key has that name too.
    bool is_prop = !written->is_attribute && written->value->kind == SYNTAX_TEXT;
    if (reader->partly_known && is_prop) {
        const Field *field = type_field(reader->type, written->name, false);
        if (!field || field->owner->built_in) {
            return;
        }
    }
    KeyMeaning key = meaning_of(reader, written);
    if (key.field == &key_name) {
        read_name(reader, written);
    } else if (key.field == &key_group) {
        read_groups(reader, written->value, written->name,
                    compile_is_unreported(reader->compiler, written->value));
    } else if (key.part >= 0) {
        read_coordinate(reader, written, key.field, key.part);
    } else if (key.field) {
        read_field(reader, written, key.field);
    } else if (!has_fields_under(reader->type, written->name)) {
        if (!reader->partly_known) {
            refuse_key(reader, written);
        }
    } else if (written->value->kind != SYNTAX_TABLE) {
        problems_error(reader->compiler->problems, written->place, "'%s' is %s; give a table",
                       written->name, syntax_describe(written->value));
    } else {
        SYNTAX_EACH (written->value, item) {
            const char *name = lt_intern("%s.%s", written->name, item->key);
            read_value(reader, &(DocValue){name, item->key_place, item, false});
        }
    }
}

void compile_values(Compiler *compiler, uint32_t node, const Type *type, const DocValues *values,
                    bool partly_known) {
    Reader reader = {compiler, node, type, partly_known};
    compiler->given.count = 0;
    VEC_EACH (*values, written) {
        read_value(&reader, written);
    }
}
