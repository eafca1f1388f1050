// However nodes come, go and move, updates and searches keep to the order of the tree.
#include "support/play.h"

#include "runtime/world/world.h"

#include <string.h>

typedef struct {
    LtNode node;
} Early, Plain;

typedef struct {
    Early early;
} Heir;

typedef struct {
    LtScript script;
} Tag;

static GPtrArray *updated;

static void note_early(Early *self, float dt G_GNUC_UNUSED) {
    g_ptr_array_add(updated, self);
}

static void note_plain(Plain *self, float dt G_GNUC_UNUSED) {
    g_ptr_array_add(updated, self);
}

static void note_tag(Tag *self, float dt G_GNUC_UNUSED) {
    g_ptr_array_add(updated, self);
}

LT_NODE_TYPE(Early, LtNode, .order = -1, .update = note_early);
LT_NODE_TYPE(Heir, Early, .order = -1);
LT_NODE_TYPE(Plain, LtNode, .update = note_plain);
LT_SCRIPT(Tag, .order = 1, .update = note_tag);

// The parts of that type, by a plain walk. NULL stands for every node.
static void list(LtNode *node, const char *type, GPtrArray *parts) {
    void *part = !type                      ? node
                 : g_str_equal(type, "Tag") ? (void *)lt_node_get_script(node, Tag)
                                            : lt_node_as_named(node, type);
    if (part) {
        g_ptr_array_add(parts, part);
    }
    LT_EACH_CHILD (node, child) {
        list(child, type, parts);
    }
}

static LtNode *any_node(GRand *random) {
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    list(lt_root(), NULL, nodes);
    return nodes->pdata[g_rand_int_range(random, 0, (int)nodes->len)];
}

static void change(GRand *random) {
    static const char *const kinds[] = {"Node", "Early", "Heir", "Plain"};
    LtNode *node = any_node(random);
    int choice = g_rand_int_range(random, 0, 100);
    if (choice < 55) {
        lt_node_spawn(choice % 2 ? node : NULL, kinds[g_rand_int_range(random, 0, 4)]);
    } else if (choice < 80 && !lt_node_get_script(node, Tag)) {
        lt_node_add_script(node, Tag);
    } else if (choice < 99 && node != lt_root()) {
        lt_node_destroy(node);
    } else {
        lt_node_reparent(node, any_node(random));
    }
}

static void assert_found_in_order(const char *type) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    list(lt_root(), type, parts);
    void *part = lt_find_next_named(NULL, type);
    for (guint i = 0; i < parts->len; i++, part = lt_find_next_named(lt_node(part), type)) {
        assert_ptr_equal(part, parts->pdata[i]);
    }
    assert_null(part);
}

static void check_steps(GRand *random, int count) {
    static const char *const in_order[] = {"Early", "Plain", "Tag"};
    for (int step = 0; step < count; step++) {
        for (int changes = g_rand_int_range(random, 0, 8); changes > 0; changes--) {
            change(random);
            assert_found_in_order(changes % 4 ? in_order[changes % 3] : "Heir");
        }
        g_autoptr(GPtrArray) wanted = g_ptr_array_new();
        for (size_t i = 0; i < G_N_ELEMENTS(in_order); i++) {
            list(lt_root(), in_order[i], wanted);
        }
        updated = g_ptr_array_new();
        play_steps(1);
        assert_int_equal(updated->len, wanted->len);
        for (guint i = 0; i < wanted->len; i++) {
            assert_ptr_equal(updated->pdata[i], wanted->pdata[i]);
        }
        g_ptr_array_unref(updated);
    }
}

TEST(updates_and_searches_follow_the_tree) {
    for (guint32 seed = 1; seed <= 4; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        play_nodes("%s", "");
        check_steps(random, 250);
    }
}

TEST(they_still_do_after_four_thousand_million_children) {
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    play_nodes("<node kind='Plain' name='Last'/>");
    slot_of(play_node("Last"))->ordinal = UINT32_MAX - 1;
    check_steps(random, 40);
}

static LtNode *first_named(LtNode *top, const char *name, bool only_children) {
    LT_EACH_CHILD (top, child) {
        LtNode *found = strcmp(lt_node_name(child), name) == 0 ? child
                        : only_children                        ? NULL
                                                               : first_named(child, name, false);
        if (found) {
            return found;
        }
    }
    return NULL;
}

TEST(finding_by_name_gives_the_first_in_tree_order_however_many_searches_there_are) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(3);
    play_nodes("%s", "");
    int found = 0;
    for (int round = 0; round < 30000; round++) {
        const char *name = lt_format("N%d", g_rand_int_range(dice, 0, 150));
        LtNode *node = lt_node_find(NULL, name), *parent = lt_node_parent(node);
        assert_ptr_equal(node, first_named(lt_root(), name, false));
        assert_ptr_equal(lt_node_find(lt_root(), name), first_named(lt_root(), name, true));
        assert_ptr_equal(lt_node_find(parent, name), node);
        found += node != NULL;
        int deed = g_rand_int_range(dice, 0, 1000);
        name = lt_format("N%d", g_rand_int_range(dice, 0, 150));
        if (deed < 50) {
            lt_node_set_name(lt_node_spawn(deed % 2 ? parent : node, "Node"), name);
        } else if (deed < 100) {
            lt_node_set_name(node, name);
        } else if (deed < 110) {
            lt_node_destroy(node);
        } else if (deed == 110) {
            round % 2 ? play_steps(1) : (void)lt_node_reparent(node, NULL);
        }
    }
    assert_in_range(found, 10000, 29999);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(updates_and_searches_follow_the_tree),
        cmocka_unit_test(they_still_do_after_four_thousand_million_children),
        cmocka_unit_test(
            finding_by_name_gives_the_first_in_tree_order_however_many_searches_there_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
