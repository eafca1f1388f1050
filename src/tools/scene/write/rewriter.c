#include "tools/scene/write/rewriter.h"

#include "tools/syntax/syntax_reader.h"

static size_t unit_size(const SyntaxTree *tree) {
    return tree->encoding == ENCODING_UTF16_LE || tree->encoding == ENCODING_UTF16_BE ? 2 : 1;
}

// Each value's parent, once enough of them have been asked for to be worth a table.
struct Parents {
    int asked;
    GHashTable *table;
};

Rewriter *rewriter_open(const SyntaxTree *tree) {
    Rewriter *rewriter = g_new(Rewriter, 1);
    *rewriter = (Rewriter){.tree = tree, .scraps = g_ptr_array_new_with_free_func(g_free)};
    rewriter->parents = rewriter_keep(rewriter, g_new0(struct Parents, 1));
    rewriter->styles = g_hash_table_new(NULL, NULL);
    size_t size = 0, unit = unit_size(tree), bom = 0;
    const char *bytes = g_bytes_get_data(tree->source, &size);
    char *text = rewriter_keep(rewriter, g_malloc0(size / unit + 1));
    if (unit == 2) {
        bool big = tree->encoding == ENCODING_UTF16_BE;
        for (size_t i = 0; i + 1 < size; i += 2) {
            text[i / 2] = bytes[i + !big] ? '?' : bytes[i + big];
        }
        bom = bytes[!big] != 0;
    } else if (size) {
        memcpy(text, bytes, size);
        bom = starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    }
    rewriter->text = text;
    rewriter->body = text + bom;
    rewriter->end = text + size / unit;
    const char *first = text + strcspn(text, LINE_ENDS);
    rewriter->newline = *first != '\r' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
    return rewriter;
}

void rewriter_free(Rewriter *rewriter) {
    if (rewriter) {
        vec_free(rewriter->splices);
        g_hash_table_unref(rewriter->styles);
        g_clear_pointer(&rewriter->parents->table, g_hash_table_unref);
        g_ptr_array_unref(rewriter->scraps);
        g_free(rewriter);
    }
}

void *rewriter_keep(Rewriter *rewriter, void *memory) {
    g_ptr_array_add(rewriter->scraps, memory);
    return memory;
}

const char *rewriter_copy(Rewriter *rewriter, const char *start, const char *end) {
    return rewriter_keep(rewriter, g_strndup(start, end - start));
}

const char *rewriter_at(const Rewriter *rewriter, uint32_t byte) {
    return rewriter->text + byte / unit_size(rewriter->tree);
}

const char *rewriter_start(const Rewriter *rewriter, const Syntax *value) {
    return rewriter_at(rewriter, value->span.start);
}

const char *rewriter_end(const Rewriter *rewriter, const Syntax *value) {
    return rewriter_at(rewriter, value->span.end);
}

const char *rewriter_back(const Rewriter *rewriter, const char *at, const char *over) {
    return back_over(rewriter->body, at, over);
}

const char *rewriter_line_start(const Rewriter *rewriter, const char *at) {
    while (at > rewriter->body && !is_one_of(at[-1], LINE_ENDS)) {
        at--;
    }
    return at;
}

const char *rewriter_next_line(const char *at) {
    at += strcspn(at, LINE_ENDS);
    return at + (starts_with(at, "\r\n") ? 2 : *at != '\0');
}

bool rewriter_starts_line(const Rewriter *rewriter, const char *at) {
    at = rewriter_back(rewriter, at, BLANKS);
    return at == rewriter->body || is_one_of(at[-1], LINE_ENDS);
}

bool rewriter_ends_line(const char *at) {
    at += strspn(at, BLANKS);
    return !*at || is_one_of(*at, LINE_ENDS);
}

const char *rewriter_indent(Rewriter *rewriter, const char *at) {
    const char *line = rewriter_line_start(rewriter, at);
    return rewriter_copy(rewriter, line, line + strspn(line, BLANKS));
}

static bool is_indented(const Rewriter *rewriter, const Syntax *value,
                        const void *user G_GNUC_UNUSED) {
    const char *at = rewriter_at(rewriter, value->key_start);
    return value->kind != SYNTAX_TEXT && rewriter_back(rewriter, at, BLANKS) < at &&
           rewriter_starts_line(rewriter, at);
}

const char *rewriter_indent_step(Rewriter *rewriter) {
    const Syntax *first = rewriter_find_style(rewriter, is_indented, NULL, "");
    const char *usual = rewriter->tree->language == LANGUAGE_XML ? "  " : "    ";
    return first ? rewriter_indent(rewriter, rewriter_at(rewriter, first->key_start)) : usual;
}

static const Syntax *find_from(const Rewriter *rewriter, const Syntax *value, TextTest *test,
                               const void *user) {
    const Syntax *found = test(rewriter, value, user) ? value : NULL;
    const Syntax *item = value->kind >= SYNTAX_ARRAY ? value->first : NULL;
    for (; item && !found; item = item->next) {
        found = find_from(rewriter, item, test, user);
    }
    return found;
}

const Syntax *rewriter_find(const Rewriter *rewriter, TextTest *test, const void *user) {
    return find_from(rewriter, rewriter->tree->root, test, user);
}

const Syntax *rewriter_find_style(const Rewriter *rewriter, TextTest *test, const void *user,
                                  const char *asked) {
    void *key = (char *)lt_intern("%p %s", (void *)test, asked), *found = NULL;
    if (!g_hash_table_lookup_extended(rewriter->styles, key, NULL, &found)) {
        g_hash_table_insert(rewriter->styles, key,
                            found = (void *)rewriter_find(rewriter, test, user));
    }
    return found;
}

