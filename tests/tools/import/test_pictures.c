// What Aseprite, WebP and SVG files become.
#include "support/artist.h"
#include "support/console.h"

// An Aseprite file, put together field by field as its format gives them.
typedef struct {
    GString *bytes;
    gsize frame; // Where the last one starts.
} Ase;

// Each digit of `sizes` is the number of bytes of one argument, and each '.' is a zero byte.
static void put(GString *to, const char *sizes, ...) {
    va_list args;
    va_start(args, sizes);
    for (; *sizes; sizes++) {
        int value = *sizes == '.' ? 0 : va_arg(args, int);
        g_string_append_len(to, (const char *)&value, *sizes == '.' ? 1 : *sizes - '0');
    }
    va_end(args);
}

static void grow(GString *bytes, gsize at, int by) {
    int value = 0;
    memcpy(&value, bytes->str + at, sizeof value);
    value += by;
    memcpy(bytes->str + at, &value, sizeof value);
}

static Ase ase_begin(int frames, int bits) {
    Ase ase = {g_string_new(NULL), 0};
    put(ase.bytes,
        "422222"
        "4",
        0, 0xa5e0, frames, 2, 1, bits, 1);
    while (ase.bytes->len < 128) {
        put(ase.bytes, ".");
    }
    return ase;
}

static void ase_frame(Ase *ase, int milliseconds) {
    ase->frame = ase->bytes->len;
    put(ase->bytes, "4222..4", 16, 0xf1fa, 0, milliseconds, 0);
}

static void ase_end_chunk(const Ase *ase, gsize start) {
    int size = (int)(ase->bytes->len - start);
    grow(ase->bytes, start, size);
    grow(ase->bytes, ase->frame, size);
    grow(ase->bytes, ase->frame + 12, 1);
}

#define CHUNK(ase, type, sizes, ...)                                                               \
    do {                                                                                           \
        gsize start = (ase).bytes->len;                                                            \
        put((ase).bytes, "....2" sizes, type, __VA_ARGS__);                                        \
        ase_end_chunk(&(ase), start);                                                              \
    } while (0)
#define LAYER(ase, flags, blend, opacity)                                                          \
    CHUNK(ase, 0x2004, "2........21.....", flags, blend, opacity)
#define PIXEL(ase, layer, x, size, value)                                                          \
    CHUNK(ase, 0x2005, "22..1.........22" size, layer, x, 255, 1, 1, value)

static const char *ase_save(Ase ase, const char *folder, const char *name) {
    const char *path = write_file(folder, name, "");
    grow(ase.bytes, 0, (int)ase.bytes->len);
    assert_true(g_file_set_contents(path, ase.bytes->str, (gssize)ase.bytes->len, NULL));
    g_string_free(ase.bytes, TRUE);
    return name;
}

enum { ASE_RED = (int)0xff0000ff, ASE_GREEN = (int)0xff00ff00, ASE_BLUE = (int)0xffff0000 };

static void play_picture(const char *path, const char *more) {
    play_nodes("<node kind='AnimatedSprite' top_left='true' texture='%s' %s/>", path, more);
}

TEST(visible_layers_are_flattened_with_their_opacity_and_blend_modes) {
    enum { VISIBLE = 1, ADDITION = 16 };
    Ase ase = ase_begin(1, 32);
    ase_frame(&ase, 100);
    LAYER(ase, VISIBLE, 0, 255);
    LAYER(ase, 0, 0, 255);
    LAYER(ase, VISIBLE, ADDITION, 255);
    LAYER(ase, VISIBLE, 0, 128);
    PIXEL(ase, 0, 0, "4", ASE_RED);
    PIXEL(ase, 1, 0, "4", ASE_BLUE);
    PIXEL(ase, 2, 0, "4", ASE_GREEN);
    PIXEL(ase, 3, 1, "4", ASE_BLUE);
    play_picture(ase_save(ase, play_project(), "assets/layers.ASE"), "");
    assert_shows(0, 0, "y");
    assert_near(picture_at(shoot(), 1, 0), 0x000080);
}

TEST(an_indexed_file_has_its_palette_and_its_transparent_colour) {
    Ase ase = ase_begin(1, 8);
    ase_frame(&ase, 100);
    CHUNK(ase, 0x2019, "444..........4..4", 2, 0, 1, ASE_RED, ASE_GREEN);
    LAYER(ase, 1, 0, 255);
    LAYER(ase, 1, 0, 255);
    PIXEL(ase, 0, 0, "1", 0);
    PIXEL(ase, 1, 1, "1", 1);
    play_picture(ase_save(ase, play_project(), "assets/indexed.aseprite"), "");
    assert_shows(0, 0, ".g.");
}

