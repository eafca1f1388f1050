// What a reload keeps. Every test runs with gcc and with clang.
#include "support/live.h"

// The scripts below are text. They read best in the layout of a script file.
// clang-format off

static void assert_reload_gives(const char *code, const char *nodes, const char *report) {
    live_start(code, nodes);
    assert_string_equal(live_save(2), report);
    child_stop();
}

// The code defines `prepare()` in place of `start()`, and reports in every step.
static void assert_reload_is_held(const char *code, const char *named) {
    const char *before = live_start(format("%s%s", code, CODE(
        static void again(LtNode *root) { report(); lt_timer_start(root, 0, again); }
        static void start(void) { prepare(); again(lt_root()); })), "");
    live_write(2);
    child_wait_for("held back");
    child_wait_for(named);
    assert_string_equal(live_wait(1), before);
    child_stop();
    assert_lacks(child_output(), "version 2");
}

TEST(fields_keep_their_values_when_a_struct_gains_loses_and_reorders_them) {
    assert_reload_gives(CODE(
        typedef struct {
            LtScript script;
            OLD(int hits; float lost; double speed; char word[8];)
            NEW(char word[8]; int added; double speed; int hits;)
        } Thing;
        LT_SCRIPT(Thing, .defaults = {NEW(.added = 7)}, .exports = {LT_FIELD(Thing, speed)});
        static void start(void) {
            lt_node_add_script(lt_node_spawn(NULL, "Sprite"), Thing)->speed = 0.25;
            int count = 0;
            LT_EACH (Thing, thing) {
                thing->hits = ++count;
                strcpy(thing->word, "kept");
            }
        }
        static void report(void) {
            Thing *a = lt_find(Thing), *b = lt_find_next_named(lt_node(a), "Thing");
            say("%d %g %s, %d %g %s" NEW(" %d"), a->hits, a->speed, lt_node_name(lt_node(a)),
                b->hits, b->speed, b->word NEW(, b->added));
        }),
        "<node kind='Node' name='A'><script name='Thing'><prop name='speed' value='2.5'/>"
        "</script></node>",
        "1 2.5 A, 2 0.25 kept 7");
    assert_contains(child_output(), "reloaded: 4 nodes carried over");
    assert_contains(child_output(), "Thing.lost is gone");
}

TEST(a_node_type_that_grows_keeps_its_scripts_children_refs_and_pointers) {
    assert_reload_gives(CODE(
        typedef struct { LtSprite sprite; NEW(char padding[500];) int points; } Token;
        typedef struct { Token token; int bonus; } Gem;
        typedef struct { LtScript script; } Tag;
        LT_NODE_TYPE(Token, LtSprite, .exports = {LT_FIELD(Token, points)});
        LT_NODE_TYPE(Gem, Token);
        LT_SCRIPT(Tag);
        static LtRef ref;
        static LtNode *node;
        static int *bonus;
        static void start(void) {
            node = lt_node(lt_find(Gem));
            ref = lt_node_ref(node);
            bonus = &lt_find(Gem)->bonus;
            *bonus = 9;
        }
        static void report(void) {
            Gem *gem = lt_find(Gem);
            say("%d %d %g %s %d", gem->token.points, *bonus, node->position.x,
                lt_node_name(lt_node_first_child(node)),
                node == lt_node(gem) && lt_ref_get(ref) == node && bonus == &gem->bonus &&
                    lt_node(lt_find(Tag)) == node);
        }),
        "<node kind='Gem' position='3 4'><prop name='points' value='5'/><script name='Tag'/>"
        "<node kind='Node' name='Child'/></node>",
        "5 9 3 Child 1");
}

TEST(file_and_function_statics_are_kept) {
    assert_reload_gives(CODE(
        NEW(static char before[100] = "moves the others";)
        int step;
        static struct { OLD(int a; int b;) NEW(int b; long c; int a;) } pair;
        static int count(int which) {
            if (which) {
                static int calls;
                return ++calls;
            }
            static int calls = 100;
            return ++calls;
        }
        static void start(void) { step = 4; pair.a = 1; pair.b = 2; count(1); }
        static void report(void) {
            int one = count(1), other = count(0);
            say("%d %d %d %d %d" NEW(" %.5s"), step, pair.a, pair.b, one, other NEW(, before));
        }),
        "", "4 1 2 3 102 moves");
}

TEST(numbers_arrays_and_enums_are_converted) {
    assert_reload_gives(CODE(
        typedef enum { IDLE, NEW(WALK,) RUN } Gait;
        static struct {
            OLD(int a; double b; int c; int list[4]; short grid[2][2]; unsigned flag : 3;)
            NEW(float a; int b; signed char c; int list[2]; long grid[3][3]; unsigned more : 2, flag : 5;)
            Gait gait;
        } s;
        static void start(void) {
            s.a = 3; s.b = 2.75; s.c = 1000; s.gait = RUN; s.grid[1][1] = 11; s.flag = 5;
            for (int i = 0; i < sizeof s.list / sizeof *s.list; i++) { s.list[i] = i + 1; }
        }
        static void report(void) {
            say("%g %g %d %d %d %d %d", (double)s.a, (double)s.b, s.c, s.list[1], (int)s.grid[1][1],
                s.flag, s.gait == RUN);
        }),
        "", "3 2 127 2 11 5 1");
    assert_contains(child_output(), "s.c was rounded");
    assert_contains(child_output(), "s.list keeps only its first 2 items");
}

