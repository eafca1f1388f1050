// What the viewport paints with: the tool, the layer, and tiles or a terrain.
#include "editor/ui/files/file_dialogs.h"
#include "editor/ui/panels.h"
#include "editor/ui/widgets/cell_grid.h"
#include "editor/ui/widgets/chooser.h"
#include "editor/ui/widgets/dialog.h"
#include "editor/ui/widgets/file_icon.h"
#include "editor/ui/widgets/widgets.h"
#include "tools/project/listing.h"
#include "tools/refactor/search.h"

#include <math.h>

enum { MOST_TILES = 16384 };

G_DECLARE_FINAL_TYPE(TilesPanel, tiles_panel, LATHE, TILES_PANEL, AdwBin)

struct _TilesPanel {
    AdwBin parent_instance;
    EditorState *editor;
    TilePainter *painter;
    GtkStack *stack;
    GtkWidget *tools[PAINT_PICK + 1], *layers, *sources, *grid;
    const char *path; // Of the map that the lists are for.
    uint32_t source;  // The tilesets count first, and then the terrain sets.
    bool is_quiet;
};

DEFINE_PLAIN_WIDGET(TilesPanel, tiles_panel, ADW_TYPE_BIN)

static const MapTileset *tileset_of(const TilesPanel *self) {
    const OpenMap *map = self->painter->map;
    return map && self->source < map->tilesets.count ? &map->tilesets.items[self->source] : NULL;
}

static const TerrainSet *terrain_set_of(const TilesPanel *self) {
    const OpenMap *map = self->painter->map;
    uint32_t at = map ? self->source - map->tilesets.count : 0;
    return map && at < map->terrain_sets.count ? &map->terrain_sets.items[at] : NULL;
}

static void start_painting(const TilesPanel *self) {
    editor_set_tool(self->editor, TOOL_PAINT, NULL);
    g_signal_emit_by_name(self->editor, "brush-changed");
    gtk_widget_activate_action(GTK_WIDGET(self), "win.show-scene", NULL);
}

// Tiles and terrains.

static void draw_cell(void *user, cairo_t *cairo, int index, LtRect area) {
    const TilesPanel *self = user;
    const MapTileset *tileset = tileset_of(self);
    const TerrainSet *set = terrain_set_of(self);
    const Brush *brush = &self->painter->brush;
    if ((uint32_t)index >= (tileset ? tileset->gids.count : set ? set->terrains.count : 0)) {
        return;
    }
    uint32_t gid = tileset ? tileset->gids.items[index] : set->terrains.items[index].gid;
    const Tile *tile = tile_map_tile(self->painter->map->tmx->data, gid);
    const Image *image = tile ? tile_sheet_image(tile->sheet) : NULL;
    if (image) {
        float zoom = fminf(area.width / tile->source.width, area.height / tile->source.height);
        LtVec2 size = {tile->source.width * zoom, tile->source.height * zoom};
        image_paint(cairo, image, tile->source,
                    (LtRect){area.x + (area.width - size.x) / 2, area.y + area.height - size.y,
                             size.x, size.y});
    }
    if (tileset ? !brush->terrain && vec_find(brush->stamp.cells, cell, (*cell & CELL_GID) == gid)
                : brush->terrain == (uint32_t)index + 1 &&
                      &self->painter->map->terrain_sets.items[brush->terrain_set] == set) {
        cell_grid_mark(cairo, area, tileset ? NULL : set->terrains.items[index].name);
    }
}

