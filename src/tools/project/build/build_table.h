// The [build] table of lathe.toml, as it is written.
#pragma once

#include "tools/syntax/syntax.h"

enum { MOST_BUILD_WORDS = 64 };

typedef struct {
    const char *text; // Interned.
    Place place;
} BuildWord;

typedef LT_LIST(BuildWord, MOST_BUILD_WORDS) BuildWords;

typedef struct {
    BuildWords flags, include_folders, link_flags;
    BuildWords libraries; // As pkg-config names them.
} BuildTable;

void build_table_read(BuildTable *into, const Syntax *table, Problems *problems);

// Why scripts cannot be built with that flag, or NULL if they can.
const char *build_flag_harm(const char *flag);
