// What every native function of the bridge uses.
#include "tools/console/js/js_parts.h"

int js_is_out_of_time(void *user) {
    const Js *js = user;
    return js->deadline && g_get_monotonic_time() > js->deadline;
}

Js *js_of(duk_context *context) {
    duk_memory_functions functions;
    duk_get_memory_functions(context, &functions);
    if (js_is_out_of_time(functions.udata)) {
        (void)duk_range_error(context, "out of time");
    }
    return functions.udata;
}

void *js_keep(duk_context *context, void *owned) {
    duk_memory_functions functions;
    duk_get_memory_functions(context, &functions);
    g_ptr_array_add(((Js *)functions.udata)->scratch, owned);
    return owned;
}

// Duktape holds a character beyond U+FFFF as two surrogates, each encoded by itself.
const char *js_to_text(duk_context *context, duk_idx_t index) {
    duk_dup(context, index);
    const char *at = duk_to_string(context, -1);
    GString *text = g_string_new(NULL);
    while (*at) {
        gunichar character = text_next_char(&at);
        const char *next = at;
        gunichar low = character >> 10 == 0xd800 >> 10 && *next ? text_next_char(&next) : 0;
        if (low >> 10 == 0xdc00 >> 10) {
            character = 0x10000 + ((character & 0x3ff) << 10) + (low & 0x3ff);
            at = next;
        }
        g_string_append_unichar(text, g_unichar_validate(character) ? character : 0xfffd);
    }
    const char *kept = js_keep(context, g_string_free(text, FALSE));
    duk_pop(context);
    return kept;
}

void js_push_text(duk_context *context, const char *text) {
    GString *encoded = g_string_new(NULL);
    while (*text) {
        gunichar character = text_next_char(&text);
        if (character > 0xffff) {
            g_string_append_unichar(encoded, 0xd800 + ((character - 0x10000) >> 10));
            character = 0xdc00 + (character & 0x3ff);
        }
        g_string_append_unichar(encoded, character);
    }
    duk_push_string(context, js_keep(context, g_string_free(encoded, FALSE)));
}

bool js_call_quietly(Js *js, const Library *library, duk_safe_call_function run, void *user) {
    js->run++;
    js->memory_map.library = library;
    js->read_only = true;
    js->most_bytes = MAX(js->bytes + JS_LEAST_ROOM, JS_MEMORY_LIMIT);
    js->deadline = g_get_monotonic_time() + JS_TIME_LIMIT;
    bool ok = duk_safe_call(js->context, run, user, 0, 1) == DUK_EXEC_SUCCESS;
    duk_set_top(js->context, 0);
    js->read_only = false;
    js->deadline = 0;
    memory_map_forget(&js->memory_map);
    g_ptr_array_set_size(js->scratch, 0);
    return ok;
}
