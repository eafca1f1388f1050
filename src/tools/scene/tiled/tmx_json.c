// Tiled's JSON files, turned into the elements that its XML would have. Each keeps its place in the
// file.
#include "tools/scene/tiled/tmx_reader.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Syntax *element, **end; // The second is where its next item goes.
} Builder;

static const Syntax *member(const Syntax *table, const char *key, SyntaxKind kind) {
    const Syntax *item = table && table->kind == SYNTAX_TABLE ? syntax_get(table, key) : NULL;
    return item && item->kind == kind ? item : NULL;
}

// In a list, or in the table that older versions wrote in its place.
static const Syntax *first_in(const Syntax *table, const char *key) {
    const Syntax *list = member(table, key, SYNTAX_ARRAY) ?: member(table, key, SYNTAX_TABLE);
    return list ? list->first : NULL;
}

#define EACH_IN(table, key, item)                                                                  \
    for (const Syntax *item = first_in(table, key); item; item = item->next)

static Syntax *add_item(Builder *parent, SyntaxKind kind, const char *key, const Syntax *at) {
    Syntax *item = arena_take(parent->arena, sizeof *item, _Alignof(Syntax));
    *item = (Syntax){kind, .key = key, .key_place = at->key_place, .place = at->place};
    *parent->end = item;
    parent->end = &item->next;
    return item;
}

static Builder add_element(Builder *parent, const char *tag, const Syntax *at) {
    Syntax *element = add_item(parent, SYNTAX_ELEMENT, tag, at);
    return (Builder){parent->arena, element, &element->first};
}

// NULL for a list or a table.
static const char *text_of(Arena *arena, const Syntax *value, bool spells_bools) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    switch (value->kind) {
    case SYNTAX_STRING:
        return value->text;
    case SYNTAX_BOOL:
        return spells_bools ? (value->boolean ? "true" : "false") : (value->boolean ? "1" : "0");
    case SYNTAX_NUMBER:
        g_ascii_formatd(text, sizeof text, "%.15g", value->number);
        return arena_copy_text(arena, text, strlen(text));
    default:
        return NULL;
    }
}

static void add_attribute(Builder *element, const char *name, const Syntax *at, const char *text) {
    if (text) {
        add_item(element, SYNTAX_TEXT, name, at)->text = text;
    }
}

static void add_renamed(Builder *element, const char *name, const Syntax *value) {
    if (value) {
        add_attribute(element, name, value, text_of(element->arena, value, false));
    }
}

// With each of the table's plain values as an attribute.
static Builder add_table(Builder *parent, const char *tag, const Syntax *table) {
    Builder element = add_element(parent, tag, table);
    for (const Syntax *item = table->kind == SYNTAX_TABLE ? table->first : NULL; item;
         item = item->next) {
        add_renamed(&element, item->key, item);
    }
    return element;
}

// The members of a class say nothing of their types.
static void add_property(Builder *list, const char *name, const Syntax *about,
                         const Syntax *value) {
    Builder property = add_element(list, "property", about ? about : value);
    add_attribute(&property, "name", value, name);
    const Syntax *type = member(about, "type", SYNTAX_STRING);
    add_attribute(&property, "type", value,
                  value->kind == SYNTAX_TABLE   ? "class"
                  : value->kind == SYNTAX_ARRAY ? "list"
                  : type                        ? type->text
                                                : NULL);
    add_renamed(&property, "propertytype", member(about, "propertytype", SYNTAX_STRING));
    add_attribute(&property, "value", value, text_of(list->arena, value, true));
    if (value->kind == SYNTAX_TABLE) {
        Builder members = add_element(&property, "properties", value);
        SYNTAX_EACH (value, each) {
            add_property(&members, each->key, NULL, each);
        }
    }
}

static void add_properties(Builder *element, const Syntax *table) {
    Builder list =
        first_in(table, "properties") ? add_element(element, "properties", table) : (Builder){0};
    EACH_IN (table, "properties", each) {
        const Syntax *name = member(each, "name", SYNTAX_STRING),
                     *value = name ? syntax_get(each, "value") : NULL;
        if (list.element && (each->key || value)) {
            add_property(&list, each->key ? each->key : name->text, each->key ? NULL : each,
                         each->key ? each : value);
        }
    }
}

static void add_image(Builder *element, const Syntax *table) {
    const Syntax *source = member(table, "image", SYNTAX_STRING);
    if (source && *source->text) {
        Builder image = add_element(element, "image", source);
        add_renamed(&image, "source", source);
        add_renamed(&image, "trans", member(table, "transparentcolor", SYNTAX_STRING));
    }
}

static const char *keep(Arena *arena, GString *text) {
    const char *kept = arena_copy_text(arena, text->str, text->len);
    g_string_free(text, TRUE);
    return kept;
}

static void add_points(Builder *object, const Syntax *table, const char *tag) {
    if (!first_in(table, tag)) {
        return;
    }
    GString *points = g_string_new(NULL);
    EACH_IN (table, tag, point) {
        const Syntax *x = member(point, "x", SYNTAX_NUMBER), *y = member(point, "y", SYNTAX_NUMBER);
        g_string_append_printf(points, "%s,%s ", x ? text_of(object->arena, x, false) : "?",
                               y ? text_of(object->arena, y, false) : "?");
    }
    Builder line = add_element(object, tag, syntax_get(table, tag));
    add_attribute(&line, "points", line.element, keep(object->arena, points));
}

