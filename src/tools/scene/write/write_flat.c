#include "tools/scene/write/write_flat.h"

#include "tools/syntax/syntax_reader.h"

static const char *line_end(const char *at) {
    return at + strcspn(at, LINE_ENDS);
}

static bool is_section(const Rewriter *rewriter, const Syntax *value,
                       const void *user G_GNUC_UNUSED) {
    return flat_form(rewriter, value) == FORM_SECTION;
}

// The table whose brackets or section hold the keys of `table`.
static const Syntax *holder_of(const Rewriter *rewriter, const Syntax *table) {
    while (flat_form(rewriter, table) == FORM_DOTTED) {
        table = rewriter_parent(rewriter, table);
    }
    return table;
}

// The keys that lead from `from` to `value`, with a dot after each.
static const char *path_text(Rewriter *rewriter, const Syntax *from, const Syntax *value) {
    if (value == from) {
        return "";
    }
    const char *before = path_text(rewriter, from, rewriter_parent(rewriter, value));
    return value->key ? rewriter_format(rewriter, "%s%s.", before,
                                        flat_key_text(rewriter, value->key, NULL))
                      : before;
}

const char *flat_last_line_end(const Rewriter *rewriter, const Syntax *value) {
    Form form = flat_form(rewriter, value);
    if (form == FORM_TOP) {
        const char *last = rewriter_back(rewriter, rewriter->end, BLANKS LINE_ENDS);
        return last == rewriter->body ? last : line_end(last);
    }
    if (form == FORM_ONE_PIECE) {
        return line_end(rewriter_end(rewriter, value));
    }
    const char *end = line_end(rewriter_start(rewriter, value));
    SYNTAX_EACH (value, item) {
        const char *other = flat_last_line_end(rewriter, item);
        end = MAX(end, other);
    }
    return end;
}

const char *flat_blank_lines_above(const Rewriter *rewriter, const char *at) {
    const char *text = rewriter_back(rewriter, rewriter_line_start(rewriter, at), BLANKS LINE_ENDS);
    return text == rewriter->body ? text : rewriter_next_line(text);
}

// Puts whole lines after the line that ends at `at`, or in a file that has none.
static void add_lines(Rewriter *rewriter, const char *at, const char *lines, bool spaced) {
    const char *newline = rewriter->newline;
    rewriter_insert(rewriter, at,
                    at == rewriter->body ? rewriter_format(rewriter, "%s%s", lines, newline)
                                         : rewriter_format(rewriter, "%s%s%s", newline,
                                                           spaced ? newline : "", lines));
}

static const char *lines_text(Rewriter *rewriter, const Draft *first, const char *indent,
                              const Syntax *model, bool commas) {
    const char *text = "";
    for (const Draft *item = first; item; item = item->next) {
        text =
            rewriter_format(rewriter, "%s%s%s%s%s", text, indent,
                            flat_entry_text(rewriter, item, (Surroundings){indent, true, model}),
                            item->next && commas ? "," : "", item->next ? rewriter->newline : "");
    }
    return text;
}

// Adds a [[header]] and its keys after all of `after`. `path` is what the header says.
static void add_section(Rewriter *rewriter, const Syntax *after, const char *path,
                        const Draft *table) {
    bool has_like = table->like && is_section(rewriter, table->like, NULL);
    const Syntax *like =
        has_like ? table->like : rewriter_find_style(rewriter, is_section, NULL, "");
    const char *header = like ? rewriter_start(rewriter, like) : rewriter->body;
    Entries entries = like ? flat_entries(rewriter, like) : (Entries){0};
    const char *indent = like ? rewriter_indent(rewriter, header) : "";
    const char *inner = entries.count ? rewriter_indent(rewriter, entries.items[0].start) : indent;
    const char *inset = like && header[strspn(header, "[")] == ' ' ? " " : "";
    const char *line = rewriter_line_start(rewriter, header);
    bool spaced = line == rewriter->body || flat_blank_lines_above(rewriter, header) < line ||
                  *(rewriter_line_start(rewriter, rewriter_back(rewriter, line, LINE_ENDS))) == '#';
    add_lines(rewriter, flat_last_line_end(rewriter, after),
              rewriter_format(rewriter, "%s[[%s%s%s]]%s%s", indent, inset, path, inset,
                              table->first ? rewriter->newline : "",
                              lines_text(rewriter, table->first, inner, like, false)),
              spaced);
}

