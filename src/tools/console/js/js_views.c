// A view is a Proxy that stands for a node, a struct, an array or the scripts' variables. It holds
// the way there and not the address, so one that is kept in a variable outlives steps and reloads,
// and is an error once its target has gone.
#include "tools/console/js/js_parts.h"

#include "runtime/base/log.h"
#include "runtime/types/value_text.h"
#include "runtime/world/node.h"
#include "tools/live/history/node_key.h"
#include "tools/live/reflect/scalar.h"
#include "tools/syntax/json_writer.h"

#include <string.h>

static const char *const node_properties[] = {"name", "kind", "parent", "children", "groups"};

static void push_view(duk_context *context, JsView view) {
    view.run = view.kind == VIEW_VALUE ? js_of(context)->run : 0;
    bool is_array = view.kind == VIEW_VALUE && cursor_has_items(&view.cursor);
    (is_array ? duk_push_array : duk_push_object)(context);
    memcpy(duk_push_fixed_buffer(context, sizeof view), &view, sizeof view);
    duk_put_prop_string(context, -2, VIEW);
    duk_push_heap_stash(context);
    duk_get_prop_string(context, -1, "traps");
    duk_remove(context, -2);
    duk_push_proxy(context, 0);
}

// Each node has one view, so that `==` compares nodes.
static void push_node(duk_context *context, const LtNode *node) {
    if (!node) {
        duk_push_null(context);
        return;
    }
    LtRef ref = lt_node_ref(node);
    uint32_t worlds = js_of(context)->worlds;
    duk_push_heap_stash(context);
    duk_get_prop_index(context, -1, ref.index);
    const JsView *known = js_view_of(context, -1);
    if (!known || known->node.generation != ref.generation || known->world != worlds) {
        duk_pop(context);
        push_view(context, (JsView){VIEW_NODE, .node = ref, .world = worlds});
        duk_dup_top(context);
        duk_put_prop_index(context, -3, ref.index);
    }
    duk_remove(context, -2);
}

static void push_number(duk_context *context, const Cursor *cursor) {
    const CType *type = cursor->type;
    long double number = scalar_load(type, cursor->at, cursor->member);
    const Field *field = type->kind == C_FLOAT ? NULL : cursor_field(cursor);
    bool is_choice = field && number >= 0 && number < LT_MAX_CHOICES &&
                     cursor->at >= (char *)part_data(&cursor->part) + field->info->offset_;
    const char *name = is_choice ? field->info->choices[(int)number] : NULL;
    name = name ? name : scalar_enumerator(type, number);
    if (name) {
        js_push_text(context, name);
    } else if (type->kind == C_BOOL) {
        duk_push_boolean(context, number != 0);
    } else if (type->kind == C_FLOAT && type->size == sizeof(float) && isfinite(number)) {
        // So that 0.1f reads as 0.1.
        double near = g_ascii_strtod(number_print((double)number, true).text, NULL);

        duk_push_number(context, near);
    } else {
        duk_push_number(context, (double)number);
    }
}

// What a pointer reads as when it is not followed.
static void push_address(duk_context *context, const Cursor *cursor) {
    const char *address = pointer_load(cursor->at);
    const Symbol *symbol = library_symbol_at(js_of(context)->memory_map.library, address);
    const char *text =
        address && ctype_is_text(cursor->type) ? js_keep(context, text_at(address)) : NULL;
    if (!address) {
        duk_push_null(context);
    } else if (text || (symbol && !symbol->type)) {
        js_push_text(context, text ? text : symbol->name);
    } else {
        duk_push_sprintf(context, "<address %p>", (const void *)address);
    }
}

