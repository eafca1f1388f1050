#include "tools/live/reflect/placeholder.h"

#include "runtime/base/heap.h"

#include <string.h>

static void *own(Library *library, const void *value, size_t size) {
    return library_own(library, g_memdup2(value, size));
}

static void keep_info(Library *library, const DebugInfo *info) {
    if (!g_ptr_array_find(library->infos, info, NULL)) {
        g_ptr_array_add(library->infos, debug_info_ref((DebugInfo *)info));
    }
}

// The old struct's own members, behind what its base has become.
static const CType *rebuild_struct(Library *to, const CType *old, const CType *base) {
    CType *type = own(to, old, sizeof *old);
    CMember *members = own(to, old->members.items, old->members.count * sizeof *members);
    type->is_copy = true;
    type->members.items = members;
    size_t shift = base->size > members[0].type->size ? base->size - members[0].type->size : 0;
    shift += -shift % HEAP_ALIGNMENT;
    members[0].type = base;
    for (uint32_t i = 1; i < old->members.count; i++) {
        members[i].offset += shift;
    }
    type->size += shift;
    return type;
}

const Type *placeholder_or_heir(Library *to, const Library *from, const Type *type) {
    const Type *heir = types_by_id(to->types, type->id);
    if (heir) {
        return heir;
    }
    const Type *base = type->base ? placeholder_or_heir(to, from, type->base) : NULL;
    const CType *layout = rebuild_struct(
        to, from->structs[type->id],
        base ? to->structs[base->id] : debug_struct_named(debug_info_of_api(), "LtScript"));
    Type *placeholder = own(to, base ? base : &(Type){.is_script = true}, sizeof *placeholder);
    placeholder->lost_name = type->lost_name ? type->lost_name : type->c_name;
    placeholder->c_name = lt_intern("%s (gone)", placeholder->lost_name);
    placeholder->name = base ? base->name : placeholder->c_name;
    placeholder->id = type->id;
    placeholder->base = base;
    placeholder->built_in = false;
    placeholder->keep_on_reset |= type->keep_on_reset;
    LtTypeDeclaration declaration = {.size = layout->size, .alignment = HEAP_ALIGNMENT};
    placeholder->declaration = own(to, &declaration, sizeof declaration);
    placeholder->defaults = library_own(to, g_malloc0(layout->size));
    if (base) {
        memcpy(placeholder->defaults, base->defaults, base->declaration->size);
    }
    library_add_type(to, placeholder, layout);
    // The members' own types are still those that an earlier library was built with.
    for (guint i = 0; i < from->infos->len; i++) {
        keep_info(to, from->infos->pdata[i]);
    }
    if (!type->lost_name || !from->program) {
        keep_info(to, library_info(from));
    }
    return placeholder;
}
