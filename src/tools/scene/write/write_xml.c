#include "tools/scene/write/write_xml.h"

#include "runtime/base/text.h"
#include "tools/scene/write/fragment.h"
#include "tools/syntax/syntax_reader.h"

#define SPACE BLANKS LINE_ENDS

typedef struct {
    const char *gap, *name, *equals, *value, *end; // Where each part starts; `value` at its quote.
} Attribute;

// The tree does not know these places in UTF-16, so they are found in the tag. Gives the last
// attribute if `wanted` is NULL; with none at all, only `end` is set, to the end of the tag's name.
static Attribute find_attribute(const Page *page, const Syntax *element, const Syntax *wanted) {
    const char *tag = page_start(page, element);
    Attribute found = {.end = tag + strcspn(tag, SPACE "/>")};
    for (const Syntax *item = element->first; item && item->kind == SYNTAX_TEXT;
         item = item == wanted ? NULL : item->next) {
        found.gap = found.end;
        found.name = found.gap + strspn(found.gap, SPACE);
        found.equals = found.name + strcspn(found.name, SPACE "=");
        found.value = found.equals + strcspn(found.equals, "\"'");
        found.end = strchr(found.value + 1, *found.value) + 1;
    }
    return found;
}

static bool has_attributes(const Page *page G_GNUC_UNUSED, const Syntax *value,
                           const void *user G_GNUC_UNUSED) {
    return value->kind == SYNTAX_ELEMENT && value->first && value->first->kind == SYNTAX_TEXT;
}

static bool closes_itself(const Page *page, const Syntax *value, const void *user G_GNUC_UNUSED) {
    return value->kind == SYNTAX_ELEMENT && page_end(page, value)[-2] == '/';
}

static bool has_tag(const Page *page G_GNUC_UNUSED, const Syntax *value, const void *tag) {
    return value->kind == SYNTAX_ELEMENT && text_same_name(value->key, tag);
}

bool xml_can_hold(const char *text) {
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if ((character < ' ' && !is_one_of(*text, SPACE)) || (character | 1) == 0xffff) {
            return false;
        }
    }
    return true;
}

static const char *quoted(Page *page, const char *text, char quote) {
    GString *out = g_string_new_len(&quote, 1);
    for (; *text; text++) {
        if (*text == quote) {
            g_string_append(out, quote == '"' ? "&quot;" : "&apos;");
        } else if (is_one_of(*text, "&<>")) {
            g_string_append(out, *text == '&' ? "&amp;" : *text == '<' ? "&lt;" : "&gt;");
        } else if (is_one_of(*text, "\t\r\n")) { // A reader would make spaces of them.
            g_string_append_printf(out, "&#%d;", *text);
        } else {
            g_string_append_c(out, *text);
        }
    }
    return page_keep(page, g_string_free(g_string_append_c(out, quote), false));
}

// An attribute with the space before it, written like the last one of `model` or the file's first.
static const char *attribute_text(Page *page, const Syntax *model, const char *key,
                                  const char *text) {
    if (!model || !has_attributes(page, model, NULL)) {
        model = page_find(page, has_attributes, NULL);
    }
    if (!model) {
        return page_format(page, " %s=%s", key, quoted(page, text, '"'));
    }
    Attribute like = find_attribute(page, model, NULL);
    const char *gap = page_copy(page, like.gap, like.name);
    return page_format(page, "%s%s%s%s", strpbrk(gap, LINE_ENDS) ? gap : " ", key,
                       page_copy(page, like.equals, like.value), quoted(page, text, *like.value));
}

void xml_set_attribute(Page *page, const Syntax *attribute, const char *text) {
    Attribute old = find_attribute(page, page_parent(page, attribute), attribute);
    page_splice(page, old.value, old.end, quoted(page, text, *old.value));
}

void xml_add_attribute(Page *page, const Syntax *element, const Syntax *after, const char *key,
                       const char *text) {
    page_insert(page, find_attribute(page, element, after).end,
                attribute_text(page, element, key, text));
}

// Where new elements go.
typedef struct {
    const Syntax *parent; // The nearest one that is in the file.
    const char *indent;
    bool may_break; // What holds them has a line to itself.
} Spot;

// Whether elements with that tag have lines of their own here.
static bool takes_lines(const Page *page, const char *tag) {
    const Syntax *like = page_find(page, has_tag, tag);
    return !like || page_starts_line(page, page_start(page, like));
}

static const Draft *next_element(const Draft *item) {
    while (item && item->kind != SYNTAX_ELEMENT) {
        item = item->next;
    }
    return item;
}

static const char *element_text(Page *page, const Draft *element, Spot spot);

