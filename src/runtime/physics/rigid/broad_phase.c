#include "runtime/physics/rigid/broad_phase.h"

#include "runtime/physics/hitbox.h"

#include <string.h>

static BoxTree tree;
static NodeIndexes known;     // That are in it.
static VEC(NodeIndex) owners; // By node, as its list was made.
static NodeIndexes found;

static void add_near(Proxy *proxy, NodeIndex other) {
    uint32_t at = vec_lower_bound(proxy->near, &other, compare_node_indexes);
    vec_push(proxy->near, other);
    memmove(proxy->near.items + at + 1, proxy->near.items + at,
            (proxy->near.count - 1 - at) * sizeof other);
    proxy->near.items[at] = other;
}

static void remove_near(Proxy *proxy, NodeIndex other) {
    uint32_t at = vec_lower_bound(proxy->near, &other, compare_node_indexes);
    memmove(proxy->near.items + at, proxy->near.items + at + 1,
            (--proxy->near.count - at) * sizeof other);
}

static void mark_near(const Proxy *proxy) {
    VEC_EACH (proxy->near, other) {
        proxy_at(*other)->is_stale |= proxy_at(*other)->owner != 0;
    }
}

static void take_out(NodeIndex node) {
    Proxy *proxy = proxy_at(node);
    VEC_EACH (proxy->near, other) {
        remove_near(proxy_at(*other), node);
    }
    proxy->near.count = 0;
    box_tree_remove(&tree, proxy->leaf);
    proxy->leaf = 0;
}

static bool add_found(uint32_t node, void *user) {
    (void)user;
    vec_push(found, node);
    return true;
}

static void put_in(NodeIndex node) {
    Proxy *proxy = proxy_at(node);
    proxy->loose =
        box3_of_box(box_grown(proxy->box, proxy->owner || proxy->body ? 2 + 2 * proxy->reach : 0));
    found.count = 0;
    box_tree_query(&tree, &proxy->loose, add_found, NULL);
    VEC_EACH (found, other) {
        if (proxy->owner || owners.items[*other]) {
            add_near(proxy, *other);
            add_near(proxy_at(*other), node);
        }
    }
    proxy->leaf = box_tree_add(&tree, proxy->loose, node);
    owners.items[node] = proxy->owner;
}

static bool fits(const Proxy *proxy) {
    const Box3 *loose = &proxy->loose;
    const Box *box = &proxy->box;
    double spare = loose->max.x - loose->min.x + loose->max.y - loose->min.y -
                   (box->max[0] - box->min[0] + box->max[1] - box->min[1]);
    return loose->min.x <= box->min[0] && loose->min.y <= box->min[1] &&
           loose->max.x >= box->max[0] && loose->max.y >= box->max[1] &&
           spare < 64 + 16 * proxy->reach;
}

void broad_phase_update(void) {
    while (owners.count < simulation.proxies.count) {
        vec_push(owners, 0);
    }
    VEC_EACH (known, node) {
        const Proxy *proxy = proxy_at(*node);
        bool is_gone = proxy->pass != simulation.pass;
        if (!owners.items[*node] && (is_gone || proxy->is_stale)) {
            mark_near(proxy);
        }
        if (is_gone || owners.items[*node] != proxy->owner ||
            ((proxy->is_stale || proxy->body) && !fits(proxy))) {
            take_out(*node);
        }
    }
    VEC_EACH (simulation.listed, node) {
        if (!proxy_at(*node)->leaf) {
            put_in(*node);
            if (!proxy_at(*node)->owner) {
                mark_near(proxy_at(*node));
            }
        }
    }
    vec_resize(known, simulation.listed.count);
    if (known.count) {
        memcpy(known.items, simulation.listed.items, known.count * sizeof *known.items);
    }
}

const NodeIndexes *broad_phase_find(Box area) {
    Box3 box = box3_of_box(area);
    found.count = 0;
    box_tree_query(&tree, &box, add_found, NULL);
    vec_filter(found, node, box_overlaps(&proxy_at(*node)->box, &area, 0));
    vec_sort(found, compare_node_indexes);
    return &found;
}
