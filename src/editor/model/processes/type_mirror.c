#include "editor/model/processes/type_mirror.h"

#include "tools/live/preview/preview_protocol.h"

#include <string.h>

typedef struct {
    LT_TYPE_OPTIONS(void)
} Options;

static void *keep(void *memory) {
    static GPtrArray *kept;
    kept = kept ? kept : g_ptr_array_new();
    g_ptr_array_add(kept, memory);
    return memory;
}

static const char *or_null(const char *text) {
    return *text ? text_intern(text) : NULL;
}

static const LtField *read_field(GVariant *described) {
    LtField *field = keep(g_new0(LtField, 1));
    const char *name = NULL, *was = NULL, *help = NULL, *node_in = NULL, *node_kind = NULL;
    g_autofree const char **choices = NULL;
    gboolean required = false, optional = false, scene = false, translated = false;
    g_variant_get(described, PREVIEW_FIELD_FORMAT, &name, &was, &help, &node_in, &node_kind,
                  &choices, &field->min, &field->max, &required, &optional, &scene, &translated,
                  &field->handle, &field->asset, &field->type_, &field->offset_, &field->size_,
                  &field->capacity_, &field->count_offset_);
    field->name = text_intern(name);
    field->was = or_null(was);
    field->help = or_null(help);
    field->node_in = or_null(node_in);
    field->node_kind = or_null(node_kind);
    field->scene = scene;
    field->translated = translated;
    field->required = required;
    field->optional = optional;
    for (int i = 0; i < LT_MAX_CHOICES && choices[i]; i++) {
        field->choices[i] = or_null(choices[i]);
    }
    return field;
}

static const LtTypeDeclaration *read_type(GVariant *described) {
    LtTypeDeclaration *type = keep(g_new0(LtTypeDeclaration, 1));
    Options *options = keep(g_new0(Options, 1));
    const char *name = NULL, *base = NULL, *file = NULL, *list = NULL, *category = NULL,
               *help = NULL;
    gboolean keep_on_reset = false, code_only = false;
    g_autoptr(GVariantIter) fields = NULL, texts = NULL;
    g_autoptr(GVariant) bytes = NULL;
    g_variant_get(described, "(^&ay^&ay^&ay^&ay^&ay^&ayiiiibba*@aya*)", &name, &base, &file, &list,
                  &category, &help, &type->line, &options->order, &options->layer,
                  &options->max_count, &keep_on_reset, &code_only, &fields, &bytes, &texts);
    options->list = or_null(list);
    options->category = or_null(category);
    options->help = or_null(help);
    options->keep_on_reset = keep_on_reset;
    options->code_only = code_only;
    GVariant *field = NULL;
    for (int i = 0; i < LT_MAX_EXPORTS && (field = g_variant_iter_next_value(fields)); i++) {
        options->exports[i] = read_field(field);
        g_variant_unref(field);
    }
    char *defaults = keep(g_memdup2(g_variant_get_data(bytes), g_variant_get_size(bytes)));
    guint32 offset = 0;
    for (const char *text = NULL; g_variant_iter_next(texts, "(u^&ay)", &offset, &text);) {
        memcpy(defaults + offset, &(const char *){text_intern(text)}, sizeof text);
    }
    *type = (LtTypeDeclaration){text_intern(name),
                                text_intern(base),
                                text_intern(file),
                                type->line,
                                g_variant_get_size(bytes),
                                _Alignof(max_align_t),
                                options,
                                defaults,
                                NULL};
    return type;
}

void type_mirror_take(GVariant *description) {
    SCOPED_VEC Declarations declarations = {0};
    for (size_t i = 0; description && i < g_variant_n_children(description); i++) {
        g_autoptr(GVariant) described = g_variant_get_child_value(description, i);
        vec_push(declarations, read_type(described));
    }
    SCOPED_PROBLEMS problems = {0}; // The preview has reported them.
    TypeTable *table = types_build(&declarations, NULL, &problems);
    types_use(table ? keep(table) : types_current());
    for (uint32_t i = 0; table && i < table->ordered.count; i++) { // Theirs are complete already.
        Type *type = table->ordered.items[i];
        if (!type->built_in) {
            memcpy(type->defaults, type->declaration->defaults, type->declaration->size);
        }
    }
}
