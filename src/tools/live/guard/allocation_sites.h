// The places in the code from which blocks have been allocated. What is known of one outlasts its
// code, as the block may.
#pragma once

#include "tools/link/program.h"

uint32_t allocation_site(const void *caller); // Never zero, which stands for the tools.

typedef struct {
    const char *file; // Interned; NULL unless it is a line of the project's.
    int line;
    // If its file has been changed since: what has become of the first #define that has changed, as
    // in "MAX_STARS has gone from 100 to 200", or else "". Otherwise NULL. Interned.
    const char *change;
} SiteReport;

SiteReport allocation_site_report(uint32_t number);
bool allocation_site_is_librarys(uint32_t site);
