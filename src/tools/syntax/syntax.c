#include "tools/syntax/syntax.h"

#include "runtime/base/text.h"
#include "runtime/base/text_damage.h"
#include "tools/syntax/file_bytes.h"
#include "tools/syntax/syntax_reader.h"
#include "tools/syntax/syntax_store.h"

#define DIGITS "0123456789"

enum {

    MARK_BYTES = 16,
    FEW_KEYS = 12, // Comparing every pair of so few is quicker than hashing them.
};

typedef struct {
    int line, column;
} Mark;

struct Reader {
    SyntaxTree *tree;
    Problems *problems;
    bool failed, keeps_content;

    const char *text, *end; // A copy of the file, with a NUL at `end`.
    const char *body;       // After the BOM.
    Encoding encoding;
    bool is_ascii;   // And has no NUL, so that each byte is a character.
    VEC(Mark) marks; // Of every MARK_BYTES'th byte, so any place is a short walk from one.
    struct {
        const char *at, *line_end; // The second is the line's last byte, or `end`.
        Mark mark;
    } furthest; // Places are mostly asked for in order, and those need no marks.

    const char *key; // For the next value.
    Place key_place;
    uint32_t key_start;
    struct {
        Syntax *value, **tail;
    } open[SYNTAX_MAX_DEPTH];
    size_t depth;
};

// Places

static bool is_continuation(unsigned char byte) {
    return (byte & 0xc0) == 0x80;
}

static bool is_utf16(const Reader *reader) {
    return reader->encoding == ENCODING_UTF16_LE || reader->encoding == ENCODING_UTF16_BE;
}

static Mark step(Mark mark, bool ends_line, bool starts_character) {
    return (Mark){mark.line + ends_line, ends_line ? 1 : mark.column + starts_character};
}

// A byte, or in UTF-16 two. Zero past the end.
static unsigned unit_at(const Reader *reader, const char *at) {
    if (!is_utf16(reader) || at >= reader->end) {
        return at < reader->end ? (uint8_t)*at : 0;
    }
    bool big = reader->encoding == ENCODING_UTF16_BE;
    return (uint8_t)at[!big] << 8 | (uint8_t)at[big];
}

static Mark walk(const Reader *reader, Mark mark, const char *at, const char *end) {
    for (; is_utf16(reader) && at < end; at += 2) {
        unsigned unit = unit_at(reader, at);
        mark = step(mark, unit == '\n' || (unit == '\r' && unit_at(reader, at + 2) != '\n'),
                    unit < 0xdc00 || unit > 0xdfff);
    }
    for (bool is_latin1 = reader->encoding == ENCODING_LATIN1; at < end; at++) {
        mark = step(mark, *at == '\n' || (*at == '\r' && at[1] != '\n'),
                    is_latin1 || !is_continuation(*at));
    }
    return mark;
}

static Mark first_mark(const Reader *reader) {
    return (Mark){1, reader->body > reader->text ? 0 : 1};
}

static Mark look_up(Reader *reader, const char *at) {
    size_t index = (at - reader->text) / MARK_BYTES;
    if (reader->marks.count == 0) {
        vec_push(reader->marks, first_mark(reader));
    }
    for (size_t last = reader->marks.count - 1; last < index; last++) {
        const char *from = reader->text + last * MARK_BYTES;
        vec_push(reader->marks, walk(reader, reader->marks.items[last], from, from + MARK_BYTES));
    }
    return walk(reader, reader->marks.items[index], reader->text + index * MARK_BYTES, at);
}

static void begin_line(Reader *reader, const char *at, Mark mark) {
    const char *line_end = at + strcspn(at, "\r\n"); // No reader goes past a NUL.
    reader->furthest.at = at;
    reader->furthest.line_end = line_end + starts_with(line_end, "\r\n");
    reader->furthest.mark = mark;
}

