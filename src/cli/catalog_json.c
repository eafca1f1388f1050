// The catalog, for programs.
#include "cli/catalog.h"
#include "project/json.h"

static void add_text(GString *out, const char *key, const char *text) {
    g_string_append_printf(out, ", \"%s\": ", key);
    json_add_string(out, text);
}

static void add_number(GString *out, const char *key, double number) {
    g_string_append_printf(out, ", \"%s\": ", key);
    json_add_number(out, number, false);
}

static void add_bool(GString *out, const char *key, bool value) {
    g_string_append_printf(out, ", \"%s\": %s", key, value ? "true" : "false");
}

static void begin_named(GString *out, bool first, int indent, const char *name) {
    g_string_append_printf(out, "%s\n%*s{\"name\": ", first ? "" : ",", indent, "");
    json_add_string(out, name);
}

static void add_field(GString *out, const Type *type, const Field *field) {
    const LtField *info = field->info;
    begin_named(out, field == type->fields.items, 6, info->name);
    add_text(out, "type", catalog_field_type(info));
    add_text(out, "owner", field->owner->name);
    g_string_append(out, ", \"default\": ");
    catalog_add_default(out, type, info);
    add_number(out, "min", info->min);
    add_number(out, "max", info->max);
    add_number(out, "list_capacity", info->capacity_ ? info->capacity_ : NAN);
    add_bool(out, "required", info->required);
    add_bool(out, "optional", info->optional);
    add_text(out, "was", info->was);
    add_text(out, "help", info->help);
    g_string_append(out, ", \"choices\": [");
    for (int i = 0, listed = 0; i < LT_MAX_CHOICES; i++) {
        if (info->choices[i]) {
            g_string_append(out, listed++ ? ", " : "");
            json_add_string(out, info->choices[i]);
        }
    }
    g_string_append(out, "]}");
}

static void add_type(GString *out, const Type *type) {
    add_bool(out, "script", type->is_script);
    add_bool(out, "built_in", type->built_in);
    add_text(out, "base", type->base ? type->base->name : NULL);
    add_text(out, "list", type->list);
    add_text(out, "category", catalog_category(type));
    add_text(out, "help", type->help);
    add_text(out, "file", type->built_in ? NULL : type->place.file);
    add_number(out, "order", type->order);
    add_number(out, "layer", type->layer);
    add_number(out, "max_count", type->max_count ? (double)type->max_count : NAN);
    add_bool(out, "keep_on_reset", type->keep_on_reset);
    g_string_append(out, ", \"fields\": [");
    VEC_EACH (type->fields, field) {
        add_field(out, type, field);
    }
    g_string_append(out, "]}");
}

static void add_names(GString *out, const char *key, const Types *list) {
    g_string_append_printf(out, "],\n  \"%s\": [", key);
    VEC_EACH (*list, type) {
        g_string_append(out, type == list->items ? "" : ", ");
        json_add_string(out, (*type)->name);
    }
}

static void add_files(GString *out, const Catalog *catalog, bool components) {
    g_string_append_printf(out, "],\n  \"%s\": [", components ? "components" : "scenes");
    int files = 0;
    VEC_EACH (catalog->files, file) {
        if (file->is_component != components) {
            continue;
        }
        begin_named(out, !files++, 4, file->file.name);
        add_text(out, "file", file->file.lacks_data ? NULL : file->file.path);
        add_bool(out, "valid", file->is_valid);
        g_string_append(out, ", \"counts\": {");
        int listed = 0;
        VEC_EACH (catalog->all, type) {
            if (file->counts[(*type)->id]) {
                g_string_append(out, listed++ ? ", " : "");
                json_add_string(out, (*type)->name);
                g_string_append_printf(out, ": %d", file->counts[(*type)->id]);
            }
        }
        g_string_append(out, "}}");
    }
}

void catalog_write_json(const Catalog *catalog, GString *out) {
    g_string_append(out, "{\n  \"format\": 1,\n  \"types\": [");
    VEC_EACH (catalog->all, type) {
        begin_named(out, type == catalog->all.items, 4, (*type)->name);
        add_type(out, *type);
    }
    add_names(out, "update_order", &catalog->updated);
    add_names(out, "draw_order", &catalog->drawn);
    add_files(out, catalog, false);
    add_files(out, catalog, true);
    g_string_append(out, "]\n}\n");
}
