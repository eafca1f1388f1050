// Snapshots and the hash, through the console.
#include "support/console.h"
#include "support/wav.h"

#include <stdlib.h>

#define CODE(...) #__VA_ARGS__

// clang-format off
static const char *const code = "#include <complex.h>\n#include <float.h>\n" CODE(
    typedef enum { IDLE, RUN = -3, FLY = 70000 } Gait;
    typedef struct Link { struct Link *next; char *name; int value; } Link;
    typedef struct { int hops; const char *word; } Ping;
    typedef struct { char tag; double weight; } Padded;
    typedef struct {
        LtScript script;
        int heard, entered;
        const int *frames;
        Link *ring;
        LtRef friend;
    } Ear;
    static struct {
        int64_t least, most; uint64_t huge;
        float third, tiny, zero, nan, big; double precise, infinite, least_double;
        long double wide; double complex root;
        bool yes; Gait gait, flags; int low : 3; unsigned high : 30;
        char word[8], full[4], odd[4], stale[8];
        union { int number; const char *text; int (*function)(void); } choices[3];
        short grid[2][2];
        Padded padded;
    } all;
    static const int table[] = {5, 6, 7};
    static int calls, luck, inner[4], *middle, *end, *field;
    static const int *constant;
    static const char *literal, *node_name;
    static void *cookie, **bag;
    static int (*stored)(void), (**hidden)(void);
    static void (*release)(void *);
    static LtNode *doomed;
    static LtSound hum;
    static int answer(void) { static int asked; return ++asked; }
    static void again(LtNode *node) {
        lt_node_destroy(lt_node_find(NULL, "Spark"));
        lt_node_set_name(lt_node_spawn(NULL, "Node"), "Spark");
        lt_timer_start(node, 0.05f, again);
    }
    static void hear(Ear *self, const Ping *ping) {
        self->heard += ping->word[0];
        lt_event_publish(Ping, ping->hops + 1, ping->word);
    }
    static void ready(Ear *self) {
        all = (__typeof__(all)){INT64_MIN, INT64_MAX, UINT64_MAX, 1.0f / 3, FLT_TRUE_MIN, -0.0f, NAN,
            FLT_MAX, 0.1 + 0.2, -INFINITY, DBL_TRUE_MIN, 1.0L / 3, 2 * I, true, RUN, 5, -4, 1 << 29,
            "ä\"\n\x01\x7f", "full", "\xff", "a\0old", {{7}, {.text = "in a union"}, {.function = answer}},
            {{1, 2}, {3, 4}}};
        for (int i = 0; i < 3; i++) {
            Link *link = malloc(sizeof *link);
            *link = (Link){self->ring, strdup("link"), i};
            self->ring = link;
        }
        self->ring->next->next->next = self->ring;
        middle = &inner[2]; end = inner + 4; field = &self->entered; constant = &table[1];
        literal = "plain"; node_name = lt_node_name(lt_node(self));
        cookie = (void *)-5; stored = answer; release = free;
        hidden = (int (**)(void))((size_t *)calloc(6, sizeof(size_t)) + 4);
        hidden[1] = answer;
        bag = calloc(2, sizeof *bag);
        bag[0] = self; bag[1] = inner;
        self->friend = lt_node_ref(doomed = lt_node_spawn(NULL, "Sprite"));
        lt_node_set_name(doomed, "Doomed");
        lt_group_add("crowd", doomed);
        lt_timer_start(doomed, 0.25f, lt_node_destroy);
        again(lt_node(self));
        lt_event_listen(self, Ping, hear);
        lt_event_publish(Ping, 0, "ping");
        hum = lt_sound_play("assets/hum.wav", 0.3f);
    }
    static void update(Ear *self, float dt) {
        calls += stored() + hidden[1]() + all.choices[2].function() + *constant + self->frames[1] +
                 (int)(end - middle) + literal[0] + node_name[0] + all.choices[1].text[0] +
                 (int)(intptr_t)cookie + (bag[0] == self) + (bag[1] == inner) + lt_sound_playing(hum);
        luck += (int)(lt_random() * 100) + lt_group_count("crowd");
        ++*middle; ++*field;
        self->ring = self->ring->next;
        self->ring->name[0]++;
        release(malloc(10));
        doomed = lt_ref_get(self->friend);
        lt_node(self)->position.x++;
    }
    static void enter(Ear *self, LtNode *other) { self->entered += 1000; }
    LT_SCRIPT(Ear, .defaults = {.frames = (const int[]){1, 2}}, .ready = ready, .update = update,
              .enter = enter);
    static const char *litter(const char *const *words) {
        ((volatile char *)&all.padded)[3] = ((volatile char *)&all.wide)[12] = 99;
        Ear *ear = lt_find(Ear);
        char *moved = strdup(ear->ring->name);
        free(ear->ring->name);
        ear->ring->name = moved;
        return NULL;
    }
    LT_COMMAND(litter, .run = litter);
    static const char *show(const char *const *words) {
        lt_print("shown: %d", all.least == INT64_MIN && all.most == INT64_MAX && all.huge == UINT64_MAX &&
                 all.third == 1.0f / 3 && all.tiny == FLT_TRUE_MIN && signbit(all.zero) && isnan(all.nan) &&
                 all.big == FLT_MAX && all.precise == 0.1 + 0.2 && all.least_double == DBL_TRUE_MIN &&
                 all.wide == 1.0L / 3 && all.root == 2 * I && all.gait == RUN && all.flags == 5 &&
                 all.low == -4 && !strcmp(all.word, "ä\"\n\x01\x7f") && all.stale[2] == 'o' && all.odd[0] == '\xff');
        return NULL;
    }
    LT_COMMAND(show, .run = show););
