// The node tree and the order of hooks, through script types that are compiled into this program.
#include "support/play.h"

static GString *story; // What the hooks have done, as "Node.what" with a space after each.

static void tell(const void *self, const char *what) {
    g_string_append_printf(story, "%s.%s ", lt_node_name(lt_node(self)), what);
}

#define assert_story(wanted)                                                                       \
    do {                                                                                           \
        assert_string_equal(story->str, wanted);                                                   \
        g_string_truncate(story, 0);                                                               \
    } while (0)

// Declares a hook that tells of its calls.
#define TELLING_HOOK(Type, hook, what, ...)                                                        \
    static void Type##_##hook(Type *self, ##__VA_ARGS__) {                                         \
        tell(self, what);                                                                          \
    }

typedef struct {
    LtNode node;
    int legs;
} Animal;
TELLING_HOOK(Animal, update, "animal", float dt G_GNUC_UNUSED)
LT_NODE_TYPE(Animal, LtNode, .defaults = {.node.hitbox = {8, 8}, .legs = 4},
    .exports = {LT_FIELD(Animal, legs)}, .update = Animal_update);

typedef struct {
    Animal animal;
    int lives;
} Cat;
TELLING_HOOK(Cat, update, "cat", float dt G_GNUC_UNUSED)
LT_NODE_TYPE(Cat, Animal, .defaults = {.lives = 9}, .exports = {LT_FIELD(Cat, lives)},
    .update = Cat_update);

typedef struct {
    LtNode node;
} Slow;
TELLING_HOOK(Slow, update, "slow", float dt G_GNUC_UNUSED)
LT_NODE_TYPE(Slow, LtNode, .order = 5, .update = Slow_update);

typedef struct {
    LtScript script;
    float pitch;
    LtRef friend;
} Purr;
TELLING_HOOK(Purr, update, "purr", float dt G_GNUC_UNUSED)
LT_SCRIPT(Purr, .defaults = {.pitch = 25},
    .exports = {LT_FIELD(Purr, pitch), LT_FIELD(Purr, friend)}, .update = Purr_update);

typedef struct {
    LtScript script;
} Early, Late;
TELLING_HOOK(Early, update, "early", float dt G_GNUC_UNUSED)
TELLING_HOOK(Late, update, "late", float dt G_GNUC_UNUSED)
LT_SCRIPT(Early, .order = -1, .update = Early_update);
LT_SCRIPT(Late, .order = 9, .update = Late_update);

// Tells of every hook, and does what the test has put in its fields.
typedef struct {
    LtScript script;
    void (*on_setup)(LtNode *), (*on_ready)(LtNode *), (*on_update)(LtNode *);
    void (*on_destroy)(LtNode *);
} Life;

static void life_tell(Life *self, const char *what, void (*action)(LtNode *)) {
    tell(self, what);
    if (action) {
        action(lt_node(self));
    }
}

static void life_setup(Life *self) {
    life_tell(self, "setup", self->on_setup);
}

static void life_ready(Life *self) {
    life_tell(self, "ready", self->on_ready);
}

static void life_update(Life *self, float dt G_GNUC_UNUSED) {
    life_tell(self, "update", self->on_update);
}

static void life_destroy(Life *self) {
    life_tell(self, "destroy", self->on_destroy);
}

LT_SCRIPT(Life, .setup = life_setup, .ready = life_ready, .update = life_update,
    .destroy = life_destroy);

typedef struct {
    LtNode node;
    LtRef owner;
} Coin;
LT_NODE_TYPE(Coin, LtNode, .keep_on_reset = true, .exports = {LT_FIELD(Coin, owner)});

#define LIVING(name, inside)                                                                       \
    "<node kind='Node' name='" name "'><script name='Life'/>" inside "</node>"

static Life *life_of(const char *path) {
    return lt_node_get_script(play_node(path), Life);
}

static void spawn_kid(LtNode *unused G_GNUC_UNUSED) {
    LtNode *kid = lt_node_spawn(NULL, "Node");
    lt_node_set_name(kid, "Kid");
    lt_node_add_script(kid, Life);
}