static Mark go_on_to(Reader *reader, const char *at) {
    if (!reader->furthest.at) {
        begin_line(reader, reader->text, first_mark(reader));
    }
    while (reader->furthest.line_end < at && reader->furthest.line_end < reader->end) {
        begin_line(reader, reader->furthest.line_end + 1, step(reader->furthest.mark, true, false));
    }
    int characters = (int)(at - reader->furthest.at);
    for (const char *each = reader->furthest.at; !reader->is_ascii && each < at; each++) {
        characters -= is_continuation(*each);
    }
    reader->furthest.at = at;
    reader->furthest.mark.column += characters;
    return reader->furthest.mark;
}

static Place place_of(Reader *reader, const char *at) {
    bool is_ahead =
        reader->encoding == ENCODING_UTF8 && (!reader->furthest.at || at >= reader->furthest.at);
    Mark mark = is_ahead ? go_on_to(reader, at) : look_up(reader, at);
    return (Place){reader->tree->file, mark.line, MAX(mark.column, 1)};
}

static bool is_before(Mark mark, int line, int column) {
    return mark.line < line || (mark.line == line && mark.column < column);
}

const char *reader_locate(Reader *reader, int line, int column) {
    look_up(reader, reader->end); // Makes all the marks.
    size_t low = 0, high = reader->marks.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (is_before(reader->marks.items[middle], line, column)) {
            low = middle;
        } else {
            high = middle;
        }
    }
    const char *at = reader->text + low * MARK_BYTES;
    Mark mark = reader->marks.items[low];
    for (; at < reader->end && (is_before(mark, line, column) || is_continuation(*at)); at++) {
        mark = walk(reader, mark, at, at + 1);
    }
    return at;
}

int reader_line(Reader *reader, const char *at) {
    return place_of(reader, at).line;
}

Encoding reader_encoding(const Reader *reader) {
    return reader->encoding;
}

void reader_set_encoding(Reader *reader, Encoding encoding) {
    reader->encoding = encoding;
}

// Errors

bool reader_failed(const Reader *reader) {
    return reader->failed;
}

bool reader_fail(Reader *reader, const char *at, const char *format, ...) {
    if (!reader->failed) {
        va_list args;
        va_start(args, format);
        problems_add(reader->problems, place_of(reader, at), true, format, args);
        va_end(args);
    }
    reader->failed = true;
    return false;
}

bool reader_fail_twice(Reader *reader, const char *at, const char *key, int first_line) {
    return reader_fail(reader, at, "'%s' is given twice; remove one (the first is on line %d)", key,
                       first_line);
}

static bool fail_curly_quote(Reader *reader, const char *at) {
    return reader_fail(reader, at, "%.3s is a curly quote; write a straight one (\")", at);
}

bool reader_fail_unclosed(Reader *reader, const char *opening) {
    if (is_one_of(*opening, "[{")) {
        return reader_fail(reader, opening, "this '%c' is never closed; add the missing '%c'",
                           *opening, *opening == '[' ? ']' : '}');
    }
    if (is_one_of(*opening, "/<")) {
        return reader_fail(reader, opening, "this comment is never closed; end it with %s",
                           *opening == '/' ? "*/" : "-->");
    }
    int quotes = opening[1] == *opening && opening[2] == *opening ? 3 : 1;
    for (const char *at = opening; quotes == 1 && *at && *at != '\n'; at++) {
        if (starts_with(at, *opening == '"' ? "”" : "’")) {
            return fail_curly_quote(reader, at);
        }
    }
    return reader_fail(reader, opening, "this string is never closed; end it with %.*s", quotes,
                       opening);
}

bool reader_check_depth(Reader *reader, const char *at, size_t depth) {
    return depth <= SYNTAX_MAX_DEPTH ||
           reader_fail(reader, at, "this is nested more than %d deep; flatten it",
                       SYNTAX_MAX_DEPTH);
}

bool reader_check_count(Reader *reader, const char *at, size_t values) {
    return values <= SYNTAX_MAX_VALUES ||
           reader_fail(reader, at, "the file holds more than %d values; split it up",
                       SYNTAX_MAX_VALUES);
}

