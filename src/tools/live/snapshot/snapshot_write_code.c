// What a snapshot says of the code: the layouts, defaults and names that a reload would need.
#include "tools/live/snapshot/snapshot_writer.h"

#include <string.h>

// A library's variable is of interest only once it has changed.
bool variable_is_written(const Library *library, const Symbol *symbol) {
    return !symbol->is_const &&
           (!symbol->is_opaque ||
            memcmp(symbol->address, library_initial(library, symbol), symbol->type->size) != 0);
}

enum { LEAST_UNWRITTEN = 1024 }; // Bytes of an initial value, if they are all zero.

typedef struct {
    Writer *writer;
    VEC(const CType *) all;
    GHashTable *numbers; // From 1.
    Plans *plans;
} Layouts;

// Each source file has its own copy of a type, and one will do.
static bool are_alike(Layouts *layouts, const CType *a, const CType *b) {
    if (!ctype_same(a, b) || a->is_to_const != b->is_to_const) {
        return false;
    }
    return a->target && b->target
               ? a->count == b->count && are_alike(layouts, a->target, b->target)
               : plan_for(layouts->plans, a, b)->same && plan_for(layouts->plans, b, a)->same &&
                     (*a->name || a->kind != C_STRUCT);
}

static uint32_t number_of(Layouts *layouts, const CType *type) {
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(layouts->numbers, type));
    for (uint32_t i = 0; !number && i < layouts->all.count; i++) {
        number = are_alike(layouts, type, layouts->all.items[i]) ? i + 1 : 0;
    }
    if (!number) {
        vec_push(layouts->all, type);
        number = layouts->all.count;
    }
    g_hash_table_insert(layouts->numbers, (void *)type, GUINT_TO_POINTER(number));
    return number - 1;
}

static void write_layout(Layouts *layouts, const char *key, const CType *type) {
    json_put_uint(layouts->writer->out, key, number_of(layouts, type));
}

static void write_type(Layouts *layouts, const Type *type, bool *written) {
    Writer *writer = layouts->writer;
    if (!type || written[type->id]) {
        return;
    }
    written[type->id] = true;
    write_type(layouts, type->base, written);
    write_item(writer);
    write_text(writer, "name", type->lost_name ? type->lost_name : type->c_name);
    write_text(writer, "base",
               !type->base             ? NULL
               : type->base->lost_name ? type->base->lost_name
                                       : type->base->c_name);
    write_flag(writer, "is_script", type->is_script);
    write_flag(writer, "is_gone", type->lost_name);
    write_flag(writer, "keep_on_reset", type->keep_on_reset);
    write_layout(layouts, "layout", writer->library->structs[type->id]);
    json_key(writer->out, "defaults");
    write_value(writer, writer->library->structs[type->id], type->defaults);
    json_close(writer->out, "}");
}

static void write_types(Layouts *layouts) {
    g_autofree bool *written = g_new0(bool, types_current()->by_id.count);
    write_list(layouts->writer, "types");
    for (NodeIndex index = 1; index < world->slots.count; index++) {
        for (uint32_t i = 0; node_at(index) && i < part_count(index); i++) {
            write_type(layouts, part_type(part_at(index, i)), written);
        }
    }
    json_close(layouts->writer->out, "]");
}

// A table that is pointed into has its rows written, by which they are found again.
static bool has_initial_value(const Writer *writer, const Symbol *symbol) {
    enum { LARGEST_TABLE = 256 << 10 };
    const CType *type = symbol->type;
    return type && !symbol->is_opaque &&
           (!symbol->is_const ||
            (g_hash_table_contains(writer->symbols, symbol) && type->kind == C_ARRAY &&
             !ctype_is_number(type->target) && type->size <= LARGEST_TABLE));
}

// An initial value may name more symbols, so those come first.
static void write_symbols(Layouts *layouts) {
    Writer *writer = layouts->writer;
    const Library *library = writer->library;
    write_list(writer, "initial_values");
    VEC_EACH (library_info(library)->symbols, symbol) {
        const char *initial =
            has_initial_value(writer, symbol) ? library_initial(library, symbol) : NULL;
        if (initial && !(initial == REGION_ZEROES && symbol->type->size >= LEAST_UNWRITTEN)) {
            write_item(writer);
            write_text(writer, "symbol", debug_symbol_key(symbol));
            json_key(writer->out, "value");
            write_value(writer, symbol->type, initial);
            json_close(writer->out, "}");
        }
    }
    json_close(writer->out, "]");
    write_list(writer, "symbols");
    VEC_EACH (library_info(library)->symbols, symbol) {
        if (g_hash_table_contains(writer->symbols, symbol)) {
            write_item(writer);
            write_text(writer, "name", symbol->name);
            write_text(writer, "scope", symbol->scope);
            write_text(writer, "file", symbol->file);
            write_flag(writer, "is_const", !variable_is_written(library, symbol));
            write_flag(writer, "is_opaque", symbol->is_opaque);
            write_flag(writer, "is_gone", symbol->is_gone);
            write_flag(writer, "starts_as_zero",
                       library_initial(library, symbol) == REGION_ZEROES &&
                           symbol->type->size >= LEAST_UNWRITTEN);
            if (symbol->type) {
                write_layout(layouts, "layout", symbol->type);
            }
            json_close(writer->out, "}");
        }
    }
    json_close(writer->out, "]");
}

