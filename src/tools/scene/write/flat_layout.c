#include "tools/scene/write/flat_layout.h"

#include "tools/syntax/syntax_reader.h"

#define BARE G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"

static bool is_toml(const Rewriter *rewriter) {
    return rewriter->tree->language == LANGUAGE_TOML;
}

Form flat_form(const Rewriter *rewriter, const Syntax *value) {
    char first = *rewriter_start(rewriter, value);
    if (value == rewriter->tree->root) {
        return first == '{' ? FORM_ONE_PIECE : FORM_TOP;
    }
    if (!is_toml(rewriter) || value->kind < SYNTAX_ARRAY || first == '{') {
        return FORM_ONE_PIECE;
    }
    if (value->kind == SYNTAX_ARRAY) {
        bool shares = value->first && value->first->span.start == value->span.start;
        return shares ? FORM_SECTIONS : FORM_ONE_PIECE;
    }
    if (first != '[') {
        return FORM_DOTTED;
    }
    // A table's own header ends with its key; one that only implies it goes on.
    SYNTAX_EACH (value, item) {
        if (item->key_start > value->span.start && item->key_start < value->span.end) {
            return FORM_IMPLIED;
        }
    }
    return FORM_SECTION;
}

// Back from a part of a dotted key to its first part.
static const char *start_of_dotted(const Rewriter *rewriter, const char *at, int parts) {
    for (; parts > 0; parts--) {
        at = rewriter_back(rewriter, rewriter_back(rewriter, at, BLANKS) - 1, BLANKS);
        char quote = at[-1];
        if (!is_one_of(quote, "\"'")) {
            at = rewriter_back(rewriter, at, BARE "-");
            continue;
        }
        at -= 2;
        while (*at != quote || (at > rewriter->body && at[-1] == '\\')) {
            at--;
        }
    }
    return at;
}

static void gather(const Rewriter *rewriter, const Syntax *container, int dots, GArray *entries) {
    SYNTAX_EACH (container, item) {
        Form form = flat_form(rewriter, item);
        if (form == FORM_DOTTED) {
            gather(rewriter, item, dots + 1, entries);
        } else if (form == FORM_ONE_PIECE) {
            Entry entry = {start_of_dotted(rewriter, rewriter_at(rewriter, item->key_start), dots),
                           rewriter_end(rewriter, item), item};
            g_array_append_val(entries, entry);
        }
    }
}

static int compare_entries(const void *a, const void *b) {
    return COMPARE(((const Entry *)a)->start, ((const Entry *)b)->start);
}

Entries flat_entries(Rewriter *rewriter, const Syntax *container) {
    GArray *entries = g_array_new(false, false, sizeof(Entry));
    gather(rewriter, container, 0, entries);
    g_array_sort(entries, compare_entries);
    uint32_t count = entries->len;
    return (Entries){rewriter_keep(rewriter, g_array_free(entries, false)), count};
}

static const char *skip_comments(const Rewriter *rewriter, const char *at, const char *spaces) {
    for (at += strspn(at, spaces);; at += strspn(at, spaces)) {
        if (starts_with(at, is_toml(rewriter) ? "#" : "//")) {
            at += strcspn(at, LINE_ENDS);
        } else if (!is_toml(rewriter) && starts_with(at, "/*")) {
            at = strstr(at + 2, "*/") + 2;
        } else {
            return at;
        }
    }
}

const char *flat_comma_after(const Rewriter *rewriter, const char *at) {
    at = skip_comments(rewriter, at, BLANKS LINE_ENDS);
    return *at == ',' ? at : NULL;
}

const char *flat_line_end(const Rewriter *rewriter, const char *at) {
    at = skip_comments(rewriter, at, BLANKS ",");
    return rewriter_ends_line(at) ? at : NULL;
}

// Keys and quotes.

static bool has_own_key(const Rewriter *rewriter, const Syntax *value,
                        const void *user G_GNUC_UNUSED) {
    return value->key && flat_form(rewriter, value) == FORM_ONE_PIECE;
}

// A value whose key shows how keys are written: the model's last, or else the file's first.
static const Syntax *key_model(const Rewriter *rewriter, const Syntax *model) {
    const Syntax *found = NULL;
    for (const Syntax *item = model && model->kind == SYNTAX_TABLE ? model->first : NULL; item;
         item = item->next) {
        found = has_own_key(rewriter, item, NULL) ? item : found;
    }
    return found ? found : rewriter_find_style(rewriter, has_own_key, NULL, "");
}

