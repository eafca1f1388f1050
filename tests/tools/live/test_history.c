// The past is the past: what came from outside is told again, nothing is done again, and the
// history reaches the start.
#include "support/versions.h"

#include <glib/gstdio.h>

// clang-format off

static void start_with_files(const char *code) {
    const char *project = versions_project(code, "");
    assert_int_equal(g_chdir(project), 0);
}

static const char seeded_game[] = "#include <dirent.h>\n#include <fcntl.h>\n#include <sys/random.h>\n#include <sys/stat.h>\n"
                                  "#include <sys/time.h>\n#include <time.h>\n#include <unistd.h>\n" CODE(
    typedef struct { LtScript script; } Early;
    static unsigned sum;
    static void stir(long long number) { sum = sum * 31 + (unsigned)number; }
    static void early_setup(Early *self) { struct timespec now; clock_gettime(CLOCK_MONOTONIC, &now); stir(now.tv_nsec); }
    LT_SCRIPT(Early, .setup = early_setup);
    static void start(void) { srand(time(NULL) ^ getpid()); srand48(clock()); }
    static void step(void) {
        struct timeval now; gettimeofday(&now, NULL); stir(now.tv_usec);
        unsigned bits = 0; (void)!getrandom(&bits, sizeof bits, 0); stir(bits);
        int device = open("/dev/urandom", O_RDONLY); (void)!read(device, &bits, sizeof bits); close(device); stir(bits);
        FILE *file = fopen("level.txt", "r");
        if (file) { (void)!fscanf(file, "%u", &bits); stir(bits); fclose(file); }
        struct stat info; stir(stat("level.txt", &info) ? -1 : info.st_size);
        DIR *folder = opendir("levels");
        for (struct dirent *entry; folder && (entry = readdir(folder));) { sum += strlen(entry->d_name); }
        if (folder) { closedir(folder); }
        stir(rand() + lrand48());
        assert(lt_step() != 50);
    });

TEST(the_clock_random_bytes_and_files_are_the_same_after_a_rewind_a_crash_and_in_a_replay) {
    start_with_files(seeded_game);
    edit_file("scenes/main.xml", "<script ", "<script name='Early'/><script ");
    write_file(".", "level.txt", "12");
    write_file(".", "levels/one", "");
    versions_play("--record", "play.json");
    const char *sums[50] = {0};
    for (int step = 1; step < 50; step++) {
        console_value("step");
        sums[step] = console_value("globals.sum");
        if (step == 20) {
            write_file(".", "level.txt", "3456");
            write_file(".", "levels/two", "");
            console_value("step 3");
            console_value("rewind 3");
        }
    }
    assert_int_equal(g_remove("level.txt") + g_remove("levels/one"), 0);
    assert_error("step", "assert");
    assert_value("globals.sum", sums[49]);
    console_value("rewind 39");
    assert_value("globals.sum", sums[10]);
    console_value("@goto 40");
    console_value("reload --replay");
    assert_value("globals.sum", sums[40]);
    child_stop();
    versions_play("--replay", "play.json");
    console_value("step 40");
    assert_value("globals.sum", sums[40]);
    child_stop();
}

TEST(steps_that_run_again_write_nothing_again) {
    start_with_files("#include <sys/stat.h>\n" CODE(
        static void note(const char *text) { FILE *log = fopen("events.log", "a"); fputs(text, log); fclose(log); }
        static void start(void) { mkdir("made", 0777); }
        static void step(void) {
            if (lt_step() == 5) { note("boss\n"); FILE *file = fopen("best.txt", "w"); fputs("5", file); fclose(file); remove("old.txt"); }
            if (lt_step() == 20) { note("door\n"); assert(VERSION == 2); note("through\n"); }
        }));
    versions_play(NULL, NULL);
    console_value("step 10");
    write_file(".", "best.txt", "mine");
    write_file(".", "old.txt", "back");
    assert_int_equal(g_rmdir("made"), 0);
    console_value("rewind 2");
    assert_error("step 20", "assert");
    assert_error("step", "assert");
    versions_reload(2);
    console_value("step 2");
    console_value("reload --replay");
    console_value("loop 21");
    console_await("game.step", "3");
    child_stop();
    assert_string_equal(read_file("events.log"), "boss\ndoor\nthrough\n");
    assert_string_equal(read_file("best.txt"), "mine");
    assert_string_equal(read_file("old.txt"), "back");
    assert_false(g_file_test("made", G_FILE_TEST_EXISTS));
}