static const char *children_of(const LtNode *parent) {
    const char *names = "";
    LT_EACH_CHILD (parent, child) {
        names = format("%s%s%s", names, *names ? " " : "", lt_node_name(child));
    }
    return names;
}

static void assert_at(const LtNode *node, float x, float y) {
    assert_float_equal(lt_node_world_position(node).x, x, 1e-4);
    assert_float_equal(lt_node_world_position(node).y, y, 1e-4);
}

// Runs a step, and forgets the story so far.
static void warm_up(void) {
    play_steps(1);
    g_string_truncate(story, 0);
}

TEST(children_keep_file_order_and_reparenting_refuses_a_loop) {
    play_nodes("<node kind='Node' name='A'><node kind='Node' name='B'/></node>"
               "<node kind='Sprite'/><node kind='Node' name='C'/>");
    assert_string_equal(children_of(lt_root()), "A Sprite C");
    assert_false(lt_node_reparent(play_node("A"), play_node("B")));
    assert_false(lt_node_reparent(play_node("A"), play_node("A")));
    assert_false(lt_node_reparent(lt_root(), play_node("C")));
    assert_true(lt_node_reparent(play_node("Sprite"), play_node("A")));
    assert_true(lt_node_reparent(play_node("B"), NULL));
    assert_string_equal(children_of(lt_root()), "A C B");
    assert_string_equal(children_of(play_node("A")), "Sprite");
    assert_null(lt_node_parent(lt_root()));
}

TEST(a_child_moves_scales_and_turns_about_z_with_its_parent) {
    play_nodes("<node kind='Node' position='100 50' rotation='30 60 90' scale='2 3'>"
               "<node kind='Node' name='Arm' position='10 1'/></node>");
    LtNode *arm = play_node("Arm");
    assert_at(arm, 97, 70);
    assert_float_equal(lt_node_to_world(arm, lt_vec2(1, 0)).y, 72, 1e-4);
    lt_node_set_world_position(arm, lt_vec2(106, 58));
    assert_at(arm, 106, 58);
    assert_float_equal(arm->position.x, 4, 1e-4);
    assert_float_equal(arm->position.y, -2, 1e-4);
}

TEST(paths_go_down_up_and_from_the_root) {
    play_nodes("<node kind='Node' name='Boss'/>"
               "<node kind='Node' name='Cave'><node kind='Node' name='Boss'>"
               "<node kind='Node' name='Arm'/></node><node kind='Node' name='Door'/></node>");
    LtNode *arm = play_node("Arm"), *door = play_node("Door");
    assert_ptr_equal(lt_node_find(NULL, "Boss/Arm"), arm);
    assert_ptr_equal(lt_node_find(arm, "../../Door"), door);
    assert_ptr_equal(lt_node_find(arm, "/Cave/./Door"), door);
    assert_ptr_equal(lt_node_find(arm, "/"), lt_root());
    assert_null(lt_node_find(NULL, "/Arm"));
    assert_null(lt_node_find(NULL, "Ar"));
    assert_null(lt_node_find(lt_root(), "../.."));
    lt_node_destroy(door);
    assert_null(lt_node_find(NULL, "Door"));
}

TEST(groups_keep_the_order_of_joining_and_can_be_emptied_in_a_loop) {
    play_nodes("<node kind='Node' name='A'/><node kind='Node' name='B' group='player'/>"
               "<node kind='Node' name='C'/>");
    assert_ptr_equal(lt_player(), play_node("B"));
    const char *joining[] = {"C", "A", "C", "B"};
    for (size_t i = 0; i < G_N_ELEMENTS(joining); i++) {
        lt_group_add("foes", play_node(joining[i]));
    }
    assert_int_equal(lt_group_count("foes"), 3);
    LT_EACH_IN_GROUP ("foes", foe) {
        tell(foe, "seen");
        if (foe == lt_player()) {
            lt_node_destroy(foe);
        } else {
            lt_group_remove("foes", foe);
        }
    }
    assert_story("C.seen A.seen B.seen ");
    assert_null(lt_player());
    play_steps(1);
    assert_int_equal(lt_group_count("foes"), 0);
    lt_group_add("foes", play_node("A"));
    assert_ptr_equal(lt_group_next("foes", NULL), play_node("A"));
    assert_null(lt_group_next("foes", play_node("A")));
}

