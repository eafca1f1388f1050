#include "tools/scene/write/fragment.h"

#include "tools/scene/write/write_flat.h"
#include "tools/syntax/syntax_reader.h"

typedef struct {
    const char *start, *end;
    const Syntax *value;
} Stretch;

typedef VEC(Stretch) Stretches;

static bool is_xml(const Page *page) {
    return page->tree->spelling == SPELLING_XML;
}

static const char *line_end(const char *at) {
    return at + strcspn(at, LINE_ENDS);
}

// The start of a comment that has the line above `line` to itself, or ends on it; or NULL.
static const char *comment_above(const Page *page, const char *line) {
    Spelling spelling = page->tree->spelling;
    const char *end = line - (line - page->body >= 2 && starts_with(line - 2, "\r\n") ? 2 : 1);
    const char *start = page_line_start(page, end);
    start += strspn(start, BLANKS);
    end = page_back(page, end, BLANKS);
    if (!is_xml(page) && starts_with(start, spelling == SPELLING_TOML ? "#" : "//")) {
        static const char *const closers[] = {"\"\"\"", "'''",
                                              "*/"}; // It may lie in what these end.
        for (size_t i = 0; i < COUNT_OF(closers); i++) {
            start = start && g_strstr_len(start, end - start, closers[i]) ? NULL : start;
        }
        return start;
    }
    const char *opener = is_xml(page) ? "<!--" : "/*", *closer = is_xml(page) ? "-->" : "*/";
    if (spelling == SPELLING_TOML || end - start < (ptrdiff_t)strlen(closer) ||
        !starts_with(end - strlen(closer), closer)) {
        return NULL;
    }
    start = g_strrstr_len(page->body, end - page->body, opener);
    bool is_whole = start && strstr(start + strlen(opener), closer) == end - strlen(closer);
    return is_whole && page_starts_line(page, start) ? start : NULL;
}

const char *clipping_start(const Page *page, const char *at) {
    for (const char *above = at; above && page_starts_line(page, above);) {
        at = above;
        const char *line = page_line_start(page, at);
        above = line > page->body ? comment_above(page, line) : NULL;
    }
    return at;
}

static bool is_toml_comment(const char *line) {
    return line[strspn(line, BLANKS)] == '#';
}

const char *clipping_section_end(const char *at) {
    const char *end = at;
    while (is_toml_comment(page_next_line(end))) {
        end = line_end(page_next_line(end));
    }
    return page_ends_line(page_next_line(end)) ? end : at; // Or else they lead up to a header.
}

// The comment that ends the line after a value that starts one. It is empty if there is none.
static Stretch comment_after(const Page *page, const Syntax *value) {
    const char *start = page_end(page, value), *end = start;
    if (!page_starts_line(page, page_at(page, value->key_start)) &&
        !page_starts_line(page, page_start(page, value))) {
        return (Stretch){start, end, value};
    }
    if (is_xml(page)) {
        while (starts_with(end + strspn(end, BLANKS), "<!--")) {
            end = strstr(strstr(end, "<!--") + strlen("<!--"), "-->") + strlen("-->");
        }
        return (Stretch){start, page_ends_line(end) ? end : start, value};
    }
    const char *comma = start + strspn(start, BLANKS);
    start = *comma == ',' ? comma + 1 : start;
    end = flat_line_end(page, start);
    bool is_comment =
        end && is_one_of(start[strspn(start, BLANKS)], "#/") && !flat_comma_after(page, start);
    return (Stretch){start, is_comment ? end : start, value};
}

static char *decoded(const Page *page, const char *start, const char *end) {
    static const char *const names[] = {[ENCODING_LATIN1] = "ISO-8859-1",
                                        [ENCODING_UTF16_LE] = "UTF-16LE",
                                        [ENCODING_UTF16_BE] = "UTF-16BE"};
    Encoding encoding = page->tree->encoding;
    size_t unit = encoding == ENCODING_UTF16_LE || encoding == ENCODING_UTF16_BE ? 2 : 1;
    const char *bytes = g_bytes_get_data(page->tree->source, NULL);
    char *text = encoding == ENCODING_UTF8
                     ? NULL
                     : g_convert(bytes + (start - page->text) * unit, (end - start) * unit, "UTF-8",
                                 names[encoding], NULL, NULL, NULL);
    return text ? text : g_utf8_make_valid(start, end - start);
}

