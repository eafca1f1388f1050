#include "editor/model/tiles/tile_painter.h"

#include "editor/model/document/timeline_keys.h"
#include "runtime/base/text.h"
#include "tools/project/files.h"
#include "tools/project/listing.h"
#include "tools/project/unsaved.h"
#include "tools/refactor/links.h"

static GBytes *text_of(const TilePainter *painter) {
    return painter->map->tree->source;
}

static bool is_up_to_date(const TilePainter *painter) {
    GBytes *draft = g_hash_table_lookup(unsaved_texts(), painter->map->path);
    g_autoptr(GBytes) disk = draft ? NULL : files_read(painter->map->path, SYNTAX_MAX_BYTES);
    return (draft || disk) && g_bytes_equal(draft ? draft : disk, text_of(painter));
}

static void choose_first_tile(TilePainter *painter) {
    const MapTileset *set = vec_find(painter->map->tilesets, each, each->gids.count);
    Stamp *stamp = &painter->brush.stamp;
    stamp->cells.count = 0;
    stamp->columns = stamp->rows = 1;
    vec_push(stamp->cells, set ? set->gids.items[0] : 0);
    painter->brush.terrain = 0;
}

static bool brush_is_good(const TilePainter *painter) {
    const Brush *brush = &painter->brush;
    const OpenMap *map = painter->map;
    return brush->stamp.cells.count &&
           !vec_find(brush->stamp.cells, cell, *cell && !tile_map_tile(map->tmx->data, *cell)) &&
           (!brush->terrain ||
            (brush->terrain_set < map->terrain_sets.count &&
             brush->terrain <= map->terrain_sets.items[brush->terrain_set].terrains.count));
}

bool tile_painter_follow(TilePainter *painter, OpenScene *scene, bool files_changed) {
    uint32_t node = open_scene_last_selected(scene, NO_NODE);
    while (node != NO_NODE && !open_scene_node_is(scene, node, "LtTileMap")) {
        node = open_scene_parent(scene, node);
    }
    const char *path = node == NO_NODE ? NULL : timeline_get(scene, node, "map").text;
    bool is_same = path == painter->path;
    if (painter->is_painting && is_same && scene == painter->scene && node == painter->node) {
        return false;
    }
    tile_painter_cancel(painter);
    bool is_same_node = is_same || (scene == painter->scene && node == painter->node);
    painter->scene = scene;
    painter->node = node;
    painter->path = path;
    if (is_same && !files_changed && (!painter->map || is_up_to_date(painter))) {
        return false;
    }
    SCOPED_PROBLEMS listed_by_the_preview = {0};
    open_map_free(painter->map);
    painter->map =
        path && *path ? open_map_read(painter->project, path, &listed_by_the_preview) : NULL;
    if (painter->map && (!is_same_node || painter->layer >= painter->map->layers.count)) {
        painter->layer = MAX(painter->map->layers.count, 1) - 1;
    }
    if (painter->map && (!is_same_node || !brush_is_good(painter))) {
        choose_first_tile(painter);
    }
    return true;
}

void tile_painter_free(TilePainter *painter) {
    if (painter->is_painting) {
        stroke_free(&painter->stroke);
    }
    g_clear_pointer(&painter->draft_before, g_bytes_unref);
    g_clear_pointer(&painter->map, open_map_free);
    vec_free(painter->brush.stamp.cells);
}

bool tile_painter_can_paint(const TilePainter *painter) {
    const PreviewFrame *frame = preview_frame(painter->preview);
    return painter->map && painter->map->layers.count && frame->scene == painter->scene &&
           painter->node < frame->nodes.count && frame->nodes.items[painter->node].exists;
}

Transform tile_painter_transform(const TilePainter *painter) {
    Transform offset = {1, 0, 0, 1, point_of(painter->map->layers.items[painter->layer].offset)};
    return transform_join(&preview_frame(painter->preview)->nodes.items[painter->node].transform,
                          &offset);
}

LtCell tile_painter_cell_at(const TilePainter *painter, Point at) {
    Transform to_world = tile_painter_transform(painter);
    return layout_cell_at(&painter->map->tmx->data->layout, transform_undo(&to_world, at));
}

static GBytes *painted_text(const TilePainter *painter) {
    SCOPED_VEC CellChanges changes = stroke_changes(&painter->stroke);
    return map_text_set_cells(painter->map->tree, painter->layer, painter->stroke.grid, &changes);
}

void tile_painter_show(TilePainter *painter) {
    if (painter->is_painting && painter->has_unshown && preview_is_idle(painter->preview)) {
        g_autoptr(GBytes) text = painted_text(painter);
        painter->has_unshown = false;
        unsaved_put(painter->map->path, text);
        preview_show(painter->preview, painter->scene);
    }
}

