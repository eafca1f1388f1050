// A map's objects become nodes: of the kind or component that their class names, or plain ones.
#include "runtime/base/log.h"
#include "runtime/world/spawn.h"
#include "tools/scene/compile/compile_map.h"

#include <stdlib.h>

typedef enum { CLASS_UNSEEN, CLASS_NOTHING, CLASS_KIND, CLASS_COMPONENT, CLASS_SCRIPT } Meaning;

// In the order of lt_node_spawn.
static Meaning look_up(Compiler *compiler, const TmxItem *object) {
    const Type *type = type_as_written(object->type);
    bool is_kind = type && !type->is_script;
    if (!(is_kind && type_by_name(object->type)) && blueprint_has_component(object->type)) {
        return CLASS_COMPONENT;
    }
    if (is_kind && type_is(type, type_by_name("LtTileMap"))) {
        problems_error(compiler->problems, object->place,
                       "an object cannot be a %s; put that in a component, and use its name",
                       type->name);
    } else if (!type) {
        Nearest nearest = {.wanted = object->type};
        problems_warning(compiler->problems, object->place,
                         "the class '%s' is no kind or component, so its objects are plain nodes; "
                         "%s",
                         object->type,
                         types_suggest(&nearest, false, "declare it, or clear the class"));
    }
    return is_kind ? CLASS_KIND : type ? CLASS_SCRIPT : CLASS_NOTHING;
}

static Meaning meaning_of(MapCompiler *map, const TmxItem *object) {
    enum { MOST_CLASSES = 1000 }; // Each miss reads the folders of components again.
    Meaning meaning = GPOINTER_TO_INT(g_hash_table_lookup(map->classes, object->type));
    if (object->type && !meaning && g_hash_table_size(map->classes) <= MOST_CLASSES) {
        meaning = look_up(map->compiler, object);
        g_hash_table_insert(map->classes, (char *)object->type, GINT_TO_POINTER(meaning));
        if (g_hash_table_size(map->classes) > MOST_CLASSES) {
            problems_error(map->compiler->problems, object->place,
                           "there are more than %d classes of object; use fewer", MOST_CLASSES);
        }
    }
    return meaning ? meaning : CLASS_NOTHING;
}

static LtVec2 size_of(Box box) {
    return lt_vec2(box.max[0] - box.min[0], box.max[1] - box.min[1]);
}

// A hitbox never turns, so it takes the size that holds the turned shape.
static void set_hitbox(Compiler *compiler, uint32_t index, LtVec2 size, float rotation) {
    Transform turn = transform_make((Point){0}, rotation, 1, 1);
    Box box = box_transformed(&turn, (Box){{0, 0}, {size.x, size.y}});
    map_set(compiler, index, "hitbox", map_vector(size_of(box)));
}

static void set_collider(Compiler *compiler, uint32_t index, const LtVec2 *points, uint32_t count,
                         float radius, bool open) {
    Value list = {VALUE_LIST, count, .items = or_die(calloc(count + 1, sizeof(Value)))};
    for (uint32_t i = 0; i < count; i++) {
        list.items[i] = map_vector(points[i]);
    }
    map_set_script(compiler, index, "LtCollider", "points", list);
    map_set_script(compiler, index, "LtCollider", "radius",
                   (Value){VALUE_NUMBER, .number = radius});
    map_set_script(compiler, index, "LtCollider", "open", (Value){VALUE_BOOL, .boolean = open});
}

static void set_convex(Compiler *compiler, uint32_t index, const Convex *convex) {
    LtVec2 corners[CONVEX_CORNERS];
    for (int i = 0; i < convex->count; i++) {
        corners[i] = convex_corner(convex, i);
    }
    set_collider(compiler, index, corners, (uint32_t)convex->count, convex->radius, false);
}

static bool is_rigid(const Compiler *compiler, uint32_t index) {
    return spawn_kind(&compiler->blueprint->nodes.items[index])->is_rigid_body;
}

static bool has_collider(const Compiler *compiler, uint32_t index) {
    return vec_find(compiler->blueprint->nodes.items[index].scripts, name,
                    type_by_name(*name) && type_by_name(*name)->is_collider);
}

