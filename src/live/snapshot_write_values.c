// C values as JSON. A pointer is written as the thing that it leads to, and an offset.
#include "live/snapshot_writer.h"

#include "core/heap.h"
#include "live/scalar.h"
#include "project/json.h"

#include <dlfcn.h>
#include <float.h>
#include <string.h>

static void write_comma(const Writer *writer) {
    GString *out = writer->out;
    if (!strchr("[{", out->str[out->len - 1])) {
        g_string_append_c(out, ',');
    }
}

void write_key(Writer *writer, const char *key) {
    write_comma(writer);
    g_string_append_c(writer->out, '"');
    g_string_append(writer->out, key);
    g_string_append(writer->out, "\":");
}

void write_item(Writer *writer, const char *format, ...) {
    write_comma(writer);
    g_string_append(writer->out, "\n  ");
    va_list args;
    va_start(args, format);
    g_string_append_vprintf(writer->out, format, args);
    va_end(args);
}

void write_text(Writer *writer, const char *key, const char *text) {
    if (text) {
        write_key(writer, key);
        json_add_string(writer->out, text);
    }
}

void write_whole(Writer *writer, const char *key, uint64_t number) {
    write_key(writer, key);
    g_string_append_printf(writer->out, "%" G_GUINT64_FORMAT, number);
}

void write_flag(Writer *writer, const char *key, bool flag) {
    if (flag) {
        write_key(writer, key);
        g_string_append(writer->out, "true");
    }
}

void write_list(Writer *writer, const char *key) {
    write_comma(writer);
    g_string_append_printf(writer->out, "\n\"%s\":[", key);
}

void write_end(Writer *writer, char bracket) {
    g_string_append_c(writer->out, bracket);
}

static void write_hex(Writer *writer, const char *at, size_t size) {
    write_key(writer, "bytes");
    g_string_append_c(writer->out, '"');
    for (size_t i = 0; i < 2 * size; i++) {
        g_string_append_c(writer->out, "0123456789abcdef"[(at[i / 2] >> (i % 2 ? 0 : 4)) & 15]);
    }
    g_string_append_c(writer->out, '"');
}

static void write_string(Writer *writer, const char *text) {
    if (g_utf8_validate(text, -1, NULL)) {
        json_add_string(writer->out, text);
    } else {
        write_end(writer, '{');
        write_hex(writer, text, strlen(text));
        write_end(writer, '}');
    }
}

static bool write_block_pointer(Writer *writer, const char *start) {
    const SurveyedBlock *block = survey_block_at(&writer->survey, start);
    if (block && !g_hash_table_contains(writer->block_numbers, start)) {
        vec_push(writer->blocks, block);
        g_hash_table_insert(writer->block_numbers, (char *)start,
                            GUINT_TO_POINTER(writer->blocks.count));
    }
    if (block) {
        write_end(writer, '{');
        write_whole(writer, "block",
                    GPOINTER_TO_UINT(g_hash_table_lookup(writer->block_numbers, start)) - 1);
    }
    return block;
}

// False if it leads to no node, block, variable or function.
static bool write_place(Writer *writer, const char *pointer, const CType *target) {
    const Library *library = writer->library;
    const Cursor *region = atlas_region(&writer->atlas, pointer);
    const Symbol *symbol = library_symbol_at(library, pointer);
    const Symbol *before = target->is_char ? NULL : library_symbol_at(library, pointer - 1);
    if (before && before->type &&
        (!symbol || (symbol->type && !ctype_starts_with(symbol->type, target) &&
                     ctype_starts_with(before->type, target)))) {
        symbol = before; // It is just past an array.
    }
    if (region && region->node) {
        write_end(writer, '{');
        write_whole(writer, "node", region->node);
        for (uint32_t i = 1; i < part_count(region->node); i++) {
            if (part_at(region->node, i)->data == region->at) {
                write_whole(writer, "part", i);
            }
        }
    } else if (symbol) {
        g_hash_table_add(writer->symbols, (void *)symbol);
        write_end(writer, '{');
        write_text(writer, "symbol", debug_symbol_key(symbol));
    } else if (!region || !write_block_pointer(writer, region->at)) {
        return false;
    }
    const char *start = symbol ? library->base + symbol->address : region->at;
    if (pointer != start) {
        write_whole(writer, "offset", (uint64_t)(pointer - start));
    }
    write_end(writer, '}');
    return true;
}

static void write_unnamed(Writer *writer, const void *pointer) {
    if (!g_hash_table_contains(writer->unnamed, pointer)) {
        guint number = MIN(g_hash_table_size(writer->unnamed) + 1, SNAPSHOT_MOST_UNNAMED);
        g_hash_table_insert(writer->unnamed, (void *)pointer, GUINT_TO_POINTER(number));
    }
    write_end(writer, '{');
    write_whole(writer, "unnamed", GPOINTER_TO_UINT(g_hash_table_lookup(writer->unnamed, pointer)));
    write_end(writer, '}');
}

// The name of a function that the engine gives to scripts, or NULL.
static const char *engine_function(const void *pointer) {
    Dl_info info;
    return dladdr(pointer, &info) && info.dli_saddr == pointer &&
                   snapshot_names_engine(info.dli_sname)
               ? info.dli_sname
               : NULL;
}

