// A clipping is the text of one node or script, with its comments, apart from any file. Nothing in
// it needs to be known to the type table.
#pragma once

#include "tools/scene/document.h"
#include "tools/scene/write/draft.h"

// Its texts are UTF-8, with "\n" for line ends.
typedef struct {
    Spelling spelling;
    bool is_section; // `body` is what follows a TOML header,
    bool is_alone;   // and that has single brackets.
    char *list;      // The key that holds it in a flat file; otherwise "".
    char *above;     // Comments, each with the line end and indent that follow it.
    char *body;
    char *after; // A comment at the end of its last line, with the space before that.
} Clipping;

Clipping *clipping_take(Page *page, const Syntax *value);
void clipping_free(Clipping *clipping);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clipping, clipping_free)

// Removes the comments that clipping_take takes. The value itself is for the caller to remove.
void clipping_remove_comments(Page *page, const Syntax *value);

// Where the comments that lead up to `at` start; or `at`.
const char *clipping_start(const Page *page, const char *at);

// The end of the comments that close the TOML section whose last line ends at `at`; or `at`.
const char *clipping_section_end(const char *at);

#define CLIPPING_TYPE "(ybbayayayay)"
GVariant *clipping_pack(const Clipping *clipping);
Clipping *clipping_unpack(GVariant *packed); // NULL if clipping_pack cannot have made it.

// fragment_forms.c. Those that give a pointer give NULL after adding an error.

Document *clipping_parse_scene(GBytes *text, Spelling spelling, Problems *problems); // Of no file.

// A scene whose one child it is. `file` is the name for messages. Adds all problems of structure.
Document *clipping_read(const Clipping *clipping, const char *file, Problems *problems);

// All of its comments, written as an `above` in a spelling.
char *clipping_comments(const Clipping *clipping, Spelling spelling);

// A flat one, written anew in the style of a flat page. Its comments go above it.
Clipping *clipping_reshape(Page *page, const Clipping *clipping, bool as_section,
                           Problems *problems);

// The text of a component whose top node it is. `spelling` is XML only if the clipping's is.
GBytes *clipping_as_component(const Clipping *clipping, Spelling spelling, const char *file,
                              Problems *problems);
