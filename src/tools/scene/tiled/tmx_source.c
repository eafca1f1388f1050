#include "tools/scene/tiled/tmx_source.h"

#include <string.h>

SyntaxTree *tmx_parse(const char *file, GBytes *source, Problems *problems) {
    return g_regex_match_simple("\\.(json|tmj|tsj|tj)$", file, G_REGEX_CASELESS | G_REGEX_RAW, 0)
               ? syntax_parse(file, source, LANGUAGE_SJSON, problems)
               : syntax_parse_with_content(file, source, problems);
}

static bool has_items(const Syntax *value) {
    return value && value->kind >= SYNTAX_ARRAY;
}

const Syntax *tmx_source_next(const Syntax *parent, const Syntax *last, const char *tag,
                              const char *key) {
    if (!has_items(parent) || parent->kind == SYNTAX_ARRAY) {
        return NULL;
    }
    if (parent->kind == SYNTAX_TABLE) {
        const Syntax *list = last ? NULL : syntax_get(parent, key);
        return last ? last->next : list && list->kind == SYNTAX_ARRAY ? list->first : NULL;
    }
    const Syntax *each = last ? last->next : parent->first;
    while (each && (each->kind != SYNTAX_ELEMENT || strcmp(each->key, tag) != 0)) {
        each = each->next;
    }
    return each;
}

const Syntax *tmx_source_value(const Syntax *holder, const char *key) {
    const Syntax *value =
        has_items(holder) && holder->kind != SYNTAX_ARRAY ? syntax_get(holder, key) : NULL;
    return has_items(value) ? NULL : value;
}

const char *tmx_source_text(const Syntax *holder, const char *key) {
    const Syntax *value = tmx_source_value(holder, key);
    return value && (value->kind == SYNTAX_TEXT || value->kind == SYNTAX_STRING) ? value->text : "";
}

double tmx_source_number(const Syntax *holder, const char *key, double otherwise) {
    const Syntax *value = tmx_source_value(holder, key);
    const char *text = tmx_source_text(holder, key);
    return value && value->kind == SYNTAX_NUMBER ? value->number
           : *text                               ? g_ascii_strtod(text, NULL)
                                                 : otherwise;
}