TEST(a_new_default_applies_only_where_the_old_one_was_left_alone) {
    assert_reload_gives(CODE(
        typedef struct { LtScript script; int speed; } Thing;
        LT_SCRIPT(Thing, .defaults = {.speed = OLD(10) NEW(20)}, .exports = {LT_FIELD(Thing, speed)});
        static struct { int untouched, changed; } tuning = {OLD(1, 1) NEW(2, 2)};
        static const int table[] = {OLD(5) NEW(6)};
        static const int *entry;
        static Thing *thing(const char *name) {
            return lt_node_get_script(lt_node_find(NULL, name), Thing);
        }
        static void start(void) { thing("Changed")->speed = 15; tuning.changed = 7; entry = table; }
        static void report(void) {
            say("%d %d %d %d %d %d", thing("Plain")->speed, thing("Changed")->speed,
                thing("Set")->speed, tuning.untouched, tuning.changed, *entry);
        }),
        "<node kind='Node' name='Plain'><script name='Thing'/></node>"
        "<node kind='Node' name='Changed'><script name='Thing'/></node>"
        "<node kind='Node' name='Set'><script name='Thing'><prop name='speed' value='10'/>"
        "</script></node>",
        "20 15 10 2 7 6");
    assert_contains(child_output(), "Thing.speed takes its new default");
}

TEST(pointers_to_functions_variables_and_literals_follow) {
    assert_reload_gives(CODE(
        static int answer(void) { return VERSION; }
        static int (*stored)(void);
        static void *hidden;
        static const char *literal;
        static struct { NEW(long first;) int items[3]; } scene_index;
        static int *item;
        static void start(void) {
            stored = answer;
            hidden = answer;
            OLD(literal = "only in the old code";)
            item = &scene_index.items[2];
            *item = 8;
            lt_find(LtLabel)->font = OLD("a path") NEW(NULL);
        }
        static void report(void) {
            say("%d %d %s %d %s", stored(), ((int (*)(void))hidden)(), literal,
                item == &scene_index.items[2] ? *item : -1, lt_find(LtLabel)->font);
        }),
        "<node kind='Label'/>", "2 2 only in the old code 8 a path");
}

TEST(malloced_lists_and_arrays_are_migrated) {
    assert_reload_gives(CODE(
        typedef struct Link { NEW(double weight;) struct Link *next; char *name; int value; } Link;
        typedef struct { OLD(int x, y;) NEW(int y, z, x;) } Cell;
        static Link *head;
        static int *second_value;
        static Cell *cells, *last;
        static void start(void) {
            for (int i = 1; i <= 3; i++) {
                Link *link = malloc(sizeof *link);
                *link = (Link){.next = head, .name = strdup("link"), .value = i};
                head = link;
            }
            head->next->next->next = head;
            second_value = &head->next->value;
            cells = calloc(50, sizeof *cells);
            last = &cells[49];
            *last = (Cell){.x = 1, .y = 2};
        }
        static void report(void) {
            say("%d %d %s %d %d %d", head->next->next->next->value, *second_value, head->next->name,
                cells[49].x, last->y, last == cells + 49);
            NEW(free(cells); free(head->name); free(head);)
        }),
        "", "3 2 link 1 2 1");
}

TEST(the_outermost_struct_types_a_block) {
    assert_reload_gives(CODE(
        typedef struct { int id; } Base;
        typedef struct { Base base; NEW(long added;) int health; } Boss;
        static int *id;
        static Base *base;
        static Boss *boss;
        static void start(void) {
            boss = calloc(1, sizeof *boss);
            boss->health = 30;
            base = &boss->base;
            id = &base->id;
            *id = 4;
        }
        static void report(void) { say("%d %d %d", *id, boss->health, base == &boss->base); }),
        "", "4 30 1");
}

