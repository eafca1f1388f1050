#include "tools/link/region.h"

#include <string.h>
#include <sys/mman.h>

enum { GROWTH = 256 << 10, LEAST_RELEASED = 16 * PAGE_BYTES };

bool region_grow(Region *region, size_t size) {
    if (size <= region->mapped) {
        return true;
    }
    size_t wanted = align_up(size, GROWTH);
    if (size > region->limit ||
        mmap(region->start + region->mapped, wanted - region->mapped, region->protection,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1,
             0) == MAP_FAILED) {
        return false;
    }
    region->mapped = wanted;
    return true;
}

void region_zero(char *start, size_t size) {
    if (size < LEAST_RELEASED) {
        memset(start, 0, size);
        return;
    }
    size_t head = -(uintptr_t)start % PAGE_BYTES, pages = (size - head) / PAGE_BYTES * PAGE_BYTES;
    memset(start, 0, head);
    madvise(start + head, pages, MADV_DONTNEED);
    memset(start + head + pages, 0, size - head - pages);
}
