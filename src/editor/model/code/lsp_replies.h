// Reading what a language server says. Each takes NULL, and passes over what it does not expect.
// Paths are absolute and interned.
#pragma once

#include "editor/model/code/language_server.h"

const char *lsp_read_diagnostics(GVariant *parameters, Diagnostics *found); // Gives their file.

typedef struct {
    const char *name;      // What is typed.
    const char *type;      // Or what it returns.
    const char *arguments; // Such as "(float x)", or "".
    const char *comment;   // From its header, or "".
    bool takes_arguments;
    TextRange range; // That it replaces.
} Completion;
// The best first. Its texts last for the call. Lathe's own names, which end in _, are left out.
void lsp_each_completion(GVariant *answer, void (*visit)(void *user, const Completion *completion),
                         void *user);

typedef struct {
    char *text, *comment;
    int start, end; // The characters of `text` that are the argument being typed.
} Signature;
bool lsp_read_signature(GVariant *answer, Signature *signature); // The caller frees its texts.

// A declaration and its comment, for the caller to free. False if there is neither.
bool lsp_read_hover(GVariant *answer, char **declaration, char **comment);

typedef struct {
    const char *path;
    TextRange range;
    char *text; // That is to take its place, for an edit. Otherwise NULL.
} TextEdit;
typedef VEC(TextEdit) TextEdits;

// Locations; or the edits to a file, which is `path`; or those of a rename. They come in the order
// of their files and places.
TextEdits lsp_read_edits(GVariant *answer, const char *path);
void text_edits_free(TextEdits *edits);

// Makes those of the edits that are for one file. The caller frees the result.
char *text_edits_apply(const TextEdits *edits, const char *path, const char *text);
