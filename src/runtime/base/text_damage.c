#include "runtime/base/text_damage.h"

#include <string.h>

bool text_is_conflict_marker(const char *line) {
    return *line && strchr("<|=>", *line) && strspn(line, (char[]){*line, '\0'}) == 7;
}

bool text_is_lfs_pointer(const void *bytes, size_t size) {
    static const char start[] = "version https://git-lfs";
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

bool text_is_invisible(uint32_t character) {
    if (character < ' ') {
        return character != '\t' && character != '\n' && character != '\r';
    }
    return (character >= 0x7f && character <= 0xa0) || character == 0xad ||
           (character >= 0x2000 && character <= 0x200f) ||
           (character >= 0x2028 && character <= 0x202f) || character == 0x2060 ||
           character == 0x3000 || character == 0xfeff;
}