static void add_object(Builder *parent, const Syntax *table) {
    Builder object = add_table(parent, "object", table);
    add_properties(&object, table);
    for (const char *const *tag = TMX_CHOICES("ellipse", "capsule", "point"); *tag; tag++) {
        const Syntax *flag = member(table, *tag, SYNTAX_BOOL);
        if (flag && flag->boolean) {
            add_element(&object, *tag, flag);
        }
    }
    add_points(&object, table, "polygon");
    add_points(&object, table, "polyline");
    const Syntax *text = member(table, "text", SYNTAX_TABLE),
                 *words = member(text, "text", SYNTAX_STRING);
    if (text) {
        add_table(&object, "text", text).element->content = words ? words->text : "";
    }
}

// A list of numbers becomes CSV. Anything else in it is a cell that is damaged.
static const char *cells_of(Arena *arena, const Syntax *table) {
    const Syntax *packed = member(table, "data", SYNTAX_STRING);
    if (packed) {
        return packed->text;
    }
    GString *text = g_string_new(NULL);
    EACH_IN (table, "data", cell) {
        bool is_whole = cell->kind == SYNTAX_NUMBER && cell->number >= 0 &&
                        cell->number <= UINT32_MAX && cell->number == floor(cell->number);
        char digits[16], *first = digits + sizeof digits;
        *--first = ',';
        for (uint32_t left = is_whole ? (uint32_t)cell->number : 0; left || *first == ',';
             left /= 10) {
            *--first = (char)(is_whole ? '0' + left % 10 : '?');
        }
        g_string_append_len(text, first, digits + sizeof digits - first);
    }
    return keep(arena, text);
}

static void add_data(Builder *layer, const Syntax *table) {
    const Syntax *cells = syntax_get(table, "data") ?: syntax_get(table, "chunks"),
                 *encoding = member(table, "encoding", SYNTAX_STRING);
    if (!cells) {
        return;
    }
    Builder data = add_element(layer, "data", cells);
    add_attribute(&data, "encoding", encoding ? encoding : cells,
                  encoding ? encoding->text : "csv");
    add_renamed(&data, "compression", member(table, "compression", SYNTAX_STRING));
    data.element->content = cells_of(layer->arena, table);
    EACH_IN (table, "chunks", chunk) {
        add_table(&data, "chunk", chunk).element->content = cells_of(layer->arena, chunk);
    }
}

static void add_layer(Builder *parent, const Syntax *table, const char *tag) {
    const Syntax *type = member(table, "type", SYNTAX_STRING);
    tag = tag ? tag : !type || strcmp(type->text, "tilelayer") == 0 ? "layer" : type->text;
    Builder layer = add_table(parent, tag, table);
    add_properties(&layer, table);
    add_image(&layer, table);
    if (table->kind == SYNTAX_TABLE) {
        add_data(&layer, table);
    }
    EACH_IN (table, "objects", object) {
        add_object(&layer, object);
    }
    EACH_IN (table, "layers", each) {
        add_layer(&layer, each, NULL);
    }
}

static void add_tile(Builder *tileset, const Syntax *table, const Syntax *old_properties) {
    Builder tile = add_table(tileset, "tile", table);
    add_attribute(&tile, "id", table, table->key);
    add_properties(&tile, table);
    add_image(&tile, table);
    if (member(table, "objectgroup", SYNTAX_TABLE)) {
        add_layer(&tile, syntax_get(table, "objectgroup"), "objectgroup");
    }
    Builder animation = add_element(&tile, "animation", table);
    EACH_IN (table, "animation", frame) {
        add_table(&animation, "frame", frame);
    }
    if (old_properties) {
        Builder list = add_element(&tile, "properties", old_properties);
        SYNTAX_EACH (old_properties, each) {
            add_property(&list, each->key, NULL, each);
        }
    }
}

// Before Tiled 1.2, its tiles and their properties were two tables, by id.
static void add_tileset(Builder *parent, const Syntax *table) {
    Builder tileset = add_table(parent, "tileset", table);
    const Syntax *properties = member(table, "tileproperties", SYNTAX_TABLE);
    add_image(&tileset, table);
    if (member(table, "tileoffset", SYNTAX_TABLE)) {
        add_table(&tileset, "tileoffset", syntax_get(table, "tileoffset"));
    }
    EACH_IN (table, "tiles", tile) {
        add_tile(&tileset, tile, tile->key ? member(properties, tile->key, SYNTAX_TABLE) : NULL);
    }
    EACH_IN (table, "tileproperties",
             each) { // A tile that has been described already is passed over.
        if (each->kind == SYNTAX_TABLE && each->key) {
            add_tile(&tileset,
                     &(Syntax){SYNTAX_TABLE, .key = each->key, .key_place = each->key_place,
                               .place = each->place},
                     each);
        }
    }
}

Syntax *tmx_from_json(Arena *arena, const Syntax *top, const char *wanted) {
    const Syntax *type = member(top, "type", SYNTAX_STRING);
    const char *tag = type && g_strv_contains(TMX_CHOICES("map", "tileset", "template"), type->text)
                          ? type->text
                          : wanted;
    Syntax *root = NULL;
    Builder file = {arena, NULL, &root};
    if (strcmp(tag, "tileset") == 0) {
        add_tileset(&file, top);
        return root;
    }
    Builder element = add_table(&file, tag, top);
    add_properties(&element, top);
    if (member(top, "tileset", SYNTAX_TABLE)) {
        add_tileset(&element, syntax_get(top, "tileset"));
    }
    if (member(top, "object", SYNTAX_TABLE)) {
        add_object(&element, syntax_get(top, "object"));
    }
    EACH_IN (top, "tilesets", tileset) {
        add_tileset(&element, tileset);
    }
    EACH_IN (top, "layers", layer) {
        add_layer(&element, layer, NULL);
    }
    return root;
}
