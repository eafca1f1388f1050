// The text of a data file as a tree of values, each knowing where it came from. XML, TOML and SJSON
// all read into this one shape.
#pragma once

#include "runtime/base/problems.h"
#include "tools/syntax/encoding.h"

#include <glib.h>

enum {
    SYNTAX_MAX_BYTES = 64 << 20,
    SYNTAX_MAX_DEPTH = 200,
    SYNTAX_MAX_VALUES = 10000000,
};

typedef enum { LANGUAGE_XML, LANGUAGE_TOML, LANGUAGE_SJSON } Language;

typedef enum {
    SYNTAX_NULL,
    SYNTAX_BOOL,
    SYNTAX_NUMBER, // May be infinite or NaN: whoever uses it decides.
    SYNTAX_STRING,
    SYNTAX_TEXT, // An XML attribute's value: its meaning depends on the field that it is for.
    SYNTAX_ARRAY,
    SYNTAX_TABLE,
    SYNTAX_ELEMENT, // XML: `key` is the tag; the items are its attributes, then its elements.
} SyntaxKind;

// Bytes of the file, as it is on disk.
typedef struct {
    uint32_t start, end;
} Span;

typedef struct Syntax Syntax;
struct Syntax {
    SyntaxKind kind;
    uint32_t key_start; // The byte where the key starts, or else the value.
    const char *key;    // In its table or element; NULL for the root table and in arrays.
    Place key_place;    // The same as `place` where there is no key.
    Place place;        // Where the value starts. For a TOML table with a header, the header.
    Span span;          // Of the value, with its quotes or brackets; all of an XML element.
    union {
        bool boolean;
        struct {
            double number;
            bool is_integer; // It was written as one, and fits `integer`, which is then exact.
            int64_t integer;
        };
        const char *text; // UTF-8 with no NUL, unescaped; line ends are "\n".
        struct {
            Syntax *first; // Items in file order, linked by `next`.
            uint32_t count;
            const char *content; // See syntax_parse_with_content. Otherwise NULL.
        };
    };
    Syntax *next;
};

// Owns every value and string in it.
typedef struct SyntaxStore SyntaxStore;
typedef struct {
    const char *file; // Interned: the name used in messages.
    Language language;
    GBytes *source;
    Syntax *root; // A table, an element, or in SJSON any value.
    SyntaxStore *store;
    Encoding encoding;
} SyntaxTree;

// The language that a file name's extension stands for, in any letter case. False if it has none.
bool syntax_language_of(const char *path, Language *language);

// Each gives NULL after adding an error. `file` is the name for messages.
SyntaxTree *syntax_parse(const char *file, GBytes *source, Language language, Problems *problems);
SyntaxTree *syntax_read(const char *path, Problems *problems);
SyntaxTree *syntax_read_as(const char *path, Language language, Problems *problems);
// For other programs' XML. Text is allowed in any element; one with no elements inside keeps it as
// its `content`.
SyntaxTree *syntax_parse_with_content(const char *file, GBytes *source, Problems *problems);
// What those are made of: `read` is one of the three in syntax_reader.h.
struct Reader;
typedef void SyntaxReadFn(struct Reader *reader, const char *text, const char *end);
SyntaxTree *syntax_build(const char *file, GBytes *source, Language language, SyntaxReadFn *read,
                         bool keeps_content, Problems *problems);

// How a change to a file's text has moved the places behind it.
typedef struct {
    Place was, now; // Of the first character that follows what was read again.
} PlaceShift;

static inline void place_shift(Place *place, const PlaceShift *shift) {
    if (place->line == shift->was.line && place->column >= shift->was.column) {
        *place = (Place){place->file, shift->now.line,
                         place->column + shift->now.column - shift->was.column};
    } else if (place->line > shift->was.line) {
        place->line += shift->now.line - shift->was.line;
    }
}

// Makes it the tree of `source`, which differs only inside that element or table, by reading no
// more than that. False, with nothing changed, where only a whole reading can tell the result.
bool syntax_read_part(SyntaxTree *tree, const Syntax *part, GBytes *source, PlaceShift *shift);

void syntax_free(SyntaxTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SyntaxTree, syntax_free)

// The item of a table or element with that key, exactly or else in another letter case, or NULL.
const Syntax *syntax_get(const Syntax *parent, const char *key);

// For messages: "a number", "text", "a list", "a table", "true or false", "null".
const char *syntax_describe(const Syntax *value);

#define SYNTAX_EACH(parent, item)                                                                  \
    for (const Syntax *item = (parent)->first; item; item = item->next)