// clang-format on

static const char *project, *snapshot, *hash;

#define play(...) console_start(false, project, "--headless", "--paused", __VA_ARGS__)

// Leaves the game running at the snapshot.
static void take_snapshot(void) {
    project =
        console_project(code, "<node kind='Node' name='E' hitbox='4 4'><script name='Ear'/></node>"
                              "<node kind='Node' name='Zone' hitbox='30 4'/>");
    wav_write(project, "assets/hum.wav", (Wav){.frames = 16000});
    snapshot = format("%s/state.json", scratch_folder());
    play("--no-reload");
    console_value("step 7");
    assert_value(format("snapshot %s", snapshot), "null");
    hash = console_value("hash");
}

static const char *changed(const char *old_text, const char *new_text) {
    g_autoptr(GString) text = g_string_new(read_file(snapshot));
    assert_true(g_string_replace(text, old_text, new_text, 1));
    return write_file(scratch_folder(), "changed.json", text->str);
}

static void check_round_trip(const char *compiler) {
    const char *later[25];
    g_setenv("CC", compiler, TRUE);
    take_snapshot();
    for (size_t i = 0; i < G_N_ELEMENTS(later); i++) {
        console_value("step");
        later[i] = console_value("hash");
    }
    child_stop();
    play("--restore", snapshot);
    assert_value("hash", hash);
    console_value("show");
    assert_contains(child_output(), "shown: 1");
    for (size_t i = 0; i < G_N_ELEMENTS(later); i++) {
        console_value("step");
        assert_value("hash", later[i]);
    }
    assert_value("node('Doomed')", "null");
    child_stop();
    g_unsetenv("CC");
}

TEST(every_sort_of_value_goes_on_alike_in_another_process) {
    check_round_trip("gcc");
    check_round_trip("clang");
}

TEST(the_hash_ignores_addresses_and_padding_and_sees_everything_else) {
    take_snapshot();
    console_value("litter");
    assert_value("hash", hash);
    const char *const *writes =
        WORDS("globals.all.low = 1", "globals.all.zero = 0", "globals.all.grid[1][1] = 0",
              "globals.asked = 0", "globals.stored = null", "globals.cookie = null",
              "node('E').Ear.ring.next.value = 9", "node('E').Ear.friend = null",
              "node('E').name = 'F'", "node('Zone').visible = false", "step");
    for (const char *const *write = writes; *write; write++) {
        console_value("restore %s", snapshot);
        assert_value("hash", hash);
        console_value("%s", *write);
        assert_string_not_equal(console_value("hash"), hash);
    }
    child_stop();
}

TEST(a_snapshot_may_be_edited_and_reformatted) {
    take_snapshot();
    console_value("restore %s", changed("\"gait\":\"RUN\"", "\"gait\": \"FLY\""));
    assert_value("globals.all.gait", "\"FLY\"");
    g_autoptr(GString) text = g_string_new(read_file(snapshot));
    g_string_replace(text, ",\"", " ,\n\t\"", 0);
    g_string_replace(text, "\n", "\r\n", 0);
    console_value("restore %s",
                  write_file(scratch_folder(), "copy.txt", format("\xef\xbb\xbf%s", text->str)));
    assert_value("hash", hash);
    child_stop();
}

static int line_of(const char *path, const char *part) {
    const char *text = read_file(path);
    return 1 + count_occurrences(format("%.*s", (int)(strstr(text, part) - text), text), "\n");
}

