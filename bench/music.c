// What it costs to start four minutes of music, and to go back in it.
#include "bench.h"
#include "runtime/audio/mixer.h"
#include "runtime/base/log.h"
#include "runtime/game/game.h"
#include "tools/live/live_host.h"
#include "tools/project/files.h"

#include <malloc.h>
#include <sndfile.h>

enum { RATE = 44100, SECONDS = 240, STEP_FRAMES = MIXER_RATE / LT_STEPS_PER_SECOND };

static void write_music(const char *path, int format) {
    static float second[2 * RATE];
    SNDFILE *file = sf_open(path, SFM_WRITE, &(SF_INFO){0, RATE, 2, format, 0, 0});
    if (!file) {
        bench_fail("cannot write %s", path);
    }
    for (int at = 0; at < SECONDS; at++) {
        for (int i = 0; i < 2 * RATE; i++) {
            second[i] = 0.3f * sinf((float)(i * (at % 7 + 3 + i % 2)) / 200) + lt_random() / 50;
        }
        sf_writef_float(file, second, RATE);
    }
    sf_close(file);
}

static double megabytes_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1e6;
}

static void hear_step(Mixer *mixer) {
    static float samples[2 * STEP_FRAMES];
    game_step(&(InputFrame){0});
    mixer_follow(mixer);
    mixer_fill(mixer, samples, STEP_FRAMES);
}

static void measure_file(const char *folder, const char *name, int format) {
    const char *path = lt_intern("assets/%s", name), *file = lt_intern("%s/%s", folder, path);
    if (!g_file_test(file, G_FILE_TEST_EXISTS)) {
        write_music(file, format);
    }
    Mixer mixer = {0};
    hear_step(&mixer);
    double memory = megabytes_in_use(), start = milliseconds_now();
    lt_music_play(path, 1);
    game_step(&(InputFrame){0});
    mixer_follow(&mixer);
    report_target(lt_intern("%s: the step that starts it", name), milliseconds_now() - start, "ms",
                  2);
    for (int step = 0; step < 600; step++) {
        hear_step(&mixer);
    }
    report_target("  memory, after ten seconds", megabytes_in_use() - memory, "MB", 2);
    if (!lt_sound_playing(lt_music())) {
        bench_fail("%s does not play", name);
    }
    start = milliseconds_now();
    lt_sound_seek(lt_music(), 180);
    hear_step(&mixer);
    report_figure("  a seek, as in a rewind, with its mixing", milliseconds_now() - start, "ms");
    lt_music_stop();
    mixer_free(&mixer);
}

static void measure(void) {
    g_autofree char *folder = files_installed("bench/music");
    const char *scene = "<scene format='1'/>";
    log_set_level(LT_LOG_WARNING);
    bench_write(folder, "lathe.toml", "", 0);
    bench_write(folder, "assets/empty.txt", "", 0);
    bench_write(folder, "scenes/main.xml", scene, strlen(scene));
    g_autoptr(LiveHost) live = live_host_open(folder, false);
    if (!live || !live_host_start_game(live, NULL)) {
        bench_fail("the project did not open");
    }
    measure_file(folder, "music.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS);
    measure_file(folder, "music.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16);
}

WORKLOAD(music, "starting four minutes of stereo music", measure)
