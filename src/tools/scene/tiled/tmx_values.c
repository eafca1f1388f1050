// The files, attributes and custom properties of a map.
#include "runtime/base/text.h"
#include "runtime/types/value_text.h"
#include "tools/scene/convert.h"
#include "tools/scene/tiled/tmx_reader.h"
#include "tools/scene/tiled/tmx_source.h"
#include "tools/syntax/file_bytes.h"

#include <string.h>

enum { ENOUGH_ERRORS = 20 };

bool tmx_has_failed(const TmxReader *reader) {
    return reader->problems->errors > reader->errors_before;
}

bool tmx_gives_up(const TmxReader *reader) {
    return reader->is_over_limit ||
           reader->problems->errors >= reader->errors_before + ENOUGH_ERRORS;
}

bool tmx_count(TmxReader *reader, const Syntax *at, uint64_t *count, uint64_t more, int limit,
               const char *what) {
    *count += more;
    if (*count > (uint64_t)limit && !reader->is_over_limit) {
        tmx_fail(reader, at, "there are more than %d %s; use fewer, or split the map", limit, what);
        reader->is_over_limit = true;
    }
    return !reader->is_over_limit;
}

static SyntaxTree *read_tree(TmxReader *reader, const char *path, const char *tag, Place place) {
    const char *file = reader->files.file_of(reader->files.user, path);
    if (!g_file_test(file, G_FILE_TEST_EXISTS)) {
        problems_error(reader->problems, place,
                       "'%s' is missing; add the %s, or correct the path and its letter case", path,
                       tag);
        return NULL;
    }
    g_hash_table_insert(reader->paths, (char *)file, (char *)path);
    g_autoptr(GBytes) source = reader->files.draft_of ? reader->files.draft_of(file) : NULL;
    source = source ? source : file_bytes(file, SYNTAX_MAX_BYTES, reader->problems);
    SyntaxTree *tree = source ? tmx_parse(file, source, reader->problems) : NULL;
    if (tree && tree->language != LANGUAGE_XML) {
        tree->root = tmx_from_json(&reader->elements, tree->root, tag);
    }
    return tree;
}

const Syntax *tmx_open(TmxReader *reader, const char *path, const char *tag, Place place) {
    if (!g_hash_table_contains(reader->trees, path)) {
        g_hash_table_insert(reader->trees, (char *)path, read_tree(reader, path, tag, place));
    }
    const SyntaxTree *tree = g_hash_table_lookup(reader->trees, path);
    if (tree && strcmp(tree->root->key, tag) != 0) {
        problems_error(reader->problems, place, "'%s' holds a <%s>; name a %s that Tiled has saved",
                       path, tree->root->key, tag);
        return NULL;
    }
    return tree ? tree->root : NULL;
}

const char *tmx_path(const TmxReader *reader, const Syntax *at, const char *written) {
    const char *from = g_hash_table_lookup(reader->paths, at->place.file);
    g_autofree char *folder = g_path_get_dirname(from);
    g_autofree char *joined =
        *written == '/' ? g_strdup(written) : g_build_filename(folder, written, NULL);
    g_auto(GStrv) parts = g_strsplit_set(joined, "/\\", -1);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (char **part = parts; *part; part++) {
        if (strcmp(*part, "..") == 0 && kept->len &&
            strcmp(kept->pdata[kept->len - 1], "..") != 0) {
            g_ptr_array_remove_index(kept, kept->len - 1);
        } else if (**part && strcmp(*part, ".") != 0) {
            g_ptr_array_add(kept, *part);
        }
    }
    g_ptr_array_add(kept, NULL);
    g_autofree char *path = g_strjoinv("/", (char **)kept->pdata);
    return lt_intern("%s%s", *joined == '/' ? "/" : "", path);
}

static const Syntax *first_from(const Syntax *item, SyntaxKind kind, const char *key) {
    while (item && (item->kind != kind || strcmp(item->key, key) != 0)) {
        if (kind == SYNTAX_TEXT && item->kind == SYNTAX_ELEMENT) {
            return NULL; // Attributes come first.
        }
        item = item->next;
    }
    return item;
}

const Syntax *tmx_attribute(const Syntax *element, const char *name) {
    return element ? first_from(element->first, SYNTAX_TEXT, name) : NULL;
}

const Syntax *tmx_child(const Syntax *element, const char *tag) {
    return element ? first_from(element->first, SYNTAX_ELEMENT, tag) : NULL;
}

const Syntax *tmx_sibling(const Syntax *element, const char *tag) {
    return element ? first_from(element->next, SYNTAX_ELEMENT, tag) : NULL;
}

const char *tmx_text(const Syntax *element, const char *name) {
    const Syntax *attribute = tmx_attribute(element, name);
    return attribute && *attribute->text ? text_intern(attribute->text) : NULL;
}

// Tiled 1.9 writes `class`; the versions before and after it write `type`.
const char *tmx_class(const Syntax *element) {
    return tmx_text(element, "class") ? tmx_text(element, "class") : tmx_text(element, "type");
}

static double read_number(TmxReader *reader, const Syntax *element, const LtField *field,
                          double otherwise) {
    const Syntax *attribute = tmx_attribute(element, field->name);
    Value value = {0};
    if (!attribute && isnan(otherwise)) {
        tmx_fail(reader, element, "this <%s> has no '%s'; save the file again from Tiled",
                 element->key, field->name);
    } else if (attribute &&
               convert_value(attribute, field, field->name, &value, reader->problems)) {
        return value.kind == VALUE_INTEGER ? (double)value.integer : value.number;
    }
    return isnan(otherwise) ? field->min : otherwise;
}

