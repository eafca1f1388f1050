#include "tools/live/guard/heap_damage.h"

#include "runtime/world/world.h"
#include "tools/live/guard/allocation_sites.h"
#include "tools/live/reflect/scalar.h"

#include <string.h>

// The way to a pointer into the block, as ".items" or "", or NULL.
static const char *path_to_pointer(const CType *type, const char *at, const ScriptBlock *block) {
    if (type->kind == C_POINTER) {
        return (uintptr_t)pointer_load(at) - (uintptr_t)block->start <= block->size ? "" : NULL;
    }
    const char *path = NULL;
    bool has_items = type->kind == C_ARRAY && !ctype_is_number(type->target);
    for (size_t i = 0; has_items && i < type->count; i++) {
        if ((path = path_to_pointer(type->target, at + i * type->target->size, block))) {
            return lt_intern("[%zu]%s", i, path);
        }
    }
    VEC_EACH (type->members, member) {
        if ((path = path_to_pointer(member->type, at + member->offset, block))) {
            return member->name[0] == '#' ? path : lt_intern(".%s%s", member->name, path);
        }
    }
    return NULL;
}

static const char *name_of(const Library *library, const ScriptBlock *block) {
    const char *path = NULL;
    VEC_EACH (library_info(library)->symbols, symbol) {
        if (!symbol->is_const && (path = path_to_pointer(symbol->type, symbol->address, block))) {
            return lt_intern("%s%s", symbol->name, path);
        }
    }
    for (NodeIndex index = 1; world && index < world->slots.count; index++) {
        for (uint32_t i = 0; node_at(index) && i < part_count(index); i++) {
            const Part *part = part_at(index, i);
            if ((path = path_to_pointer(library->structs[part->type], part_data(part), block))) {
                return lt_intern("%s%s", part_type(part)->name, path);
            }
        }
    }
    return NULL;
}

typedef struct {
    const Library *library;
    const ScriptBlock *block;
    const char *name;
} Search;

static void search(void *user) {
    Search *wanted = user;
    wanted->name = name_of(wanted->library, wanted->block);
}

HeapDamage heap_damage_find(const Library *library, Fault *fault) {
    static const char *const verbs[] = {[DAMAGE_AFTER] = "past the end of the",
                                        [DAMAGE_BEFORE] = "before the start of the",
                                        [DAMAGE_FREED] = "to the freed"};
    HeapDamage damage = script_heap_check();
    if (!damage.kind) {
        return damage;
    }
    Search wanted = {library, &damage.block, NULL};
    fault_free(fault);
    guard_run(library, search, &wanted, fault); // The world may be in ruins.
    fault_free(fault);
    SiteReport site = allocation_site_report(damage.block.site);
    GString *text = g_string_new(NULL);
    if (site.file) {
        g_string_printf(text, "%s:%d:1: ", site.file, site.line);
    }
    *fault = (Fault){NULL, site.file, site.line, g_string_append(text, "error: ")->len};
    g_string_append_printf(text, "a write %s block of %zu bytes", verbs[damage.kind],
                           damage.block.size);
    if (wanted.name) {
        g_string_append_printf(text, " behind %s", wanted.name);
    }
    if (site.file) {
        g_string_append_printf(text, " (allocated at %s:%d)", site.file, site.line);
    }
    if (site.change && damage.kind == DAMAGE_AFTER) {
        g_string_append_printf(text,
                               *site.change
                                   ? "\n  %s since it was allocated; if that sizes it, "
                                     "`reload --replay` makes it again and loses nothing"
                                   : "\n  %sthe code has changed since it was allocated; if "
                                     "its size has, `reload --replay` makes it again",
                               site.change);
    }
    fault->text = g_string_free(text, FALSE);
    return damage;
}

static bool has_happened(const void *damage) {
    return script_heap_has_damage(damage);
}

void heap_damage_trace(const Library *library, const HeapDamage *damage, void (*run)(void *user),
                       void *user, Fault *fault) {
    const char *cause = fault->text + fault->cause;
    size_t length = strcspn(cause, "\n");
    g_autofree char *first_line = g_strndup(cause, length);
    Watch watch = {damage->where, has_happened, (void *)damage, .cause = first_line};
    g_auto(Fault) traced = {0};
    if (guard_watch(library, &watch, run, user, &traced)) {
        char *text = g_strconcat(traced.text, cause + length, NULL);
        fault_free(fault);
        *fault = traced;
        fault->text = text;
    }
}