// The quote around keys, or 0. Braces around a file with no keys yet are taken for plain JSON.
static char key_quote(const Rewriter *rewriter, const Syntax *model) {
    const Syntax *like = key_model(rewriter, model);
    if (!like) {
        return flat_form(rewriter, rewriter->tree->root) == FORM_ONE_PIECE ? '"' : '\0';
    }
    char first = *rewriter_at(rewriter, like->key_start);
    return is_one_of(first, "\"'") && !is_toml(rewriter) ? first : '\0';
}

const char *flat_key_text(Rewriter *rewriter, const char *key, const Syntax *model) {
    char quote = key_quote(rewriter, model);
    if (!quote && *key && !key[strspn(key, BARE)] && !g_ascii_isdigit(*key)) {
        return key;
    }
    GString *out = g_string_new(NULL);
    draft_add_quoted(out, key, quote ? quote : '"');
    return rewriter_keep(rewriter, g_string_free(out, false));
}

// What goes between a key and its value.
static const char *sign_text(Rewriter *rewriter, const Syntax *model) {
    const Syntax *like = key_model(rewriter, model);
    if (!like) {
        return key_quote(rewriter, NULL) ? ": " : " = ";
    }
    const char *value = rewriter_start(rewriter, like);
    const char *sign = rewriter_back(rewriter, value, BLANKS LINE_ENDS) - 1;
    if (!is_one_of(*sign, "=:")) { // A comment is in between.
        return key_quote(rewriter, model) ? ": " : " = ";
    }
    return rewriter_format(rewriter, "%s%c%s", is_one_of(sign[-1], BLANKS) ? " " : "", *sign,
                           sign + 1 < value ? " " : "");
}

static bool is_quoted(const Rewriter *rewriter, const Syntax *value,
                      const void *user G_GNUC_UNUSED) {
    return value->kind == SYNTAX_STRING && is_one_of(*rewriter_start(rewriter, value), "\"'");
}

static const char *string_text(Rewriter *rewriter, const Draft *draft) {
    bool has_like = draft->like && is_quoted(rewriter, draft->like, NULL);
    const Syntax *like =
        has_like ? draft->like : rewriter_find_style(rewriter, is_quoted, NULL, "");
    char quote = like ? *rewriter_start(rewriter, like) : '"';
    if (quote == '\'' && is_toml(rewriter)) { // These have no escapes.
        const char *at = draft->text;
        while (*at && *at != '\'' && !g_ascii_iscntrl(*at)) {
            at++;
        }
        if (!*at) {
            return rewriter_format(rewriter, "'%s'", draft->text);
        }
        quote = '"';
    }
    GString *out = g_string_new(NULL);
    draft_add_quoted(out, draft->text, quote);
    return rewriter_keep(rewriter, g_string_free(out, false));
}

// Containers.

static bool has_lines(const Rewriter *rewriter, const Syntax *container) {
    const Syntax *item = container->first;
    return rewriter_starts_line(rewriter,
                                rewriter_at(rewriter, (item->next ? item->next : item)->key_start));
}

typedef struct {
    SyntaxKind kind; // SYNTAX_NULL for either.
    bool lines;
} Shape;

static bool shows_commas(const Rewriter *rewriter, const Syntax *value, const void *user) {
    const Shape *shape = user;
    Form form = flat_form(rewriter, value);
    bool is_listed = form == FORM_ONE_PIECE || !is_toml(rewriter);
    return value->kind >= SYNTAX_ARRAY && value->count >= 2 && is_listed &&
           (!shape->kind || shape->kind == value->kind) &&
           has_lines(rewriter, value) == shape->lines;
}

// For a container that is too short to show its own ways.
static FlatLayout usual_layout(Rewriter *rewriter, SyntaxKind kind, bool lines) {
    const Syntax *like = rewriter_find_style(rewriter, shows_commas, &(Shape){kind, lines},
                                             lt_intern("%d %d", kind, lines));
    like = like ? like
                : rewriter_find_style(rewriter, shows_commas, &(Shape){SYNTAX_NULL, lines},
                                      lt_intern("%d %d", SYNTAX_NULL, lines));
    bool is_json = key_quote(rewriter, NULL) == '"' && strchr(sign_text(rewriter, NULL), ':');
    FlatLayout layout = {.commas = is_toml(rewriter) || is_json || (!lines && kind == SYNTAX_ARRAY),
                         .gap = " "};
    if (like) {
        layout = flat_layout(rewriter, like);
    } else if (!lines) {
        layout.commas = true;
    }
    layout.lines = lines;
    layout.last_comma &= lines;
    layout.inset = kind == SYNTAX_TABLE && !lines ? layout.gap : "";
    return layout;
}

