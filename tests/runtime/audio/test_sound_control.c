// Streaming, seeking, loop points, effects, placed and made sounds, and the formats that import.
#include "support/play.h"
#include "support/process.h"
#include "support/wav.h"

#include "runtime/assets/assets.h"
#include "runtime/audio/mixer.h"

#include <sndfile.h>

enum { STEP_FRAMES = MIXER_RATE / LT_STEPS_PER_SECOND };

static Mixer mixer;
static float samples[2 * STEP_FRAMES];

// Plays on, and gives the last step's peak on one side.
static float hear(int steps, int side) {
    for (int i = 0; i < steps; i++) {
        play_steps(1);
        mixer_follow(&mixer);
        mixer_fill(&mixer, samples, STEP_FRAMES);
    }
    float peak = 0;
    for (int i = STEP_FRAMES / 2; i < STEP_FRAMES; i++) {
        peak = fmaxf(peak, fabsf(samples[2 * i + side]));
    }
    return peak;
}

static void start(const char *nodes) {
    mixer_free(&mixer);
    mixer = (Mixer){0};
    play_nodes("%s", nodes);
}

// A tone whose level tells the time: a twentieth of full scale for each second begun.
static const char *write_stairs(const char *name, int file_format, int seconds) {
    const char *path = format("assets/%s", name);
    write_file(play_project(), path, "");
    SF_INFO info = {.samplerate = 48000, .channels = 1, .format = file_format};
    SNDFILE *file = sf_open(format("%s/%s", play_project(), path), SFM_WRITE, &info);
    assert_non_null(file);
    for (int second = 0; second < seconds; second++) {
        static float tone[48000];
        for (int i = 0; i < 48000; i++) {
            tone[i] = sinf((float)(i % 96) * LT_PI / 48) * (float)(second + 1) / 20;
        }
        sf_writef_float(file, tone, 48000);
    }
    sf_close(file);
    return path;
}

#define assert_second(steps, second) assert_float_equal(hear(steps, 0) * 20, (second) + 1, 0.45)

