// The console's JavaScript: ES5, with the game's state in reach.
#pragma once

#include "tools/live/live_host.h"

typedef struct Js Js;

Js *js_new(LiveHost *live);
void js_free(Js *js);

typedef struct {
    bool ok;
    bool not_understood; // It failed to parse, or named a variable that there is not.
    bool truthy;
    LtRef node; // The value, if it is a node.
    char *text; // The value for a person to read, or NULL for undefined; or the error.
    char *json; // NULL after an error.
} JsResult;

JsResult js_run(Js *js, const char *code);
JsResult js_look(Js *js, const char *code); // The same, but it can write nothing to the game.
void js_result_free(JsResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JsResult, js_result_free)

// Makes the nodes that variables hold stale. A new world gives out the old one's refs again.
void js_forget_nodes(Js *js);

// Adds the names of the properties of what `code` gives. It can write nothing to the game.
void js_list_properties(Js *js, const char *code, GPtrArray *names);
