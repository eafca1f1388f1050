#include "tools/scene/document.h"

#include "runtime/types/type.h"
#include "tools/scene/convert.h"
#include "tools/syntax/text_difference.h"

#include <string.h>

static bool is_key(const Syntax *item, const char *key) {
    return text_same_name(item->key, key);
}

static bool is_format_key(const Syntax *item) {
    return is_key(item, "format") || is_key(item, "format_version");
}

bool document_check_once(const Syntax *parent, const Syntax *item, Problems *problems) {
    const Syntax *first = parent->first;
    while (first != item && !is_key(first, item->key)) {
        first = first->next;
    }
    if (first != item) {
        problems_error(problems, item->key_place,
                       "'%s' sets what '%s' on line %d has set; remove one", item->key, first->key,
                       first->key_place.line);
    }
    return first == item;
}

bool document_check_format(const Syntax *value, int newest, Problems *problems) {
    static const LtField version = {
        .name = "format", .type_ = LT_VALUE_INT, .size_ = 4, .min = 1, .max = HUGE_VAL};
    Value read = {0};
    if (!convert_value(value, &version, value->key, &read, problems)) {
        return false;
    }
    if (read.integer > newest) {
        problems_error(problems, value->key_place,
                       "format %d is too new, as this Lathe reads up to format %d; update Lathe",
                       (int)read.integer, newest);
    }
    return read.integer <= newest;
}

// The name of a field, without any spaces around it. It lasts at least as long as `name`.
static const char *without_spaces(const char *name) {
    if (!*name || (!g_ascii_isspace(*name) && !g_ascii_isspace(name[strlen(name) - 1]))) {
        return name;
    }
    g_autofree char *copy = g_strdup(name);
    return text_intern(g_strstrip(copy));
}

// The same for the name of a type or component, which is interned.
static const char *trimmed(const char *name) {
    return text_intern(without_spaces(name));
}

static DocName read_name(const Syntax *value, Problems *problems) {
    if (value->kind != SYNTAX_STRING && value->kind != SYNTAX_TEXT) {
        problems_error(problems, value->place, "this is %s; give a name in quotes",
                       syntax_describe(value));
        return (DocName){0};
    }
    return (DocName){trimmed(value->text), value->key_place};
}

// The keys that say what a node is. False for any other.
static bool read_identity(DocNode *node, const Syntax *item, Problems *problems) {
    DocName *name = is_key(item, "kind")        ? &node->kind
                    : is_key(item, "baseKind")  ? &node->base_kind
                    : is_key(item, "component") ? &node->component
                                                : NULL;
    if (name && document_check_once(node->source, item, problems)) {
        *name = read_name(item, problems);
    }
    return name != NULL;
}

static DocValue value_of(const Syntax *item, bool is_attribute) {
    return (DocValue){item->key, item->key_place, item, is_attribute};
}

// XML.

static void refuse_item(const Syntax *item, const Syntax *parent, const char *allowed,
                        Problems *problems) {
    problems_error(problems, item->key_place, "<%s> cannot hold the %s '%s'; it takes %s",
                   parent->key, item->kind == SYNTAX_ELEMENT ? "element" : "attribute", item->key,
                   allowed);
}

static void read_prop(DocValues *values, const Syntax *element, Problems *problems) {
    const Syntax *name = NULL, *value = NULL;
    SYNTAX_EACH (element, item) {
        if (item->kind == SYNTAX_TEXT && is_key(item, "name")) {
            name = document_check_once(element, item, problems) ? item : name;
        } else if (item->kind == SYNTAX_TEXT && is_key(item, "value")) {
            value = document_check_once(element, item, problems) ? item : value;
        } else {
            refuse_item(item, element, "the attributes name and value", problems);
        }
    }
    if (name && value) {
        vec_push(*values, (DocValue){without_spaces(name->text), name->key_place, value, false});
    } else {
        problems_error(problems, element->key_place,
                       "this <prop> has no %s; write <prop name=\"...\" value=\"...\"/>",
                       name ? "value" : "name");
    }
}

static void read_script_element(DocNode *node, const Syntax *element, Problems *problems) {
    DocScript script = {.place = element->key_place, .source = element};
    vec_reserve(script.values, element->count ? element->count - 1 : 0); // All but its name.
    SYNTAX_EACH (element, item) {
        if (item->kind == SYNTAX_TEXT && is_key(item, "name")) {
            script.name =
                document_check_once(element, item, problems) ? trimmed(item->text) : script.name;
        } else if (item->kind == SYNTAX_ELEMENT && is_key(item, "prop")) {
            read_prop(&script.values, item, problems);
        } else {
            refuse_item(item, element, "a name, and its values as <prop> elements", problems);
        }
    }
    if (script.name) {
        vec_push(node->scripts, script);
    } else {
        problems_error(problems, script.place, "this <script> has no name; add name=\"...\"");
        vec_free(script.values);
    }
}