static void on_cells_chosen(void *user, LtCell first, LtCell last) {
    const TilesPanel *self = user;
    const MapTileset *tileset = tileset_of(self);
    Brush *brush = &self->painter->brush;
    Stamp *stamp = &brush->stamp;
    brush->terrain = terrain_set_of(self)
                         ? MIN((uint32_t)last.column + 1, terrain_set_of(self)->terrains.count)
                         : 0;
    if (brush->terrain) {
        brush->terrain_set = self->source - self->painter->map->tilesets.count;
    } else if (tileset) {
        stamp->columns = abs(first.column - last.column) + 1;
        stamp->rows = abs(first.row - last.row) + 1;
        stamp->cells.count = 0;
        for (int i = 0; i < stamp->columns * stamp->rows; i++) {
            uint32_t at =
                (uint32_t)((MIN(first.row, last.row) + i / stamp->columns) * tileset->columns +
                           MIN(first.column, last.column) + i % stamp->columns);
            vec_push(stamp->cells, at < tileset->gids.count ? tileset->gids.items[at] : 0);
        }
    }
    self->painter->tool = self->painter->tool < PAINT_ERASE ? self->painter->tool : PAINT_BRUSH;
    start_painting(self);
}

static void show_source(const TilesPanel *self) {
    const MapTileset *tileset = tileset_of(self);
    const TerrainSet *set = terrain_set_of(self);
    LtVec2 size = set ? lt_vec2(64, 64) : lt_vec2(1, 1);
    for (uint32_t i = 0; tileset && i < tileset->gids.count; i++) {
        LtRect source =
            tile_map_tile(self->painter->map->tmx->data, tileset->gids.items[i])->source;
        size = lt_vec2(fmaxf(size.x, source.width), fmaxf(size.y, source.height));
    }
    int count = (int)(tileset ? MIN(tileset->gids.count, MOST_TILES)
                      : set   ? set->terrains.count
                              : 0);
    cell_grid_set(self->grid, tileset ? tileset->columns : count, count, size, (LtVec2){0});
}

// The lists.

static void fill_list(GtkWidget *list, GPtrArray *names, uint32_t chosen) {
    GtkStringList *model = GTK_STRING_LIST(gtk_drop_down_get_model(GTK_DROP_DOWN(list)));
    guint count = g_list_model_get_n_items(G_LIST_MODEL(model)), same = 0;
    while (same < MIN(count, names->len) &&
           g_str_equal(gtk_string_list_get_string(model, same), names->pdata[same])) {
        same++;
    }
    if (same != count || same != names->len) {
        g_ptr_array_add(names, NULL);
        gtk_string_list_splice(model, 0, count, (const char *const *)names->pdata);
    }
    gtk_drop_down_set_selected(GTK_DROP_DOWN(list), chosen);
}

static void show_brush(TilesPanel *self) {
    for (PaintTool tool = PAINT_BRUSH; tool <= PAINT_PICK; tool++) {
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->tools[tool]),
                                     editor_tool(self->editor) == TOOL_PAINT &&
                                         self->painter->tool == tool);
    }
    gtk_widget_queue_draw(self->grid);
}

static void show_map(TilesPanel *self) {
    const OpenMap *map = self->painter->map;
    gtk_stack_set_visible_child_name(self->stack, map ? "map" : "none");
    if (!map) {
        return;
    }
    g_autoptr(GPtrArray) layers = g_ptr_array_new(), sources = g_ptr_array_new();
    for (uint32_t i = map->layers.count; i--;) { // The top one first, as in Tiled.
        g_ptr_array_add(layers, (char *)map->layers.items[i].name);
    }
    VEC_EACH (map->tilesets, set) {
        g_ptr_array_add(sources, (char *)set->name);
    }
    VEC_EACH (map->terrain_sets, set) {
        g_ptr_array_add(sources, (char *)lt_intern("Terrain: %s", set->name));
    }
    self->source = map->path == self->path && self->source < sources->len ? self->source : 0;
    self->path = map->path;
    self->is_quiet = true;
    fill_list(self->layers, layers, map->layers.count - 1 - self->painter->layer);
    fill_list(self->sources, sources, self->source);
    self->is_quiet = false;
    show_source(self);
}

static void on_list_changed(TilesPanel *self) {
    const OpenMap *map = self->painter->map;
    guint layer = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->layers));
    if (map && !self->is_quiet) {
        self->painter->layer = layer < map->layers.count ? map->layers.count - 1 - layer : 0;
        uint32_t before = self->source;
        self->source = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->sources));
        show_source(self);
        self->source != before ? on_cells_chosen(self, (LtCell){0}, (LtCell){0})
                               : start_painting(self);
    }
}

