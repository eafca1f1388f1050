// Reloads of code that loses types and gets them back, renames fields, or lays out its own memory.
#include "support/console.h"
#include "support/wav.h"

#include <glib/gstdio.h>

#define CODE(...) #__VA_ARGS__

static const char *project;

// `V(a, b)` is `a` in version 1, and `b` after it.
static void save(const char *name, int version, const char *code) {
    write_file(project, format("scripts/%s", name),
               format("#include <lathe.h>\n#include <stdlib.h>\n#include <string.h>\n"
                      "#define V(a, b) %s\n#define VERSION %d\n"
                      "#define COMMAND(name, ...) static const char *name(const char *const *words)"
                      "{ __VA_ARGS__; return NULL; } LT_COMMAND(name, .run = name);\n%s\n",
                      version == 1 ? "a" : "b", version, code));
}

static void play(void) {
    console_start(false, project, "--headless", "--paused", "--no-reload");
}

static void start(const char *code, const char *nodes) {
    project = console_project("", nodes);
    save("game.c", 1, code);
    play();
}

static void reload(const char *name, int version, const char *code) {
    save(name, version, code);
    console_value("reload");
}

static void assert_held(const char *code, const char *part) {
    start(code, "");
    console_value("fill");
    const char *hash = console_value("hash");
    save("game.c", 2, code);
    assert_error("reload", part);
    assert_value("hash", hash);
    child_stop();
}

static void assert_rebuilt(const char *code, const char *part) {
    start(code, "");
    console_value("fill");
    save("game.c", 2, code);
    assert_contains(console_value("reload"), part);
    console_value("show");
    assert_contains(child_output(), "kept 42");
    child_stop();
}

// The scripts below are text. They read best in the layout of a script file.
// clang-format off

static const char *const bell = CODE(
    typedef struct { int pitch; } Ring;
    COMMAND(ring, lt_event_publish(Ring, .pitch = 3)));

static const char *const token = CODE(
    typedef struct { int pitch; } Ring;
    typedef struct { V(, long added;) int power; } Weapon;
    typedef struct { V(, double added;) int worth; } Loot;
    static const Weapon weapons[] = {{.power = 1}, {.power = 2}, {.power = V(3, 4)}};
    typedef struct {
        V(LtSprite sprite, LtNode node);
        V(, char more[40];)
        int points, speed, heard, ticks, updates;
        const Weapon *weapon;
        Loot *loot;
        void (*act)(LtNode *);
        const char *word;
    } Token;
    typedef struct { LtScript script; V(, long added;) int count; } Tag;
    static void tick(LtNode *node) { lt_node_as(node, Token)->ticks += VERSION; }
    static void hear(Token *self, const Ring *ring) { self->heard += ring->pitch; }
    static void ready(Token *self) {
        self->points = 9;
        self->weapon = &weapons[2];
        self->loot = calloc(1, sizeof(Loot));
        self->loot->worth = 50;
        self->act = tick;
        self->word = "kept";
        lt_node_get_script(lt_node(self), Tag)->count = 6;
        lt_event_listen(self, Ring, hear);
        lt_timer_start(lt_node(self), 5.0f / 60, tick);
    }
    static void update(Token *self, float dt) { self->updates++; }
    V(LT_NODE_TYPE(Token, LtSprite, .defaults = {.speed = 1}, .ready = ready, .update = update),
      LT_NODE_TYPE(Token, LtNode, .defaults = {.speed = 2}, .ready = ready, .update = update));
    LT_SCRIPT(Tag););

static void lose_token(bool by_deleting) {
    project = console_project("", "<node kind='Token' baseKind='Sprite' name='T' position='3 4'><script name='Tag'/></node>");
    save("game.c", 1, bell);
    save("token.c", 1, token);
    play();
    console_value("step 2");
    by_deleting ? (void)g_unlink(format("%s/scripts/token.c", project))
                : (void)write_file(project, "scripts/token.c", "");
    console_value("reload");
    assert_value("node('T').kind", "\"Sprite\"");
    console_value("ring");
    console_value("step 20");
}

static void assert_token_is_whole(void) {
    assert_value("var t = node('T'); [t.kind, t.position.y, t.points, t.speed, t.updates, t.Tag.count]",
                 "[\"Token\",4,9,2,2,6]");
    assert_value("[t.weapon.power, t.loot.worth, t.act, t.word]", "[4,50,\"tick\",\"kept\"]");
    console_value("ring");
    console_value("step 3");
    assert_value("[t.heard, t.ticks]", "[3,0]");
    console_value("step 10");
    assert_value("[t.heard, t.ticks, t.updates]", "[3,2,15]");
    child_stop();
}