// Whether a text in quotes may go on past this line, where an indent would become a part of it.
static bool may_leave_open(const char *line) {
    int doubles = 0, singles = 0;
    const char *end = line_end(line);
    for (const char *at = line; at < end; at++) {
        doubles += *at == '"' && (at == line || at[-1] != '\\');
        singles += *at == '\'' && !(at > line && g_ascii_isalpha(at[-1]) && g_ascii_isalpha(at[1]));
    }
    return doubles % 2 || singles % 2;
}

static void add_text(GString *out, const Page *page, const char *start, const char *end,
                     const char *indent) {
    g_autofree char *text = decoded(page, start, end);
    bool is_open = false;
    for (const char *line = text; *line;) {
        const char *stop = line_end(line);
        g_string_append_len(out, line, stop - line);
        is_open |= may_leave_open(line);
        line = page_next_line(line);
        g_string_append(out, *stop ? "\n" : "");
        if (*stop && !is_open && !is_one_of(*line, LINE_ENDS) && starts_with(line, indent)) {
            g_string_append(out, CLIPPING_INDENT);
            line += strlen(indent);
        }
    }
}

static char *text_between(const Page *page, const char *start, const char *end,
                          const char *indent) {
    GString *out = g_string_new(NULL);
    add_text(out, page, start, end, indent);
    return g_string_free(out, false);
}

// TOML sections.

static void gather_sections(Page *page, const Syntax *value, Stretches *sections) {
    Form form = flat_form(page, value);
    if (form == FORM_SECTION) {
        Entries entries = flat_entries(page, value);
        const char *start = page_start(page, value);
        const char *end = line_end(entries.count ? entries.items[entries.count - 1].end : start);
        vec_push(*sections,
                 (Stretch){clipping_start(page, start), clipping_section_end(end), value});
    }
    for (const Syntax *item = form == FORM_ONE_PIECE ? NULL : value->first; item;
         item = item->next) {
        gather_sections(page, item, sections);
    }
}

static int compare_stretches(const void *a, const void *b) {
    return COMPARE(((const Stretch *)a)->start, ((const Stretch *)b)->start);
}

// A table's own and those inside it, in file order. One that follows another starts where that
// ends.
static Stretches sections_of(Page *page, const Syntax *table) {
    Stretches sections = {0};
    gather_sections(page, table, &sections);
    vec_sort(sections, compare_stretches);
    for (uint32_t i = 1; i < sections.count; i++) {
        const char *line = page_next_line(sections.items[i - 1].end);
        while (line < sections.items[i].start && (page_ends_line(line) || is_toml_comment(line))) {
            line = page_next_line(line);
        }
        if (line + strspn(line, BLANKS) >= sections.items[i].start) {
            sections.items[i].start = sections.items[i - 1].end;
        }
    }
    return sections;
}

static char *section_body(Page *page, const Syntax *table, const char *indent) {
    Stretches sections = sections_of(page, table);
    GString *out = g_string_new(NULL);
    VEC_EACH (sections, section) {
        if (section->value == table) {
            add_text(out, page, page_end(page, table), section->end, indent);
        }
    }
    VEC_EACH (sections, section) {
        const char *header = page_start(page, section->value);
        if (section->value != table) {
            bool is_listed = starts_with(header, "[[");
            g_string_append(out,
                            is_one_of(*section->start, LINE_ENDS) ? "" : "\n\n" CLIPPING_INDENT);
            add_text(out, page, section->start, header, indent);
            g_string_append_printf(out, "%s" CLIPPING_PATH ".%s%s", is_listed ? "[[" : "[",
                                   flat_path_text(page, table, section->value),
                                   is_listed ? "]]" : "]");
            add_text(out, page, page_end(page, section->value), section->end, indent);
        }
    }
    vec_free(sections);
    return g_string_free(out, false);
}

// For a table that has no header: its own keys, in full from there, and then its sections.
static char *scattered_body(Page *page, const Syntax *table) {
    Entries entries = flat_entries(page, table);
    GString *out = g_string_new(NULL);
    for (uint32_t i = 0; i < entries.count; i++) {
        const Syntax *value = entries.items[i].value;
        g_string_append_printf(out,
                               "\n" CLIPPING_INDENT "%s = ", flat_path_text(page, table, value));
        add_text(out, page, page_start(page, value), page_end(page, value), "");
    }
    g_autofree char *sections = section_body(page, table, "");
    return g_string_free(g_string_append(out, sections), false);
}

