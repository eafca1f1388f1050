#include "runtime/physics/box_tree.h"

#include <assert.h>

static float lesser(float a, float b) {
    return a < b ? a : b;
}

static float greater(float a, float b) {
    return a > b ? a : b;
}

static Box3 joined(const Box3 *a, const Box3 *b) {
    return (Box3){
        {lesser(a->min.x, b->min.x), lesser(a->min.y, b->min.y), lesser(a->min.z, b->min.z)},
        {greater(a->max.x, b->max.x), greater(a->max.y, b->max.y), greater(a->max.z, b->max.z)}};
}

static float girth(Box3 box) {
    return (box.max.x - box.min.x) + (box.max.y - box.min.y) + (box.max.z - box.min.z);
}

static uint32_t take_node(BoxTree *tree) {
    uint32_t node = tree->first_free;
    if (node) {
        tree->first_free = tree->nodes.items[node].parent;
        return node;
    }
    do {
        vec_push(tree->nodes, (BoxTreeNode){0});
    } while (tree->nodes.count < 2);
    return tree->nodes.count - 1;
}

static void give_node(BoxTree *tree, uint32_t node) {
    tree->nodes.items[node] = (BoxTreeNode){.parent = tree->first_free};
    tree->first_free = node;
}

// Puts `new` where `old` is, as far as their parent knows.
static void replace(BoxTree *tree, uint32_t parent, uint32_t old, uint32_t new) {
    uint32_t *children = tree->nodes.items[parent].children;
    assert(parent ? children[0] == old || children[1] == old : tree->root == old);
    *(parent ? &children[children[1] == old] : &tree->root) = new;
    tree->nodes.items[new].parent = parent;
}

static void refit(BoxTreeNode *nodes, uint32_t node) {
    const BoxTreeNode *a = &nodes[nodes[node].children[0]], *b = &nodes[nodes[node].children[1]];
    nodes[node].box = joined(&a->box, &b->box);
    nodes[node].height = 1 + (a->height > b->height ? a->height : b->height);
}

// The lower child changes places with the taller child of its sibling. Between two that are equally
// tall, it takes the one that leaves the smaller box.
static void balance(BoxTree *tree, uint32_t node) {
    BoxTreeNode *nodes = tree->nodes.items;
    const uint32_t *children = nodes[node].children;
    int side = nodes[children[1]].height > nodes[children[0]].height;
    uint32_t tall = children[side], low = children[!side];
    if (nodes[tall].height > nodes[low].height + 1) {
        const BoxTreeNode *a = &nodes[nodes[tall].children[0]],
                          *b = &nodes[nodes[tall].children[1]];
        bool takes_second = a->height != b->height ? b->height > a->height
                                                   : girth(joined(&a->box, &nodes[low].box)) <
                                                         girth(joined(&b->box, &nodes[low].box));
        uint32_t raised = nodes[tall].children[takes_second];
        replace(tree, node, low, raised);
        replace(tree, tall, raised, low);
        refit(nodes, tall);
    }
    refit(nodes, node);
}

static void mend_from(BoxTree *tree, uint32_t node) {
    for (; node; node = tree->nodes.items[node].parent) {
        balance(tree, node);
    }
}

// What it adds to the tree to put the box below a node.
static float cost_below(const BoxTreeNode *node, const Box3 *box) {
    float both = girth(joined(&node->box, box));
    return node->height ? both - girth(node->box) + both / 64 : both;
}

// Goes down by whichever child grows less, pairs the box with the leaf there, and balances on the
// way back up, as an AVL tree does. Boxes that lie close then share branches, in any order of
// adding.
uint32_t box_tree_add(BoxTree *tree, Box3 box, uint32_t id) {
    uint32_t leaf = take_node(tree), branch = tree->root ? take_node(tree) : 0;
    BoxTreeNode *nodes = tree->nodes.items;
    nodes[leaf] = (BoxTreeNode){.box = box, .id = id};
    if (!branch) {
        return tree->root = leaf;
    }
    uint32_t sibling = tree->root;
    while (nodes[sibling].height) {
        const uint32_t *children = nodes[sibling].children;
        sibling =
            children[cost_below(&nodes[children[1]], &box) < cost_below(&nodes[children[0]], &box)];
    }
    nodes[branch] = (BoxTreeNode){.children = {sibling, leaf}};
    replace(tree, nodes[sibling].parent, sibling, branch);
    nodes[sibling].parent = nodes[leaf].parent = branch;
    mend_from(tree, branch);
    return leaf;
}

void box_tree_remove(BoxTree *tree, uint32_t leaf) {
    const BoxTreeNode *nodes = tree->nodes.items;
    assert(leaf < tree->nodes.count && !nodes[leaf].height && nodes[leaf].id);
    uint32_t branch = nodes[leaf].parent, above = nodes[branch].parent;
    if (branch) {
        replace(tree, above, branch, nodes[branch].children[nodes[branch].children[0] == leaf]);
        give_node(tree, branch);
        mend_from(tree, above);
    } else {
        tree->root = 0;
    }
    give_node(tree, leaf);
}

static bool query_below(const BoxTreeNode *nodes, uint32_t at, const Box3 *box,
                        bool (*fn)(uint32_t id, void *user), void *user) {
    for (; box3_meets(&nodes[at].box, box, 0); at = nodes[at].children[1]) {
        if (!nodes[at].height) {
            return fn(nodes[at].id, user);
        }
        if (!query_below(nodes, nodes[at].children[0], box, fn, user)) {
            return false;
        }
    }
    return true;
}

bool box_tree_query(const BoxTree *tree, const Box3 *box, bool (*fn)(uint32_t id, void *user),
                    void *user) {
    return !tree->root || query_below(tree->nodes.items, tree->root, box, fn, user);
}
