// Writing a JavaScript value into the game, checked for type, range and length.
#include "tools/console/js/js_parts.h"

#include "runtime/base/heap.h"
#include "tools/live/guard/script_heap.h"
#include "tools/live/reflect/scalar.h"
#include "tools/scene/convert.h"

#include <string.h>

enum { DEEPEST = 32 };

// A value is written into a copy, which replaces the real one only if all of it was good.
typedef struct {
    duk_context *context;
    const char *start; // Of the real value.
    char *copy;
    int depth;
} Store;

static void store(Store *to, const Cursor *cursor, const char *name);

static char *place_of(const Store *to, const Cursor *cursor) {
    return to->copy + (cursor->at - to->start);
}

static void refuse(const Store *to, const char *name, const char *wanted) {
    duk_context *context = to->context;
    const char *given = duk_is_array(context, -1)    ? "an array"
                        : duk_is_object(context, -1) ? "an object"
                                                     : js_to_text(context, -1);
    const char *quote = duk_is_string(context, -1) ? "\"" : "";
    (void)duk_type_error(context, "'%s' takes %s, not %s%.80s%s", name, wanted, quote, given,
                         quote);
}

// The exported field, unless the cursor is at a list's count.
static const LtField *export_of(const Cursor *cursor) {
    const Field *field = cursor_field(cursor);
    return field && cursor->at >= (char *)part_data(&cursor->part) + field->info->offset_
               ? field->info
               : NULL;
}

static long double read_enumerator(const Store *to, const Cursor *cursor, const char *name) {
    const LtField *field = export_of(cursor);
    const char *word = js_to_text(to->context, -1), *all = "one of";
    if (field && field_choice(field, word) >= 0) {
        return field_choice(field, word);
    }
    bool has_choices = field && field_has_choices(field);
    for (int i = 0; has_choices && i < LT_MAX_CHOICES; i++) {
        all = field->choices[i] ? lt_intern("%s \"%s\"", all, field->choices[i]) : all;
    }
    VEC_EACH (cursor->type->enumerators, enumerator) {
        if (strcmp(enumerator->name, word) == 0) {
            return enumerator->value;
        }
        all = has_choices ? all : lt_intern("%s \"%s\"", all, enumerator->name);
    }
    refuse(to, name, all);
    return 0;
}

static void check_range(const Store *to, const Cursor *cursor, const char *name, double number) {
    const CType *type = cursor->type;
    const LtField *field = export_of(cursor);
    const Field *list = field ? NULL : cursor_field(cursor);
    double low = (double)scalar_fit(type, cursor->member, -HUGE_VALL);
    double high = (double)scalar_fit(type, cursor->member, HUGE_VALL);
    low = field ? fmax(low, field->min) : list ? 0 : low;
    high = field ? fmin(high, field->max) : list ? list->info->capacity_ : high;
    if (!isfinite((double)scalar_fit(type, cursor->member, number)) || !isfinite(number)) {
        refuse(to, name, "a finite number that fits its type");
    } else if (number < low || number > high) {
        refuse(to, name,
               isinf(high)  ? lt_intern("a number of at least %.15g", low)
               : isinf(low) ? lt_intern("a number of at most %.15g", high)
                            : lt_intern("a number from %.15g to %.15g", low, high));
    } else if (type->kind != C_FLOAT && number != trunc(number)) {
        refuse(to, name, "a whole number");
    }
}

static void store_number(const Store *to, const Cursor *cursor, const char *name) {
    duk_context *context = to->context;
    const CType *type = cursor->type;
    const LtField *field = export_of(cursor);
    bool has_names = type->kind == C_ENUM || (field && field_has_choices(field));
    long double number = duk_get_number(context, -1);
    if (type->kind == C_BOOL) {
        if (!duk_is_boolean(context, -1)) {
            refuse(to, name, "true or false");
        }
        number = duk_get_boolean(context, -1);
    } else if (has_names && !(duk_is_number(context, -1) && scalar_enumerator(type, number))) {
        number = read_enumerator(to, cursor, name);
    } else if (duk_is_number(context, -1)) {
        check_range(to, cursor, name, (double)number);
    } else {
        refuse(to, name, "a number");
    }
    scalar_store(type, place_of(to, cursor), cursor->member,
                 scalar_fit(type, cursor->member, number));
}