static void set_body(Compiler *compiler, uint32_t index, bool one_way) {
    map_set(compiler, index, "body",
            (Value){VALUE_TEXT, .text = text_intern(one_way ? "one_way" : "solid")});
}

static void set_size(Compiler *compiler, uint32_t index, const TmxItem *object) {
    BlueprintNode *node = &compiler->blueprint->nodes.items[index];
    const Field *size = type_field(spawn_kind(node), "size", false);
    if (size && size->info->type_ == LT_VALUE_VEC2 && !size->info->capacity_) {
        vec_push(node->settings, (Setting){NULL, text_intern("size"), size->owner->built_in,
                                           map_vector(object->size), object->place});
    }
    set_hitbox(compiler, index, object->size, is_rigid(compiler, index) ? 0 : object->rotation);
}

// A tile is mostly larger than what should collide, so a hitbox of the kind's own stands.
static void set_hitbox_from_tile(Compiler *compiler, uint32_t index, const TmxItem *object) {
    if (map_value(&compiler->blueprint->nodes.items[index], "hitbox").parts[0] > 0 ||
        has_collider(compiler, index)) {
        return;
    }
    const TilePiece *piece = object->pieces.count ? object->pieces.items : NULL;
    if (piece && !piece->is_box && object->pieces.count == 1) {
        set_convex(compiler, index, &piece->convex);
        return;
    }
    Box box = piece ? piece->box
                    : (Box){{-object->size.x / 2, -object->size.y / 2},
                            {object->size.x / 2, object->size.y / 2}};
    VEC_EACH (object->pieces, each) {
        box = piece && piece->is_box ? box : box_union(box, each->box);
    }
    set_hitbox(compiler, index, size_of(box), is_rigid(compiler, index) ? 0 : object->rotation);
    map_set(compiler, index, "hitbox_offset", map_vector(point_to_vec2(box_center(&box))));
}

static void set_tile(const MapCompiler *map, uint32_t index, const TmxItem *object) {
    Compiler *compiler = map->compiler;
    uint32_t cell = object->cell;
    map_set(compiler, index, "map", (Value){VALUE_TEXT, .text = map->path});
    map_set(compiler, index, "gid", (Value){VALUE_INTEGER, .integer = cell & CELL_GID});
    map_set(compiler, index, "size", map_vector(object->size));
    map_set(compiler, index, "flip_x", (Value){VALUE_BOOL, .boolean = cell & CELL_FLIP_X});
    map_set(compiler, index, "flip_y", (Value){VALUE_BOOL, .boolean = cell & CELL_FLIP_Y});
}

static void add_solid_parts(Compiler *compiler, uint32_t parent, const TmxItem *object,
                            const TilePieces *pieces) {
    VEC_EACH (*pieces, piece) {
        uint32_t index = map_add_built_in(compiler, "LtNode", "Solid", object->place, parent);
        if (index == NO_NODE) {
            return;
        }
        if (piece->is_box && fmodf(object->rotation, 90) == 0) {
            map_set(compiler, index, "position",
                    map_vector(point_to_vec2(box_center(&piece->box))));
            set_hitbox(compiler, index, size_of(piece->box), object->rotation);
        } else {
            set_convex(compiler, index, &piece->convex);
        }
        set_body(compiler, index, object->one_way);
    }
}

