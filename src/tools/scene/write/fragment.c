#include "tools/scene/write/fragment.h"

#include "tools/scene/write/write_flat.h"
#include "tools/syntax/syntax_reader.h"

typedef struct {
    const char *start, *end;
    const Syntax *value;
} Stretch;

typedef VEC(Stretch) Stretches;

static bool is_xml(const Rewriter *rewriter) {
    return rewriter->tree->language == LANGUAGE_XML;
}

static const char *line_end(const char *at) {
    return at + strcspn(at, LINE_ENDS);
}

// The start of a comment that has the line above `line` to itself, or ends on it; or NULL.
static const char *comment_above(const Rewriter *rewriter, const char *line) {
    Language language = rewriter->tree->language;
    const char *end = line - (line - rewriter->body >= 2 && starts_with(line - 2, "\r\n") ? 2 : 1);
    const char *start = rewriter_line_start(rewriter, end);
    start += strspn(start, BLANKS);
    end = rewriter_back(rewriter, end, BLANKS);
    if (!is_xml(rewriter) && starts_with(start, language == LANGUAGE_TOML ? "#" : "//")) {
        static const char *const closers[] = {"\"\"\"", "'''",
                                              "*/"}; // It may lie in what these end.
        for (size_t i = 0; i < COUNT_OF(closers); i++) {
            start = start && g_strstr_len(start, end - start, closers[i]) ? NULL : start;
        }
        return start;
    }
    const char *opener = is_xml(rewriter) ? "<!--" : "/*",
               *closer = is_xml(rewriter) ? "-->" : "*/";
    if (language == LANGUAGE_TOML || end - start < (ptrdiff_t)strlen(closer) ||
        !starts_with(end - strlen(closer), closer)) {
        return NULL;
    }
    start = g_strrstr_len(rewriter->body, end - rewriter->body, opener);
    bool is_whole = start && strstr(start + strlen(opener), closer) == end - strlen(closer);
    return is_whole && rewriter_starts_line(rewriter, start) ? start : NULL;
}

const char *fragment_start(const Rewriter *rewriter, const char *at) {
    for (const char *above = at; above && rewriter_starts_line(rewriter, above);) {
        at = above;
        const char *line = rewriter_line_start(rewriter, at);
        above = line > rewriter->body ? comment_above(rewriter, line) : NULL;
    }
    return at;
}

static bool is_toml_comment(const char *line) {
    return line[strspn(line, BLANKS)] == '#';
}

const char *fragment_section_end(const char *at) {
    const char *end = at;
    while (is_toml_comment(rewriter_next_line(end))) {
        end = line_end(rewriter_next_line(end));
    }
    return rewriter_ends_line(rewriter_next_line(end)) ? end
                                                       : at; // Or else they lead up to a header.
}

// The comment that ends the line after a value that starts one. It is empty if there is none.
static Stretch comment_after(const Rewriter *rewriter, const Syntax *value) {
    const char *start = rewriter_end(rewriter, value), *end = start;
    if (!rewriter_starts_line(rewriter, rewriter_at(rewriter, value->key_start)) &&
        !rewriter_starts_line(rewriter, rewriter_start(rewriter, value))) {
        return (Stretch){start, end, value};
    }
    if (is_xml(rewriter)) {
        while (starts_with(end + strspn(end, BLANKS), "<!--")) {
            end = strstr(strstr(end, "<!--") + strlen("<!--"), "-->") + strlen("-->");
        }
        return (Stretch){start, rewriter_ends_line(end) ? end : start, value};
    }
    const char *comma = start + strspn(start, BLANKS);
    start = *comma == ',' ? comma + 1 : start;
    end = flat_line_end(rewriter, start);
    bool is_comment =
        end && is_one_of(start[strspn(start, BLANKS)], "#/") && !flat_comma_after(rewriter, start);
    return (Stretch){start, is_comment ? end : start, value};
}