// A view that this pushes leads from the one at index 0 by the key at index 1.
void js_push_value(duk_context *context, Cursor cursor) {
    bool followed = js_follows(&cursor) && cursor_follow(&cursor, &js_of(context)->memory_map);
    const CType *type = cursor.type;
    bool is_one = cursor.count == 1;
    if (followed && cursor.node && cursor.at == (char *)node_at(cursor.node) &&
        ctype_is_part(type)) {
        push_node(context, node_at(cursor.node));
    } else if (is_one && ctype_is_number(type)) {
        push_number(context, &cursor);
    } else if (is_one && type->kind == C_POINTER) {
        push_address(context, &cursor);
    } else if (is_one && ctype_is_text(type)) {
        js_push_text(context, js_keep(context, g_strndup(cursor.at, cursor_length(&cursor))));
    } else if (is_one && strcmp(type->name, "LtRef") == 0) {
        LtRef ref;
        memcpy(&ref, cursor.at, sizeof ref);
        push_node(context, lt_ref_get(ref));
    } else if (is_one && type->kind < C_POINTER) {
        duk_push_sprintf(context, "<%s>", type->name);
    } else {
        push_view(context, (JsView){VIEW_VALUE, .cursor = cursor});
        duk_dup(context, 0);
        duk_put_prop_string(context, -2, PARENT);
        duk_dup(context, 1);
        duk_put_prop_string(context, -2, KEY);
    }
}

static bool push_node_property(duk_context *context, const LtNode *node, const char *key) {
    duk_uarridx_t count = 0;
    if (strcmp(key, "name") == 0 || strcmp(key, "kind") == 0) {
        js_push_text(context, key[0] == 'n' ? lt_node_name(node) : lt_node_kind(node));
    } else if (strcmp(key, "parent") == 0) {
        push_node(context, lt_node_parent(node));
    } else if (strcmp(key, "children") == 0) {
        duk_push_array(context);
        LT_EACH_CHILD (node, child) {
            push_node(context, child);
            duk_put_prop_index(context, -2, count++);
        }
    } else if (strcmp(key, "groups") == 0) {
        duk_push_array(context);
        VEC_EACH (details_of(node)->groups, member) {
            if (!member->left) {
                js_push_text(context, world->groups.items[member->group].name);
                duk_put_prop_index(context, -2, count++);
            }
        }
    } else {
        return false;
    }
    return true;
}

static bool push_file(duk_context *context, const char *file) {
    VEC_EACH (library_info(js_of(context)->memory_map.library)->symbols, symbol) {
        if (js_is_in_file(symbol, file)) {
            push_view(context, (JsView){VIEW_FILE, .file = text_intern(file)});
            return true;
        }
    }
    return false;
}

static void note_read(duk_context *context) {
    if (js_of(context)->notes_reads) {
        const duk_idx_t parts[] = {0, 1, duk_get_top_index(context)};
        duk_push_heap_stash(context);
        duk_push_array(context);
        for (duk_uarridx_t i = 0; i < COUNT_OF(parts); i++) {
            duk_dup(context, parts[i]);
            duk_put_prop_index(context, -2, i);
        }
        duk_put_prop_string(context, -2, LAST_READ);
        duk_pop(context);
    }
}

static duk_ret_t trap_get(duk_context *context) {
    const JsView *view = duk_is_symbol(context, 1) ? NULL : js_refresh_view(context, 0, 0);
    const char *key = view ? js_to_text(context, 1) : "";
    Cursor cursor;
    if (view && js_find_property(context, view, key, &cursor)) {
        js_push_value(context, cursor);
        note_read(context);
    } else if (view && view->kind == VIEW_VALUE && strcmp(key, "length") == 0 &&
               cursor_has_items(&view->cursor)) {
        duk_push_number(context, (double)cursor_length(&view->cursor));
    } else if (!(view && view->kind == VIEW_NODE &&
                 push_node_property(context, lt_ref_get(view->node), key)) &&
               !(view && view->kind == VIEW_GLOBALS && push_file(context, key))) {
        duk_dup(context, 1);
        duk_get_prop(context, 0); // Such as an array's `map`.
    }
    return 1;
}

static duk_ret_t trap_has(duk_context *context) {
    trap_get(context);
    duk_push_boolean(context, !duk_is_undefined(context, -1));
    return 1;
}

