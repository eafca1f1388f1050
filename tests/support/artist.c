#include "support/artist.h"

#include <stdlib.h>

static void artist_update(Artist *self, float dt G_GNUC_UNUSED) {
    if (self->on_update) {
        self->on_update(&self->node);
    }
}

static void artist_draw(const Artist *self) {
    if (self->on_draw) {
        self->on_draw(lt_node(self));
    }
}

LT_NODE_TYPE(Artist, LtNode, .update = artist_update, .draw = artist_draw);

Artist *add_artist(void) {
    return lt_node_as(lt_node_spawn(NULL, "Artist"), Artist);
}

bool same_picture(Picture a, Picture b) {
    return memcmp(a.rgb, b.rgb, 3 * PIXELS) == 0;
}

const char *letters_at(Picture picture, int left, int y, const char *rows) {
    g_autofree char *letters = g_strdup(rows);
    int x = left;
    for (char *at = letters; *at; at++) {
        if (*at == '/') {
            x = left;
            y++;
            continue;
        }
        uint32_t color = picture_at(picture, x++, y);
        uint32_t bits = (color >> 21 & 4) | (color >> 14 & 2) | (color >> 7 & 1);
        *at = color == (color >> 7 & 0x010101) * 255 ? ".bgcrmyw"[bits] : '?';
    }
    return format("%s", letters);
}

void check_color_near(uint32_t color, uint32_t wanted, const char *file, int line) {
    for (int shift = 0; shift < 24; shift += 8) {
        if (abs((int)(color >> shift & 255) - (int)(wanted >> shift & 255)) > 3) {
            print_error("the colour is %06x, and not %06x\n", color, wanted);
            _fail(file, line);
        }
    }
}

int artist_open(void **state) {
    picture_write(play_project(), "assets/white.png", "w");
    picture_write(play_project(), "assets/four.png", "rg/by");
    return screen_open(state);
}