static char *decoded(const Rewriter *rewriter, const char *start, const char *end) {
    static const char *const names[] = {[ENCODING_LATIN1] = "ISO-8859-1",
                                        [ENCODING_UTF16_LE] = "UTF-16LE",
                                        [ENCODING_UTF16_BE] = "UTF-16BE"};
    Encoding encoding = rewriter->tree->encoding;
    size_t unit = encoding == ENCODING_UTF16_LE || encoding == ENCODING_UTF16_BE ? 2 : 1;
    const char *bytes = g_bytes_get_data(rewriter->tree->source, NULL);
    char *text = encoding == ENCODING_UTF8
                     ? NULL
                     : g_convert(bytes + (start - rewriter->text) * unit, (end - start) * unit,
                                 "UTF-8", names[encoding], NULL, NULL, NULL);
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

static void add_text(GString *out, const Rewriter *rewriter, const char *start, const char *end,
                     const char *indent) {
    g_autofree char *text = decoded(rewriter, start, end);
    bool is_open = false;
    for (const char *line = text; *line;) {
        const char *stop = line_end(line);
        g_string_append_len(out, line, stop - line);
        is_open |= may_leave_open(line);
        line = rewriter_next_line(line);
        g_string_append(out, *stop ? "\n" : "");
        if (*stop && !is_open && !is_one_of(*line, LINE_ENDS) && starts_with(line, indent)) {
            g_string_append(out, FRAGMENT_INDENT);
            line += strlen(indent);
        }
    }
}

static char *text_between(const Rewriter *rewriter, const char *start, const char *end,
                          const char *indent) {
    GString *out = g_string_new(NULL);
    add_text(out, rewriter, start, end, indent);
    return g_string_free(out, false);
}

// TOML sections.

static void gather_sections(Rewriter *rewriter, const Syntax *value, Stretches *sections) {
    Form form = flat_form(rewriter, value);
    if (form == FORM_SECTION) {
        Entries entries = flat_entries(rewriter, value);
        const char *start = rewriter_start(rewriter, value);
        const char *end = line_end(entries.count ? entries.items[entries.count - 1].end : start);
        vec_push(*sections,
                 (Stretch){fragment_start(rewriter, start), fragment_section_end(end), value});
    }
    for (const Syntax *item = form == FORM_ONE_PIECE ? NULL : value->first; item;
         item = item->next) {
        gather_sections(rewriter, item, sections);
    }
}

static int compare_stretches(const void *a, const void *b) {
    return COMPARE(((const Stretch *)a)->start, ((const Stretch *)b)->start);
}

// A table's own and those inside it, in file order. One that follows another starts where that
// ends.
static Stretches sections_of(Rewriter *rewriter, const Syntax *table) {
    Stretches sections = {0};
    gather_sections(rewriter, table, &sections);
    vec_sort(sections, compare_stretches);
    for (uint32_t i = 1; i < sections.count; i++) {
        const char *line = rewriter_next_line(sections.items[i - 1].end);
        while (line < sections.items[i].start &&
               (rewriter_ends_line(line) || is_toml_comment(line))) {
            line = rewriter_next_line(line);
        }
        if (line + strspn(line, BLANKS) >= sections.items[i].start) {
            sections.items[i].start = sections.items[i - 1].end;
        }
    }
    return sections;
}

static char *section_body(Rewriter *rewriter, const Syntax *table, const char *indent) {
    SCOPED_VEC Stretches sections = sections_of(rewriter, table);
    GString *out = g_string_new(NULL);
    VEC_EACH (sections, section) {
        if (section->value == table) {
            add_text(out, rewriter, rewriter_end(rewriter, table), section->end, indent);
        }
    }
    VEC_EACH (sections, section) {
        const char *header = rewriter_start(rewriter, section->value);
        if (section->value != table) {
            bool is_listed = starts_with(header, "[[");
            g_string_append(out,
                            is_one_of(*section->start, LINE_ENDS) ? "" : "\n\n" FRAGMENT_INDENT);
            add_text(out, rewriter, section->start, header, indent);
            g_string_append_printf(out, "%s" FRAGMENT_PATH ".%s%s", is_listed ? "[[" : "[",
                                   flat_path_text(rewriter, table, section->value),
                                   is_listed ? "]]" : "]");
            add_text(out, rewriter, rewriter_end(rewriter, section->value), section->end, indent);
        }
    }
    return g_string_free(out, false);
}

// For a table that has no header: its own keys, in full from there, and then its sections.
static char *scattered_body(Rewriter *rewriter, const Syntax *table) {
    Entries entries = flat_entries(rewriter, table);
    GString *out = g_string_new(NULL);
    for (uint32_t i = 0; i < entries.count; i++) {
        const Syntax *value = entries.items[i].value;
        g_string_append_printf(
            out, "\n" FRAGMENT_INDENT "%s = ", flat_path_text(rewriter, table, value));
        add_text(out, rewriter, rewriter_start(rewriter, value), rewriter_end(rewriter, value), "");
    }
    g_autofree char *sections = section_body(rewriter, table, "");
    return g_string_free(g_string_append(out, sections), false);
}

Fragment *fragment_take(Rewriter *rewriter, const Syntax *value) {
    Form form = is_xml(rewriter) ? FORM_ONE_PIECE : flat_form(rewriter, value);
    const char *start = rewriter_start(rewriter, value), *indent = rewriter_indent(rewriter, start);
    const char *list =
        is_xml(rewriter) ? "" : (value->key ? value : rewriter_parent(rewriter, value))->key;
    const char *first = value->key && !is_xml(rewriter) && form == FORM_ONE_PIECE
                            ? rewriter_at(rewriter, value->key_start)
                            : start;
    bool is_scattered = form != FORM_ONE_PIECE && form != FORM_SECTION;
    Stretch after = form == FORM_ONE_PIECE ? comment_after(rewriter, value) : (Stretch){0};
    Fragment *fragment = g_new(Fragment, 1);
    *fragment = (Fragment){
        .language = rewriter->tree->language,
        .is_section = form != FORM_ONE_PIECE,
        .is_alone = form != FORM_ONE_PIECE && value->key,
        .list = g_strdup(list),
        .above = text_between(rewriter, is_scattered ? first : fragment_start(rewriter, first),
                              first, indent),
        .body = is_scattered ? scattered_body(rewriter, value)
                : form == FORM_SECTION
                    ? section_body(rewriter, value, indent)
                    : text_between(rewriter, start, rewriter_end(rewriter, value), indent),
        .after =
            after.start ? text_between(rewriter, after.start, after.end, indent) : g_strdup("")};
    return fragment;
}

static void remove_sections(Rewriter *rewriter, const Syntax *table) {
    SCOPED_VEC Stretches sections = sections_of(rewriter, table);
    for (uint32_t i = 0; i < sections.count; i++) {
        const char *start = sections.items[i].start;
        while (i + 1 < sections.count && sections.items[i + 1].start == sections.items[i].end) {
            i++;
        }
        const char *end = sections.items[i].end;
        rewriter_remove(rewriter,
                        rewriter_ends_line(rewriter_next_line(end))
                            ? flat_blank_lines_above(rewriter, start)
                            : start,
                        end, false);
    }
}

void fragment_remove_comments(Rewriter *rewriter, const Syntax *value) {
    if (!is_xml(rewriter) && flat_form(rewriter, value) != FORM_ONE_PIECE) {
        remove_sections(rewriter, value);
        return;
    }
    const char *start = is_xml(rewriter) ? rewriter_start(rewriter, value)
                                         : rewriter_at(rewriter, value->key_start);
    const char *above = fragment_start(rewriter, start);
    Stretch after = comment_after(rewriter, value);
    if (above < start) {
        rewriter_splice(rewriter, rewriter_line_start(rewriter, above),
                        rewriter_line_start(rewriter, start), "");
    }
    if (after.start < after.end) {
        rewriter_remove(rewriter, start, after.end, false);
    }
}

void fragment_free(Fragment *fragment) {
    if (fragment) {
        g_free(fragment->list);
        g_free(fragment->above);
        g_free(fragment->body);
        g_free(fragment->after);
        g_free(fragment);
    }
}

GVariant *fragment_pack(const Fragment *fragment) {
    return g_variant_new("(ybb^ay^ay^ay^ay)", fragment->language, fragment->is_section,
                         fragment->is_alone, fragment->list, fragment->above, fragment->body,
                         fragment->after);
}

static bool is_text(const char *text) {
    g_autofree char *plain = g_strdelimit(g_strdup(text), FRAGMENT_INDENT FRAGMENT_PATH, ' ');
    return g_utf8_validate(plain, -1, NULL);
}

Fragment *fragment_unpack(GVariant *packed) {
    g_autoptr(Fragment) fragment = g_new0(Fragment, 1);
    guchar language = 0;
    gboolean is_section = false, is_alone = false;
    g_variant_get(packed, "(ybb^ay^ay^ay^ay)", &language, &is_section, &is_alone, &fragment->list,
                  &fragment->above, &fragment->body, &fragment->after);
    fragment->language = language;
    fragment->is_section = is_section;
    fragment->is_alone = is_alone;
    bool is_good = language <= LANGUAGE_SJSON && (!is_section || language == LANGUAGE_TOML) &&
                   (language == LANGUAGE_XML || *fragment->list) &&
                   g_utf8_validate(fragment->list, -1, NULL) && is_text(fragment->above) &&
                   is_text(fragment->body) && is_text(fragment->after);
    return is_good ? g_steal_pointer(&fragment) : NULL;
}
