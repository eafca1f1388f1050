// From a view to the place in the game that it stands for now.
#include "tools/console/js/js_parts.h"

#include <string.h>

JsView *js_view_of(duk_context *context, duk_idx_t index) {
    if (!duk_is_object(context, index)) {
        return NULL;
    }
    duk_get_prop_string(context, index, VIEW);
    JsView *view = duk_get_buffer_default(context, -1, NULL, NULL, 0);
    duk_pop(context);
    return view;
}

bool js_is_in_file(const Symbol *symbol, const char *file) {
    size_t own = strlen(symbol->file), given = strlen(file);
    return g_str_has_suffix(symbol->file, file) &&
           (own == given || symbol->file[own - given - 1] == '/');
}

bool js_is_variable(const Symbol *symbol) {
    return symbol->type && !symbol->is_opaque && !symbol->is_gone;
}

// A function's static is "function.name", or just "name" where no other variable has that.
const Symbol *js_find_variable(duk_context *context, const JsView *view, const char *name) {
    const Symbol *found[2] = {0}, *rivals[2] = {0};
    VEC_EACH (library_info(js_of(context)->memory_map.library)->symbols, symbol) {
        int function = (int)strcspn(symbol->scope, "/");
        bool in_function = function && strncmp(name, symbol->scope, (size_t)function) == 0 &&
                           name[function] == '.';
        if (js_is_variable(symbol) &&
            strcmp(symbol->name, name + (in_function ? function + 1 : 0)) == 0 &&
            (!view->file || js_is_in_file(symbol, view->file))) {
            rivals[function > 0] = found[function > 0];
            found[function > 0] = symbol;
        }
    }
    int best = !found[0];
    if (rivals[best]) {
        (void)duk_generic_error(context, "both %s and %s have '%s'; write globals[\"%s\"]%s%s",
                                rivals[best]->file, found[best]->file, name,
                                strrchr(found[best]->file, '/') + 1, best ? " and function." : ".",
                                name);
    }
    return found[best];
}

bool js_find_property(duk_context *context, const JsView *view, const char *key, Cursor *cursor) {
    const Library *library = js_of(context)->memory_map.library;
    if (view->kind == VIEW_GLOBALS || view->kind == VIEW_FILE) {
        const Symbol *variable = js_find_variable(context, view, key);
        *cursor = variable ? cursor_at_variable(variable) : view->cursor;
        return variable != NULL;
    }
    *cursor = view->cursor;
    return cursor_take_key(cursor, library, view->kind == VIEW_NODE, key);
}

bool js_follows(const Cursor *cursor) {
    return cursor->count == 1 && cursor->type->kind == C_POINTER && !ctype_is_text(cursor->type);
}

JsView *js_refresh_view(duk_context *context, duk_idx_t index, int depth) {
    Js *js = js_of(context);
    JsView *view = js_view_of(context, index);
    if (!view || view->run == js->run || view->kind < VIEW_NODE) {
        return view;
    }
    if (view->kind == VIEW_NODE && (view->world != js->worlds || !lt_ref_get(view->node))) {
        (void)duk_generic_error(context, "that node is gone; find it again with node()");
    } else if (view->kind == VIEW_NODE) {
        view->cursor = cursor_at_part(js->memory_map.library, view->node.index, 0);
    } else {
        duk_require_stack(context, 4);
        duk_get_prop_string(context, index, KEY);
        const char *key = js_to_text(context, -1);
        duk_get_prop_string(context, index < 0 ? index - 1 : index, PARENT);
        const JsView *parent = depth < LONGEST_WAY ? js_refresh_view(context, -1, depth + 1) : NULL;
        Cursor *cursor = &view->cursor;
        if (!parent || !js_find_property(context, parent, key, cursor) ||
            (js_follows(cursor) && !cursor_follow(cursor, &js->memory_map))) {
            (void)duk_generic_error(context, "'%s' is gone; read it again", key);
        }
        duk_pop_2(context);
    }
    view->run = js->run;
    return view;
}

bool js_get_cursor(duk_context *context, duk_idx_t index, Cursor *cursor) {
    const JsView *view = js_refresh_view(context, duk_normalize_index(context, index), 0);
    *cursor = view ? view->cursor : (Cursor){0};
    return view && view->kind >= VIEW_NODE;
}

bool js_is_node(duk_context *context, duk_idx_t index) {
    const JsView *view = js_view_of(context, index);
    return view && view->kind == VIEW_NODE;
}
