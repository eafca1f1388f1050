// C values as JSON. A pointer is written as the thing that it leads to, and an offset.
#include "tools/live/snapshot/snapshot_writer.h"

#include "runtime/base/heap.h"
#include "runtime/types/value_text.h"
#include "tools/live/guard/script_stack.h"
#include "tools/live/libc/mute.h"
#include "tools/live/reflect/scalar.h"

#include <dlfcn.h>
#include <float.h>
#include <string.h>
#include <sys/mman.h>

void write_item(Writer *writer) {
    json_new_line(writer->out, 2);
    json_open(writer->out, NULL, '{');
}

void write_list(Writer *writer, const char *key) {
    json_new_line(writer->out, 0);
    json_open(writer->out, key, '[');
}

void write_text(Writer *writer, const char *key, const char *text) {
    if (text) {
        json_put_text(writer->out, key, text);
    }
}

void write_flag(Writer *writer, const char *key, bool flag) {
    if (flag) {
        json_put_bool(writer->out, key, true);
    }
}

static void write_hex(Writer *writer, const char *at, size_t size) {
    json_key(writer->out, "bytes");
    g_string_append_c(writer->out, '"');
    for (size_t i = 0; i < 2 * size; i++) {
        g_string_append_c(writer->out, "0123456789abcdef"[(at[i / 2] >> (i % 2 ? 0 : 4)) & 15]);
    }
    g_string_append_c(writer->out, '"');
}

static void write_string(Writer *writer, const char *text) {
    if (g_utf8_validate(text, -1, NULL)) {
        json_put_text(writer->out, NULL, text);
    } else {
        json_open(writer->out, NULL, '{');
        write_hex(writer, text, strlen(text));
        json_close(writer->out, "}");
    }
}

uint32_t block_number(Writer *writer, const SurveyedBlock *block) {
    if (!g_hash_table_contains(writer->block_numbers, block)) {
        vec_push(writer->blocks, block);
        g_hash_table_insert(writer->block_numbers, (void *)block,
                            GUINT_TO_POINTER(writer->blocks.count));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(writer->block_numbers, block)) - 1;
}

static bool write_block_pointer(Writer *writer, const char *start) {
    const SurveyedBlock *block = survey_block_at(&writer->survey, start);
    if (block) {
        json_open(writer->out, NULL, '{');
        json_put_uint(writer->out, "block", block_number(writer, block));
    }
    return block;
}

// False if it leads to no node, block, variable or function.
static bool write_place(Writer *writer, const char *pointer, const CType *target) {
    const Library *library = writer->library;
    const Cursor *region = memory_map_region(&writer->memory_map, pointer);
    const Symbol *symbol = library_symbol_at(library, pointer);
    const Symbol *before = library_symbol_at(library, pointer - 1);
    if (before && before->type &&
        (!symbol || (symbol->type && !ctype_starts_with(symbol->type, target) &&
                     ctype_starts_with(before->type, target)))) {
        symbol = before; // It is just past an array.
    }
    if (region && region->node) {
        json_open(writer->out, NULL, '{');
        json_put_uint(writer->out, "node", region->node);
        for (uint32_t i = 1; i < part_count(region->node); i++) {
            if (part_data(part_at(region->node, i)) == region->at) {
                json_put_uint(writer->out, "part", i);
            }
        }
    } else if (symbol) {
        g_hash_table_add(writer->symbols, (void *)symbol);
        json_open(writer->out, NULL, '{');
        write_text(writer, "symbol", debug_symbol_key(symbol));
    } else if (!region || !write_block_pointer(writer, region->at)) {
        return false;
    }
    const char *start = symbol ? symbol->address : region->at;
    if (pointer != start) {
        json_put_uint(writer->out, "offset", (uint64_t)(pointer - start));
    }
    json_close(writer->out, "}");
    return true;
}

static void write_unnamed(Writer *writer, const void *pointer) {
    if (!g_hash_table_contains(writer->unnamed, pointer)) {
        guint number = MIN(g_hash_table_size(writer->unnamed) + 1, SNAPSHOT_MOST_UNNAMED);
        g_hash_table_insert(writer->unnamed, (void *)pointer, GUINT_TO_POINTER(number));
    }
    json_open(writer->out, NULL, '{');
    json_put_uint(writer->out, "unnamed",
                  GPOINTER_TO_UINT(g_hash_table_lookup(writer->unnamed, pointer)));
    json_close(writer->out, "}");
}

