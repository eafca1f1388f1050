// Tilesets: each tile's picture, frames, properties and collision shapes.
#include "runtime/assets/image_file.h"
#include "tools/scene/tiled/tmx_reader.h"

TileSheet tmx_read_image(TmxReader *reader, const Syntax *image, LtVec2 *size) {
    const char *source = tmx_text(image, "source");
    if (!source) {
        tmx_fail(reader, image, "embedded pictures are not supported; name a file as its source");
        return (TileSheet){0};
    }
    const char *path = tmx_path(reader, image, source);
    const char *file = reader->files.file_of(reader->files.user, path);
    const char *fault = asset_prepare(path, LT_ASSET_IMAGE);
    if (fault) {
        tmx_fail(reader, image, "'%s' %s", path, fault);
        return (TileSheet){0};
    }
    // As in Tiled, the file has the last word. It may be newer than the cache.
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(file, FALSE, NULL);
    *size = mapped ? image_file_size((const uint8_t *)g_mapped_file_get_contents(mapped),
                                     g_mapped_file_get_length(mapped))
                   : (LtVec2){0};
    *size = size->x > 0 ? *size : lt_image_size(path);
    return (TileSheet){path, tmx_color(reader, image, "trans", (LtColor){0})};
}

// Makes room for the tiles up to `end`.
static bool reach_gid(TmxReader *reader, const Syntax *at, uint64_t end) {
    if (!tmx_count(reader, at, &(uint64_t){0}, end - 1, TMX_MAX_GID, "tiles in the tilesets")) {
        return false;
    }
    while (reader->map->tiles.count < end) {
        vec_push(reader->map->tiles, (Tile){0});
        vec_push(reader->notes, NULL);
    }
    return true;
}

static int count_along(float side, int tile, int margin, int spacing) {
    return MAX(((int)side - margin + spacing) / (tile + spacing), 0);
}

static void cut_sheet(TmxReader *reader, const Syntax *element, const Tileset *set) {
    int width = tmx_whole(reader, element, "tilewidth", TMX_REQUIRED, 1, IMAGE_MAX_SIDE);
    int height = tmx_whole(reader, element, "tileheight", TMX_REQUIRED, 1, IMAGE_MAX_SIDE);
    int margin = tmx_whole(reader, element, "margin", 0, 0, IMAGE_MAX_SIDE);
    int spacing = tmx_whole(reader, element, "spacing", 0, 0, IMAGE_MAX_SIDE);
    LtVec2 size = {0};
    TileSheet sheet = tmx_read_image(reader, tmx_child(element, "image"), &size);
    int columns = count_along(size.x, width, margin, spacing);
    uint32_t count = columns * count_along(size.y, height, margin, spacing);
    count = MIN(count, set->end_gid - set->first_gid);
    if (tmx_has_failed(reader) || !reach_gid(reader, element, set->first_gid + count)) {
        return;
    }
    for (int id = 0; columns && id < (int)count; id++) {
        int column = id % columns, row = id / columns;
        LtRect source = {margin + column * (width + spacing), margin + row * (height + spacing),
                         width, height};
        reader->map->tiles.items[set->first_gid + id] = (Tile){sheet, source, .id = id};
    }
}

// A tile of a collection has a picture, or a part of one, to itself.
static void collect(TmxReader *reader, const Syntax *element, const Tileset *set) {
    int id = tmx_whole(reader, element, "id", TMX_REQUIRED, 0, TMX_MAX_GID);
    LtVec2 size = {0};
    TileSheet sheet = tmx_read_image(reader, tmx_child(element, "image"), &size);
    uint32_t gid = set->first_gid + id;
    if (sheet.path && gid < set->end_gid && reach_gid(reader, element, gid + 1)) {
        LtRect source = {.x = tmx_whole(reader, element, "x", 0, 0, size.x - 1),
                         .y = tmx_whole(reader, element, "y", 0, 0, size.y - 1)};
        source.width = tmx_whole(reader, element, "width", size.x, 1, size.x - source.x);
        source.height = tmx_whole(reader, element, "height", size.y, 1, size.y - source.y);
        reader->map->tiles.items[gid] = (Tile){sheet, source, .id = id};
    }
}