TEST(timers_listeners_and_waiting_events_run_the_new_code_once) {
    live_start(CODE(
        typedef struct { NEW(long added;) int hops; } Ping;
        typedef struct { LtScript script; NEW(char padding[200];) int heard; } Ear;
        static int ticks[3], last_hops, gaps;
        static void tick(LtNode *node) {
            if (++ticks[VERSION] == 3 && VERSION == 2) {
                lt_print("ticked: %d gaps, %d", gaps, lt_find(Ear)->heard == last_hops);
            }
            lt_timer_start(node, 0, tick);
        }
        static void hear(Ear *self, const Ping *ping) {
            gaps += ping->hops != last_hops + 1;
            last_hops = ping->hops;
            self->heard++;
            lt_event_publish(Ping, .hops = ping->hops + 1);
        }
        LT_SCRIPT(Ear);
        static void start(void) {
            lt_timer_start(lt_root(), 0, tick);
            lt_event_listen(lt_find(Ear), Ping, hear);
            lt_event_publish(Ping, .hops = 1);
        }
        static void report(void) { say("running"); }),
        "<node kind='Node'><script name='Ear'/></node>");
    live_write(2);
    assert_string_equal(child_wait_for("ticked"), "ticked: 0 gaps, 1");
    child_stop();
}

TEST(a_kind_that_is_gone_goes_on_as_its_base) {
    assert_reload_gives(CODE(
        OLD(typedef struct { LtSprite sprite; int points; } Token;
            typedef struct { LtScript script; } Tag;
            LT_NODE_TYPE(Token, LtSprite);
            LT_SCRIPT(Tag);)
        static void start(void) { lt_find(LtSprite)->frame = 3; }
        static void report(void) {
            LtSprite *sprite = lt_find(LtSprite);
            say("%s %d %g", lt_node_kind(&sprite->node), sprite->frame, sprite->node.position.y);
        }),
        "<node kind='Token' position='1 2'><script name='Tag'/></node>", "Sprite 3 2");
    assert_contains(child_output(), "the kind Token is gone");
    assert_contains(child_output(), "the script Tag is gone");
}

TEST(a_kind_that_gets_another_base_keeps_what_both_have) {
    assert_reload_gives(CODE(
        typedef struct { OLD(LtNode node;) NEW(LtSprite sprite;) int points; } Token;
        OLD(LT_NODE_TYPE(Token, LtNode);) NEW(LT_NODE_TYPE(Token, LtSprite);)
        static void start(void) { lt_find(Token)->points = 6; }
        static void report(void) {
            LtNode *node = lt_node(lt_find(Token));
            say("%d %g %d", lt_find(Token)->points, node->position.x, lt_node_is(node, LtSprite));
        }),
        "<node kind='Token' position='5 0'/>", "6 5 1");
}

TEST(a_changed_union_holds_the_reload) {
    assert_reload_is_held(CODE(
        static union { OLD(int number;) NEW(float number;) char text[8]; } slot;
        static void prepare(void) { slot.number = 1; }
        static void report(void) { say("%g", (double)slot.number); }),
        "the union slot has changed");
}

TEST(a_changed_struct_behind_a_void_pointer_holds_the_reload) {
    assert_reload_is_held(CODE(
        typedef struct { NEW(long added;) long a, b, c; } Secret;
        static void *opaque;
        static void prepare(void) { opaque = calloc(1, sizeof(Secret)); ((Secret *)opaque)->a = 5; }
        static void report(void) { say("alive %ld", ((Secret *)opaque)->a); }),
        "behind opaque may hold Secret");
}

TEST(a_functions_address_in_untyped_memory_runs_its_newest_code) {
    assert_reload_gives(CODE(
        static void *bag;
        static int answer(void) { return VERSION * 7; }
        static void report(void) { say("%d %d", (*(int (**)(void))bag)(), *(int (**)(void))bag == answer); }
        static void start(void) { bag = malloc(64); *(int (**)(void))bag = answer; }),
        "", "14 1");
}

// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_keep_their_values_when_a_struct_gains_loses_and_reorders_them),
        cmocka_unit_test(a_node_type_that_grows_keeps_its_scripts_children_refs_and_pointers),
        cmocka_unit_test(file_and_function_statics_are_kept),
        cmocka_unit_test(numbers_arrays_and_enums_are_converted),
        cmocka_unit_test(a_new_default_applies_only_where_the_old_one_was_left_alone),
        cmocka_unit_test(pointers_to_functions_variables_and_literals_follow),
        cmocka_unit_test(malloced_lists_and_arrays_are_migrated),
        cmocka_unit_test(the_outermost_struct_types_a_block),
        cmocka_unit_test(timers_listeners_and_waiting_events_run_the_new_code_once),
        cmocka_unit_test(a_kind_that_is_gone_goes_on_as_its_base),
        cmocka_unit_test(a_kind_that_gets_another_base_keeps_what_both_have),
        cmocka_unit_test(a_changed_union_holds_the_reload),
        cmocka_unit_test(a_changed_struct_behind_a_void_pointer_holds_the_reload),
        cmocka_unit_test(a_functions_address_in_untyped_memory_runs_its_newest_code),
    };
    g_setenv("CC", "gcc", TRUE);
    int failed = cmocka_run_group_tests_name("gcc", tests, NULL, NULL);
    g_setenv("CC", "clang", TRUE);
    return failed + cmocka_run_group_tests_name("clang", tests, NULL, NULL);
}
