#include "tools/live/past/call_name.h"

#include "runtime/base/heap.h"
#include "runtime/world/world.h"

const Type *call_type(const void *self) {
    NodeIndex index = heap_contains(self) ? lt_node((void *)self)->index_ : 0;
    for (uint32_t i = 0; index && i < part_count(index); i++) {
        if (part_data(part_at(index, i)) == self) {
            return part_type(part_at(index, i));
        }
    }
    return NULL;
}

const char *call_name(const Library *library, const Type *type, HookFn fn) {
    static const char *const names[HOOK_COUNT] = {"setup", "ready", "update",  "enter",   "leave",
                                                  "hit",   "draw",  "destroy", "validate"};
    for (Hook hook = 0; type && hook < HOOK_COUNT; hook++) {
        for (int level = 0; level < type->hooks[hook].count; level++) {
            if (type->hooks[hook].fns[level] != fn) {
                continue;
            }
            while (type->base && type->base->hooks[hook].count > level) {
                type = type->base;
            }
            return lt_intern("%s.%s", type->name, names[hook]);
        }
    }
    const Symbol *symbol = library_symbol_at(library, (const void *)fn);
    return lt_intern("%s%s%s", type ? type->name : "", type ? "." : "",
                     symbol ? symbol->name : "callback");
}
