// A value as text: for a person, or as JSON. A node inside another value shows only its name.
#include "tools/console/js/js_parts.h"

#include "tools/syntax/json_writer.h"

#include <string.h>

enum { WIDTH = 96, DEEPEST = 24, SHOWN_DEPTH = 4, SHOWN_ITEMS = 100, MOST_BYTES = 16 << 20 };

typedef struct {
    duk_context *context;
    GString *out;
    bool as_json;
    int depth;
    struct {
        const void *object, *type;
    } open[DEEPEST];
} Writer;

static void write_value(Writer *writer);

static void write_remark(const Writer *writer, const char *remark) {
    g_string_append_printf(writer->out, writer->as_json ? "\"%s\"" : "%s", remark);
}

static void write_label(const Writer *writer, const LtNode *node) {
    GString *out = writer->out;
    if (writer->as_json) {
        json_open(out, NULL, '{');
        json_put_text(out, "name", lt_node_name(node));
        json_put_text(out, "kind", lt_node_kind(node));
        json_close(out, "}");
    } else {
        g_string_append_printf(out, "<%s ", lt_node_kind(node));
        json_add_string(out, lt_node_name(node));
        g_string_append_c(out, '>');
    }
}

// Pushes the next item, and writes what goes before it. Entries are parted by a newline for now.
static bool start_entry(const Writer *writer, bool is_array, size_t index, size_t length) {
    duk_context *context = writer->context;
    if (is_array ? index == length : !duk_next(context, -1, true)) {
        return false;
    }
    if (writer->as_json) {
        g_string_append(writer->out, index ? "," : "");
    } else {
        g_string_append_printf(writer->out, "%s\n%*s", index ? "," : "", 2 * writer->depth, "");
    }
    if (is_array) {
        duk_get_prop_index(context, -1, (duk_uarridx_t)index);
        return true;
    }
    const char *key = js_to_text(context, -2);
    writer->as_json ? json_add_string(writer->out, key) : (void)g_string_append(writer->out, key);
    g_string_append(writer->out, writer->as_json ? ":" : ": ");
    duk_remove(context, -2);
    return true;
}

// Puts what was written from `start` on one line, if that is short enough.
static void join_lines(GString *out, size_t start) {
    g_autoptr(GString) joined = g_string_new(NULL);
    for (const char *at = out->str + start; *at && joined->len <= WIDTH; at++) {
        if (*at != '\n') {
            g_string_append_c(joined, *at);
            continue;
        }
        g_string_append(joined, at[-1] == ',' ? " " : "");
        at += strspn(at + 1, " ");
    }
    if (joined->len <= WIDTH) {
        g_string_append(g_string_truncate(out, start), joined->str);
    }
}

static void write_entries(Writer *writer) {
    duk_context *context = writer->context;
    GString *out = writer->out;
    bool is_array = duk_is_array(context, -1);
    size_t start = out->len, length = 0;
    g_string_append_c(out, is_array ? '[' : '{');
    if (is_array) {
        duk_get_prop_string(context, -1, "length");
        length = duk_get_uint(context, -1);
        duk_pop(context);
    } else {
        duk_enum(context, -1, DUK_ENUM_OWN_PROPERTIES_ONLY);
    }
    size_t shown = writer->as_json ? length : MIN(length, SHOWN_ITEMS);
    writer->depth++;
    for (size_t i = 0; start_entry(writer, is_array, i, shown); i++) {
        write_value(writer);
        duk_pop(context);
    }
    writer->depth--;
    if (shown < length) {
        g_string_append_printf(out, ", … %zu more", length - shown);
    }
    if (!writer->as_json) {
        g_string_append_printf(out, "\n%*s", 2 * writer->depth, "");
    }
    g_string_append_c(out, is_array ? ']' : '}');
    if (!writer->as_json) {
        join_lines(out, start);
    }
    duk_pop_n(context, !is_array);
}

static void write_object(Writer *writer) {
    duk_context *context = writer->context;
    Cursor cursor;
    bool is_view = js_get_cursor(context, -1, &cursor);
    const void *object = is_view ? cursor.at : duk_get_heapptr(context, -1);
    const void *type = is_view && cursor.count == 1 ? cursor.type : NULL;
    if (writer->depth && js_is_node(context, -1)) {
        write_label(writer, node_at(cursor.node));
        return;
    }
    for (int i = 0; i < writer->depth; i++) {
        if (writer->open[i].object == object && writer->open[i].type == type) {
            write_remark(writer, "<circular>");
            return;
        }
    }
    if (writer->depth == (writer->as_json ? DEEPEST : SHOWN_DEPTH)) {
        write_remark(writer, "<…>");
        return;
    }
    writer->open[writer->depth].object = object;
    writer->open[writer->depth].type = type;
    write_entries(writer);
}

// The value is on top of the stack.
static void write_value(Writer *writer) {
    duk_context *context = writer->context;
    duk_require_stack(context, 8);
    js_of(context);
    if (writer->out->len > MOST_BYTES) {
        (void)duk_range_error(context, "the value is over 16 MiB; ask for a part of it");
    }
    bool is_infinite = duk_is_number(context, -1) && !isfinite(duk_get_number(context, -1));
    if (writer->as_json && (duk_is_undefined(context, -1) || is_infinite)) {
        g_string_append(writer->out, "null");
    } else if (duk_is_function(context, -1) || duk_is_symbol(context, -1)) {
        write_remark(writer, duk_is_symbol(context, -1) ? "<symbol>" : "<function>");
    } else if (duk_is_object(context, -1) && !duk_is_error(context, -1)) {
        write_object(writer);
    } else if (duk_check_type_mask(context, -1,
                                   DUK_TYPE_MASK_UNDEFINED | DUK_TYPE_MASK_NULL |
                                       DUK_TYPE_MASK_BOOLEAN | DUK_TYPE_MASK_NUMBER)) {
        g_string_append(writer->out, js_to_text(context, -1));
    } else {
        json_add_string(writer->out, js_to_text(context, -1));
    }
}

void js_describe(duk_context *context, duk_idx_t index, bool as_json, GString *out) {
    duk_dup(context, index);
    write_value(&(Writer){.context = context, .out = out, .as_json = as_json});
    duk_pop(context);
}
