// An edit that changes a layout is carried by name, or rebuilt from the input, or held back.
#include "support/versions.h"

// clang-format off

// The source is read to tell these cases apart, so the versions are two texts and not a macro.
static const char *reload_with(const char *old_text, const char *new_text) {
    edit_file(versions_path("scripts/game.c"), old_text, new_text);
    return console_reply("reload");
}

static void assert_carried(const char *old_text, const char *new_text) {
    assert_lacks(check_value(reload_with(old_text, new_text), __FILE__, __LINE__), "rebuilt");
}

#define ENTITY "typedef struct { int health; int gold; } Entity; static int total;\n"

static const char arena_game[] = ENTITY CODE(
    static unsigned char *arena;
    static size_t used;
    static char *title;
    static Entity *all[3];
    static void *take(size_t size) { void *memory = arena + used; used += (size + 7) & ~(size_t)7; return memory; }
    static void start(void) {
        arena = malloc(256);
        for (int i = 0; i < 3; i++) { *(all[i] = take(sizeof(Entity))) = (Entity){.health = 100, .gold = i + 1}; }
        title = strcpy(take(8), "cellar");
    }
    static void step(void) { total = all[0]->gold + all[1]->gold + all[2]->gold; all[0]->health -= 1 + lt_input_down("right"); }
    COMMAND(loot, all[2]->gold += 10));

static void assert_rebuilt(const char *code, const char *memory) {
    versions_start(code);
    console_value("step 10");
    assert_contains(reload_with("int health;", "int health; int armor;"), format("%s may hold Entity", memory));
    console_value("step 1");
    assert_value("[game.step, globals.total]", "[11,6]");
    child_stop();
}

TEST(a_struct_in_bytes_is_rebuilt_wherever_they_lie) {
    assert_rebuilt(arena_game, "the memory behind arena");
    assert_rebuilt(ENTITY CODE(
        static _Alignas(8) unsigned char arena[64];
        static void start(void) { for (int i = 0; i < 3; i++) { ((Entity *)arena)[i] = (Entity){.health = 100, .gold = i + 1}; } }
        static void step(void) { Entity *all = (void *)arena; total = all[0].gold + all[1].gold + all[2].gold; }), "arena");
    assert_rebuilt(ENTITY CODE(
        typedef struct { void *data; size_t count, item_size; } Vector;
        static Vector all;
        static void *at(Vector *vector, size_t i) { return (char *)vector->data + i * vector->item_size; }
        static void start(void) { all.item_size = sizeof(Entity); }
        static void step(void) {
            for (total = 0; lt_step() > 10 && all.count < 3; total += ((Entity *)at(&all, all.count++))->gold) {
                all.data = realloc(all.data, (all.count + 1) * all.item_size);
                *(Entity *)at(&all, all.count) = (Entity){.health = 100, .gold = all.count + 1};
            }
        }), "all.data");
    assert_rebuilt(ENTITY CODE(
        typedef struct { LtScript script; _Alignas(8) char state[32]; } Brain;
        LT_SCRIPT(Brain);
        static void start(void) { *(Entity *)lt_node_add_script(lt_root(), Brain)->state = (Entity){.health = 100, .gold = 6}; }
        static void step(void) { total = ((Entity *)lt_find(Brain)->state)->gold; }), "Brain.state");
}

TEST(a_struct_that_lua_keeps_is_rebuilt_and_one_that_it_does_not_is_carried) {
    versions_project("#include <lauxlib.h>\n" ENTITY CODE(
        typedef struct Link { struct Link *next; int weight; } Link;
        static lua_State *lua;
        static Link *links;
        static void start(void) {
            Entity *entity = lua_newuserdata(lua = luaL_newstate(), sizeof *entity);
            *entity = (Entity){.health = 100, .gold = 6};
            links = calloc(1, sizeof *links);
        }
        static void step(void) { total = ((Entity *)lua_touserdata(lua, 1))->gold + links->weight; }), "libraries = ['lua5.4']");
    versions_play(NULL, NULL);
    console_value("step 10");
    assert_carried("int weight;", "long added; int weight;");
    assert_contains(reload_with("int health;", "int health; int armor;"), "rebuilt");
    console_value("step 1");
    assert_value("globals.total", "6");
    child_stop();
}