// The comma of a `= 1,5` that `at` is in or just after, or NULL.
static const char *find_decimal_comma(const char *text, const char *at) {
    const char *comma = at;
    if (*at != ',' || !g_ascii_isdigit(at[1])) {
        const char *fraction = back_over(text, back_over(text, at, " \t"), DIGITS);
        comma = fraction > text ? fraction - 1 : text;
    }
    const char *whole = back_over(text, comma, DIGITS);
    const char *before = back_over(text, whole, "+- \t");
    bool is_value = before > text && is_one_of(before[-1], "=:");
    return is_value && whole < comma && *comma == ',' && g_ascii_isdigit(comma[1]) ? comma : NULL;
}

static bool check_line(Reader *reader, const char *at) {
    ptrdiff_t width = is_utf16(reader) ? 2 : 1;
    while (at - reader->body >= width && unit_at(reader, at - width) != '\n' &&
           unit_at(reader, at - width) != '\r') {
        at -= width;
    }
    char start[9] = "";
    for (ptrdiff_t i = 0; i < 8 && i * width < reader->end - at; i++) {
        start[i] = (char)MIN(unit_at(reader, at + i * width), 0x7f);
    }
    if (text_is_conflict_marker(start)) {
        return reader_fail(reader, at, DAMAGE_CONFLICT);
    }
    return !starts_with(start, "```") ||
           reader_fail(reader, at, "this is a Markdown code fence; remove the ``` lines");
}

bool reader_check_character(Reader *reader, const char *at) {
    gunichar character = g_utf8_get_char(at);
    if (is_curly_quote(at)) {
        return fail_curly_quote(reader, at);
    }
    if (character == 0xa0 || character == 0x202f) {
        return reader_fail(reader, at, "this is a no-break space; write a plain one");
    }
    if (character == 0x2212 || character == 0x2013) {
        return reader_fail(reader, at, "%.3s is a typographic minus; type a plain one (-)", at);
    }
    const char *name = character == 0x1a     ? "a Ctrl-Z"
                       : character == 0xfeff ? "a stray byte-order mark"
                                             : "an invisible character";
    return !text_is_invisible(character) ||
           reader_fail(reader, at, "there is %s (U+%04X) here; remove it", name, character);
}

bool reader_check_damage(Reader *reader, const char *at) {
    if (at == reader->end) {
        return true;
    }
    if (unit_at(reader, at) == 0) {
        return reader_fail(reader, at, "there is a NUL byte here; remove it, or restore the file");
    }
    bool is_utf8 = reader->encoding == ENCODING_UTF8;
    if (is_utf8 && !g_unichar_validate(g_utf8_get_char_validated(at, reader->end - at))) {
        return reader_fail(reader, at, "byte 0x%02X is not valid UTF-8; save the file as UTF-8",
                           (uint8_t)*at);
    }
    if (!check_line(reader, at) || (is_utf8 && !reader_check_character(reader, at))) {
        return false;
    }
    bool is_xml = reader->tree->language == LANGUAGE_XML;
    const char *comma = is_xml ? NULL : find_decimal_comma(reader->body, at);
    if (comma) {
        const char *whole = back_over(reader->body, comma, DIGITS "-");
        return reader_fail(reader, comma, "this number has a decimal comma; write %.*s.%.*s",
                           (int)(comma - whole), whole, (int)strspn(comma + 1, DIGITS), comma + 1);
    }
    return true;
}

// Building

static Syntax *add(Reader *reader, SyntaxKind kind, const char *start, const char *end) {
    SyntaxStore *store = reader->tree->store;
    reader_check_count(reader, start, ++store->value_count);
    Syntax *value = arena_take(&store->arena, sizeof *value, _Alignof(Syntax));
    memset(value, 0, sizeof *value);
    value->kind = kind;
    value->span = (Span){start - reader->text, end - reader->text};
    value->place = place_of(reader, start);
    value->key = g_steal_pointer(&reader->key);
    value->key_place = value->key ? reader->key_place : value->place;
    value->key_start = value->key ? reader->key_start : value->span.start;
    if (reader->depth == 0) {
        reader->tree->root = value;
    } else {
        __auto_type parent = &reader->open[reader->depth - 1];
        *parent->tail = value;
        parent->tail = &value->next;
        parent->value->count++;
    }
    return value;
}

