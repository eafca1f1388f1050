// How a TOML or SJSON file is laid out, and new text to match.
#pragma once

#include "tools/scene/write/draft.h"

// How a table or array is written. The last four are only in TOML.
typedef enum {
    FORM_ONE_PIECE, // In brackets or braces; and any other value.
    FORM_TOP,       // The whole file, with no braces.
    FORM_SECTION,   // A table under a [header].
    FORM_SECTIONS,  // An array of such tables.
    FORM_IMPLIED,   // A table that is only named in the headers of tables inside it.
    FORM_DOTTED,    // A table that is only named in dotted keys.
} Form;

Form flat_form(const Rewriter *rewriter, const Syntax *value);

// A `key = value`, or an array's item.
typedef struct {
    const char *start, *end;
    const Syntax *value;
} Entry;

typedef struct {
    Entry *items; // Freed with the rewriter.
    uint32_t count;
} Entries;

// What is written in a container's own brackets or section, in file order. Dotted keys count.
Entries flat_entries(Rewriter *rewriter, const Syntax *container);

// The comma that is next after `at`, past spaces and comments; or NULL.
const char *flat_comma_after(const Rewriter *rewriter, const char *at);

// The end of the line, if only a comma and comments are between `at` and there; or else NULL.
const char *flat_line_end(const Rewriter *rewriter, const char *at);

typedef struct {
    bool lines;        // Each item has its own.
    bool commas;       // Between items,
    bool last_comma;   // and after the last.
    const char *gap;   // Between items on one line, after any comma.
    const char *inset; // Between the brackets and the items, on one line.
} FlatLayout;

FlatLayout flat_layout(Rewriter *rewriter, const Syntax *container); // It must have entries.

// Where new text goes.
typedef struct {
    const char *indent;  // Of its line.
    bool lines;          // What holds it has a line for each item.
    const Syntax *model; // Optional: a table whose keys it imitates.
} Surroundings;

const char *flat_key_text(Rewriter *rewriter, const char *key,
                          const Syntax *model); // One key, undotted.
const char *flat_value_text(Rewriter *rewriter, const Draft *draft, Surroundings where);
const char *flat_entry_text(Rewriter *rewriter, const Draft *draft,
                            Surroundings where); // With any key.
