// The catalog, for people.
#include "runtime/types/value_text.h"
#include "tools/cli/catalog.h"
#include "tools/syntax/json_writer.h"

#include <string.h>

static void add_limits(GString *out, const LtField *field) {
    const double limits[] = {field->min, field->max};
    for (int i = 0; i < 2; i++) {
        if (isfinite(limits[i])) {
            g_string_append(out, i ? ", at most " : ", at least ");
            json_put_raw(out, NULL,
                         number_print(limits[i],
                                      field->type_ != LT_VALUE_INT && field->type_ != LT_VALUE_UINT)
                             .text);
        }
    }
    for (int i = 0, listed = 0; i < LT_MAX_CHOICES; i++) {
        if (field->choices[i]) {
            g_string_append_printf(out, "%s%s", listed++ ? " | " : ", one of ", field->choices[i]);
        }
    }
    g_string_append(out, field->scene     ? ", a scene"
                         : field->node_in ? lt_intern(", a node in %s", field->node_in)
                                          : "");
    g_string_append(out, field->required ? ", required" : field->optional ? ", optional" : "");
}

static void add_field(GString *out, const Type *type, const LtField *field) {
    const char *sort = catalog_field_type(field);
    g_string_append_printf(out, "    %-18s %-9s = ", field->name,
                           field->capacity_ ? lt_intern("%s[%u]", sort, field->capacity_) : sort);
    size_t start = out->len;
    json_put_field(out, NULL, field, type->defaults);
    json_add_spaces(out, start);
    add_limits(out, field);
    g_string_append_printf(out, "%s%s\n", field->help ? "  # " : "",
                           field->help ? field->help : "");
}

static void add_type(GString *out, const Type *type) {
    g_string_append_printf(out, "  %s (%s%s", type->name,
                           type->is_script ? "script"
                           : type->base    ? "built on "
                                           : "kind",
                           type->base ? type->base->name : "");
    if (type->list) {
        g_string_append_printf(out, ", listed as %s", type->list);
    }
    if (type->max_count) {
        g_string_append_printf(out, ", at most %d", type->max_count);
    }
    g_string_append_printf(out, "%s)%s%s\n", type->keep_on_reset ? ", kept on reset" : "",
                           type->help ? ": " : "", type->help ? type->help : "");
    VEC_EACH (type->fields, field) {
        if (field->owner == type) {
            add_field(out, type, field->info);
        }
    }
}

static void add_order(GString *out, const char *title, const Types *list, bool by_layer) {
    g_string_append_printf(out, "\n%s", title);
    VEC_EACH (*list, type) {
        int number = by_layer ? (*type)->layer : (*type)->order;
        if (type > list->items && number == (by_layer ? type[-1]->layer : type[-1]->order)) {
            g_string_append_printf(out, ", %s", (*type)->name);
        } else {
            g_string_append_printf(out, "\n  %5d  %s", number, (*type)->name);
        }
    }
    g_string_append_c(out, '\n');
}

static void add_files(GString *out, const Catalog *catalog) {
    VEC_EACH (catalog->files, file) {
        if (file == catalog->files.items || file->is_component != file[-1].is_component) {
            g_string_append(out, file->is_component ? "\nComponents\n" : "\nScenes\n");
        }
        g_string_append_printf(out, "  %s (%s)%s\n", file->file.name,
                               file->file.lacks_data ? "only a model" : file->file.path,
                               file->is_valid ? "" : " has errors");
        VEC_EACH (catalog->all, type) {
            if (file->counts[(*type)->id]) {
                g_string_append_printf(out, "    %4d %s\n", file->counts[(*type)->id],
                                       (*type)->name);
            }
        }
    }
}

void catalog_write_text(const Catalog *catalog, GString *out) {
    const char *category = NULL;
    VEC_EACH (catalog->all, type) {
        if (!category || strcmp(category, catalog_category(*type)) != 0) {
            g_string_append_printf(out, "%s%s\n", category ? "\n" : "", catalog_category(*type));
            category = catalog_category(*type);
        }
        add_type(out, *type);
    }
    add_order(out, "Update order", &catalog->updated, false);
    add_order(out, "Draw order", &catalog->drawn, true);
    add_files(out, catalog);
}
