// The catalog, for programs.
#include "tools/cli/catalog.h"
#include "tools/syntax/json_writer.h"

static void begin_named(GString *out, int indent, const char *name) {
    json_new_line(out, indent);
    json_open(out, NULL, '{');
    json_put_text(out, "name", name);
}

static void begin_list(GString *out, const char *key) {
    json_new_line(out, 2);
    json_open(out, key, '[');
}

static void add_field(GString *out, const Type *type, const Field *field) {
    const LtField *info = field->info;
    begin_named(out, 6, info->name);
    json_put_text(out, "type", catalog_field_type(info));
    json_put_text(out, "owner", field->owner->name);
    json_put_field(out, "default", info, type->defaults);
    json_put_double(out, "min", info->min);
    json_put_double(out, "max", info->max);
    json_put_double(out, "list_capacity", info->capacity_ ? info->capacity_ : NAN);
    json_put_bool(out, "required", info->required);
    json_put_bool(out, "optional", info->optional);
    json_put_bool(out, "scene", info->scene);
    json_put_text(out, "node_in", info->node_in);
    json_put_text(out, "was", info->was);
    json_put_text(out, "help", info->help);
    json_put_choices(out, "choices", info);
    json_close(out, "}");
}

static void add_type(GString *out, const Type *type) {
    json_put_bool(out, "script", type->is_script);
    json_put_bool(out, "built_in", type->built_in);
    json_put_text(out, "base", type->base ? type->base->name : NULL);
    json_put_text(out, "list", type->list);
    json_put_text(out, "category", catalog_category(type));
    json_put_text(out, "help", type->help);
    json_put_text(out, "file", type->built_in ? NULL : type->place.file);
    json_put_double(out, "order", type->order);
    json_put_double(out, "layer", type->layer);
    json_put_double(out, "max_count", type->max_count ? (double)type->max_count : NAN);
    json_put_bool(out, "keep_on_reset", type->keep_on_reset);
    json_open(out, "fields", '[');
    VEC_EACH (type->fields, field) {
        add_field(out, type, field);
    }
    json_close(out, "]}");
}

static void add_names(GString *out, const char *key, const Types *list) {
    begin_list(out, key);
    VEC_EACH (*list, type) {
        json_put_text(out, NULL, (*type)->name);
    }
    json_close(out, "]");
}

static void add_files(GString *out, const Catalog *catalog, bool components) {
    begin_list(out, components ? "components" : "scenes");
    VEC_EACH (catalog->files, file) {
        if (file->is_component != components) {
            continue;
        }
        begin_named(out, 4, file->file.name);
        json_put_text(out, "file", file->file.lacks_data ? NULL : file->file.path);
        json_put_bool(out, "valid", file->is_valid);
        json_open(out, "counts", '{');
        VEC_EACH (catalog->all, type) {
            if (file->counts[(*type)->id]) {
                json_put_int(out, (*type)->name, file->counts[(*type)->id]);
            }
        }
        json_close(out, "}}");
    }
    json_close(out, "]");
}

void catalog_write_json(const Catalog *catalog, GString *out) {
    json_open(out, NULL, '{');
    json_new_line(out, 2);
    json_put_int(out, "format", 1);
    begin_list(out, "types");
    VEC_EACH (catalog->all, type) {
        begin_named(out, 4, (*type)->name);
        add_type(out, *type);
    }
    json_close(out, "]");
    add_names(out, "update_order", &catalog->updated);
    add_names(out, "draw_order", &catalog->drawn);
    add_files(out, catalog, false);
    add_files(out, catalog, true);
    json_close(out, "\n}\n");
    json_add_spaces(out, 0);
}
