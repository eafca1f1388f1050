#include "runtime/base/text.h"
#include "runtime/base/fingerprint.h"
#include "runtime/base/vec.h"
#include "runtime/os/os.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <stb/stb_ds.h>
#include <stdatomic.h>

enum { LONGEST_NAME = 64, REPLACEMENT_CHARACTER = 0xfffd };

static struct {
    char *key;
    char value;
} * interned;

static struct {
    const void *key;
    char value;
} * addresses;

bool text_is_interned(const void *address) {
    os_lock(OS_LOCK_TEXTS);
    for (ptrdiff_t at = hmlen(addresses); at < shlen(interned); at++) { // Few programs ever ask.
        hmput(addresses, interned[at].key, 0);
    }
    bool is = hmgeti(addresses, address) >= 0;
    os_unlock(OS_LOCK_TEXTS);
    return is;
}

// A script's bad pointer must crash before the lock is taken.
const char *text_intern(const char *text) {
    static const char *_Atomic recent[256]; // A big file has the same few texts on every line.
    const char *_Atomic *memory = &recent[fingerprint(0, text, strlen(text)) % COUNT_OF(recent)];
    const char *known = *memory;
    if (known && strcmp(known, text) == 0) {
        return known;
    }
    os_lock(OS_LOCK_TEXTS);
    if (!interned) {
        sh_new_arena(interned);
    }
    ptrdiff_t at = shgeti(interned, text);
    if (at < 0) {
        shput(interned, text, 0);
        at = shlen(interned) - 1;
    }
    const char *kept = interned[at].key;
    os_unlock(OS_LOCK_TEXTS);
    atomic_store_explicit(memory, kept, memory_order_release);
    return kept;
}

char *text_vformat(const char *format, va_list args) {
    va_list again;
    va_copy(again, args);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *text = length < 0 ? NULL : malloc((size_t)length + 1);
    if (text) {
        vsnprintf(text, (size_t)length + 1, format, args);
    }
    return text;
}

char *text_format(const char *format, ...) {
    char *text = NULL;
    WITH_ARGS(format, text = text_vformat(format, args));
    return text;
}

char *text_cut_line(char **rest) {
    char *line = *rest, *end = strchr(line, '\n');
    *rest = end ? end + 1 : NULL;
    if (end) {
        *end = '\0';
    }
    return line;
}

static size_t length_up_to(const char *text, size_t most) {
    size_t length = 0;
    while (length < most && text[length]) {
        length++;
    }
    return length;
}

const char *lt_intern(const char *format, ...) {
    char line[256]; // Games call this in every step, which must not call malloc.
    int length = 0;
    WITH_ARGS(format, length = vsnprintf(line, sizeof line, format, args));
    if (length < (int)sizeof line) {
        return length < 0 ? "" : text_intern(line);
    }
    char *text = NULL;
    WITH_ARGS(format, text = text_vformat(format, args));
    const char *kept = text ? text_intern(text) : "";
    free(text);
    return kept;
}

uint32_t text_next_char(const char **text) {
    const unsigned char *bytes = (const unsigned char *)*text;
    int length = bytes[0] < 0x80 ? 1 : bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    ++*text;
    if (length == 1) {
        return bytes[0];
    }
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4) {
        return REPLACEMENT_CHARACTER;
    }
    uint32_t character = bytes[0] & (0x7fU >> length);
    for (int i = 1; i < length; i++, ++*text) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return REPLACEMENT_CHARACTER;
        }
        character = character << 6 | (bytes[i] & 0x3f);
    }
    return character;
}

size_t text_fit(const char *text, size_t most) {
    size_t length = length_up_to(text, most);
    for (int back = 0; back < 3 && length && (text[length] & 0xc0) == 0x80; back++) {
        length--;
    }
    return length;
}

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool text_same_letters_(const char *a, const char *b) {
    for (; *a && lower(*a) == lower(*b); a++, b++) {
    }
    return *a == *b;
}

bool text_starts_with(const char *text, const char *start) {
    for (; *start && lower(*text) == lower(*start); text++, start++) {
    }
    return !*start;
}

static bool contains(const char *text, const char *part) {
    while (*text && !text_starts_with(text, part)) {
        text++;
    }
    return *text;
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

// Counts insertions, deletions, replacements and swaps of neighbours.
static int edit_distance(const char *a, const char *b) {
    int rows = (int)length_up_to(a, LONGEST_NAME), columns = (int)length_up_to(b, LONGEST_NAME);
    int cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                                 cost[i - 1][j - 1] + (lower(a[i - 1]) != lower(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[rows][columns];
}

void nearest_offer(Nearest *nearest, const char *candidate) {
    if (!candidate) {
        return;
    }
    int distance = edit_distance(nearest->wanted, candidate);
    if (distance > 2 && strlen(nearest->wanted) > 2 && contains(candidate, nearest->wanted)) {
        distance = 2; // "speed" is nearer to "top_speed" than to "sound".
    }
    if (!nearest->best || distance < nearest->distance) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}

const char *nearest_hint(Nearest *nearest, const char *otherwise) {
    if (!nearest->best || nearest->distance > ((int)strlen(nearest->wanted) + 1) / 2) {
        return otherwise;
    }
    snprintf(nearest->hint, sizeof nearest->hint, "did you mean '%s'?", nearest->best);
    return nearest->hint;
}
