// What a file's nodes have in common, for new values to follow.
#include "tools/scene/edit/editing.h"

#include <string.h>

// Gives what a value shows of some style, or NULL.
typedef const char *Look(const DocValue *value, const char *key);

static const char *look_in(const DocValues *values, Look *look, const char *key) {
    const char *seen = NULL;
    for (uint32_t i = 0; !seen && i < values->count; i++) {
        seen = look(&values->items[i], key);
    }
    return seen;
}

static const char *look_under(const DocNode *node, Look *look, const char *key) {
    const char *seen = node ? look_in(&node->values, look, key) : NULL;
    for (uint32_t i = 0; node && !seen && i < node->scripts.count; i++) {
        seen = look_in(&node->scripts.items[i].values, look, key);
    }
    for (uint32_t i = 0; node && !seen && i < node->children.count; i++) {
        seen = look_under(&node->children.items[i], look, key);
    }
    return seen;
}

// An edit of many nodes searches the whole file only once.
static const char *look_around(const Editing *editing, const DocNode *beside, Look *look,
                               const char *key) {
    void *seen = (char *)look_under(beside, look, key),
         *asked = (char *)lt_intern("%p %s", (void *)look, key);
    if (!seen && !g_hash_table_lookup_extended(editing->rewriter->styles, asked, NULL, &seen)) {
        seen = (char *)look_under(&editing->document->root, look, key);
        g_hash_table_insert(editing->rewriter->styles, asked, seen);
    }
    return seen;
}

static const char *position_key(const DocValue *value, const char *key G_GNUC_UNUSED) {
    const char *name = value->name;
    if (text_same_name(name, "pos") || text_same_name(name, "position")) {
        return name;
    }
    return name[0] && !name[1] && strchr("xyzXYZ", name[0]) ? "x" : NULL;
}

const char *style_position_key(const Editing *editing, const DocNode *beside) {
    static const char *const usual[] = {
        [LANGUAGE_XML] = "position", [LANGUAGE_TOML] = "x", [LANGUAGE_SJSON] = "pos"};
    const char *seen = look_around(editing, beside, position_key, "");
    return seen ? seen : usual[editing->document->syntax->language];
}

// What follows the first whole number in a value: ".0" or "". NULL if it has none.
static const char *whole_ending(const Syntax *value) {
    if (value->kind == SYNTAX_NUMBER && value->number == floor(value->number)) {
        return value->is_integer ? "" : fabs(value->number) < 1e15 ? ".0" : NULL;
    }
    const char *seen = NULL;
    for (const char *at = value->kind == SYNTAX_TEXT ? value->text : ""; *at && !seen;) {
        char *end = NULL;
        double number = g_ascii_strtod(at, &end);
        if (end == at) {
            break;
        }
        if (number == floor(number) && fabs(number) < 1e15) {
            seen = memchr(at, '.', end - at) ? ".0" : "";
        }
        at = end + strspn(end, ",; ");
    }
    const Syntax *item = value->kind >= SYNTAX_ARRAY ? value->first : NULL;
    for (; item && !seen; item = item->next) {
        seen = whole_ending(item);
    }
    return seen;
}

static const char *ending_of_key(const DocValue *value, const char *key) {
    size_t length = strlen(value->name);
    bool leads_to_key = g_ascii_strncasecmp(key, value->name, length) == 0 &&
                        (key[length] == '\0' || key[length] == '.');
    bool both_place = position_key(value, NULL) && position_key(&(DocValue){.name = key}, NULL);
    return leads_to_key || both_place ? whole_ending(value->value) : NULL;
}

// Under another key, a number with no point may be an integer field's, and so shows nothing.
static const char *any_point(const DocValue *value, const char *key G_GNUC_UNUSED) {
    const char *ending = whole_ending(value->value);
    return ending && (*ending || position_key(value, NULL)) ? ending : NULL;
}

bool style_writes_point(const Editing *editing, const DocNode *beside, const char *key) {
    const char *seen = look_around(editing, beside, ending_of_key, key);
    seen = seen ? seen : look_around(editing, beside, any_point, "");
    return seen && *seen;
}
