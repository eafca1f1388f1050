#include "tools/live/reflect/cursor.h"

#include "runtime/base/heap.h"
#include "tools/live/guard/script_heap.h"
#include "tools/live/reflect/scalar.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_TEXT = 1 << 20 };

Cursor cursor_at_part(const Library *library, NodeIndex node, uint32_t part) {
    Part found = *part_at(node, part);
    const CType *type = library->structs[found.type];
    return (Cursor){.at = part_data(&found),
                    .type = type,
                    .count = 1,
                    .end = (char *)part_data(&found) + type->size,
                    .node = node,
                    .part = found};
}

Cursor cursor_at_variable(const Symbol *variable) {
    char *at = variable->address;
    return (Cursor){.at = at,
                    .type = variable->type,
                    .count = 1,
                    .end = at + variable->type->size,
                    .is_const = variable->is_const};
}

static int compare_places(const void *a, const void *b) {
    return COMPARE((uintptr_t)((const Cursor *)a)->at, (uintptr_t)((const Cursor *)b)->at);
}

void memory_map_forget(MemoryMap *map) {
    vec_free(map->regions);
}

static void list_regions(MemoryMap *map) {
    SCOPED_VEC ScriptBlocks blocks = script_blocks_list();
    VEC_EACH (blocks, block) {
        vec_push(map->regions, (Cursor){.at = block->start, .end = block->start + block->size});
    }
    for (NodeIndex index = 1; index < world->slots.count; index++) {
        for (uint32_t part = 0; node_at(index) && part < part_count(index); part++) {
            vec_push(map->regions, cursor_at_part(map->library, index, part));
        }
    }
    vec_sort(map->regions, compare_places);
}

const Cursor *memory_map_region(MemoryMap *map, const void *address) {
    if (!heap_contains(address) && !script_heap_contains(address)) {
        return NULL;
    }
    if (!map->regions.count) {
        list_regions(map);
    }
    Cursor key = {.at = (char *)address + 1};
    uint32_t past = vec_lower_bound(map->regions, &key, compare_places);
    const Cursor *region = past ? &map->regions.items[past - 1] : NULL;
    return region && (const char *)address <= region->end ? region : NULL;
}

static Cursor inside(const Cursor *outer, const CMember *member) {
    Cursor inner = *outer;
    inner.at += member->offset;
    inner.type = member->type;
    inner.member = member;
    inner.count = 1;
    return inner;
}

// Whether a member's own members read as its struct's.
static bool is_seen_through(const CType *type, const CMember *member) {
    return member->name[0] == '#' ||
           (member == type->members.items && ctype_is_part(member->type) &&
            strcmp(member->type->name, "LtScript") != 0);
}

static bool find_member(Cursor *cursor, const char *name) {
    const CMember *own = ctype_member(cursor->type, name);
    if (own) {
        *cursor = inside(cursor, own);
        return true;
    }
    VEC_EACH (cursor->type->members, member) {
        Cursor inner = inside(cursor, member);
        if (is_seen_through(cursor->type, member) && find_member(&inner, name)) {
            *cursor = inner;
            return true;
        }
    }
    return false;
}

static bool find_exported(Cursor *cursor, const LtField *field) {
    const char *start = (char *)part_data(&cursor->part) +
                        (field->capacity_ ? field->count_offset_ : field->offset_);
    VEC_EACH (cursor->type->members, member) {
        Cursor inner = inside(cursor, member);
        bool is_it = field->capacity_ ? cursor_is_list(&inner) : inner.type->size == field->size_;
        if ((inner.at == start && is_it) || find_exported(&inner, field)) {
            *cursor = inner;
            return true;
        }
    }
    return false;
}

bool cursor_member(Cursor *cursor, const char *name) {
    if (find_member(cursor, name)) {
        return true;
    }
    bool is_whole = cursor->node && cursor->at == part_data(&cursor->part);
    const Field *field = is_whole ? type_field(part_type(&cursor->part), name, false) : NULL;
    return field && strcmp(field->info->name, name) == 0 && find_exported(cursor, field->info);
}

void cursor_list_members(const Cursor *cursor, GPtrArray *names) {
    VEC_EACH (cursor->type->members, member) {
        bool is_engines =
            (g_str_has_prefix(cursor->type->name, "Lt") && g_str_has_suffix(member->name, "_")) ||
            strcmp(member->type->name, "LtScript") == 0;
        if (is_seen_through(cursor->type, member)) {
            Cursor inner = inside(cursor, member);
            cursor_list_members(&inner, names);
        } else if (!is_engines &&
                   !g_ptr_array_find_with_equal_func(names, member->name, g_str_equal, NULL)) {
            g_ptr_array_add(names, (char *)member->name);
        }
    }
}

