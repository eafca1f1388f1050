// The editor's end of clangd. Everything here is asynchronous, on the default main context.
#pragma once

#include "tools/project/project.h"

#include <gio/gio.h>

typedef struct LanguageServer LanguageServer;

// Both count from 0, and columns in characters.
typedef struct {
    int line, column;
} TextPosition;

typedef struct {
    TextPosition start, end;
} TextRange;

typedef struct {
    TextRange range;
    bool is_error;
    char *message;
} Diagnostic;
typedef VEC(Diagnostic) Diagnostics;

typedef struct {
    void (*diagnosed)(void *user, const char *path, const Diagnostics *diagnostics);
    void (*ended)(void *user); // language_server_absence says why.
    void *user;
} LanguageListener;

// Make it before the first build, which then says how the scripts are compiled.
LanguageServer *language_server_new(const Project *project, LanguageListener listener);
void language_server_free(LanguageServer *server);

// After a build. The program itself starts only once a file is open.
void language_server_allow(LanguageServer *server);
const char *
language_server_absence(const LanguageServer *server); // One line, or NULL if all is well.

// Paths are absolute. NULL for `text` closes the file.
void language_server_set_text(LanguageServer *server, const char *path, const char *text);
void language_server_note_saved(LanguageServer *server, const char *path);

typedef enum {
    ASK_COMPLETION,
    ASK_SIGNATURE,
    ASK_HOVER,
    ASK_DEFINITION,
    ASK_USAGES,
    ASK_RENAME,
    ASK_FORMAT
} Question;

// Each question that is not cancelled gets one answer, which is NULL if there is none;
// lsp_replies.h reads it. `error` is optional.
typedef void LanguageAnswer(void *user, GVariant *answer, const char *error);
typedef struct {
    Question question;
    const char *path;
    TextPosition at;
    const char *new_name;
    GCancellable *cancellable; // Optional.
    LanguageAnswer *on_answer;
    void *user;
} LanguageRequest;
void language_server_ask(LanguageServer *server, LanguageRequest request);