TEST(a_ref_to_a_destroyed_node_stays_null_when_its_place_is_used_again) {
    play_nodes("<node kind='Node' name='A'><node kind='Node' name='B'/></node>");
    LtRef a = lt_node_ref(play_node("A")), b = lt_node_ref(play_node("B"));
    lt_node_destroy(lt_ref_get(a));
    assert_null(lt_ref_get(b));
    play_steps(1);
    for (int i = 0; i < 4; i++) {
        LtNode *fresh = lt_node_spawn(NULL, "Sprite");
        assert_ptr_equal(lt_ref_get(lt_node_ref(fresh)), fresh);
    }
    assert_null(lt_ref_get(a));
    assert_null(lt_ref_get(b));
    assert_null(lt_ref_get(lt_node_ref(NULL)));
}

TEST(a_kind_runs_base_first_then_its_scripts_then_the_next_node_in_the_tree) {
    play_nodes("<node kind='Cat' name='A'><script name='Purr'/><script name='Life'/>"
               "<node kind='Animal' name='Kit'/></node>"
               "<node kind='Node' name='B'><script name='Life'/><script name='Purr'/></node>");
    warm_up();
    play_steps(1);
    assert_story("A.animal A.cat A.purr A.update Kit.animal B.update B.purr ");
    lt_node_reparent(play_node("A"), play_node("B"));
    play_steps(1);
    assert_story("B.update B.purr A.animal A.cat A.purr A.update Kit.animal ");
}

TEST(order_comes_before_tree_order_but_no_script_runs_before_its_kind) {
    play_nodes("<node kind='Slow' name='A'><script name='Late'/><script name='Early'/>"
               "<script name='Purr'/></node>"
               "<node kind='Animal' name='B'/>"
               "<node kind='Node' name='C'><script name='Early'/></node>");
    play_steps(1);
    assert_story("C.early B.animal A.slow A.early A.purr A.late ");
}

TEST(setup_runs_at_loading_and_every_ready_once_before_any_update) {
    play_nodes(LIVING("A", "") LIVING("B", ""));
    assert_story("A.setup B.setup ");
    play_steps(2);
    assert_story("A.ready B.ready A.update B.update A.update B.update ");
}

TEST(a_spawned_node_is_set_up_at_the_end_of_the_step_and_readied_in_the_next) {
    play_nodes(LIVING("A", "") LIVING("B", ""));
    warm_up();
    life_of("A")->on_update = spawn_kid;
    play_steps(1);
    assert_story("A.update B.update Kid.setup ");
    life_of("A")->on_update = NULL;
    play_steps(1);
    assert_story("Kid.ready A.update B.update Kid.update ");
}

TEST(what_ready_spawns_runs_in_the_same_step) {
    play_nodes(LIVING("A", ""));
    life_of("A")->on_ready = spawn_kid;
    play_steps(1);
    assert_story("A.setup A.ready Kid.setup Kid.ready A.update Kid.update ");
}

static void destroy_b_twice(LtNode *unused G_GNUC_UNUSED) {
    LtNode *b = play_node("B");
    lt_node_destroy(b);
    lt_node_destroy(b);
    assert_string_equal(lt_node_name(b), "B"); // Its memory lasts until the step ends.
    lt_node_add_script(lt_node_spawn(b, "Node"), Life);
}

TEST(a_destroyed_node_is_not_updated_and_gets_destroy_once_at_the_end_of_the_step) {
    play_nodes(LIVING("A", "") LIVING("B", LIVING("Kit", "")) LIVING("C", ""));
    warm_up();
    life_of("A")->on_update = destroy_b_twice;
    play_steps(1);
    assert_story("A.update C.update B.destroy Kit.destroy ");
    assert_string_equal(children_of(lt_root()), "A C");
}

TEST(a_destroy_hook_may_destroy_and_spawn) {
    play_nodes(LIVING("A", "") LIVING("B", ""));
    warm_up();
    life_of("A")->on_destroy = destroy_b_twice;
    life_of("B")->on_destroy = spawn_kid;
    lt_node_destroy(play_node("A"));
    play_steps(1);
    assert_story("B.update A.destroy B.destroy Kid.setup ");
}

