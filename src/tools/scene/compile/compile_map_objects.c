// A map's objects become nodes: of the kind or component that their class names, or plain ones.
#include "runtime/world/spawn.h"
#include "tools/scene/compile/compile_map.h"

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

// A hitbox never turns, so it takes the size that holds the turned shape.
static void set_hitbox(Compiler *compiler, uint32_t index, LtVec2 size, float rotation) {
    Transform turn = transform_make((Point){0}, rotation, 1, 1);
    Box box = box_transformed(&turn, (Box){{0, 0}, {size.x, size.y}});
    map_set(compiler, index, "hitbox",
            map_vector(lt_vec2(box.max[0] - box.min[0], box.max[1] - box.min[1])));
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
    set_hitbox(compiler, index, object->size, object->rotation);
}

// A tile is mostly larger than what should collide, so a hitbox of the kind's own stands.
static void set_hitbox_from_tile(Compiler *compiler, uint32_t index, const TmxItem *object) {
    if (map_value(&compiler->blueprint->nodes.items[index], "hitbox").parts[0] > 0) {
        return;
    }
    TmxBox box = object->boxes.count ? object->boxes.items[0] : (TmxBox){.size = object->size};
    set_hitbox(compiler, index, box.size, object->rotation);
    map_set(compiler, index, "hitbox_offset", map_vector(box.center));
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

static void add_solid_parts(Compiler *compiler, uint32_t parent, const TmxItem *object) {
    VEC_EACH (object->boxes, box) {
        uint32_t index = map_add_built_in(compiler, "LtNode", "Solid", object->place, parent);
        if (index != NO_NODE) {
            map_set(compiler, index, "position", map_vector(box->center));
            set_hitbox(compiler, index, box->size, object->rotation);
            set_body(compiler, index, box->one_way);
        }
    }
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
        map_add_built_in(compiler, is_scenery ? "LtTileObject" : "LtNode",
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
    if (!object->cell && object->size.x > 0 && object->size.y > 0) {
        set_size(compiler, index, object);
    } else if (object->cell && is_entity) {
        set_hitbox_from_tile(compiler, index, object);
    }
    if (object->solid && (is_entity || !object->cell)) {
        set_body(compiler, index, false);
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
        add_solid_parts(compiler, index, object);
    }
    map_apply_properties(map, index, object, is_entity);
}
