// A stand-in for the library that a snapshot was taken with: its layouts, types and symbols, and
// memory for its variables, but no code. Everything that a migration relies on is checked here.
#include "tools/live/snapshot/snapshot_reader.h"

#include "runtime/base/heap.h"

#include <string.h>

enum { LARGEST = 1 << 30, DEEPEST = 64, MOST_TYPES = 20000 };

const CType *read_layout(Reader *reader, const Syntax *number) {
    static CType nothing = {.kind = C_VOID, .name = ""};
    uint64_t index = json_whole(&reader->json, number, UINT32_MAX);
    if (index >= reader->layouts.count) {
        json_refuse(&reader->json, number, "there is no such layout");
    }
    return json_ok(&reader->json) ? reader->layouts.items[index] : &nothing;
}

static const CType *layout_in(Reader *reader, const Syntax *table, const char *key) {
    return read_layout(reader, json_get(&reader->json, table, key));
}

static void read_members(Reader *reader, const Syntax *table, CType *type) {
    JsonReader *json = &reader->json;
    JSON_EACH (json, json_get(json, table, "members"), item) {
        CMember member = {json_get_text(json, item, "name"), layout_in(reader, item, "layout"),
                          json_get_whole(json, item, "offset", type->size), 0, 0};
        if (json_find(item, "bits")) {
            member.first_bit = (int)json_get_whole(json, item, "first_bit", 7);
            member.bits = (int)json_get_whole(json, item, "bits", 64);
        }
        vec_push(type->members, member);
    }
}

static void read_one_layout(Reader *reader, const Syntax *table, CType *type) {
    JsonReader *json = &reader->json;
    type->kind = json_choice(json, json_get(json, table, "kind"), ctype_kind_names);
    type->name = json_get_text(json, table, "name");
    type->size = json_get_whole(json, table, "size", LARGEST);
    type->is_signed = json_get_flag(json, table, "is_signed");
    type->is_char = json_get_flag(json, table, "is_char");
    type->is_to_const = json_get_flag(json, table, "is_to_const");
    if (type->kind == C_POINTER || type->kind == C_ARRAY) {
        type->target = layout_in(reader, table, "target");
        type->count = json_get_whole(json, table, "count", LARGEST);
    } else if (type->kind == C_STRUCT || type->kind == C_UNION) {
        read_members(reader, table, type);
    } else if (type->kind == C_ENUM) {
        for (const Syntax *item =
                 json_first(json, json_get(json, table, "enumerators"), SYNTAX_TABLE);
             item && json_ok(json); item = item->next) {
            json_number(json, item);
            vec_push(type->enumerators, (CEnumerator){text_intern(item->key), item->integer});
        }
    }
}

// Whether its parts lie inside it, and it is not one of them.
static bool is_sound(const CType *type, GHashTable *checked, int depth) {
    if (g_hash_table_contains(checked, type)) {
        return true;
    }
    size_t size = type->size;
    bool sound = depth < DEEPEST && (!type->is_char || size == 1);
    if (ctype_is_number(type)) {
        sound &= size == 8 || size == 4 || (type->kind != C_FLOAT && (size == 2 || size == 1));
    } else if (type->kind == C_POINTER) {
        sound &= size == sizeof(void *);
    } else if (type->kind == C_ARRAY) {
        sound = sound && size == type->count * type->target->size &&
                is_sound(type->target, checked, depth + 1);
    }
    VEC_EACH (type->members, member) {
        size_t span =
            member->bits ? (size_t)(member->first_bit + member->bits + 7) / 8 : member->type->size;
        sound =
            sound && member->offset + span <= size &&
            (!member->bits || (ctype_is_number(member->type) && member->type->kind != C_FLOAT)) &&
            is_sound(member->type, checked, depth + 1);
    }
    return sound && g_hash_table_add(checked, (void *)type);
}

static void read_layouts(Reader *reader, const Syntax *list) {
    JsonReader *json = &reader->json;
    JSON_EACH (json, list, item) {
        vec_push(reader->layouts, debug_unit_add(&reader->library->info->own, (CType){.name = ""}));
    }
    uint32_t index = 0;
    JSON_EACH (json, list, item) {
        read_one_layout(reader, item, reader->layouts.items[index++]);
    }
    g_autoptr(GHashTable) checked = g_hash_table_new(NULL, NULL);
    index = 0;
    JSON_EACH (json, list, item) {
        if (!is_sound(reader->layouts.items[index++], checked, 0)) {
            json_refuse(json, item, "no C type can have this layout");
        }
    }
}

