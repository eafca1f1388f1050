// Pieces of Tiled's files, for tests.
#pragma once

// A map of 8 by 8 cells.
#define TMX(columns, rows, inside)                                                                 \
    "<map orientation='orthogonal' width='" #columns "' height='" #rows                            \
    "' tilewidth='8' tileheight='8'>\n" inside "</map>\n"

// Of assets/sheet.png, which is to be 32 by 8: gids 1 to 4.
#define TMX_SHEET(tiles)                                                                           \
    "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='sheet.png'/>" tiles         \
    "</tileset>\n"

#define TMX_CSV(cells) "<data encoding='csv'>" cells "</data>"
#define TMX_LAYER(name, cells) "<layer name='" name "'>" TMX_CSV(cells) "</layer>\n"
#define TMX_OBJECTS(objects) "<objectgroup draworder='index'>" objects "</objectgroup>\n"
#define TMX_PROPERTIES(properties) "<properties>" properties "</properties>"
#define TMX_PROPERTY(name, type, value)                                                            \
    "<property name='" name "' type='" type "' value='" value "'/>"
#define TMX_SOLID(value) TMX_PROPERTIES(TMX_PROPERTY("solid", "bool", #value))

// For picture_write: four tiles, each of the colour of its letter.
#define SHEET_ROW(a, b, c, d) a a a a a a a a b b b b b b b b c c c c c c c c d d d d d d d d "/"
#define SHEET_ROWS(row) row row row row row row row row
#define SHEET(a, b, c, d) SHEET_ROWS(SHEET_ROW(a, b, c, d))