TEST(a_type_comes_back_whole_and_with_another_base_after_several_reloads) {
    lose_token(false);
    reload("game.c", 2, format("%s int one;", bell));
    reload("game.c", 3, format("%s int other;", bell));
    reload("token.c", 2, token);
    assert_contains(child_output(), "Token is back");
    assert_token_is_whole();
}

TEST(a_type_that_is_gone_travels_in_a_snapshot) {
    const char *snapshot = format("%s/gone.json", scratch_folder());
    lose_token(true);
    const char *hash = console_value("hash");
    console_value("snapshot %s", snapshot);
    child_stop();
    play();
    console_value("restore %s", snapshot);
    assert_value("hash", hash);
    reload("token.c", 2, token);
    assert_token_is_whole();
    play();
    console_value("restore %s", snapshot);
    assert_token_is_whole();
}

TEST(a_kind_and_its_base_go_and_come_back_together) {
    const char *code = CODE(
        typedef struct { LtNode node; int health; } Enemy;
        typedef struct { Enemy enemy; int teeth; } Rat;
        LT_NODE_TYPE(Enemy, LtNode, .defaults = {.health = 3});
        LT_NODE_TYPE(Rat, Enemy, .defaults = {.teeth = 2}););
    start(code, "<node kind='Rat' baseKind='Node' name='R'/><node kind='Enemy' baseKind='Node' name='E'/>");
    console_value("node('R').health = node('R').teeth = node('E').health = 0");
    const char *hash = console_value("hash");
    reload("game.c", 2, "");
    reload("game.c", 3, code);
    assert_value("hash", hash);
    child_stop();
}

TEST(a_base_that_still_runs_is_never_left_with_a_lost_function) {
    assert_held(CODE(
        typedef struct { LtNode node; void (*hit)(void); } Enemy;
        LT_NODE_TYPE(Enemy, LtNode);
        V(typedef struct { Enemy enemy; } Rat; LT_NODE_TYPE(Rat, Enemy); static void squeak(void) {},)
        COMMAND(fill, V(lt_node_as(lt_node_spawn(NULL, "Rat"), Enemy)->hit = squeak,))),
        "points to squeak");
}

TEST(a_renamed_member_keeps_its_value_through_was_or_its_name_in_files) {
    const char *snapshot = format("%s/old.json", scratch_folder()), *code = CODE(
        typedef struct {
            LtScript script;
            V(int hp; float speed; LT_LIST(int, 4) gaps;, LT_LIST(int, 4) holes; double pace; int health;)
        } Hero;
        LT_SCRIPT(Hero, .exports = {
            V(LT_FIELD(Hero, hp), LT_FIELD(Hero, health, .was = "hp")),
            V(LT_FIELD(Hero, speed), LT_FIELD(Hero, pace, .name = "speed")),
            V(LT_LIST_FIELD(Hero, gaps), LT_LIST_FIELD(Hero, holes, .was = "gaps"))}););
    start(code, "<node kind='Node' name='H'><script name='Hero'><prop name='hp' value='3'/></script></node>");
    console_value("var h = node('H').Hero; h.hp = 7; h.speed = 1.5; h.gaps = [4, 5]");
    console_value("snapshot %s", snapshot);
    reload("game.c", 2, code);
    assert_value("h = node('H').Hero; [h.health, h.pace, h.holes]", "[7,1.5,[4,5]]");
    console_value("h.health = 1");
    console_value("restore %s", snapshot);
    assert_value("h = node('H').Hero; [h.health, h.pace, h.holes]", "[7,1.5,[4,5]]");
    child_stop();
}

