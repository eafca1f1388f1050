// Sounds and music, from their files through the world to the mixer's samples.
#include "support/console.h"
#include "support/live.h"
#include "support/play.h"
#include "support/wav.h"

#include "runtime/assets/assets.h"
#include "runtime/audio/mixer.h"
#include "runtime/world/world.h"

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
        wav_write(play_project(), format("assets/kind%zu.wav", i), wav);
        LtSound sound = lt_sound_play(format("assets/kind%zu.wav", i), 1);
        assert_level(hear(29), 0.5);
        assert_level(samples[1], wav.stereo ? -0.25 : 0.5);
        assert_true(lt_sound_playing(sound));
        assert_level(hear(2), 0);
        assert_false(lt_sound_playing(sound));
    }
}

TEST(ogg_music_plays_and_loops) {
    const char *path = "assets/title.ogg",
               *own = source_path("examples/platformer/assets/music/title.ogg");
    assert_succeeds(run_program(WORDS("cp", own, format("%s/%s", play_project(), path)), false));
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
    lt_sound_play("assets/half.wav", 0.5f);
    lt_sound_play("assets/half.wav", 0.25f);
    lt_sound_play("assets/half.wav", NAN);
    assert_level(hear(1), 0.375);
    lt_sound_play("assets/half.wav", 10);
    assert_level(hear(1), 1);
}

TEST(a_loop_goes_on_until_it_is_stopped_and_then_fades_without_a_click) {
    LtSound loop = lt_sound_loop("assets/half.wav", 1);
    assert_level(hear(200), 0.5);
    lt_sound_stop(loop);
    assert_level(hear(1), 0);
    assert_level(samples[0], 0.5);
    assert_false(lt_sound_playing(loop));
}

TEST(music_is_one_piece_at_a_time_and_outlasts_the_scene_but_a_loop_does_not) {
    lt_music_play("assets/half.wav", 1);
    lt_music_play("assets/tenth.wav", 1);
    lt_sound_loop("assets/half.wav", 1);
    assert_level(hear(1), 0.6);
    lt_scene_restart();
    assert_level(hear(100), 0.1);
    lt_music_play("assets/tenth.wav", 2);
    assert_level(hear(1), 0.2);
    lt_music_stop();
    assert_level(hear(1), 0);
}

TEST(the_33rd_sound_ends_the_oldest_that_does_not_loop) {
    LtSound loop = lt_sound_loop("assets/half.wav", 0), sounds[33];
    for (int i = 0; i < 33; i++) {
        sounds[i] = lt_sound_play("assets/tenth.wav", 0.1f);
    }
    assert_true(lt_sound_playing(loop) && lt_sound_playing(sounds[1]));
    assert_false(lt_sound_playing(sounds[0]));
    assert_level(hear(1), 0.32);
}

static float right_level(void) {
    return samples[2 * STEP_FRAMES - 1];
}

TEST(a_sound_is_heard_at_its_own_volume_times_its_groups_times_the_masters) {
    lt_sound_start("assets/half.wav", .loop = true, .group = "voices");
    lt_sound_loop("assets/tenth.wav", 1);
    lt_music_play("assets/tenth.wav", 2);
    assert_level(hear(1), 0.8);
    lt_volume_set("voices", 0.2f);
    assert_level(hear(1), 0.4);
    lt_volume_set("effects", 0);
    assert_level(hear(1), 0.3);
    lt_volume_set("music", 2);
    lt_volume_set("master", 0.5f);
    assert_level(hear(1), 0.25);
    lt_scene_restart();
    assert_level(hear(2), 0.2);
    assert_true(lt_volume_get("voices") == 0.2f && lt_volume_get("unheard of") == 1);
}

TEST(pan_turns_the_far_side_down) {
    LtSound sound = lt_sound_start("assets/half.wav", .pan = -1, .loop = true);
    assert_level(hear(1), 0.5);
    assert_level(samples[1], 0);
    lt_sound_set_pan(sound, 0.5f);
    assert_level(hear(1), 0.25);
    assert_level(right_level(), 0.5);
    lt_sound_set_pan(sound, NAN);
    assert_level(hear(1), 0.5);
    assert_level(right_level(), 0.5);
}

TEST(pitch_changes_how_fast_a_sound_goes_by_in_the_world_and_in_the_mixer) {
    LtSound sound = lt_sound_start("assets/second.wav", .pitch = 2);
    hear(20);
    lt_sound_set_pitch(sound, 0.5f);
    assert_level(hear(39), 0.5);
    assert_true(lt_sound_playing(sound));
    assert_level(hear(2), 0);
    assert_false(lt_sound_playing(sound));
}

