// A rewriter holds a file's text while one change to it is worked out: ways to look at its layout,
// and the splices that are to be made.
#pragma once

#include "tools/syntax/syntax.h"

#define BLANKS " \t"
#define LINE_ENDS "\r\n"

typedef struct {
    const char *start, *end, *text;
    uint32_t order;
} Splice;

typedef struct {
    const SyntaxTree *tree;
    // One byte for each byte of the file, or in UTF-16 for each code unit. ASCII is as it is.
    const char *text, *body, *end; // `body` is after the BOM. There is a NUL at `end`.
    const char *newline;
    VEC(Splice) splices;
    GPtrArray *scraps;
    struct Parents *parents;
    GHashTable *styles; // What searches of the whole file have found, by what they asked. Interned.
} Rewriter;

Rewriter *rewriter_open(const SyntaxTree *tree);
void rewriter_free(Rewriter *rewriter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rewriter, rewriter_free)

// Memory from g_malloc that is freed with the rewriter.
void *rewriter_keep(Rewriter *rewriter, void *memory);
#define rewriter_format(rewriter, ...)                                                             \
    ((const char *)rewriter_keep(rewriter, g_strdup_printf(__VA_ARGS__)))
const char *rewriter_copy(Rewriter *rewriter, const char *start, const char *end);

// Where things are.
const char *rewriter_at(const Rewriter *rewriter, uint32_t byte);
const char *rewriter_start(const Rewriter *rewriter, const Syntax *value);
const char *rewriter_end(const Rewriter *rewriter, const Syntax *value);
const char *rewriter_back(const Rewriter *rewriter, const char *at, const char *over);
const char *rewriter_line_start(const Rewriter *rewriter, const char *at);
const char *rewriter_next_line(const char *at);
bool rewriter_starts_line(const Rewriter *rewriter, const char *at); // Only blanks are before it.
bool rewriter_ends_line(const char *at);                             // Only blanks are from it on.
const char *rewriter_indent(Rewriter *rewriter, const char *at);     // Of its line.
const char *rewriter_indent_step(Rewriter *rewriter);

// The first value, from the root on, for which `test` holds; and what holds a value. Or NULL.
typedef bool TextTest(const Rewriter *rewriter, const Syntax *value, const void *user);
const Syntax *rewriter_find(const Rewriter *rewriter, TextTest *test, const void *user);

// The same, for a search that an edit of many nodes would repeat. `asked` stands for `user`.
const Syntax *rewriter_find_style(const Rewriter *rewriter, TextTest *test, const void *user,
                                  const char *asked);
const Syntax *rewriter_parent(const Rewriter *rewriter, const Syntax *value);

// `text` is UTF-8, and must last as long as the rewriter. Only removals may overlap.
void rewriter_splice(Rewriter *rewriter, const char *start, const char *end, const char *text);
void rewriter_insert(Rewriter *rewriter, const char *at, const char *text);

// Removes a stretch with its lines if it has them to itself, or else with the blanks on one side.
void rewriter_remove(Rewriter *rewriter, const char *start, const char *end, bool is_first);

// The file with the splices made, in its own encoding.
GBytes *rewriter_result(Rewriter *rewriter);
