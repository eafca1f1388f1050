// The console's JavaScript: ES5, with the game's state in reach.
#pragma once

#include "tools/live/live_host.h"
#include "tools/live/reflect/state_path.h"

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

// The rest write nothing to the game, which may be a past one with a library of its own.

typedef struct {
    bool ok, truthy;
    double number; // NaN unless the value is a number or a truth value.
    LtRef node;
} JsSample;

JsSample js_sample(Js *js, const Library *library, const char *code); // For asking often.

// The way to the field, variable or node that an expression names. Free the keys even after false.
bool js_locate(Js *js, const char *code, StatePath *path);

// A value as the console shows it, or as JSON. A node is its name. The caller frees it.
char *js_show(Js *js, const Library *library, const Cursor *cursor, bool as_json);
