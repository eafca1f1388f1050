// Standard output: plain lines, or the JSON protocol.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool failed;
    GString *text; // For a person: the result, or the error.
    char *json;    // The value. If it is NULL the text is the value, or null if that is empty.
    bool has_text; // The text says more than the value, so the protocol gives both.
    char *more;    // Optional: other members for the protocol.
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

void output_listen(void (*listener)(void *user, const char *line), void *user); // To printed lines.
void output_add_steps(uint64_t (*step)(void)); // From now on, each "print" event has its step.
