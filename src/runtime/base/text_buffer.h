// Text that grows. Once anything has been added, it ends in a NUL that its count leaves out.
#pragma once

#include "runtime/base/vec.h"

#include <lathe.h>

typedef VEC(char) TextBuffer;

void text_add(TextBuffer *text, const char *format, ...) LT_PRINTF(2);
void text_add_bytes(TextBuffer *text, const char *bytes, size_t size);
void text_add_char(TextBuffer *text, uint32_t character); // As UTF-8.
