// The text area of the code editor: highlighting, and the build's problems on their lines.
#pragma once

#include "editor/model/code/language_server.h"
#include "runtime/base/problems.h"

#include <gtksourceview/gtksource.h>

#define CODE_TEXT_TYPE (code_text_get_type())
G_DECLARE_FINAL_TYPE(CodeText, code_text, LATHE, CODE_TEXT, GtkSourceView)

CodeText *code_text_new(const char *path); // Which chooses the language.

// Marks those of the problems that are in the file, in place of the earlier ones.
void code_text_mark(CodeText *self, const char *path, const Problems *problems);

// Underlines what a language server has found, in place of what it found before.
void code_text_underline(CodeText *self, const Diagnostics *diagnostics);

GtkTextIter code_text_iter_at(CodeText *self, TextPosition position);
GtkTextIter code_text_cursor(CodeText *self);
TextPosition text_position_of(const GtkTextIter *at);
char *line_before(const GtkTextIter *at); // From its start. The caller frees it.

// The message of the worst mark on a line, or NULL.
const char *code_text_problem_at(CodeText *self, int line, bool *is_error);

// Replaces the text as one step of undo, touching only the stretch that differs.
void code_text_replace(CodeText *self, const char *contents);
char *code_text_contents(CodeText *self);

void code_text_go_to(CodeText *self, int line, int column); // They count from 1.