static DocNode read_element(const Syntax *element, Problems *problems) {
    DocNode node = {.place = element->key_place, .source = element};
    bool is_root = is_key(element, "scene");
    uint32_t attributes = 0, children = 0;
    SYNTAX_EACH (element, item) {
        attributes += item->kind == SYNTAX_TEXT;
        children += item->kind == SYNTAX_ELEMENT && is_key(item, "node");
    }
    vec_reserve(node.values, attributes);
    vec_reserve(node.children, children);
    SYNTAX_EACH (element, item) {
        if (item->kind == SYNTAX_TEXT) {
            if (!read_identity(&node, item, problems) && !(is_root && is_format_key(item))) {
                vec_push(node.values, value_of(item, true));
            }
        } else if (is_key(item, "node")) {
            vec_push(node.children, read_element(item, problems));
        } else if (is_key(item, "script")) {
            read_script_element(&node, item, problems);
        } else if (is_key(item, "prop")) {
            read_prop(&node.values, item, problems);
        } else {
            refuse_item(item, element, "<node>, <script> and <prop> elements", problems);
        }
    }
    return node;
}

// TOML and SJSON.

static void read_flat_script(DocNode *node, const Syntax *item, Problems *problems) {
    const Syntax *name = item->kind == SYNTAX_TABLE ? syntax_get(item, "name") : item;
    if (!name) {
        problems_error(problems, item->place, "this script has no name; add name = \"...\"");
        return;
    }
    DocScript script = {
        .name = read_name(name, problems).text, .place = item->place, .source = item};
    if (!script.name) {
        return;
    }
    vec_reserve(script.values, name == item ? 0 : item->count - 1);
    for (const Syntax *value = name == item ? NULL : item->first; value; value = value->next) {
        if (value != name) {
            vec_push(script.values, value_of(value, false));
        }
    }
    vec_push(node->scripts, script);
}

// Each item of a list, or else the one value.
static const Syntax *next_entry(const Syntax *value, const Syntax *after) {
    if (value->kind != SYNTAX_ARRAY) {
        return after ? NULL : value;
    }
    return after ? after->next : value->first;
}

static int compare_sources(const void *a, const void *b) {
    return COMPARE(((const DocNode *)a)->source->span.start,
                   ((const DocNode *)b)->source->span.start);
}

// What a key of a flat node stands for.
typedef struct {
    const Type *type;
    char key[24];
    bool is_field;
    const Type *listed;
} FlatKey;

typedef struct {
    Problems *problems;
    FlatKey known[32]; // A big file has the same few on every node.
} FlatReader;

static FlatKey flat_key(FlatReader *reader, const Type *type, const char *key) {
    FlatKey *known = &reader->known[g_str_hash(key) % COUNT_OF(reader->known)];
    if (!type || known->type != type || strcmp(known->key, key) != 0) {
        known->type =
            g_strlcpy(known->key, key, sizeof known->key) < sizeof known->key ? type : NULL;
        known->is_field = type && type_field(type, key, false);
        known->listed = known->is_field ? NULL : types_find_list(types_current(), key);
    }
    return *known;
}

static DocNode read_table(const Syntax *table, const char *kind, bool is_root, FlatReader *reader);

static void read_list(DocNode *node, const Syntax *list, const Type *kind, FlatReader *reader) {
    vec_reserve(node->children,
                node->children.count + (list->kind == SYNTAX_ARRAY ? list->count : 1));
    for (const Syntax *entry = NULL; (entry = next_entry(list, entry));) {
        if (entry->kind == SYNTAX_TABLE) {
            DocNode child = read_table(entry, kind->name, false, reader);
            child.list_kind = kind->name;
            vec_push(node->children, child);
        } else {
            problems_error(reader->problems, entry->place,
                           "'%s' lists nodes, but this is %s; give a table of %s's fields",
                           list->key, syntax_describe(entry), kind->name);
        }
    }
}