// Gives it the shape that was drawn, where a hitbox will not do.
static void set_shape(Compiler *compiler, uint32_t index, const TmxItem *object) {
    const TmxShape *shape = &object->shape;
    bool collides = object->solid || is_rigid(compiler, index);
    bool is_plain = shape->is_rectangle && !object->is_sheared &&
                    (is_rigid(compiler, index) || fmodf(object->rotation, 90) == 0);
    if (!shape->points.count ||
        !(has_collider(compiler, index) ||
          (!is_plain && (collides || (object->is_sheared && !object->points))))) {
        return;
    }
    if (shape->points.count <= LT_MAX_COLLIDER_POINTS) {
        set_collider(compiler, index, shape->points.items, shape->points.count, shape->radius,
                     shape->open);
    } else if (collides) {
        SCOPED_VEC Convexes convexes = {0};
        SCOPED_VEC TilePieces pieces = {0};
        convexes_add(&convexes, shape->points.items, shape->points.count, shape->radius,
                     shape->open);
        VEC_EACH (convexes, convex) {
            vec_push(pieces, (TilePiece){.convex = *convex});
        }
        add_solid_parts(compiler, index, object, &pieces);
    } else {
        problems_error(compiler->problems, object->place,
                       "a Collider has at most %d points; use fewer, or make this object solid",
                       LT_MAX_COLLIDER_POINTS);
    }
}

static void set_text(Compiler *compiler, uint32_t index, const TmxItem *object) {
    static const char *const aligns[] = {"left", "center", "right"};
    const TmxText *text = &object->text;
    map_set(
        compiler, index, "text",
        (Value){VALUE_TEXT,
                .text = lt_intern("%.*s", (int)text_fit(text->text, sizeof((LtLabel *)0)->text - 1),
                                  text->text)});
    map_set(compiler, index, "size", (Value){VALUE_NUMBER, .number = text->size});
    map_set(compiler, index, "wrap", (Value){VALUE_NUMBER, .number = text->wrap});
    map_set(compiler, index, "align",
            (Value){VALUE_TEXT, .text = text_intern(aligns[text->align])});
    map_set(compiler, index, "color",
            (Value){VALUE_COLOR, .color = lt_color_fade(text->color, object->color.a / 255.0f)});
}

static uint32_t add_bare(Compiler *compiler, const TmxItem *object, Meaning meaning,
                         uint32_t parent) {
    if (meaning == CLASS_KIND || meaning == CLASS_COMPONENT) {
        DocNode written = {.place = object->place};
        *(meaning == CLASS_KIND ? &written.kind : &written.component) =
            (DocName){object->type, object->place};
        return map_add_node(compiler, &written, object->name, parent);
    }
    bool is_scenery = object->cell && !object->hides_tile && meaning == CLASS_NOTHING;
    uint32_t index =
        map_add_built_in(compiler,
                         is_scenery          ? "LtTileObject"
                         : object->text.text ? "LtLabel"
                                             : "LtNode",
                         object->name ? object->name : object->type, object->place, parent);
    if (index != NO_NODE && meaning == CLASS_SCRIPT) {
        map_add_script(compiler, index, type_as_written(object->type));
    }
    return index;
}

void map_add_object(MapCompiler *map, const TmxItem *object, uint32_t parent) {
    Compiler *compiler = map->compiler;
    Meaning meaning = meaning_of(map, object);
    bool is_entity = meaning != CLASS_NOTHING;
    uint32_t index = add_bare(compiler, object, meaning, parent);
    if (index == NO_NODE) {
        return;
    }
    g_hash_table_insert(map->objects, GINT_TO_POINTER(object->id), GUINT_TO_POINTER(index));
    map_place(compiler, index, object);
    if (object->rotation != 0) {
        map_set(compiler, index, "rotation",
                (Value){VALUE_VECTOR, .parts = {NAN, NAN, object->rotation}});
    }
    if (object->text.text) {
        set_text(compiler, index, object);
    } else if (!object->cell && object->size.x > 0 && object->size.y > 0) {
        set_size(compiler, index, object);
    } else if (object->cell && is_entity) {
        set_hitbox_from_tile(compiler, index, object);
    }
    if (object->solid && (is_entity || !object->cell)) {
        set_body(compiler, index, object->one_way && !object->cell);
    }
    if (object->cell && !object->hides_tile) {
        uint32_t picture =
            is_entity ? map_add_built_in(compiler, "LtTileObject", "Tile", object->place, index)
                      : index;
        if (picture != NO_NODE) {
            set_tile(map, picture, object);
        }
    }
    if (!is_entity) {
        add_solid_parts(compiler, index, object, &object->pieces);
    }
    map_apply_properties(map, index, object, is_entity);
    set_shape(compiler, index, object);
}
