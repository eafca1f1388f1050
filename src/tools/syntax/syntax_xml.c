// XML, read by Expat. Expat says only where each tag lies, so attributes are found in its bytes.
#include "tools/syntax/syntax.h"

#include "runtime/base/log.h"
#include "tools/syntax/syntax_reader.h"

#include <expat.h>

#define SPACE " \t\r\n"

typedef struct {
    Reader *reader;
    XML_Parser parser;
    const char *text, *end;
    bool is_utf16;    // Then the bytes cannot be searched as they are here.
    GString *content; // Since the last start tag. NULL where text is refused.
    bool is_leaf;     // The last tag was a start tag.
} Xml;

typedef struct {
    const char *name, *value, *end; // `value` is at the opening quote, `end` after the closing one.
} Attribute;

static const char *event_start(const Xml *xml) {
    return xml->text + MAX(XML_GetCurrentByteIndex(xml->parser), 0);
}

static const char *event_end(const Xml *xml) {
    return event_start(xml) + XML_GetCurrentByteCount(xml->parser);
}

// The last '<' before `at`, or else `at`.
static const char *tag_before(const Xml *xml, const char *at) {
    const char *tag = xml->is_utf16 ? NULL : memrchr(xml->text, '<', at - xml->text);
    return tag ? tag : at;
}

// `at` is in a well-formed tag with an attribute still to come: at its start, or after another.
static Attribute next_attribute(const char *at) {
    at += strcspn(at, SPACE);
    const char *name = at + strspn(at, SPACE);
    const char *value = strpbrk(name, "\"'");
    return (Attribute){name, value, strchr(value + 1, *value) + 1};
}

static void on_xml_declaration(void *data, const char *version G_GNUC_UNUSED, const char *encoding,
                               int standalone G_GNUC_UNUSED) {
    Xml *xml = data;
    if (encoding && !xml->is_utf16 && g_ascii_strcasecmp(encoding, "ISO-8859-1") == 0) {
        reader_set_encoding(xml->reader, ENCODING_LATIN1);
    }
}

static void on_start_tag(void *data, const char *tag, const char **attributes) {
    Xml *xml = data;
    const char *start = event_start(xml);
    reader_key(xml->reader, start, tag, strlen(tag));
    if (!reader_open_element(xml->reader, start)) {
        XML_StopParser(xml->parser, false);
        return;
    }
    xml->is_leaf = true;
    if (xml->content) {
        g_string_truncate(xml->content, 0);
    }
    Attribute found = {start, start, xml->is_utf16 ? event_end(xml) : start};
    for (; *attributes; attributes += 2) {
        if (!xml->is_utf16) {
            found = next_attribute(found.end);
        }
        reader_key(xml->reader, found.name, attributes[0], strlen(attributes[0]));
        reader_attribute(xml->reader, found.value, found.end, attributes[1]);
    }
}

static void on_end_tag(void *data, const char *tag G_GNUC_UNUSED) {
    Xml *xml = data;
    if (!reader_failed(xml->reader)) {
        if (xml->is_leaf && xml->content && xml->content->len) {
            reader_content(xml->reader, xml->content->str, xml->content->len);
        }
        reader_close(xml->reader, event_end(xml));
    }
    xml->is_leaf = false;
}

static void on_text(void *data, const char *text, int length) {
    Xml *xml = data;
    if (xml->content) {
        g_string_append_len(xml->content, text, length);
        return;
    }
    for (int i = 0; i < length; i++) {
        if (!g_ascii_isspace(text[i])) {
            const char *at = event_start(xml) + (xml->is_utf16 ? 2 * i : i);
            reader_check_damage(xml->reader, at);
            reader_fail(xml->reader, at,
                        "there is stray text inside <%s>; remove it, or make it an attribute or a "
                        "<!-- comment -->",
                        reader_innermost(xml->reader)->key);
            XML_StopParser(xml->parser, false);
            return;
        }
    }
}

// With no handlers of their own, the declarations in a DOCTYPE come here a token at a time. These
// two would put text in the tree that is not where the tree says, and any amount of it.
static void on_other(void *data, const char *token, int length) {
    Xml *xml = data;
    bool is_entity = length == 8 && starts_with(token, "<!ENTITY");
    if (is_entity || (length == 9 && starts_with(token, "<!ATTLIST"))) {
        reader_fail(xml->reader, event_start(xml),
                    "%s declarations are not allowed; remove it, and write the values in full",
                    is_entity ? "entity" : "attribute-list");
        XML_StopParser(xml->parser, false);
    }
}

