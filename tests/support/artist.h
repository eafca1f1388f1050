// For tests of drawing: a node that does as it is told, and ways to read the screen.
#pragma once

#include "support/play.h"
#include "support/screen.h"

enum { BLACK = 0, RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, WHITE = 0xffffff };
enum { MAGENTA = 0xff00ff, YELLOW = 0xffff00, CYAN = 0x00ffff, PIXELS = 256 * 192 };

// Does what the test has put in its fields.
typedef struct {
    LtNode node;
    void (*on_update)(LtNode *node), (*on_draw)(LtNode *node);
} Artist;

Artist *add_artist(void);

bool same_picture(Picture a, Picture b);

// The pixels at (x, y) in the shape of `rows`, in the letters of picture_write.
const char *letters_at(Picture picture, int left, int y, const char *rows);

#define assert_shows(x, y, rows) assert_string_equal(letters_at(shoot(), x, y, rows), rows)

// Each of red, green and blue may be off by 3.
#define assert_near(color, wanted) check_color_near(color, wanted, __FILE__, __LINE__)
void check_color_near(uint32_t color, uint32_t wanted, const char *file, int line);

// A white square of that side, from that corner.
#define SQUARE(place, side, more)                                                                  \
    "<node kind='Sprite' texture='assets/white.png' top_left='true' position='" place              \
    "' size='" #side " " #side "' " more "/>"
#define SCRIPT(name, props) "<script name='" name "'>" props "</script>"
#define PROP(name, value) "<prop name='" name "' value='" value "'/>"

// As screen_open. It writes assets/white.png, and assets/four.png, which is "rg/by".
int artist_open(void **state);
