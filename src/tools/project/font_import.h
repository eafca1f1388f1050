// Turns a font file into the bytes of runtime/assets/font_file.h, through FreeType, which checks
// what it reads. So a game never parses a font file itself.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Gives NULL and bytes from malloc, or else what is wrong, to follow the path in a sentence.
const char *font_import(const uint8_t *bytes, size_t size, uint8_t **imported,
                        size_t *imported_size);
