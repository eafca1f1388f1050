// Loading pictures, sounds and fonts, and what happens when a file is missing or broken.
#include "support/picture.h"
#include "support/play.h"
#include "support/process.h"
#include "support/wav.h"

#include "assets/assets.h"

typedef struct {
    LtNode node;
    const char *song;
} Radio;
LT_NODE_TYPE(Radio, LtNode,
    .exports = {LT_FIELD(Radio, song, .asset = LT_ASSET_SOUND, .optional = true)});

TEST(an_asset_is_loaded_once_for_all_nodes_scenes_and_spellings) {
    picture_write(play_project(), "assets/keg.png", "rgb/rgb");
    play_nodes("<node kind='Sprite' texture='assets/keg.png'/>"
               "<node kind='Sprite' texture='./assets/keg.png'/>");
    lt_scene_restart();
    play_steps(1);
    assert_true(lt_image_size("assets\\keg.png").x == 3 && lt_image_size("assets/keg.png").y == 2);
    assert_int_equal(count_occurrences(play_log(), "loaded "), 1);
}

TEST(a_missing_required_asset_rejects_the_scene_and_names_its_path) {
    const char *project = scratch_folder();
    write_file(project, "lathe.toml", "format = 1\nname = \"Test\"\n");
    write_file(project, "scenes/main.xml",
               "<scene>\n<node kind='Sprite' texture='assets/gone.png'/></scene>");
    Run run = assert_status(lathe("run", project, "--headless", "--steps", "1"), 1);
    assert_contains(run.err, "main.xml:2:");
    assert_contains(run.err, "error: 'assets/gone.png' is missing");
}

TEST(a_scene_that_was_rejected_for_an_asset_loads_once_the_file_is_mended) {
    write_file(play_project(), "late.png", "not a picture");
    write_file(play_project(), "scenes/late.xml",
               "<scene><node kind='Sprite' texture='late.png'/></scene>");
    play_nodes("%s", "");
    lt_scene_change("late");
    play_steps(1);
    assert_null(lt_find(LtSprite));
    assert_contains(play_log(), "'late.png' is not a whole PNG");
    picture_write(play_project(), "late.png", "rg");
    lt_scene_change("late");
    play_steps(1);
    assert_string_equal(lt_scene_name(), "late");
    assert_true(lt_image_size("late.png").x == 2);
}

TEST(a_missing_optional_asset_warns_once_and_the_game_goes_on) {
    const char *radio = "<node kind='Radio'><prop name='song' value='lost.ogg'/></node>";
    play_nodes("%s%s", radio, radio);
    for (int i = 0; i < 3; i++) {
        assert_false(lt_sound_playing(lt_sound_play(lt_find(Radio)->song, 1)));
        lt_scene_restart();
        play_steps(1);
    }
    assert_int_equal(count_occurrences(play_log(), "lost.ogg"), 1);
}

TEST(a_file_that_a_script_asks_for_in_vain_warns_once) {
    play_nodes("%s", "");
    assert_false(lt_asset_exists("nothing.png") || lt_asset_exists("scenes") ||
                 lt_asset_exists(NULL));
    assert_string_equal(play_log(), "");
    for (int i = 0; i < 3; i++) {
        assert_true(lt_image_size("nothing.png").x == 0);
    }
    assert_int_equal(count_occurrences(play_log(), "'nothing.png' is missing"), 1);
}

TEST(asking_for_a_sound_as_a_picture_does_not_spoil_it_as_a_sound) {
    wav_write(play_project(), "boop.wav", (Wav){.frames = 10});
    play_nodes("%s", "");
    assert_true(lt_image_size("boop.wav").x == 0);
    assert_true(lt_sound_playing(lt_sound_play("boop.wav", 1)));
    assert_true(lt_image_size("boop.wav").x == 0);
    assert_contains(play_log(), "'boop.wav' is a sound");
}

