// What a node is, given the components that it is an instance of.
#include "tools/project/files.h"
#include "tools/project/listing.h"
#include "tools/scene/open/open_scene_parts.h"

#include <string.h>

DocumentRole sheet_role(const Project *project, bool is_component) {
    return (DocumentRole){.is_component = is_component,
                          .flat_kind = is_component ? project->component_kind : project->root_kind};
}

static const char *find_file(Sheet *sheet, const char *name) {
    const Folders *more = &sheet->project->component_folders;
    if (!sheet->component_files) {
        sheet->component_files = g_ptr_array_new_with_free_func(g_free);
        for (int i = 0; i <= more->count; i++) {
            g_autofree char *folder =
                project_path(sheet->project, i ? more->items[i - 1] : "components");
            files_list(folder, sheet->component_files, NULL);
        }
    }
    const char *found = NULL, *folded = listing_fold(name);
    for (guint i = 0; i < sheet->component_files->len; i++) {
        const char *path = sheet->component_files->pdata[i], *own = listing_name(path);
        if (syntax_spelling_of(path, &(Spelling){0}) &&
            (strcmp(own, name) == 0 || (!found && listing_fold(own) == folded))) {
            found = listing_absolute(path);
        }
    }
    return found;
}

static void component_free(void *component) {
    document_free(((Component *)component)->document);
    g_free(component);
}

const Component *sheet_component(Sheet *sheet, const char *name) {
    if (!sheet->components) {
        sheet->components = g_hash_table_new_full(NULL, NULL, NULL, component_free);
    }
    name = text_intern(name);
    Component *component = g_hash_table_lookup(sheet->components, name);
    if (component) {
        return component;
    }
    const char *path = find_file(sheet, name);
    Problems ignored = {0};
    component = g_new(Component, 1);
    *component = (Component){
        .name = path ? listing_name(path) : name,
        .path = path,
        .document = path ? document_read(path, sheet_role(sheet->project, true), &ignored) : NULL};
    problems_free(&ignored);
    g_hash_table_insert(sheet->components, (char *)name, component);
    if (component->document && component->document->root.component.text) {
        const Component *inner = sheet_component(sheet, component->document->root.component.text);
        const Component *each = inner;
        while (each && each != component) {
            each = each->inner;
        }
        component->inner = each ? NULL : inner; // The chain must end, even if the files' does not.
    }
    return component;
}

void sheet_forget_components(Sheet *sheet) {
    g_clear_pointer(&sheet->components, g_hash_table_unref);
    g_clear_pointer(&sheet->component_files, g_ptr_array_unref);
}

static bool uses(Sheet *sheet, const DocNode *node, const char *path, GHashTable *seen) {
    const Component *component =
        node->component.text ? sheet_component(sheet, node->component.text) : NULL;
    bool found = component && g_hash_table_add(seen, (void *)component) &&
                 (component->path == path ||
                  (component->document && uses(sheet, &component->document->root, path, seen)));
    VEC_EACH (node->children, child) {
        found = found || uses(sheet, child, path, seen);
    }
    return found;
}

bool sheet_would_contain_itself(Sheet *sheet, const DocNode *node) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    return sheet->document->role.is_component && uses(sheet, node, sheet->path, seen);
}

static const char *written_name(const DocNode *node, const Type *kind) {
    VEC_EACH (node->values, value) {
        const Syntax *text = value->value;
        if (text_same_name(value->name, "name") &&
            (text->kind == SYNTAX_STRING || value->is_attribute) && *text->text &&
            key_meaning(kind, value->name, value->is_attribute).field == &key_name) {
            return text_intern(text->text);
        }
    }
    return NULL;
}

static const Type *kind_named(const char *name) {
    const Type *type = name ? types_find_written(types_current(), name) : NULL;
    return type && !type->is_script ? type : NULL;
}

Row sheet_describe(Sheet *sheet, const DocNode *node) {
    Row row = {.node = node};
    row.component = node->component.text ? sheet_component(sheet, node->component.text) : NULL;
    const DocNode *core = node;
    for (const Component *each = row.component; each && each->document; each = each->inner) {
        core = &each->document->root;
    }
    row.kind = kind_named(core->kind.text || core->component.text ? core->kind.text : "Node");
    row.kind_is_gone = !row.kind;
    row.kind = row.kind ? row.kind : kind_named(core->base_kind.text);
    row.kind = row.kind ? row.kind : kind_named("Node");
    row.name = written_name(node, row.kind);
    for (const Component *each = row.component; each && each->document; each = each->inner) {
        row.name = row.name ? row.name : written_name(&each->document->root, row.kind);
    }
    row.is_named = row.name != NULL;
    if (!row.name) {
        row.name = row.component      ? row.component->name
                   : row.kind_is_gone ? core->kind.text
                                      : row.kind->name;
    }
    return row;
}