static void store_chars(const Store *to, const Cursor *cursor, const char *name) {
    size_t room = cursor->type->size;
    const char *text = duk_is_string(to->context, -1) ? js_to_text(to->context, -1) : NULL;
    if (!text || strlen(text) >= room) {
        refuse(to, name, lt_intern("text of at most %zu bytes", room ? room - 1 : 0));
    } else {
        strncpy(place_of(to, cursor), text, room);
    }
}

static void *find_function(const Store *to, const char *name) {
    const Library *library = js_of(to->context)->memory_map.library;
    const char *wanted = js_to_text(to->context, -1);
    VEC_EACH (library_info(library)->symbols, symbol) {
        if (!symbol->type && !symbol->is_gone && strcmp(symbol->name, wanted) == 0) {
            image_stub_take(symbol->address);
            return symbol->address;
        }
    }
    refuse(to, name, "the name of a function, or null");
    return NULL;
}

// A script may free or change what a plain `char *` leads to, so that gets a block of its own.
static void *make_text(const Store *to, const Cursor *cursor) {
    const char *text = js_to_text(to->context, -1);
    if (cursor->type->is_to_const) {
        return (void *)text_intern(text);
    }
    memory_map_forget(&js_of(to->context)->memory_map);
    char *block = script_heap_alloc(strlen(text) + 1, HEAP_ALIGNMENT, NULL);
    return block ? memcpy(block, text, strlen(text) + 1) : NULL;
}

static void store_pointer(Store *to, const Cursor *cursor, const char *name) {
    duk_context *context = to->context;
    const CType *target =
        debug_target_of(library_info(js_of(context)->memory_map.library), cursor->type);
    Cursor given, followed = *cursor;
    void *pointer = NULL;
    if (duk_is_null(context, -1)) {
        pointer = NULL;
    } else if (ctype_is_text(cursor->type) && duk_is_string(context, -1)) {
        pointer = make_text(to, cursor);
    } else if (target->kind == C_FUNCTION) {
        pointer = find_function(to, name);
    } else if (js_get_cursor(context, -1, &given) && ctype_starts_with(given.type, target)) {
        if (given.is_const && !cursor->type->is_to_const) {
            refuse(to, name, "something that is not const");
        }
        pointer = given.at;
    } else if (!to->depth && ctype_is_number(target) && !ctype_is_text(cursor->type) &&
               cursor_follow(&followed, &js_of(context)->memory_map)) {
        js_store(context, -1, &followed, name); // It reads as the number, so it writes as that too.
        pointer = followed.at;
    } else {
        refuse(to, name,
               ctype_is_text(cursor->type) ? "text or null"
                                           : lt_intern("one of the game's %s values, or null",
                                                       *target->name ? target->name : "own"));
    }
    memcpy(place_of(to, cursor), &pointer, sizeof pointer);
}

static void store_ref(const Store *to, const Cursor *cursor, const char *name) {
    Cursor given = {0};
    if (!duk_is_null(to->context, -1) &&
        !(js_get_cursor(to->context, -1, &given) && js_is_node(to->context, -1))) {
        refuse(to, name, "a node or null");
    }
    LtRef ref = lt_node_ref(node_at(given.node));
    memcpy(place_of(to, cursor), &ref, sizeof ref);
}

static void store_color(const Store *to, const Cursor *cursor, const char *name) {
    static const LtField color = {.type_ = LT_VALUE_COLOR, .size_ = sizeof(LtColor)};
    Syntax written = {.kind = SYNTAX_STRING, .text = js_to_text(to->context, -1)};
    Problems problems = {0};
    Value value = {0};
    bool ok = convert_value(&written, &color, name, &value, &problems);
    problems_free(&problems); // Now, as refusing jumps out.
    if (!ok) {
        refuse(to, name, "a colour such as \"#ff8800\"");
    }
    memcpy(place_of(to, cursor), &value.color, sizeof value.color);
}

