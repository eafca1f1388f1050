// Reading a map that Tiled has saved, with its tilesets and templates.
#pragma once

#include "runtime/assets/tile_map.h"
#include "runtime/base/problems.h"

#include <glib.h>

enum {
    TMX_MAX_SIDE = 16384,     // Cells.
    TMX_MAX_CELLS = 16 << 20, // In all tile layers together.
    TMX_MAX_LAYERS = 1000,
    TMX_MAX_TILESETS = 1000,
    TMX_MAX_GID = TILE_MOST_GIDS,
    TMX_MAX_OBJECTS = 100000,
    TMX_MAX_SOLIDS = 1000000, // Convex pieces, of all tiles and objects.
    TMX_MAX_POINTS = 10000,   // In one shape.
    TMX_MAX_OWN_PROPERTIES = 256,
    TMX_MAX_PROPERTIES = 1000000, // With those that objects inherit.
};

typedef enum { TMX_TEXT, TMX_ENUM_NUMBER, TMX_OBJECT_ID } TmxValue;

// Spelt as a scene would: a colour's alpha is last, a file's path is from the project's folder, and
// the member of a class is "property.member".
typedef struct {
    const char *name, *text;
    TmxValue value;
    bool is_from_tile;
    Place place;
} TmxProperty;

typedef VEC(TmxProperty) TmxProperties;

// As a Collider has it. It has no points if it is no shape.
typedef struct {
    VEC(LtVec2) points;
    float radius;
    bool open, is_rectangle;
} TmxShape;

typedef struct {
    const char *text; // NULL if it is none.
    float size, wrap;
    LtColor color;
    LtAlign align;
} TmxText;

typedef enum { TMX_GROUP, TMX_TILE_LAYER, TMX_IMAGE_LAYER, TMX_OBJECT } TmxItemKind;

// A layer or an object. An object layer is a group of its objects. Texts are interned, or NULL.
typedef struct TmxItem {
    TmxItemKind kind;
    Place place;
    int id;
    const char *name;
    LtVec2 position; // From its parent. Of an object's centre.
    LtColor color;
    bool visible;
    TmxProperties properties;
    VEC(struct TmxItem) children; // In the order of drawing.

    // Of a layer:
    const char *image;
    LtVec2 parallax, parallax_origin; // With those of its groups; and from itself.
    LtVec2 repeat;
    bool has_parallax;

    // Of an object:
    const char *type;
    LtVec2 size;
    float rotation;
    uint32_t cell;      // Its tile and flips, or 0.
    const char *points; // Of a polygon or polyline, as a list in a scene.
    bool solid, one_way, hides_tile;
    bool is_sheared;   // It lies on the ground of an isometric map.
    TmxShape shape;    // From its position.
    TilePieces pieces; // What is solid of its tile, from its centre.
    TmxText text;
} TmxItem;

typedef struct {
    TileMapData *data;
    TmxItem top; // A group.
} Tmx;

// Gives the file that a path from the project's folder names, interned. It is told of every file
// that the map depends on.
typedef struct {
    const char *(*file_of)(void *user, const char *path);
    void *user;
    GBytes *(*draft_of)(const char *file); // Optional: unsaved text in its place, or NULL.
} TmxFiles;

// `path` is from the project's folder, and is named at `place`. NULL after adding errors.
Tmx *tmx_read(const char *path, Place place, TmxFiles files, Problems *problems);
void tmx_free(Tmx *tmx);

bool tmx_is_file(const char *path); // By its extension: a map, a tileset or a template.