// Above a header and the comments that lead up to it.
static void add_above(Rewriter *rewriter, const Syntax *section, const char *lines) {
    const char *at = rewriter_line_start(rewriter, rewriter_start(rewriter, section));
    while (at > rewriter->body && flat_blank_lines_above(rewriter, at) == at) {
        const char *above = rewriter_line_start(rewriter, rewriter_back(rewriter, at, LINE_ENDS));
        bool is_comment = above[strspn(above, BLANKS)] == '#';
        // Such a line may be the last of a string instead.
        if (!is_comment || g_strstr_len(above, at - above, "\"\"\"") ||
            g_strstr_len(above, at - above, "'''")) {
            break;
        }
        at = above;
    }
    rewriter_insert(
        rewriter, at,
        rewriter_format(rewriter, "%s%s%s", lines, rewriter->newline, rewriter->newline));
}

const char *flat_path_text(Rewriter *rewriter, const Syntax *from, const Syntax *value) {
    const char *path = path_text(rewriter, from, value);
    return *path ? rewriter_copy(rewriter, path, path + strlen(path) - 1) : path;
}

static const char *header_path(Rewriter *rewriter, const Syntax *value) {
    return flat_path_text(rewriter, rewriter->tree->root, value);
}

static void fill_brackets(Rewriter *rewriter, const Syntax *container, const Draft *first) {
    const char *start = rewriter_start(rewriter, container),
               *closer = rewriter_end(rewriter, container) - 1;
    const char *indent = rewriter_indent(rewriter, start);
    bool has_line = rewriter_starts_line(rewriter, rewriter_at(rewriter, container->key_start));
    Draft whole = {.kind = container->kind, .first = (Draft *)first};
    const char *text = flat_value_text(rewriter, &whole, (Surroundings){indent, has_line, NULL});
    const char *inside = rewriter_copy(rewriter, text + 1, text + strlen(text) - 1);
    if (!rewriter_starts_line(rewriter, closer)) {
        rewriter_splice(rewriter, rewriter_back(rewriter, closer, BLANKS), closer, inside);
        return;
    }
    inside = g_strstrip(rewriter_keep(rewriter, g_strdup(inside)));
    rewriter_insert(rewriter, rewriter_line_start(rewriter, closer),
                    rewriter_format(rewriter, "%s%s%s%s", indent, rewriter_indent_step(rewriter),
                                    inside, rewriter->newline));
}

static void add_to_empty(Rewriter *rewriter, const Syntax *container, const Draft *first) {
    Form form = flat_form(rewriter, container);
    if (form == FORM_ONE_PIECE) {
        fill_brackets(rewriter, container, first);
        return;
    }
    const char *start = rewriter_start(rewriter, container);
    const char *lines = lines_text(
        rewriter, first, form == FORM_TOP ? "" : rewriter_indent(rewriter, start), NULL, false);
    const Syntax *topmost = container->first;
    SYNTAX_EACH (container, item) {
        topmost = item->key_start < topmost->key_start ? item : topmost;
    }
    if (form == FORM_SECTION) {
        add_lines(rewriter, line_end(start), lines, false);
    } else if (!topmost) {
        add_lines(rewriter, flat_last_line_end(rewriter, container), lines, false);
    } else {
        // A key is where its table is first named, which may be before the table's own header.
        Syntax named = {.span.start = topmost->key_start};
        add_above(rewriter, &named,
                  form == FORM_TOP
                      ? lines
                      : rewriter_format(rewriter, "[%s]%s%s", header_path(rewriter, container),
                                        rewriter->newline, lines));
    }
}

