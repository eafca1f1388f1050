#include "runtime/game/unpack.h"

#include "runtime/base/log.h"

#include <stdlib.h>
#include <string.h>

static Pack pack;
static VEC(Blueprint *) blueprints;

static const char *file_part(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

// By the rules of a project: a path; or a name, in any letter case, with or without an extension.
static const Blueprint *find(const char *name, bool is_component) {
    const char *path = name + (strncmp(name, "./", 2) == 0 ? 2 : 0);
    const Blueprint *near = NULL;
    VEC_EACH (blueprints, each) {
        const Blueprint *blueprint = *each;
        if (blueprint->is_component != is_component) {
            continue;
        }
        if (strcmp(blueprint->name, name) == 0 || strcmp(blueprint->file, path) == 0) {
            return blueprint;
        }
        bool is_near = text_same_name(blueprint->name, name) ||
                       (!is_component && text_same_name(file_part(blueprint->file), name));
        near = is_near && !near ? blueprint : near;
    }
    return near;
}

static const Blueprint *give_scene(void *user, const char *name, const Blueprint *from, bool play) {
    (void)user, (void)from, (void)play;
    return find(name, false);
}

static const Blueprint *give_component(void *user, const char *name) {
    (void)user;
    return find(name, true);
}

static bool has_scene(void *user, const char *name, const Blueprint *from) {
    return give_scene(user, name, from, false) != NULL;
}

static bool has_component(void *user, const char *name) {
    return give_component(user, name) != NULL;
}

static void list_blueprint(const Blueprint *blueprint, void (*visit)(const char *path), int depth);

static void list_value(const Value *value, void (*visit)(const char *path), int depth) {
    for (uint32_t i = 0; value->kind == VALUE_LIST && i < value->count; i++) {
        list_value(&value->items[i], visit, depth);
    }
    const TileMapData *map = value->kind == VALUE_TEXT ? tile_map_find(value->text) : NULL;
    for (uint32_t i = 0; map && i < map->tiles.count; i++) {
        if (!i || map->tiles.items[i].sheet.path != map->tiles.items[i - 1].sheet.path) {
            visit(map->tiles.items[i].sheet.path);
        }
    }
    if (value->kind == VALUE_TEXT) {
        visit(value->text);
        list_blueprint(depth ? NULL : find(value->text, true), visit, 1); // As a Spawner names one.
    }
}

static void list_blueprint(const Blueprint *blueprint, void (*visit)(const char *path), int depth) {
    for (uint32_t i = 0; blueprint && i < blueprint->nodes.count; i++) {
        VEC_EACH (blueprint->nodes.items[i].settings, setting) {
            list_value(&setting->value, visit, depth);
        }
    }
}

static void list_assets(void *user, const char *scene, void (*visit)(const char *path)) {
    (void)user;
    list_blueprint(find(scene, false), visit, 0);
}

static bool read_entry(const PackEntry *entry, GameStart *start) {
    Stream stream = stream_reading(entry->bytes, entry->size);
    if (entry->kind == PACKED_START && !*entry->name) {
        packed_start(&stream, start);
    } else if (entry->kind == PACKED_SCENE || entry->kind == PACKED_COMPONENT) {
        Blueprint *blueprint = or_die(calloc(1, sizeof *blueprint));
        blueprint->file = entry->name;
        vec_push(blueprints, blueprint);
        packed_blueprint(&stream, blueprint);
    } else if (entry->kind == PACKED_MAP) {
        TileMapData *map = tile_map_create(entry->name);
        packed_map(&stream, map);
        tile_map_free(tile_map_exchange(entry->name, map));
    }
    return !stream.has_failed;
}

const char *unpack_open(const uint8_t *bytes, size_t size, GameStart *start) {
    const char *fault = pack_read(bytes, size, &pack);
    bool ok = !fault;
    VEC_EACH (pack, entry) {
        ok = ok && read_entry(entry, start);
    }
    if (!ok || !start->scene || !find(start->scene, false)) {
        return fault ? fault : "is damaged";
    }
    assets_open_pack(&pack);

    return NULL;
}

Host unpack_host(void) {
    return (Host){give_scene, give_component, has_scene, has_component, .list_assets = list_assets};
}

void unpack_close(GameStart *start) {
    VEC_EACH (pack, entry) {
        tile_map_free(entry->kind == PACKED_MAP ? tile_map_exchange(entry->name, NULL) : NULL);
    }
    VEC_EACH (blueprints, blueprint) {
        blueprint_free(*blueprint);
    }
    assets_open(".");

    vec_free(blueprints);
    vec_free(pack);
    settings_free(&start->settings);
    *start = (GameStart){0};
}
