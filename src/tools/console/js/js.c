// Running a line, within limits of time and memory.
#include "tools/console/js/js_parts.h"

#include "runtime/base/log.h"
#include "runtime/world/hooks.h"
#include "tools/console/line_text.h"

#include <malloc.h>

// A run that passes a limit is stopped at Duktape's next look at the time. Memory is refused only
// well past either, which stops a slow built-in: each refusal costs ten collections of garbage.
static void *resize(void *user, void *block, duk_size_t size) {
    Js *js = user;
    size_t old_size = malloc_usable_size(block);
    if (size == 0) {
        js->bytes -= old_size;
        free(block);
        return NULL;
    }
    if (size > old_size && js->deadline) {
        size_t wanted = js->bytes + MIN(size - old_size, 2 * (size_t)JS_MEMORY_LIMIT);
        gint64 now = g_get_monotonic_time();
        if (wanted > js->most_bytes) {
            js->starved = true;
            js->deadline = MIN(js->deadline, now);
        }
        if (wanted > js->most_bytes + JS_MEMORY_LIMIT / 2 ||
            now > js->deadline + JS_TIME_LIMIT / 2) {
            return NULL;
        }
    }
    void *moved = realloc(block, size);
    js->bytes += moved ? malloc_usable_size(moved) - old_size : 0;
    return moved;
}

static void *allocate(void *user, duk_size_t size) {
    return resize(user, NULL, size);
}

static void release(void *user, void *block) {
    resize(user, block, 0);
}

typedef struct {
    const char *code;
    GString *text, *json;
    GPtrArray *names; // If set, it gets the value's properties instead.
    Library *library; // If set, `code` is writes to repeat under that.
    bool truthy;
    LtRef node;
} Run;

static duk_ret_t print(duk_context *context) {
    GString *line = g_string_truncate(js_of(context)->printed, 0);
    for (duk_idx_t i = 0; i < duk_get_top(context); i++) {
        g_string_append(line, i ? " " : "");
        if (duk_is_string(context, i)) {
            g_string_append(line, js_to_text(context, i));
        } else {
            js_describe(context, i, false, line);
        }
    }
    lt_print("%s", line->str);
    return 0;
}

static duk_ret_t point_to_help(duk_context *context) {
    duk_push_string(context, "write `help`, or `help NAME`, with no brackets");
    return 1;
}

static void on_fatal(void *user G_GNUC_UNUSED, const char *message) {
    log_fatal(message);
}

Js *js_new(LiveHost *live) {
    Js *js = g_new0(Js, 1);
    js->live = live;
    js->scratch = g_ptr_array_new_with_free_func(g_free);
    js->names = g_ptr_array_new();
    js->printed = g_string_new(NULL);
    js->writes = g_string_new(NULL);
    js->context = or_die(duk_create_heap(allocate, resize, release, js, on_fatal));
    js_add_views(js->context);
    static const duk_function_list_entry functions[] = {
        {"print", print, DUK_VARARGS}, {"help", point_to_help, 0}, {0}};
    duk_push_global_object(js->context);
    duk_put_function_list(js->context, -1, functions);
    duk_eval_string_noresult(js->context, "var console = {log: print, warn: print, error: print}");
    duk_pop(js->context);
    return js;
}

void js_free(Js *js) {
    if (js) {
        js->read_only = true; // A finalizer may still run.
        js->deadline = 1;
        duk_destroy_heap(js->context);
        g_ptr_array_unref(js->scratch);
        g_ptr_array_unref(js->names);
        g_string_free(js->printed, TRUE);
        g_string_free(js->writes, TRUE);
        vec_free(js->edited);
        g_free(js);
    }
}

static duk_ret_t evaluate(duk_context *context, void *user) {
    Run *run = user;
    if (run->library) {
        js_repeat_writes(context, run->code);
        run->truthy = duk_to_boolean(context, -1);
        return 1;
    }
    duk_eval_string(context, run->code);
    if (run->names && duk_is_object(context, -1)) {
        duk_enum(context, -1, DUK_ENUM_OWN_PROPERTIES_ONLY | DUK_ENUM_INCLUDE_NONENUMERABLE);
        for (; duk_next(context, -1, false); duk_pop(context)) {
            const char *name = js_to_text(context, -1);
            // An index cannot follow a dot, and "globalThis" would keep Tab from giving "globals".
            if (!g_ascii_isdigit(*name) && !g_str_equal(name, "globalThis")) {
                g_ptr_array_add(run->names, g_strdup(name));
            }
        }
    } else if (!run->names) {
        js_describe(context, -1, true, run->json);
        if (!duk_is_undefined(context, -1)) {
            js_describe(context, -1, false, run->text);
        }
        Cursor cursor;
        if (js_is_node(context, -1) && js_get_cursor(context, -1, &cursor)) {
            run->node = lt_node_ref(node_at(cursor.node));
        }
        run->truthy = duk_to_boolean(context, -1);
    }
    return 1;
}