void tile_painter_begin(TilePainter *painter, PaintTool tool, Point at) {
    stroke_begin(&painter->stroke, painter->map, painter->layer, &painter->brush, tool,
                 tile_painter_cell_at(painter, at));
    painter->draft_before = unsaved_bytes(painter->map->path);
    painter->is_painting = true;
    painter->has_unshown = tool != PAINT_PICK;
    tile_painter_show(painter);
}

void tile_painter_move(TilePainter *painter, Point at) {
    if (painter->is_painting && tile_painter_can_paint(painter) &&
        stroke_go_to(&painter->stroke, tile_painter_cell_at(painter, at))) {
        painter->has_unshown = painter->stroke.tool != PAINT_PICK;
        tile_painter_show(painter);
    }
}

void tile_painter_cancel(TilePainter *painter) {
    if (painter->is_painting) {
        painter->is_painting = false;
        unsaved_put(painter->map->path, painter->draft_before);
        g_clear_pointer(&painter->draft_before, g_bytes_unref);
        stroke_free(&painter->stroke);
        preview_show_again(painter->preview);
    }
}

// Takes `text`.
static bool edit(TilePainter *painter, const char *label, GBytes *text, Problems *problems) {
    g_autoptr(GBytes) after = text, before = g_bytes_ref(text_of(painter));
    OpenScene *scene = painter->scene;
    open_scene_begin(scene, label);
    bool ok = open_scene_edit_resource(scene, painter->map->path, before, after, problems);
    open_scene_end(scene, ok);
    tile_painter_follow(painter, scene, false);
    return ok;
}

bool tile_painter_finish(TilePainter *painter, Problems *problems) {
    if (!painter->is_painting) {
        return true;
    }
    GBytes *text = painter->stroke.tool == PAINT_PICK ? NULL : painted_text(painter);
    if (!text) {
        stamp_pick(&painter->brush.stamp, painter->stroke.grid, stroke_range(&painter->stroke));
        painter->brush.terrain = 0;
        painter->tool = painter->tool == PAINT_PICK ? PAINT_BRUSH : painter->tool;
    }
    tile_painter_cancel(painter);
    return !text || edit(painter, "Paint Tiles", text, problems);
}

bool tile_painter_add_layer(TilePainter *painter, const char *name, bool is_solid,
                            Problems *problems) {
    if (!*name) {
        problems_error(problems, (Place){0}, "give it a name, such as Walls");
        return false;
    }
    bool ok = edit(painter, "Add Layer", map_text_add_layer(painter->map->tree, name, is_solid),
                   problems);
    painter->layer = ok && painter->map ? MAX(painter->map->layers.count, 1) - 1 : painter->layer;
    return ok;
}

bool tile_painter_add_tileset(TilePainter *painter, const char *tileset, Problems *problems) {
    g_autofree char *source = links_relative_path(painter->map->path, tileset);
    uint32_t first = MAX(painter->map->tmx->data->tiles.count, 1);
    return edit(painter, "Add Tileset", map_text_add_tileset(painter->map->tree, source, first),
                problems);
}

const char *tileset_plan(FilePlan *plan, const Project *project, NewTileset tileset,
                         const char *map, Problems *problems) {
    if (new_tileset_count(&tileset, false) < 1 || new_tileset_count(&tileset, true) < 1) {
        problems_error(problems, (Place){0}, "the picture is only %d by %d; choose smaller tiles",
                       tileset.width, tileset.height);
        return NULL;
    }
    if (map && g_file_test(map, G_FILE_TEST_EXISTS)) {
        problems_error(problems, (Place){0}, "there is already a %s; choose another name",
                       project_relative(project, map));
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(tileset.picture),
                    *picture = g_path_get_basename(tileset.picture);
    tileset.name = listing_name(picture);
    tileset.picture = picture;
    const char *path = lt_intern("%s/%s.tsx", folder, tileset.name);
    g_autoptr(GBytes) text = map_text_new_tileset(&tileset),
                      there = files_read(path, SYNTAX_MAX_BYTES);
    if (!there || !g_bytes_equal(there, text)) {
        path = file_plan_free_path(plan, path);
        file_plan_write(plan, path, NULL, text);
    }
    if (map) {
        g_autofree char *source = links_relative_path(map, path);
        g_autoptr(GBytes) blank =
            map_text_new_map(&tileset, source, project->settings.logical_size);
        file_plan_write(plan, map, NULL, blank);
    }
    return path;
}
