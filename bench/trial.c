#include "trial.h"

#include "live_game.h"
#include "tools/project/files.h"

#include <stdlib.h>
#include <string.h>

enum { WARM_UP = 10 };

static const char *built(const char *path) {
    g_autofree char *whole = files_installed(path);
    return lt_intern("%s", whole);
}

char *trial_capture(const char *const *words, const char *const *variables) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
    for (; variables && *variables; variables++) {
        g_auto(GStrv) parts = g_strsplit(*variables, "=", 2);
        g_subprocess_launcher_setenv(launcher, parts[0], parts[1], TRUE);
    }
    g_autoptr(GSubprocess) process = g_subprocess_launcher_spawnv(launcher, words, &error);
    char *output = NULL;
    if (!process || !g_subprocess_communicate_utf8(process, NULL, NULL, &output, NULL, &error)) {
        bench_fail("%s", error->message);
    }
    if (!g_subprocess_get_successful(process)) {
        bench_fail("%s failed:\n%s", words[0], output);
    }
    return output;
}

const char *trial_peer_runner(void) {
    const char *folder = g_getenv("LATHE_PEERS");
    return lt_intern("%s/run", folder ? folder : LATHE_SOURCE_DIR "/../shared/peers");
}

static GSubprocess *xvfb;

static void stop_display(void) {
    g_subprocess_send_signal(xvfb, SIGTERM);
    g_subprocess_wait(xvfb, NULL, NULL);
}

const char *trial_display(void) {
    static const char *variable;
    if (variable) {
        return variable;
    }
    g_autoptr(GError) error = NULL;
    xvfb = g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                            &error, "Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24",
                            "-noreset", "-nolisten", "tcp", NULL);
    if (!xvfb) {
        bench_fail("%s", error->message);
    }
    atexit(stop_display);
    g_autoptr(GDataInputStream) output =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(xvfb));
    g_autofree char *number = g_data_input_stream_read_line(output, NULL, NULL, NULL);
    if (!number) {
        bench_fail("Xvfb did not start");
    }
    return variable = lt_intern("DISPLAY=:%s", number);
}

const char *trial_games(const char *path) {
    static bool are_ready;
    const char *source = LATHE_SOURCE_DIR "/bench/games", *folder = built("bench/games");
    if (!are_ready) {
        are_ready = true;
        g_free(trial_capture(WORDS("rm", "-rf", folder), NULL));
        g_free(trial_capture(WORDS("cp", "-r", source, folder), NULL));
        for (const char *const *name = WORDS("crowd", "empty", "physics"); *name; name++) {
            g_free(trial_capture(WORDS(built("bin/lathe"), "export", trial_games(*name), "--target",
                                       "linux", "-o", trial_games(lt_intern("%s-export", *name))),
                                 NULL));
        }
    }
    return lt_intern("%s/%s", folder, path);
}

static void write_xml_level(int count, int version) {
    g_autoptr(GString) text = g_string_new("<scene format=\"1\">\n"
                                           "  <node kind=\"Node\" name=\"Level\">\n"
                                           "    <script name=\"Arrival\"/>\n");
    for (int i = 0; i < count; i++) {
        g_string_append_printf(text,
                               "    <node kind=\"Sprite\" name=\"Item%d\" position=\"%d %d\" "
                               "texture=\"assets/dot.png\">\n"
                               "      <script name=\"Item\">\n"
                               "        <prop name=\"value\" value=\"%d\"/>\n"
                               "        <prop name=\"speed\" value=\"%d.5\"/>\n"
                               "      </script>\n"
                               "    </node>\n",
                               i, i % 100 * 12, i / 100 * 7, i + 1, i % 50);
    }
    g_string_append_printf(text, "  </node>\n</scene>\n<!-- %d -->\n", version);
    bench_write(trial_games("crowd"), "generated/level.xml", text->str, text->len);
}

static void write_sjson_level(int count, int version) {
    g_autoptr(GString) text = g_string_new("format = 1\nscripts = [\"Arrival\"]\nsprites = [\n");
    for (int i = 0; i < count; i++) {
        g_string_append_printf(text,
                               "  {\n"
                               "    name = \"Item%d\"\n"
                               "    position = [%d, %d]\n"
                               "    texture = \"assets/dot.png\"\n"
                               "    scripts = [{name = \"Item\", value = %d, speed = %d.5}]\n"
                               "  }\n",
                               i, i % 100 * 12, i / 100 * 7, i + 1, i % 50);
    }
    g_string_append_printf(text, "]\n// %d\n", version);
    bench_write(trial_games("crowd"), "generated/level.sjson", text->str, text->len);
}

static bool is_load(const Trial *trial) {
    return g_str_equal(trial->workload, "load");
}