double tmx_number(TmxReader *reader, const Syntax *element, const char *name, double otherwise,
                  double min, double max) {
    LtField field = {.name = name, .min = min, .max = max, .type_ = LT_VALUE_FLOAT, .size_ = 8};
    return read_number(reader, element, &field, otherwise);
}

int64_t tmx_whole(TmxReader *reader, const Syntax *element, const char *name, double otherwise,
                  double min, double max) {
    LtField field = {.name = name, .min = min, .max = max, .type_ = LT_VALUE_INT, .size_ = 8};
    return (int64_t)read_number(reader, element, &field, otherwise);
}

LtColor tmx_color(TmxReader *reader, const Syntax *element, const char *name, LtColor otherwise) {
    const char *text = tmx_text(element, name);
    if (!text) {
        return otherwise;
    }
    text = *text == '#' ? text : lt_intern("#%s", text);
    LtColor read;
    size_t length = color_parse(text, &read);
    if (!length || text[length]) {
        tmx_fail(reader, tmx_attribute(element, name),
                 "'%s' is no colour; give \"#rrggbb\" or \"#aarrggbb\"", name);
        return otherwise;
    }
    return length == strlen("#rrggbb") ? read : (LtColor){read.g, read.b, read.a, read.r};
}

int tmx_choice(TmxReader *reader, const Syntax *element, const char *name,
               const char *const *choices) {
    const char *text = tmx_text(element, name);
    for (int i = 0; choices[i]; i++) {
        if (!text || strcmp(text, choices[i]) == 0) {
            return i;
        }
    }
    g_autofree char *known = g_strjoinv(", ", (char **)choices);
    tmx_fail(reader, tmx_attribute(element, name), "the %s '%.40s' is not supported; use %s%s",
             name, text, choices[1] ? "one of " : "", known);
    return 0;
}

void tmx_put_property(TmxReader *reader, const Syntax *at, TmxProperties *properties,
                      TmxProperty property) {
    vec_filter(*properties, other, other->name != property.name);
    if (tmx_count(reader, at, &reader->properties, 1, TMX_MAX_PROPERTIES, "properties") &&
        tmx_count(reader, at, &(uint64_t){properties->count}, 1, TMX_MAX_OWN_PROPERTIES,
                  "properties on one tile, layer or object")) {
        vec_push(*properties, property);
    }
}

static TmxProperty read_value(TmxReader *reader, const Syntax *element, const char *type) {
    const Syntax *value = tmx_attribute(element, "value");
    const char *text = value ? value->text : element->content; // Text of several lines.
    TmxProperty property = {.text = text_intern(text ? text : ""), .place = element->key_place};
    if (strcmp(type, "color") == 0 && *property.text) {
        LtColor color = tmx_color(reader, element, "value", LT_WHITE);
        property.text = text_intern(color_print(color, true).text);
    } else if (strcmp(type, "file") == 0 && *property.text) {
        property.text = tmx_path(reader, element, property.text);
    } else if (strcmp(type, "object") == 0) {
        property.value = TMX_OBJECT_ID;
    } else if (strcmp(type, "int") == 0 && tmx_attribute(element, "propertytype")) {
        property.value = TMX_ENUM_NUMBER;
    } else if (strcmp(type, "list") == 0) {
        tmx_fail(reader, element,
                 "list properties are not supported; use a string with ';' between the items");
    }
    return property;
}

static void read_members(TmxReader *reader, const Syntax *element, const char *prefix,
                         TmxProperties *properties) {
    TMX_EACH (tmx_child(element, "properties"), each, "property") {
        const char *own = tmx_text(each, "name"), *type = tmx_text(each, "type");
        if (tmx_gives_up(reader)) {
            return;
        }
        type = type ? type : "string";
        const char *name = lt_intern("%s%.200s", prefix, own ? own : "");
        if (strcmp(type, "class") == 0) {
            read_members(reader, each, lt_intern("%s.", name), properties);
        } else if (own && (strcmp(type, "color") != 0 || tmx_text(each, "value"))) { // Not unset.
            TmxProperty property = read_value(reader, each, type);
            property.name = name;
            tmx_put_property(reader, each, properties, property);
        }
    }
}

void tmx_read_properties(TmxReader *reader, const Syntax *element, TmxProperties *properties) {
    read_members(reader, element, "", properties);
}

static int flag_of(const char *text) {
    return strcmp(text, "true") == 0 ? 1 : strcmp(text, "false") == 0 ? 0 : -1;
}

void tmx_keep_properties(const TmxProperties *properties, TileProperties *for_scripts) {
    VEC_EACH (*properties, property) {
        char *end = NULL;
        double number = g_ascii_strtod(property->text, &end);
        number = end == property->text || *end ? NAN : number;
        number = flag_of(property->text) >= 0 ? flag_of(property->text) : number;
        vec_push(*for_scripts, (TileProperty){property->name, property->text, (float)number});
    }
}

int tmx_take_flag(TmxReader *reader, TmxProperties *properties, const char *name) {
    int flag = -1;
    VEC_EACH (*properties, property) {
        if (text_same_name(property->name, name)) {
            flag = flag_of(property->text);
            if (flag < 0) {
                problems_error(reader->problems, property->place,
                               "'%s' is \"%.40s\"; make it a bool property", name, property->text);
            }
        }
    }
    vec_filter(*properties, property, !text_same_name(property->name, name));
    return flag;
}

Solidity tmx_take_solidity(TmxReader *reader, TmxProperties *properties, Solidity otherwise) {
    int flag = tmx_take_flag(reader, properties, "solid");
    return flag < 0 ? otherwise : flag ? SOLID_YES : SOLID_NO;
}
