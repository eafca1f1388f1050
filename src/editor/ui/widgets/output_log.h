// Lines of a build or a game, coloured by what they are. A file and line in one is a link.
#pragma once

#include "editor/ui/editor_state.h"

#define OUTPUT_LOG_TYPE (output_log_get_type())
G_DECLARE_FINAL_TYPE(OutputLog, output_log, LATHE, OUTPUT_LOG, AdwBin)

typedef enum {
    LOG_PLAIN,
    LOG_DIM,
    LOG_STRONG,
    LOG_GOOD,
    LOG_WARNING,
    LOG_ERROR,
    LOG_COUNT
} LogStyle;

OutputLog *output_log_new(EditorState *editor);
void output_log_clear(OutputLog *self);

// It keeps the last few thousand lines. Errors and warnings take their own ink instead.
void output_log_add(OutputLog *self, LogStyle ink, const char *text);

// The same for the reply to the last line. A long one shows from its start.
void output_log_add_reply(OutputLog *self, LogStyle ink, const char *text);

// The same for what a game has printed. A click on it emits `step-chosen (gint64)`.
void output_log_add_printed(OutputLog *self, const char *text, int64_t step);

// Scrolls to the first error, or else to the end, which it then follows.
void output_log_show(OutputLog *self, bool first_error);