static duk_ret_t describe_error(duk_context *context, void *user) {
    if (duk_is_object(context, -1) && !duk_is_error(context, -1)) {
        js_describe(context, -1, false, g_string_truncate(user, 0));
    } else {
        g_string_assign(user, js_to_text(context, -1));
    }
    return 0;
}

static JsResult run_guarded(Js *js, Run *run) {
    duk_context *context = js->context;
    js->run++;
    js->memory_map.library = run->library ? run->library : js->live->library;
    js->has_written = false;
    js->edited.count = js->whole_writes = 0;
    js->starved = false;
    js->most_bytes =
        MAX(js->bytes + JS_LEAST_ROOM, JS_MEMORY_LIMIT); // Room for a line that frees some.
    js->deadline = g_get_monotonic_time() + JS_TIME_LIMIT * (run->library ? 60 : 1);
    JsResult result = {.ok = duk_safe_call(context, evaluate, run, 0, 1) == DUK_EXEC_SUCCESS};
    if (!result.ok && js->starved) {
        g_string_assign(
            run->text,
            "out of memory; JavaScript may hold 256 MiB, so set large variables to null");
    } else if (!result.ok && js_is_out_of_time(js)) {
        g_string_assign(run->text, "stopped after a second; look for a loop that never ends");
    } else if (!result.ok) {
        bool is_malformed = duk_is_syntax_error(context, -1);
        result.not_understood = is_malformed || duk_is_reference_error(context, -1);
        g_string_assign(run->text, "something was thrown that cannot be shown");
        duk_safe_call(context, describe_error, run->text, 1, 0);
        const char *advice = is_malformed ? line_syntax_advice(run->code) : NULL;
        if (advice) {
            g_string_append_printf(run->text, "; %s", advice);
        }
    }
    duk_set_top(context, 0);
    js->deadline = 0;
    memory_map_forget(&js->memory_map);
    g_ptr_array_set_size(js->scratch, 0);
    return result;
}

static int compare_refs(const void *a, const void *b) {
    return COMPARE(((const LtRef *)a)->index, ((const LtRef *)b)->index);
}

static void set_up_edited(void *user) {
    Js *js = user;
    vec_sort(js->edited, compare_refs);
    VEC_EACH (js->edited, ref) {
        if ((ref == js->edited.items || compare_refs(ref - 1, ref)) && lt_ref_get(*ref)) {
            hooks_set_up_again(ref->index);
        }
    }
}

typedef struct {
    Js *js;
    char code[];
} Writes;

static bool write_again(const GameChange *change, Library *library) {
    Writes *writes = change->user;
    if (!writes) {
        return false;
    }
    g_autoptr(GString) error = g_string_new(NULL);
    Run run = {writes->code, error, .library = library};
    run_guarded(writes->js, &run);
    set_up_edited(writes->js);
    return run.truthy;
}

static GameChange change_of_writes(Js *js) {
    enum { MANY_BYTES = 4096 };
    Writes *writes = g_malloc(sizeof *writes + js->whole_writes + 1);
    writes->js = js;
    g_strlcpy(writes->code, js->writes->str, js->whole_writes + 1);
    return (GameChange){write_again, writes, g_free,
                        js->whole_writes < MANY_BYTES ? 0 : js->whole_writes,
                        .is_inexact = js->whole_writes < js->writes->len};
}

JsResult js_run(Js *js, const char *code) {
    g_autoptr(GString) text = g_string_new(NULL), json = g_string_new(NULL);
    Run run = {.code = code, .text = text, .json = json};
    JsResult result = run_guarded(js, &run);
    result.truthy = run.truthy;
    result.node = run.node;
    result.text = text->len || !result.ok ? g_strdup(text->str) : NULL;
    result.json = result.ok ? g_strdup(json->str) : NULL;
    if (js->has_written) {
        live_host_change(js->live, set_up_edited, js, change_of_writes(js));
    }
    return result;
}

JsResult js_look(Js *js, const char *code) {
    js->read_only = true;
    JsResult result = js_run(js, code);
    js->read_only = false;
    return result;
}

void js_forget_nodes(Js *js) {
    js->worlds++;
}

void js_result_free(JsResult *result) {
    g_clear_pointer(&result->text, g_free);
    g_clear_pointer(&result->json, g_free);
}

void js_list_properties(Js *js, const char *code, GPtrArray *names) {
    g_autoptr(GString) error = g_string_new(NULL);
    js->read_only = true;
    run_guarded(js, &(Run){.code = code, .text = error, .names = names});
    js->read_only = false;
}