static bool holds(const Rewriter *rewriter G_GNUC_UNUSED, const Syntax *value, const void *wanted) {
    const Syntax *item = value->kind >= SYNTAX_ARRAY ? value->first : NULL;
    while (item && item != wanted) {
        item = item->next;
    }
    return item != NULL;
}

static bool note_items(const Rewriter *rewriter, const Syntax *value,
                       const void *user G_GNUC_UNUSED) {
    const Syntax *item = value->kind >= SYNTAX_ARRAY ? value->first : NULL;
    for (; item; item = item->next) {
        g_hash_table_insert(rewriter->parents->table, (void *)item, (void *)value);
    }
    return false;
}

// Where each value's text lies within its parent's, only one branch need be searched.
static const Syntax *parent_by_span(const Syntax *top, const Syntax *value) {
    for (const Syntax *item = top->kind >= SYNTAX_ARRAY ? top->first : NULL; item;
         item = item->next) {
        if (item->span.end >= value->span.end) {
            return item == value ? top : parent_by_span(item, value);
        }
    }
    return NULL;
}

const Syntax *rewriter_parent(const Rewriter *rewriter, const Syntax *value) {
    struct Parents *parents = rewriter->parents;
    if (!parents->table && ++parents->asked > 16) {
        parents->table = g_hash_table_new(NULL, NULL);
        rewriter_find(rewriter, note_items, NULL);
    }
    const Syntax *parent = parents->table ? g_hash_table_lookup(parents->table, value)
                                          : parent_by_span(rewriter->tree->root, value);
    return parent || parents->table ? parent : rewriter_find(rewriter, holds, value);
}

void rewriter_splice(Rewriter *rewriter, const char *start, const char *end, const char *text) {
    vec_push(rewriter->splices, (Splice){start, end, text, rewriter->splices.count});
}

void rewriter_insert(Rewriter *rewriter, const char *at, const char *text) {
    rewriter_splice(rewriter, at, at, text);
}

void rewriter_remove(Rewriter *rewriter, const char *start, const char *end, bool is_first) {
    bool starts_line = rewriter_starts_line(rewriter, start);
    if (starts_line && rewriter_ends_line(end)) {
        start = rewriter_line_start(rewriter, start);
        end = rewriter_next_line(end);
        if (!is_one_of(end[-1], LINE_ENDS) && start > rewriter->body) { // The file stays unended.
            start -= start - rewriter->body >= 2 && starts_with(start - 2, "\r\n") ? 2 : 1;
        }
    } else if (starts_line || is_first) {
        end += strspn(end, BLANKS);
    } else {
        start = rewriter_back(rewriter, start, BLANKS);
    }
    rewriter_splice(rewriter, start, end, "");
}

// The highest character that the file can hold as it is.
static gunichar highest_character(const Rewriter *rewriter) {
    if (rewriter->tree->encoding == ENCODING_LATIN1) {
        return 0xff;
    }
    g_autofree char *start = g_strndup(rewriter->body, MIN(strcspn(rewriter->body, ">"), 1000));
    bool is_ascii = rewriter->tree->language == LANGUAGE_XML && g_utf8_validate(start, -1, NULL) &&
                    g_regex_match_simple("^<\\?xml.*[\"']US-ASCII[\"']", start,
                                         G_REGEX_CASELESS | G_REGEX_DOTALL, 0);
    return is_ascii ? 0x7f : 0x10ffff;
}

static void add_unit(GString *out, gunichar unit, bool big) {
    g_string_append_c(out, big ? unit >> 8 : unit);
    g_string_append_c(out, big ? unit : unit >> 8);
}

static void add_encoded(GString *out, const char *text, Encoding encoding, gunichar highest) {
    bool big = encoding == ENCODING_UTF16_BE;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (character > highest) { // Only ever in an attribute's value.
            g_string_append_printf(out, "&#%u;", character);
        } else if (encoding == ENCODING_UTF8) {
            g_string_append_unichar(out, character);
        } else if (encoding == ENCODING_LATIN1) {
            g_string_append_c(out, character);
        } else if (character > 0xffff) {
            add_unit(out, 0xd800 + ((character - 0x10000) >> 10), big);
            add_unit(out, 0xdc00 + (character & 0x3ff), big);
        } else {
            add_unit(out, character, big);
        }
    }
}

static int compare_splices(const void *left, const void *right) {
    const Splice *a = left, *b = right;
    return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(a->order, b->order);
}

GBytes *rewriter_result(Rewriter *rewriter) {
    size_t size = 0, done = 0, unit = unit_size(rewriter->tree);
    const char *bytes = g_bytes_get_data(rewriter->tree->source, &size);
    gunichar highest = highest_character(rewriter);
    GString *out = g_string_sized_new(size + 256);
    vec_sort(rewriter->splices, compare_splices);
    VEC_EACH (rewriter->splices, splice) {
        size_t start = (splice->start - rewriter->text) * unit,
               end = (splice->end - rewriter->text) * unit;
        if (start > done) {
            g_string_append_len(out, bytes + done, start - done);
        }
        add_encoded(out, splice->text, rewriter->tree->encoding, highest);
        done = MAX(done, end);
    }
    if (size > done) {
        g_string_append_len(out, bytes + done, size - done);
    }
    return g_string_free_to_bytes(out);
}
