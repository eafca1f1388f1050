// What the parts of the JavaScript bridge share. Duktape throws by longjmp, so nothing here may
// own memory across a call into it.
#pragma once

#include "tools/console/js/js.h"
#include "tools/live/reflect/cursor.h"

#include <duktape.h>

enum { JS_TIME_LIMIT = G_USEC_PER_SEC, JS_MEMORY_LIMIT = 256 << 20, JS_LEAST_ROOM = 256 << 10 };

struct Js {
    duk_context *context;
    LiveHost *live;
    MemoryMap memory_map;
    uint64_t run;             // Counts them. A cursor is good within one.
    gint64 deadline;          // Of this run.
    uint32_t worlds;          // That have ended.
    size_t bytes, most_bytes; // That Duktape holds, and may hold.
    bool starved;             // This run has asked for more.
    GString *printed;         // The line of `print`.
    bool read_only, has_written;
    bool notes_reads;    // In the stash, as LAST_READ: a view, a key, and the value.
    int compiled;        // Expressions that the stash holds.
    GString *writes;     // What this run has written, as code that does only that.
    size_t whole_writes; // Its length, but for one that was cut short.
    VEC(LtRef) edited;   // Nodes whose `setup` is due.
    GPtrArray *scratch;  // Freed after each run.
    GPtrArray *names;    // For one listing at a time.
};

// js_context.c
int js_is_out_of_time(void *user);                // Duktape asks: see cmake/Duktape.cmake.
Js *js_of(duk_context *context);                  // Throws once the run is out of time.
void *js_keep(duk_context *context, void *owned); // Until the run ends.
const char *js_to_text(duk_context *context, duk_idx_t index); // As UTF-8, for this run.
void js_push_text(duk_context *context, const char *text);

// Runs a function that can write nothing to the game, under some version of the code. False if it
// throws.
bool js_call_quietly(Js *js, const Library *library, duk_safe_call_function run, void *user);

// js_resolve.c. A view keeps its parent and its key, so it can be found again after a step.
#define VIEW DUK_HIDDEN_SYMBOL("view")
#define PARENT DUK_HIDDEN_SYMBOL("parent")
#define LAST_READ "last read"
#define KEY DUK_HIDDEN_SYMBOL("key")

enum { LONGEST_WAY = 1000 };

typedef struct {
    enum { VIEW_GLOBALS, VIEW_FILE, VIEW_NODE, VIEW_VALUE } kind;
    LtRef node;
    uint32_t world;   // Which one the node is of.
    const char *file; // Interned.
    Cursor cursor;
    uint64_t run; // In which `cursor` was found.
} JsView;

JsView *js_view_of(duk_context *context, duk_idx_t index);
bool js_is_in_file(const Symbol *symbol, const char *file);
bool js_is_variable(const Symbol *symbol);
const Symbol *js_find_variable(duk_context *context, const JsView *view, const char *name);
bool js_find_property(duk_context *context, const JsView *view, const char *key, Cursor *cursor);
bool js_follows(const Cursor *cursor);
JsView *js_refresh_view(duk_context *context, duk_idx_t index, int depth);
bool js_get_cursor(duk_context *context, duk_idx_t index, Cursor *cursor); // False for any other.
bool js_is_node(duk_context *context, duk_idx_t index);

// js_views.c: objects that stand for the game's state.
void js_add_views(duk_context *context);                 // node, nodes, globals and game.
void js_push_value(duk_context *context, Cursor cursor); // As a property of the view at index 0.
void js_repeat_writes(duk_context *context, const char *writes); // Pushes whether all fitted.

// js_store.c: writes the value at `index`, or throws and changes nothing.
void js_store(duk_context *context, duk_idx_t index, const Cursor *cursor, const char *name);

// js_describe.c
void js_describe(duk_context *context, duk_idx_t index, bool as_json, GString *out);
