// A page is a file's text while one change to it is worked out: ways to look at its layout, and the
// splices that are to be made.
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
} Page;

Page *page_open(const SyntaxTree *tree);
void page_free(Page *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Page, page_free)

// Memory from g_malloc that is freed with the page.
void *page_keep(Page *page, void *memory);
#define page_format(page, ...) ((const char *)page_keep(page, g_strdup_printf(__VA_ARGS__)))
const char *page_copy(Page *page, const char *start, const char *end);

// Where things are.
const char *page_at(const Page *page, uint32_t byte);
const char *page_start(const Page *page, const Syntax *value);
const char *page_end(const Page *page, const Syntax *value);
const char *page_back(const Page *page, const char *at, const char *over);
const char *page_line_start(const Page *page, const char *at);
const char *page_next_line(const char *at);
bool page_starts_line(const Page *page, const char *at); // Only blanks are before it.
bool page_ends_line(const char *at);                     // Only blanks are from it on.
const char *page_indent(Page *page, const char *at);     // Of its line.
const char *page_indent_step(Page *page);

// The first value, from the root on, for which `test` holds; and what holds a value. Or NULL.
typedef bool PageTest(const Page *page, const Syntax *value, const void *user);
const Syntax *page_find(const Page *page, PageTest *test, const void *user);
const Syntax *page_parent(const Page *page, const Syntax *value);

// `text` is UTF-8, and must last as long as the page. Only removals may overlap.
void page_splice(Page *page, const char *start, const char *end, const char *text);
void page_insert(Page *page, const char *at, const char *text);

// Removes a stretch with its lines if it has them to itself, or else with the blanks on one side.
void page_remove(Page *page, const char *start, const char *end, bool is_first);

// The file with the splices made, in its own encoding.
GBytes *page_result(Page *page);
