// What editors and version control leave in files is read, or named.
#include "support/process.h"
#include "support/reading.h"
#include "support/tiles.h"

#define LFS_POINTER "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"

// All that a command says of a new project with that scene and one more file.
static const char *said(const char *command, const char *nodes, const char *name,
                        const char *text) {
    const char *folder = scratch_folder();
    write_file(folder, "lathe.toml", "format = 1\n");
    write_file(folder, "scenes/main.xml", format("<scene>%s</scene>", nodes));
    write_file(folder, name, text);
    Run run = lathe(command, folder);
    return format("%s%s", run.out, run.err);
}

TEST(stray_characters_and_other_formats_are_named) {
    for (Language language = XML; language <= SJSON; language++) {
        assert_refused(language, format("%s\x1a", samples[language]), "there is a Ctrl-Z");
        assert_refused(language, format(BOM BOM "%s", samples[language]), "byte-order mark");
        assert_refused(language, LFS_POINTER, "1:1: this is a Git LFS pointer");
        assert_refused(language, "{\\rtf1\\ansi a = 1}", "rich text");
        try_bytes(language, "\xff\xfe\0\0<\0\0\0", 8);
        assert_contains(last_error, "UTF-32");
    }
    for (Language language = TOML; language <= SJSON; language++) {
        assert_refused(language, "a = \u22125", "1:5: \u2212 is a typographic minus");
        assert_refused(language, "a = \u200b5", "1:5: there is an invisible character (U+200B)");
    }
}

TEST(invisible_characters_in_names_are_shown) {
    assert_contains(said("check", "<node kind='Sprite\u00a0'/>", "notes", ""),
                    "no kind 'Sprite<U+00A0>'; did you mean 'Sprite'?");
    assert_contains(said("check", "<node group='player\u00a0'/>", "notes", ""),
                    "warning: the group 'player<U+00A0>' has an invisible character");
}

TEST(conflict_marker_is_named_in_every_kind_of_file) {
    assert_refused(XML, "<a>\r<<<<<<< HEAD\r</a>", "2:1: this is a merge-conflict marker");
    assert_refused(SJSON, "a = 1\r<<<<<<< HEAD\r", "2:1: this is a merge-conflict marker");
    gsize size = 0;
    g_autofree char *wide =
        g_convert("<a>\n<<<<<<< HEAD\n</a>", -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    try_bytes(XML, wide, size);
    assert_contains(last_error, "2:1: this is a merge-conflict marker");
    assert_contains(said("check", "", "lathe.toml", "<<<<<<< HEAD\n"), "merge-conflict marker");
    assert_contains(said("test", "", "tests/a.console", "1\n<<<<<<< HEAD\n"), "merge-conflict");
    assert_contains(said("check", "<node kind='TileMap' map='a.tmx'/>", "a.tmx",
                         TMX(1, 1, TMX_LAYER("a", "0\n=======\n0"))),
                    "merge-conflict marker");
}

TEST(lfs_pointer_in_an_assets_place_is_named) {
    assert_contains(said("check", "<node kind='Sprite' texture='a.png'/>", "a.png", LFS_POINTER),
                    "'a.png' is a Git LFS pointer");
}

TEST(script_in_utf16_is_named) {
    assert_contains(said("check", "", "scripts/a.c", "\xff\xfe\x61\x4e"),
                    "scripts/a.c:1:1: error: the file is in UTF-16; save it as UTF-8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stray_characters_and_other_formats_are_named),
        cmocka_unit_test(invisible_characters_in_names_are_shown),
        cmocka_unit_test(conflict_marker_is_named_in_every_kind_of_file),
        cmocka_unit_test(lfs_pointer_in_an_assets_place_is_named),
        cmocka_unit_test(script_in_utf16_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