static void read_symbols(Reader *reader, const Syntax *list) {
    JsonReader *json = &reader->json;
    Library *library = reader->library;
    DebugInfo *info = library->info;
    size_t size = SNAPSHOT_MOST_UNNAMED + HEAP_ALIGNMENT;
    JSON_EACH (json, list, item) {
        Symbol symbol = {json_get_text(json, item, "name"),
                         json_get_text(json, item, "scope"),
                         json_get_text(json, item, "file"),
                         (char *)size,
                         json_find(item, "layout") ? layout_in(reader, item, "layout") : NULL,
                         .is_const =
                             json_get_flag(json, item, "is_const") || !json_find(item, "layout"),
                         .is_opaque = json_get_flag(json, item, "is_opaque"),
                         .is_gone = json_get_flag(json, item, "is_gone")};
        if (symbol.type && json_get_flag(json, item, "starts_as_zero")) {
            symbol.initial = image_zeroes(symbol.type->size);
        }
        size += align_up((symbol.type ? symbol.type->size : 0) + 1, HEAP_ALIGNMENT);
        if (size > LARGEST) {
            json_refuse(json, item, "its variables are over 1 GiB");
        }
        vec_push(info->symbols, symbol);
    }
    size = json_ok(json) ? size : 1;
    library->memory = (Extent){library_own(library, g_malloc0(size)), size};
    VEC_EACH (info->symbols, symbol) {
        symbol->address = library->memory.start + (uintptr_t)symbol->address % size;
    }
    debug_info_index(info);
    VEC_EACH (info->symbols, symbol) {
        g_hash_table_insert(reader->symbols, (char *)debug_symbol_key(symbol), symbol);
    }
}

static void read_type(Reader *reader, const Syntax *table) {
    JsonReader *json = &reader->json;
    Library *library = reader->library;
    const char *base = json_get_optional(json, table, "base");
    const CType *layout = layout_in(reader, table, "layout");
    Type *type = library_own(library, g_new0(Type, 1));
    type->c_name = json_get_text(json, table, "name");
    type->name = text_intern(type->c_name + (g_str_has_prefix(type->c_name, "Lt") ? 2 : 0));
    type->lost_name = json_get_flag(json, table, "is_gone") ? type->c_name : NULL;
    type->is_script = json_get_flag(json, table, "is_script");
    type->keep_on_reset = json_get_flag(json, table, "keep_on_reset");
    type->base = g_hash_table_lookup(reader->types, base);
    const CMember *first = layout->kind == C_STRUCT ? layout->members.items : NULL;
    bool is_top = type->is_script ? !base && first && strcmp(first->type->name, "LtScript") == 0 &&
                                        first->type->size == sizeof(LtScript)
                                  : !base && first && strcmp(type->c_name, "LtNode") == 0;
    bool is_built_on = type->base && !type->is_script && !type->base->is_script && first &&
                       ctype_same(first->type, library->structs[type->base->id]) &&
                       (!type->base->base || first->type->members.count);
    if (!(is_top || is_built_on) || first->offset ||
        g_hash_table_contains(reader->types, type->c_name) ||
        g_hash_table_size(reader->types) == MOST_TYPES) {
        json_refuse(json, table, "%s does not start with its base", type->c_name);
        return;
    }
    type->id = type_id_for(type->c_name, type->is_script);
    type->defaults = library_own(library, g_malloc0(layout->size));
    library_add_type(library, type, layout);
    g_hash_table_insert(reader->types, (char *)type->c_name, type);
}

void read_code(Reader *reader, const Syntax *code) {
    JsonReader *json = &reader->json;
    reader->library = library_new();
    reader->library->info = debug_info_new();
    reader->library->types = g_new0(TypeTable, 1);
    read_layouts(reader, json_get(json, code, "layouts"));
    JSON_EACH (json, json_get(json, code, "structs"), item) {
        debug_name_struct(reader->library->info, json_get_text(json, item, "name"),
                          layout_in(reader, item, "layout"));
    }
    if (json_find(code, "enums")) {
        JSON_EACH (json, json_find(code, "enums"), item) {
            vec_push(reader->library->info->enums, read_layout(reader, item));
        }
    }
    read_symbols(reader, json_get(json, code, "symbols"));
    JSON_EACH (json, json_get(json, code, "types"), item) {
        read_type(reader, item);
    }
}

void read_code_values(Reader *reader, const Syntax *code) {
    JsonReader *json = &reader->json;
    const Library *library = reader->library;
    JSON_EACH (json, json_get(json, code, "types"), item) {
        const Type *type = g_hash_table_lookup(reader->types, json_get_text(json, item, "name"));
        read_value(reader, json_get(json, item, "defaults"), library->structs[type->id],
                   type->defaults);
    }
    JSON_EACH (json, json_get(json, code, "initial_values"), item) {
        Symbol *symbol = (Symbol *)read_symbol(reader, item);
        if (symbol && symbol->type && !symbol->initial) {
            char *initial = library_own(reader->library, g_malloc0(symbol->type->size + 1));
            read_value(reader, json_get(json, item, "value"), symbol->type, initial);
            symbol->initial = initial;
        }
    }
}
