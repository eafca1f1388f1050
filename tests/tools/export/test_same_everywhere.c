// One recording gives one state under `lathe run` and in every export, with gcc and with clang.
#include "support/browser.h"
#include "support/console.h"
#include "support/exports.h"

#include <stdio.h>
#include <stdlib.h>

// Every ten seconds it prints a digest of all that it has seen of every node, and of the generator.
static const char witness[] =
    "#include <lathe.h>\n"
    "static unsigned sum;\n"
    "static void stir(const void *bytes, size_t size) {\n"
    "    for (size_t i = 0; i < size; i++) sum = sum * 31 + ((const unsigned char *)bytes)[i];\n"
    "}\n"
    "static void look(const LtNode *node) {\n"
    "    stir(&node->position, 4 * sizeof(LtVec3));\n"
    "    stir(&node->color, sizeof(LtColor));\n"
    "    const LtRigidBody *body = lt_node_as(node, LtRigidBody);\n"
    "    if (body) stir(&body->velocity, 3 * sizeof(float));\n"
    "    LT_EACH_CHILD (node, child) look(child);\n"
    "}\n"
    "void stay(void) {}\n"
    "bool witnessed(void) {\n"
    "    static uint64_t last;\n"
    "    if (lt_step() / 30 != last / 30) look(lt_root());\n"
    "    if (lt_step() / 600 != last / 600)\n"
    "        lt_print(\"%d %s %x %a\", (int)lt_step(), lt_scene_name(), sum, lt_random());\n"
    "    last = lt_step();\n"
    "    return true;\n"
    "}\n";

// `make soak` asks for an hour.
static int steps_to_play(void) {
    const char *minutes = g_getenv("LATHE_TEST_MINUTES");
    return (minutes ? (int)strtol(minutes, NULL, 10) : 2) * 3600;
}

static const char *random_play(const char *scene, int steps) {
    static const char *const keys[] = {"Left",  "Right",     "Right", "Up",       "Down",
                                       "Space", "LeftShift", "Enter", "MouseLeft"};
    static const char *const actions[] = {"left", "right", "right",  "up",  "down",
                                          "jump", "run",   "accept", "jump"};
    g_autoptr(GRand) dice = g_rand_new_with_seed(g_str_hash(scene));
    g_autoptr(GString) text =
        g_string_new(format("{\"lathe\":\"recording\",\"format\":2,\"scene\":\"%s\"}\n", scene));
    for (int run = 0; steps > 0; steps -= run) {
        int one = g_rand_int_range(dice, 0, G_N_ELEMENTS(keys)),
            other = g_rand_int_range(dice, 0, G_N_ELEMENTS(keys));
        int x = g_rand_int_range(dice, 0, 640), y = g_rand_int_range(dice, 0, 360);
        run = g_rand_int_range(dice, 1, 90);
        g_string_append_printf(
            text,
            "{\"steps\":%d,\"input\":{\"down\":[\"%s\",\"%s\"],\"pointer\":[%d,%"
            "d],\"players\":{\"0\":{\"source\":17,\"actions\":[\"%s\",\"%s\"]}}}}\n",
            run, keys[one], keys[other], x, y, actions[one], actions[other]);
    }
    return write_file(scratch_folder(), "play.json", text->str);
}

static void assert_same(const char *where, const char *got, const char *wanted) {
    size_t at = 0;
    while (got[at] && got[at] == wanted[at]) {
        at++;
    }
    at -= MIN(at, 40);
    if (!g_str_equal(got, wanted)) {
        fail_msg("%s:\n%.200s\nin development:\n%.200s", where, got + at, wanted + at);
    }
}