static DocNode read_table(const Syntax *table, const char *kind, bool is_root, FlatReader *reader) {
    Problems *problems = reader->problems;
    DocNode node = {.place = table->place, .source = table};
    const Type *type = type_as_written(kind);
    const Syntax *stated = syntax_get(table, "kind");
    if (stated && stated->kind == SYNTAX_STRING && !(type && type_field(type, "kind", false))) {
        type = type_as_written(trimmed(stated->text));
    }
    vec_reserve(node.values, table->count);
    SYNTAX_EACH (table, item) {
        FlatKey key = flat_key(reader, type, item->key);
        if (is_root && is_format_key(item)) {
            continue;
        }
        if (key.listed && !key.listed->is_script) {
            read_list(&node, item, key.listed, reader);
        } else if (!key.is_field && is_key(item, "scripts")) {
            for (const Syntax *entry = NULL; (entry = next_entry(item, entry));) {
                read_flat_script(&node, entry, problems);
            }
        } else if (key.is_field || !read_identity(&node, item, problems)) {
            vec_push(node.values, value_of(item, false));
        }
    }
    if (!node.kind.text && !node.component.text) {
        node.kind = (DocName){kind, node.place};
    }
    vec_sort(node.children, compare_sources); // TOML may take turns between lists.
    return node;
}

static void node_free(DocNode *node) {
    VEC_EACH (node->children, child) {
        node_free(child);
    }
    VEC_EACH (node->scripts, script) {
        vec_free(script->values);
    }
    vec_free(node->children);
    vec_free(node->scripts);
    vec_free(node->values);
}

// An XML component is the one node inside its <scene>.
static bool unwrap_component(DocNode *root, Problems *problems) {
    if (root->children.count != 1 || root->values.count || root->scripts.count || root->kind.text ||
        root->component.text) {
        problems_error(problems,
                       root->children.count > 1 ? root->children.items[1].place : root->place,
                       "a component's <scene> holds exactly one <node>; put the rest inside that");
        return false;
    }
    DocNode only = root->children.items[0];
    root->children.count = 0;
    node_free(root);
    *root = only;
    return true;
}

static bool check_top(const Syntax *top, Problems *problems) {
    if (top->kind == SYNTAX_ELEMENT && !is_key(top, "scene")) {
        problems_error(problems, top->key_place,
                       "the file starts with <%s>; put its nodes inside <scene format=\"1\">",
                       top->key);
        return false;
    }
    if (top->kind != SYNTAX_ELEMENT && top->kind != SYNTAX_TABLE) {
        problems_error(problems, top->place, "the file is %s; write a table of keys and values",
                       syntax_describe(top));
        return false;
    }
    SYNTAX_EACH (top, item) {
        if (is_format_key(item) && !document_check_format(item, SCENE_FORMAT, problems)) {
            return false;
        }
    }
    return true;
}

// Takes `syntax`, which may be NULL.
static Document *document_of(SyntaxTree *syntax, DocumentRole role, Problems *problems) {
    g_autoptr(Document) document = g_new(Document, 1);
    *document = (Document){.syntax = syntax, .role = role, .types = types_current()->serial};
    if (!document->syntax || !check_top(document->syntax->root, problems)) {
        return NULL;
    }
    const Syntax *top = document->syntax->root;
    if (top->kind == SYNTAX_TABLE) {
        document->root = read_table(top, role.flat_kind, true, &(FlatReader){.problems = problems});
    } else {
        document->root = read_element(top, problems);
        if (role.is_component && !unwrap_component(&document->root, problems)) {
            return NULL;
        }
    }
    return g_steal_pointer(&document);
}

static bool is_blank(GBytes *source) {
    gsize size = 0;
    const char *text = g_bytes_get_data(source, &size);
    gsize at = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    while (at < size && g_ascii_isspace(text[at])) {
        at++;
    }
    return at == size;
}

// TOML and SJSON would take a blank file for a scene with no nodes.
Document *document_read(const char *path, DocumentRole role, Problems *problems) {
    SyntaxTree *syntax = syntax_read(path, problems);
    if (syntax && is_blank(syntax->source)) {
        problems_warning(
            problems, (Place){syntax->file, 1, 1},
            "the file is empty, as after a failed save; restore it, or write `format = 1` "
            "in it for a scene with no nodes");
    }
    return document_of(syntax, role, problems);
}

Document *document_parse(const char *path, GBytes *source, DocumentRole role, Problems *problems) {
    Language language = LANGUAGE_XML;
    syntax_language_of(path, &language);
    return document_of(syntax_parse(path, source, language, problems), role, problems);
}

