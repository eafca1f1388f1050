// Names the format of a file that cannot be used, so that a whole file is not called damaged.
#pragma once

#include <lathe.h>

// What is wrong with using these bytes as that kind of asset, to follow the path in a sentence.
// NULL if they look like one of its formats, or like none.
const char *format_fault(const uint8_t *bytes, size_t size, LtAsset kind);

// Whether it is of that kind, and one that a game gets only through an import.
bool format_is_imported(const uint8_t *bytes, size_t size, LtAsset kind);

LtAsset asset_kind_by_name(const char *path); // By its extension, in any letter case.