// Gives what it printed.
static const char *play_everywhere(const char *project, const char *scene, int count) {
    static const char *site;
    static int games;
    skip_under_sanitizers();
    wine_start();
    if (!site) {
        browser_start(site = scratch_folder());
    }
    const char *recording = random_play(scene, count), *steps = format("--steps=%d", count);
    g_setenv("CC", "gcc", TRUE);
    const char *developed =
        assert_succeeds(lathe("run", project, "--headless", "--replay", recording, steps)).out;
    const char *windows = format("%s/game.exe", export_for("windows", project, NULL));
    assert_same(
        "on Windows",
        assert_succeeds(wine(false, windows, "--headless", "--replay", recording, steps)).out,
        developed);

    assert_succeeds(lathe("export", project, "--target=web", "--replay", recording, "-o",
                          format("%s/%d", site, ++games)));
    browser_new_tab();
    browser_open(format("%d/?steps=%d", games, count), "");
    const char *has_ended = "['ended', 'failed'].includes(document.body.dataset.state)";
    while (g_str_equal(browser_value(has_ended), "false")) {
        browser_await(
            format("%s || printed.length > %s", has_ended, browser_value("printed.length")));
    }
    assert_same("on the web", browser_value("printed.replace(/^warning: .*\\n/gm, '')"), developed);

    g_setenv("CC", "clang", TRUE);
    const char *game = format("%s/game", export_for("linux", project, NULL));
    assert_same(
        "on Linux with clang",
        assert_succeeds(run_program(WORDS(game, "--headless", "--replay", recording, steps), false))
            .out,
        developed);
    return developed;
}

// The witness joins the hook that starts so.
static void play_example(const char *name, const char *scene, const char *file, const char *hook) {
    const char *project = format("%s/game", scratch_folder()),
               *settings = format("%s/lathe.toml", project);
    assert_succeeds(lathe("new", project, "--template", name));
    write_file(project, "scripts/witness.c", witness);
    write_file(project, "lathe.toml",
               format("%s\n[build]\nflags = ['-Dlt_quit=stay']\n", read_file(settings)));
    edit_file(format("%s/scripts/%s", project, file), hook,
              format("%s bool witnessed(void); witnessed();", hook));
    int lines = count_occurrences(play_everywhere(project, scene, steps_to_play()), " 0x");
    printf("%s: %d digests agree\n", name, lines);
    assert_in_range(lines, steps_to_play() / 600 / 4, steps_to_play() / 600);
}

TEST(the_rpg) {
    play_example("rpg", "data/scenes/cellar.json", "controls.c",
                 "controls_update(Controls *self, float dt) {");
}

TEST(the_party_game) {
    play_example("party", "scenes/buoys.xml", "penguin.c",
                 "penguin_update(Penguin *self, float dt) {");
}

TEST(the_truck_and_its_joints) {
    play_example("hills", "scenes/main.xml", "truck.c", "float dt __attribute__((unused))) {");
}

TEST(the_other_examples) {
    if (!g_getenv("LATHE_TEST_MINUTES")) {
        puts("skipped: five more examples on every target, which `make soak` plays");
        skip();
    }
    play_example("platformer", "levels/01_fernwood.toml", "player.c",
                 "player_update(Player *self, float dt) {");
    play_example("mine", "scenes/main.xml", "miner.c", "miner_update(Miner *self, float dt) {");
    play_example("top-down", "scenes/main.xml", "orchard.c",
                 "gardener_update(Gardener *self, float dt) {");
    play_example("fetch", "scenes/main.xml", "fox.c", "fox_update(Fox *self, float dt) {");
    play_example("fireworks", "scenes/main.xml", "show.c", "show_update(Show *self, float dt) {");
}