FlatLayout flat_layout(Rewriter *rewriter, const Syntax *container) {
    Entries entries = flat_entries(rewriter, container);
    const Entry *last = &entries.items[entries.count - 1];
    bool lines = rewriter_starts_line(rewriter, last->start);
    FlatLayout layout = {.lines = lines};
    if (entries.count >= 2) {
        layout.commas = flat_comma_after(rewriter, last[-1].end) != NULL;
        layout.gap = lines || is_one_of(last->start[-1], BLANKS) || !layout.commas ? " " : "";
    } else if (is_toml(rewriter) && flat_form(rewriter, container) != FORM_ONE_PIECE) {
        layout.gap = " ";
    } else {
        layout = usual_layout(rewriter, container->kind, lines);
    }
    layout.last_comma = flat_comma_after(rewriter, last->end) != NULL;
    layout.commas |= layout.last_comma;
    layout.inset = is_one_of(rewriter_start(rewriter, container)[1], BLANKS) ? " " : "";
    return layout;
}

static bool holds_containers(const Draft *draft) {
    return draft->kind == SYNTAX_ARRAY && draft->first && draft->first->kind >= SYNTAX_ARRAY;
}

static bool is_alike(const Rewriter *rewriter, const Syntax *value, const void *user) {
    const Draft *draft = user;
    return value->kind == draft->kind && value->first && value != rewriter->tree->root &&
           flat_form(rewriter, value) == FORM_ONE_PIECE &&
           (value->kind == SYNTAX_TABLE ||
            (value->first->kind >= SYNTAX_ARRAY ? value->first->kind == draft->first->kind
                                                : !holds_containers(draft)));
}

static FlatLayout layout_for(Rewriter *rewriter, const Draft *draft, const Syntax *like,
                             bool may_break) {
    FlatLayout layout = like ? flat_layout(rewriter, like) : (FlatLayout){0};
    if (like && (!layout.lines || may_break || like == draft->like)) {
        return layout;
    }
    bool is_pretty = flat_form(rewriter, rewriter->tree->root) == FORM_ONE_PIECE;
    bool lines = draft->kind == SYNTAX_TABLE ? is_pretty : draft->first->kind == SYNTAX_TABLE;
    return usual_layout(rewriter, draft->kind, lines && may_break);
}

static const char *container_text(Rewriter *rewriter, const Draft *draft, Surroundings where) {
    const char *brackets = draft->kind == SYNTAX_TABLE ? "{}" : "[]";
    if (!draft->first) {
        return draft->text ? draft_place_text(rewriter, draft->text, where.indent, "") : brackets;
    }
    bool has_like = draft->like && is_alike(rewriter, draft->like, draft);
    const Syntax *like =
        has_like ? draft->like
                 : rewriter_find_style(rewriter, is_alike, draft,
                                       lt_intern("%d %d %d", draft->kind,
                                                 draft->first ? (int)draft->first->kind : -1,
                                                 holds_containers(draft)));
    FlatLayout layout = layout_for(rewriter, draft, like, where.lines);
    Surroundings inner = {where.indent, layout.lines, has_like ? like : where.model};
    const char *opening = layout.inset, *between = layout.gap, *closing = layout.inset;
    if (layout.lines) {
        inner.indent =
            rewriter_format(rewriter, "%s%s", where.indent, rewriter_indent_step(rewriter));
        opening = between = rewriter_format(rewriter, "%s%s", rewriter->newline, inner.indent);
        closing = rewriter_format(rewriter, "%s%s", rewriter->newline, where.indent);
    }
    GString *out = g_string_new_len(brackets, 1);
    for (const Draft *item = draft->first; item; item = item->next) {
        g_string_append_printf(out, "%s%s%s", item == draft->first ? opening : between,
                               flat_entry_text(rewriter, item, inner),
                               (item->next ? layout.commas : layout.last_comma) ? "," : "");
    }
    g_string_append_printf(out, "%s%c", closing, brackets[1]);
    return rewriter_keep(rewriter, g_string_free(out, false));
}

const char *flat_value_text(Rewriter *rewriter, const Draft *draft, Surroundings where) {
    return draft->kind >= SYNTAX_ARRAY    ? container_text(rewriter, draft, where)
           : draft->kind == SYNTAX_STRING ? string_text(rewriter, draft)
                                          : draft->text;
}

const char *flat_entry_text(Rewriter *rewriter, const Draft *draft, Surroundings where) {
    const char *value = flat_value_text(rewriter, draft, where), *key = "";
    if (!draft->key) {
        return value;
    }
    g_auto(GStrv) parts = g_strsplit(draft->key, ".", is_toml(rewriter) ? -1 : 1);
    for (char **part = parts; *part; part++) {
        key = rewriter_format(rewriter, "%s%s%s", key, part == parts ? "" : ".",
                              flat_key_text(rewriter, *part, where.model));
    }
    return rewriter_format(rewriter, "%s%s%s", key, sign_text(rewriter, where.model), value);
}
