// `why`, in a real game.
#include "support/console.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

// Its lines count from the one after console_project's headers.
static const char script[] =
    "typedef struct { LtScript script; int left; float speed; bool lit : 1; LtRef other; } Fuse;\n"
    "static int score, flag, *table; int never = 7;\n"
    "static void add(int points) {\n"
    "    score += points; // add\n"
    "}\n"
    "static void update(Fuse *self, float dt) {\n"
    "    uint64_t step = lt_step();\n"
    "    if (step == 3) self->left = 9; // left\n"
    "    if (step == 4) self->left = 9;\n"
    "    if (step == 5) add(2); // call\n"
    "    if (step == 6) lt_node_set_world_position(lt_node(self), lt_vec2(8, 0)); // move\n"
    "    if (step == 7) lt_node_set_name(lt_node_spawn(NULL, \"Node\"), \"Born\"); // spawn\n"
    "    if (step == 8) lt_node_destroy(lt_node_find(NULL, \"Coin\")); // destroy\n"
    "    if (step == 9) self->lit = true; // lit\n"
    "    if (step == 10) table = calloc(4, sizeof *table);\n"
    "    if (step == 11) table[2] = 5; // table\n"
    "    if (step == 12) table = realloc(table, 4000);\n"
    "    if (step == 1300) flag = 1; // up\n"
    "    if (step == 1302) flag = 0; // down\n"
    "    if (step == 4000) *(volatile int *)NULL = 0;\n"
    "}\n"
    "LT_SCRIPT(Fuse, .update = update, .exports = {LT_FIELD(Fuse, speed)});\n";

static const char nodes[] = "\n<node kind='Node' name='Bomb'><script name='Fuse'><prop "
                            "name='speed' value='4'/></script></node>\n"
                            "<node kind='Node' name='Coin'/>\n"
                            "<node kind='RigidBody' name='Ball' hitbox='4 4'/>\n";

static const char *project;

static void start(const char *code, const char *scene) {
    project = console_project(code, scene);
    console_start(false, project, "--headless", "--paused", "--no-reload");
}

static int line_with(const char *file, const char *part) {
    const char *text = read_file(format("%s/%s", project, file)), *at = strstr(text, part);
    assert_non_null(at);
    return 1 + count_occurrences(format("%.*s", (int)(at - text), text), "\n");
}

static const char *at_line(int step, const char *mark) {
    return format("{\"step\":%d,\"file\":\"scripts/game.c\",\"line\":%d,", step,
                  line_with("scripts/game.c", format("// %s\n", mark)));
}

#define assert_why(expression, part) assert_contains(console_value("why %s", expression), part)

TEST(a_write_is_named_with_its_line_its_values_and_its_calls) {
    start(script, nodes);
    console_value("step 20");
    const char *hash = console_value("hash");
    assert_why("node('Bomb').Fuse.left",
               format("%s\"function\":\"update\",\"node\":\"Bomb\",\"from\":0,\"to\":9,",
                      at_line(3, "left")));
    const char *score = console_value("why globals.score");
    assert_contains(score, format("%s\"function\":\"add\"", at_line(5, "add")));
    assert_contains(score,
                    format("{\"function\":\"update\",\"file\":\"scripts/game.c\",\"line\":%d}",
                           line_with("scripts/game.c", "// call")));
    assert_why("score", at_line(5, "add"));
    assert_why("Bomb.position.x", at_line(6, "move"));
    assert_why("node('Bomb').position", "\"to\":{\"x\":8,");
    assert_why("node('Bomb').Fuse.lit", format("%s", at_line(9, "lit")));
    assert_why("globals.table[2]", at_line(11, "table"));
    assert_why("node('Born')", at_line(7, "spawn"));
    assert_why("node('Born').scale.x", at_line(7, "spawn"));
    assert_why("node('Coin')", at_line(8, "destroy"));
    assert_why("node('Coin')", "\"from\":null,\"to\":\"Coin\",\"by\":\"scene\"");
    assert_why("Coin", at_line(8, "destroy"));
    assert_string_equal(console_value("hash"), hash);
    assert_value("game.step", "20");
}