TEST(rebuilding_repeats_input_console_writes_commands_and_saved_scenes) {
    versions_project(arena_game, "[input]\nright = ['Right']");
    versions_play(NULL, NULL);
    console_hold("right", 3);
    console_value("var second = globals.all[1]; second.gold = 20; node('G').position = [4, 5]");
    console_value("loot");
    console_value("step 2");
    console_value("@set 2.1 Node layer 3");
    console_value("keep G");
    console_value("node('G').name = 'Added'");
    console_value("step 1");
    assert_contains(reload_with("int health;", "int health; int armor;"), "used counts bytes, and goes from 32 to 56");
    assert_value("[globals.all[0], globals.total, globals.title, node('Added').position.y, node('Added').layer]",
                 "[{\"health\":91,\"armor\":0,\"gold\":1},34,\"cellar\",5,3]");
    console_value("rewind 5");
    assert_value("[globals.all[0].health, globals.all[1].gold]", "[98,2]");
    child_stop();
}

TEST(a_rebuild_that_comes_out_otherwise_is_held_with_the_difference_until_it_is_asked_for) {
    versions_start(arena_game);
    console_value("step 10");
    const char *hash = console_value("hash");
    edit_file(versions_path("scripts/game.c"), "-= 1", "-= 2");
    const char *reply = reload_with("int health;", "int health; int armor;");
    assert_contains(reply, "the memory behind arena may hold Entity");
    assert_contains(reply, "all[0].health was 90, and comes out as 80");
    assert_contains(reply, "`reload --replay`");
    assert_contains(reply, "`reload --restart`");
    assert_value("hash", hash);
    console_value("rewind 4");
    assert_value("globals.all[0].health", "94");
    assert_contains(console_value("reload --replay"), "running 6 steps again");
    assert_value("[game.step, globals.all[0].health]", "[6,88]");
    child_stop();
}

TEST(a_replay_that_crashes_leaves_the_game_as_it_was) {
    versions_start(arena_game);
    console_value("step 10");
    const char *hash = console_value("hash");
    edit_file(versions_path("scripts/game.c"), "{ total =", "{ assert(lt_step() != 4); total =");
    assert_error("reload --replay", "it crashes in step 4: scripts/game.c:3");
    assert_value("hash", hash);
    child_stop();
}

TEST(a_long_replay_shows_its_progress) {
    versions_start("#include <unistd.h>\n" CODE(static void start(void) {} static void step(void) { usleep(V(0, 30000)); }));
    console_value("step 40");
    versions_save(2);
    console_value("reload --replay");
    assert_contains(child_output(), "replaying: step ");
    child_stop();
}

TEST(bytes_that_have_nothing_to_do_with_a_struct_do_not_hold_it_back) {
    versions_start(CODE(
        typedef struct Foe { struct Foe *next; int health; } Foe;
        typedef struct { float x; } Spark;
        typedef struct { uint8_t *cells; int width; } Map;
        static unsigned char tiles[16][16];
        static _Alignas(8) char sparks[256];
        static Map map;
        static void *scratch;
        static Foe *foes;
        static void fill(uint8_t *p, int count) { memset(p, 1, count); }
        static void start(void) {
            scratch = calloc(1, 4096);
            map = (Map){malloc(64 * 64), 64};
            fill(map.cells, 64 * 64); fill(tiles[2], 16);
            for (int i = 0; i < 2; i++) { Foe *p = calloc(1, sizeof *p); p->next = foes; foes = p; }
        }
        static void step(void) {
            const uint8_t *row = &map.cells[map.width * 3];
            ((Spark *)sparks)[2].x++;
            for (Foe *p = foes; p; p = p->next) { p->health += tiles[2][3] + row[4] + 0; }
        }));
    console_value("step 10");
    edit_file(versions_path("scripts/game.c"), "+ 0", "+ 100");
    assert_carried("int health;", "int armor; int health;");
    console_value("step 1");
    assert_value("globals.foes.next.health", "122");
    child_stop();
}

