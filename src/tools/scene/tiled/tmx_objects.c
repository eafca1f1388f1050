// Objects. Each takes what it does not say itself from its template, and then from its tile.
#include "runtime/base/text.h"
#include "tools/scene/tiled/tmx_reader.h"

typedef struct {
    TmxReader *reader;
    const Syntax *own;
    const Syntax *model; // The object in its template, or NULL.
    const Syntax *model_tileset;
} Object;

// The element that has the last word on an attribute.
static const Syntax *giver(const Object *object, const char *name) {
    return tmx_attribute(object->own, name) ? object->own : object->model;
}

static double number(const Object *object, const char *name, double otherwise, double min) {
    return tmx_number(object->reader, giver(object, name), name, otherwise, min, TMX_FAR);
}

static const Syntax *shape(const Object *object, const char *tag) {
    const Syntax *own = tmx_child(object->own, tag);
    return own ? own : tmx_child(object->model, tag);
}

static void open_template(Object *object) {
    const char *written = tmx_text(object->own, "template");
    if (written) {
        const char *path = tmx_path(object->reader, object->own, written);
        const Syntax *top = tmx_open(object->reader, path, "template", object->own->key_place);
        object->model = tmx_child(top, "object");
        object->model_tileset = tmx_child(top, "tileset");
    }
}

// A template counts gids in its own way. Gives a gid that no tile has if the map lacks its tileset.
static uint32_t gid_in_map(const Object *object, uint32_t gid) {
    TmxReader *reader = object->reader;
    const char *source = tmx_text(object->model_tileset, "source");
    const char *path = source ? tmx_path(reader, object->model_tileset, source) : NULL;
    uint32_t first = tmx_whole(reader, object->model_tileset, "firstgid", 1, 1, gid);
    VEC_EACH (reader->tilesets, set) {
        if (path && set->path == path) {
            return MIN(set->first_gid + gid - first, CELL_GID);
        }
    }
    return CELL_GID;
}

static uint32_t read_cell(const Object *object) {
    TmxReader *reader = object->reader;
    const Syntax *element = giver(object, "gid");
    uint32_t cell = tmx_whole(reader, element, "gid", 0, 0, UINT32_MAX), gid = cell & CELL_GID;
    gid = gid && element != object->own ? gid_in_map(object, gid) : gid;
    if (gid && !tile_map_tile(reader->map, gid)) {
        tmx_fail(reader, object->own,
                 "this object shows tile %u, which none of the map's tilesets has; replace it",
                 cell & CELL_GID);
        return 0;
    }
    return gid ? gid | (cell & (CELL_FLIP_X | CELL_FLIP_Y)) : 0;
}

static void read_properties(const Object *object, TmxItem *item) {
    TmxReader *reader = object->reader;
    const TileNotes *notes = item->cell ? reader->notes.items[item->cell & CELL_GID] : NULL;
    for (uint32_t i = 0; notes && i < notes->properties.count; i++) {
        TmxProperty property = notes->properties.items[i];
        property.is_from_tile = true;
        tmx_put_property(reader, object->own, &item->properties, property);
    }
    tmx_read_properties(reader, object->model, &item->properties);
    tmx_read_properties(reader, object->own, &item->properties);
}

// "0,0 8,4" becomes "0 0;8 4".
static const char *read_points(const Object *object) {
    const Syntax *line = shape(object, "polygon");
    const Syntax *points = tmx_attribute(line ? line : shape(object, "polyline"), "points");
    if (!points) {
        return NULL;
    }
    g_autofree char *text = g_strstrip(g_strdup(points->text));
    return text_intern(g_strdelimit(g_strdelimit(text, " ", ';'), ",", ' '));
}

static void read_boxes(TmxReader *reader, const Syntax *at, TmxItem *item, Solidity solidity) {
    TileShape solid = {0};
    tmx_tile_shape(reader, item->cell & CELL_GID, solidity, &solid);
    Transform transform =
        tile_transform(tile_map_tile(reader->map, item->cell), item->cell, item->size);
    tmx_count(reader, at, &reader->solids, solid.count, TMX_MAX_SOLIDS, "solid rectangles");
    for (uint32_t i = 0; i < solid.count; i++) {
        Box box = box_transformed(&transform, solid.boxes[i]);
        LtVec2 center = {(box.min[0] + box.max[0] - item->size.x) / 2,
                         (box.min[1] + box.max[1] + item->size.y) / 2};
        LtVec2 size = {box.max[0] - box.min[0], box.max[1] - box.min[1]};
        vec_push(item->boxes, (TmxBox){center, size, solid.one_way});
    }
}

