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

Page *page_open(const SyntaxTree *tree) {
    Page *page = g_new(Page, 1);
    *page = (Page){.tree = tree, .scraps = g_ptr_array_new_with_free_func(g_free)};
    page->parents = page_keep(page, g_new0(struct Parents, 1));
    size_t size = 0, unit = unit_size(tree), bom = 0;
    const char *bytes = g_bytes_get_data(tree->source, &size);
    char *text = page_keep(page, g_malloc0(size / unit + 1));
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
    page->text = text;
    page->body = text + bom;
    page->end = text + size / unit;
    const char *first = text + strcspn(text, LINE_ENDS);
    page->newline = *first != '\r' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
    return page;
}

void page_free(Page *page) {
    if (page) {
        vec_free(page->splices);
        g_clear_pointer(&page->parents->table, g_hash_table_unref);
        g_ptr_array_unref(page->scraps);
        g_free(page);
    }
}

void *page_keep(Page *page, void *memory) {
    g_ptr_array_add(page->scraps, memory);
    return memory;
}

const char *page_copy(Page *page, const char *start, const char *end) {
    return page_keep(page, g_strndup(start, end - start));
}

const char *page_at(const Page *page, uint32_t byte) {
    return page->text + byte / unit_size(page->tree);
}

const char *page_start(const Page *page, const Syntax *value) {
    return page_at(page, value->span.start);
}

const char *page_end(const Page *page, const Syntax *value) {
    return page_at(page, value->span.end);
}

const char *page_back(const Page *page, const char *at, const char *over) {
    return back_over(page->body, at, over);
}

const char *page_line_start(const Page *page, const char *at) {
    while (at > page->body && !is_one_of(at[-1], LINE_ENDS)) {
        at--;
    }
    return at;
}

const char *page_next_line(const char *at) {
    at += strcspn(at, LINE_ENDS);
    return at + (starts_with(at, "\r\n") ? 2 : *at != '\0');
}

bool page_starts_line(const Page *page, const char *at) {
    at = page_back(page, at, BLANKS);
    return at == page->body || is_one_of(at[-1], LINE_ENDS);
}

bool page_ends_line(const char *at) {
    at += strspn(at, BLANKS);
    return !*at || is_one_of(*at, LINE_ENDS);
}

const char *page_indent(Page *page, const char *at) {
    const char *line = page_line_start(page, at);
    return page_copy(page, line, line + strspn(line, BLANKS));
}

static bool is_indented(const Page *page, const Syntax *value, const void *user G_GNUC_UNUSED) {
    const char *at = page_at(page, value->key_start);
    return value->kind != SYNTAX_TEXT && page_back(page, at, BLANKS) < at &&
           page_starts_line(page, at);
}

const char *page_indent_step(Page *page) {
    const Syntax *first = page_find(page, is_indented, NULL);
    const char *usual = page->tree->spelling == SPELLING_XML ? "  " : "    ";
    return first ? page_indent(page, page_at(page, first->key_start)) : usual;
}

static const Syntax *find_from(const Page *page, const Syntax *value, PageTest *test,
                               const void *user) {
    const Syntax *found = test(page, value, user) ? value : NULL;
    const Syntax *item = value->kind >= SYNTAX_ARRAY ? value->first : NULL;
    for (; item && !found; item = item->next) {
        found = find_from(page, item, test, user);
    }
    return found;
}

const Syntax *page_find(const Page *page, PageTest *test, const void *user) {
    return find_from(page, page->tree->root, test, user);
}

static bool holds(const Page *page G_GNUC_UNUSED, const Syntax *value, const void *wanted) {
    const Syntax *item = value->kind >= SYNTAX_ARRAY ? value->first : NULL;
    while (item && item != wanted) {
        item = item->next;
    }
    return item != NULL;
}

static bool note_items(const Page *page, const Syntax *value, const void *user G_GNUC_UNUSED) {
    const Syntax *item = value->kind >= SYNTAX_ARRAY ? value->first : NULL;
    for (; item; item = item->next) {
        g_hash_table_insert(page->parents->table, (void *)item, (void *)value);
    }
    return false;
}

const Syntax *page_parent(const Page *page, const Syntax *value) {
    struct Parents *parents = page->parents;
    if (!parents->table && ++parents->asked > 16) {
        parents->table = g_hash_table_new(NULL, NULL);
        page_find(page, note_items, NULL);
    }
    return parents->table ? g_hash_table_lookup(parents->table, value)
                          : page_find(page, holds, value);
}

void page_splice(Page *page, const char *start, const char *end, const char *text) {
    vec_push(page->splices, (Splice){start, end, text, page->splices.count});
}

void page_insert(Page *page, const char *at, const char *text) {
    page_splice(page, at, at, text);
}

void page_remove(Page *page, const char *start, const char *end, bool is_first) {
    bool starts_line = page_starts_line(page, start);
    if (starts_line && page_ends_line(end)) {
        start = page_line_start(page, start);
        end = page_next_line(end);
        if (!is_one_of(end[-1], LINE_ENDS) && start > page->body) { // The file stays unended.
            start -= start - page->body >= 2 && starts_with(start - 2, "\r\n") ? 2 : 1;
        }
    } else if (starts_line || is_first) {
        end += strspn(end, BLANKS);
    } else {
        start = page_back(page, start, BLANKS);
    }
    page_splice(page, start, end, "");
}

// The highest character that the file can hold as it is.
static gunichar highest_character(const Page *page) {
    if (page->tree->encoding == ENCODING_LATIN1) {
        return 0xff;
    }
    g_autofree char *start = g_strndup(page->body, MIN(strcspn(page->body, ">"), 1000));
    bool is_ascii = page->tree->spelling == SPELLING_XML && g_utf8_validate(start, -1, NULL) &&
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

GBytes *page_result(Page *page) {
    size_t size = 0, done = 0, unit = unit_size(page->tree);
    const char *bytes = g_bytes_get_data(page->tree->source, &size);
    gunichar highest = highest_character(page);
    GString *out = g_string_sized_new(size + 256);
    vec_sort(page->splices, compare_splices);
    VEC_EACH (page->splices, splice) {
        size_t start = (splice->start - page->text) * unit, end = (splice->end - page->text) * unit;
        if (start > done) {
            g_string_append_len(out, bytes + done, start - done);
        }
        add_encoded(out, splice->text, page->tree->encoding, highest);
        done = MAX(done, end);
    }
    if (size > done) {
        g_string_append_len(out, bytes + done, size - done);
    }
    return g_string_free_to_bytes(out);
}
