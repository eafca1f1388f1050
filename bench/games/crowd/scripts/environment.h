#pragma once

#include <stdlib.h>

static inline int environment_number(const char *name, int otherwise) {
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : otherwise;
}