TEST(a_picture_over_8192_pixels_wide_is_refused) {
    g_autofree char *row = g_strnfill(8193, 'r');
    picture_write(play_project(), "too_wide.png", row);
    picture_write(play_project(), "wide.png", row + 1);
    play_nodes("%s", "");
    assert_true(lt_image_size("wide.png").x == 8192 && lt_image_size("too_wide.png").x == 0);
    assert_contains(play_log(), "more than 8192 pixels");
}

// Gives how many of the copies were refused.
static int load_cut_short(const char *path, LtAsset kind) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    int refused = 0;
    for (gsize length = 0; length < size; length += 1 + length / 4) {
        const char *copy = write_file(scratch_folder(), "cut", "");
        assert_true(g_file_set_contents_full(copy, bytes, (gssize)length, 0, 0600, NULL));
        const char *fault = asset_prepare(copy, kind);
        if (fault) {
            assert_contains(fault, "export it again");
            refused++;
        }
    }
    return refused;
}

TEST(a_file_that_was_cut_short_loads_in_part_or_is_refused_with_advice) {
    const char *assets = source_path("examples/platformer/assets");
    wav_write(play_project(), "whole.wav", (Wav){.frames = 100, .stereo = true});
    play_nodes("%s", "");
    assert_true(load_cut_short(format("%s/whole.wav", play_project()), LT_ASSET_SOUND) > 10);
    assert_true(load_cut_short(format("%s/music/title.ogg", assets), LT_ASSET_SOUND) > 10);
    assert_true(load_cut_short(format("%s/sprites/coin.png", assets), LT_ASSET_IMAGE) > 10);
    assert_true(load_cut_short(format("%s/fonts/pixel.ttf", assets), LT_ASSET_FONT) > 10);
}

TEST(an_ogg_of_many_hours_is_refused_without_being_unpacked) {
    enum { POSITION = 6, CHECKSUM = 22 }; // In a page's header.
    g_autofree char *bytes = NULL;
    gsize size = 0;
    const char *music = source_path("examples/platformer/assets/music/title.ogg");
    assert_true(g_file_get_contents(music, &bytes, &size, NULL));
    char *page = bytes + size - 4;
    while (memcmp(page, "OggS", 4) != 0) {
        page--;
    }
    memcpy(page + POSITION, &(uint64_t){1 << 30}, 8);
    memset(page + CHECKSUM, 0, 4);
    uint32_t sum = 0;
    for (const char *at = page; at < bytes + size; at++) {
        sum ^= (uint32_t)(uint8_t)*at << 24;
        for (int bit = 0; bit < 8; bit++) {
            sum = sum << 1 ^ (sum >> 31) * 0x04c11db7;
        }
    }
    memcpy(page + CHECKSUM, &sum, 4);
    const char *copy = format("%s/long.ogg", scratch_folder());
    assert_true(g_file_set_contents(copy, bytes, (gssize)size, NULL));
    play_nodes("%s", "");
    assert_contains(asset_prepare(copy, LT_ASSET_SOUND), "more than 512 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_asset_is_loaded_once_for_all_nodes_scenes_and_spellings),
        cmocka_unit_test(a_missing_required_asset_rejects_the_scene_and_names_its_path),
        cmocka_unit_test(a_scene_that_was_rejected_for_an_asset_loads_once_the_file_is_mended),
        cmocka_unit_test(a_missing_optional_asset_warns_once_and_the_game_goes_on),
        cmocka_unit_test(a_file_that_a_script_asks_for_in_vain_warns_once),
        cmocka_unit_test(asking_for_a_sound_as_a_picture_does_not_spoil_it_as_a_sound),
        cmocka_unit_test(a_picture_over_8192_pixels_wide_is_refused),
        cmocka_unit_test(a_file_that_was_cut_short_loads_in_part_or_is_refused_with_advice),
        cmocka_unit_test(an_ogg_of_many_hours_is_refused_without_being_unpacked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