bool cursor_is_list(const Cursor *cursor) {
    const CType *type = cursor->type;
    const CMember *members = type->members.items;
    return type->kind == C_STRUCT && !*type->name && type->members.count == 2 &&
           strcmp(members[0].name, "count") == 0 && members[0].type->kind == C_INTEGER &&
           strcmp(members[1].name, "items") == 0 && members[1].type->kind == C_ARRAY;
}

bool cursor_has_items(const Cursor *cursor) {
    return cursor->count > 1 || cursor->type->kind == C_ARRAY || cursor_is_list(cursor);
}

size_t cursor_length(const Cursor *cursor) {
    const CType *type = cursor->type;
    if (cursor->count == 1 && cursor_is_list(cursor)) {
        const CMember *members = type->members.items;
        long double count = scalar_load(members[0].type, cursor->at, members);
        return (size_t)CLAMP(count, 0, members[1].type->count);
    }
    if (cursor->count > 1 || type->kind != C_ARRAY) {
        return cursor->count;
    }
    // A flexible array goes on to the end of its block.
    return type->count ? type->count
                       : (size_t)(cursor->end - cursor->at) / MAX(type->target->size, 1);
}

bool cursor_item(Cursor *cursor, size_t index) {
    if (index >= cursor_length(cursor)) {
        return false;
    }
    if (cursor->count == 1 && cursor_is_list(cursor)) {
        find_member(cursor, "items");
    }
    if (cursor->count == 1 && cursor->type->kind == C_ARRAY) {
        cursor->type = cursor->type->target;
    }
    cursor->at += index * cursor->type->size;
    cursor->member = NULL;
    cursor->count = 1;
    return true;
}

bool cursor_follow(Cursor *cursor, MemoryMap *map) {
    const Library *library = map->library;
    const CType *target = debug_target_of(library_info(library), cursor->type);
    char *address = pointer_load(cursor->at);
    const Cursor *block = memory_map_region(map, address);
    const Symbol *symbol = library_symbol_at(library, address);
    if (!target->size ||
        (!block && !(symbol && symbol->type && !(symbol->is_opaque && symbol->is_const)))) {
        return false;
    }
    Cursor found = block ? *block : cursor_at_variable(symbol);
    size_t room = (size_t)(found.end - address);
    if (room < target->size) {
        return false;
    }
    const CMember *last =
        target->members.count ? &target->members.items[target->members.count - 1] : NULL;
    bool is_flexible = last && !last->type->size;
    bool is_array = found.type
                        ? found.type->kind == C_ARRAY && ctype_same(found.type->target, target)
                        : address == found.at && room % target->size == 0 && !is_flexible;
    found.at = address;
    found.type = target;
    found.count = is_array ? room / target->size : 1;
    *cursor = found;
    return true;
}

const Field *cursor_field(const Cursor *cursor) {
    if (!cursor->node) {
        return NULL;
    }
    size_t offset = (size_t)(cursor->at - (char *)part_data(&cursor->part));
    const Field *found = NULL;
    VEC_EACH (part_type(&cursor->part)->fields, field) {
        const LtField *info = field->info;
        bool is_within = offset - info->offset_ < (size_t)info->size_ * MAX(info->capacity_, 1);
        if (is_within || (info->capacity_ && offset == info->count_offset_)) {
            found = field;
        }
    }
    return found;
}

// The kernel does the reading, so that a bad address is an error and not a crash.
char *text_at(const char *address) {
    static int memory = -1;
    memory = memory < 0 ? open("/proc/self/mem", O_RDONLY | O_CLOEXEC) : memory;
    g_autoptr(GString) text = g_string_new(NULL);
    char piece[256];
    for (size_t length = sizeof piece; length == sizeof piece && text->len < LONGEST_TEXT;) {
        ssize_t count = pread(memory, piece, sizeof piece, (off_t)(uintptr_t)(address + text->len));
        if (count <= 0) {
            return NULL;
        }
        length = strnlen(piece, (size_t)count);
        g_string_append_len(text, piece, (gssize)length);
    }
    return g_strdup(text->str);
}