static void on_tool_changed(TilesPanel *self) {
    if (editor_tool(self->editor) == TOOL_PAINT) {
        g_signal_emit_by_name(self->editor, "show-page", "tiles");
    }
    show_brush(self);
}

// Commands.

static void on_tool_clicked(GtkWidget *button, TilesPanel *self) {
    for (PaintTool tool = PAINT_BRUSH; tool <= PAINT_PICK; tool++) {
        self->painter->tool = self->tools[tool] == button ? tool : self->painter->tool;
    }
    start_painting(self);
}

static void flip_across(const TilesPanel *self) {
    stamp_flip(&self->painter->brush.stamp, false);
    start_painting(self);
}

static void flip_down(const TilesPanel *self) {
    stamp_flip(&self->painter->brush.stamp, true);
    start_painting(self);
}

static void turn(const TilesPanel *self) {
    stamp_turn(&self->painter->brush.stamp);
    start_painting(self);
}

static void add_layer(Dialog *dialog, void *user, Problems *problems) {
    TilesPanel *self = user;
    if (self->painter->map) {
        tile_painter_add_layer(self->painter, gtk_editable_get_text(dialog_kept(dialog, "name")),
                               gtk_check_button_get_active(dialog_kept(dialog, "solid")), problems);
        show_map(self);
    }
}

static void ask_for_layer(TilesPanel *self) {
    Dialog *dialog =
        dialog_new(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self))), "Add a Layer", NULL, self);
    GtkWidget *solid = gtk_check_button_new_with_label("Its tiles are solid");
    dialog_keep(dialog, "name", dialog_add_entry(dialog, "Name", ""));
    dialog_keep(dialog, "solid", solid);
    dialog_add(dialog, "", solid);
    dialog_finish(dialog, "_Add", add_layer);
}

static void list_pictures(void *user, GPtrArray *names) {
    chooser_list_assets(editor_project(((TilesPanel *)user)->editor), LT_ASSET_IMAGE, names);
}

static void list_tilesets(void *user, GPtrArray *names) {
    const Project *project = editor_project(((TilesPanel *)user)->editor);
    g_autoptr(GPtrArray) files = search_list_files(project);
    for (guint i = 0; i < files->len; i++) {
        if (g_regex_match_simple("\\.ts[xj]$", files->pdata[i], G_REGEX_CASELESS | G_REGEX_RAW,
                                 0)) {
            g_ptr_array_add(names, g_strdup(project_relative(project, files->pdata[i])));
        }
    }
    list_pictures(user, names);
}

static void on_picture_chosen(void *user, const char *path) {
    const TilesPanel *self = user;
    Problems problems = {0};
    g_autofree char *file = project_path(editor_project(self->editor), path);
    if (!tmx_is_file(path)) {
        tileset_dialog_show(self->editor, GTK_WIDGET(self), path, !self->painter->map);
    } else if (self->painter->map) {
        tile_painter_add_tileset(self->painter, listing_absolute(file), &problems);
    }
    editor_report(self->editor, &problems);
}

// A list keeps the focus once it has been opened, and has no use for the tools' keys.
static gboolean on_key(TilesPanel *self, guint key, guint code G_GNUC_UNUSED,
                       GdkModifierType held G_GNUC_UNUSED, GtkEventControllerKey *keys) {
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
    if (!g_unichar_isalpha(gdk_keyval_to_unicode(key)) ||
        gtk_widget_get_ancestor(gtk_root_get_focus(root), GTK_TYPE_POPOVER) ||
        !gtk_widget_activate_action(GTK_WIDGET(self), "win.show-scene", NULL) ||
        !gtk_root_get_focus(root)) {
        return FALSE;
    }
    return gtk_event_controller_key_forward(keys, gtk_root_get_focus(root));
}