static char *play(const Trial *trial) {
    bool is_drawn = g_strv_contains(WORDS("sprites", "shaded", "meshes"), trial->workload);
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    if (trial->with_tools || is_load(trial)) {
        g_strv_builder_add_many(line, built("bin/lathe"), "run", trial_games("crowd"), "--scene",
                                is_load(trial) ? "load" : "main", NULL);
    } else {
        g_strv_builder_add(line, trial_games("crowd-export/game"));
    }
    g_strv_builder_add_many(line, is_drawn ? "--no-vsync" : "--headless", "--steps",
                            lt_intern("%d", trial->steps + 1), NULL);
    g_auto(GStrv) words = g_strv_builder_end(line);
    return trial_capture((const char **)words,
                         WORDS(lt_intern("WORKLOAD=%s", trial->workload),
                               lt_intern("N=%d", trial->count), lt_intern("STEPS=%d", trial->steps),
                               trial->is_sjson ? "SPELLING=sjson" : "SPELLING=xml",
                               lt_intern("GALLIUM_NOOP=%d", trial->without_driver),
                               is_drawn ? trial_display() : NULL));
}

static Samples timed_steps(const char *output, const char *label) {
    Samples samples = {0};
    char *at = strstr(output, label);
    at = at ? strchr(at, '[') : NULL;
    for (int step = 0; at && *at && *at != ']'; step++) {
        double time = g_ascii_strtod(at + 1, &at);
        if (step >= WARM_UP) {
            vec_push(samples, time);
        }
    }
    if (!samples.count) {
        bench_fail("there are no %s in: %s", label, output);
    }
    return samples;
}

static void check(const Trial *trial, const char *output, const char *key, double wanted) {
    double found = number_after(output, lt_intern("\"%s\":", key));
    if (fabs(found - wanted) > 0.01) {
        bench_fail("`%s` of %d ended with %s = %.2f; it must be %.2f", trial->workload,
                   trial->count, key, found, wanted);
    }
}

typedef struct {
    Samples time, mean, worked, spike, peak_bytes;
} Runs;

static void run_once(const Trial *trial, Runs *runs) {
    g_autofree char *output = play(trial);
    check(trial, output, "nodes", trial->count);
    vec_push(runs->peak_bytes, number_after(output, "\"peak_kb\":") * 1024);
    if (is_load(trial)) {
        vec_push(runs->time, number_after(output, "\"ms\":"));
        return;
    }
    if (trial->mean_x) {
        check(trial, output, "mean_x", trial->mean_x);
    }
    if (!trial->any_enters) {
        check(trial, output, "enters", (double)trial->enters);
    }
    SCOPED_VEC Samples wall = timed_steps(output, "\"samples\""),
                       worked = timed_steps(output, "\"worked\"");
    vec_push(runs->time, samples_median(&wall));
    vec_push(runs->mean, samples_mean(&wall));
    vec_push(runs->worked, samples_median(&worked));
    vec_push(runs->spike, samples_most(&worked) / samples_median(&worked));
}

static Spread take_spread(Samples *samples) {
    Spread spread = samples_spread(samples);
    vec_free(*samples);
    return spread;
}

static void change_level(const Trial *trial) {
    static int version;
    (trial->is_sjson ? write_sjson_level : write_xml_level)(trial->count, ++version);
}

Outcome trial_run(Trial trial) {
    trial.steps = trial.steps ? trial.steps : 60;
    if (trial.is_unchanged) {
        change_level(&trial);
        g_free(play(&trial));
    }
    Runs runs = {0};
    for (int i = 0; i < (trial.runs ? trial.runs : 5); i++) {
        if (is_load(&trial) && !trial.is_unchanged) {
            change_level(&trial);
        }
        run_once(&trial, &runs);
    }
    return (Outcome){take_spread(&runs.time), take_spread(&runs.mean), take_spread(&runs.worked),
                     take_spread(&runs.spike), take_spread(&runs.peak_bytes)};
}

static double allocations_in(const char *steps, const char *workload, int count) {
    g_autofree char *output = trial_capture(
        WORDS(trial_games("crowd-export/game"), "--headless", "--steps", steps),
        WORDS(lt_intern("LD_PRELOAD=%s", built("bench/count_allocations.so")),
              lt_intern("WORKLOAD=%s", workload), lt_intern("N=%d", count), "STEPS=1000"));
    return number_after(output, "allocations:");
}

double trial_count_allocations(const char *workload, int count) {
    return allocations_in("600", workload, count) - allocations_in("300", workload, count);
}

double trial_start_empty(void) {
    const char *game = trial_games("empty-export/game"), *variable = trial_display();
    g_free(trial_capture(WORDS(game, "--steps", "1"), WORDS(variable))); // Fills the shader cache.
    double start = milliseconds_now();
    g_free(trial_capture(WORDS(game, "--steps", "1"), WORDS(variable)));
    return milliseconds_now() - start;
}