// Elements from `first` on, for a parent at `outer` that has no others, up to its end tag.
static const char *content_text(Page *page, const Draft *first, Spot outer) {
    bool lines = outer.may_break && takes_lines(page, first->key);
    Spot inner = {outer.parent, page_format(page, "%s%s", outer.indent, page_indent_step(page)),
                  lines};
    const char *text = "";
    for (const Draft *item = first; item; item = next_element(item->next)) {
        text = page_format(page, "%s%s%s%s", text, lines ? page->newline : "",
                           lines ? inner.indent : "", element_text(page, item, inner));
    }
    return lines ? page_format(page, "%s%s%s", text, page->newline, outer.indent) : text;
}

static const char *element_text(Page *page, const Draft *element, Spot spot) {
    if (element->text) {
        return draft_place_text(page, element->text, spot.indent, "");
    }
    const Syntax *like = element->like ? element->like : page_find(page, has_tag, element->key);
    const char *text = page_format(page, "<%s", element->key);
    for (const Draft *item = element->first; item; item = item->next) {
        if (item->kind == SYNTAX_ELEMENT) {
            continue;
        }
        const char *attribute =
            attribute_text(page, like ? like : spot.parent, item->key, item->text);
        bool is_spaced = item == element->first || !like;
        text = page_format(page, "%s%s%s", text, is_spaced ? " " : "",
                           attribute + (is_spaced ? strspn(attribute, SPACE) : 0));
    }
    const Draft *child = next_element(element->first);
    if (child) {
        return page_format(page, "%s>%s</%s>", text, content_text(page, child, spot), element->key);
    }
    like = like && closes_itself(page, like, NULL) ? like : page_find(page, closes_itself, NULL);
    return page_format(page, "%s%s/>", text, like && page_end(page, like)[-3] == ' ' ? " " : "");
}

static void add_only_element(Page *page, const Syntax *parent, const Draft *element) {
    const char *start = page_start(page, parent), *end = page_end(page, parent);
    Spot spot = {parent, page_indent(page, start), page_starts_line(page, start)};
    Draft alone = *element;
    alone.next = NULL;
    const char *content = content_text(page, &alone, spot);
    if (closes_itself(page, parent, NULL)) {
        page_splice(page, page_back(page, end - 2, BLANKS), end,
                    page_format(page, ">%s</%s>", content, parent->key));
        return;
    }
    const char *end_tag = memrchr(page->text, '<', end - page->text);
    if (page_starts_line(page, end_tag)) {
        spot = (Spot){parent, page_format(page, "%s%s", spot.indent, page_indent_step(page)), true};
        page_insert(page, page_line_start(page, end_tag),
                    page_format(page, "%s%s%s", spot.indent, element_text(page, element, spot),
                                page->newline));
    } else {
        page_insert(page, end_tag, content);
    }
}

// Past the comments that end the line, if that is all that follows.
static const char *past_remarks(const char *start) {
    const char *at = start;
    while (starts_with(at + strspn(at, BLANKS), "<!--")) {
        at = strstr(at + strspn(at, BLANKS) + strlen("<!--"), "-->") + strlen("-->");
    }
    return page_ends_line(at) ? at + strspn(at, BLANKS) : start;
}

static int rank(const char *tag) {
    return text_same_name(tag, "prop") ? 0 : text_same_name(tag, "script") ? 1 : 2;
}

void xml_add_element(Page *page, const Syntax *parent, const Draft *element) {
    const Syntax *first = NULL, *after = NULL;
    SYNTAX_EACH (parent, item) {
        if (item->kind == SYNTAX_ELEMENT) {
            first = first ? first : item;
            after = rank(item->key) <= rank(element->key) ? item : after;
        }
    }
    if (!first) {
        add_only_element(page, parent, element);
        return;
    }
    const char *beside = page_start(page, after ? after : first);
    const char *indent = page_indent(page, beside);
    bool lines = page_starts_line(page, beside);
    const char *text = element_text(page, element, (Spot){parent, indent, lines});
    const char *gap = lines ? page_format(page, "%s%s", page->newline, indent)
                            : page_copy(page, page_back(page, beside, BLANKS), beside);
    if (after) {
        const char *end = page_end(page, after);
        page_insert(page, lines ? past_remarks(end) : end, page_format(page, "%s%s", gap, text));
    } else {
        page_insert(page, beside, page_format(page, "%s%s", text, gap));
    }
}

void xml_remove(Page *page, const Syntax *attribute_or_element) {
    const Syntax *item = attribute_or_element;
    if (item->kind == SYNTAX_ELEMENT) {
        page_remove(page, page_start(page, item), page_end(page, item), false);
    } else {
        Attribute old = find_attribute(page, page_parent(page, item), item);
        page_splice(page, old.gap, old.end, "");
    }
}