TEST(an_inserted_enumerator_a_tuning_constant_and_sounds) {
    const char *code =
           "#if VERSION == 1\ntypedef enum { IDLE, RUN } Gait;\n#define CHOICES \"IDLE\", \"RUN\"\n"
           "#else\ntypedef enum { SLEEP, IDLE, RUN } Gait;\n#define CHOICES \"SLEEP\", \"IDLE\", \"RUN\"\n#endif\n" CODE(
        typedef struct { LtNode node; Gait gait, rest; bool is_heard; } Dog;
        static const float stride = V(1, 10);
        static LtSound bark;
        static void update(Dog *self, float dt) {
            self->node.position.x += self->gait == RUN ? stride : 0;
            self->is_heard = lt_sound_playing(bark);
        }
        COMMAND(speak, bark = lt_sound_play("assets/bark.wav", 1))
        LT_NODE_TYPE(Dog, LtNode, .exports = {LT_FIELD(Dog, gait, .choices = {CHOICES})}, .update = update););
    start(code, "<node kind='Dog' name='D'><prop name='gait' value='RUN'/></node>");
    wav_write(project, "assets/bark.wav", (Wav){.frames = 8000});
    console_value("speak");
    console_value("step 5");
    reload("game.c", 2, code);
    console_value("step 5");
    assert_value("var d = node('D'); [d.gait, d.rest, d.position.x, d.is_heard]", "[\"RUN\",\"IDLE\",55,true]");
    console_value("step 2");
    assert_value("d.is_heard", "false");
    console_value("load main");
    assert_value("node('D').gait", "\"RUN\"");
    child_stop();
}

TEST(flexible_arrays_and_pointers_to_the_ends_of_arrays_follow) {
    const char *code = CODE(
        typedef struct { V(, int added;) int value; } Item;
        typedef struct { V(, long added;) int count; Item items[]; } Bag;
        typedef struct { V(, long added;) int length; char text[]; } Word;
        static Bag *bag;
        static Word *word;
        static Item *bag_end;
        static struct { short items[4]; V(, long added;) float next; short last[2]; V(, int more;) } scene_index;
        static short *end, *last_end;
        COMMAND(fill,
            bag = calloc(1, sizeof *bag + 5 * sizeof(Item));
            bag->items[4].value = bag->count = 5;
            bag_end = bag->items + 5;
            word = calloc(1, sizeof *word + 8);
            word->length = 7;
            strcpy(word->text, "flexing");
            end = scene_index.items + 4;
            last_end = scene_index.last + 2)
        COMMAND(show, lt_print("%d %d %td %d %s %td %td", bag->count, bag->items[4].value,
            bag_end - bag->items, word->length, word->text, end - scene_index.items, last_end - scene_index.last)));
    const char *snapshot = format("%s/old.json", scratch_folder());
    start(code, "");
    console_value("fill");
    console_value("snapshot %s", snapshot);
    reload("game.c", 2, code);
    console_value("show");
    console_value("restore %s", snapshot);
    console_value("show");
    assert_int_equal(count_occurrences(child_output(), "5 5 5 7 flexing 4 2"), 2);
    child_stop();
}

TEST(a_changed_struct_behind_a_hidden_header_is_rebuilt) {
    assert_rebuilt(CODE(
        typedef struct { V(, int added;) int value; } Item;
        static Item *items;
        COMMAND(fill, items = (Item *)((size_t *)calloc(1, 4 * sizeof(size_t) + 6 * sizeof(Item)) + 4); items[5].value = 42)
        COMMAND(show, lt_print("kept %d", items[5].value))),
        "behind items");
}

TEST(a_changed_struct_that_runs_on_past_a_one_item_array_is_rebuilt) {
    assert_rebuilt(CODE(
        typedef struct { V(, int added;) int count; int items[1]; } Bag;
        static Bag *bag;
        COMMAND(fill, bag = calloc(1, sizeof *bag + 4 * sizeof(int)); int *all = bag->items; all[4] = 42)
        COMMAND(show, int *all = bag->items; lt_print("kept %d", all[4]))),
        "behind bag may hold Bag");
}

// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_type_comes_back_whole_and_with_another_base_after_several_reloads),
        cmocka_unit_test(a_type_that_is_gone_travels_in_a_snapshot),
        cmocka_unit_test(a_kind_and_its_base_go_and_come_back_together),
        cmocka_unit_test(a_base_that_still_runs_is_never_left_with_a_lost_function),
        cmocka_unit_test(a_renamed_member_keeps_its_value_through_was_or_its_name_in_files),
        cmocka_unit_test(an_inserted_enumerator_a_tuning_constant_and_sounds),
        cmocka_unit_test(flexible_arrays_and_pointers_to_the_ends_of_arrays_follow),
        cmocka_unit_test(a_changed_struct_behind_a_hidden_header_is_rebuilt),
        cmocka_unit_test(a_changed_struct_that_runs_on_past_a_one_item_array_is_rebuilt),
    };
    g_setenv("CC", "gcc", TRUE);
    int failed = cmocka_run_group_tests_name("gcc", tests, NULL, NULL);
    g_setenv("CC", "clang", TRUE);
    return failed + cmocka_run_group_tests_name("clang", tests, NULL, NULL);
}
