#include "tools/scene/write/write_flat.h"

#include "tools/syntax/syntax_reader.h"

static const char *line_end(const char *at) {
    return at + strcspn(at, LINE_ENDS);
}

static bool is_section(const Page *page, const Syntax *value, const void *user G_GNUC_UNUSED) {
    return flat_form(page, value) == FORM_SECTION;
}

// The table whose brackets or section hold the keys of `table`.
static const Syntax *holder_of(const Page *page, const Syntax *table) {
    while (flat_form(page, table) == FORM_DOTTED) {
        table = page_parent(page, table);
    }
    return table;
}

// The keys that lead from `from` to `value`, with a dot after each.
static const char *path_text(Page *page, const Syntax *from, const Syntax *value) {
    if (value == from) {
        return "";
    }
    const char *before = path_text(page, from, page_parent(page, value));
    return value->key ? page_format(page, "%s%s.", before, flat_key_text(page, value->key, NULL))
                      : before;
}

const char *flat_last_line_end(const Page *page, const Syntax *value) {
    Form form = flat_form(page, value);
    if (form == FORM_TOP) {
        const char *last = page_back(page, page->end, BLANKS LINE_ENDS);
        return last == page->body ? last : line_end(last);
    }
    if (form == FORM_ONE_PIECE) {
        return line_end(page_end(page, value));
    }
    const char *end = line_end(page_start(page, value));
    SYNTAX_EACH (value, item) {
        const char *other = flat_last_line_end(page, item);
        end = MAX(end, other);
    }
    return end;
}

const char *flat_blank_lines_above(const Page *page, const char *at) {
    const char *text = page_back(page, page_line_start(page, at), BLANKS LINE_ENDS);
    return text == page->body ? text : page_next_line(text);
}

// Puts whole lines after the line that ends at `at`, or in a file that has none.
static void add_lines(Page *page, const char *at, const char *lines, bool spaced) {
    const char *newline = page->newline;
    page_insert(page, at,
                at == page->body
                    ? page_format(page, "%s%s", lines, newline)
                    : page_format(page, "%s%s%s", newline, spaced ? newline : "", lines));
}

static const char *lines_text(Page *page, const Draft *first, const char *indent,
                              const Syntax *model, bool commas) {
    const char *text = "";
    for (const Draft *item = first; item; item = item->next) {
        text = page_format(page, "%s%s%s%s%s", text, indent,
                           flat_entry_text(page, item, (Surroundings){indent, true, model}),
                           item->next && commas ? "," : "", item->next ? page->newline : "");
    }
    return text;
}

// Adds a [[header]] and its keys after all of `after`. `path` is what the header says.
static void add_section(Page *page, const Syntax *after, const char *path, const Draft *table) {
    bool has_like = table->like && is_section(page, table->like, NULL);
    const Syntax *like = has_like ? table->like : page_find(page, is_section, NULL);
    const char *header = like ? page_start(page, like) : page->body;
    Entries entries = like ? flat_entries(page, like) : (Entries){0};
    const char *indent = like ? page_indent(page, header) : "";
    const char *inner = entries.count ? page_indent(page, entries.items[0].start) : indent;
    const char *inset = like && header[strspn(header, "[")] == ' ' ? " " : "";
    const char *line = page_line_start(page, header);
    bool spaced = line == page->body || flat_blank_lines_above(page, header) < line ||
                  *(page_line_start(page, page_back(page, line, LINE_ENDS))) == '#';
    add_lines(page, flat_last_line_end(page, after),
              page_format(page, "%s[[%s%s%s]]%s%s", indent, inset, path, inset,
                          table->first ? page->newline : "",
                          lines_text(page, table->first, inner, like, false)),
              spaced);
}

// Above a header and the comments that lead up to it.
static void add_above(Page *page, const Syntax *section, const char *lines) {
    const char *at = page_line_start(page, page_start(page, section));
    while (at > page->body && flat_blank_lines_above(page, at) == at) {
        const char *above = page_line_start(page, page_back(page, at, LINE_ENDS));
        bool is_comment = above[strspn(above, BLANKS)] == '#';
        // Such a line may be the last of a string instead.
        if (!is_comment || g_strstr_len(above, at - above, "\"\"\"") ||
            g_strstr_len(above, at - above, "'''")) {
            break;
        }
        at = above;
    }
    page_insert(page, at, page_format(page, "%s%s%s", lines, page->newline, page->newline));
}

const char *flat_path_text(Page *page, const Syntax *from, const Syntax *value) {
    const char *path = path_text(page, from, value);
    return *path ? page_copy(page, path, path + strlen(path) - 1) : path;
}

static const char *header_path(Page *page, const Syntax *value) {
    return flat_path_text(page, page->tree->root, value);
}

