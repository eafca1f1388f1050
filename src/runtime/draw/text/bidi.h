// Which way each character of a paragraph runs, by the implicit rules of Unicode's bidirectional
// algorithm (UAX #9). The marks U+200E and U+200F count; explicit embeddings and isolates do not.
#pragma once

#include <stdint.h>

// Gives each character a level, which is odd where it runs from right to left. Gives the
// paragraph's.
int bidi_find_levels(const uint32_t *text, uint32_t length, uint8_t *levels);

// Fills `order` with the indexes of some runs, from the left.
void bidi_order(const uint8_t *levels, uint32_t count, uint32_t *order);
