#include "tools/syntax/text_difference.h"

#include <string.h>

TextDifference text_difference(GBytes *before, GBytes *after) {
    size_t start = 0, old_end = 0, new_end = 0;
    const char *old = g_bytes_get_data(before, &old_end), *new = g_bytes_get_data(after, &new_end);
    for (size_t run = 4096; run; run /= 64) {
        while (start + run <= MIN(old_end, new_end) && !memcmp(old + start, new + start, run)) {
            start += run;
        }
    }
    for (size_t run = 4096; run; run /= 64) {
        while (start + run <= MIN(old_end, new_end) &&
               !memcmp(old + old_end - run, new + new_end - run, run)) {
            old_end -= run;
            new_end -= run;
        }
    }
    return (TextDifference){start, old_end, new_end};
}