static const char *keep_text(Reader *reader, const char *at, const char *text, size_t length) {
    if (memchr(text, '\0', length)) {
        reader_fail(reader, at, "text cannot hold a NUL character; remove the \\u0000");
        return NULL;
    }
    return arena_copy_text(&reader->tree->store->arena, text, length);
}

bool reader_key(Reader *reader, const char *at, const char *key, size_t length) {
    reader->key = keep_text(reader, at, key, length);
    reader->key_place = place_of(reader, at);
    reader->key_start = at - reader->text;
    return reader->key != NULL;
}

void reader_null(Reader *reader, const char *start, const char *end) {
    add(reader, SYNTAX_NULL, start, end);
}

void reader_bool(Reader *reader, const char *start, const char *end, bool value) {
    add(reader, SYNTAX_BOOL, start, end)->boolean = value;
}

void reader_integer(Reader *reader, const char *start, const char *end, int64_t value) {
    Syntax *added = add(reader, SYNTAX_NUMBER, start, end);
    added->number = (double)value;
    added->is_integer = true;
    added->integer = value;
}

void reader_number(Reader *reader, const char *start, const char *end, double value) {
    add(reader, SYNTAX_NUMBER, start, end)->number = value;
}

bool reader_string(Reader *reader, const char *start, const char *end, const char *value,
                   size_t length) {
    const char *text = keep_text(reader, start, value, length);
    add(reader, SYNTAX_STRING, start, end)->text = text;
    return text != NULL;
}

void reader_attribute(Reader *reader, const char *start, const char *end, const char *value) {
    add(reader, SYNTAX_TEXT, start, end)->text = keep_text(reader, start, value, strlen(value));
}

static bool open_value(Reader *reader, SyntaxKind kind, const char *start) {
    if (reader->failed || !reader_check_depth(reader, start, reader->depth + 1)) {
        return false;
    }
    Syntax *value = add(reader, kind, start, start);
    reader->open[reader->depth].value = value;
    reader->open[reader->depth++].tail = &value->first;
    return true;
}

bool reader_open_array(Reader *reader, const char *start) {
    return open_value(reader, SYNTAX_ARRAY, start);
}

bool reader_open_table(Reader *reader, const char *start) {
    return open_value(reader, SYNTAX_TABLE, start);
}

bool reader_open_element(Reader *reader, const char *start) {
    return open_value(reader, SYNTAX_ELEMENT, start);
}

static bool check_keys_differ(Reader *reader, const Syntax *table) {
    g_autoptr(GHashTable) seen =
        table->count > FEW_KEYS ? g_hash_table_new(g_str_hash, g_str_equal) : NULL;
    for (const Syntax *item = table->first; item; item = item->next) {
        if (seen && g_hash_table_add(seen, (char *)item->key)) {
            continue;
        }
        const Syntax *first = table->first;
        while (first != item && (*first->key != *item->key || strcmp(first->key, item->key) != 0)) {
            first = first->next;
        }
        if (first != item) {
            const char *at = reader_locate(reader, item->key_place.line, item->key_place.column);
            return reader_fail_twice(reader, at, item->key, first->key_place.line);
        }
    }
    return true;
}

bool reader_close(Reader *reader, const char *end) {
    Syntax *value = reader->open[--reader->depth].value;
    value->span.end = end - reader->text;
    return value->kind != SYNTAX_TABLE || check_keys_differ(reader, value);
}

const Syntax *reader_innermost(const Reader *reader) {
    return reader->depth ? reader->open[reader->depth - 1].value : NULL;
}

bool reader_keeps_content(const Reader *reader) {
    return reader->keeps_content;
}

void reader_content(Reader *reader, const char *text, size_t length) {
    reader->open[reader->depth - 1].value->content =
        arena_copy_text(&reader->tree->store->arena, text, length);
}

// Files

// UTF-16 shows in the first two bytes, by the rule that Expat follows too.
static void read_bom(Reader *reader) {
    const char *text = reader->text;
    bool little = starts_with(text, "\xff\xfe"), big = starts_with(text, "\xfe\xff");
    reader->body = text + (starts_with(text, "\xef\xbb\xbf") ? 3 : little || big ? 2 : 0);
    if (little || big || (reader->end - text >= 2 && !text[0] != !text[1])) {
        reader->encoding = big || !text[0] ? ENCODING_UTF16_BE : ENCODING_UTF16_LE;
    }
}