TEST(a_write_by_no_script_says_what_made_it) {
    start(script, nodes);
    console_value("step 2");
    assert_why("node('Ball').position.y", "\"function\":\"rigid bodies\",\"node\":\"Ball\"");
    assert_why("node('Bomb').Fuse.speed",
               format("{\"step\":0,\"file\":\"scenes/main.xml\",\"line\":%d,\"function\":\"scene\"",
                      line_with("scenes/main.xml", "Bomb")));
    assert_why("globals.never", "\"from\":null,\"to\":7");
    console_value("globals.never = 8");
    console_value("step 2");
    assert_why("globals.never", "{\"step\":2,\"file\":null,\"line\":null,\"function\":\"console\"");

    edit_file(format("%s/scripts/game.c", project), "int left;", "char pad[40]; long left;");
    console_value("reload");
    console_value("step 2");
    assert_why("node('Bomb').Fuse.left", at_line(3, "left"));
    edit_file(format("%s/scripts/game.c", project), "long left;", "long left, fresh;");
    console_value("reload");
    assert_why("node('Bomb').Fuse.fresh", "\"function\":\"reload\"");

    const char *path = format("%s/state.json", scratch_folder());
    console_value("snapshot %s", path);
    console_value("globals.score = 50");
    console_value("step");
    console_value("restore %s", path);
    assert_why("globals.score", "\"function\":\"snapshot\"");
}

TEST(writes_that_an_optimiser_would_merge_keep_their_own_lines) {
    start("typedef struct { LtScript script; float x, y; int a, b, side, sum; } S;\n"
          "static void update(S *self, float dt) {\n"
          "    self->x += dt; // x\n"
          "    self->y += dt; // y\n"
          "    self->a = 1; // a\n"
          "    self->b = 2; // b\n"
          "    if (lt_step() % 2)\n"
          "        self->side = 3; // odd\n"
          "    else\n"
          "        self->side = 5; // even\n"
          "    for (int i = 0, n = (int)lt_step() + 4; i < n; i++)\n"
          "        self->sum = self->sum * 3 % 1000 + i; // sum\n"
          "}\n"
          "LT_SCRIPT(S, .update = update);\n",
          "<node kind='Node' name='N'><script name='S'/></node>");
    console_value("step 2");
    assert_why("N.S.x", at_line(2, "x"));
    assert_why("N.S.y", at_line(2, "y"));
    assert_why("N.S.a", at_line(1, "a"));
    assert_why("N.S.b", at_line(1, "b"));
    assert_why("N.S.side", at_line(2, "even"));
    assert_why("N.S.side", at_line(1, "odd"));
    assert_why("N.S.sum", at_line(2, "sum"));
    assert_why("N.S.sum", at_line(2, "sum"));
}

TEST(only_values_that_the_expression_had_are_shown) {
    start("typedef struct { LtScript script; } S;\n"
          "static struct Item { int id; struct Item *next; } *list;\n"
          "static char banner[32];\n"
          "static void update(S *self, float dt) {\n"
          "    struct Item *item = malloc(sizeof *item);\n"
          "    *item = (struct Item){(int)lt_step(), list};\n"
          "    list = item; // push\n"
          "    snprintf(banner, sizeof banner, \"wave %d\", (int)lt_step() / 2); // print\n"
          "}\n"
          "LT_SCRIPT(S, .update = update);\n",
          "<node kind='Node' name='N' position='30 0'><script name='S'/></node>");
    console_value("step 5");
    assert_why("list.id", format("%s\"function\":\"update\",\"node\":\"N\",\"from\":4,\"to\":5",
                                 at_line(5, "push")));
    assert_why("list.id", "\"from\":3,\"to\":4");
    assert_why("list.next.next.id", at_line(5, "push"));
    assert_why("banner", "\"from\":\"wave 1\",\"to\":\"wave 2\"");
    assert_why("banner", at_line(2, "print"));
    console_value("load main");
    assert_why("N.position.x", "\"from\":null,\"to\":30");

    int line = line_with("scripts/game.c", "// print");
    edit_file(format("%s/scripts/game.c", project), "static char", "\n\nstatic char");
    console_value("reload");
    assert_why("banner", format("\"line_now\":%d,", line + 2));
}

TEST(a_tween_is_named) {
    start("typedef struct { LtScript script; } Mover;\n"
          "static void ready(Mover *self) {\n"
          "    lt_tween_start(lt_node(self), &lt_node(self)->position.x, 40,\n"
          "        (LtTweenDesc){.seconds = 1});\n"
          "}\n"
          "LT_SCRIPT(Mover, .ready = ready);\n",
          "<node kind='Node' name='Lift'><script name='Mover'/></node>");
    console_value("step 10");
    assert_why("node('Lift').position.x", "\"by\":\"Tweens\"");
}

TEST(a_value_that_changed_and_changed_back_between_two_keyframes_is_found_even_after_a_crash) {
    start(script, nodes);
    assert_error("step 5000", "crashed");
    assert_why("globals.flag", at_line(1302, "down"));
    assert_why("globals.flag", at_line(1300, "up"));
    assert_why("globals.flag", "\"from\":null,\"to\":0");
    assert_error("why globals.flag", "nothing changed it before");
    assert_contains(console_value("@status"), "\"faulted\":true");
    console_value("rewind %d", 3999 - 1301);
    assert_why("globals.flag", at_line(1300, "up"));
    console_value("step 1500");
    assert_why("globals.flag", at_line(1302, "down"));
}

