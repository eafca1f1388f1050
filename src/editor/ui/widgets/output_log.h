// Lines of a build or a game, coloured by what they are. A file and line in one is a link.
#pragma once

#include "editor/ui/editor_state.h"

#define OUTPUT_LOG_TYPE (output_log_get_type())
G_DECLARE_FINAL_TYPE(OutputLog, output_log, LATHE, OUTPUT_LOG, AdwBin)

typedef enum { INK_PLAIN, INK_DIM, INK_STRONG, INK_GOOD, INK_WARNING, INK_ERROR, INK_COUNT } Ink;

OutputLog *output_log_new(Studio *studio);
void output_log_clear(OutputLog *self);

// It keeps the last few thousand lines. Errors and warnings take their own ink instead.
void output_log_add(OutputLog *self, Ink ink, const char *text);

// Scrolls to the first error, or else to the end, which it then follows.
void output_log_show(OutputLog *self, bool first_error);
