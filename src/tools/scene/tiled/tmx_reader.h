// What the parts of the map reader share.
#pragma once

#include "tools/scene/tiled/tmx.h"
#include "tools/syntax/arena.h"
#include "tools/syntax/syntax.h"

#define TMX_FAR 1e7 // The largest coordinate, in pixels.
#define TMX_REQUIRED NAN

// What only the reader needs of a tile that has an element of its own.
typedef struct {
    TmxProperties properties;
} TileNotes;

typedef struct {
    uint32_t first_gid, end_gid;
    const char *path; // Of an external one.
    LtVec2 anchor;    // Of its objects, as a share of their size.
} Tileset;

typedef struct {
    TmxFiles files;
    Problems *problems;
    int errors_before;
    bool is_over_limit;
    GHashTable *trees; // By path. NULL for a file that cannot be used.
    GHashTable *paths; // By the file's name in messages.
    Arena elements;    // Made from JSON.
    TileMapData *map;
    bool is_infinite;
    VEC(Tileset) tilesets;
    VEC(TileNotes *) notes; // By gid; mostly NULL.
    uint64_t tile_elements, layers, cells, objects, solids, properties;
} TmxReader;

// tmx_values.c: files, attributes and properties. After an error each gives its default.

#define tmx_fail(reader, at, ...) problems_error((reader)->problems, (at)->key_place, __VA_ARGS__)
#define TMX_EACH(parent, each, tag)                                                                \
    for (const Syntax *each = tmx_child(parent, tag); each; each = tmx_sibling(each, tag))

bool tmx_has_failed(const TmxReader *reader);
bool tmx_gives_up(const TmxReader *reader); // There are errors enough.

// Counts `more` of `what`. False, with an error, past the limit.
bool tmx_count(TmxReader *reader, const Syntax *at, uint64_t *count, uint64_t more, int limit,
               const char *what);

// The top element of a file that is named at `place`, if it is a <tag>.
const Syntax *tmx_open(TmxReader *reader, const char *path, const char *tag, Place place);

// A path that is written at `at`, as one from the project's folder.
const char *tmx_path(const TmxReader *reader, const Syntax *at, const char *written);

// Each takes NULL for an element, and gives NULL where there is none. Texts are interned.
const Syntax *tmx_attribute(const Syntax *element, const char *name);
const Syntax *tmx_child(const Syntax *element, const char *tag);
const Syntax *tmx_sibling(const Syntax *element, const char *tag); // The next one.
const char *tmx_text(const Syntax *element, const char *name);     // Also NULL if it is empty.
const char *tmx_class(const Syntax *element);

double tmx_number(TmxReader *reader, const Syntax *element, const char *name, double otherwise,
                  double min, double max);
int64_t tmx_whole(TmxReader *reader, const Syntax *element, const char *name, double otherwise,
                  double min, double max);
LtColor tmx_color(TmxReader *reader, const Syntax *element, const char *name, LtColor otherwise);

// The place of the attribute's value among `choices`, which end in NULL. The first is the default.
int tmx_choice(TmxReader *reader, const Syntax *element, const char *name,
               const char *const *choices);
#define TMX_CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

// Each puts properties in place of any of the same name.
void tmx_read_properties(TmxReader *reader, const Syntax *element, TmxProperties *properties);
void tmx_put_property(TmxReader *reader, const Syntax *at, TmxProperties *properties,
                      TmxProperty property);

void tmx_keep_properties(const TmxProperties *properties, TileProperties *for_scripts);

// Takes a bool out of the properties: 1, 0, or -1 if they lack it.
int tmx_take_flag(TmxReader *reader, TmxProperties *properties, const char *name);
Solidity tmx_take_solidity(TmxReader *reader, TmxProperties *properties, Solidity otherwise);

// tmx_json.c: gives the top element. It is a <wanted>, unless the file says otherwise.
Syntax *tmx_from_json(Arena *arena, const Syntax *top, const char *wanted);

// tmx_tilesets.c

void tmx_read_tilesets(TmxReader *reader, const Syntax *map);

// The map's tileset for a template's <tileset>, which is added if the map lacks it. NULL after an
// error.
const Tileset *tmx_adopt_tileset(TmxReader *reader, const Syntax *element);

const Tileset *tmx_tileset_of(const TmxReader *reader, uint32_t gid);

// Loads an <image>, and gives its size. The sheet has no path after an error.
TileSheet tmx_read_image(TmxReader *reader, const Syntax *image, LtVec2 *size);

// tmx_cells.c: fills a grid from a <layer>.
void tmx_read_cells(TmxReader *reader, const Syntax *layer, TileGrid *grid);

// tmx_shapes.c

// From the object's origin, before it is turned. `model` is the object of its template, or NULL.
TmxShape tmx_read_shape(TmxReader *reader, const Syntax *own, const Syntax *model, LtVec2 size,
                        bool is_sheared);
void tmx_add_pieces(TilePieces *pieces, const TmxShape *shape, const Transform *transform);

// tmx_objects.c: makes the objects of an <objectgroup> the children of `layer`.
void tmx_read_objects(TmxReader *reader, const Syntax *group, TmxItem *layer, Solidity solidity);