// An array also fills a struct, in order: [1, 2] is a position.
static void store_items(Store *to, const Cursor *cursor, const char *name) {
    duk_context *context = to->context;
    duk_get_prop_string(context, -1, "length");
    size_t count = duk_get_uint(context, -1);
    duk_pop(context);
    Cursor items = *cursor;
    bool is_list = cursor->count == 1 && cursor_is_list(cursor) && cursor_member(&items, "items");
    bool is_struct = !cursor_has_items(cursor);
    size_t room = is_struct ? cursor->type->members.count : cursor_length(&items);
    if (count > room) {
        (void)duk_range_error(context, "'%s' holds at most %zu items, not %zu", name, room, count);
    }
    if (is_list) {
        scalar_store(cursor->type->members.items[0].type, place_of(to, cursor), NULL, count);
    }
    for (size_t i = 0; i < count; i++) {
        Cursor item = items;
        is_struct ? cursor_member(&item, cursor->type->members.items[i].name)
                  : cursor_item(&item, i);
        duk_get_prop_index(context, -1, (duk_uarridx_t)i);
        store(to, &item, name);
        duk_pop(context);
    }
}

static void store_members(Store *to, const Cursor *cursor, const char *name) {
    duk_context *context = to->context;
    duk_enum(context, -1, DUK_ENUM_OWN_PROPERTIES_ONLY);
    for (; duk_next(context, -1, true); duk_pop_2(context)) {
        const char *key = js_to_text(context, -2);
        Cursor member = *cursor;
        if (!cursor_member(&member, key)) {
            (void)duk_type_error(context, "'%s' has no field '%s'", name, key);
        }
        store(to, &member, key);
    }
    duk_pop(context);
}

// What ties a node or script to its slot.
static bool is_engines(const Cursor *cursor) {
    size_t size = cursor->node && part_data(&cursor->part) == node_at(cursor->node)
                      ? offsetof(LtNode, position)
                      : sizeof(LtScript);
    return cursor->node && cursor->at < (char *)part_data(&cursor->part) + size &&
           cursor->type->kind != C_STRUCT;
}

// The value is on top of the stack.
static void store(Store *to, const Cursor *cursor, const char *name) {
    duk_context *context = to->context;
    const CType *type = cursor->type;
    duk_require_stack(context, 8);
    if (is_engines(cursor) || to->depth > DEEPEST) {
        (void)duk_type_error(context, "'%s' can only be read", name);
    } else if (cursor->count == 1 && ctype_is_number(type)) {
        store_number(to, cursor, name);
    } else if (cursor->count == 1 && type->kind == C_POINTER) {
        store_pointer(to, cursor, name);
    } else if (cursor->count == 1 && ctype_is_text(type)) {
        store_chars(to, cursor, name);
    } else if (cursor->count == 1 && strcmp(type->name, "LtRef") == 0) {
        store_ref(to, cursor, name);
    } else if (strcmp(type->name, "LtColor") == 0 && duk_is_string(context, -1)) {
        store_color(to, cursor, name);
    } else if (!duk_is_object(context, -1) ||
               (cursor_has_items(cursor) && !duk_is_array(context, -1))) {
        refuse(to, name, cursor_has_items(cursor) ? "an array" : "an object with its fields");
    } else {
        to->depth++;
        (duk_is_array(context, -1) ? store_items : store_members)(to, cursor, name);
        to->depth--;
    }
}

void js_store(duk_context *context, duk_idx_t index, const Cursor *cursor, const char *name) {
    if (cursor->is_const) {
        (void)duk_type_error(context, "'%s' is const; change it in the code, and save", name);
    }
    size_t size = cursor->type->size * cursor->count;
    if (cursor->member && cursor->member->bits) {
        size = (size_t)(cursor->member->first_bit + cursor->member->bits + 7) / 8;
    }
    size = size ? size : (size_t)(cursor->end - cursor->at);
    Store to = {context, cursor->at, js_keep(context, g_memdup2(cursor->at, size)), 0};
    duk_dup(context, index);
    store(&to, cursor, name);
    duk_pop(context);
    if (size) {
        memcpy(cursor->at, to.copy, size);
    }
    // `setup` lays out what every node has, so it must not answer a write to that very thing.
    const Field *field = cursor_field(cursor);
    if (field && (field->owner->base || field->owner->is_script)) {
        vec_push(js_of(context)->edited, lt_node_ref(node_at(cursor->node)));
    }
}
