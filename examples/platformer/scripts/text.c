#include "text.h"

#include <stdarg.h>
#include <stdio.h>

void text_draw(LtTextDraw style, const char *format, ...) {
    char text[256];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);

    style.font = TEXT_FONT;
    style.size = style.size ? style.size : 10;
    style.outline = TEXT_INK;
    lt_draw_text(style, "%s", text);
}

float text_width(float size, const char *text) {
    return lt_text_size((LtTextDraw){.font = TEXT_FONT, .size = size}, text).x;
}