// Adds after the last entry of `container`, which may be a dotted table inside `holder`.
static void add_entries(Rewriter *rewriter, const Syntax *holder, const Syntax *container,
                        const Draft *first) {
    Entries entries = flat_entries(rewriter, holder);
    const Entry *last = &entries.items[entries.count - 1];
    FlatLayout layout = flat_layout(rewriter, holder);
    const char *prefix = path_text(rewriter, holder, container);
    Surroundings where = {rewriter_indent(rewriter, last->start), layout.lines, holder};
    const char *gap = layout.lines
                          ? rewriter_format(rewriter, "%s%s", rewriter->newline, where.indent)
                          : layout.gap;
    const char *at = layout.lines ? flat_line_end(rewriter, last->end) : NULL;
    at = at ? at : last->end;
    const char *comma = flat_comma_after(rewriter, last->end);
    bool is_past_comma = comma && comma < at;
    if (layout.commas && !is_past_comma) {
        rewriter_insert(rewriter, last->end, ",");
    }
    for (const Draft *item = first; item; item = item->next) {
        rewriter_insert(rewriter, at,
                        rewriter_format(rewriter, "%s%s%s%s", gap, prefix,
                                        flat_entry_text(rewriter, item, where),
                                        (item->next ? layout.commas : is_past_comma) ? "," : ""));
    }
}

void flat_add(Rewriter *rewriter, const Syntax *container, const Draft *first) {
    Form form = flat_form(rewriter, container);
    const Syntax *holder = holder_of(rewriter, container);
    if (form == FORM_SECTIONS) {
        add_section(rewriter, container, header_path(rewriter, container), first);
    } else if (first->wants_headers && form != FORM_ONE_PIECE && form != FORM_DOTTED) {
        add_section(rewriter, container,
                    rewriter_format(rewriter, "%s%s",
                                    path_text(rewriter, rewriter->tree->root, container),
                                    flat_key_text(rewriter, first->key, NULL)),
                    first->first);
    } else if (flat_entries(rewriter, holder).count) {
        add_entries(rewriter, holder, container, first);
    } else {
        add_to_empty(rewriter, container, first);
    }
}

// Removing.

static void mark(GHashTable *doomed, const Rewriter *rewriter, const Syntax *value) {
    g_hash_table_add(doomed, (void *)value);
    if (flat_form(rewriter, value) == FORM_DOTTED) {
        SYNTAX_EACH (value, item) {
            mark(doomed, rewriter, item);
        }
    }
}

static void remove_marked(Rewriter *rewriter, const Syntax *holder, GHashTable *doomed) {
    Entries entries = flat_entries(rewriter, holder);
    const Entry *kept = NULL;
    for (uint32_t i = 0; i < entries.count; i++) {
        const Entry *entry = &entries.items[i];
        if (!g_hash_table_contains(doomed, entry->value)) {
            kept = entry;
            continue;
        }
        const char *comma = flat_comma_after(rewriter, entry->end), *end = entry->end;
        if (comma == end + strspn(end, BLANKS)) {
            end = comma + 1;
            comma = NULL;
        } else if (!comma && kept && i == entries.count - 1) {
            comma = flat_comma_after(rewriter, kept->end); // It would be left trailing.
        }
        if (comma) {
            rewriter_splice(rewriter, comma, comma + 1, "");
        }
        rewriter_remove(rewriter, entry->start, end, !kept);
    }
}

// Removes the items of an array from `first` on.
static void remove_rest(Rewriter *rewriter, const Syntax *array, const Syntax *first) {
    g_autoptr(GHashTable) doomed = g_hash_table_new(NULL, NULL);
    for (const Syntax *value = first; value; value = value->next) {
        mark(doomed, rewriter, value);
    }
    remove_marked(rewriter, array, doomed);
}

static void remove_sections(Rewriter *rewriter, const Syntax *value) {
    Form form = flat_form(rewriter, value);
    if (form == FORM_SECTION) {
        Entries entries = flat_entries(rewriter, value);
        const char *start = rewriter_start(rewriter, value);
        const char *end = line_end(entries.count ? entries.items[entries.count - 1].end : start);
        rewriter_remove(rewriter,
                        rewriter_ends_line(rewriter_next_line(end))
                            ? flat_blank_lines_above(rewriter, start)
                            : start,
                        end, false);
    }
    for (const Syntax *item = form == FORM_ONE_PIECE ? NULL : value->first; item;
         item = item->next) {
        remove_sections(rewriter, item);
    }
}

