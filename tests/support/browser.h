// A headless Chromium with one page, and a server on 127.0.0.1, which is the child of process.h.
#pragma once

#include "support/picture.h"
#include "support/process.h"

void browser_start(const char *folder); // Serves that folder. Both end with the test program.
void browser_new_tab(void);             // In place of the last, whose emulated devices go with it.

// Loads a path under the folder, or a whole address. `prelude` is JavaScript that runs first. The
// page's `printed` is all that it has given to its console.
void browser_open(const char *path, const char *prelude);
void browser_resize(int width, int height, double density, bool has_touch);

// Sends a DevTools command, whose parameters are JSON with ' for ", and gives the reply.
const char *browser_ask(const char *method, const char *parameters, ...) G_GNUC_PRINTF(2, 3);

const char *browser_value(const char *expression); // As text.
void browser_await(const char *expression);        // Until it is true.
void browser_await_print(const char *part);

void browser_key(const char *code, bool down); // As in KeyboardEvent.code.
void browser_tap_key(const char *code);

// Also kept as NAME.png in $LATHE_TEST_PICTURES, if that is set.
Picture browser_picture(const char *name);
