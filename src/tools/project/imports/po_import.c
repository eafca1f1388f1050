// Reading a gettext file.
#include "tools/project/imports/import_job.h"

#include "runtime/assets/translation.h"
#include "runtime/base/text.h"
#include "tools/project/imports/printf_formats.h"

#include <string.h>

enum { CONTEXT, ORIGINAL, PLURAL, FORMS, PARTS = FORMS + MOST_PLURAL_FORMS };

typedef struct {
    Translation translation;
    GHashTable *seen;
    int line;
    const char *fault;

    // The entry that is being read.
    GString *parts[PARTS], *last;
    int first_line;
    bool is_fuzzy, is_format, is_no_format;
} PoReader;

static void refuse(PoReader *reader, const char *fault) {
    reader->fault = reader->fault ? reader->fault : fault;
}

static const char *text_of(const PoReader *reader, int part) {
    return reader->parts[part] && reader->parts[part]->len ? text_intern(reader->parts[part]->str)
                                                           : NULL;
}

static const char *found_in(const char *text, const char *pattern) {
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *found =
        g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    return found ? text_intern(g_strstrip(found)) : NULL;
}

static void take_header(PoReader *reader, const char *header) {
    const char *rule = found_in(header, "^Plural-Forms:.*\\bplural\\s*=([^;\\n]*)");
    reader->translation.name = found_in(header, "^X-Language-Name:(.+)");
    reader->translation.plural_rule =
        g_strcmp0(rule, "EXPRESSION") != 0 ? rule : NULL; // A template's.
    if (plural_form(reader->translation.plural_rule, 1) < 0) {
        refuse(reader,
               "has a Plural-Forms rule that makes no sense; write one such as plural=(n != 1);");
    }
}

// A game passes what it gets to printf, where a wrong conversion would crash it.
static void check_format(PoReader *reader, const char *form) {
    const char *original =
        text_of(reader, PLURAL) ? text_of(reader, PLURAL) : text_of(reader, ORIGINAL);
    if (!reader->is_no_format && (reader->is_format || printf_has_conversions(original)) &&
        !printf_can_stand_for(form, original)) {
        refuse(reader, "has a translation whose % conversions differ from the original's; keep "
                       "those, and write "
                       "%2$s and %1$d to change their order");
    }
}

static void check_hints(PoReader *reader, const char *form) {
    for (; (form = strstr(form, "[input=")); form++) {
        g_autofree char *hint = g_strndup(form, strcspn(form, "]") + 1);
        if (!strstr(text_of(reader, ORIGINAL), hint)) {
            refuse(reader,
                   "has a translation that changes an [input=…]; keep it as in the original");
        }
    }
}

static void check_plurals(PoReader *reader, const Message *message) {
    int most = 0;
    for (uint64_t count = 0; message->forms[2] && count <= 200; count++) {
        most = MAX(most, plural_form(reader->translation.plural_rule, count));
    }
    if (message->forms[2] && most < 2) {
        refuse(reader, "has more plural forms than its header's rule; give the Plural-Forms line "
                       "of this language");
    }
}

static void take_message(PoReader *reader) {
    Message message = {text_of(reader, CONTEXT), .original = text_of(reader, ORIGINAL)};
    for (int i = 0; i < MOST_PLURAL_FORMS && (message.forms[i] = text_of(reader, FORMS + i)); i++) {
        check_format(reader, message.forms[i]);
        check_hints(reader, message.forms[i]);
    }
    check_plurals(reader, &message);
    if (!g_hash_table_add(reader->seen,
                          (char *)lt_intern("%s\4%s", message.context ? message.context : "",
                                            message.original))) {
        refuse(reader, "translates this text twice; remove one, or give it a msgctxt");
    }
    if (message.forms[0]) {
        vec_push(reader->translation.messages, message);
    }
}

// One that is marked as fuzzy waits for a translator, and is not used.
static void end_entry(PoReader *reader) {
    if (!reader->last) {
        return;
    }
    bool was_sound = !reader->fault;
    if (!reader->parts[ORIGINAL] || !reader->parts[FORMS]) {
        refuse(reader, "has an entry that lacks its msgid or its msgstr; add that");
    } else if (!text_of(reader, ORIGINAL)) {
        take_header(reader, reader->parts[FORMS]->str);
    } else if (!reader->is_fuzzy) {
        take_message(reader);
    }
    reader->line = was_sound && reader->fault ? reader->first_line : reader->line;
    for (int i = 0; i < PARTS; i++) {
        g_free(reader->parts[i] ? g_string_free(g_steal_pointer(&reader->parts[i]), FALSE) : NULL);
    }
    reader->last = NULL;
    reader->is_fuzzy = reader->is_format = reader->is_no_format = false;
}