static void check_support(const Object *object, const TmxItem *item) {
    bool is_round = shape(object, "ellipse") || shape(object, "capsule");
    if (shape(object, "text") && item->visible) {
        tmx_fail(object->reader, object->own,
                 "text objects are not supported; hide this one, or use a point with the class "
                 "Label and a 'text' property");
    } else if (item->solid && (item->points || is_round || fmodf(item->rotation, 90) != 0)) {
        tmx_fail(object->reader, object->own,
                 "solid objects other than upright rectangles are not supported; draw this with "
                 "rectangles, or give it the property solid = false");
    }
}

// Gives the y that Tiled sorts it by.
static double read_object(Object *object, TmxItem *item, Solidity solidity) {
    TmxReader *reader = object->reader;
    open_template(object);
    *item = (TmxItem){.kind = TMX_OBJECT, .place = object->own->key_place};
    item->id = tmx_whole(reader, object->own, "id", 0, 0, INT32_MAX);
    item->name = tmx_text(giver(object, "name"), "name");
    item->visible = number(object, "visible", 1, 0) != 0;
    item->color = lt_color_fade(LT_WHITE, number(object, "opacity", 1, 0));
    item->rotation = number(object, "rotation", 0, -TMX_FAR);
    item->cell = read_cell(object);
    item->points = read_points(object);
    item->type = tmx_class(object->own) ? tmx_class(object->own) : tmx_class(object->model);
    item->size.x = number(object, "width", 0, 0);
    item->size.y = number(object, "height", 0, 0);
    read_properties(object, item);
    solidity = tmx_take_solidity(reader, &item->properties, solidity);
    item->solid = solidity == SOLID_YES;
    item->hides_tile = tmx_take_flag(reader, &item->properties, "draw_tile") == 0;

    LtVec2 anchor = {0};
    const Tile *tile = tile_map_tile(reader->map, item->cell);
    if (tile) {
        anchor = tmx_tileset_of(reader, item->cell & CELL_GID)->anchor;
        item->type = item->type ? item->type : tile->type;
        item->size.x = item->size.x > 0 ? item->size.x : tile->source.width;
        item->size.y = item->size.y > 0 ? item->size.y : tile->source.height;
        read_boxes(reader, object->own, item, solidity);
    } else if (item->points || shape(object, "point")) {
        item->size = (LtVec2){0};
    }
    Point at = {number(object, "x", 0, -TMX_FAR), number(object, "y", 0, -TMX_FAR)};
    Transform turned = transform_make(at, item->rotation, 1, 1);
    item->position = point_to_vec2(
        transform_apply(&turned, (0.5 - anchor.x) * item->size.x, (0.5 - anchor.y) * item->size.y));
    check_support(object, item);
    return at.y;
}

typedef struct {
    double y;
    uint32_t sequence;
    TmxItem item;
} Sorted;

static int compare_sorted(const void *left, const void *right) {
    const Sorted *a = left, *b = right;
    return a->y != b->y ? COMPARE(a->y, b->y) : COMPARE(a->sequence, b->sequence);
}

void tmx_read_objects(TmxReader *reader, const Syntax *group, TmxItem *layer, Solidity solidity) {
    SCOPED_VEC VEC(Sorted) objects = {0};
    TMX_EACH (group, element, "object") {
        if (tmx_gives_up(reader) ||
            !tmx_count(reader, element, &reader->objects, 1, TMX_MAX_OBJECTS, "objects")) {
            break;
        }
        Sorted object = {.sequence = objects.count};
        object.y = read_object(&(Object){.reader = reader, .own = element}, &object.item, solidity);
        vec_push(objects, object);
    }
    if (tmx_choice(reader, group, "draworder", TMX_CHOICES("topdown", "index")) == 0) {
        vec_sort(objects, compare_sorted);
    }
    VEC_EACH (objects, object) {
        vec_push(layer->children, object->item);
    }
}
