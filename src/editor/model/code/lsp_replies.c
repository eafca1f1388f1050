#include "editor/model/code/lsp_replies.h"

#include "editor/model/code/header_comments.h"
#include "runtime/base/text.h"

#include <string.h>

// JSON comes as "a{sv}" and "av". Each of these gives a value that lasts until `pool` is freed.

#define SCOPED_POOL                                                                                \
    g_autoptr(GPtrArray) pool = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref)

static GVariant *kept(GPtrArray *pool, GVariant *value) {
    if (value) {
        g_ptr_array_add(pool, value);
    }
    return value && g_variant_is_of_type(value, G_VARIANT_TYPE_VARIANT)
               ? kept(pool, g_variant_get_variant(value))
               : value;
}

static GVariant *member(GPtrArray *pool, GVariant *object, const char *key) {
    return object && g_variant_is_of_type(object, G_VARIANT_TYPE_VARDICT)
               ? kept(pool, g_variant_lookup_value(object, key, NULL))
               : NULL;
}

static GVariant *item(GPtrArray *pool, GVariant *list, size_t index) {
    return list && g_variant_is_of_type(list, G_VARIANT_TYPE("av")) &&
                   index < g_variant_n_children(list)
               ? kept(pool, g_variant_get_child_value(list, index))
               : NULL;
}

static int number(GVariant *value) {
    return value && g_variant_is_of_type(value, G_VARIANT_TYPE_INT64)
               ? (int)CLAMP(g_variant_get_int64(value), 0, G_MAXINT)
               : 0;
}

// A string, or the "value" of a MarkupContent.
static const char *text_at(GPtrArray *pool, GVariant *object, const char *key) {
    GVariant *value = member(pool, object, key), *inner = member(pool, value, "value");
    value = inner ? inner : value;
    return value && g_variant_is_of_type(value, G_VARIANT_TYPE_STRING)
               ? g_variant_get_string(value, NULL)
               : "";
}

static TextRange range_in(GPtrArray *pool, GVariant *object) {
    GVariant *range = member(pool, object, "range"), *start = member(pool, range, "start"),
             *end = member(pool, range, "end");
    return (TextRange){
        {number(member(pool, start, "line")), number(member(pool, start, "character"))},
        {number(member(pool, end, "line")), number(member(pool, end, "character"))}};
}

static const char *path_of(const char *uri) {
    g_autofree char *path = g_filename_from_uri(uri, NULL, NULL);
    return path ? text_intern(path) : NULL;
}

const char *lsp_read_diagnostics(GVariant *parameters, Diagnostics *found) {
    enum { ERROR = 1, WARNING };
    SCOPED_POOL;
    GVariant *list = member(pool, parameters, "diagnostics"), *each = NULL;
    for (size_t i = 0; (each = item(pool, list, i)); i++) {
        int severity = number(member(pool, each, "severity"));
        const char *message = text_at(pool, each, "message");
        char *line = g_strndup(message, strcspn(message, "\n"));
        if (g_str_has_suffix(line, " (fix available)")) {
            line[strlen(line) - strlen(" (fix available)")] = '\0';
        }
        vec_push(*found, (Diagnostic){range_in(pool, each), severity == ERROR, line});
        if (severity > WARNING) {
            g_free(found->items[--found->count].message);
        }
    }
    return path_of(text_at(pool, parameters, "uri"));
}

// clangd misses the comments of macros, and those that follow a function on its line.
static const char *comment_for(const char *name, const char *given) {
    const char *own = header_comment(name);
    return own ? own : given;
}

void lsp_each_completion(GVariant *answer, void (*visit)(void *user, const Completion *completion),
                         void *user) {
    SCOPED_POOL;
    GVariant *list = member(pool, answer, "items"), *each = NULL;
    for (size_t i = 0; (each = item(pool, list, i)); i++) {
        GVariant *edit = member(pool, each, "textEdit");
        const char *name = text_at(pool, edit, "newText"),
                   *arguments = strchr(text_at(pool, each, "label"), '(');
        Completion completion = {name,
                                 text_at(pool, each, "detail"),
                                 arguments ? arguments : "",
                                 comment_for(name, text_at(pool, each, "documentation")),
                                 arguments != NULL,
                                 range_in(pool, edit)};
        if (*name && !g_str_has_suffix(name, "_")) {
            visit(user, &completion);
        }
    }
}

static char *name_before_bracket(const char *text) {
    const char *end = text + strcspn(text, "("), *start = end;
    while (start > text && (g_ascii_isalnum(start[-1]) || start[-1] == '_')) {
        start--;
    }
    return g_strndup(start, (size_t)(end - start));
}