TEST(each_format_plays_whole_whether_it_is_short_or_streams) {
    const struct {
        const char *ending;
        int format;
    } kinds[] = {{"wav", SF_FORMAT_WAV | SF_FORMAT_PCM_24},
                 {"ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
                 {"MP3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III},
                 {"flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16},
                 {"opus", SF_FORMAT_OGG | SF_FORMAT_OPUS}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(kinds); i++) {
        int seconds = i % 2 ? 12 : 2;
        const char *path = write_stairs(format("s%d.%s", seconds, kinds[i / 2].ending),
                                        kinds[i / 2].format, seconds);
        start("");
        LtSound sound = lt_sound_play(path, 1);
        assert_int_equal(asset_sound(path)->samples == NULL, i % 2);
        assert_float_equal(lt_sound_length(sound), seconds, 0.08);
        assert_second(30, 0);
        assert_second(60 * (seconds - 1), seconds - 1);
        assert_true(hear(40, 0) == 0 && !lt_sound_playing(sound));
    }
}

TEST(a_chained_ogg_plays_all_of_its_parts) {
    const char *first = write_stairs("one.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 2);
    const char *second = write_stairs("two.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 3);
    assert_succeeds(run_program(WORDS("sh", "-c", "cd \"$0\" && cat $1 $2 > assets/both.ogg",
                                      play_project(), first, second),
                                false));
    start("");
    assert_float_equal(lt_sound_length(lt_sound_play("assets/both.ogg", 1)), 5, 0.05);
    assert_second(90, 1);
    assert_second(180, 2);
}

TEST(a_stream_seeks_pauses_and_repeats_between_its_loop_points) {
    const char *path = write_stairs("long.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 14);
    start("");
    LtSound sound = lt_sound_start(path, .loop = true, .loop_start = 8, .loop_end = 10);
    assert_second(30, 0);
    lt_sound_seek(sound, 7);
    assert_second(30, 7);
    lt_sound_set_paused(sound, true);
    assert_true(hear(120, 0) == 0 && lt_sound_playing(sound));
    assert_float_equal(lt_sound_position(sound), 7.5, 0.02);
    lt_sound_set_paused(sound, false);
    for (int lap = 0; lap < 3; lap++) {
        assert_second(60, 8);
        assert_second(60, 9);
    }
}

TEST(a_placed_sound_pans_fades_with_distance_and_ends_with_its_node) {
    wav_write(play_project(), "assets/hum.wav", (Wav){.frames = 4800, .left = 0.5});
    start("<node kind='Camera'/>"
          "<node kind='SoundSource' name='S' sound='assets/hum.wav' range='400'/>");
    float near = hear(5, 0);
    assert_true(near > 0.45f);
    play_node("S")->position.x = 150;
    assert_true(hear(5, 0) < hear(1, 1) && hear(1, 1) < near);
    play_node("S")->position.x = 450;
    assert_true(hear(5, 1) == 0);

    start("<node kind='Camera3D' name='Ear'/>"
          "<node kind='SoundSource' name='S' position='-8 0 0' sound='assets/hum.wav'/>");
    assert_true(hear(5, 0) > 2 * hear(1, 1));
    play_node("Ear")->rotation.y = 180;
    assert_true(hear(5, 1) > 2 * hear(1, 0));
    lt_node_destroy(play_node("S"));
    assert_true(hear(10, 1) == 0);
}

static void define_tone(const char *name, float hertz) {
    static float tone[9600];
    for (int i = 0; i < 9600; i++) {
        tone[i] = 0.5f * sinf((float)i * 2 * LT_PI * hertz / 48000);
    }
    lt_sound_define(name, tone, 9600, 1, 48000);
}

TEST(a_low_pass_muffles_one_group_and_a_reverb_rings_on_and_dies_away) {
    start("");
    define_tone("low", 120);
    define_tone("high", 6000);
    lt_low_pass_set("water", 500);
    lt_sound_start("high", .group = "water", .pan = -1);
    lt_sound_start("high", .pan = 1);
    assert_true(hear(6, 0) < 0.02f && hear(1, 1) > 0.45f);
    hear(20, 0);
    lt_sound_start("low", .group = "water");
    assert_true(hear(6, 0) > 0.45f);
    assert_true(hear(20, 0) < 1e-4f);
    lt_reverb_set("water", 0.6f, 1);
    lt_sound_start("low", .group = "water");
    assert_true(hear(26, 0) > 0.003f);
    assert_true(hear(150, 0) < 1e-4f);
}

typedef struct {
    LtNode node;
    LtSound stream;
    float level;
} Engine;

static void engine_update(Engine *self, float dt G_GNUC_UNUSED) {
    self->stream = self->stream.id ? self->stream : lt_stream_start();
    for (int left = lt_stream_wanted(self->stream); left > 0; left--) {
        lt_stream_write(self->stream, &self->level, 1, 1);
    }
}

LT_NODE_TYPE(Engine, LtNode, .defaults = {.level = 0.25f}, .update = engine_update);

TEST(a_stream_that_a_script_writes_is_heard_with_no_gap) {
    start("<node kind='Engine'/>");
    hear(10, 0);
    lt_find(Engine)->level = 0.5f;
    hear(10, 0);
    for (int step = 0; step < 60; step++) {
        hear(1, 0);
        for (int i = 0; i < 2 * STEP_FRAMES; i++) {
            assert_float_equal(samples[i], 0.5, 0.001);
        }
    }
}

TEST(a_flac_file_that_is_cut_short_is_refused) {
    const char *path = write_stairs("cut.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 9);
    assert_succeeds(run_program(
        WORDS("truncate", "-s", "20000", format("%s/%s", play_project(), path)), false));
    start("");
    assert_false(lt_sound_playing(lt_sound_play(path, 1)));
    assert_contains(play_log(), "is not a whole");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_plays_whole_whether_it_is_short_or_streams),
        cmocka_unit_test(a_chained_ogg_plays_all_of_its_parts),
        cmocka_unit_test(a_stream_seeks_pauses_and_repeats_between_its_loop_points),
        cmocka_unit_test(a_placed_sound_pans_fades_with_distance_and_ends_with_its_node),
        cmocka_unit_test(a_low_pass_muffles_one_group_and_a_reverb_rings_on_and_dies_away),
        cmocka_unit_test(a_stream_that_a_script_writes_is_heard_with_no_gap),
        cmocka_unit_test(a_flac_file_that_is_cut_short_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