static void read_frames(TmxReader *reader, const Syntax *element, const Tileset *set, Tile *tile) {
    uint64_t ends = 0;
    TMX_EACH (tmx_child(element, "animation"), frame, "frame") {
        int id = tmx_whole(reader, frame, "tileid", TMX_REQUIRED, 0, TMX_MAX_GID);
        uint32_t gid = set->first_gid + id;
        if (gid >= set->end_gid || !tile_map_tile(reader->map, gid)) {
            tmx_fail(reader, frame, "the tileset has no tile %d; remove this frame", id);
            return;
        }
        int64_t duration = tmx_whole(reader, frame, "duration", TMX_REQUIRED, 0, INT32_MAX);
        if (tmx_gives_up(reader) ||
            !tmx_count(reader, frame, &ends, duration, INT32_MAX, "milliseconds in an animation")) {
            return;
        }
        vec_push(tile->frames, (TileFrame){gid, ends});
    }
}

static void read_shape(TmxReader *reader, const Syntax *object, Tile *tile) {
    Point corner = {tmx_number(reader, object, "x", 0, -TMX_FAR, TMX_FAR),
                    tmx_number(reader, object, "y", 0, -TMX_FAR, TMX_FAR)};
    LtVec2 size = {tmx_number(reader, object, "width", 0, 0, TMX_FAR),
                   tmx_number(reader, object, "height", 0, 0, TMX_FAR)};
    Transform transform =
        transform_make(corner, tmx_number(reader, object, "rotation", 0, -TMX_FAR, TMX_FAR), 1, 1);
    TmxShape shape = tmx_read_shape(reader, object, NULL, size, false);
    uint32_t before = tile->pieces.count;
    tmx_add_pieces(&tile->pieces, &shape, &transform);
    vec_free(shape.points);
    tmx_count(reader, object, &(uint64_t){0}, tile->pieces.count, 4 * TILE_MOST_SHAPES,
              "convex pieces in the collision shapes of one tile");
    tmx_count(reader, object, &reader->solids, tile->pieces.count - before, TMX_MAX_SOLIDS,
              "convex pieces in collision shapes");
}

static void describe(TmxReader *reader, const Syntax *element, const Tileset *set) {
    uint32_t gid = set->first_gid + tmx_whole(reader, element, "id", TMX_REQUIRED, 0, TMX_MAX_GID);
    if (gid >= set->end_gid || !tile_map_tile(reader->map, gid) || reader->notes.items[gid]) {
        return; // Tiled keeps what it knew of a tile that has left the picture.
    }
    Tile *tile = &reader->map->tiles.items[gid];
    TileNotes *notes = reader->notes.items[gid] = g_new0(TileNotes, 1);
    tile->type = tmx_class(element);
    tmx_read_properties(reader, element, &notes->properties);
    tmx_keep_properties(&notes->properties, &tile->properties);
    tile->one_way = tmx_take_flag(reader, &notes->properties, "one_way") == 1;
    tile->solidity =
        tmx_take_solidity(reader, &notes->properties, tile->one_way ? SOLID_YES : SOLID_UNSAID);
    read_frames(reader, element, set, tile);
    TMX_EACH (tmx_child(element, "objectgroup"), object, "object") {
        if (!tmx_gives_up(reader)) {
            read_shape(reader, object, tile);
        }
    }
}

static LtVec2 read_anchor(TmxReader *reader, const Syntax *element) {
    int choice = tmx_choice(reader, element, "objectalignment",
                            TMX_CHOICES("unspecified", "topleft", "top", "topright", "left",
                                        "center", "right", "bottomleft", "bottom", "bottomright"));
    int column = (choice - 1) % 3, row = (choice - 1) / 3;
    return choice ? lt_vec2(column / 2.0f, row / 2.0f)
                  : lt_vec2(reader->map->layout.orientation == LAYOUT_ISOMETRIC ? 0.5f : 0, 1);
}

