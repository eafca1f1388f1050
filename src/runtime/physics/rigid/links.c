#include "runtime/physics/rigid/links.h"

Links links;

static Link link_of(NodeIndex a, NodeIndex b, bool collide) {
    return (Link){a < b ? a : b, a < b ? b : a, collide};
}

static int compare_links(const void *left, const void *right) {
    const Link *a = left, *b = right;
    return COMPARE(a->low, b->low) ?: COMPARE(a->high, b->high) ?: COMPARE(a->collide, b->collide);
}

void links_add(NodeIndex a, NodeIndex b, bool collide) {
    vec_push(links, link_of(a, b, collide));
}

void links_sort(void) {
    vec_sort(links, compare_links);
}

bool links_keep_apart(NodeIndex a, NodeIndex b) {
    Link key = link_of(a, b, false);
    uint32_t at = vec_lower_bound(links, &key, compare_links);
    return at < links.count && !compare_links(&links.items[at], &key);
}
