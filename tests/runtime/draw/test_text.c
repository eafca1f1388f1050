// Shaping, direction, line breaks, fallback fonts, bitmap fonts and spans.
#include "support/artist.h"

#include "runtime/draw/text/text_layout.h"
#include "support/process.h"

#define SANS "assets/DejaVuSans.ttf"
#define JAPANESE "assets/ipag.ttf"

static Picture shoot_label(const char *attributes, const char *text) {
    play_nodes("<node kind='Label' %s text='%s'/>", attributes, text);
    return shoot();
}

static float width_of(const char *text) {
    return lt_text_size(text, .font = SANS, .size = 48).x;
}

// The numbers of its glyphs, from the left.
static const char *glyphs_of(const char *text) {
    const char *list = "";
    const TextLayout *layout = text_layout(&LT_OPTIONS(LtTextDraw, .font = SANS), text);
    VEC_EACH (layout->glyphs, glyph) {
        list = format("%s%u ", list, glyph->glyph);
    }
    return list;
}

TEST(pairs_are_kerned_and_a_mark_sits_on_its_letter) {
    assert_true(width_of("AV") < width_of("A") + width_of("V") - 2);
    const char *style = "font='" SANS "' size='40' position='9 9'";
    assert_true(
        same_picture(shoot_label(style, "\u00c9\u00ef"), shoot_label(style, "E\u0301i\u0308")));
    assert_true(width_of("q\u0301") == width_of("q"));
}

TEST(arabic_is_joined_and_runs_from_the_right_around_numbers_and_latin) {
    assert_string_equal(glyphs_of("\u0633\u0645"),
                        format("%s%s", glyphs_of("\ufee2"), glyphs_of("\ufeb3")));
    const char *alef = glyphs_of("\u05d0"), *bet = glyphs_of("\u05d1");
    assert_string_equal(glyphs_of("a \u05d0\u05d1 b"),
                        format("%s%s%s%s", glyphs_of("a "), bet, alef, glyphs_of(" b")));
    assert_string_equal(glyphs_of("\u05d0 (12) \u05d1"),
                        format("%s%s%s", bet, glyphs_of(" (12) "), alef));
}

TEST(japanese_breaks_between_characters_but_not_before_a_stop) {
    const TextLayout *layout =
        text_layout(&LT_OPTIONS(LtTextDraw, .font = JAPANESE, .size = 24, .wrap = 120),
                    "こんにちは、元気です。");
    assert_int_equal(layout->lines.count, 3);
    assert_int_equal(layout->lines.items[0].count, 4);
    assert_int_equal(layout->lines.items[1].count, 5);
}

TEST(fallback_fonts_fill_in_in_their_order) {
    Picture missing = shoot_label("size='32'", "元");
    int own = picture_count(shoot_label("size='32' font='" JAPANESE "'", "元"), WHITE);
    play_settings("fallback_fonts = ['" SANS "', '" JAPANESE "']");
    Picture found = shoot_label("size='32'", "元");
    assert_false(same_picture(found, missing));
    assert_int_equal(picture_count(found, WHITE), own);
    play_settings("");
}

TEST(a_span_has_its_colour_only_where_markup_is_asked_for) {
    Picture picture = shoot_label("size='32' markup='true'", "H[color=#ff0000]H[/color]H");
    assert_true(picture_count(picture, RED) > 20);
    assert_int_equal(picture_count(picture, WHITE), 2 * picture_count(picture, RED));
    assert_int_equal(picture_count(shoot_label("", "[color=#ff0000]H[/color]"), RED), 0);
    assert_true(same_picture(shoot_label("markup='true'", "[[a] [b"), shoot_label("", "[a] [b")));
}

TEST(enlarged_text_is_as_sharp_as_large_text) {
    int large = picture_count(shoot_label("size='128'", "H"), WHITE);
    assert_in_range(picture_count(shoot_label("size='8' scale='16 16'", "H"), WHITE), large * 0.9,
                    large * 1.1);
    play_settings("logical_size = [64, 48]");
    assert_in_range(picture_count(shoot_label("size='32'", "H"), WHITE), large * 0.9, large * 1.1);
    play_settings("");
}

TEST(a_bmfont_is_read_as_text_or_as_xml_with_its_kerning) {
    const char *const forms[] = {
        "\xef\xbb\xbfinfo face=\"A b\" size=-2\r\ncommon lineHeight=2 base=2\r\n\r\npage id=0 "
        "file=\"four.png\"\r\n"
        "char id=65 x=0 y=0 width=1 height=2 xoffset=0 yoffset=0 xadvance=2 page=0\r\n"
        "char id=66 x=1 y=0 width=1 height=2 xoffset=0 yoffset=0 xadvance=2 page=0\r\n"
        "kerning first=65 second=66 amount=-1\r\n",
        "<?xml version='1.0'?><font><info size='2'/><common lineHeight='2' base='2'/>"
        "<pages><page id='0' file='four.png'/></pages><chars>"
        "<char id='65' x='0' y='0' width='1' height='2' xadvance='2'/>"
        "<char id='66' x='1' y='0' width='1' height='2' xadvance='2'/></chars>"
        "<kernings><kerning first='65' second='66' amount='-1'/></kernings></font>"};
    for (int i = 0; i < 2; i++) {
        write_file(play_project(), format("assets/dots%d.fnt", i), forms[i]);
        play_nodes("<node kind='Label' size='2' font='assets/dots%d.fnt' text='ABA'/>", i);
        assert_shows(0, 0, "rg.r./by.b.");
    }
}

static int open_window(void **state) {
    int status = artist_open(state);
    assert_succeeds(run_program(WORDS("cp", "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                      "/usr/share/fonts/opentype/ipafont-gothic/ipag.ttf",
                                      format("%s/assets", play_project())),
                                false));
    return status;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_are_kerned_and_a_mark_sits_on_its_letter),
        cmocka_unit_test(arabic_is_joined_and_runs_from_the_right_around_numbers_and_latin),
        cmocka_unit_test(japanese_breaks_between_characters_but_not_before_a_stop),
        cmocka_unit_test(fallback_fonts_fill_in_in_their_order),
        cmocka_unit_test(a_span_has_its_colour_only_where_markup_is_asked_for),
        cmocka_unit_test(enlarged_text_is_as_sharp_as_large_text),
        cmocka_unit_test(a_bmfont_is_read_as_text_or_as_xml_with_its_kerning),
    };
    return cmocka_run_group_tests(tests, open_window, screen_close);
}