static void spawn_doomed(LtNode *node) {
    Life *doomed = lt_node_add_script(lt_node_spawn(node, "Sprite"), Life);
    doomed->on_setup = lt_node_destroy;
    doomed->on_destroy = spawn_kid;
}

TEST(no_step_ends_with_a_node_that_is_not_set_up) {
    play_nodes(LIVING("A", ""));
    warm_up();
    life_of("A")->on_update = spawn_doomed;
    play_steps(1);
    assert_story("A.update Sprite.setup Sprite.destroy Kid.setup ");
}

TEST(the_root_cannot_be_destroyed) {
    play_nodes("<node kind='Node' name='A'/>");
    lt_node_destroy(lt_root());
    play_steps(1);
    assert_string_equal(children_of(lt_root()), "A");
    assert_contains(play_log(), "the root cannot be destroyed");
}

TEST(each_script_on_a_node_has_its_own_fields_and_is_there_once) {
    play_nodes("<node kind='Node' name='A'><script name='Early'/><script name='Purr'>"
               "<prop name='pitch' value='1.5'/><prop name='friend' value='B'/></script></node>"
               "<node kind='Node' name='B'><script name='Purr'/></node>");
    LtNode *a = play_node("A"), *b = play_node("B");
    assert_float_equal(lt_node_get_script(a, Purr)->pitch, 1.5, 0);
    assert_float_equal(lt_node_get_script(b, Purr)->pitch, 25, 0);
    assert_ptr_equal(lt_ref_get(lt_node_get_script(a, Purr)->friend), b);
    assert_ptr_equal(lt_node(lt_node_get_script(a, Early)), a);
    assert_null(lt_node_get_script(b, Early));
    assert_null(lt_node_add_script(a, Purr));
    assert_contains(play_log(), "'A' has the script Purr already");
}

TEST(a_script_added_later_gets_its_own_setup_and_ready) {
    play_nodes("<node kind='Animal' name='A'/>");
    warm_up();
    assert_non_null(lt_node_add_script(play_node("A"), Life));
    play_steps(1);
    assert_story("A.setup A.ready A.animal A.update ");
}

TEST(a_type_built_on_a_users_type_has_its_defaults_and_fields) {
    play_nodes("<node kind='Animal' name='Ox'/>"
               "<node kind='Cat' name='Tom'><prop name='legs' value='3'/></node>");
    Cat *tom = lt_node_as(play_node("Tom"), Cat);
    const Cat *stray = lt_node_as(lt_node_spawn(NULL, "Cat"), Cat);
    assert_int_equal(tom->animal.legs, 3);
    assert_int_equal(stray->animal.legs, 4);
    assert_int_equal(stray->lives, 9);
    assert_float_equal(stray->animal.node.hitbox.x, 8, 0);
    assert_true(stray->animal.node.visible);
    assert_ptr_equal(lt_node_as(lt_node(tom), Animal), tom);
    assert_false(lt_node_is(play_node("Ox"), Cat));
    assert_ptr_equal(lt_find(Cat), tom);
    LT_EACH (Animal, animal) {
        tell(animal, "seen");
        lt_node_destroy(lt_node(animal));
    }
    assert_story("Ox.seen Tom.seen Cat.seen ");
    assert_null(lt_find(Cat));
}

TEST(a_built_in_kind_answers_to_both_of_its_names) {
    play_nodes("<node kind='Sprite'/>");
    assert_true(lt_node_is(play_node("Sprite"), LtSprite));
    assert_true(lt_node_is(play_node("Sprite"), Sprite));
    assert_false(lt_node_is(play_node("Sprite"), Label));
}

TEST(a_component_spawns_with_its_children_values_and_own_refs) {
    write_file(play_project(), "components/litter.xml",
               "<scene format='1'><node kind='Cat'><prop name='lives' value='2'/>"
               "<script name='Purr'><prop name='friend' value='Kit'/></script>"
               "<node kind='Sprite' name='Kit' group='young'/></node></scene>");
    play_nodes("<node kind='Spawner' type='Litter' position='30 40'/>");
    play_steps(1);
    LtNode *litters[] = {lt_node(lt_find(Cat)), lt_node_spawn(NULL, "LITTER")};
    assert_at(litters[0], 30, 40);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(lt_node_as(litters[i], Cat)->lives, 2);
        assert_ptr_equal(lt_ref_get(lt_node_get_script(litters[i], Purr)->friend),
                         lt_node_first_child(litters[i]));
    }
    assert_int_equal(lt_group_count("young"), 2);
}

