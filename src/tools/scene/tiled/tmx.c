// The map and its layers.

#include "runtime/base/text.h"
#include "tools/scene/tiled/tmx_reader.h"

#include <string.h>

static void read_layers(TmxReader *reader, const Syntax *parent, TmxItem *group, Solidity solidity);

static void read_tile_layer(TmxReader *reader, const Syntax *element, TmxItem *item,
                            Solidity solidity) {
    TileMapData *map = reader->map;
    int errors = reader->problems->errors;
    TileGrid grid = {.id = tmx_whole(reader, element, "id", 1, 0, INT32_MAX - TMX_MAX_LAYERS)};
    while (tile_map_grid(map, grid.id)) { // Before Tiled 1.2, layers had no ids.
        grid.id++;
    }
    grid.solidity = solidity;
    if (reader->problems->errors == errors) {
        tmx_read_cells(reader, element, &grid);
    }
    vec_push(map->grids, grid);
    item->kind = TMX_TILE_LAYER;
    item->id = grid.id;
}

static void read_image_layer(TmxReader *reader, const Syntax *element, TmxItem *item) {
    const Syntax *image = tmx_child(element, "image");
    if (tmx_text(image, "trans")) {
        tmx_fail(reader, image,
                 "a transparent colour in an image layer is not supported; give the picture an "
                 "alpha channel");
    } else if (tmx_text(image, "source") || tmx_child(image, "data")) {
        item->kind = TMX_IMAGE_LAYER;
        item->image = tmx_read_image(reader, image, &item->size).path;
        item->repeat.x = tmx_whole(reader, element, "repeatx", 0, 0, 1) ? item->size.x : 0;
        item->repeat.y = tmx_whole(reader, element, "repeaty", 0, 0, 1) ? item->size.y : 0;
        item->has_parallax |= item->repeat.x > 0 || item->repeat.y > 0;
    }
}

static TmxItem read_layer(TmxReader *reader, const Syntax *element, const TmxItem *group,
                          Solidity solidity) {
    TmxItem item = {TMX_GROUP, element->key_place, .name = tmx_text(element, "name")};
    item.position.x = tmx_number(reader, element, "offsetx", 0, -TMX_FAR, TMX_FAR);
    item.position.y = tmx_number(reader, element, "offsety", 0, -TMX_FAR, TMX_FAR);
    item.visible = tmx_whole(reader, element, "visible", 1, 0, 1);
    item.color = lt_color_fade(tmx_color(reader, element, "tintcolor", LT_WHITE),
                               tmx_number(reader, element, "opacity", 1, 0, 1));
    LtVec2 factor = {tmx_number(reader, element, "parallaxx", 1, -TMX_FAR, TMX_FAR),
                     tmx_number(reader, element, "parallaxy", 1, -TMX_FAR, TMX_FAR)};
    item.has_parallax = factor.x != 1 || factor.y != 1;
    item.parallax = lt_vec2(factor.x * group->parallax.x, factor.y * group->parallax.y);
    item.parallax_origin = lt_vec2_sub(group->parallax_origin, item.position);
    tmx_choice(reader, element, "mode", TMX_CHOICES("normal"));
    tmx_read_properties(reader, element, &item.properties);
    solidity = tmx_take_solidity(reader, &item.properties, solidity);
    if (strcmp(element->key, "layer") == 0) {
        read_tile_layer(reader, element, &item, solidity);
    } else if (strcmp(element->key, "imagelayer") == 0) {
        read_image_layer(reader, element, &item);
    } else if (strcmp(element->key, "objectgroup") == 0) {
        tmx_read_objects(reader, element, &item, solidity);
    } else {
        read_layers(reader, element, &item, solidity);
    }
    return item;
}

static void read_layers(TmxReader *reader, const Syntax *parent, TmxItem *group,
                        Solidity solidity) {
    static const char *const tags[] = {"layer", "imagelayer", "objectgroup", "group", NULL};
    SYNTAX_EACH (parent, element) {
        if (element->kind == SYNTAX_ELEMENT && g_strv_contains(tags, element->key) &&
            !tmx_gives_up(reader) &&
            tmx_count(reader, element, &reader->layers, 1, TMX_MAX_LAYERS, "layers")) {
            vec_push(group->children, read_layer(reader, element, group, solidity));
        }
    }
}

