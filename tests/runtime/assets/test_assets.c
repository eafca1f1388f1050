// Loading pictures, sounds and fonts, and what happens when a file is missing or broken.
#include "support/picture.h"
#include "support/play.h"
#include "support/process.h"
#include "support/wav.h"

#include "runtime/assets/assets.h"
#include "runtime/assets/font.h"

#include <stb/stb_image_write.h>
#include <string.h>
#include <zlib.h>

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
    wav_write(play_project(), "assets/boop.wav", (Wav){.frames = 10});
    play_nodes("%s", "");
    assert_true(lt_image_size("assets/boop.wav").x == 0);
    assert_true(lt_sound_playing(lt_sound_play("assets/boop.wav", 1)));
    assert_true(lt_image_size("assets/boop.wav").x == 0);
    assert_contains(play_log(), "'assets/boop.wav' is a sound");
}

TEST(a_picture_over_8192_pixels_wide_is_refused) {
    g_autofree char *row = g_strnfill(8193, 'r');
    picture_write(play_project(), "assets/too_wide.png", row);
    picture_write(play_project(), "assets/wide.png", row + 1);
    play_nodes("%s", "");
    assert_true(lt_image_size("assets/wide.png").x == 8192 &&
                lt_image_size("assets/too_wide.png").x == 0);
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

TEST(an_ogg_of_many_hours_opens_without_being_unpacked) {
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
    assert_null(asset_prepare(copy, LT_ASSET_SOUND));
    assert_int_equal(asset_sound(copy)->frames, 1 << 30);
    assert_null(asset_sound(copy)->samples);
}

static const char *write_bytes(const char *name, const void *bytes, size_t size) {
    static int count;
    const char *path = format("assets/%d-%s", ++count, name);
    assert_true(
        g_file_set_contents(write_file(play_project(), path, ""), bytes, (gssize)size, NULL));
    return path;
}

static void append(void *bytes, void *more, int size) {
    g_string_append_len(bytes, more, size);
}

TEST(a_photograph_stands_upright_whichever_way_it_was_taken) {
    // Where the stored top left corner, which is white, belongs.
    static const LtVec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1},
                                     {0, 0}, {1, 0}, {1, 1}, {0, 1}};
    static uint8_t grey[16][32];
    for (int row = 0; row < 8; row++) {
        memset(grey[row], 255, 8);
    }
    play_nodes("%s", "");
    for (char turn = 1; turn <= 8; turn++) {
        char exif[] = "\xff\xe1\0\x22"
                      "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0";
        *(char *)memchr(exif, '?', sizeof exif) = turn;
        g_autoptr(GString) jpeg = g_string_new(NULL);
        stbi_write_jpg_to_func(append, jpeg, 32, 16, 1, grey, 90);
        g_string_insert_len(jpeg, 2, exif, sizeof exif);
        const Image *image = asset_image(write_bytes("photo.jpg", jpeg->str, jpeg->len));
        assert_int_equal(image->width, turn > 4 ? 16 : 32);
        LtVec2 corner = corners[turn - 1];
        assert_true(image->pixels[4 * (int)(corner.y * (image->height - 1) * image->width +
                                            corner.x * (image->width - 1))] > 200);
    }
}

TEST(a_picture_is_unpacked_no_further_than_its_size_needs) {
    enum { UNPACKED = 32 << 20 };
    g_autofree uint8_t *zeros = g_malloc0(UNPACKED), *packed = g_malloc(1 << 20);
    uLongf size = 1 << 20;
    assert_int_equal(compress2(packed, &size, zeros, UNPACKED, 1), Z_OK);
    static const char head[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\x06\0\0\0----";
    g_autoptr(GString) png = g_string_new_len(head, sizeof head - 1);
    append(png, &(uint32_t){GUINT32_TO_BE(size)}, 4);
    g_string_append(png, "IDAT");
    append(png, packed, (int)size);
    g_string_append_len(png, "----\0\0\0\0IEND----", 16);
    play_nodes("%s", "");
    assert_contains(asset_prepare(write_bytes("bomb.png", png->str, png->len), LT_ASSET_IMAGE),
                    "unpacks to far more");
}

TEST(a_format_that_is_not_read_is_named) {
    static const struct {
        char start[48];
        LtAsset kind;
        const char *said;
    } files[] = {
        {"GIF89a", LT_ASSET_FONT, "a GIF picture"},
        {"RIFF----WEBPVP8L", LT_ASSET_IMAGE, "not a whole WebP picture"},
        {"<?xml version='1.0'?>\n<svg>", LT_ASSET_IMAGE, "SVG picture"},
        {"ID3\4", LT_ASSET_SOUND, "not a whole MP3"},
        {"fLaC", LT_ASSET_SOUND, "not a whole MP3, FLAC"},
        {"OggS------------------------OpusHead", LT_ASSET_SOUND, "not a whole MP3, FLAC, Opus"},
        {"\x89PNG", LT_ASSET_SOUND, "a PNG picture, which cannot be used here"},
        {"\x89PNG", LT_ASSET_IMAGE, "not a whole PNG"}};
    play_nodes("%s", "");
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        assert_contains(asset_prepare(write_bytes("file", files[i].start, sizeof files[i].start),
                                      files[i].kind),
                        files[i].said);
    }
}

TEST(a_damaged_font_is_refused_or_drawn_and_never_crashes) {
    g_autofree char *whole = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents(source_path("examples/platformer/assets/fonts/pixel.ttf"),
                                    &whole, &size, NULL));
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    play_nodes("%s", "");
    int refused = 0;
    for (int round = 0; round < 300; round++) {
        g_autofree char *bytes = g_memdup2(whole, size);
        for (int i = 0; i < 6; i++) {
            bytes[g_rand_int_range(dice, 0, round % 2 ? 1200 : (int)size)] ^=
                (char)(1 << g_rand_int_range(dice, 0, 8));
        }
        const Font *font = asset_font(write_bytes("font.ttf", bytes, size));
        refused += !font;
        for (uint32_t glyph = 0; font && glyph < 100; glyph++) {
            free(font_rasterize(font, (GlyphRequest){glyph, .size = 20}, 1024).coverage);
        }
    }
    assert_in_range(refused, 5, 250);
    assert_contains(play_log(), "is damaged");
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
        cmocka_unit_test(an_ogg_of_many_hours_opens_without_being_unpacked),
        cmocka_unit_test(a_photograph_stands_upright_whichever_way_it_was_taken),
        cmocka_unit_test(a_picture_is_unpacked_no_further_than_its_size_needs),
        cmocka_unit_test(a_format_that_is_not_read_is_named),
        cmocka_unit_test(a_damaged_font_is_refused_or_drawn_and_never_crashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