TEST(the_member_of_a_union_that_its_tag_names_is_carried) {
    versions_start(CODE(
        typedef struct { enum { ORDER_WAIT, ORDER_MOVE_TO } kind; union { struct { int steps; } wait; struct { int x, y; } move_to; } as; } Order;
        static Order orders[2];
        static void start(void) { orders[0] = (Order){ORDER_MOVE_TO, .as.move_to = {3, 4}}; orders[1] = (Order){ORDER_WAIT, .as.wait = {7}}; }
        static void step(void) {}));
    console_value("step 1");
    edit_file(versions_path("scripts/game.c"), "{ ORDER_WAIT,", "{ ORDER_NONE, ORDER_WAIT,");
    edit_file(versions_path("scripts/game.c"), "int steps;", "float delay; int steps;");
    assert_carried("int x, y;", "double speed; int y, x;");
    assert_value("[globals.orders[0].as.move_to, globals.orders[1].as.wait.steps]", "[{\"speed\":0,\"y\":4,\"x\":3},7]");
    child_stop();
}

static const char enum_game[] = CODE(
    enum { ITEM_POTION, ITEM_ARROW, ITEM_COUNT };
    enum { WIDTH = 2, HEIGHT = 3 };
    typedef struct { int held; short price[2][ITEM_COUNT]; } Shop;
    static int stock[ITEM_COUNT], columns[WIDTH];
    static unsigned char floor_items[2];
    static Shop shop;
    static void give(int item, int count) { stock[item] += count; shop.held = item; }
    static void start(void) { give(ITEM_POTION, 3); give(ITEM_ARROW, 40); shop.price[1][ITEM_ARROW] = 9; floor_items[1] = ITEM_ARROW; columns[1] = WIDTH; }
    static void step(void) {});

TEST(arrays_and_integers_follow_an_enum_that_gains_a_member_also_from_a_snapshot) {
    static const char line[] = "[globals.stock, globals.shop, globals.floor_items, globals.columns]";
    static const char expected[] = "[[3,0,40],{\"held\":2,\"price\":[[0,0,0],[0,0,9]]},[0,2],[0,2,0]]";
    versions_start(enum_game);
    console_value("step 1");
    const char *snapshot = format("%s/old.json", scratch_folder());
    console_value("snapshot %s", snapshot);
    edit_file(versions_path("scripts/game.c"), "WIDTH = 2", "WIDTH = 3");
    assert_carried("ITEM_POTION, ITEM_ARROW", "ITEM_POTION, ITEM_BOMB, ITEM_ARROW");
    assert_value(line, expected);
    console_value("restore %s", snapshot);
    assert_value(line, expected);
    child_stop();
}

#define MOODS "typedef enum { IDLE, WALK, FIGHT, MOODS } Mood; static int total;\n"

// `total` is worked out afresh in each step, and is 7 if the state means what it did.
static void assert_meaning_is_kept(const char *code, const char *old_text, const char *new_text, const char *outcome) {
    versions_start(code);
    console_value("step 10");
    assert_value("globals.total", "7");
    const char *reply = reload_with(old_text, new_text);
    assert_contains(reply, outcome);
    if (strstr(reply, "held back")) {
        console_value("reload --replay");
    }
    console_value("step 1");
    assert_value("globals.total", "7");
    child_stop();
}