// Whether nothing would be left to say that a value is there.
static bool would_vanish(const Rewriter *rewriter, const Syntax *value, GHashTable *doomed) {
    Form form = flat_form(rewriter, value);
    bool would = form == FORM_SECTIONS || form == FORM_IMPLIED;
    for (const Syntax *item = would ? value->first : NULL; would && item; item = item->next) {
        would =
            g_hash_table_contains(doomed, item) ||
            (flat_form(rewriter, item) == FORM_SECTIONS && would_vanish(rewriter, item, doomed));
    }
    return would;
}

void flat_remove_all(Rewriter *rewriter, const Syntax *const *values, uint32_t count) {
    g_autoptr(GHashTable) doomed = g_hash_table_new(NULL, NULL),
                          seen = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < count; i++) {
        mark(doomed, rewriter, values[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        const Syntax *parent = rewriter_parent(rewriter, values[i]),
                     *holder = holder_of(rewriter, parent);
        bool is_listed = flat_form(rewriter, parent) == FORM_SECTIONS;
        const Syntax *table = is_listed ? rewriter_parent(rewriter, parent) : parent;
        if (flat_form(rewriter, table) == FORM_IMPLIED && g_hash_table_add(seen, (void *)table) &&
            would_vanish(rewriter, table, doomed)) {
            rewriter_insert(rewriter,
                            rewriter_line_start(rewriter, rewriter_start(rewriter, values[i])),
                            rewriter_format(rewriter, "[%s]%s", header_path(rewriter, table),
                                            rewriter->newline));
        }
        if (flat_form(rewriter, holder) == FORM_IMPLIED || g_hash_table_add(seen, (void *)holder)) {
            remove_marked(rewriter, holder, doomed);
        }
        remove_sections(rewriter, values[i]);
    }
}

void flat_remove(Rewriter *rewriter, const Syntax *value) {
    flat_remove_all(rewriter, &value, 1);
}

// Changing.

static void replace(Rewriter *rewriter, const Syntax *value, Draft *draft) {
    const char *start = rewriter_start(rewriter, value);
    Surroundings where = {rewriter_indent(rewriter, start),
                          rewriter_starts_line(rewriter, rewriter_at(rewriter, value->key_start)),
                          NULL};
    draft->like = value;
    rewriter_splice(rewriter, start, rewriter_end(rewriter, value),
                    flat_value_text(rewriter, draft, where));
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

static void update(Rewriter *rewriter, const Syntax *value, Draft *draft, bool keeps_parts);

static void update_parts(Rewriter *rewriter, const Syntax *table, const Draft *vector) {
    Draft missing = {.kind = SYNTAX_TABLE};
    const char *name = "xyz";
    for (Draft *part = vector->first, *next = NULL; part; part = next, name++) {
        next = part->next;
        part->key = rewriter_copy(rewriter, name, name + 1);
        const Syntax *old = syntax_get(table, part->key);
        if (old) {
            update(rewriter, old, part, false);
        } else {
            draft_add(&missing, part);
        }
    }
    if (missing.first) {
        flat_add(rewriter, table, missing.first);
    }
}

static void update(Rewriter *rewriter, const Syntax *value, Draft *draft, bool keeps_parts) {
    if (keeps_parts && value->kind == SYNTAX_TABLE) {
        update_parts(rewriter, value, draft);
    } else if (value->kind == SYNTAX_ARRAY && draft->kind == SYNTAX_ARRAY) {
        const Syntax *old = value->first;
        Draft *item = draft->first;
        for (; old && item; old = old->next, item = item->next) {
            update(rewriter, old, item, false);
        }
        if (item) {
            flat_add(rewriter, value, item);
        } else if (old && !keeps_parts) {
            remove_rest(rewriter, value, old);
        }
    } else if (!says(value, draft)) {
        replace(rewriter, value, draft);
    }
}

void flat_update(Rewriter *rewriter, const Syntax *value, Draft *draft) {
    update(rewriter, value, draft, draft->is_vector);
}

bool flat_make_list(Rewriter *rewriter, const Syntax *value) {
    Form form = flat_form(rewriter, value);
    if (form != FORM_ONE_PIECE && form != FORM_SECTION) {
        return false;
    }
    rewriter_insert(rewriter, rewriter_start(rewriter, value), "[");
    rewriter_insert(rewriter, rewriter_end(rewriter, value), "]");
    return true;
}
