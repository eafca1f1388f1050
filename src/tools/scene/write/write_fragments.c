#include "tools/scene/write/write_fragments.h"

#include "tools/scene/write/write_flat.h"
#include "tools/scene/write/write_xml.h"
#include "tools/syntax/syntax_reader.h"

// With `between` after its body, as on a line of its own that has been started.
static const char *whole_text(Rewriter *rewriter, const Fragment *fragment, const char *between,
                              const char *indent) {
    return draft_place_text(rewriter,
                            rewriter_format(rewriter, "%s%s%s%s", fragment->above, fragment->body,
                                            between, fragment->after),
                            indent, "");
}

static const char *new_line(Rewriter *rewriter, const char *indent) {
    return rewriter_format(rewriter, "%s%s", rewriter->newline, indent);
}

void write_elements(Rewriter *rewriter, const Syntax *parent, const Syntax *before, const char *tag,
                    const Fragment *const *fragments, uint32_t count) {
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < count; i++) {
        g_string_append_printf(text, "%s%s%s%s", i ? "\n" FRAGMENT_INDENT : "", fragments[i]->above,
                               fragments[i]->body, fragments[i]->after);
    }
    const char *all = rewriter_keep(rewriter, g_string_free(text, false));
    if (!before) {
        xml_add_element(rewriter, parent, draft_new(rewriter, SYNTAX_ELEMENT, tag, all));
        return;
    }
    const char *start = rewriter_start(rewriter, before),
               *indent = rewriter_indent(rewriter, start);
    rewriter_insert(
        rewriter, fragment_start(rewriter, start),
        rewriter_format(rewriter, "%s%s", draft_place_text(rewriter, all, indent, ""),
                        rewriter_starts_line(rewriter, start) ? new_line(rewriter, indent) : ""));
}

static void write_before(Rewriter *rewriter, const Syntax *list, const Syntax *before,
                         const Fragment *const *fragments, uint32_t count) {
    FlatLayout layout = flat_layout(rewriter, list);
    const char *start = rewriter_start(rewriter, before),
               *indent = rewriter_indent(rewriter, start);
    for (uint32_t i = 0; i < count; i++) {
        bool breaks = rewriter_starts_line(rewriter, start) || *fragments[i]->after;
        rewriter_insert(
            rewriter, fragment_start(rewriter, start),
            rewriter_format(rewriter, "%s%s",
                            whole_text(rewriter, fragments[i], layout.commas ? "," : "", indent),
                            breaks ? new_line(rewriter, indent) : layout.gap));
    }
}

// False unless the list's last item has its lines to itself.
static bool write_lines_after(Rewriter *rewriter, const Syntax *list,
                              const Fragment *const *fragments, uint32_t count) {
    const Syntax *last = list->first;
    while (last && last->next) {
        last = last->next;
    }
    const char *at = last ? flat_line_end(rewriter, rewriter_end(rewriter, last)) : NULL;
    const char *comma = at ? flat_comma_after(rewriter, rewriter_end(rewriter, last)) : NULL;
    if (!at || !rewriter_starts_line(rewriter, rewriter_start(rewriter, last)) ||
        (comma && comma > at)) {
        return false;
    }
    FlatLayout layout = flat_layout(rewriter, list);
    const char *indent = rewriter_indent(rewriter, rewriter_start(rewriter, last));
    if (layout.commas && !comma) {
        rewriter_insert(rewriter, rewriter_end(rewriter, last), ",");
    }
    for (uint32_t i = 0; i < count; i++) {
        bool has_comma = i + 1 < count ? layout.commas : comma != NULL;
        rewriter_insert(
            rewriter, at,
            rewriter_format(rewriter, "%s%s", new_line(rewriter, indent),
                            whole_text(rewriter, fragments[i], has_comma ? "," : "", indent)));
    }
    return true;
}

void write_items(Rewriter *rewriter, const Syntax *list, const Syntax *before,
                 const Fragment *const *fragments, uint32_t count) {
    if (before) {
        write_before(rewriter, list, before, fragments, count);
        return;
    }
    if (write_lines_after(rewriter, list, fragments, count)) {
        return;
    }
    Draft items = {.kind = SYNTAX_ARRAY};
    for (uint32_t i = 0; i < count; i++) { // More may follow on the line, so all comments go above.
        const char *after = fragments[i]->after + strspn(fragments[i]->after, BLANKS);
        const char *text = rewriter_format(rewriter, "%s%s%s%s", fragments[i]->above, after,
                                           *after ? "\n" FRAGMENT_INDENT : "", fragments[i]->body);
        draft_add(&items, draft_new(rewriter, SYNTAX_TABLE, NULL, text));
    }
    flat_add(rewriter, list, items.first);
}

void write_section(Rewriter *rewriter, const Syntax *table, const Syntax *before,
                   const Fragment *fragment, bool is_alone) {
    const char *outer = flat_path_text(rewriter, rewriter->tree->root, table),
               *newline = rewriter->newline;
    const char *path = rewriter_format(rewriter, "%s%s%s", outer, *outer ? "." : "",
                                       flat_key_text(rewriter, fragment->list, NULL));
    const char *at = before ? fragment_start(rewriter, rewriter_start(rewriter, before))
                            : fragment_section_end(flat_last_line_end(rewriter, table));
    const char *indent =
        before || *outer ? rewriter_indent(rewriter, before ? at : rewriter_start(rewriter, table))
                         : "";
    const char *text = draft_place_text(rewriter,
                                        rewriter_format(rewriter, "%s%s" FRAGMENT_PATH "%s%s",
                                                        fragment->above, is_alone ? "[" : "[[",
                                                        is_alone ? "]" : "]]", fragment->body),
                                        indent, path);
    rewriter_insert(
        rewriter, at,
        before ? rewriter_format(rewriter, "%s%s%s", text, newline, new_line(rewriter, indent))
        : at == rewriter->body
            ? rewriter_format(rewriter, "%s%s", text, newline)
            : rewriter_format(rewriter, "%s%s%s", newline, new_line(rewriter, indent), text));
}