TEST(numbers_that_are_worked_out_from_enumerators_are_never_misread) {
    assert_meaning_is_kept(MOODS CODE(
        static unsigned mask;
        static void start(void) { mask = 1u << FIGHT; }
        static void step(void) { total = mask & 1u << FIGHT ? 7 : 0; }), "IDLE,", "IDLE, SLEEP,", "rebuilt");
    assert_meaning_is_kept(MOODS CODE(
        static struct { int argument; } orders[2];
        static void start(void) { orders[0].argument = FIGHT; orders[1].argument = 2; }
        static void step(void) { total = (orders[0].argument == FIGHT) + 3 * orders[1].argument; }), "IDLE,", "IDLE, SLEEP,", "rebuilt");
    assert_meaning_is_kept(MOODS CODE(
        static unsigned char map[16];
        static const int cost[MOODS] = {[WALK] = 7};
        static void start(void) { memset(map, WALK, sizeof map); }
        static void step(void) { total = cost[map[3]]; }), "IDLE,", "IDLE, SLEEP,", "rebuilt");
    assert_meaning_is_kept(MOODS CODE(
        static int mood;
        static void start(void) { mood = lt_step() > 0 ? FIGHT : WALK; }
        static void step(void) { total = mood == FIGHT ? 7 : 0; }), "IDLE,", "IDLE, SLEEP,", "\"ok\":true");
    assert_meaning_is_kept(MOODS CODE(
        static int stock[3 * MOODS];
        static void start(void) { stock[2 * MOODS + FIGHT] = 7; }
        static void step(void) { total = stock[2 * MOODS + FIGHT]; }), "IDLE,", "IDLE, SLEEP,", "MOODS has another number");
    assert_meaning_is_kept(CODE(
        enum { ALIVE = 1, BURNING = 2, WET = 4 };
        static int flags, total;
        static void start(void) { flags = ALIVE | WET; }
        static void step(void) { total = flags & WET ? 7 : 0; }), "WET = 4", "COLD = 4, WET = 8", "rebuilt");
}

TEST(a_layout_that_only_the_code_knows_is_never_misread) {
    assert_meaning_is_kept(CODE(
        static _Alignas(8) char memory[64]; static int total;
        typedef struct { int health, gold; } Rat; static int *gold(void) { return &((Rat *)memory)[1].gold; }
        static void start(void) { *gold() = 7; }
        static void step(void) { total = *gold(); }),
        "health, gold; } Rat; static int *gold(void) { return &((Rat",
        "armor, health, gold; } Beast; static int *gold(void) { return &((Beast", "rebuilt");
    assert_meaning_is_kept(CODE(
        typedef uint16_t Id; static void *ids; static int total;
        static void start(void) { ids = calloc(4, sizeof(Id)); ((Id *)ids)[1] = 7; }
        static void step(void) { total = ((Id *)ids)[1]; }), "uint16_t", "uint32_t", "may hold Id");
    assert_meaning_is_kept(CODE(
        typedef struct { int x, y, life, owner; } Shot; static Shot pool[7]; static void *first_free; static int total;
        static void start(void) { for (int i = 0; i < 7; i++) { memcpy(&pool[i], &first_free, sizeof first_free); first_free = &pool[i]; } }
        static void step(void) { total = 0; for (void *each = first_free; each; memcpy(&each, each, sizeof each)) { total++; } }),
        "x, y, life, owner", "life, owner, x, y", "free list");
    assert_meaning_is_kept(CODE(
        enum { WIDTH = 8 }; static int tiles[WIDTH * 4], total;
        static void start(void) { tiles[2 * WIDTH + 1] = 7; }
        static void step(void) { total = tiles[2 * WIDTH + 1]; }), "= 8", "= 10", "tiles has another length");
    assert_meaning_is_kept(CODE(
        typedef struct { int x, alpha; } Look; static Look look; static size_t offset; static int total;
        static void start(void) { look.alpha = 7; offset = offsetof(Look, alpha); }
        static void step(void) { total = *(int *)((char *)&look + offset); }), "x, alpha", "x, y, alpha", "rebuilt");
}

TEST(a_snapshot_keeps_the_items_that_lie_behind_a_header) {
    versions_start(CODE(
        typedef struct { int count; int *items; } List; static List *list; static int total;
        static void start(void) { list = calloc(3, sizeof *list); list->items = (int *)(list + 1); for (int i = 0; i < 8; i++) { list->items[i] = i; } }
        static void step(void) { total = 0; for (int i = 0; i < 8; i++) { total += list->items[i]; } }));
    console_value("step 2");
    const char *snapshot = format("%s/state.json", scratch_folder());
    console_value("snapshot %s", snapshot);
    console_value("restore %s", snapshot);
    console_value("step");
    assert_value("globals.total", "28");
    child_stop();
}

