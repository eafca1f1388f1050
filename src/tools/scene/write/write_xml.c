#include "tools/scene/write/write_xml.h"

#include "runtime/base/text.h"
#include "tools/syntax/syntax_reader.h"

#define SPACE BLANKS LINE_ENDS

typedef struct {
    const char *gap, *name, *equals, *value, *end; // Where each part starts; `value` at its quote.
} Attribute;

// The tree does not know these places in UTF-16, so they are found in the tag. Gives the last
// attribute if `wanted` is NULL; with none at all, only `end` is set, to the end of the tag's name.
static Attribute find_attribute(const Rewriter *rewriter, const Syntax *element,
                                const Syntax *wanted) {
    const char *tag = rewriter_start(rewriter, element);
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

static bool has_attributes(const Rewriter *rewriter G_GNUC_UNUSED, const Syntax *value,
                           const void *user G_GNUC_UNUSED) {
    return value->kind == SYNTAX_ELEMENT && value->first && value->first->kind == SYNTAX_TEXT;
}

static bool closes_itself(const Rewriter *rewriter, const Syntax *value,
                          const void *user G_GNUC_UNUSED) {
    return value->kind == SYNTAX_ELEMENT && rewriter_end(rewriter, value)[-2] == '/';
}

static bool has_tag(const Rewriter *rewriter G_GNUC_UNUSED, const Syntax *value, const void *tag) {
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

static const char *quoted(Rewriter *rewriter, const char *text, char quote) {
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
    return rewriter_keep(rewriter, g_string_free(g_string_append_c(out, quote), false));
}

// An attribute with the space before it, written like the last one of `model` or the file's first.
static const char *attribute_text(Rewriter *rewriter, const Syntax *model, const char *key,
                                  const char *text) {
    if (!model || !has_attributes(rewriter, model, NULL)) {
        model = rewriter_find_style(rewriter, has_attributes, NULL, "");
    }
    if (!model) {
        return rewriter_format(rewriter, " %s=%s", key, quoted(rewriter, text, '"'));
    }
    Attribute like = find_attribute(rewriter, model, NULL);
    const char *gap = rewriter_copy(rewriter, like.gap, like.name);
    return rewriter_format(rewriter, "%s%s%s%s", strpbrk(gap, LINE_ENDS) ? gap : " ", key,
                           rewriter_copy(rewriter, like.equals, like.value),
                           quoted(rewriter, text, *like.value));
}

void xml_set_attribute(Rewriter *rewriter, const Syntax *attribute, const char *text) {
    Attribute old = find_attribute(rewriter, rewriter_parent(rewriter, attribute), attribute);
    rewriter_splice(rewriter, old.value, old.end, quoted(rewriter, text, *old.value));
}

void xml_add_attribute(Rewriter *rewriter, const Syntax *element, const Syntax *after,
                       const char *key, const char *text) {
    rewriter_insert(rewriter, find_attribute(rewriter, element, after).end,
                    attribute_text(rewriter, element, key, text));
}

// Where new elements go.
typedef struct {
    const Syntax *parent; // The nearest one that is in the file.
    const char *indent;
    bool may_break; // What holds them has a line to itself.
} Spot;

// Whether elements with that tag have lines of their own here.
static bool takes_lines(const Rewriter *rewriter, const char *tag) {
    const Syntax *like = rewriter_find_style(rewriter, has_tag, tag, tag);
    return !like || rewriter_starts_line(rewriter, rewriter_start(rewriter, like));
}

static const Draft *next_element(const Draft *item) {
    while (item && item->kind != SYNTAX_ELEMENT) {
        item = item->next;
    }
    return item;
}

static const char *element_text(Rewriter *rewriter, const Draft *element, Spot spot);

// Elements from `first` on, for a parent at `outer` that has no others, up to its end tag.
static const char *content_text(Rewriter *rewriter, const Draft *first, Spot outer) {
    bool lines = outer.may_break && takes_lines(rewriter, first->key);
    Spot inner = {outer.parent,
                  rewriter_format(rewriter, "%s%s", outer.indent, rewriter_indent_step(rewriter)),
                  lines};
    const char *text = "";
    for (const Draft *item = first; item; item = next_element(item->next)) {
        text = rewriter_format(rewriter, "%s%s%s%s", text, lines ? rewriter->newline : "",
                               lines ? inner.indent : "", element_text(rewriter, item, inner));
    }
    return lines ? rewriter_format(rewriter, "%s%s%s", text, rewriter->newline, outer.indent)
                 : text;
}

static const char *element_text(Rewriter *rewriter, const Draft *element, Spot spot) {
    if (element->text) {
        return draft_place_text(rewriter, element->text, spot.indent, "");
    }
    const Syntax *like = element->like
                             ? element->like
                             : rewriter_find_style(rewriter, has_tag, element->key, element->key);
    const char *text = rewriter_format(rewriter, "<%s", element->key);
    for (const Draft *item = element->first; item; item = item->next) {
        if (item->kind == SYNTAX_ELEMENT) {
            continue;
        }
        const char *attribute =
            attribute_text(rewriter, like ? like : spot.parent, item->key, item->text);
        bool is_spaced = item == element->first || !like;
        text = rewriter_format(rewriter, "%s%s%s", text, is_spaced ? " " : "",
                               attribute + (is_spaced ? strspn(attribute, SPACE) : 0));
    }
    const Draft *child = next_element(element->first);
    if (child) {
        return rewriter_format(rewriter, "%s>%s</%s>", text, content_text(rewriter, child, spot),
                               element->key);
    }
    like = like && closes_itself(rewriter, like, NULL)
               ? like
               : rewriter_find_style(rewriter, closes_itself, NULL, "");
    return rewriter_format(rewriter, "%s%s/>", text,
                           like && rewriter_end(rewriter, like)[-3] == ' ' ? " " : "");
}

static void add_only_element(Rewriter *rewriter, const Syntax *parent, const Draft *element) {
    const char *start = rewriter_start(rewriter, parent), *end = rewriter_end(rewriter, parent);
    Spot spot = {parent, rewriter_indent(rewriter, start), rewriter_starts_line(rewriter, start)};
    Draft alone = *element;
    alone.next = NULL;
    const char *content = content_text(rewriter, &alone, spot);
    if (closes_itself(rewriter, parent, NULL)) {
        rewriter_splice(rewriter, rewriter_back(rewriter, end - 2, BLANKS), end,
                        rewriter_format(rewriter, ">%s</%s>", content, parent->key));
        return;
    }
    const char *end_tag = memrchr(rewriter->text, '<', end - rewriter->text);
    if (rewriter_starts_line(rewriter, end_tag)) {
        spot = (Spot){
            parent, rewriter_format(rewriter, "%s%s", spot.indent, rewriter_indent_step(rewriter)),
            true};
        rewriter_insert(rewriter, rewriter_line_start(rewriter, end_tag),
                        rewriter_format(rewriter, "%s%s%s", spot.indent,
                                        element_text(rewriter, element, spot), rewriter->newline));
    } else {
        rewriter_insert(rewriter, end_tag, content);
    }
}

// Past the comments that end the line, if that is all that follows.
static const char *past_remarks(const char *start) {
    const char *at = start;
    while (starts_with(at + strspn(at, BLANKS), "<!--")) {
        at = strstr(at + strspn(at, BLANKS) + strlen("<!--"), "-->") + strlen("-->");
    }
    return rewriter_ends_line(at) ? at + strspn(at, BLANKS) : start;
}

static int rank(const char *tag) {
    return text_same_name(tag, "prop") ? 0 : text_same_name(tag, "script") ? 1 : 2;
}

void xml_add_element(Rewriter *rewriter, const Syntax *parent, const Draft *element) {
    const Syntax *first = NULL, *after = NULL;
    SYNTAX_EACH (parent, item) {
        if (item->kind == SYNTAX_ELEMENT) {
            first = first ? first : item;
            after = rank(item->key) <= rank(element->key) ? item : after;
        }
    }
    if (!first) {
        add_only_element(rewriter, parent, element);
        return;
    }
    const char *beside = rewriter_start(rewriter, after ? after : first);
    const char *indent = rewriter_indent(rewriter, beside);
    bool lines = rewriter_starts_line(rewriter, beside);
    const char *text = element_text(rewriter, element, (Spot){parent, indent, lines});
    const char *gap =
        lines ? rewriter_format(rewriter, "%s%s", rewriter->newline, indent)
              : rewriter_copy(rewriter, rewriter_back(rewriter, beside, BLANKS), beside);
    if (after) {
        const char *end = rewriter_end(rewriter, after);
        rewriter_insert(rewriter, lines ? past_remarks(end) : end,
                        rewriter_format(rewriter, "%s%s", gap, text));
    } else {
        rewriter_insert(rewriter, beside, rewriter_format(rewriter, "%s%s", text, gap));
    }
}

void xml_remove(Rewriter *rewriter, const Syntax *attribute_or_element) {
    const Syntax *item = attribute_or_element;
    if (item->kind == SYNTAX_ELEMENT) {
        rewriter_remove(rewriter, rewriter_start(rewriter, item), rewriter_end(rewriter, item),
                        false);
    } else {
        Attribute old = find_attribute(rewriter, rewriter_parent(rewriter, item), item);
        rewriter_splice(rewriter, old.gap, old.end, "");
    }
}