static const char sums[] =
    "#include <stdlib.h>\n"
    "typedef struct { LtNode node; } Sums;\n"
    "static unsigned long long sum;\n"
    "static void stir(double x) { unsigned long long bits; memcpy(&bits, &x, 8); sum = sum * 31 + "
    "(x == x ? bits : 1); }\n"
    "static int by_tens(const void *a, const void *b) { return *(int *)a / 10 - *(int *)b / 10; }\n"
    "#define ONE(F) sum = 0; stir(F(0.7)); for (int i = 0; i < 9000; i++) { double x = (i - 3000) "
    "* 0.00173; \\\n"
    "    stir(F(x)); stir(F##f(x)); } printf(#F \" %llx\\n\", sum);\n"
    "#define TWO(F) sum = 0; for (int i = 0; i < 9000; i++) { double x = (i - 3000) * 0.00173, y = "
    "(i % 97 - 9) * 0.31; \\\n"
    "    stir(F(x, y)); stir(F##f(x, y)); stir(F(x, 2)); stir(F(2, x)); stir(F(x, -0.0)); } "
    "printf(#F \" %llx\\n\", sum);\n"
    "static void ready(Sums *self) {\n"
    "    ONE(sin) ONE(cos) ONE(tan) ONE(asin) ONE(acos) ONE(atan) ONE(sinh) ONE(cosh) ONE(tanh) "
    "ONE(asinh)\n"
    "    ONE(acosh) ONE(atanh) ONE(exp) ONE(exp2) ONE(expm1) ONE(log) ONE(log2) ONE(log10) "
    "ONE(log1p)\n"
    "    ONE(cbrt) ONE(sqrt) ONE(erf) ONE(erfc) ONE(tgamma) ONE(lgamma) ONE(round) ONE(floor) "
    "ONE(rint)\n"
    "    TWO(pow) TWO(atan2) TWO(hypot) TWO(fmod) TWO(remainder) TWO(fmin) TWO(fmax)\n"
    "    int items[500];\n"
    "    srand(7);\n"
    "    for (int i = 0; i < 500; i++) items[i] = rand() / (RAND_MAX / 100);\n"
    "    qsort(items, 500, sizeof *items, by_tens);\n"
    "    for (int i = 0; i < 500; i++) stir(items[i]);\n"
    "    printf(\"sorted %llx\\n\", sum);\n"
    "}\nLT_NODE_TYPE(Sums, LtNode, .ready = ready);\n";

TEST(maths_rand_and_qsort) {
    const char *project = console_project(sums, "<node kind='Sums'/>");
    const char *developed = play_everywhere(project, "scenes/main.xml", 2);
    assert_contains(developed, "sorted ");
    assert_same("in development with clang",
                assert_succeeds(lathe("run", project, "--headless", "--steps=2")).out, developed);
}

TEST(a_call_that_hangs_on_the_order_of_its_arguments_is_named) {
    const char *project = console_project("", "");
    write_file(project, "scripts/order.c",
               "#include <lathe.h>\n"
               "static unsigned seed;\n"
               "static float roll(void) { return lt_random() * 6; }\n"
               "static float next(void) { seed = seed * 5 + 1; return seed; }\n"
               "static float take(const float **at) { return *(*at)++; }\n"
               "static float half(float x) { float y = x; y /= 2; return y + seed; }\n"
               "void use(const float *at, int i) {\n"
               "    lt_vec2(roll(), 1 + half(lt_random()));\n"
               "    lt_vec2(next(), next());\n"
               "    lt_vec2(take(&at), take(&at));\n"
               "    lt_vec2(half(1), half(2));\n"
               "    lt_vec2(roll() + roll(), next());\n"
               "    lt_sound_start(\"\", .pitch = roll(), .pan = roll());\n"
               "    lt_vec2_length((LtVec2){roll(), roll()});\n"
               "}\n");
    const char *warnings = assert_succeeds(lathe("check", project)).err;
    assert_contains(warnings,
                    "order.c:8:5: warning: two arguments of lt_vec2 use the random numbers");
    assert_contains(warnings, "order.c:9:5: warning: two arguments of lt_vec2 use next");
    assert_contains(warnings, "order.c:10:5: warning: two arguments of lt_vec2 use take");
    assert_int_equal(count_occurrences(warnings, "two arguments"), 3);
}

int main(int count, char **words) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rpg),
        cmocka_unit_test(the_party_game),
        cmocka_unit_test(the_truck_and_its_joints),
        cmocka_unit_test(the_other_examples),
        cmocka_unit_test(maths_rand_and_qsort),
        cmocka_unit_test(a_call_that_hangs_on_the_order_of_its_arguments_is_named),
    };
    cmocka_set_test_filter(count > 1 ? words[1] : NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
