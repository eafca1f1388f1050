// Sounds and music, from their files through the world to the mixer's samples.
#include "support/play.h"
#include "support/wav.h"

#include "audio/mixer.h"

enum { STEP_FRAMES = MIXER_RATE / LT_STEPS_PER_SECOND };

static Mixer mixer;
static float samples[2 * STEP_FRAMES];

// Plays on, and leaves the last step's sound in `samples`. Gives its last left sample.
static float hear(int steps) {
    for (int i = 0; i < steps; i++) {
        play_steps(1);
        mixer_follow(&mixer);
        mixer_fill(&mixer, samples, STEP_FRAMES);
    }
    return samples[2 * STEP_FRAMES - 2];
}

#define assert_level(level, wanted) assert_true(fabs((double)(level) - (wanted)) < 0.005)

TEST(wav_files_of_every_common_kind_play_at_their_level_and_for_their_length) {
    const Wav kinds[] = {{.bits = 8, .rate = 8000},
                         {.bits = 16, .rate = 44100, .stereo = true},
                         {.bits = 24, .rate = 96000, .stereo = true},
                         {.bits = 32, .rate = 22050},
                         {.bits = 32, .rate = 48000, .is_float = true, .stereo = true}};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        Wav wav = kinds[i];
        wav.frames = wav.rate / 2;
        wav.left = 0.5;
        wav.right = -0.25;
        wav_write(play_project(), format("kind%zu.wav", i), wav);
        LtSound sound = lt_sound_play(format("kind%zu.wav", i), 1);
        assert_level(hear(29), 0.5);
        assert_level(samples[1], wav.stereo ? -0.25 : 0.5);
        assert_true(lt_sound_playing(sound));
        assert_level(hear(2), 0);
        assert_false(lt_sound_playing(sound));
    }
}

TEST(ogg_music_plays_and_loops) {
    const char *path = source_path("examples/platformer/assets/music/title.ogg");
    const Sound *music = asset_sound(path);
    assert_non_null(music);
    lt_music_play(path, 1);
    hear((int)((double)music->frames / music->rate * LT_STEPS_PER_SECOND) + 1);
    float lowest = 0, highest = 0;
    for (int i = 0; i < 120; i++) {
        lowest = fminf(lowest, hear(1));
        highest = fmaxf(highest, samples[0]);
    }
    assert_true(lowest < -0.02f && highest > 0.02f);
}

TEST(sounds_add_up_by_their_volumes_and_never_pass_full_scale) {
    lt_sound_play("half.wav", 0.5f);
    lt_sound_play("half.wav", 0.25f);
    lt_sound_play("half.wav", NAN);
    assert_level(hear(1), 0.375);
    lt_sound_play("half.wav", 10);
    assert_level(hear(1), 1);
}

TEST(a_loop_goes_on_until_it_is_stopped_and_then_fades_without_a_click) {
    LtSound loop = lt_sound_loop("half.wav", 1);
    assert_level(hear(200), 0.5);
    lt_sound_stop(loop);
    assert_level(hear(1), 0);
    assert_level(samples[0], 0.5);
    assert_false(lt_sound_playing(loop));
}

TEST(music_is_one_piece_at_a_time_and_outlasts_the_scene_but_a_loop_does_not) {
    lt_music_play("half.wav", 1);
    lt_music_play("tenth.wav", 1);
    lt_sound_loop("half.wav", 1);
    assert_level(hear(1), 0.6);
    lt_scene_restart();
    assert_level(hear(100), 0.1);
    lt_music_play("tenth.wav", 2);
    assert_level(hear(1), 0.2);
    lt_music_stop();
    assert_level(hear(1), 0);
}

TEST(the_33rd_sound_ends_the_oldest_that_does_not_loop) {
    LtSound loop = lt_sound_loop("half.wav", 0), sounds[32];
    for (int i = 0; i < 32; i++) {
        sounds[i] = lt_sound_play("tenth.wav", 0.1f);
    }
    assert_true(lt_sound_playing(loop) && lt_sound_playing(sounds[1]));
    assert_false(lt_sound_playing(sounds[0]));
    assert_level(hear(1), 0.31);
}

static int start_silent(void **state G_GNUC_UNUSED) {
    mixer_free(&mixer);
    play_nodes("%s", "");
    return 0;
}

#define CASE(name) cmocka_unit_test_setup(name, start_silent)

int main(void) {
    wav_write(play_project(), "half.wav", (Wav){.frames = 10007, .left = 0.5});
    wav_write(play_project(), "tenth.wav", (Wav){.frames = 10007, .left = 0.1});
    const struct CMUnitTest tests[] = {
        CASE(wav_files_of_every_common_kind_play_at_their_level_and_for_their_length),
        CASE(ogg_music_plays_and_loops),
        CASE(sounds_add_up_by_their_volumes_and_never_pass_full_scale),
        CASE(a_loop_goes_on_until_it_is_stopped_and_then_fades_without_a_click),
        CASE(music_is_one_piece_at_a_time_and_outlasts_the_scene_but_a_loop_does_not),
        CASE(the_33rd_sound_ends_the_oldest_that_does_not_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