static void fill_brackets(Page *page, const Syntax *container, const Draft *first) {
    const char *start = page_start(page, container), *closer = page_end(page, container) - 1;
    const char *indent = page_indent(page, start);
    bool has_line = page_starts_line(page, page_at(page, container->key_start));
    Draft whole = {.kind = container->kind, .first = (Draft *)first};
    const char *text = flat_value_text(page, &whole, (Surroundings){indent, has_line, NULL});
    const char *inside = page_copy(page, text + 1, text + strlen(text) - 1);
    if (!page_starts_line(page, closer)) {
        page_splice(page, page_back(page, closer, BLANKS), closer, inside);
        return;
    }
    inside = g_strstrip(page_keep(page, g_strdup(inside)));
    page_insert(
        page, page_line_start(page, closer),
        page_format(page, "%s%s%s%s", indent, page_indent_step(page), inside, page->newline));
}

static void add_to_empty(Page *page, const Syntax *container, const Draft *first) {
    Form form = flat_form(page, container);
    if (form == FORM_ONE_PIECE) {
        fill_brackets(page, container, first);
        return;
    }
    const char *start = page_start(page, container);
    const char *lines =
        lines_text(page, first, form == FORM_TOP ? "" : page_indent(page, start), NULL, false);
    const Syntax *topmost = container->first;
    SYNTAX_EACH (container, item) {
        topmost = item->key_start < topmost->key_start ? item : topmost;
    }
    if (form == FORM_SECTION) {
        add_lines(page, line_end(start), lines, false);
    } else if (!topmost) {
        add_lines(page, flat_last_line_end(page, container), lines, false);
    } else {
        // A key is where its table is first named, which may be before the table's own header.
        Syntax named = {.span.start = topmost->key_start};
        add_above(page, &named,
                  form == FORM_TOP ? lines
                                   : page_format(page, "[%s]%s%s", header_path(page, container),
                                                 page->newline, lines));
    }
}

// Adds after the last entry of `container`, which may be a dotted table inside `holder`.
static void add_entries(Page *page, const Syntax *holder, const Syntax *container,
                        const Draft *first) {
    Entries entries = flat_entries(page, holder);
    const Entry *last = &entries.items[entries.count - 1];
    FlatLayout layout = flat_layout(page, holder);
    const char *prefix = path_text(page, holder, container);
    Surroundings where = {page_indent(page, last->start), layout.lines, holder};
    const char *gap =
        layout.lines ? page_format(page, "%s%s", page->newline, where.indent) : layout.gap;
    const char *at = layout.lines ? flat_line_end(page, last->end) : NULL;
    at = at ? at : last->end;
    const char *comma = flat_comma_after(page, last->end);
    bool is_past_comma = comma && comma < at;
    if (layout.commas && !is_past_comma) {
        page_insert(page, last->end, ",");
    }
    for (const Draft *item = first; item; item = item->next) {
        page_insert(page, at,
                    page_format(page, "%s%s%s%s", gap, prefix, flat_entry_text(page, item, where),
                                (item->next ? layout.commas : is_past_comma) ? "," : ""));
    }
}

void flat_add(Page *page, const Syntax *container, const Draft *first) {
    Form form = flat_form(page, container);
    const Syntax *holder = holder_of(page, container);
    if (form == FORM_SECTIONS) {
        add_section(page, container, header_path(page, container), first);
    } else if (first->wants_headers && form != FORM_ONE_PIECE && form != FORM_DOTTED) {
        add_section(page, container,
                    page_format(page, "%s%s", path_text(page, page->tree->root, container),
                                flat_key_text(page, first->key, NULL)),
                    first->first);
    } else if (flat_entries(page, holder).count) {
        add_entries(page, holder, container, first);
    } else {
        add_to_empty(page, container, first);
    }
}

// Removing.

static void mark(GHashTable *doomed, const Page *page, const Syntax *value) {
    g_hash_table_add(doomed, (void *)value);
    if (flat_form(page, value) == FORM_DOTTED) {
        SYNTAX_EACH (value, item) {
            mark(doomed, page, item);
        }
    }
}

static void remove_marked(Page *page, const Syntax *holder, GHashTable *doomed) {
    Entries entries = flat_entries(page, holder);
    const Entry *kept = NULL;
    for (uint32_t i = 0; i < entries.count; i++) {
        const Entry *entry = &entries.items[i];
        if (!g_hash_table_contains(doomed, entry->value)) {
            kept = entry;
            continue;
        }
        const char *comma = flat_comma_after(page, entry->end), *end = entry->end;
        if (comma == end + strspn(end, BLANKS)) {
            end = comma + 1;
            comma = NULL;
        } else if (!comma && kept && i == entries.count - 1) {
            comma = flat_comma_after(page, kept->end); // It would be left trailing.
        }
        if (comma) {
            page_splice(page, comma, comma + 1, "");
        }
        page_remove(page, entry->start, end, !kept);
    }
}

// Removes the items of an array from `first` on.
static void remove_rest(Page *page, const Syntax *array, const Syntax *first) {
    g_autoptr(GHashTable) doomed = g_hash_table_new(NULL, NULL);
    for (const Syntax *value = first; value; value = value->next) {
        mark(doomed, page, value);
    }
    remove_marked(page, array, doomed);
}