static bool is_ascii(const char *text, size_t size) {
    uint64_t all = 0;
    size_t at = 0;
    for (uint64_t word = 0; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, text + at, sizeof word);
        all |= word;
    }
    return !(all & 0x8080808080808080) && g_str_is_ascii(text + at) && strlen(text) == size;
}

static void read_text(Reader *reader, SyntaxReadFn *read) {
    const char *invalid;
    read_bom(reader);
    size_t size = reader->end - reader->text;
    reader->is_ascii = is_ascii(reader->text, size);
    if (text_is_lfs_pointer(reader->text, size)) {
        reader_fail(reader, reader->text, "this " DAMAGE_LFS_POINTER);
    } else if (starts_with(reader->text, "{\\rtf")) {
        reader_fail(reader, reader->text, "the file is rich text (RTF); save it as plain text");
    } else if (size >= 4 && memcmp(reader->text, "\xff\xfe\0\0", 4) == 0) {
        reader_fail(reader, reader->text, "the file is in UTF-32; save it as UTF-8");
    } else if (reader->tree->language == LANGUAGE_XML) {
        read(reader, reader->text, reader->end);
    } else if (is_utf16(reader)) {
        reader_fail(reader, reader->body, "the file is in UTF-16; save it as UTF-8");
    } else if (!reader->is_ascii &&
               !g_utf8_validate_len(reader->body, reader->end - reader->body, &invalid)) {
        reader_check_damage(reader, invalid);
    } else {
        read(reader, reader->body, reader->end);
    }
}

SyntaxTree *syntax_build(const char *file, GBytes *source, Language language, SyntaxReadFn *read,
                         bool keeps_content, Problems *problems) {
    file = text_intern(file);
    size_t size;
    const char *bytes = g_bytes_get_data(source, &size);
    if (!file_check_size(file, size, SYNTAX_MAX_BYTES, problems)) {
        return NULL;
    }
    SyntaxStore *store = g_new0(SyntaxStore, 1);
    g_autoptr(SyntaxTree) tree = g_new(SyntaxTree, 1);
    *tree = (SyntaxTree){file, language, g_bytes_ref(source), .store = store};

    g_autoptr(GString) copy = g_string_new_len(bytes, size);
    Reader reader = {tree, problems, .text = copy->str, .end = copy->str + size};
    reader.keeps_content = keeps_content;
    read_text(&reader, read);
    vec_free(reader.marks);
    tree->encoding = reader.encoding;
    return reader.failed ? NULL : g_steal_pointer(&tree);
}

void syntax_free(SyntaxTree *tree) {
    if (tree) {
        arena_free(&tree->store->arena);
        vec_free_with(tree->store->parts, syntax_free);
        g_free(tree->store);
        g_bytes_unref(tree->source);
        g_free(tree);
    }
}

// Lookups

const Syntax *syntax_get(const Syntax *parent, const char *key) {
    if (!parent || (parent->kind != SYNTAX_TABLE && parent->kind != SYNTAX_ELEMENT)) {
        return NULL;
    }
    const Syntax *similar = NULL;
    for (const Syntax *item = parent->first; item; item = item->next) {
        if (!text_same_name(item->key, key)) {
            continue;
        }
        if (strcmp(item->key, key) == 0) {
            return item;
        }
        similar = similar ? similar : item;
    }
    return similar;
}

const char *syntax_describe(const Syntax *value) {
    static const char *const names[] = {
        [SYNTAX_NULL] = "null",     [SYNTAX_BOOL] = "true or false", [SYNTAX_NUMBER] = "a number",
        [SYNTAX_STRING] = "text",   [SYNTAX_TEXT] = "text",          [SYNTAX_ARRAY] = "a list",
        [SYNTAX_TABLE] = "a table", [SYNTAX_ELEMENT] = "an element",
    };
    return names[value->kind];
}
