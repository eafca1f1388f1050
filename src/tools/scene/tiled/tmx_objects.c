// Objects. Each takes what it does not say itself from its template, and then from its tile.
#include "runtime/base/text.h"
#include "runtime/types/value_text.h"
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

// A template counts gids in its own way. Gives a gid that no tile has if it names no tileset.
static uint32_t gid_in_map(const Object *object, uint32_t gid) {
    uint32_t first = tmx_whole(object->reader, object->model_tileset, "firstgid", 1, 1, gid);
    const Tileset *set = tmx_adopt_tileset(object->reader, object->model_tileset);
    return set ? MIN(set->first_gid + gid - first, CELL_GID) : CELL_GID;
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

static const char *points_as_text(const TmxShape *shape) {
    g_autoptr(GString) text = g_string_new(NULL);
    VEC_EACH (shape->points, point) {
        g_string_append_printf(text, "%s%s %s", text->len ? ";" : "",
                               number_print(point->x, true).text,
                               number_print(point->y, true).text);
    }
    return text_intern(text->str);
}

static void read_pieces(TmxReader *reader, const Syntax *at, TmxItem *item, Solidity solidity) {
    const Tile *tile = tile_map_tile(reader->map, item->cell);
    Transform transform = tile_transform(tile, item->cell, item->size);
    transform.origin =
        (Point){transform.origin.x - item->size.x / 2, transform.origin.y + item->size.y / 2};
    tile_add_pieces(&item->pieces, tile, solidity, &transform);
    item->one_way |= tile->one_way;
    tmx_count(reader, at, &reader->solids, item->pieces.count, TMX_MAX_SOLIDS,
              "convex pieces in collision shapes");
}

// Gives where it is anchored, as a share of its size.
static LtVec2 read_text(TmxReader *reader, const Syntax *text, TmxItem *item) {
    int align =
        tmx_choice(reader, text, "halign", TMX_CHOICES("left", "center", "right", "justify")) % 3;
    item->text = (TmxText){text_intern(text->content ? text->content : ""),
                           tmx_number(reader, text, "pixelsize", 16, 1, 512),
                           tmx_whole(reader, text, "wrap", 0, 0, 1) ? item->size.x : 0,
                           tmx_color(reader, text, "color", LT_BLACK), align};
    return lt_vec2(align / 2.0f, 0);
}

// An isometric map measures places along its cells' sides, in which a cell is as long as it is
// high.
static Transform ground_of(const TileLayout *layout) {
    double across = layout->cell_size.x / layout->cell_size.y / 2;
    return layout->orientation == LAYOUT_ISOMETRIC
               ? (Transform){across, 0.5, -across, 0.5, {layout->rows * layout->cell_size.x / 2, 0}}
               : TRANSFORM_IDENTITY;
}

// Moves its shape to be from `middle`, and gives where that is from the object's origin.
static LtVec2 lay_shape(TmxItem *item, Transform ground, LtVec2 middle) {
    ground.origin = (Point){0, 0};
    Box box = {0};
    VEC_EACH (item->shape.points, point) {
        *point = transform_vec2(&ground, lt_vec2_sub(*point, middle));
        box = box_union(box, box_at(point_of(*point)));
    }
    if (item->is_sheared && !item->points) {
        item->size = lt_vec2(box.max[0] - box.min[0], box.max[1] - box.min[1]);
    }
    return transform_vec2(&ground, middle);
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
    item->one_way =
        item->solid && !item->cell && tmx_take_flag(reader, &item->properties, "one_way") == 1;
    item->hides_tile = tmx_take_flag(reader, &item->properties, "draw_tile") == 0;

    Transform ground = ground_of(&reader->map->layout);
    LtVec2 middle = {0}; // Where the node is, from the object's origin.
    const Tile *tile = tile_map_tile(reader->map, item->cell);
    if (tile) {
        LtVec2 anchor = tmx_tileset_of(reader, item->cell & CELL_GID)->anchor;
        item->type = item->type ? item->type : tile->type;
        item->size.x = item->size.x > 0 ? item->size.x : tile->source.width;
        item->size.y = item->size.y > 0 ? item->size.y : tile->source.height;
        middle = lt_vec2((0.5f - anchor.x) * item->size.x, (0.5f - anchor.y) * item->size.y);
        read_pieces(reader, object->own, item, solidity);
    } else if (shape(object, "text") && item->visible && !item->type) {
        middle.x = read_text(reader, shape(object, "text"), item).x * item->size.x;
    } else {
        item->size = item->points || shape(object, "point") ? (LtVec2){0} : item->size;
        item->is_sheared = reader->map->layout.orientation == LAYOUT_ISOMETRIC;
        item->shape =
            tmx_read_shape(reader, object->own, object->model, item->size, item->is_sheared);
        tmx_count(reader, object->own, &reader->solids,
                  item->solid ? item->shape.points.count / 2 : 0, TMX_MAX_SOLIDS,
                  "convex pieces in collision shapes");
        middle = lay_shape(item, ground, lt_vec2_scale(item->size, 0.5f));
        item->points =
            item->is_sheared && item->points ? points_as_text(&item->shape) : item->points;
    }
    Point at = transform_apply(&ground, number(object, "x", 0, -TMX_FAR),
                               number(object, "y", 0, -TMX_FAR));
    Transform turned = transform_make(at, item->rotation, 1, 1);
    item->position = transform_vec2(&turned, middle);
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