TEST(spawning_an_unknown_name_gives_null_and_advice) {
    play_nodes("%s", "");
    assert_null(lt_node_spawn(NULL, "Sprit"));
    assert_null(lt_node_spawn(NULL, "Purr"));
    assert_null(lt_node_spawn(NULL, NULL));
    assert_contains(play_log(), "did you mean 'Sprite'?");
    assert_contains(play_log(), "that is a script");
}

static void go_to_cellar(LtNode *unused G_GNUC_UNUSED) {
    lt_scene_change("cellar");
    lt_scene_set_paused(true);
}

TEST(a_scene_changes_at_the_end_of_the_step_and_leaves_nothing_behind) {
    write_file(play_project(), "scenes/cellar.xml", "<scene>" LIVING("Rat", "") "</scene>");
    play_nodes(LIVING("A", "") LIVING("B", ""));
    warm_up();
    LtRef a = lt_node_ref(play_node("A"));
    lt_group_add("player", play_node("A"));
    life_of("A")->on_update = go_to_cellar;
    life_of("B")->on_destroy = spawn_kid;
    play_steps(2);
    assert_story("A.update B.update A.destroy B.destroy Rat.setup Rat.ready Rat.update ");
    assert_string_equal(lt_scene_name(), "cellar");
    assert_string_equal(children_of(lt_root()), "Rat");
    assert_null(lt_ref_get(a));
    assert_null(lt_player());
}

TEST(a_missing_or_broken_scene_is_reported_and_this_one_goes_on) {
    write_file(play_project(), "scenes/ruin.xml", "<scene><node kind='Node' colr='1'/></scene>");
    play_nodes(LIVING("A", ""));
    warm_up();
    assert_false(lt_scene_exists("attic"));
    lt_scene_change("attic");
    play_steps(1);
    lt_scene_change("ruin");
    play_steps(2);
    assert_story("A.update A.update A.update ");
    assert_contains(play_log(), "there is no scene 'attic'");
    assert_int_equal(count_occurrences(play_log(), "ruin.xml:1:"), 1);
}

TEST(a_reset_brings_back_all_but_kept_types_and_a_restart_brings_back_all) {
    play_nodes("<node kind='Cat' name='A' position='5 5'><node kind='Coin' name='Held'>"
               "<prop name='owner' value='A'/></node></node>"
               "<node kind='Coin' name='Taken'/><node kind='Coin' name='Left'/>"
               "<node kind='Animal' name='B'/>");
    warm_up();
    LtNode *held = play_node("Held");
    held->position.x = 2;
    play_node("A")->position.x = 50;
    lt_node_destroy(play_node("Taken"));
    lt_node_destroy(play_node("B"));
    lt_node_spawn(NULL, "Sprite");
    lt_node_spawn(held, "Label");
    lt_scene_reset();
    play_steps(1);
    assert_string_equal(children_of(lt_root()), "A Left B");
    assert_ptr_equal(play_node("A/Held"), held);
    assert_string_equal(children_of(held), "Label");
    assert_at(held, 7, 5);
    assert_ptr_equal(lt_ref_get(lt_node_as(held, Coin)->owner), play_node("A"));

    lt_scene_restart();
    play_steps(1);
    assert_string_equal(children_of(lt_root()), "A Taken Left B");
    assert_at(play_node("Held"), 5, 5);
}

TEST(a_reset_leaves_nothing_that_destroy_hooks_spawn) {
    play_nodes(LIVING("A", ""));
    warm_up();
    life_of("A")->on_destroy = spawn_kid;
    lt_scene_reset();
    play_steps(1);
    assert_story("A.update A.destroy A.setup ");
    assert_string_equal(children_of(lt_root()), "A");
}