Clipping *clipping_take(Page *page, const Syntax *value) {
    Form form = is_xml(page) ? FORM_ONE_PIECE : flat_form(page, value);
    const char *start = page_start(page, value), *indent = page_indent(page, start);
    const char *list = is_xml(page) ? "" : (value->key ? value : page_parent(page, value))->key;
    const char *first = value->key && !is_xml(page) && form == FORM_ONE_PIECE
                            ? page_at(page, value->key_start)
                            : start;
    bool is_scattered = form != FORM_ONE_PIECE && form != FORM_SECTION;
    Stretch after = form == FORM_ONE_PIECE ? comment_after(page, value) : (Stretch){0};
    Clipping *clipping = g_new(Clipping, 1);
    *clipping = (Clipping){
        .spelling = page->tree->spelling,
        .is_section = form != FORM_ONE_PIECE,
        .is_alone = form != FORM_ONE_PIECE && value->key,
        .list = g_strdup(list),
        .above =
            text_between(page, is_scattered ? first : clipping_start(page, first), first, indent),
        .body = is_scattered           ? scattered_body(page, value)
                : form == FORM_SECTION ? section_body(page, value, indent)
                                       : text_between(page, start, page_end(page, value), indent),
        .after = after.start ? text_between(page, after.start, after.end, indent) : g_strdup("")};
    return clipping;
}

static void remove_sections(Page *page, const Syntax *table) {
    Stretches sections = sections_of(page, table);
    for (uint32_t i = 0; i < sections.count; i++) {
        const char *start = sections.items[i].start;
        while (i + 1 < sections.count && sections.items[i + 1].start == sections.items[i].end) {
            i++;
        }
        const char *end = sections.items[i].end;
        page_remove(
            page, page_ends_line(page_next_line(end)) ? flat_blank_lines_above(page, start) : start,
            end, false);
    }
    vec_free(sections);
}

void clipping_remove_comments(Page *page, const Syntax *value) {
    if (!is_xml(page) && flat_form(page, value) != FORM_ONE_PIECE) {
        remove_sections(page, value);
        return;
    }
    const char *start = is_xml(page) ? page_start(page, value) : page_at(page, value->key_start);
    const char *above = clipping_start(page, start);
    Stretch after = comment_after(page, value);
    if (above < start) {
        page_splice(page, page_line_start(page, above), page_line_start(page, start), "");
    }
    if (after.start < after.end) {
        page_remove(page, start, after.end, false);
    }
}

void clipping_free(Clipping *clipping) {
    if (clipping) {
        g_free(clipping->list);
        g_free(clipping->above);
        g_free(clipping->body);
        g_free(clipping->after);
        g_free(clipping);
    }
}

GVariant *clipping_pack(const Clipping *clipping) {
    return g_variant_new("(ybb^ay^ay^ay^ay)", clipping->spelling, clipping->is_section,
                         clipping->is_alone, clipping->list, clipping->above, clipping->body,
                         clipping->after);
}

static bool is_text(const char *text) {
    g_autofree char *plain = g_strdelimit(g_strdup(text), CLIPPING_INDENT CLIPPING_PATH, ' ');
    return g_utf8_validate(plain, -1, NULL);
}

Clipping *clipping_unpack(GVariant *packed) {
    g_autoptr(Clipping) clipping = g_new0(Clipping, 1);
    guchar spelling = 0;
    gboolean is_section = false, is_alone = false;
    g_variant_get(packed, "(ybb^ay^ay^ay^ay)", &spelling, &is_section, &is_alone, &clipping->list,
                  &clipping->above, &clipping->body, &clipping->after);
    clipping->spelling = spelling;
    clipping->is_section = is_section;
    clipping->is_alone = is_alone;
    bool is_good = spelling <= SPELLING_SJSON && (!is_section || spelling == SPELLING_TOML) &&
                   (spelling == SPELLING_XML || *clipping->list) &&
                   g_utf8_validate(clipping->list, -1, NULL) && is_text(clipping->above) &&
                   is_text(clipping->body) && is_text(clipping->after);
    return is_good ? g_steal_pointer(&clipping) : NULL;
}
