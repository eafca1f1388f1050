// The inspector's offer to move or drop a value that no field takes.
#include "editor/ui/panels/field_row.h"

#include "editor/ui/widgets/chooser.h"
#include "editor/ui/widgets/widgets.h"

typedef struct {
    const RowContext *context;
    UnknownKey key;
} KeyRow;

static void resolve(void *user, const char *field) {
    const KeyRow *row = user;
    EditorState *editor = row->context->editor;
    Problems problems = {0};
    if (!row->context->is_quiet) {
        scenes_resolve_key(editor_scene_set(editor), row->key, field, &problems);
    }
    editor_report(editor, &problems);
}

static void drop(KeyRow *row) {
    resolve(row, NULL);
}

// Those that the file does not set. The type's own come before its bases'.
static void list_fields(void *user, GPtrArray *names) {
    const KeyRow *row = user;
    for (const Type *level = row->key.type; level; level = level->base) {
        VEC_EACH (row->key.type->fields, field) {
            ValueSource source = FROM_DEFAULT;
            Value value = open_scene_value(row->context->scene, row->context->nodes.items[0],
                                           row->key.type, field, &source);
            value_free(&value);
            if (field->owner == level && source != FROM_SCENE) {
                g_ptr_array_add(names, g_strdup(field->info->name));
            }
        }
    }
}

void unknown_key_rows_add(const RowContext *context, GtkWidget *column) {
    SCOPED_VEC UnknownKeys keys = open_scene_unknown_keys(context->scene, context->nodes.items[0]);
    VEC_EACH (keys, key) {
        KeyRow *row = g_memdup2(&(KeyRow){context, *key}, sizeof *row);
        GtkWidget *move = chooser_new(list_fields, resolve, row),
                  *remove = callback_button(NULL, "Drop", G_CALLBACK(drop), row);
        g_object_set(move, "label", "Move to", "hexpand", TRUE, "tooltip-text",
                     "In every scene and component", NULL);
        g_object_set(remove, "hexpand", TRUE, "tooltip-text", "From every scene and component",
                     NULL);
        GtkWidget *box = column_of(
            4,
            wrapped_label(lt_intern("%s has no field “%s” now.", key->type->name, key->key),
                          "warning"),
            row_of(4, move, remove, NULL), NULL);
        gtk_widget_set_margin_top(box, 4);
        g_object_set_data_full(G_OBJECT(box), "row", row, g_free);
        gtk_box_append(GTK_BOX(column), box);
    }
}
