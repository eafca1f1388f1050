// A draft is something new for a file, before it is laid out in that file's style. Drafts are freed
// with their rewriter.
#pragma once

#include "runtime/types/value.h"
#include "tools/scene/write/rewriter.h"

typedef struct Draft Draft;
struct Draft {
    SyntaxKind kind;
    const char *key;  // In TOML, "a.b" is a dotted key.
    const char *text; // Unescaped. Of a number or a bool too; of a table or element, a fragment's.
    bool is_float;    // It is a number that is read as a float.
    bool is_vector;   // It is an array of x, y and z.
    bool wants_headers; // It is a list of nodes for TOML's [[headers]].
    const Syntax *like; // Optional: a value in the file whose layout it takes.
    Draft *first, *last, *next;
};

Draft *draft_new(Rewriter *rewriter, SyntaxKind kind, const char *key, const char *text);
Draft *draft_add(Draft *parent, Draft *item); // Gives `parent`.

// Adds an item to a table. In SJSON the key "a.b" becomes b in the table a.
void draft_put(Rewriter *rewriter, Draft *table, Draft *item);

// A field's value, with no key. `with_point` writes a whole float as 46.0. NULL if the value is of
// no sort that a file holds, or is not finite, or is not UTF-8.
Draft *draft_value(Rewriter *rewriter, const LtField *field, const Value *value, bool with_point);

// Whether a number is the one that is written.
bool draft_is_number(const Draft *draft, double written);

// A value as one line of text: as an XML attribute holds it, unescaped, or as SJSON.
const char *draft_as_attribute(Rewriter *rewriter, const Draft *draft, const LtField *field);
const char *draft_as_sjson(Rewriter *rewriter, const Draft *draft);

// Adds text in quotes, with the escapes that TOML, SJSON and JSON share.
void draft_add_quoted(GString *out, const char *text, char quote);

// Bytes that no UTF-8 holds, for what depends on where a fragment is put.
#define FRAGMENT_INDENT "\xff"
#define FRAGMENT_PATH "\xfe" // The keys of its own [header].

// One of a fragment's texts as it goes into a file. An empty `path` is the top of the file.
const char *draft_place_text(Rewriter *rewriter, const char *text, const char *indent,
                             const char *path);