TEST(files_that_stay_open_rewind_with_the_game_even_past_their_closing) {
    start_with_files(CODE(
        static FILE *in, *out;
        static int last;
        static void start(void) { in = fopen("numbers.txt", "r"); out = fopen("copy.txt", "w"); }
        static void step(void) {
            if (in && fscanf(in, "%d", &last) == 1) { fprintf(out, "%d,", last * V(1, -1)); }
            else if (in) { fclose(in); fclose(out); in = NULL; }
        }));
    write_file(".", "numbers.txt", "10 20 30 40 50\n");
    versions_play(NULL, NULL);
    console_value("step 8");
    assert_string_equal(read_file("copy.txt"), "10,20,30,40,50,");
    console_value("rewind 6");
    assert_string_equal(read_file("copy.txt"), "10,20,30,40,50,");
    versions_reload(2);
    console_value("step 1");
    assert_value("globals.last", "30");
    assert_string_equal(read_file("copy.txt"), "10,20,-30,");
    child_stop();
}

TEST(the_address_of_a_local_is_the_same_after_a_rewind_and_in_another_process) {
    versions_project(CODE(
        static unsigned seed;
        static void start(void) { int local = 0; seed = (unsigned)((uintptr_t)&local >> 2); }
        static void step(void) {}), "");
    versions_play("--record", versions_path("run.json"));
    console_value("step 5");
    const char *seed = console_value("globals.seed");
    console_value("rewind 2");
    assert_value("globals.seed", seed);
    child_stop();
    versions_play("--replay", versions_path("run.json"));
    console_value("step 2");
    assert_value("globals.seed", seed);
    child_stop();
}

TEST(a_log_that_is_open_goes_on_at_its_end_after_a_rebuild) {
    start_with_files(CODE(
        static FILE *file;
        static void start(void) { file = fopen("log.txt", "w"); }
        static void step(void) { fprintf(file, V("%d,", "step %d,"), (int)lt_step()); }));
    versions_play(NULL, NULL);
    console_value("step 2");
    versions_save(2);
    console_value("reload --replay");
    console_value("step");
    assert_string_equal(read_file(versions_path("log.txt")), "1,2,step 3,");
    child_stop();
}

TEST(an_arena_that_is_mapped_and_made_usable_bit_by_bit_rewinds) {
    versions_start("#include <sys/mman.h>\n" CODE(
        static char *arena;
        static int total;
        static void start(void) { arena = mmap(NULL, 16ull << 30, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); }
        static void step(void) { mprotect(arena + (lt_step() - 1) * 4096, 4096, PROT_READ | PROT_WRITE); total = ++arena[0] + ++arena[(lt_step() - 1) * 4096 + 1]; }));
    console_value("step 10");
    console_value("rewind 5");
    console_value("step 1");
    assert_value("globals.total", "7");
    child_stop();
}

static const char walking_game[] = CODE(
    static int distance;
    static void (*move)(void);
    V(static void walk(void) { distance += 1; }, )
    static void run(void) { distance += 5; }
    static void start(void) { move = V(walk, run); }
    static void step(void) { move(); if (lt_step() % 10 == 0) { lt_print("at %d", distance); move = run; } });