// Good until the next call.
static GPtrArray *list_names(duk_context *context, const JsView *view) {
    Js *js = js_of(context);
    g_ptr_array_set_size(js->names, 0);
    if (view->kind < VIEW_NODE) {
        VEC_EACH (library_info(js->memory_map.library)->symbols, symbol) {
            if (js_is_variable(symbol) && symbol->scope[0] == '/' &&
                !g_str_has_prefix(symbol->name, "lt_") &&
                (!view->file || js_is_in_file(symbol, view->file)) &&
                (view->file ||
                 debug_symbol_is_unique(library_info(js->memory_map.library), symbol))) {
                g_ptr_array_add(js->names, (char *)symbol->name);
            }
        }
    } else if (view->kind == VIEW_VALUE && cursor_has_items(&view->cursor)) {
        for (size_t i = 0; i < cursor_length(&view->cursor); i++) {
            g_ptr_array_add(js->names, js_keep(context, g_strdup_printf("%zu", i)));
        }
    } else {
        for (int i = 0; view->kind == VIEW_NODE && i < 2; i++) {
            g_ptr_array_add(js->names, (char *)node_properties[i]);
        }
        cursor_list_members(&view->cursor, js->names);
        for (uint32_t i = 1; view->kind == VIEW_NODE && i < part_count(view->node.index); i++) {
            g_ptr_array_add(js->names, (char *)part_type(part_at(view->node.index, i))->name);
        }
    }
    return js->names;
}

// Duktape lists only those keys that the Proxy's target has too.
static duk_ret_t trap_keys(duk_context *context) {
    const GPtrArray *names = list_names(context, js_refresh_view(context, 0, 0));
    duk_push_array(context);
    for (guint i = 0; i < names->len; i++) {
        js_push_text(context, names->pdata[i]);
        duk_dup_top(context);
        duk_push_undefined(context);
        duk_put_prop(context, 0);
        duk_put_prop_index(context, -2, i);
    }
    return 1;
}

static duk_ret_t refuse_write(duk_context *context, const JsView *view, const char *key) {
    if (view->kind == VIEW_VALUE && cursor_has_items(&view->cursor)) {
        return duk_range_error(context, "there is no item '%s'; the length is %zu", key,
                               cursor_length(&view->cursor));
    }
    for (size_t i = 0; view->kind == VIEW_NODE && i < COUNT_OF(node_properties); i++) {
        if (strcmp(key, node_properties[i]) == 0) {
            return duk_type_error(context, "a node's '%s' can only be read", key);
        }
    }
    for (uint32_t i = 1; view->kind == VIEW_NODE && i < part_count(view->node.index); i++) {
        Cursor script = cursor_at_part(js_of(context)->memory_map.library, view->node.index, i);
        if (cursor_member(&script, key)) {
            return duk_type_error(context,
                                  "there is no field '%s'; its script has one, so write .%s.%s",
                                  key, part_type(part_at(view->node.index, i))->name, key);
        }
    }
    Nearest nearest = {.wanted = key};
    const GPtrArray *names = list_names(context, view);
    for (guint i = 0; i < names->len; i++) {
        nearest_offer(&nearest, names->pdata[i]);
    }
    return duk_type_error(context, "there is no %s '%s'; %s",
                          view->kind < VIEW_NODE ? "variable" : "field", key,
                          nearest_hint(&nearest, "print the object to see what there is"));
}

static bool is_list(const JsView *view) {
    return view->kind == VIEW_VALUE && view->cursor.count == 1 && cursor_is_list(&view->cursor);
}

// What an error calls a property of the view at index 0.
static const char *name_in(duk_context *context, const JsView *view, const char *key) {
    if (view->kind != VIEW_VALUE || !g_ascii_isdigit(*key)) {
        return key;
    }
    duk_get_prop_string(context, 0, KEY);
    const char *owner = js_to_text(context, -1);
    return js_keep(context, g_strdup_printf("%s[%s]", g_ascii_isdigit(*owner) ? "" : owner, key));
}

// Writing just past a list's end, or to its length, resizes it as it does an array.
static bool resize_list(duk_context *context, const JsView *view, const char *key) {
    Cursor count = view->cursor, item = view->cursor;
    size_t length = cursor_length(&count);
    cursor_member(&count, "count");
    cursor_member(&item, "items");
    if (strcmp(key, "length") == 0) {
        js_store(context, 2, &count, key);
        return true;
    }
    if (!g_ascii_string_to_unsigned(key, 10, length, length, NULL, NULL) ||
        !cursor_item(&item, length)) {
        return false;
    }
    js_store(context, 2, &item, name_in(context, view, key));
    duk_push_number(context, (double)length + 1);
    js_store(context, -1, &count, "length");
    return true;
}

static void rename_node(duk_context *context, const JsView *view) {
    const char *name = duk_is_string(context, 2) ? js_to_text(context, 2) : "";
    if (!*name || strchr(name, '/')) {
        (void)duk_type_error(context, "a node's name is text that is not empty, and has no '/'");
    }
    lt_node_set_name(lt_ref_get(view->node), name);
}