TEST(a_mixer_that_joins_late_starts_where_the_pitch_has_taken_the_sound) {
    lt_sound_start("assets/second.wav", .pitch = 2);
    play_steps(19);
    hear(1);
    assert_level(mixer.tracks.items[0].position / STEP_FRAMES, 42);
}

TEST(a_sound_fades_in_to_another_volume_and_out_even_while_the_scene_is_paused) {
    lt_scene_set_paused(true);
    LtSound sound = lt_sound_start("assets/half.wav", .fade_in = 1, .loop = true);
    assert_level(hear(30), 0.25);
    assert_level(hear(40), 0.5);
    lt_sound_fade_to(sound, 0.2f, 0.5f);
    assert_level(hear(15), 0.3);
    lt_sound_fade_out(sound, 1);
    assert_level(hear(30), 0.15);
    assert_level(hear(30), 0);
    assert_false(lt_sound_playing(sound));
}

TEST(music_crossfades_through_a_scene_change_however_often_it_is_asked_for) {
    lt_music_play("assets/half.wav", 1);
    lt_scene_restart();
    for (int step = 1; step <= 60; step++) {
        lt_music_fade_to("assets/tenth.wav", 1, 1);
        assert_level(hear(1), lt_lerp(0.5f, 0.1f, step / 60.0f));
    }
    assert_int_equal(world->voices.count, 1);
    lt_music_fade_out(0.5f);
    assert_level(hear(15), 0.05);
    assert_level(hear(15), 0);
    assert_int_equal(world->voices.count, 0);
}

TEST(music_that_is_fading_out_comes_back_without_starting_again) {
    lt_music_play("assets/half.wav", 1);
    lt_music_fade_to("assets/tenth.wav", 1, 1);
    hear(30);
    lt_music_fade_to("assets/half.wav", 1, 1);
    assert_level(hear(100), 0.5);
    assert_int_equal(world->voices.count, 1);
    assert_int_equal(world->voices.items[0].played, 130);
}

// Starts a crossfade and a pitched, panned sound in a group, and plays 20 steps of them.
static const char *start_concert(void) {
    const char *folder = console_project(CODE(
        typedef struct { LtScript script; } Band; LtSound solo; bool is_playing;
        static void band_update(Band * self, float dt) {
            if (lt_step() == 1) {
                lt_volume_set("solos", 0.3f);
                lt_music_play("a.wav", 1);
                lt_music_fade_to("b.wav", 0.7f, 1);
                solo = lt_sound_start("a.wav", .pitch = 1.3f, .pan = -0.2f, .fade_in = 2,
                                      .group = "solos");
            }
            is_playing = lt_sound_playing(solo);
        } LT_SCRIPT(Band, .update = band_update);),
        "<node kind='Node'><script name='Band'/></node>");
    wav_write(folder, "a.wav", (Wav){.frames = MIXER_RATE});
    wav_write(folder, "b.wav", (Wav){.frames = MIXER_RATE});
    console_start(false, folder, "--headless", "--paused", "--no-reload");
    console_value("step 20");
    return folder;
}

TEST(fades_pitch_and_groups_survive_a_rewind_a_restore_and_a_reload_in_mid_flight) {
    const char *folder = start_concert(), *file = format("%s/state.json", scratch_folder());
    console_value("snapshot %s", file);
    assert_contains(read_file(file), "\"group\":\"solos\",\"pitch\":1.3,\"pan\":-0.2");
    assert_contains(read_file(file), "\"fade_steps\":40,\"fade_volume\":0.7");
    console_value("step 25");
    const char *later = console_value("hash");

    console_value("rewind 15");
    console_value("step 15");
    assert_value("hash", later);
    console_value("restore %s", file);
    console_value("step 25");
    assert_value("hash", later);

    console_value("restore %s", file);
    edit_file(format("%s/scripts/game.c", folder), "lt_step() == 1", "lt_step() < 2");
    console_value("reload");
    console_value("step 25");
    assert_value("hash", later);
    assert_value("globals.is_playing", "true");
    console_value("step 3");
    assert_value("globals.is_playing", "false");
    child_stop();
}

TEST(a_snapshot_without_the_optional_keys_plays_at_the_usual_pitch) {
    start_concert();
    const char *file = format("%s/state.json", scratch_folder());
    console_value("snapshot %s", file);
    g_autoptr(GRegex) optional = g_regex_new(
        ",\"(group|pitch|pan|progress|fade_\\w+)\":[^,}]+|\"volumes\":\\[[^]]*\\],", 0, 0, NULL);
    g_autofree char *plain = g_regex_replace(optional, read_file(file), -1, 0, "", 0, NULL);
    assert_lacks(plain, "solos");
    console_value("restore %s", write_file(scratch_folder(), "plain.json", plain));
    console_value("step 41");
    assert_value("globals.is_playing", "true");
    console_value("step 1");
    assert_value("globals.is_playing", "false");
    child_stop();
}

