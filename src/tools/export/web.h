// What the parts of the web target share.
#pragma once

#include "tools/export/parts.h"

// web_runtime.c: the runtime as objects for Emscripten, which a cache keeps between exports.

// The folder that holds a library's headers, such as /usr/include/stb, or NULL.
char *web_find_headers(const char *library);

// Adds each object's path in the stage to `objects`, and a job for those that are not there yet.
// Gives the names of these, for web_keep_runtime once the jobs have run or failed; or NULL.
GStrv web_add_runtime(const Export *export, GArray *jobs, GStrvBuilder *objects);
void web_keep_runtime(const Export *export, GStrv made);

// web_page.c: writes index.html, and puts the page's scripts into the linked game.js.
bool web_write_page(const Export *export);
char *web_page_file(const char *name); // Where it is installed.
