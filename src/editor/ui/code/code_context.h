// What the helpers of one file in the code editor share.
#pragma once

#include "editor/model/code/lsp_replies.h"
#include "editor/ui/code/code_text.h"
#include "editor/ui/editor_state.h"

// It lives as long as its text.
typedef struct {
    EditorState *editor;
    GtkWidget *view;
    CodeText *text;
    GtkTextBuffer *buffer;
    const char *path; // Absolute and interned.
    bool is_c;
    GCancellable *closed;
    bool (*save)(GtkWidget *view);
} CodeContext;

CodeContext *code_context_new(EditorState *editor, GtkWidget *view, CodeText *text,
                              const char *path);
void code_context_close(CodeContext *context); // No answer comes after it.
void code_context_send_text(
    const CodeContext *context); // To the language server, if it has changed.
// About the text as it is now. With no `cancellable` of its own, the request ends with the context.
void code_context_ask(const CodeContext *context, const GtkTextIter *at, LanguageRequest request);

// code_commands.c: definition, usages, rename, formatting and comments.
void code_add_commands(CodeContext *context);
void code_go_to_definition(CodeContext *context);
void code_add_completion(CodeContext *context);                // code_completion.c
void code_add_tips(CodeContext *context, GtkOverlay *overlay); // code_tips.c: hover and signatures.
void code_add_breakpoints(CodeContext *context);               // code_breakpoints.c
void code_add_scrubbing(CodeContext *context);                 // code_scrub.c: Ctrl with the mouse.

bool code_context_iter_at(const CodeContext *context, double x, double y,
                          GtkTextIter *at); // Of a character.