bool lsp_read_signature(GVariant *answer, Signature *signature) {
    SCOPED_POOL;
    GVariant *active = item(pool, member(pool, answer, "signatures"),
                            (size_t)number(member(pool, answer, "activeSignature")));
    GVariant *argument = item(pool, member(pool, active, "parameters"),
                              (size_t)number(member(pool, answer, "activeParameter")));
    GVariant *ends = member(pool, argument, "label");
    const char *text = text_at(pool, active, "label");
    g_autofree char *name = name_before_bracket(text);
    if (*text) {
        *signature = (Signature){
            g_strdup(text), g_strdup(comment_for(name, text_at(pool, active, "documentation"))),
            number(item(pool, ends, 0)), number(item(pool, ends, 1))};
    }
    return *text;
}

// Its plain text is paragraphs: a heading such as "function lt_print", facts and the comment, and
// last the declaration.
bool lsp_read_hover(GVariant *answer, char **declaration, char **comment) {
    SCOPED_POOL;
    g_auto(GStrv) parts = g_strsplit(text_at(pool, answer, "contents"), "\n\n", -1);
    guint count = g_strv_length(parts);
    if (!count) {
        return false;
    }
    g_autoptr(GRegex) facts = g_regex_new("^(→ |Parameters:|- |Type:|Offset:|Size:|Passed ).*\\n?",
                                          G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *heading = g_strndup(parts[0], strcspn(parts[0], "\n"));
    const char *name = strrchr(heading, ' ') ? strrchr(heading, ' ') + 1 : heading;
    *declaration = g_steal_pointer(&parts[count - 1]);
    g_autofree char *middle = g_strjoinv("\n", parts + (count > 1)),
                    *said = g_regex_replace_literal(facts, middle, -1, 0, "", 0, NULL);
    *comment = g_strdup(comment_for(name, g_strstrip(said)));
    return true;
}

static int by_place(const void *left, const void *right) {
    const TextEdit *a = left, *b = right;
    return strcmp(a->path, b->path) ?: COMPARE(a->range.start.line, b->range.start.line) ?: COMPARE(a->range.start.column, b->range.start.column);
}

static void add_edits(TextEdits *edits, GPtrArray *pool, GVariant *list, const char *path) {
    GVariant *each = NULL;
    for (size_t i = 0; (each = item(pool, list, i)); i++) {
        const char *own = member(pool, each, "uri") ? path_of(text_at(pool, each, "uri")) : path;
        if (own) {
            vec_push(*edits, (TextEdit){own, range_in(pool, each),
                                        member(pool, each, "newText")
                                            ? g_strdup(text_at(pool, each, "newText"))
                                            : NULL});
        }
    }
}

TextEdits lsp_read_edits(GVariant *answer, const char *path) {
    SCOPED_POOL;
    TextEdits edits = {0};
    GVariant *changes = member(pool, answer, "changes");
    add_edits(&edits, pool, answer, path ? text_intern(path) : NULL);
    for (size_t i = 0; changes && g_variant_is_of_type(changes, G_VARIANT_TYPE_VARDICT) &&
                       i < g_variant_n_children(changes);
         i++) {
        const char *uri = NULL;
        GVariant *list = NULL;
        g_variant_get_child(changes, i, "{&sv}", &uri, &list);
        add_edits(&edits, pool, kept(pool, list), path_of(uri));
    }
    vec_sort(edits, by_place);
    return edits;
}

void text_edits_free(TextEdits *edits) {
    VEC_EACH (*edits, edit) {
        g_free(edit->text);
    }
    vec_free(*edits);
}

// Goes on from `*here`, which is at `at`.
static const char *seek(const char *at, TextPosition *here, TextPosition goal) {
    while (*at && (here->line < goal.line ||
                   (here->line == goal.line && here->column < goal.column && *at != '\n'))) {
        *here = *at == '\n' ? (TextPosition){here->line + 1, 0}
                            : (TextPosition){here->line, here->column + 1};
        at = g_utf8_next_char(at);
    }
    return at;
}

char *text_edits_apply(const TextEdits *edits, const char *path, const char *text) {
    GString *out = g_string_new(NULL);
    TextPosition here = {0};
    VEC_EACH (*edits, edit) {
        if (edit->text && g_str_equal(edit->path, path)) {
            const char *start = seek(text, &here, edit->range.start);
            g_string_append(g_string_append_len(out, text, start - text), edit->text);
            text = seek(start, &here, edit->range.end);
        }
    }
    return g_string_free(g_string_append(out, text), FALSE);
}