TEST(a_pointer_follows_its_row_of_a_table_and_one_to_the_table_stays) {
    versions_start(CODE(
        typedef struct { const char *name; int damage; } Weapon;
        typedef struct { int reach, arc; } Swing;
        static const Weapon weapons[] = {{"dagger", 2}, {"sword", 10}};
        static const Swing swings[] = {{1, 1}, {2, 2}, {3, 3}};
        static const Weapon *held, *first, *shop;
        static const Swing *swing;
        static int price;
        static void start(void) { held = &weapons[1]; first = shop = weapons; swing = &swings[2]; }
        static void step(void) { price = shop[0].damage; }));
    console_value("step 1");
    const char *snapshot = format("%s/old.json", scratch_folder());
    console_value("snapshot %s", snapshot);
    edit_file(versions_path("scripts/game.c"), "{{1, 1}, {2, 2}, {3, 3}}", "{{3, 3}, {1, 1}, {2, 2}}");
    assert_carried("{{\"dagger\", 2}, {\"sword\", 10}}", "{{\"club\", 4}, {\"dagger\", 2}, {\"axe\", 5}, {\"sword\", 12}}");
    for (int i = 0; i < 2; i++) {
        console_value("step 1");
        assert_value("[globals.held.name, globals.held.damage, globals.first.name, globals.price, globals.swing.arc]", "[\"sword\",12,\"dagger\",4,3]");
        console_value("restore %s", snapshot);
    }
    child_stop();
}

TEST(a_save_that_only_renames_keeps_fields_variables_and_callbacks_also_for_a_rewind) {
    versions_start(CODE(
        typedef struct { int hp; } Hero;
        static Hero hero;
        static int coins;
        static void pay(LtNode *node) { static int days; coins += 100 + ++days; }
        static void start(void) { hero.hp = 80; coins = 25; lt_timer_start(lt_root(), 0.1f, pay); }
        static void step(void) {}));
    console_value("step 3");
    g_autoptr(GString) text = g_string_new(read_file(versions_path("scripts/game.c")));
    g_string_replace(text, "hp", "health", 0);
    g_string_replace(text, "coins", "gold", 0);
    g_string_replace(text, "pay", "give_wages", 0);
    write_file(versions_path("scripts"), "game.c", format("// Now with better names.\n%s", text->str));
    assert_lacks(console_value("reload"), "gone");
    console_value("rewind 1");
    console_value("step 10");
    assert_value("[globals.hero.health, globals.gold]", "[80,126]");
    child_stop();
}

TEST(a_field_that_takes_the_place_of_another_in_a_larger_edit_starts_afresh) {
    versions_start(CODE(
        static struct { int hp; } hero;
        static void start(void) { hero.hp = 80; }
        static void step(void) {}));
    console_value("step 1");
    edit_file(versions_path("scripts/game.c"), "hero.hp = 80;", "");
    assert_contains(reload_with("int hp;", "int mana;"), "hero.hp is gone");
    assert_value("globals.hero.mana", "0");
    child_stop();
}

TEST(the_statics_of_a_file_that_is_emptied_come_back_with_it) {
    versions_start(CODE(
        static int score, *bonus;
        static void start(void) { bonus = calloc(1, sizeof *bonus); }
        static void step(void) { static int calls; score = ++calls; ++*bonus; }));
    console_value("step 10");
    write_file(versions_path("scripts"), "game.c", "");
    console_value("reload");
    console_value("step 5");
    write_file(versions_path("scripts"), "other.c", "int other;");
    console_value("reload");
    versions_reload(1);
    console_value("step 1");
    assert_value("[globals.score, globals.bonus]", "[11,11]");
    child_stop();
}

static const char bag_game[] = CODE(
    typedef struct Item { struct Item *next; int weight; int (*worth)(void); const char *name; } Item;
    static _Alignas(16) unsigned char arena[1 << 20];
    static Item *bag;
    static uintptr_t last;
    static int total;
    static int worth(void) { return 10; }
    static void start(void) {
        for (int i = 1; i <= 3; i++) { Item *item = (Item *)arena + i; *item = (Item){bag, i, worth, "gem"}; last = (uintptr_t)(bag = item); }
    }
    static void step(void) {
        total = ((Item *)last)->weight * 1000;
        for (Item *item = bag; item; item = item->next) { total += item->weight * item->worth() + strlen(item->name); }
    }
    COMMAND(keep_file, *(FILE **)(arena + 512) = tmpfile()));