static void read_layout(TmxReader *reader, const Syntax *element, TileLayout *layout) {
    layout->orientation =
        tmx_choice(reader, element, "orientation",
                   TMX_CHOICES("orthogonal", "isometric", "staggered", "hexagonal"));
    layout->columns =
        tmx_whole(reader, element, "width", TMX_REQUIRED, !reader->is_infinite, TMX_MAX_SIDE);
    layout->rows =
        tmx_whole(reader, element, "height", TMX_REQUIRED, !reader->is_infinite, TMX_MAX_SIDE);
    layout->cell_size.x = tmx_whole(reader, element, "tilewidth", TMX_REQUIRED, 1, IMAGE_MAX_SIDE);
    layout->cell_size.y = tmx_whole(reader, element, "tileheight", TMX_REQUIRED, 1, IMAGE_MAX_SIDE);
    int order = tmx_choice(reader, element, "renderorder",
                           TMX_CHOICES("right-down", "left-down", "right-up", "left-up"));
    layout->leftward = order % 2;
    layout->upward = order / 2;
    layout->stagger_axis = !tmx_choice(reader, element, "staggeraxis", TMX_CHOICES("y", "x"));
    layout->shifts_even = tmx_choice(reader, element, "staggerindex", TMX_CHOICES("odd", "even"));
    if (layout->orientation == LAYOUT_HEXAGONAL) {
        layout->side = tmx_whole(reader, element, "hexsidelength", 0, 0, IMAGE_MAX_SIDE);
    }
}

static void read_map(TmxReader *reader, const Syntax *element, TmxItem *top) {
    TileMapData *map = reader->map;
    reader->is_infinite = tmx_whole(reader, element, "infinite", 0, 0, 1);
    read_layout(reader, element, &map->layout);
    map->background = tmx_color(reader, element, "backgroundcolor", LT_CLEAR);
    top->parallax = lt_vec2(1, 1);
    top->parallax_origin.x = tmx_number(reader, element, "parallaxoriginx", 0, -TMX_FAR, TMX_FAR);
    top->parallax_origin.y = tmx_number(reader, element, "parallaxoriginy", 0, -TMX_FAR, TMX_FAR);
    tmx_read_properties(reader, element, &top->properties);
    tmx_keep_properties(&top->properties, &map->properties);
    tmx_read_tilesets(reader, element);
    if (!tmx_has_failed(reader)) { // Or every layer would lack its tiles.
        read_layers(reader, element, top, SOLID_UNSAID);
        tile_map_measure(map);
    }
}

static void reader_free(TmxReader *reader) {
    VEC_EACH (reader->notes, notes) {
        if (*notes) {
            vec_free((*notes)->properties);
            g_free(*notes);
        }
    }
    vec_free(reader->notes);
    vec_free(reader->tilesets);
    arena_free(&reader->elements);
    g_hash_table_unref(reader->trees);
    g_hash_table_unref(reader->paths);
}

Tmx *tmx_read(const char *path, Place place, TmxFiles files, Problems *problems) {
    Tmx *tmx = g_new0(Tmx, 1);
    tmx->data = tile_map_create(path);
    TmxReader reader = {
        .files = files,
        .problems = problems,
        .errors_before = problems->errors,
        .trees = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)syntax_free),
        .paths = g_hash_table_new(NULL, NULL),
        .map = tmx->data,
    };
    const Syntax *map = tmx_open(&reader, tmx->data->path, "map", place);
    if (map) {
        read_map(&reader, map, &tmx->top);
    }
    if (tmx_has_failed(&reader)) {
        g_clear_pointer(&tmx, tmx_free);
    }
    reader_free(&reader);
    return tmx;
}

static void item_free(TmxItem *item) {
    VEC_EACH (item->children, child) {
        item_free(child);
    }
    vec_free(item->children);
    vec_free(item->properties);
    vec_free(item->shape.points);
    vec_free(item->pieces);
}

void tmx_free(Tmx *tmx) {
    if (tmx) {
        tile_map_free(tmx->data);
        item_free(&tmx->top);
        g_free(tmx);
    }
}

bool tmx_is_file(const char *path) {
    return g_regex_match_simple("\\.(tmx|tsx|tx|tmj|tsj|tj)$", path, G_REGEX_CASELESS | G_REGEX_RAW,
                                0);
}