// Red, green and blue, the last for twice as long. The tag "go" plays them there and back.
static const char *write_walk(const char *folder, int first_color) {
    enum { PING_PONG = 2 };
    const int colors[] = {first_color, ASE_GREEN, ASE_BLUE};
    Ase ase = ase_begin(3, 32);
    for (int i = 0; i < 3; i++) {
        ase_frame(&ase, i < 2 ? 100 : 200);
        if (i == 0) {
            LAYER(ase, 1, 0, 255);
            CHUNK(ase, 0x2018, "2........221............211", 1, 0, 2, PING_PONG, 2, 'g', 'o');
        }
        PIXEL(ase, 0, 0, "4", colors[i]);
    }
    return ase_save(ase, folder, "assets/walk.aseprite");
}

TEST(a_tag_is_a_clip_with_its_frames_times_and_direction) {
    play_picture(write_walk(play_project(), ASE_RED), "clip='go'");
    play_steps(3);
    for (const char *wanted = "rgbbgrg"; *wanted; wanted++) {
        assert_shows(0, 0, format("%c..", *wanted));
        play_steps(6);
    }
}

TEST(saving_in_aseprite_changes_the_running_game) {
    const char *folder = console_project(
        "", "<node kind='Sprite' position='90 90' scale='4 4' texture='assets/walk.aseprite'/>");
    const char *shot = format("%s/shot.png", scratch_folder());
    write_walk(folder, ASE_RED);
    console_start(true, folder, "--paused");
    write_walk(folder, ASE_GREEN);
    assert_contains(child_wait_for("{\"event\":\"file_"), "file_reloaded");
    console_value("screenshot %s", shot);
    assert_int_equal(picture_count(picture_read(shot), GREEN), 16);
    child_stop();
}

TEST(a_damaged_aseprite_file_is_refused_or_read_and_never_crashes_the_importer) {
    g_autofree char *whole = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents(
        format("%s/%s", play_project(), write_walk(play_project(), ASE_RED)), &whole, &size, NULL));
    g_autoptr(GRand) dice = g_rand_new_with_seed(2);
    int refused = 0;
    for (int round = 0; round < 24; round++) {
        g_autofree char *bytes = g_memdup2(whole, size);
        for (int i = 0; i < 3; i++) {
            bytes[g_rand_int_range(dice, 128, (int)size)] = (char)g_rand_int(dice);
        }
        const char *path = format("%s/assets/bad%d.ase", play_project(), round);
        assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
        const char *fault = asset_prepare(path, LT_ASSET_IMAGE);
        refused += fault != NULL;
        assert_contains(fault ? fault : "not a whole Aseprite file", "not a whole Aseprite file");
    }
    assert_in_range(refused, 3, 23);
}

TEST(a_webp_has_its_size_and_colours) {
    play_picture(source_path("examples/gallery/assets/evening.webp"), "");
    assert_true(lt_image_size(lt_find(LtSprite)->texture).x == 1024);
    uint32_t sky = picture_at(shoot(), 0, 0);
    assert_true((sky & 255) > (sky >> 16));
}

TEST(an_svg_has_the_size_that_it_gives_and_stays_sharp_when_it_is_enlarged) {
    write_file(play_project(), "assets/two.svg",
               "\xef\xbb\xbf<!-- A comment. -->\r\n<svg xmlns='http://www.w3.org/2000/svg' "
               "viewBox='0 0 20 10'>"
               "<rect width='20' height='10' fill='red'/><rect width='10.5' height='10' "
               "fill='blue'/></svg>");
    play_picture("assets/two.svg", "scale='4 4'");
    assert_true(lt_image_size("assets/two.svg").x == 20);
    assert_shows(40, 9, "bbrr");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(visible_layers_are_flattened_with_their_opacity_and_blend_modes),
        cmocka_unit_test(an_indexed_file_has_its_palette_and_its_transparent_colour),
        cmocka_unit_test(a_tag_is_a_clip_with_its_frames_times_and_direction),
        cmocka_unit_test(saving_in_aseprite_changes_the_running_game),
        cmocka_unit_test(a_damaged_aseprite_file_is_refused_or_read_and_never_crashes_the_importer),
        cmocka_unit_test(a_webp_has_its_size_and_colours),
        cmocka_unit_test(an_svg_has_the_size_that_it_gives_and_stays_sharp_when_it_is_enlarged),
    };
    return cmocka_run_group_tests(tests, artist_open, screen_close);
}