// An array's `pop` and `splice` delete items before they set the length.
static duk_ret_t trap_delete(duk_context *context) {
    if (!is_list(js_refresh_view(context, 0, 0))) {
        return duk_type_error(context, "the game's fields cannot be deleted");
    }
    duk_push_true(context);
    return 1;
}

static void add_way(duk_context *context, duk_idx_t index, GString *code, int depth) {
    const JsView *view = js_view_of(context, index);
    if (view->kind == VIEW_NODE) {
        NodeKey key = node_key_of(lt_ref_get(view->node));
        g_string_append_printf(code, "N(%u,%u,%u,%u,%u)", key.ref.index, key.ref.generation,
                               key.slots, key.path, key.position);
    } else if (view->kind != VIEW_VALUE || depth == LONGEST_WAY) {
        g_string_append(code, "G");
    } else {
        duk_require_stack(context, 4);
        duk_get_prop_string(context, index, PARENT);
        add_way(context, duk_get_top_index(context), code, depth + 1);
        duk_get_prop_string(context, index, KEY);
    }
    if (view->kind == VIEW_FILE || (view->kind == VIEW_VALUE && depth < LONGEST_WAY)) {
        json_add_string(g_string_append_c(code, '['),
                        view->file ? view->file : js_to_text(context, -1));
        g_string_append_c(code, ']');
        duk_pop_n(context, view->file ? 0 : 2);
    }
}

// The value is on top of the stack. It has been stored, so it is not endless.
static void add_value(duk_context *context, GString *code) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    duk_require_stack(context, 8);
    if (js_view_of(context, -1)) {
        add_way(context, duk_get_top_index(context), code, 0);
    } else if (duk_is_object(context, -1)) {
        bool is_array = duk_is_array(context, -1);
        g_string_append(code, is_array ? "[" : "{");
        duk_enum(context, -1,
                 DUK_ENUM_OWN_PROPERTIES_ONLY | (is_array ? DUK_ENUM_ARRAY_INDICES_ONLY : 0));
        for (; duk_next(context, -1, true); duk_pop_2(context)) {
            if (!is_array) {
                json_add_string(code, js_to_text(context, -2));
                g_string_append_c(code, ':');
            }
            add_value(context, code);
            g_string_append_c(code, ',');
        }
        duk_pop(context);
        g_string_append(code, is_array ? "]" : "}");
    } else if (duk_is_string(context, -1)) {
        json_add_string(code, js_to_text(context, -1));
    } else {
        g_string_append(code,
                        duk_is_number(context, -1)
                            ? g_ascii_dtostr(number, sizeof number, duk_get_number(context, -1))
                            : js_to_text(context, -1));
    }
}

// The way to what is about to be written, as code. The write may change a node's key.
static const char *target_of_write(duk_context *context) {
    Js *js = js_of(context);
    size_t start = js->writes->len;
    add_way(context, 0, js->writes, 0);
    const char *way = js_keep(context, g_strdup(js->writes->str + start));
    g_string_truncate(js->writes, start);
    return way;
}

// Writes the assignment again with nothing of the console's own in it, so that it can be repeated.
static void note_write(duk_context *context, const char *target, const char *key) {
    GString *code = js_of(context)->writes;
    g_string_truncate(code, js_of(context)->whole_writes);
    g_string_append_printf(code, "try{%s", target);
    json_add_string(g_string_append_c(code, '['), key);
    duk_dup(context, 2);
    add_value(context, g_string_append(code, "]="));
    js_of(context)->whole_writes = g_string_append(code, "}catch(e){whole=false}\n")->len;
}

static duk_ret_t node_by_key(duk_context *context) {
    NodeKey key = {{duk_get_uint(context, 0), duk_get_uint(context, 1)},
                   duk_get_uint(context, 2),
                   duk_get_uint(context, 3),
                   duk_get_uint(context, 4)};
    push_node(context, node_key_find(key));
    return 1;
}

void js_repeat_writes(duk_context *context, const char *writes) {
    js_push_text(context, js_keep(context, g_strconcat("(function(N,G){var whole=true;", writes,
                                                       "return whole})", NULL)));
    duk_eval(context);
    duk_push_c_function(context, node_by_key, 5);
    push_view(context, (JsView){.kind = VIEW_GLOBALS});
    duk_call(context, 2);
}

