// Making a tileset from a picture, for a new map or for the one that is being painted.
#include "editor/model/document/asset_nodes.h"
#include "editor/ui/editor_files.h"
#include "editor/ui/files/file_dialogs.h"
#include "editor/ui/widgets/cell_grid.h"
#include "editor/ui/widgets/dialog.h"
#include "editor/ui/widgets/file_icon.h"
#include "editor/ui/widgets/widgets.h"
#include "runtime/assets/assets.h"
#include "tools/project/listing.h"
#include "tools/scene/edit/undo_stack.h"

enum { WIDTH, HEIGHT, MARGIN, SPACING, NUMBER_COUNT, MOST_SHOWN = 4096 };

typedef struct {
    EditorState *editor;
    const char *picture; // From the project's folder. Interned.
    NewTileset tileset;
    GtkWidget *grid, *numbers[NUMBER_COUNT];
    GtkEditable *name; // NULL if it makes no map.
} Making;

static void draw_tile(void *user, cairo_t *cairo, int index, LtRect area) {
    const Making *self = user;
    const NewTileset *set = &self->tileset;
    const Image *image = asset_image(self->picture);
    int columns = MAX(new_tileset_count(set, false), 1), column = index % columns,
        row = index / columns;
    if (image) {
        image_paint(cairo, image,
                    (LtRect){(float)(set->margin + column * (set->tile_width + set->spacing)),
                             (float)(set->margin + row * (set->tile_height + set->spacing)),
                             (float)set->tile_width, (float)set->tile_height},
                    area);
    }
}

static void on_chosen(void *user G_GNUC_UNUSED, LtCell first G_GNUC_UNUSED,
                      LtCell last G_GNUC_UNUSED) {
}

static void on_number_changed(Making *self) {
    NewTileset *set = &self->tileset;
    int *const numbers[] = {&set->tile_width, &set->tile_height, &set->margin, &set->spacing};
    for (int i = 0; i < NUMBER_COUNT; i++) {
        *numbers[i] = gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(self->numbers[i]));
    }
    int columns = MAX(new_tileset_count(set, false), 0);
    cell_grid_set(self->grid, columns,
                  MIN(columns * MAX(new_tileset_count(set, true), 0), MOST_SHOWN),
                  lt_vec2((float)set->tile_width, (float)set->tile_height), lt_vec2(516, 236));
}

static const char *map_path(const Making *self, Problems *problems) {
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->name))),
                    *folder = g_path_get_dirname(self->tileset.picture);
    if (!*name || *name == '.' || strchr(name, '/')) {
        problems_error(problems, (Place){0}, "give a name for the map's file, such as cave");
        return NULL;
    }
    return lt_intern("%s/%s%s", folder, name, g_str_has_suffix(name, ".tmx") ? "" : ".tmx");
}

static void create(Dialog *dialog G_GNUC_UNUSED, void *user, Problems *problems) {
    Making *self = user;
    EditorState *editor = self->editor;
    const Project *project = editor_project(editor);
    for (int i = 0; i < NUMBER_COUNT; i++) {
        gtk_spin_button_update(GTK_SPIN_BUTTON(self->numbers[i]));
    }
    g_auto(FilePlan) plan = {0};
    const char *map = self->name ? map_path(self, problems) : NULL;
    const char *tileset =
        problems->errors ? NULL : tileset_plan(&plan, project, self->tileset, map, problems);
    undo_group_begin();
    bool ok = tileset &&
              editor_apply_plan(editor, &plan, map ? "New Map" : "New Tileset", NULL, problems);
    if (ok && !map && editor_painter(editor)->map) {
        tile_painter_add_tileset(editor_painter(editor), tileset, problems);
    } else if (ok && map && editor_scene(editor) &&
               asset_node_add(editor_scene(editor), project, preview_frame(editor_preview(editor)),
                              0, project_relative(project, map), lt_vec3(0, 0, NAN), problems)) {
        g_signal_emit_by_name(editor, "show-scene");
        editor_set_tool(editor, TOOL_PAINT, NULL);
    }
    undo_group_end();
}

// The largest of the usual sizes that leaves several tiles each way.
static int usual_size(const Image *image) {
    int size = 64;
    while (size > 16 && (image->width % size || image->height % size ||
                         image->width * image->height < 12 * size * size)) {
        size /= 2;
    }
    return MIN(size, MIN(image->width, image->height));
}

void tileset_dialog_show(EditorState *editor, GtkWidget *widget, const char *picture,
                         bool makes_map) {
    const char *fault = asset_prepare(picture, LT_ASSET_IMAGE);
    if (fault) {
        editor_toast(editor, "%s %s", picture, fault);
        return;
    }
    const Image *image = asset_image(picture);
    const OpenMap *map = makes_map ? NULL : editor_painter(editor)->map;
    LtVec2 size = map ? map->tmx->data->layout.cell_size
                      : lt_vec2((float)usual_size(image), (float)usual_size(image));
    g_autofree char *file = project_path(editor_project(editor), picture);
    Making *self = g_new(Making, 1);
    *self = (Making){editor, text_intern(picture),
                     .tileset = {.picture = listing_absolute(file),
                                 .width = image->width,
                                 .height = image->height}};
    Dialog *dialog = dialog_new(GTK_WIDGET(gtk_widget_get_root(widget)),
                                makes_map ? "Make a Tile Map" : "Add a Tileset", NULL, self);
    g_object_set_data_full(G_OBJECT(dialog), "making", self, g_free);
    const OpenScene *scene = editor_scene(editor);
    self->name = makes_map
                     ? dialog_add_entry(dialog, "Name",
                                        listing_name(scene ? open_scene_path(scene) : picture))
                     : NULL;
    self->grid = cell_grid_new((CellGridListener){draw_tile, on_chosen, self});
    gtk_widget_set_can_target(self->grid, FALSE);
    for (int i = 0; i < NUMBER_COUNT; i++) {
        self->numbers[i] = gtk_spin_button_new_with_range(i <= HEIGHT, 4096, 1);
        gtk_widget_set_tooltip_text(self->numbers[i],
                                    (const char *[]){"A tile's width", "A tile's height",
                                                     "Around them all", "Between them"}[i]);
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->numbers[i]), i == WIDTH    ? size.x
                                                                     : i == HEIGHT ? size.y
                                                                                   : 0);
        g_signal_connect_swapped(self->numbers[i], "value-changed", G_CALLBACK(on_number_changed),
                                 self);
    }
    dialog_add(dialog, "Tile size",
               row_of(6, self->numbers[WIDTH], gtk_label_new("×"), self->numbers[HEIGHT], NULL));
    dialog_add(dialog, "Margin",
               row_of(12, self->numbers[MARGIN], plain_label("Spacing", "dim-label"),
                      self->numbers[SPACING], NULL));
    dialog_add(dialog, NULL,
               g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->grid, "width-request", 520,
                            "height-request", 240, "has-frame", TRUE, NULL));
    on_number_changed(self);
    dialog_finish(dialog, "C_reate", create);
}