// Memory of unclear type could hold any struct, so a restore must know them all.
static void write_structs(Layouts *layouts) {
    Writer *writer = layouts->writer;
    const DebugInfo *info = library_info(writer->library);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    VEC_EACH (world->events, event) {
        g_hash_table_add(names, (char *)event->name);
    }
    GList *keys = g_hash_table_get_keys(info->structs);
    g_autoptr(GList) sorted = g_list_sort(keys, (GCompareFunc)strcmp);
    write_list(writer, "structs");
    for (const GList *name = sorted; name; name = name->next) {
        const CType *type = debug_struct_named(info, name->data);
        bool is_plain = type && !ctype_is_part(type) &&
                        (writer->blocks.count || !g_str_has_prefix(name->data, "Lt"));
        if (is_plain || (type && g_hash_table_contains(names, name->data))) {
            write_item(writer);
            write_text(writer, "name", name->data);
            write_layout(layouts, "layout", type);
            json_close(writer->out, "}");
        }
    }
    json_close(writer->out, "]");
    write_list(writer, "block_layouts");
    VEC_EACH (writer->blocks, block) {
        (*block)->count ? write_layout(layouts, NULL, (*block)->type)
                        : json_put_raw(writer->out, NULL, "null");
    }
    json_close(writer->out, "]");
}

// An integer may stand for one of these.
static void write_enums(Layouts *layouts) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    write_list(layouts->writer, "enums");
    VEC_EACH (library_info(layouts->writer->library)->enums, each) {
        const char *first = (*each)->enumerators.count ? (*each)->enumerators.items->name : "LT_";
        if (!g_str_has_prefix(first, "LT_") && g_hash_table_add(seen, (char *)first)) {
            write_layout(layouts, NULL, *each);
        }
    }
    json_close(layouts->writer->out, "]");
}

// The offset of each in the scripts' heap, and what it has reserved. The engine's own have none.
static void write_block_places(Writer *writer) {
    write_list(writer, "block_places");
    VEC_EACH (writer->blocks, each) {
        const ScriptBlock *block = &(*each)->memory;
        if (!script_heap_contains(block->start)) {
            json_put_raw(writer->out, NULL, "null");
            continue;
        }
        json_open(writer->out, NULL, '[');
        json_put_int(writer->out, NULL, block->start - REGION_SCRIPT_HEAP);
        json_put_uint(writer->out, NULL, block->reserved);
        json_close(writer->out, "]");
    }
    json_close(writer->out, "]");
}

static void write_members(Layouts *layouts, const CType *type) {
    Writer *writer = layouts->writer;
    json_open(writer->out, "members", '[');
    VEC_EACH (type->members, member) {
        json_open(writer->out, NULL, '{');
        write_text(writer, "name", member->name);
        json_put_uint(writer->out, "offset", member->offset);
        write_layout(layouts, "layout", member->type);
        if (member->bits) {
            json_put_uint(writer->out, "first_bit", (uint64_t)member->first_bit);
            json_put_uint(writer->out, "bits", (uint64_t)member->bits);
        }
        json_close(writer->out, "}");
    }
    json_close(writer->out, "]");
}

// Writing one layout may find more.
static void write_layouts(Layouts *layouts) {
    Writer *writer = layouts->writer;
    write_list(writer, "layouts");
    for (uint32_t i = 0; i < layouts->all.count; i++) {
        const CType *type = layouts->all.items[i];
        write_item(writer);
        write_text(writer, "kind", ctype_kind_names[type->kind]);
        write_text(writer, "name", type->name);
        json_put_uint(writer->out, "size", type->size);
        write_flag(writer, "is_signed", type->is_signed);
        write_flag(writer, "is_char", type->is_char);
        write_flag(writer, "is_to_const", type->is_to_const);
        if (type->target) {
            write_layout(layouts, "target", debug_target_of(library_info(writer->library), type));
            json_put_uint(writer->out, "count", type->count);
        } else if (type->kind == C_STRUCT || type->kind == C_UNION) {
            write_members(layouts, type);
        } else if (type->kind == C_ENUM) {
            json_open(writer->out, "enumerators", '{');
            VEC_EACH (type->enumerators, enumerator) {
                json_put_int(writer->out, enumerator->name, enumerator->value);
            }
            json_close(writer->out, "}");
        }
        json_close(writer->out, "}");
    }
    json_close(writer->out, "]");
}

void write_code(Writer *writer) {
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(Plans) plans = plans_new();
    Layouts layouts = {writer, .numbers = numbers, .plans = plans};
    json_new_line(writer->out, 0);
    json_open(writer->out, "code", '{');
    write_types(&layouts);
    write_symbols(&layouts);
    write_structs(&layouts);
    write_enums(&layouts);
    write_block_places(writer);
    write_layouts(&layouts);
    json_close(writer->out, "}");
    vec_free(layouts.all);
}
