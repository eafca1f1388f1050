// Bytes as text, for recordings.
#pragma once

#include "runtime/base/text_buffer.h"

void base64_add(TextBuffer *out, const void *bytes, size_t size);

// Gives memory from malloc, with a NUL after its `*size` bytes. It stops at any other character.
char *base64_read(const char *text, size_t *size);