// The name of a function that the engine gives to scripts, or NULL.
static const char *engine_function(const void *pointer) {
    Dl_info info;
    return dladdr(pointer, &info) && info.dli_saddr == pointer &&
                   snapshot_names_engine(info.dli_sname)
               ? info.dli_sname
               : NULL;
}

static void write_named(Writer *writer, const char *key, const char *name) {
    json_open(writer->out, NULL, '{');
    json_put_text(writer->out, key, name);
    json_close(writer->out, "}");
}

void write_pointer(Writer *writer, const void *pointer, const CType *target) {
    intptr_t number = (intptr_t)pointer;
    if (!number) {
        json_put_raw(writer->out, NULL, "null");
        return;
    }
    if (number <= UINT32_MAX) { // Nothing lies there, so it is a number that has been cast.
        json_open(writer->out, NULL, '{');
        json_put_int(writer->out, "number", number);
        json_close(writer->out, "}");
        return;
    }
    if (write_place(writer, pointer, target)) {
        return;
    }
    bool is_text = target->is_char || text_is_interned(pointer) || image_is_text(pointer);
    g_autofree char *text = is_text ? text_at(pointer) : NULL;
    if (text) {
        write_string(writer, text);
    } else if (library_contains(writer->library, pointer)) {
        write_unnamed(writer, pointer);
    } else if (!heap_contains(pointer) && engine_function(pointer)) {
        write_named(writer, "engine", engine_function(pointer));
    } else if (mute_stream_name(pointer)) {
        write_named(writer, "stream", mute_stream_name(pointer));
    } else {
        json_put_raw(writer->out, NULL, "null");
        writer->faults.lost_pointers++;
        if (target->kind <= C_OPAQUE && !script_heap_contains(pointer) && !heap_contains(pointer)) {
            writer->lost_library_pointer = writer->name;
        }
    }
}

// No number or text looks like an address in the game, so what does is one.
static bool is_known_address(const Writer *writer, const void *word) {
    return (uintptr_t)word >> 44 && (uintptr_t)word >> 47 == 0 &&
           ((uintptr_t)word - (uintptr_t)heap_base <= heap_used() || script_heap_contains(word) ||
            library_contains(writer->library, word) || text_is_interned(word) ||
            mute_stream_name(word) || (!heap_contains(word) && engine_function(word)));
}

// The kernel puts programs, libraries and their memory in the top third of the addresses. One on
// the stack is left over, as nothing lies there between steps. Bytes that are out of line look like
// such an address too often.
static bool is_other_address(const char *at) {
    const void *word = pointer_load(at);
    return (uintptr_t)at % sizeof word == 0 && (uintptr_t)word >> 40 >= 0x55 &&
           (uintptr_t)word >> 47 == 0 && !heap_contains(word) &&
           !script_stack_or_own_contains(word) &&
           msync((char *)word - (uintptr_t)word % PAGE_BYTES, 1, MS_ASYNC) == 0;
}

static bool has_address(const Writer *writer, const char *at, size_t size, bool of_any_kind) {
    for (size_t offset = 0; offset + sizeof(void *) <= size; offset++) {
        const void *word = pointer_load(at + offset);
        if (is_known_address(writer, word) || (of_any_kind && is_other_address(at + offset))) {
            return true;
        }
    }
    return false;
}

// Memory of no known type.
void write_bytes(Writer *writer, const char *at, size_t size, bool is_whole) {
    enum { LEAST_ZEROES = 1024 }; // At its end, for them to be counted and not written.
    static const CType anything = {.kind = C_VOID, .name = ""};
    g_autofree char *plain = g_memdup2(at, size);
    json_open(writer->out, NULL, '{');
    json_open(writer->out, "pointers", '[');
    for (size_t offset = 0; offset + sizeof(void *) <= size; offset++) {
        const void *word = pointer_load(at + offset);
        if (is_known_address(writer, word)) {
            json_open(writer->out, NULL, '[');
            json_put_uint(writer->out, NULL, offset);
            write_pointer(writer, word, &anything);
            json_close(writer->out, "]");
            memset(plain + offset, 0, sizeof word);
            offset += sizeof word - 1;
        } else if (is_whole && !writer->faults.refusal && is_other_address(at + offset)) {
            writer->faults.refusal =
                lt_intern("%s holds an address outside the game's state, as of a FILE or of a "
                          "shared library's memory, and has no type that says so",
                          writer->name);
        }
    }
    json_close(writer->out, "]");
    size_t used = size;
    while (used && !plain[used - 1]) {
        used--;
    }
    write_hex(writer, plain, size - used < LEAST_ZEROES ? size : used);
    if (size - used >= LEAST_ZEROES) {
        json_put_uint(writer->out, "zeroes", size - used);
    }
    json_close(writer->out, "}");
}