static duk_ret_t trap_set(duk_context *context) {
    Js *js = js_of(context);
    const JsView *view = js_refresh_view(context, 0, 0);
    const char *key = js_to_text(context, 1);
    Cursor cursor;
    if (js->read_only) {
        return duk_type_error(context, "the game can only be read here; to compare, write ==");
    }
    const char *target = target_of_write(context);
    if (js_find_property(context, view, key, &cursor)) {
        js_store(context, 2, &cursor, name_in(context, view, key));
    } else if (view->kind == VIEW_NODE && strcmp(key, "name") == 0) {
        rename_node(context, view);
    } else if (!is_list(view) || !resize_list(context, view, key)) {
        return refuse_write(context, view, key);
    }
    js->has_written = true;
    note_write(context, target, key);
    duk_push_true(context);
    return 1;
}

static duk_ret_t find_node(duk_context *context) {
    if (duk_is_number(context, 0) && duk_is_number(context, 1)) {
        push_node(context, lt_ref_get((LtRef){duk_get_uint(context, 0), duk_get_uint(context, 1)}));
        return 1;
    }
    if (!duk_is_string(context, 0)) {
        return duk_type_error(context, "node() takes a name or a path, in quotes");
    }
    js_of(context);
    push_node(context, lt_node_find(NULL, js_to_text(context, 0)));
    return 1;
}

static void warn_of_unknown_type(const char *name) {
    Nearest nearest = {.wanted = name};
    VEC_EACH (types_current()->ordered, type) {
        nearest_offer(&nearest, (*type)->name);
    }
    log_warn_once("nodes(\"%s\") is empty, as there is no such kind or script; %s", name,
                  nearest_hint(&nearest, "`lathe catalog` lists them"));
}

static duk_ret_t find_nodes(duk_context *context) {
    const char *name = duk_is_undefined(context, 0) ? "Node" : js_to_text(context, 0);
    const Type *type = type_as_written(name);
    js_of(context);
    if (!type) {
        warn_of_unknown_type(name);
    }
    duk_push_array(context);
    duk_uarridx_t count = 0;
    for (NodeIndex each = type ? world->root : 0; each; each = node_after(each, 0)) {
        if (!slot_at(each)->dead && node_part(each, type)) {
            push_node(context, node_at(each));
            duk_put_prop_index(context, -2, count++);
        }
    }
    return 1;
}

static duk_ret_t find_player(duk_context *context) {
    push_node(context, lt_player());
    return 1;
}

static duk_ret_t refuse_game_write(duk_context *context) {
    return duk_type_error(context, "`game` can only be read; use `step` or `load`");
}

static duk_ret_t get_game(duk_context *context) {
    duk_push_object(context);
    duk_push_number(context, (double)lt_step());
    duk_put_prop_string(context, -2, "step");
    js_push_text(context, lt_scene_name());
    duk_put_prop_string(context, -2, "scene");
    duk_push_bare_object(context);
    duk_push_c_function(context, refuse_game_write, 0);
    duk_put_prop_string(context, -2, "set");
    duk_push_proxy(context, 0);
    return 1;
}

void js_add_views(duk_context *context) {
    static const duk_function_list_entry traps[] = {
        {"get", trap_get, 2},      {"set", trap_set, 3},
        {"has", trap_has, 2},      {"deleteProperty", trap_delete, 2},
        {"ownKeys", trap_keys, 1}, {0}};
    static const duk_function_list_entry finders[] = {
        {"node", find_node, 2}, {"nodes", find_nodes, 1}, {"player", find_player, 0}, {0}};
    duk_push_heap_stash(context);
    duk_push_bare_object(context);
    duk_put_function_list(context, -1, traps);
    duk_put_prop_string(context, -2, "traps");
    duk_push_global_object(context);
    duk_put_function_list(context, -1, finders);
    push_view(context, (JsView){.kind = VIEW_GLOBALS});
    duk_put_prop_string(context, -2, "globals");
    duk_push_string(context, "game");
    duk_push_c_function(context, get_game, 0);
    duk_def_prop(context, -3, DUK_DEFPROP_HAVE_GETTER);
    duk_pop_2(context);
}