// The innermost node that holds all of a difference, apart from its first and its last byte.
static DocNode *node_around(DocNode *node, TextDifference difference) {
    DocNode *child = vec_find(node->children, each, each->source->span.end > difference.old_end);
    return child && child->source->span.start < difference.start ? node_around(child, difference)
                                                                 : node;
}

static void shift_values(DocValues *values, const PlaceShift *shift) {
    VEC_EACH (*values, value) {
        place_shift(&value->place, shift);
    }
}

static void shift_node(DocNode *node, const PlaceShift *shift) {
    place_shift(&node->place, shift);
    place_shift(&node->kind.place, shift);
    place_shift(&node->base_kind.place, shift);
    place_shift(&node->component.place, shift);
    shift_values(&node->values, shift);
    VEC_EACH (node->scripts, script) {
        place_shift(&script->place, shift);
        shift_values(&script->values, shift);
    }
    VEC_EACH (node->children, child) {
        shift_node(child, shift);
    }
}

// Most edits change one node's text, and then only that is read.
static bool read_one_node_again(Document *document, GBytes *source) {
    TextDifference difference = text_difference(document->syntax->source, source);
    DocNode *node = node_around(&document->root, difference);
    PlaceShift shift;
    if (node == &document->root || document->types != types_current()->serial ||
        !syntax_read_part(document->syntax, node->source, source, &shift)) {
        return false;
    }
    shift_node(&document->root, &shift);
    SCOPED_PROBLEMS ignored = {0};
    DocNode old = *node;
    *node = old.list_kind
                ? read_table(old.source, old.list_kind, false, &(FlatReader){.problems = &ignored})
                : read_element(old.source, &ignored);
    node->list_kind = old.list_kind;
    node_free(&old);
    document->read_alone = node;
    return true;
}

bool document_set_source(Document *document, GBytes *source, Problems *problems) {
    if (read_one_node_again(document, source)) {
        return true;
    }
    SCOPED_PROBLEMS found = {0};
    const SyntaxTree *old = document->syntax;
    g_autoptr(Document) other =
        document_of(syntax_parse(old->file, source, old->language, &found), document->role, &found);
    if (other) {
        Document fresh = *other;
        *other = *document;
        *document = fresh;
    } else {
        problems_move(problems, &found);
    }
    return other != NULL;
}

// Counts in `*passed` the nodes before the one that is `wanted`, or has that number.
static const DocNode *walk(const DocNode *node, const DocNode *wanted, uint32_t number,
                           uint32_t *passed) {
    if (*passed == number || (wanted && node->source == wanted->source)) {
        return node;
    }
    ++*passed;
    const DocNode *found = NULL;
    for (uint32_t i = 0; !found && i < node->children.count; i++) {
        found = walk(&node->children.items[i], wanted, number, passed);
    }
    return found;
}

const DocNode *document_node(const Document *document, uint32_t number) {
    return walk(&document->root, NULL, number, &(uint32_t){0});
}

uint32_t document_number(const Document *document, const DocNode *node) {
    uint32_t passed = 0;
    walk(&document->root, node, UINT32_MAX, &passed);
    return passed;
}

uint32_t document_count(const DocNode *node) {
    uint32_t passed = 0;
    walk(node, NULL, UINT32_MAX, &passed);
    return passed;
}

void document_free(Document *document) {
    if (document) {
        node_free(&document->root);
        g_clear_pointer(&document->syntax, syntax_free);
        g_free(document);
    }
}

GBytes *document_blank(Language language, bool is_json, const char *kind, bool is_component) {
    const Type *type = kind ? type_as_written(kind) : NULL, *base = type_built_in_base(type);
    g_autofree char *identity =
        !kind ? g_strdup("")
        : language != LANGUAGE_XML
            ? g_strdup_printf(is_json ? ",\n    \"kind\": \"%s\"" : "kind = \"%s\"\n", kind)
        : base && base != type
            ? g_markup_printf_escaped(" kind=\"%s\" baseKind=\"%s\"", kind, base->name)
            : g_markup_printf_escaped(" kind=\"%s\"", kind);
    char *text = g_strdup_printf(language != LANGUAGE_XML
                                     ? (is_json ? "{\n    \"format\": 1%s\n}\n" : "format = 1\n%s")
                                 : is_component ? "<scene format=\"1\">\n  <node%s/>\n</scene>\n"
                                                : "<scene format=\"1\"%s>\n</scene>\n",
                                 identity);
    return g_bytes_new_take(text, strlen(text));
}