static void explain_duplicate(Xml *xml, const char *at) {
    g_autofree char *name = g_strndup(at, strcspn(at, SPACE "="));
    Attribute first = {.end = tag_before(xml, at)};
    do {
        first = next_attribute(first.end);
    } while (!starts_with(first.name, name) || !is_one_of(first.name[strlen(name)], SPACE "="));
    if (reader_encoding(xml->reader) == ENCODING_LATIN1) {
        g_autofree char *latin1 = name;
        name = g_convert(latin1, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
    }
    reader_fail_twice(xml->reader, at, name, reader_line(xml->reader, first.name));
}

// Says what is wrong with the tag at `tag`, if Expat gave up inside it, at `at`.
static void explain_tag(Xml *xml, const char *tag, const char *at) {
    const char *quote = NULL, *last_quote = NULL;
    for (const char *each = tag; each < at; each++) {
        if (quote) {
            quote = *each == *quote ? NULL : quote;
        } else if (is_one_of(*each, "\"'")) {
            quote = last_quote = each;
        } else if (*each == '>') {
            return;
        }
    }
    if (quote && *at == '<' && !memchr(quote, '\n', at - quote)) {
        reader_fail(xml->reader, quote,
                    "this string is not closed before a '<'; end it with %c, or write &lt;",
                    *quote);
    } else if (quote && (*at == '<' || at == xml->end)) {
        reader_fail_unclosed(xml->reader, quote);
    } else if (quote) {
        return;
    } else if (last_quote && at[-1] == *last_quote && at[-2] == '=') {
        reader_fail_unclosed(xml->reader, last_quote); // It ran on into the next attribute.
    } else if (*at == '<' || at == xml->end) {
        reader_fail(xml->reader, tag, "this tag is never closed; end it with > or />");
    } else if (back_over(tag, at, SPACE)[-1] == '=') {
        reader_fail(xml->reader, at, "this value has no quotes; write name=\"value\"");
    }
}

static void explain_token(Xml *xml, enum XML_Error code, const char *at) {
    Reader *reader = xml->reader;
    if (code == XML_ERROR_UNCLOSED_TOKEN && starts_with(at, "<!--")) {
        reader_fail_unclosed(reader, at);
    } else if (code == XML_ERROR_UNCLOSED_TOKEN && *at == '<') {
        explain_tag(xml, at, xml->end);
    } else if (at - xml->text >= 2 && starts_with(at - 2, "--")) {
        const char *comment = g_strrstr_len(xml->text, at - 2 - xml->text, "<!--");
        if (comment && strstr(comment + 4, "--") == at - 2) {
            reader_fail(reader, comment,
                        "this comment is not closed before the '--' on line %d; end it with -->, "
                        "or remove the '--'",
                        reader_line(reader, at));
        }
    }
    const char *name = at;
    while (name > xml->text && g_ascii_isalnum(name[-1])) {
        name--;
    }
    if (name > xml->text && name[-1] == '&') {
        reader_fail(reader, name - 1, "a plain '&' is not allowed; write &amp;");
    }
    if (tag_before(xml, at) < at) {
        explain_tag(xml, tag_before(xml, at), at);
    }
}

static const char *advice_for(enum XML_Error code) {
    switch (code) {
    case XML_ERROR_UNKNOWN_ENCODING:
    case XML_ERROR_INCORRECT_ENCODING:
    case XML_ERROR_PARTIAL_CHAR:
        return "save the file as UTF-8, and say so in any <?xml ?> line";
    case XML_ERROR_NO_ELEMENTS:
        return "add one, such as <scene/>";
    case XML_ERROR_JUNK_AFTER_DOC_ELEMENT:
        return "remove it, or move it inside the outermost element";
    case XML_ERROR_UNDEFINED_ENTITY:
        return "write the character itself, or &amp; for '&'";
    case XML_ERROR_BAD_CHAR_REF:
        return "remove it, as text cannot hold a NUL or other control character";
    case XML_ERROR_MISPLACED_XML_PI:
        return "remove everything before <?xml";
    case XML_ERROR_DUPLICATE_ATTRIBUTE:
        return "remove one";
    default:
        return "correct the XML here";
    }
}

// Offers explanations from the most telling to Expat's own; the first one stands.
static void explain(Xml *xml) {
    Reader *reader = xml->reader;
    enum XML_Error code = XML_GetErrorCode(xml->parser);
    const char *at = event_start(xml);
    const Syntax *open = reader_innermost(reader);
    reader_check_damage(reader, at);
    if (open && code == XML_ERROR_NO_ELEMENTS) {
        reader_fail(reader, xml->text + open->span.start, "<%s> is never closed; add </%s>",
                    open->key, open->key);
    } else if (open && code == XML_ERROR_TAG_MISMATCH) {
        reader_fail(
            reader, xml->text + open->span.start,
            "<%s> is not closed before the end tag on line %d; add </%s>, or end it with />",
            open->key, reader_line(reader, at), open->key);
    } else if (!xml->is_utf16 && code == XML_ERROR_DUPLICATE_ATTRIBUTE) {
        explain_duplicate(xml, at);
    } else if (!xml->is_utf16 &&
               (code == XML_ERROR_INVALID_TOKEN || code == XML_ERROR_UNCLOSED_TOKEN)) {
        explain_token(xml, code, at);
    }
    reader_fail(reader, at, "the XML has an error: %s; %s", XML_ErrorString(code),
                advice_for(code));
}

void syntax_read_xml(Reader *reader, const char *text, const char *end) {
    XML_Parser parser = or_die(XML_ParserCreate(NULL));
    Xml xml = {reader, parser, text, end, .is_utf16 = reader_encoding(reader) != ENCODING_UTF8};
    g_autoptr(GString) content = reader_keeps_content(reader) ? g_string_new(NULL) : NULL;
    xml.content = content;
    XML_SetUserData(parser, &xml);
    XML_SetXmlDeclHandler(parser, on_xml_declaration);
    XML_SetElementHandler(parser, on_start_tag, on_end_tag);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetDefaultHandler(parser, on_other);
    if (XML_Parse(parser, text, (int)(end - text), true) != XML_STATUS_OK) {
        explain(&xml);
    }
    XML_ParserFree(parser);
}