static void write_number(Writer *writer, const CType *type, const char *at, const CMember *member) {
    GString *out = writer->out;
    long double number = scalar_load(type, at, member);
    const char *name = scalar_enumerator(type, number);
    if (name) {
        json_put_text(out, NULL, name);
    } else if (type->kind == C_BOOL) {
        json_put_bool(out, NULL, number != 0);
    } else if (!isfinite(number)) {
        json_put_text(out, NULL, isnan(number) ? "nan" : number > 0 ? "inf" : "-inf");
    } else if (number == 0) {
        json_put_raw(out, NULL, signbit(number) ? "-0.0" : "0");
    } else if (type->kind == C_FLOAT && (number != truncl(number) || fabsl(number) > 1e7)) {
        json_put_raw(out, NULL, number_print((double)number, type->size == sizeof(float)).text);
    } else if (number > INT64_MAX) {
        g_autofree char *digits = g_strdup_printf("%" G_GUINT64_FORMAT, (uint64_t)number);
        json_put_text(out, NULL, digits);
    } else {
        json_put_int(out, NULL, (int64_t)number);
    }
}

static void write_chars(Writer *writer, const char *at, size_t size) {
    size_t length = strnlen(at, size), used = size;
    while (used > length && !at[used - 1]) {
        used--;
    }
    g_autofree char *text = g_strndup(at, length);
    if (used == length && g_utf8_validate(text, -1, NULL) &&
        !has_address(writer, at, size, false)) {
        json_put_text(writer->out, NULL, text);
    } else {
        write_bytes(writer, at, size, has_address(writer, at, size, false));
    }
}

static void write_struct(Writer *writer, const CType *type, const char *at) {
    json_open(writer->out, NULL, '{');
    VEC_EACH (type->members, member) {
        if (at == writer->part && ctype_is_link(type, member)) {
            continue;
        }
        json_key(writer->out, member->name);
        member->bits ? write_number(writer, member->type, at + member->offset, member)
                     : write_value(writer, member->type, at + member->offset);
    }
    json_close(writer->out, "}");
}

// An arena, or an address that has been cast.
static bool hides_address(const Writer *writer, const CType *type, const char *at) {
    const CType *item = type;
    while (item->kind == C_ARRAY) {
        item = item->target;
    }
    return item->kind == C_INTEGER && strcmp(item->name, "char") != 0 &&
           has_address(writer, at, type->size, item != type && item->is_char);
}

void write_value(Writer *writer, const CType *type, const char *at) {
    if (hides_address(writer, type, at)) {
        write_bytes(writer, at, type->size, true);
    } else if (ctype_is_number(type)) {
        write_number(writer, type, at, NULL);
    } else if (type->kind == C_POINTER) {
        write_pointer(writer, pointer_load(at),
                      debug_target_of(library_info(writer->library), type));
    } else if (type->kind == C_STRUCT) {
        write_struct(writer, type, at);
    } else if (LDBL_MANT_DIG == 64 && type->size == 16 && strcmp(type->name, "long double") == 0) {
        char value[16] = {0};
        write_bytes(writer, memcpy(value, at, 10), sizeof value, false); // The rest is padding.
    } else if (type->kind != C_ARRAY) {
        write_bytes(writer, at, type->size, false);
    } else if (ctype_is_text(type)) {
        write_chars(writer, at, type->size);
    } else {
        json_open(writer->out, NULL, '[');
        for (size_t i = 0; i < type->count; i++) {
            write_value(writer, type->target, at + i * type->target->size);
        }
        json_close(writer->out, "]");
    }
}
