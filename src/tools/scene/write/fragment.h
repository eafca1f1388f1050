// A fragment is the text of one node or script, with its comments, apart from any file. Nothing in
// it needs to be known to the type table.
#pragma once

#include "tools/scene/document.h"
#include "tools/scene/write/draft.h"

// Its texts are UTF-8, with "\n" for line ends.
typedef struct {
    Language language;
    bool is_section; // `body` is what follows a TOML header,
    bool is_alone;   // and that has single brackets.
    char *list;      // The key that holds it in a flat file; otherwise "".
    char *above;     // Comments, each with the line end and indent that follow it.
    char *body;
    char *after; // A comment at the end of its last line, with the space before that.
} Fragment;

Fragment *fragment_take(Rewriter *rewriter, const Syntax *value);
void fragment_free(Fragment *fragment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fragment, fragment_free)

// Removes the comments that fragment_take takes. The value itself is for the caller to remove.
void fragment_remove_comments(Rewriter *rewriter, const Syntax *value);

// Where the comments that lead up to `at` start; or `at`.
const char *fragment_start(const Rewriter *rewriter, const char *at);

// The end of the comments that close the TOML section whose last line ends at `at`; or `at`.
const char *fragment_section_end(const char *at);

#define FRAGMENT_TYPE "(ybbayayayay)"
GVariant *fragment_pack(const Fragment *fragment);
Fragment *fragment_unpack(GVariant *packed); // NULL if fragment_pack cannot have made it.

// fragment_forms.c. Those that give a pointer give NULL after adding an error.

Document *fragment_parse_scene(GBytes *text, Language language, Problems *problems); // Of no file.

// A scene whose one child it is. `file` is the name for messages. Adds all problems of structure.
Document *fragment_read(const Fragment *fragment, const char *file, Problems *problems);

// All of its comments, written as an `above` in a language.
char *fragment_comments(const Fragment *fragment, Language language);

// A flat one, written anew in the style of a flat file. Its comments go above it.
Fragment *fragment_reshape(Rewriter *rewriter, const Fragment *fragment, bool as_section,
                           Problems *problems);

// The text of a component whose top node it is. `language` is XML only if the fragment's is.
GBytes *fragment_as_component(const Fragment *fragment, Language language, const char *file,
                              Problems *problems);
