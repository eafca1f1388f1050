// JSON back into the very bytes that it was written from. The reload's rules come afterwards.
#include "tools/live/snapshot/snapshot_reader.h"

#include "runtime/base/heap.h"
#include "tools/live/guard/script_heap.h"
#include "tools/live/reflect/scalar.h"

#include <dlfcn.h>
#include <string.h>

const Symbol *read_symbol(Reader *reader, const Syntax *table) {
    const char *key = json_get_text(&reader->json, table, "symbol");
    const Symbol *symbol = g_hash_table_lookup(reader->symbols, key);
    if (!symbol) {
        json_refuse(&reader->json, table, "it does not describe '%s'", key);
    }
    return symbol;
}

NodeIndex read_node_id(Reader *reader, const Syntax *number) {
    NodeIndex index = (NodeIndex)json_whole(&reader->json, number, world->slots.count - 1);
    if (!node_at(index)) {
        json_refuse(&reader->json, number, "there is no such node");
    }
    return node_at(index) ? index : 0;
}

static void read_hex(Reader *reader, const Syntax *value, char *to, size_t size) {
    const char *hex = json_text(&reader->json, value);
    if (strlen(hex) != 2 * size || strspn(hex, "0123456789abcdefABCDEF") != 2 * size) {
        json_refuse(&reader->json, value, "expected %zu bytes in hexadecimal", size);
    }
    for (size_t i = 0; i < size && json_ok(&reader->json); i++) {
        to[i] =
            (char)(g_ascii_xdigit_value(hex[2 * i]) << 4 | g_ascii_xdigit_value(hex[2 * i + 1]));
    }
}

static const char *read_odd_text(Reader *reader, const Syntax *hex) {
    size_t size = strlen(json_text(&reader->json, hex)) / 2;
    g_autofree char *text = g_malloc0(size + 1);
    read_hex(reader, hex, text, size);
    return text_intern(text);
}

size_t read_size_of(const char *block) {
    return heap_contains(block) ? heap_block_size(block) : script_heap_block_at(block).size;
}

static char *read_start(Reader *reader, const Syntax *value, size_t *size) {
    JsonReader *json = &reader->json;
    if (json_find(value, "symbol")) {
        const Symbol *symbol = read_symbol(reader, value);
        *size = symbol && symbol->type ? symbol->type->size : 0;
        return symbol ? symbol->address : NULL;
    }
    char *block = NULL;
    if (json_find(value, "block") && reader->blocks.count) {
        block =
            reader->blocks.items[json_get_whole(json, value, "block", reader->blocks.count - 1)];
    } else {
        NodeIndex node = read_node_id(reader, json_get(json, value, "node"));
        const Syntax *part = json_find(value, "part");
        block = part_data(
            part_at(node, part ? (uint32_t)json_whole(json, part, part_count(node) - 1) : 0));
    }
    *size = block ? read_size_of(block) : 0;
    return block;
}

static void *read_engine_function(Reader *reader, const Syntax *value) {
    const char *name = json_text(&reader->json, value);
    void *function = snapshot_names_engine(name) ? dlsym(RTLD_DEFAULT, name) : NULL;
    if (!function) {
        json_refuse(&reader->json, value, "the engine has no function '%.40s'", name);
    }
    return function;
}

void *read_pointer(Reader *reader, const Syntax *value) {
    if (!value || value->kind == SYNTAX_NULL) {
        return NULL;
    }
    if (value->kind == SYNTAX_STRING) {
        return (void *)text_intern(value->text);
    }
    if (json_find(value, "bytes")) {
        return (void *)read_odd_text(reader, json_find(value, "bytes"));
    }
    if (json_find(value, "unnamed")) { // No symbol lies there.
        return reader->library->memory.start +
               json_get_whole(&reader->json, value, "unnamed", SNAPSHOT_MOST_UNNAMED);
    }
    if (json_find(value, "engine")) {
        return read_engine_function(reader, json_find(value, "engine"));
    }
    if (json_find(value, "stream")) {
        static const char *const names[] = {"stdin", "stdout", "stderr", NULL};
        return (FILE *[]){stdin, stdout,
                          stderr}[json_choice(&reader->json, json_find(value, "stream"), names)];
    }
    const Syntax *number = json_find(value, "number");
    if (number && number->kind == SYNTAX_NUMBER && number->is_integer &&
        number->integer <= UINT32_MAX) {
        return (void *)(intptr_t)number->integer;
    }
    size_t size = 0;
    char *start = read_start(reader, value, &size);
    const Syntax *offset = json_find(value, "offset");
    return start && offset ? start + json_whole(&reader->json, offset, size) : start;
}

