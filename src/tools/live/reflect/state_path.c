#include "tools/live/reflect/state_path.h"
#include "tools/live/reflect/scalar.h"

#include <string.h>

bool cursor_take_key(Cursor *cursor, const Library *library, bool is_node, const char *key) {
    for (uint32_t part = 1; is_node && part < part_count(cursor->node); part++) {
        if (strcmp(part_type(part_at(cursor->node, part))->name, key) == 0) {
            *cursor = cursor_at_part(library, cursor->node, part);
            return true;
        }
    }
    guint64 index = 0;
    return g_ascii_isdigit(*key) && g_ascii_string_to_unsigned(key, 10, 0, SIZE_MAX, &index, NULL)
               ? !is_node && cursor_item(cursor, index)
               : cursor_member(cursor, key);
}

static bool find_start(const StatePath *path, const Library *library, Cursor *cursor) {
    if (!path->variable) {
        bool is_alive = lt_ref_get(path->node) != NULL;
        *cursor = is_alive ? cursor_at_part(library, path->node.index, 0) : (Cursor){0};
        return is_alive;
    }
    const Symbol *symbol = vec_find(library_info(library)->symbols, each,
                                    each->id + 1 == path->variable && each->type && !each->is_gone);
    *cursor = symbol ? cursor_at_variable(symbol) : (Cursor){0};
    return symbol != NULL;
}

bool state_path_follow(const StatePath *path, const Library *library, Cursor *cursor,
                       PathLinks *links) {
    MemoryMap map = {.library = library};
    bool is_found = find_start(path, library, cursor);
    for (uint32_t i = 0; is_found && i < path->keys.count; i++) {
        bool is_pointer = cursor->count == 1 && cursor->type->kind == C_POINTER;
        if (is_pointer && links) {
            vec_push(*links, (PathLink){cursor->at, pointer_load(cursor->at)});
        }
        is_found = (!is_pointer || cursor_follow(cursor, &map)) &&
                   cursor_take_key(cursor, library, !i && !path->variable, path->keys.items[i]);
    }
    memory_map_forget(&map);
    return is_found;
}

bool state_path_find(const StatePath *path, const Library *library, Cursor *cursor) {
    return state_path_follow(path, library, cursor, NULL);
}