void write_pointer(Writer *writer, const void *pointer, const CType *target) {
    intptr_t number = (intptr_t)pointer;
    if (number <= UINT32_MAX) { // Nothing lies there, so it is a number that has been cast.
        number ? g_string_append_printf(writer->out, "{\"number\":%td}", number)
               : (void)g_string_append(writer->out, "null");
        return;
    }
    if (write_place(writer, pointer, target)) {
        return;
    }
    bool is_text = target->is_char || text_is_interned(pointer);
    g_autofree char *text = is_text ? text_at(pointer) : NULL;
    if (text) {
        write_string(writer, text);
    } else if (library_contains(writer->library, pointer)) {
        write_unnamed(writer, pointer);
    } else if (!heap_contains(pointer) && engine_function(pointer)) {
        g_string_append_printf(writer->out, "{\"engine\":\"%s\"}", engine_function(pointer));
    } else {
        g_string_append(writer->out, "null");
        writer->lost_pointers++;
    }
}

// Memory of no known type. No number or text looks like an address in the game, so what does is
// one.
void write_bytes(Writer *writer, const char *at, size_t size) {
    static const CType character = {.kind = C_INTEGER, .is_char = true, .name = "char"};
    static const CType code = {.kind = C_FUNCTION, .name = ""};
    g_autofree char *plain = g_memdup2(at, size);
    write_end(writer, '{');
    write_key(writer, "pointers");
    write_end(writer, '[');
    for (size_t offset = -(uintptr_t)at % sizeof(void *); offset + sizeof(void *) <= size;
         offset += sizeof(void *)) {
        const void *word = pointer_load(at + offset);
        bool is_engines = (intptr_t)word > UINT32_MAX && (intptr_t)word < INT64_C(1) << 47 &&
                          !heap_contains(word) && engine_function(word);
        if ((uintptr_t)word - (uintptr_t)heap_start() <= heap_used() ||
            library_contains(writer->library, word) || text_is_interned(word) || is_engines) {
            write_comma(writer);
            g_string_append_printf(writer->out, "[%zu,", offset);
            write_pointer(writer, word, is_engines ? &code : &character);
            write_end(writer, ']');
            memset(plain + offset, 0, sizeof word);
        }
    }
    write_end(writer, ']');
    write_hex(writer, plain, size);
    write_end(writer, '}');
}

static void write_number(Writer *writer, const CType *type, const char *at, const CMember *member) {
    GString *out = writer->out;
    long double number = scalar_load(type, at, member);
    const char *name = scalar_enumerator(type, number);
    if (name) {
        json_add_string(out, name);
    } else if (type->kind == C_BOOL) {
        g_string_append(out, number != 0 ? "true" : "false");
    } else if (!isfinite(number)) {
        g_string_append(out, isnan(number) ? "\"nan\"" : number > 0 ? "\"inf\"" : "\"-inf\"");
    } else if (number == 0) {
        g_string_append(out, signbit(number) ? "-0.0" : "0");
    } else if (type->kind == C_FLOAT && (number != truncl(number) || fabsl(number) > 1e7)) {
        json_add_number(out, (double)number, type->size == sizeof(float));
    } else if (number > INT64_MAX) {
        g_string_append_printf(out, "\"%" G_GUINT64_FORMAT "\"", (uint64_t)number);
    } else {
        g_string_append_printf(out, "%" G_GINT64_FORMAT, (int64_t)number);
    }
}

static void write_chars(Writer *writer, const char *at, size_t size) {
    size_t length = strnlen(at, size), used = size;
    while (used > length && !at[used - 1]) {
        used--;
    }
    g_autofree char *text = g_strndup(at, length);
    if (used == length && g_utf8_validate(text, -1, NULL)) {
        json_add_string(writer->out, text);
    } else {
        write_bytes(writer, at, size);
    }
}

static void write_struct(Writer *writer, const CType *type, const char *at) {
    write_end(writer, '{');
    VEC_EACH (type->members, member) {
        if (at == writer->part && ctype_is_link(type, member)) {
            continue;
        }
        write_key(writer, member->name);
        member->bits ? write_number(writer, member->type, at + member->offset, member)
                     : write_value(writer, member->type, at + member->offset);
    }
    write_end(writer, '}');
}

void write_value(Writer *writer, const CType *type, const char *at) {
    if (ctype_is_number(type)) {
        write_number(writer, type, at, NULL);
    } else if (type->kind == C_POINTER) {
        write_pointer(writer, pointer_load(at), type->target);
    } else if (type->kind == C_STRUCT) {
        write_struct(writer, type, at);
    } else if (LDBL_MANT_DIG == 64 && type->size == 16 && strcmp(type->name, "long double") == 0) {
        char value[16] = {0};
        write_bytes(writer, memcpy(value, at, 10), sizeof value); // The rest is padding.
    } else if (type->kind != C_ARRAY) {
        write_bytes(writer, at, type->size);
    } else if (ctype_is_text(type)) {
        write_chars(writer, at, type->size);
    } else {
        write_end(writer, '[');
        for (size_t i = 0; i < type->count; i++) {
            write_comma(writer);
            write_value(writer, type->target, at + i * type->target->size);
        }
        write_end(writer, ']');
    }
}