static Run replay_across_a_reload(const char *line) {
    start_with_files(walking_game);
    versions_play("--record", "play.json");
    console_value("step 5");
    console_value("%s", line);
    console_value("step 15");
    versions_reload(2);
    console_value("step 10");
    child_stop();
    return assert_succeeds(lathe("run", ".", "--headless", "--replay", "play.json", "--steps", "30"));
}

TEST(a_recording_that_spans_a_reload_names_the_steps_that_it_cannot_play) {
    Run run = replay_across_a_reload("globals.distance");
    assert_contains(run.err, "steps 1 to 20 were recorded with other code");
    assert_contains(run.out, "at 110\n");
    run = replay_across_a_reload("globals.distance = 0");
    assert_contains(run.err, "steps 6 to 20 cannot be played");
    assert_contains(run.out, "at 105\n");
}

TEST(a_large_block_that_comes_and_goes_leaves_the_history_whole) {
    versions_start(CODE(
        static unsigned char *noise;
        static int walls;
        static void start(void) {}
        static void step(void) {
            if (lt_step() == 20) { noise = malloc(100 << 20); for (int i = 0; i < 100 << 20; i += 64) { noise[i] = i * 31u >> 8 | 1; } }
            if (lt_step() == 22) { walls = noise[6400]; free(noise); }
        }));
    console_value("step 21");
    console_value("globals.walls = 1");
    console_value("step 2000");
    const char *walls = console_value("globals.walls");
    console_value("globals.walls = 0");
    console_value("rewind 1");
    assert_value("globals.walls", walls);
    console_value("rewind 1999");
    assert_value("globals.walls", "1");
    console_value("rewind 21");
    assert_value("game.step", "0");
    child_stop();
}

static const char *scene_of_5000(int version) {
    g_autoptr(GString) text = g_string_new("<scene format='1'>\n");
    for (int i = 0; i < 5000; i++) {
        g_string_append_printf(text, "<node kind='Sprite' name='N%d' position='%d 0' layer='1'/>\n", i, i ? i : version);
    }
    return format("%s</scene>\n", text->str);
}

// Each version takes over a megabyte.
TEST(old_versions_of_a_scene_are_given_up_and_the_steps_that_needed_them_are_named) {
    const char *project = versions_project(CODE(static void start(void) {} static void step(void) {}), "");
    write_file(project, "scenes/main.xml", scene_of_5000(0));
    versions_play(NULL, NULL);
    console_value("step 2");
    for (int version = 1; version <= 40; version++) {
        write_file(project, "scenes/main.xml", scene_of_5000(version));
        console_value("load main");
        console_value("step 2");
    }
    console_value("rewind 9");
    assert_value("game.step", "73");
    assert_lacks(child_output(), "warning");
    console_value("rewind 68");
    assert_contains(child_output(), "no longer has the code or the scene of step 5, so the game goes to step 1");
    assert_value("[game.step, node('N0').position.x]", "[1,40]");
    console_value("@goto 82");
    console_value("reload --replay");
    assert_value("[game.step, node('N0').position.x]", "[82,40]");
    child_stop();
}

// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_clock_random_bytes_and_files_are_the_same_after_a_rewind_a_crash_and_in_a_replay),
        cmocka_unit_test(steps_that_run_again_write_nothing_again),
        cmocka_unit_test(files_that_stay_open_rewind_with_the_game_even_past_their_closing),
        cmocka_unit_test(the_address_of_a_local_is_the_same_after_a_rewind_and_in_another_process),
        cmocka_unit_test(a_log_that_is_open_goes_on_at_its_end_after_a_rebuild),
        cmocka_unit_test(an_arena_that_is_mapped_and_made_usable_bit_by_bit_rewinds),
        cmocka_unit_test(a_recording_that_spans_a_reload_names_the_steps_that_it_cannot_play),
        cmocka_unit_test(a_large_block_that_comes_and_goes_leaves_the_history_whole),
        cmocka_unit_test(
            old_versions_of_a_scene_are_given_up_and_the_steps_that_needed_them_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