void read_bytes(Reader *reader, const Syntax *value, char *to, size_t size) {
    JsonReader *json = &reader->json;
    size_t zeroes = json_find(value, "zeroes") ? json_get_whole(json, value, "zeroes", size) : 0;
    read_hex(reader, json_get(json, value, "bytes"), to, size - zeroes);
    JSON_EACH (json, json_get(json, value, "pointers"), pair) {
        const Syntax *offset = json_first(json, pair, SYNTAX_ARRAY);
        if (!offset || !offset->next || size < sizeof(void *)) {
            json_refuse(json, pair, "expected an offset and a pointer");
            return;
        }
        void *pointer = read_pointer(reader, offset->next);
        memcpy(to + json_whole(json, offset, size - sizeof pointer), &pointer, sizeof pointer);
    }
}

static long double read_named_number(Reader *reader, const Syntax *value, const CType *type) {
    const CEnumerator *enumerator = ctype_enumerator(type, value->text);
    guint64 large = 0;
    if (enumerator) {
        return enumerator->value;
    }
    if (g_ascii_string_to_unsigned(value->text, 10, INT64_MAX, UINT64_MAX, &large, NULL)) {
        return large;
    }
    static const char *const names[] = {"nan", "inf", "-inf", NULL};
    return (long double[]){NAN, INFINITY, -INFINITY}[json_choice(&reader->json, value, names)];
}

static void read_number(Reader *reader, const Syntax *value, const CType *type, char *to,
                        const CMember *member) {
    JsonReader *json = &reader->json;
    long double number = type->kind == C_BOOL           ? json_bool(json, value)
                         : value->kind == SYNTAX_STRING ? read_named_number(reader, value, type)
                         : value->kind == SYNTAX_NUMBER && value->is_integer
                             ? (long double)value->integer
                             : json_number(json, value);
    long double fitted = scalar_fit(type, member, number);
    if (type->kind != C_FLOAT && fitted != number) {
        json_refuse(json, value, "the number does not fit its type");
    }
    scalar_store(type, to, member, fitted);
}

static void read_struct(Reader *reader, const Syntax *value, const CType *type, char *to) {
    const Syntax *next = json_first(&reader->json, value, SYNTAX_TABLE);
    VEC_EACH (type->members, member) {
        if (to == reader->part && ctype_is_link(type, member)) {
            continue;
        }
        const Syntax *item = next && strcmp(next->key, member->name) == 0
                                 ? next
                                 : json_get(&reader->json, value, member->name);
        if (!item) {
            return;
        }
        member->bits ? read_number(reader, item, member->type, to + member->offset, member)
                     : read_value(reader, item, member->type, to + member->offset);
        next = item->next;
    }
}

static void read_array(Reader *reader, const Syntax *value, const CType *type, char *to) {
    JsonReader *json = &reader->json;
    if (value->kind == SYNTAX_STRING && ctype_is_text(type) && strlen(value->text) <= type->size) {
        memcpy(to, value->text, strlen(value->text));
    } else if (value->kind == SYNTAX_TABLE) {
        read_bytes(reader, value, to, type->size);
    } else if (value->kind != SYNTAX_ARRAY || value->count != type->count) {
        json_refuse(json, value,
                    ctype_is_text(type) ? "expected text of at most %zu bytes"
                                        : "expected %zu items",
                    type->count);
    } else {
        JSON_EACH (json, value, item) {
            read_value(reader, item, type->target, to);
            to += type->target->size;
        }
    }
}

// `to` must be all zero.
void read_value(Reader *reader, const Syntax *value, const CType *type, char *to) {
    if (!value || !json_ok(&reader->json)) {
        return;
    }
    bool is_address =
        type->kind == C_INTEGER && type->size == sizeof(void *) && json_find(value, "pointers");
    if (ctype_is_number(type) && !is_address) {
        read_number(reader, value, type, to, NULL);
    } else if (type->kind == C_POINTER) {
        void *pointer = read_pointer(reader, value);
        memcpy(to, &pointer, sizeof pointer);
    } else if (type->kind == C_STRUCT) {
        read_struct(reader, value, type, to);
    } else if (type->kind == C_ARRAY) {
        read_array(reader, value, type, to);
    } else {
        read_bytes(reader, value, to, type->size);
    }
}