static void remove_sections(Page *page, const Syntax *value) {
    Form form = flat_form(page, value);
    if (form == FORM_SECTION) {
        Entries entries = flat_entries(page, value);
        const char *start = page_start(page, value);
        const char *end = line_end(entries.count ? entries.items[entries.count - 1].end : start);
        page_remove(
            page, page_ends_line(page_next_line(end)) ? flat_blank_lines_above(page, start) : start,
            end, false);
    }
    for (const Syntax *item = form == FORM_ONE_PIECE ? NULL : value->first; item;
         item = item->next) {
        remove_sections(page, item);
    }
}

// Whether nothing would be left to say that a value is there.
static bool would_vanish(const Page *page, const Syntax *value, GHashTable *doomed) {
    Form form = flat_form(page, value);
    bool would = form == FORM_SECTIONS || form == FORM_IMPLIED;
    for (const Syntax *item = would ? value->first : NULL; would && item; item = item->next) {
        would = g_hash_table_contains(doomed, item) ||
                (flat_form(page, item) == FORM_SECTIONS && would_vanish(page, item, doomed));
    }
    return would;
}

void flat_remove_all(Page *page, const Syntax *const *values, uint32_t count) {
    g_autoptr(GHashTable) doomed = g_hash_table_new(NULL, NULL),
                          seen = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < count; i++) {
        mark(doomed, page, values[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        const Syntax *parent = page_parent(page, values[i]), *holder = holder_of(page, parent);
        bool is_listed = flat_form(page, parent) == FORM_SECTIONS;
        const Syntax *table = is_listed ? page_parent(page, parent) : parent;
        if (flat_form(page, table) == FORM_IMPLIED && g_hash_table_add(seen, (void *)table) &&
            would_vanish(page, table, doomed)) {
            page_insert(page, page_line_start(page, page_start(page, values[i])),
                        page_format(page, "[%s]%s", header_path(page, table), page->newline));
        }
        if (flat_form(page, holder) == FORM_IMPLIED || g_hash_table_add(seen, (void *)holder)) {
            remove_marked(page, holder, doomed);
        }
        remove_sections(page, values[i]);
    }
}

void flat_remove(Page *page, const Syntax *value) {
    flat_remove_all(page, &value, 1);
}

// Changing.

static void replace(Page *page, const Syntax *value, Draft *draft) {
    const char *start = page_start(page, value);
    Surroundings where = {page_indent(page, start),
                          page_starts_line(page, page_at(page, value->key_start)), NULL};
    draft->like = value;
    page_splice(page, start, page_end(page, value), flat_value_text(page, draft, where));
}

static bool says(const Syntax *value, const Draft *draft) {
    switch (value->kind == draft->kind ? value->kind : SYNTAX_NULL) {
    case SYNTAX_BOOL:
        return value->boolean == (draft->text[0] == 't');
    case SYNTAX_NUMBER:
        return draft_is_number(draft, value->number);
    case SYNTAX_STRING:
        return strcmp(value->text, draft->text) == 0;
    default:
        return false;
    }
}

static void update(Page *page, const Syntax *value, Draft *draft, bool keeps_parts);

static void update_parts(Page *page, const Syntax *table, const Draft *vector) {
    Draft missing = {.kind = SYNTAX_TABLE};
    const char *name = "xyz";
    for (Draft *part = vector->first, *next = NULL; part; part = next, name++) {
        next = part->next;
        part->key = page_copy(page, name, name + 1);
        const Syntax *old = syntax_get(table, part->key);
        if (old) {
            update(page, old, part, false);
        } else {
            draft_add(&missing, part);
        }
    }
    if (missing.first) {
        flat_add(page, table, missing.first);
    }
}

static void update(Page *page, const Syntax *value, Draft *draft, bool keeps_parts) {
    if (keeps_parts && value->kind == SYNTAX_TABLE) {
        update_parts(page, value, draft);
    } else if (value->kind == SYNTAX_ARRAY && draft->kind == SYNTAX_ARRAY) {
        const Syntax *old = value->first;
        Draft *item = draft->first;
        for (; old && item; old = old->next, item = item->next) {
            update(page, old, item, false);
        }
        if (item) {
            flat_add(page, value, item);
        } else if (old && !keeps_parts) {
            remove_rest(page, value, old);
        }
    } else if (!says(value, draft)) {
        replace(page, value, draft);
    }
}

void flat_update(Page *page, const Syntax *value, Draft *draft) {
    update(page, value, draft, draft->is_vector);
}

bool flat_make_list(Page *page, const Syntax *value) {
    Form form = flat_form(page, value);
    if (form != FORM_ONE_PIECE && form != FORM_SECTION) {
        return false;
    }
    page_insert(page, page_start(page, value), "[");
    page_insert(page, page_end(page, value), "]");
    return true;
}
