// Saving a changed struct while the big project runs: how soon, how smoothly, and how often.
#include "bench.h"
#include "big_project.h"
#include "live_game.h"
#include "tools/project/build/toolchain.h"
#include "tools/project/files.h"

#include <glib/gstdio.h>

enum { ROUNDS = 41, NEW_TYPES = 5, MANY_RELOADS = 1000 };

static const double usual_pause = 8;
static const double frame_milliseconds = 1000.0 / LT_STEPS_PER_SECOND;

typedef struct {
    Samples whole, build, pause;
} Times;

static void times_free(Times *times) {
    vec_free(times->whole);
    vec_free(times->build);
    vec_free(times->pause);
}

static int script_of(int version) {
    return version * 7 % BIG_SCRIPTS;
}

static void reload(const LiveGame *game, int version, Times *times) {
    double start = milliseconds_now();
    big_project_save(script_of(version), version);
    g_autofree char *event = live_game_wait_for(game, "\"reloaded\"");
    g_free(live_game_wait_for(game, lt_intern("\"version %d\"", version)));
    vec_push(times->whole, milliseconds_now() - start);
    vec_push(times->build, number_after(event, "\"build_ms\":"));
    vec_push(times->pause, number_after(event, "\"pause_ms\":"));
    live_game_wait_until_optimised(game);
}

static double time_gcc(const char *folder, const char *const *arguments) {
    g_autoptr(GString) output = g_string_new(NULL);
    double start = milliseconds_now();
    if (!toolchain_run(folder, (char *[]){"gcc", NULL}, arguments, output)) {
        bench_fail("gcc failed: %s", output->str);
    }
    return milliseconds_now() - start;
}

static const char *plain_object(int script) {
    return lt_intern("../plain/%d.o", script);
}

static double compile_plainly(const char *folder, int script) {
    g_autofree char *include = files_installed("include");
    return time_gcc(folder,
                    (const char *[]){"-O2", "-g", "-fPIC", "-I", include, "-c",
                                     big_project_source(script), "-o", plain_object(script), NULL});
}

static double link_plainly(const char *folder) {
    const char *words[BIG_SCRIPTS + 4] = {"-shared", "-o", "../plain/scripts.so"};
    for (int script = 0; script < BIG_SCRIPTS; script++) {
        words[3 + script] = plain_object(script);
    }
    return time_gcc(folder, words);
}

// The same saves, among ten times the files.
static void measure_huge(Spread among_few, Spread plain) {
    LiveGame game = live_game_start(big_project_write(HUGE_SCRIPTS));
    Times times = {0};
    for (int version = 1; version <= ROUNDS; version++) {
        reload(&game, version, &times);
    }
    live_game_stop(&game);
    Spread whole = samples_spread(&times.whole);
    report_spread("among 2,000 scripts: from the save to the new code running", &times.whole, "ms",
                  0);
    report_ratio("  against that among 200", whole, among_few, "times", 1.5);
    report_ratio("  as a share of the plain compile and link of 200", whole, plain, "", 0.75);
    report_spread("  the game stands still", &times.pause, "ms", 0);
    times_free(&times);
}

static void measure_speed(void) {
    const char *folder = big_project_write(BIG_SCRIPTS);
    g_mkdir(lt_intern("%s/../plain", folder), 0777);
    for (int script = 0; script < BIG_SCRIPTS; script++) {
        if (!g_file_test(lt_intern("%s/%s", folder, plain_object(script)), G_FILE_TEST_EXISTS)) {
            compile_plainly(folder, script);
        }
    }
    LiveGame game = live_game_start(folder);
    Times times = {0};
    Samples compiles = {0}, links = {0}, additions = {0};
    for (int version = 1; version <= ROUNDS; version++) {
        vec_push(compiles, compile_plainly(folder, script_of(version)));
        vec_push(links, link_plainly(folder));
        reload(&game, version, &times);
    }
    for (int count = 1; count <= NEW_TYPES; count++) {
        big_project_add_types(count);
        g_autofree char *event = live_game_wait_for(&game, "\"reloaded\"");
        vec_push(additions, number_after(event, "\"pause_ms\":"));
        live_game_wait_until_optimised(&game);
    }
    live_game_stop(&game);
    Spread compile = samples_spread(&compiles), link = samples_spread(&links),
           whole = samples_spread(&times.whole);
    Spread plain = {compile.median + link.median, compile.least + link.least,
                    compile.most + link.most};
    report_spread("plain gcc -O2 -g -c of the file", &compiles, "ms", 0);
    report_spread("plain gcc -shared of all objects", &links, "ms", 0);
    report_spread("from the save to the new code running", &times.whole, "ms", 0);
    report_spread("  of which the build", &times.build, "ms", 0);
    report_ratio("  as a share of the plain compile and link", whole, plain, "", 0.5);
    report_spread("the game stands still", &times.pause, "ms", usual_pause);
    report_target("  at worst", samples_most(&times.pause), "ms", frame_milliseconds);
    report_spread("  for a save that adds a type", &additions, "ms", frame_milliseconds);
    measure_huge(whole, plain);
    times_free(&times);
    vec_free(additions);
    vec_free(compiles);
    vec_free(links);
}

static int count_build_files(const char *folder) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    files_list(lt_intern("%s/.lathe", folder), files, NULL);
    return (int)files->len;
}

static void measure_endurance(void) {
    const char *folder = big_project_write(BIG_SCRIPTS);
    LiveGame game = live_game_start(folder);
    double megabytes = live_game_megabytes(&game);
    int files = count_build_files(folder);
    Times times = {0};
    for (int version = 1; version <= MANY_RELOADS; version++) {
        reload(&game, version, &times);
    }
    report_figure("resident memory at the start", megabytes, "MB");
    report_target("memory added", live_game_megabytes(&game) - megabytes, "MB", 100);
    report_target("files added", count_build_files(folder) - files, "", 2);
    report_spread("the game stands still", &times.pause, "ms", usual_pause);
    report_figure("  at worst", samples_most(&times.pause), "ms");
    live_game_stop(&game);
    times_free(&times);
}

WORKLOAD(reload, "a changed struct, among 200 scripts and 10,000 nodes", measure_speed)
WORKLOAD(endurance, "1,000 such reloads in one run", measure_endurance)
