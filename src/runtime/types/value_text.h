// Values as text. Scenes, saves, JSON and the inspector each have their own punctuation, and all
// spell a number or a colour through these. The locale makes no difference.
#pragma once

#include "runtime/types/value.h"

typedef struct {
    char text[32];
} ShortText;

// The fewest digits that read back as the same float or double.
ShortText number_print(double number, bool is_float);

// As #rrggbbaa. An opaque colour is #rrggbb, unless `with_alpha`.
ShortText color_print(LtColor color, bool with_alpha);

// Reads either form from the start of `text`. Gives the bytes read, or zero if it is no colour.
size_t color_parse(const char *text, LtColor *color);

// A bool, a number or a colour that is the value of `field`; "" for any other kind.
ShortText value_print(const LtField *field, const Value *value);
