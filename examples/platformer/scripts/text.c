#include "text.h"

#include <stdarg.h>
#include <stdio.h>

static const char FONT[] = "assets/fonts/pixel.ttf";

void text_draw(LtTextDraw style, const char *format, ...) {
    char text[256];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);

    style.font = FONT;
    style.size = style.size ? style.size : 10;
    LtTextDraw outline = style;
    outline.color = TEXT_INK;
    const LtVec2 shifts[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {1, 1}};
    for (size_t i = 0; i < sizeof shifts / sizeof *shifts; i++) {
        outline.position = lt_vec2_add(style.position, shifts[i]);
        lt_draw_text(outline, "%s", text);
    }
    lt_draw_text(style, "%s", text);
}

float text_width(float size, const char *text) {
    return lt_text_size((LtTextDraw){.font = FONT, .size = size}, text).x;
}