TEST(after_a_reset_a_spawner_makes_again_only_what_is_not_kept) {
    play_nodes("<node kind='Spawner' type='Coin'/><node kind='Spawner' type='Cat'/>");
    play_steps(1);
    lt_scene_reset();
    play_steps(2);
    assert_string_equal(children_of(lt_root()), "Spawner Spawner Coin Cat");
    lt_node_destroy(play_node("Coin"));
    lt_scene_reset();
    play_steps(2);
    assert_string_equal(children_of(lt_root()), "Spawner Spawner Cat");
}

TEST(a_pause_stops_all_but_the_unpaused_group_and_its_children) {
    play_nodes(LIVING("A", "") "<node kind='Node' group='unpaused'>" LIVING("Menu", "") "</node>");
    warm_up();
    lt_scene_set_paused(true);
    play_steps(1);
    assert_story("Menu.update ");
    lt_group_add("unpaused", play_node("A"));
    play_steps(1);
    assert_story("A.update Menu.update ");
    lt_group_remove("unpaused", play_node("A"));
    play_steps(1);
    assert_story("Menu.update ");
    lt_scene_set_paused(false);
    play_steps(1);
    assert_story("A.update Menu.update ");
}

static void look(const LtNode *root, void *names) {
    lt_node_destroy(lt_node_first_child(root));
    *(const char **)names = children_of(root);
}

TEST(inspecting_a_scene_runs_none_of_its_hooks_and_changes_nothing) {
    write_file(play_project(), "scenes/vault.xml", "<scene>" LIVING("Gold", "") "</scene>");
    play_nodes("<node kind='Cat' name='A'/>");
    const char *names = NULL;
    assert_true(lt_scene_inspect("vault", look, (void *)&names));
    assert_false(lt_scene_inspect("nowhere", look, (void *)&names));
    assert_string_equal(names, "Gold");
    play_steps(1);
    assert_story("A.animal A.cat ");
}

static int forget_story(void **state G_GNUC_UNUSED) {
    story = story ? g_string_truncate(story, 0) : g_string_new(NULL);
    return 0;
}

#define CASE(name) cmocka_unit_test_setup(name, forget_story)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(children_keep_file_order_and_reparenting_refuses_a_loop),
        CASE(a_child_moves_scales_and_turns_about_z_with_its_parent),
        CASE(paths_go_down_up_and_from_the_root),
        CASE(groups_keep_the_order_of_joining_and_can_be_emptied_in_a_loop),
        CASE(a_ref_to_a_destroyed_node_stays_null_when_its_place_is_used_again),
        CASE(a_kind_runs_base_first_then_its_scripts_then_the_next_node_in_the_tree),
        CASE(order_comes_before_tree_order_but_no_script_runs_before_its_kind),
        CASE(setup_runs_at_loading_and_every_ready_once_before_any_update),
        CASE(a_spawned_node_is_set_up_at_the_end_of_the_step_and_readied_in_the_next),
        CASE(what_ready_spawns_runs_in_the_same_step),
        CASE(a_destroyed_node_is_not_updated_and_gets_destroy_once_at_the_end_of_the_step),
        CASE(a_destroy_hook_may_destroy_and_spawn),
        CASE(no_step_ends_with_a_node_that_is_not_set_up),
        CASE(the_root_cannot_be_destroyed),
        CASE(each_script_on_a_node_has_its_own_fields_and_is_there_once),
        CASE(a_script_added_later_gets_its_own_setup_and_ready),
        CASE(a_type_built_on_a_users_type_has_its_defaults_and_fields),
        CASE(a_built_in_kind_answers_to_both_of_its_names),
        CASE(a_component_spawns_with_its_children_values_and_own_refs),
        CASE(spawning_an_unknown_name_gives_null_and_advice),
        CASE(a_scene_changes_at_the_end_of_the_step_and_leaves_nothing_behind),
        CASE(a_missing_or_broken_scene_is_reported_and_this_one_goes_on),
        CASE(a_reset_brings_back_all_but_kept_types_and_a_restart_brings_back_all),
        CASE(a_reset_leaves_nothing_that_destroy_hooks_spawn),
        CASE(after_a_reset_a_spawner_makes_again_only_what_is_not_kept),
        CASE(a_pause_stops_all_but_the_unpaused_group_and_its_children),
        CASE(inspecting_a_scene_runs_none_of_its_hooks_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
