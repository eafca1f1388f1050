// Standard output: plain lines, or the JSON protocol.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    bool failed;
    GString *text; // For a person: the result, or the error.
    char *json;    // The value. If it is NULL the text is the value, or null if that is empty.
} Reply;

// Takes over lt_print, and with `as_json` all of standard output. Call it before any script runs.
void output_open(bool as_json);
void output_close(void);

// Events wait for this one, so that it is always the first.
void output_ready(void);

void output_reply(const Reply *reply);

// An event is an open JSON object, to which the caller adds members. Sending it frees it. Without
// the protocol, nothing is written.
GString *output_event_new(const char *name);
void output_event(GString *event);