static void lay_out(TmxReader *reader, const Syntax *element, const Tileset *set) {
    const Syntax *shift = tmx_child(element, "tileoffset");
    LtVec2 offset = {tmx_number(reader, shift, "x", 0, -TMX_FAR, TMX_FAR),
                     tmx_number(reader, shift, "y", 0, -TMX_FAR, TMX_FAR)};
    bool fits_grid = tmx_choice(reader, element, "tilerendersize", TMX_CHOICES("tile", "grid"));
    tmx_choice(reader, element, "fillmode", TMX_CHOICES("stretch"));
    for (uint32_t gid = set->first_gid; gid < reader->map->tiles.count; gid++) {
        Tile *tile = &reader->map->tiles.items[gid];
        tile->offset = offset;
        tile->size = fits_grid ? reader->map->layout.cell_size
                               : lt_vec2(tile->source.width, tile->source.height);
    }
}

static void read_tileset(TmxReader *reader, const Syntax *element, Tileset *set) {
    if (tmx_text(element, "source")) {
        set->path = tmx_path(reader, element, tmx_text(element, "source"));
        element = tmx_open(reader, set->path, "tileset", element->key_place);
    }
    bool is_sheet = tmx_child(element, "image");
    if (is_sheet) {
        cut_sheet(reader, element, set);
    }
    TMX_EACH (element, tile, "tile") {
        if (tmx_count(reader, tile, &reader->tile_elements, 1, TMX_MAX_GID,
                      "tiles in the tilesets") &&
            !is_sheet && tmx_child(tile, "image") && !tmx_gives_up(reader)) {
            collect(reader, tile, set);
        }
    }
    TMX_EACH (element, tile, "tile") {
        if (!tmx_has_failed(reader)) {
            describe(reader, tile, set);
        }
    }
    set->anchor = read_anchor(reader, element);
    lay_out(reader, element, set);
}

void tmx_read_tilesets(TmxReader *reader, const Syntax *map) {
    uint64_t count = 0;
    TMX_EACH (map, element, "tileset") {
        // A tileset ends where the next starts, though its picture may have grown since.
        Tileset *last = count ? &reader->tilesets.items[count - 1] : NULL;
        uint32_t first = tmx_whole(reader, element, "firstgid", TMX_REQUIRED,
                                   last ? last->first_gid : 1, TMX_MAX_GID);
        if (tmx_has_failed(reader) ||
            !tmx_count(reader, element, &count, 1, TMX_MAX_TILESETS, "tilesets")) {
            return;
        }
        if (last) {
            last->end_gid = first;
        }
        vec_push(reader->tilesets, (Tileset){.first_gid = first, .end_gid = UINT32_MAX});
    }
    const Syntax *element = tmx_child(map, "tileset");
    for (uint32_t i = 0; i < count && !tmx_gives_up(reader); i++) {
        read_tileset(reader, element, &reader->tilesets.items[i]);
        element = tmx_sibling(element, "tileset");
    }
}

const Tileset *tmx_adopt_tileset(TmxReader *reader, const Syntax *element) {
    const char *source = tmx_text(element, "source"),
               *path = source ? tmx_path(reader, element, source) : NULL;
    const Tileset *known = vec_find(reader->tilesets, set, path && set->path == path);
    if (known || !path ||
        !tmx_count(reader, element, &(uint64_t){reader->tilesets.count}, 1, TMX_MAX_TILESETS,
                   "tilesets")) {
        return known;
    }
    Tileset added = {MAX(reader->map->tiles.count, 1), UINT32_MAX, NULL, {0, 0}};
    if (reader->tilesets.count) {
        Tileset *last = &reader->tilesets.items[reader->tilesets.count - 1];
        last->end_gid = added.first_gid = MAX(added.first_gid, last->first_gid);
    }
    read_tileset(reader, element, &added);
    vec_push(reader->tilesets, added);
    return &reader->tilesets.items[reader->tilesets.count - 1];
}

const Tileset *tmx_tileset_of(const TmxReader *reader, uint32_t gid) {
    return vec_find(reader->tilesets, set, gid >= set->first_gid && gid < set->end_gid);
}
