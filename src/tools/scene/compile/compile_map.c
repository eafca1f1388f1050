// A TileMap's map: its layers become nodes under it. compile_map_objects.c does the objects.
#include "tools/scene/compile/compile_map.h"

#include "runtime/world/spawn.h"

static void add_layer(MapCompiler *map, const TmxItem *layer, uint32_t parent) {
    static const char *const kinds[] = {
        [TMX_GROUP] = "LtNode", [TMX_TILE_LAYER] = "LtTileLayer", [TMX_IMAGE_LAYER] = "LtSprite"};
    Compiler *compiler = map->compiler;
    uint32_t index =
        map_add_built_in(compiler, kinds[layer->kind], layer->name, layer->place, parent);
    if (index == NO_NODE) {
        return;
    }
    map_place(compiler, index, layer);
    if (layer->kind == TMX_TILE_LAYER) {
        map_set(compiler, index, "map", (Value){VALUE_TEXT, .text = map->path});
        map_set(compiler, index, "id", (Value){VALUE_INTEGER, .integer = layer->id});
        vec_push(compiler->blueprint->nodes.items[index].groups, text_intern(LT_TILE_LAYERS));
    } else if (layer->kind == TMX_IMAGE_LAYER) {
        map_set(compiler, index, "texture", (Value){VALUE_TEXT, .text = layer->image});
        map_set(compiler, index, "top_left", (Value){VALUE_BOOL, .boolean = true});
    }
    if (layer->has_parallax) {
        map_set_script(compiler, index, "LtParallax", "scroll", map_vector(layer->parallax));
        map_set_script(compiler, index, "LtParallax", "repeat", map_vector(layer->repeat));
        map_set_script(compiler, index, "LtParallax", "centered",
                       (Value){VALUE_BOOL, .boolean = true});
        map_set_script(compiler, index, "LtParallax", "origin", map_vector(layer->parallax_origin));
    }
    map_apply_properties(map, index, layer, false);
    VEC_EACH (layer->children, child) {
        if (child->kind == TMX_OBJECT) {
            map_add_object(map, child, index);
        } else {
            add_layer(map, child, index);
        }
    }
}

// Each file is read once, and its tiles are put in use, for the `validate` hooks.
static const Tmx *open_map(Compiler *compiler, const char *path, Place place) {
    VEC_EACH (compiler->maps, open) {
        if (open->path == path) {
            return open->tmx;
        }
    }
    ComponentSource source = compiler->components;
    Tmx *tmx = tmx_read(path, place, (TmxFiles){source.file_of, source.user, source.draft_of},
                        compiler->problems);
    TileMapData *before = tmx ? tile_map_exchange(path, g_steal_pointer(&tmx->data)) : NULL;
    vec_push(compiler->maps, (OpenMap){path, tmx, before});
    return tmx;
}

// An instance may give its component's TileMap another map. The outermost has the last word.
static const Syntax *map_of_instances(const Instance *instance, const Type *kind) {
    const Field *field = type_field(kind, "map", true);
    const Syntax *path = NULL;
    for (; instance; instance = instance->outer) {
        VEC_EACH (instance->written->values, value) {
            SyntaxKind shape = value->value->kind;
            bool is_map = key_meaning(kind, value->name, value->is_attribute).field == field;
            path = is_map && (shape == SYNTAX_TEXT || shape == SYNTAX_STRING) ? value->value : path;
        }
    }
    return path;
}

void compile_map(Compiler *compiler, uint32_t index, const Instance *instance) {
    const BlueprintNode *node = &compiler->blueprint->nodes.items[index];
    if (!type_is(spawn_kind(node), type_by_name("LtTileMap"))) {
        return;
    }
    compiler->has_tile_maps = true;
    const Syntax *given = map_of_instances(instance, spawn_kind(node));
    const Setting *setting = map_setting(node, "map");
    const char *path = text_intern(given ? given->text : map_value(node, "map").text);
    Place place = given ? given->place : setting ? setting->place : node->place;
    const Tmx *tmx = *path ? open_map(compiler, path, place) : NULL;
    if (!tmx) {
        compiler->faulty.items[index] |= *path != '\0';
        return;
    }
    g_autoptr(GHashTable) classes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) objects = g_hash_table_new(NULL, NULL);
    MapCompiler map = {compiler, path, classes, objects, {0}};
    VEC_EACH (tmx->top.children, layer) {
        add_layer(&map, layer, index);
    }
    map_link_objects(&map);
    vec_free(map.links);
}

// Nodes do not inherit these fields, but in Tiled a layer belongs to its group, and an object to
// its layer.
static void inherit(Compiler *compiler, uint32_t index) {
    const BlueprintNode *nodes = compiler->blueprint->nodes.items, *node = &nodes[index];
    Value layer = map_value(&nodes[node->parent], "layer");
    if (layer.integer && !map_setting(node, "layer") && !map_value(node, "layer").integer) {
        map_set(compiler, index, "layer", layer);
    }
    static const char *const for_tiles[] = {"collision_layer", "collision_mask"};
    bool has_tiles = spawn_kind(node) == type_by_name("LtTileLayer");
    for (size_t i = 0; has_tiles && i < COUNT_OF(for_tiles); i++) {
        uint32_t from = index;
        while (compiler->namings.items[from].is_from_map &&
               !map_setting(&nodes[from], for_tiles[i])) {
            from = nodes[from].parent;
        }
        map_set(compiler, index, for_tiles[i], map_value(&nodes[from], for_tiles[i]));
    }
}

void compile_maps_inherit(Compiler *compiler) {
    for (uint32_t i = 0; compiler->maps.count && i < compiler->namings.count; i++) {
        if (compiler->namings.items[i].is_from_map) {
            inherit(compiler, i);
        }
    }
}

void compile_maps_end(Compiler *compiler, bool ok) {
    VEC_EACH (compiler->maps, open) {
        bool goes_back = open->tmx && !ok;
        tile_map_free(goes_back ? tile_map_exchange(open->path, open->before) : open->before);
        tmx_free(open->tmx);
    }
    vec_free(compiler->maps);
}