TEST(what_is_no_field_is_refused_with_advice) {
    start(script, nodes);
    console_value("step 9");
    assert_error("why globals.score + 1", "not one field");
    assert_error("why globals.scor", "undefined");
    assert_error("why node('Nobody')", "never");
    assert_error("why node('Coin').position", "has gone");
    assert_error("why globals.score = 3", "assigns");
    assert_error("why (", "SyntaxError");
    assert_value("globals.score", "2");
}

// Random programs. Each line writes one cell in some steps, and no two write the same cell in one
// step, so that the value after each step tells the whole story.
enum { CELLS = 6, LINES = 14, STEPS = 2500, ASKED = 4 };

static const char *const c_cells[CELLS] = {"a", "b[3]", "self->x", "self->y", "heap[1]", "c.deep"};
static const char *const js_cells[CELLS] = {"globals.a",     "globals.b[3]",    "node('N').R.x",
                                            "node('N').R.y", "globals.heap[1]", "globals.c.deep"};

typedef struct {
    int cell, period, phase, value;
} Rule;

static const char *random_program(GRand *random, Rule *rules) {
    static const char *const values[] = {"0", "1", "step / 7 % 2", "step / 5 % 3"};
    const char *code = "typedef struct { LtScript script; int x; short y; } R;\n"
                       "static int a, b[9], *heap; static struct { char pad; long deep; } c;\n"
                       "static void setup(R *self) { heap = calloc(2, sizeof *heap); }\n"
                       "static void update(R *self, float dt) {\n"
                       "    int step = (int)lt_step();\n";
    for (int i = 0; i < LINES; i++) {
        int period = LINES * g_rand_int_range(random, 1, 1 << g_rand_int_range(random, 2, 9));
        rules[i] = (Rule){g_rand_int_range(random, 0, CELLS), period,
                          i + LINES * g_rand_int_range(random, 0, period / LINES),
                          g_rand_int_range(random, 0, 4)};
        code = format("%s    if (step %% %d == %d) %s = %s; // rule %d\n", code, period,
                      rules[i].phase, c_cells[rules[i].cell], values[rules[i].value], i);
    }
    return format("%s}\nLT_SCRIPT(R, .setup = setup, .update = update);\n", code);
}

static void check_cell(const Rule *rules, int cell, const int *values, int now) {
    for (int step = now, asked = 0; step > 0 && asked < ASKED; step--) {
        if (values[step] == values[step - 1]) {
            continue;
        }
        int rule = step % LINES;
        assert_int_equal(rules[rule].cell, cell);
        const char *answer = console_value("why %s", js_cells[cell]);
        assert_contains(answer, at_line(step, format("rule %d", rule)));
        assert_contains(answer, format("\"from\":%d,\"to\":%d,", values[step - 1], values[step]));
        asked++;
    }
}

TEST(it_agrees_with_a_search_of_every_step_of_random_programs) {
    for (guint32 seed = 1; seed <= 4; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Rule rules[LINES];
        start(random_program(random, rules),
              "<node kind='Node' name='N'><script name='R'/></node>");
        static int values[CELLS][STEPS + 1];
        const char *all = format("[%s", js_cells[0]);
        for (int cell = 1; cell < CELLS; cell++) {
            all = format("%s, %s", all, js_cells[cell]);
        }
        for (int step = 1; step <= STEPS; step++) {
            console_value("step");
            char *at = (char *)console_value("%s]", all);
            for (int cell = 0; cell < CELLS; cell++) {
                values[cell][step] = (int)strtol(at + 1, &at, 10);
            }
        }
        for (int now = STEPS; now > 0; now -= g_rand_int_range(random, 500, 1500)) {
            console_value("@goto %d", now);
            for (int cell = 0; cell < CELLS; cell++) {
                check_cell(rules, cell, values[cell], now);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_write_is_named_with_its_line_its_values_and_its_calls),
        cmocka_unit_test(a_write_by_no_script_says_what_made_it),
        cmocka_unit_test(writes_that_an_optimiser_would_merge_keep_their_own_lines),
        cmocka_unit_test(only_values_that_the_expression_had_are_shown),
        cmocka_unit_test(a_tween_is_named),
        cmocka_unit_test(
            a_value_that_changed_and_changed_back_between_two_keyframes_is_found_even_after_a_crash),
        cmocka_unit_test(what_is_no_field_is_refused_with_advice),
        cmocka_unit_test(it_agrees_with_a_search_of_every_step_of_random_programs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
