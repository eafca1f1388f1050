#include "tools/scene/write/write_fragments.h"

#include "tools/scene/write/write_flat.h"
#include "tools/scene/write/write_xml.h"
#include "tools/syntax/syntax_reader.h"

// With `between` after its body, as on a line of its own that has been started.
static const char *whole_text(Page *page, const Clipping *clipping, const char *between,
                              const char *indent) {
    return draft_place_text(
        page,
        page_format(page, "%s%s%s%s", clipping->above, clipping->body, between, clipping->after),
        indent, "");
}

static const char *new_line(Page *page, const char *indent) {
    return page_format(page, "%s%s", page->newline, indent);
}

void write_elements(Page *page, const Syntax *parent, const Syntax *before, const char *tag,
                    const Clipping *const *clippings, uint32_t count) {
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < count; i++) {
        g_string_append_printf(text, "%s%s%s%s", i ? "\n" CLIPPING_INDENT : "", clippings[i]->above,
                               clippings[i]->body, clippings[i]->after);
    }
    const char *all = page_keep(page, g_string_free(text, false));
    if (!before) {
        xml_add_element(page, parent, draft_new(page, SYNTAX_ELEMENT, tag, all));
        return;
    }
    const char *start = page_start(page, before), *indent = page_indent(page, start);
    page_insert(page, clipping_start(page, start),
                page_format(page, "%s%s", draft_place_text(page, all, indent, ""),
                            page_starts_line(page, start) ? new_line(page, indent) : ""));
}

static void write_before(Page *page, const Syntax *list, const Syntax *before,
                         const Clipping *const *clippings, uint32_t count) {
    FlatLayout layout = flat_layout(page, list);
    const char *start = page_start(page, before), *indent = page_indent(page, start);
    for (uint32_t i = 0; i < count; i++) {
        bool breaks = page_starts_line(page, start) || *clippings[i]->after;
        page_insert(page, clipping_start(page, start),
                    page_format(page, "%s%s",
                                whole_text(page, clippings[i], layout.commas ? "," : "", indent),
                                breaks ? new_line(page, indent) : layout.gap));
    }
}

// False unless the list's last item has its lines to itself.
static bool write_lines_after(Page *page, const Syntax *list, const Clipping *const *clippings,
                              uint32_t count) {
    const Syntax *last = list->first;
    while (last && last->next) {
        last = last->next;
    }
    const char *at = last ? flat_line_end(page, page_end(page, last)) : NULL;
    const char *comma = at ? flat_comma_after(page, page_end(page, last)) : NULL;
    if (!at || !page_starts_line(page, page_start(page, last)) || (comma && comma > at)) {
        return false;
    }
    FlatLayout layout = flat_layout(page, list);
    const char *indent = page_indent(page, page_start(page, last));
    if (layout.commas && !comma) {
        page_insert(page, page_end(page, last), ",");
    }
    for (uint32_t i = 0; i < count; i++) {
        bool has_comma = i + 1 < count ? layout.commas : comma != NULL;
        page_insert(page, at,
                    page_format(page, "%s%s", new_line(page, indent),
                                whole_text(page, clippings[i], has_comma ? "," : "", indent)));
    }
    return true;
}

void write_items(Page *page, const Syntax *list, const Syntax *before,
                 const Clipping *const *clippings, uint32_t count) {
    if (before) {
        write_before(page, list, before, clippings, count);
        return;
    }
    if (write_lines_after(page, list, clippings, count)) {
        return;
    }
    Draft items = {.kind = SYNTAX_ARRAY};
    for (uint32_t i = 0; i < count; i++) { // More may follow on the line, so all comments go above.
        const char *after = clippings[i]->after + strspn(clippings[i]->after, BLANKS);
        const char *text = page_format(page, "%s%s%s%s", clippings[i]->above, after,
                                       *after ? "\n" CLIPPING_INDENT : "", clippings[i]->body);
        draft_add(&items, draft_new(page, SYNTAX_TABLE, NULL, text));
    }
    flat_add(page, list, items.first);
}

void write_section(Page *page, const Syntax *table, const Syntax *before, const Clipping *clipping,
                   bool is_alone) {
    const char *outer = flat_path_text(page, page->tree->root, table), *newline = page->newline;
    const char *path = page_format(page, "%s%s%s", outer, *outer ? "." : "",
                                   flat_key_text(page, clipping->list, NULL));
    const char *at = before ? clipping_start(page, page_start(page, before))
                            : clipping_section_end(flat_last_line_end(page, table));
    const char *indent =
        before || *outer ? page_indent(page, before ? at : page_start(page, table)) : "";
    const char *text =
        draft_place_text(page,
                         page_format(page, "%s%s" CLIPPING_PATH "%s%s", clipping->above,
                                     is_alone ? "[" : "[[", is_alone ? "]" : "]]", clipping->body),
                         indent, path);
    page_insert(page, at,
                before ? page_format(page, "%s%s%s", text, newline, new_line(page, indent))
                : at == page->body
                    ? page_format(page, "%s%s", text, newline)
                    : page_format(page, "%s%s%s", newline, new_line(page, indent), text));
}
