#include "tools/scene/write/draft.h"

#include "runtime/types/value_text.h"

#include <float.h>
#include <string.h>

Draft *draft_new(Rewriter *rewriter, SyntaxKind kind, const char *key, const char *text) {
    Draft *draft = rewriter_keep(rewriter, g_new(Draft, 1));
    *draft = (Draft){.kind = kind, .key = key, .text = text};
    return draft;
}

Draft *draft_add(Draft *parent, Draft *item) {
    *(parent->last ? &parent->last->next : &parent->first) = item;
    parent->last = item;
    item->next = NULL;
    return parent;
}

void draft_put(Rewriter *rewriter, Draft *table, Draft *item) {
    const char *dot = rewriter->tree->language == LANGUAGE_SJSON ? strchr(item->key, '.') : NULL;
    if (!dot) {
        draft_add(table, item);
        return;
    }
    const char *key = rewriter_copy(rewriter, item->key, dot);
    Draft *inner = table->first;
    while (inner && strcmp(inner->key, key) != 0) {
        inner = inner->next;
    }
    if (!inner) {
        inner = draft_new(rewriter, SYNTAX_TABLE, key, NULL);
        draft_add(table, inner);
    }
    item->key = dot + 1;
    draft_put(rewriter, inner, item);
}

static Draft *draft_real(Rewriter *rewriter, double number, bool is_float, bool with_point) {
    if (!isfinite(number)) {
        return NULL;
    }
    ShortText digits = number_print(number == 0 ? 0 : number, is_float && fabs(number) <= FLT_MAX);
    const char *point = with_point && !strpbrk(digits.text, ".e") ? ".0" : "";
    Draft *draft = draft_new(rewriter, SYNTAX_NUMBER, NULL,
                             rewriter_format(rewriter, "%s%s", digits.text, point));
    draft->is_float = is_float;
    return draft;
}

static Draft *draft_vector(Rewriter *rewriter, const float *parts, bool with_point) {
    Draft *vector = draft_new(rewriter, SYNTAX_ARRAY, NULL, NULL);
    vector->is_vector = true;
    int count = !isnan(parts[2]) ? 3 : !isnan(parts[1]) ? 2 : 1;
    for (int i = 0; vector && i < count; i++) {
        Draft *part = draft_real(rewriter, parts[i], true, with_point);
        vector = part ? draft_add(vector, part) : NULL;
    }
    return vector;
}

Draft *draft_value(Rewriter *rewriter, const LtField *field, const Value *value, bool with_point) {
    Draft *list = NULL;
    bool is_real = field->type_ == LT_VALUE_FLOAT;
    switch (value->kind) {
    case VALUE_BOOL:
        return draft_new(rewriter, SYNTAX_BOOL, NULL, value->boolean ? "true" : "false");
    case VALUE_INTEGER:
        return draft_new(rewriter, SYNTAX_NUMBER, NULL,
                         rewriter_format(rewriter, "%s%s", value_print(field, value).text,
                                         is_real && with_point ? ".0" : ""));
    case VALUE_NUMBER:
        return draft_real(rewriter, value->number, is_real && field->size_ == sizeof(float),
                          is_real && with_point);
    case VALUE_TEXT:
        return g_utf8_validate(value->text, -1, NULL)
                   ? draft_new(rewriter, SYNTAX_STRING, NULL, value->text)
                   : NULL;
    case VALUE_VECTOR:
        return draft_vector(rewriter, value->parts, with_point);
    case VALUE_COLOR:
        return draft_new(rewriter, SYNTAX_STRING, NULL,
                         rewriter_format(rewriter, "%s", value_print(field, value).text));
    case VALUE_LIST:
        list = draft_new(rewriter, SYNTAX_ARRAY, NULL, NULL);
        for (uint32_t i = 0; list && i < value->count; i++) {
            Draft *item = draft_value(rewriter, field, &value->items[i], with_point);
            list = item ? draft_add(list, item) : NULL;
        }
        return list;
    default:
        return NULL;
    }
}

bool draft_is_number(const Draft *draft, double written) {
    double number = g_ascii_strtod(draft->text, NULL);
    if (draft->is_float && fabs(written) <= FLT_MAX) {
        return (float)number == (float)written;
    }
    return number == written && fabs(number) < 0x1p53; // Larger integers may differ unseen.
}

const char *draft_as_attribute(Rewriter *rewriter, const Draft *draft, const LtField *field) {
    if (draft->kind != SYNTAX_ARRAY) {
        return draft->text;
    }
    bool are_words =
        draft->is_vector || field->type_ <= LT_VALUE_FLOAT || field->type_ == LT_VALUE_COLOR;
    GString *out = g_string_new(NULL);
    for (const Draft *item = draft->first; item; item = item->next) {
        const char *text = draft_as_attribute(rewriter, item, field);
        bool is_spaced = are_words && !strchr(text, ' ');
        g_string_append(out, text);
        // An empty last item would not be seen without a semicolon after it.
        g_string_append(out, !item->next ? (*text ? "" : ";") : is_spaced ? " " : "; ");
    }
    return rewriter_keep(rewriter, g_string_free(out, false));
}

const char *draft_as_sjson(Rewriter *rewriter, const Draft *draft) {
    GString *out = g_string_new(NULL);
    if (draft->kind == SYNTAX_STRING) {
        draft_add_quoted(out, draft->text, '"');
    } else if (draft->kind == SYNTAX_ARRAY) {
        g_string_append_c(out, '[');
        for (const Draft *item = draft->first; item; item = item->next) {
            g_string_append_printf(out, "%s ", draft_as_sjson(rewriter, item));
        }
        g_string_append_c(out, ']');
    } else {
        g_string_append(out, draft->text);
    }
    return rewriter_keep(rewriter, g_string_free(out, false));
}

void draft_add_quoted(GString *out, const char *text, char quote) {
    g_string_append_c(out, quote);
    for (; *text; text++) {
        if (*text == quote || *text == '\\') {
            g_string_append_printf(out, "\\%c", *text);
        } else if (*text == '\n' || *text == '\t') {
            g_string_append(out, *text == '\n' ? "\\n" : "\\t");
        } else if (g_ascii_iscntrl(*text)) {
            g_string_append_printf(out, "\\u%04x", *text);
        } else {
            g_string_append_c(out, *text);
        }
    }
    g_string_append_c(out, quote);
}

const char *draft_place_text(Rewriter *rewriter, const char *text, const char *indent,
                             const char *path) {
    GString *out = g_string_new(NULL);
    for (; *text; text++) {
        if (*text == *FRAGMENT_PATH) {
            g_string_append(out, path);
            text += !*path && text[1] == '.';
        } else if (*text == *FRAGMENT_INDENT || *text == '\n') {
            g_string_append(out, *text == '\n' ? rewriter->newline : indent);
        } else {
            g_string_append_c(out, *text);
        }
    }
    return rewriter_keep(rewriter, g_string_free(out, false));
}