static GtkWidget *list_new(TilesPanel *self, const char *tip) {
    GtkWidget *list = gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(NULL)), NULL);
    g_object_set(list, "tooltip-text", tip, "focus-on-click", FALSE, NULL);
    g_signal_connect_swapped(list, "notify::selected", G_CALLBACK(on_list_changed), self);
    return list;
}

static GtkWidget *bar_new(TilesPanel *self) {
    static const char *const tools[][2] = {{"document-edit-symbolic", "Brush (B)"},
                                           {"lathe-rectangle-symbolic", "Rectangle (R)"},
                                           {"lathe-fill-symbolic", "Fill (F)"},
                                           {"lathe-erase-symbolic", "Erase (E)"},
                                           {"color-select-symbolic", "Pick from the map (I)"}};
    GtkWidget *bar = styled(row_of(2, NULL), "panel-bar");
    for (PaintTool tool = PAINT_BRUSH; tool <= PAINT_PICK; tool++) {
        self->tools[tool] =
            g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", tools[tool][0], "tooltip-text",
                         tools[tool][1], "has-frame", FALSE, "focus-on-click", FALSE, NULL);
        g_signal_connect(self->tools[tool], "clicked", G_CALLBACK(on_tool_clicked), self);
        gtk_box_append(GTK_BOX(bar), self->tools[tool]);
    }
    GtkWidget *tilesets =
        chooser_with_thumbnails(chooser_new(list_tilesets, on_picture_chosen, self), self->editor);
    g_object_set(tilesets, "icon-name", "list-add-symbolic", "has-frame", FALSE, "tooltip-text",
                 "Add a tileset", NULL);
    GtkWidget *const rest[] = {
        gtk_separator_new(GTK_ORIENTATION_VERTICAL),
        callback_button("object-flip-horizontal-symbolic", "Flip across (X)",
                        G_CALLBACK(flip_across), self),
        callback_button("object-flip-vertical-symbolic", "Flip down (Y)", G_CALLBACK(flip_down),
                        self),
        callback_button("object-rotate-right-symbolic", "Turn (Z)", G_CALLBACK(turn), self),
        stretched(row_of(0, NULL)),
        self->sources = list_new(self, "Tileset or terrain set"),
        tilesets,
        self->layers = list_new(self, "Layer"),
        callback_button("list-add-symbolic", "Add a layer", G_CALLBACK(ask_for_layer), self)};
    for (size_t i = 0; i < COUNT_OF(rest); i++) {
        gtk_box_append(GTK_BOX(bar), rest[i]);
    }
    return bar;
}

GtkWidget *tiles_panel_new(EditorState *editor) {
    TilesPanel *self = g_object_new(tiles_panel_get_type(), NULL);
    self->editor = editor;
    self->painter = editor_painter(editor);
    self->grid = cell_grid_new((CellGridListener){draw_cell, on_cells_chosen, self});
    self->stack = GTK_STACK(gtk_stack_new());
    GtkWidget *pictures =
        chooser_with_thumbnails(chooser_new(list_pictures, on_picture_chosen, self), editor);
    g_object_set(pictures, "label", "Make a Map from a Picture", "halign", GTK_ALIGN_CENTER, NULL);
    GtkWidget *none = column_of(0, styled(gtk_label_new("Select a TileMap to paint in."), "hint"),
                                pictures, NULL);
    gtk_widget_set_valign(none, GTK_ALIGN_CENTER);
    gtk_stack_add_named(self->stack, none, "none");
    gtk_stack_add_named(self->stack,
                        column_of(0, bar_new(self),
                                  g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->grid,
                                               "vexpand", TRUE, "margin-start", 6, NULL),
                                  NULL),
                        "map");
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->stack));
    handle_input(GTK_WIDGET(self), gtk_event_controller_key_new(), "key-pressed",
                 G_CALLBACK(on_key), self);
    follow_signal(editor, "map-changed", show_map, self);
    follow_signal(editor, "brush-changed", show_brush, self);
    follow_signal(editor, "tool-changed", on_tool_changed, self);
    return GTK_WIDGET(self);
}