static void read_quoted(PoReader *reader, const char *text) {
    const char *end = *text == '"' ? text + 1 : text;
    while (*end && *end != '"') {
        end += 1 + (*end == '\\' && end[1]);
    }
    if (!reader->last || *text != '"' || !*end || end[1]) {
        refuse(reader,
               reader->last
                   ? "has a text that is not in straight quotes; put it between two \", and write "
                     "\\\" inside"
                   : "has a line that is no part of an entry; start it with msgid, msgstr or #");
        return;
    }
    g_autofree char *inside = g_strndup(text + 1, (gsize)(end - text - 1)),
                    *plain = g_strcompress(inside);
    g_string_append(reader->last, plain);
}

// -1 if it starts with no keyword.
static int read_keyword(const char **line) {
    static const char *const words[] = {
        [CONTEXT] = "msgctxt", [ORIGINAL] = "msgid", [PLURAL] = "msgid_plural", [FORMS] = "msgstr"};
    int part = FORMS;
    while (part >= 0 && !text_starts_with(*line, words[part])) {
        part--;
    }
    *line += part >= 0 ? strlen(words[part]) : 0;
    const char *at = *line;
    if (part == FORMS && at[0] == '[' && at[1] >= '0' && at[1] < '0' + MOST_PLURAL_FORMS &&
        at[2] == ']') {
        part += at[1] - '0';
        *line += 3;
    }
    *line += strspn(*line, " \t");
    return part;
}

static void read_line(PoReader *reader, const char *line) {
    int part = *line && *line != '#' ? read_keyword(&line) : -1;
    if ((*line == '#' && part < 0) || (part >= 0 && part <= ORIGINAL && reader->parts[ORIGINAL])) {
        end_entry(reader);
    }
    if (part < 0 && g_str_has_prefix(line, "#,")) {
        reader->is_fuzzy |= strstr(line, "fuzzy") != NULL;
        reader->is_no_format |= strstr(line, "no-c-format") != NULL;
        reader->is_format |= strstr(line, "c-format") != NULL;
    } else if (part < 0 && g_str_has_prefix(line, "#~")) { // The flags before it were its own.
        reader->is_fuzzy = reader->is_format = reader->is_no_format = false;
    } else if (part >= 0 && reader->parts[part]) {
        refuse(reader, "has this keyword twice in one entry; remove one");
    } else if (part >= 0) {
        reader->first_line = reader->last ? reader->first_line : reader->line;
        reader->last = reader->parts[part] = g_string_new(NULL);
    }
    if (part >= 0 || (*line && *line != '#')) {
        read_quoted(reader, line);
    }
}

// NULL if it is not in the encoding that its mark or its header names.
static char *in_utf8(const char *text, size_t size) {
    if (size >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0)) {
        return g_convert(text, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, NULL);
    }
    const char *charset = found_in(text, "charset=([-\\w]+)");
    return g_utf8_validate(text, (gssize)size, NULL)
               ? g_strdup(text + (g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0))
           : charset && !memchr(text, 0, size)
               ? g_convert(text, (gssize)size, "UTF-8", charset, NULL, NULL, NULL)
               : NULL;
}

Imported po_import(const char *text, size_t size) {
    g_autofree char *utf8 = in_utf8(text, size);
    if (!utf8) {
        return (Imported){.fault = "is not in the encoding that its header names; save it as UTF-8",
                          .line = 1};
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    PoReader reader = {.seen = seen};
    for (char *rest = strchr(utf8, '\n') ? utf8 : g_strdelimit(utf8, "\r", '\n');
         rest && !reader.fault;) {
        reader.line++;
        read_line(&reader, g_strstrip(text_cut_line(&rest)));
    }
    end_entry(&reader);
    Stream stream = {0};
    if (!reader.fault) {
        translation_sort(&reader.translation);
        translation_carry(&stream, &reader.translation);
    }
    vec_free(reader.translation.messages);
    return (Imported){stream.written.items, stream.written.count, reader.fault,
                      reader.fault ? reader.line : 0};
}