TEST(a_refusal_names_the_file_and_line_and_changes_nothing) {
    take_snapshot();
    console_value("step 5");
    const char *ahead = console_value("hash"), *file = changed("\"low\":-4", "\"low\":-5");
    console_value("rewind 5");
    assert_error(format("restore %s", file), format("%s:%d:", file, line_of(file, "\"low\":-5")));
    assert_error(format("restore %s", changed("\"format\":2", "\"format\":3")), "too new");
    assert_error(format("restore %s", changed("main.xml", "lost.xml")), "lost.xml");
    assert_error(format("restore %s", changed("lt_node_destroy", "lt_nothing")), "lt_nothing");
    assert_error(format("restore %s", write_file(scratch_folder(), "empty", "")), "not a snapshot");
    assert_error(format("restore %s/missing.json", scratch_folder()), "missing.json");
    assert_error(format("snapshot %s/no/folder.json", scratch_folder()), "choose another place");
    assert_value("hash", hash);
    console_value("rewind 3");
    console_value("step 8");
    assert_value("hash", ahead);
    child_stop();
    assert_contains(assert_status(lathe("run", project, "--headless", "--restore", file), 1).err,
                    "damaged");
}

TEST(a_snapshot_that_the_code_would_misread_is_refused) {
    take_snapshot();
    edit_file(format("%s/scripts/game.c", project), "union { int number;", "union { float number;");
    console_value("reload --restart");
    const char *fresh = console_value("hash");
    assert_error(format("restore %s", snapshot), "the union all.choices[] has changed");
    assert_value("hash", fresh);
    child_stop();
}

static void damage(GString *text, GRand *dice) {
    char *at = text->str + g_rand_int_range(dice, 0, (gint32)text->len);
    int way = g_rand_int_range(dice, 0, 12);
    char *digit = strpbrk(at, "0123456789"), *key = strstr(at, ",\""), *line = strchr(at, '\n');
    if (way == 0) {
        g_string_truncate(text, (gsize)(at - text->str));
    } else if (way < 3) {
        *at = (char)(*at ^ 1 << g_rand_int_range(dice, 0, 8));
    } else if (way < 5 && key) {
        g_string_erase(text, key - text->str, (gssize)strcspn(key + 1, ",}") + 1);
    } else if (way < 6 && line) {
        g_string_erase(text, line - text->str, (gssize)strcspn(line + 1, "\n") + 1);
    } else if (way < 7 && digit) {
        g_string_insert(text, digit - text->str, "99");
    } else if (digit) {
        *digit = (char)('0' + g_rand_int_range(dice, 0, 10));
    }
}

TEST(damaged_snapshots_are_refused_or_harmless) {
    take_snapshot();
    const char *whole = read_file(snapshot), *folder = scratch_folder(),
               *seed = g_getenv("LATHE_SEED");
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed ? strtoul(seed, NULL, 10) : 1);
    int refused = 0, rounds = 600;
    for (int i = 0; i < rounds; i++) {
        g_autoptr(GString) text = g_string_new(whole);
        damage(text, dice);
        const char *file = format("%s/damaged.json", folder);
        g_file_set_contents_full(file, text->str, (gssize)text->len, 0, 0600, NULL);
        if (strstr(console_reply("restore %s", file), "\"ok\":false")) {
            refused++;
            assert_value("hash", hash);
        } else {
            console_value("hash");
            console_value("restore %s", snapshot);
        }
    }
    assert_in_range(refused, rounds / 3, rounds - 1);
    child_stop();
}

TEST(the_first_formats_still_open) {
    project = format("%s/old", scratch_folder());
    assert_succeeds(
        run_program(WORDS("cp", "-r", source_path("tests/fixtures/format_1"), project), false));
    const char *where =
        "var w = node('W'); [game.step, w.position.x, w.gait, w.trail.next.x, globals.crumbs]";
    play("--restore", format("%s/snapshot.json", project));
    assert_value(where, "[10,10,\"WALKING\",0,2]");
    console_value("step 3");
    assert_value("globals.crumbs", "3");
    child_stop();
    play("--trust", format("--replay=%s/recording.json", project));
    console_value("step 20");
    assert_value(where, "[20,25,\"STANDING\",16,4]");
    child_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sort_of_value_goes_on_alike_in_another_process),
        cmocka_unit_test(the_hash_ignores_addresses_and_padding_and_sees_everything_else),
        cmocka_unit_test(a_snapshot_may_be_edited_and_reformatted),
        cmocka_unit_test(a_refusal_names_the_file_and_line_and_changes_nothing),
        cmocka_unit_test(a_snapshot_that_the_code_would_misread_is_refused),
        cmocka_unit_test(damaged_snapshots_are_refused_or_harmless),
        cmocka_unit_test(the_first_formats_still_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
