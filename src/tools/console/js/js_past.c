// JavaScript for questions about the past: what an expression names, and its value at each step.
#include "tools/console/js/js_parts.h"

#include "runtime/base/text.h"

#include <math.h>

enum { MOST_COMPILED = 64 };

typedef struct {
    const char *code;
    double number;
    bool truthy;
    LtRef node;
} Evaluation;

// Each expression is compiled once, as it may be run for every step of an hour.
static void push_compiled(duk_context *context, const char *code) {
    duk_push_heap_stash(context);
    if (!duk_get_prop_string(context, -1, "compiled") || js_of(context)->compiled > MOST_COMPILED) {
        js_of(context)->compiled = 0;
        duk_push_bare_object(context);
        duk_dup_top(context);
        duk_put_prop_string(context, -4, "compiled");
    }
    if (!duk_get_prop_string(context, -1, code)) {
        js_of(context)->compiled++;
        duk_compile_string(context, DUK_COMPILE_EVAL, code);
        duk_dup_top(context);
        duk_put_prop_string(context, -4, code);
    }
}

static duk_ret_t sample(duk_context *context, void *user) {
    Evaluation *evaluation = user;
    push_compiled(context, evaluation->code);
    duk_call(context, 0);
    bool is_number = duk_check_type_mask(context, -1, DUK_TYPE_MASK_NUMBER | DUK_TYPE_MASK_BOOLEAN);
    evaluation->node = js_is_node(context, -1) ? js_view_of(context, -1)->node : (LtRef){0};
    duk_dup_top(context);
    evaluation->truthy = duk_to_boolean(context, -1);
    evaluation->number = is_number ? duk_to_number(context, -2) : NAN;
    return 0;
}

JsSample js_sample(Js *js, const Library *library, const char *code) {
    Evaluation evaluation = {code, .number = NAN};
    bool ok = js_call_quietly(js, library, sample, &evaluation);
    return (JsSample){ok, evaluation.truthy, evaluation.number, evaluation.node};
}

// Adds the way to the property `key` of the view on top of the stack.
static bool add_way(duk_context *context, const char *key, StatePath *path, int depth) {
    duk_require_stack(context, 4);
    const JsView *view = js_refresh_view(context, duk_get_top_index(context), 0);
    if (view->kind < VIEW_NODE) {
        const Symbol *variable = js_find_variable(context, view, key);
        path->variable = variable ? variable->id + 1 : 0;
        return variable != NULL;
    }
    path->node = view->node;
    if (view->kind == VIEW_VALUE) {
        duk_get_prop_string(context, -1, KEY);
        const char *own = js_to_text(context, -1);
        duk_get_prop_string(context, -2, PARENT);
        if (depth == LONGEST_WAY || !add_way(context, own, path, depth + 1)) {
            return false;
        }
    }
    vec_push(path->keys, text_intern(key));
    return true;
}

typedef struct {
    const char *code;
    StatePath *path;
    bool is_found;
} Locating;

// The expression names the property that it read last, if that is also its value.
static duk_ret_t locate(duk_context *context, void *user) {
    Locating *locating = user;
    duk_push_heap_stash(context);
    duk_del_prop_string(context, -1, LAST_READ);
    duk_eval_string(context, locating->code);
    js_of(context)->notes_reads = false;
    duk_idx_t value = duk_get_top_index(context);
    if (duk_get_prop_string(context, value - 1, LAST_READ)) {
        duk_get_prop_index(context, value + 1, 2);
        duk_get_prop_index(context, value + 1, 1);
        const char *key = js_to_text(context, -1);
        duk_get_prop_index(context, value + 1, 0);
        locating->is_found =
            duk_samevalue(context, value, value + 2) && add_way(context, key, locating->path, 0);
    }
    if (!locating->is_found && js_is_node(context, value)) {
        vec_free(locating->path->keys);
        *locating->path = (StatePath){.node = js_view_of(context, value)->node};
        locating->is_found = true;
    }
    return 0;
}

bool js_locate(Js *js, const char *code, StatePath *path) {
    Locating locating = {code, path, false};
    js->notes_reads = true;
    bool ok = js_call_quietly(js, js->live->library, locate, &locating);
    js->notes_reads = false;
    return ok && locating.is_found;
}

typedef struct {
    Cursor cursor;
    bool as_json;
    GString *out;
} Showing;

static duk_ret_t show(duk_context *context, void *user) {
    const Showing *showing = user;
    duk_set_top(context, 2); // In place of the view and the key that lead to it.
    js_push_value(context, showing->cursor);
    if (js_is_node(context, -1)) {
        js_push_text(context, lt_node_name(lt_ref_get(js_view_of(context, -1)->node)));
    }
    js_describe(context, -1, showing->as_json, showing->out);
    return 0;
}

char *js_show(Js *js, const Library *library, const Cursor *cursor, bool as_json) {
    Showing showing = {*cursor, as_json, g_string_new(NULL)};
    if (!js_call_quietly(js, library, show, &showing)) {
        g_string_assign(showing.out, as_json ? "\"<…>\"" : "<…>");
    }
    return g_string_free(showing.out, FALSE);
}