static LtVec2 peaks_of_tone(int rate, int channels, int channel, double hertz, float pitch) {
    static int count;
    const char *path = format("assets/tone%d.wav", ++count);
    wav_write_tone(play_project(), path, rate, channels, channel, hertz);
    LtSound sound = lt_sound_start(path, .pitch = pitch);
    hear(3);
    LtVec2 peaks = {0};
    for (int i = 0; i < STEP_FRAMES; i++) {
        peaks = lt_vec2(fmaxf(peaks.x, fabsf(samples[2 * i])),
                        fmaxf(peaks.y, fabsf(samples[2 * i + 1])));
    }
    lt_sound_stop(sound);
    return peaks;
}

TEST(surround_sound_is_mixed_down_to_its_sides) {
    static const LtVec2 wanted[] = {{0.5f, 0}, {0, 0.5f},   {0.354f, 0.354f},
                                    {0, 0},    {0.354f, 0}, {0, 0.354f}};
    for (int channel = 0; channel < 6; channel++) {
        assert_true(lt_vec2_distance(peaks_of_tone(48000, 6, channel, 440, 1), wanted[channel]) <
                    0.01f);
    }
}

TEST(what_is_too_high_to_play_is_not_folded_back_and_the_rest_keeps_its_level) {
    assert_level(peaks_of_tone(96000, 1, 0, 40000, 1).x, 0);
    assert_level(peaks_of_tone(96000, 1, 0, 28000, 1).x, 0);
    assert_level(peaks_of_tone(48000, 1, 0, 10000, 4).x, 0);
    assert_level(peaks_of_tone(96000, 1, 0, 10007, 1).x, 0.5);
    assert_level(peaks_of_tone(44100, 1, 0, 15007, 1).x, 0.5);
}

TEST(a_volume_that_has_faded_to_zero_is_silent) {
    lt_sound_start("assets/half.wav", .volume = 0);
    assert_level(hear(1), 0);
}

TEST(loops_never_keep_a_new_sound_from_being_heard) {
    for (int i = 0; i < 300; i++) {
        lt_sound_loop("assets/half.wav", 0);
    }
    lt_sound_play("assets/tenth.wav", 1);
    lt_sound_play("assets/tenth.wav", 1);
    lt_sound_loop("assets/tenth.wav", 1);
    assert_level(hear(1), 0.3);
}

static int start_silent(void **state G_GNUC_UNUSED) {
    mixer_free(&mixer);
    play_nodes("%s", "");
    return 0;
}

#define CASE(name) cmocka_unit_test_setup(name, start_silent)

int main(void) {
    wav_write(play_project(), "assets/half.wav", (Wav){.frames = 10007, .left = 0.5});
    wav_write(play_project(), "assets/tenth.wav", (Wav){.frames = 10007, .left = 0.1});
    wav_write(play_project(), "assets/second.wav", (Wav){.frames = MIXER_RATE, .left = 0.5});
    const struct CMUnitTest tests[] = {
        CASE(wav_files_of_every_common_kind_play_at_their_level_and_for_their_length),
        CASE(ogg_music_plays_and_loops),
        CASE(sounds_add_up_by_their_volumes_and_never_pass_full_scale),
        CASE(a_loop_goes_on_until_it_is_stopped_and_then_fades_without_a_click),
        CASE(music_is_one_piece_at_a_time_and_outlasts_the_scene_but_a_loop_does_not),
        CASE(the_33rd_sound_ends_the_oldest_that_does_not_loop),
        CASE(a_sound_is_heard_at_its_own_volume_times_its_groups_times_the_masters),
        CASE(pan_turns_the_far_side_down),
        CASE(pitch_changes_how_fast_a_sound_goes_by_in_the_world_and_in_the_mixer),
        CASE(a_mixer_that_joins_late_starts_where_the_pitch_has_taken_the_sound),
        CASE(a_sound_fades_in_to_another_volume_and_out_even_while_the_scene_is_paused),
        CASE(music_crossfades_through_a_scene_change_however_often_it_is_asked_for),
        CASE(music_that_is_fading_out_comes_back_without_starting_again),
        CASE(fades_pitch_and_groups_survive_a_rewind_a_restore_and_a_reload_in_mid_flight),
        CASE(a_snapshot_without_the_optional_keys_plays_at_the_usual_pitch),
        CASE(surround_sound_is_mixed_down_to_its_sides),
        CASE(what_is_too_high_to_play_is_not_folded_back_and_the_rest_keeps_its_level),
        CASE(a_volume_that_has_faded_to_zero_is_silent),
        CASE(loops_never_keep_a_new_sound_from_being_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