TEST(a_snapshot_of_an_arena_is_restored_in_a_new_process_or_refused_with_the_cause) {
    versions_start(bag_game);
    const char *snapshot = format("%s/state.json", scratch_folder());
    console_value("step 1");
    console_value("snapshot %s", snapshot);
    const char *hash = console_value("hash");
    child_stop();
    versions_play("--restore", snapshot);
    assert_value("hash", hash);
    console_value("step 1");
    assert_value("globals.total", "3069");
    console_value("keep_file");
    assert_error(format("snapshot %s", snapshot), "arena holds an address outside the game's state");
    child_stop();
    edit_file(versions_path("scripts/game.c"), "char *name;", "char *name; long added;");
    Run run = lathe("run", versions_path(""), "--headless", "--steps", "1", "--restore", snapshot);
    assert_contains(assert_status(run, 1).err, "arena may hold Item, which has changed");
}

TEST(a_replay_repeats_a_write_on_its_own_node_when_nodes_are_spawned_in_another_order) {
    const char *folder = console_project(
        "typedef struct { LtScript script; } Maker;\n"
        "static void make(Maker *self) {\n"
        "    for (int i = 0; i < 4; i++) {\n"
        "        LtNode *node = lt_node_spawn(NULL, i < 2 ? \"Node\" : \"Label\");\n"
        "        lt_node_set_name(node, i == 0 ? \"A\" : i == 1 ? \"B\" : NULL);\n"
        "        node->position.y = i;\n"
        "    }\n"
        "}\n"
        "LT_SCRIPT(Maker, .ready = make);\n",
        "<node><script name='Maker'/></node>");
    console_start(false, folder, "--headless", "--paused", "--no-reload");
    console_value("step 5");
    console_value("node('B').position.x = 7; node('B').name = 'C'; nodes('Label')[1].position.x = 9");
    console_value("step 5");
    edit_file(format("%s/scripts/game.c", folder), "    for (", "    lt_node_spawn(NULL, \"Node\"); for (");
    console_value("reload --replay");
    assert_value("[node('A'), node('C')].concat(nodes('Label')).map(function (n) {return n.position.x})", "[0,7,0,9]");
    child_stop();
}

// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_struct_in_bytes_is_rebuilt_wherever_they_lie),
        cmocka_unit_test(a_struct_that_lua_keeps_is_rebuilt_and_one_that_it_does_not_is_carried),
        cmocka_unit_test(rebuilding_repeats_input_console_writes_commands_and_saved_scenes),
        cmocka_unit_test(
            a_rebuild_that_comes_out_otherwise_is_held_with_the_difference_until_it_is_asked_for),
        cmocka_unit_test(a_replay_that_crashes_leaves_the_game_as_it_was),
        cmocka_unit_test(a_long_replay_shows_its_progress),
        cmocka_unit_test(bytes_that_have_nothing_to_do_with_a_struct_do_not_hold_it_back),
        cmocka_unit_test(the_member_of_a_union_that_its_tag_names_is_carried),
        cmocka_unit_test(
            arrays_and_integers_follow_an_enum_that_gains_a_member_also_from_a_snapshot),
        cmocka_unit_test(numbers_that_are_worked_out_from_enumerators_are_never_misread),
        cmocka_unit_test(a_layout_that_only_the_code_knows_is_never_misread),
        cmocka_unit_test(a_snapshot_keeps_the_items_that_lie_behind_a_header),
        cmocka_unit_test(a_pointer_follows_its_row_of_a_table_and_one_to_the_table_stays),
        cmocka_unit_test(
            a_save_that_only_renames_keeps_fields_variables_and_callbacks_also_for_a_rewind),
        cmocka_unit_test(a_field_that_takes_the_place_of_another_in_a_larger_edit_starts_afresh),
        cmocka_unit_test(the_statics_of_a_file_that_is_emptied_come_back_with_it),
        cmocka_unit_test(
            a_snapshot_of_an_arena_is_restored_in_a_new_process_or_refused_with_the_cause),
        cmocka_unit_test(
            a_replay_repeats_a_write_on_its_own_node_when_nodes_are_spawned_in_another_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
