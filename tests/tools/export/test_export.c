// `lathe export --target linux`, and the games that it makes.
#include "support/console.h"
#include "support/exports.h"
#include "support/picture.h"

#include <glib/gstdio.h>
#include <string.h>

#define play(out, ...) run_program(WORDS(format("%s/game", out), __VA_ARGS__), false)

// Prints a digest of every node, and of the random generator, twice a second.
static const char witness[] =
    "#include <lathe.h>\n"
    "static unsigned digest(const LtNode *node) {\n"
    "    unsigned sum = 0;\n"
    "    const unsigned char *bytes = (const unsigned char *)&node->position;\n"
    "    for (size_t i = 0; i < 3 * sizeof(LtVec3); i++) sum = sum * 31 + bytes[i];\n"
    "    LT_EACH_CHILD (node, child) sum = sum * 17 + digest(child);\n"
    "    return sum;\n"
    "}\n"
    "void witness(void) {\n"
    "    if (lt_step() % 30 == 0)\n"
    "        lt_print(\"at %s %x %g\", lt_scene_name(), digest(lt_root()), lt_random());\n"
    "}\n";

static const char *export_to(const char *project, const char *out) {
    return assert_succeeds(lathe("export", project, "--target", "linux", "-o", out)).err;
}

G_GNUC_UNUSED static goffset size_of(const char *out, const char *name) {
    GStatBuf info;
    assert_int_equal(g_stat(format("%s/%s", out, name), &info), 0);
    return info.st_size;
}

// Records that console input, and plays the recording in development and as an exported game, with
// the project gone. `file` has the hook `update`, which the witness joins. Gives the game's folder.
static const char *compare(const char *template, const char *file, const char *update,
                           const char *input, const char *steps, const char *reached) {
    const char *project = format("%s/my game", scratch_folder()), *out = scratch_folder();
    const char *recording = format("%s/play.json", scratch_folder());
    const char *pictures[] = {format("%s.a.png", recording), format("%s.b.png", recording)};
    assert_succeeds(lathe("new", project, "--template", template));
    write_file(project, "scripts/witness.c", witness);
    edit_file(format("%s/scripts/%s", project, file), update,
              format("%s void witness(void); witness();", update));
    assert_succeeds(console_run(project, format("--record=%s", recording), input));
    fresh_data_folder();
    Run developed = assert_succeeds(
        lathe("run", project, "--headless", "--replay", recording, "--steps", steps));
    assert_contains(developed.out, reached);
    fresh_data_folder();
    assert_succeeds(lathe_in_window("run", project, "--replay", recording, "--steps", "2",
                                    "--screenshot", pictures[0]));

    Run exported = assert_succeeds(lathe("export", project, "-o", out, "--replay", recording));
    assert_contains(exported.err, "] compiling scripts/witness.c\n");
    assert_succeeds(run_program(WORDS("rm", "-r", project), false));
    fresh_data_folder();
    Run shipped = assert_succeeds(play(out, "--headless", "--steps", steps));
    assert_string_equal(shipped.out, developed.out);
    assert_string_equal(shipped.err, "");
    fresh_data_folder();
    assert_succeeds(run_program(
        WORDS(format("%s/game", out), "--no-vsync", "--steps=2", "--screenshot", pictures[1]),
        true));
    Picture one = picture_read(pictures[0]), other = picture_read(pictures[1]);
    assert_int_equal(one.width, other.width);
    assert_memory_equal(one.rgb, other.rgb, 3 * (size_t)one.width * one.height);
    return out;
}

TEST(the_platformer_plays_as_in_development_and_is_small_and_holds_no_tools) {
    const char *out = compare("platformer", "player.c", "player_update(Player *self, float dt) {",
                              "step 40\npress accept\nstep 1\nrelease accept\nstep 40\n"
                              "press right\nstep 70\npress jump\nstep 20\nrelease jump\nstep 300\n",
                              "600", "at 01_fernwood");
    const char *game = format("%s/game", out);
    const char *needs = assert_succeeds(run_program(WORDS("readelf", "-d", game), false)).out;
    const char *texts = assert_succeeds(run_program(WORDS("strings", game), false)).out;
    assert_contains(texts, "download or copy the game again");
    const char *const tools[] = {"duk_", "SyntaxError", "XML_", "toml++", "aiImport", "dwarf_"};
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        assert_lacks(texts, tools[i]);
    }
    assert_contains(needs, "libc.so");
#ifndef __SANITIZE_ADDRESS__
    assert_false(
        g_regex_match_simple("library: \\[(?!lib(c|m|dl|rt|pthread)\\.|ld-)", needs, 0, 0));
    const char *versions = assert_succeeds(run_program(WORDS("readelf", "-V", game), false)).out;
    assert_false(g_regex_match_simple("GLIBC_2\\.(1[89]|[2-9]\\d)", versions, 0, 0));
    assert_in_range(size_of(out, "game") + size_of(out, "game.pack"), 1, 3400000);
#endif
}

TEST(the_rpg_plays_as_in_development) {
    compare("rpg", "controls.c", "controls_update(Controls *self, float dt) {",
            "press right\nstep 55\nrelease right\npress up\nstep 60\nrelease up\nstep 60\n"
            "press down\nstep 50\nrelease down\npress right\nstep 200\nrelease right\nstep 100\n",
            "900", "at cellar");
}

TEST(a_tile_map_plays_as_in_development) {
    compare("top-down", "orchard.c", "gardener_update(Gardener *self, float dt) {",
            "step 2\npress left\nstep 100\npress up\nstep 200\n", "330", "at main");
}

TEST(rigid_bodies_play_as_in_development) {
    compare("hills", "truck.c", "float dt __attribute__((unused))) {",
            "step 20\npress right\nstep 800\n", "840", "at main");
}

TEST(digging_and_paths_play_as_in_development) {
    compare("mine", "miner.c", "miner_update(Miner *self, float dt) {",
            "press right\nstep 170\nrelease right\npress down\nstep 300\n", "600", "at main");
}

static const char tricky[] =
    "#include <stdlib.h>\n"
    "int world = 1, settings = 2;\nint game_step(void) { return 3; }\n"
    "int write(void) { return 4; }\n"
    "typedef struct { LtNode node; int secret; struct { float deep; }; unsigned bits : 3;\n"
    "                 const char *word; int own; } Base;\n"
    "typedef struct { Base base; } Heir;\n"
    "LT_NODE_TYPE(Base, LtNode,\n"
    "    .defaults = {.secret = 7, .deep = 1.5f, .bits = 5, .word = \"hi\", .own = 1});\n"
    "static void ready(Heir *self) {\n"
    "    Base *b = &self->base;\n"
    "    int *volatile block = malloc(64);\n"
    "    memset(block, 1, 64);\n"
    "    free(block);\n"
    "    block = malloc(64);\n"
    "    printf(\"%d %d %d %d|%d %g %d %s %d|%d %d|\", world, settings, game_step(), write(),\n"
    "           b->secret, b->deep, b->bits, b->word, b->own, block[9], rand());\n"
    "    printf(\"%d %d %d %g|\", lt_asset_exists(\"./assets/notes.txt\"),\n"
    "           lt_asset_exists(\"assets/none.png\"), lt_scene_exists(\"MAIN.xml\"),\n"
    "           lt_image_size(\"art/dot.png\").x);\n"
    "    printf(\"%s\\n\", lt_node_kind(lt_node_spawn(NULL, \"part\")));\n"
    "    lt_scene_change(\"extra/next.toml\");\n"
    "}\n"
    "static void tell(Base *self) { puts(lt_scene_name()); }\n"
    "typedef Heir Teller;\n"
    "static void teller(Teller *self) { tell(&self->base); }\n"
    "LT_NODE_TYPE(Teller, Base, .list = \"tellers\", .ready = teller);\n"
    "LT_NODE_TYPE(Heir, Base, .defaults = {.base.own = 9}, .ready = ready);\n";

TEST(names_defaults_memory_and_files_are_as_in_development_with_either_compiler) {
    const char *project = format("%s/p", scratch_folder()), *out = scratch_folder();
    write_file(project, "lathe.toml", "format = 1\n");
    write_file(project, "scripts/it's $here.c",
               format("#include <lathe.h>\n#include <stdio.h>\n#include <string.h>\n%s", tricky));
    write_file(project, "scenes/main.xml", "<scene format='1'><node kind='Heir'/></scene>");
    write_file(project, "components/Part.xml", "<scene format='1'><node kind='Label'/></scene>");
    write_file(project, "extra/next.toml", "[[tellers]]\n");
    write_file(project, "assets/notes.txt", "a secret plan");
    write_file(project, "art/.keep", "");
    picture_write(project, "art/dot.png", "rgb");
    const char *const compilers[] = {"gcc", "clang"};
#ifdef __SANITIZE_ADDRESS__
    const size_t count = 1; // The runtime has gcc's sanitizers in it.
#else
    const size_t count = G_N_ELEMENTS(compilers);
#endif
    for (size_t i = 0; i < count; i++) {
        g_setenv("CC", compilers[i], TRUE);
        const char *developed =
            assert_succeeds(lathe("run", project, "--headless", "--steps=3")).out;
        export_to(project, out);
        g_unsetenv("CC");
        assert_contains(developed, "1 2 3 4|7 1.5 5 hi 9|0 ");
        assert_contains(developed, "|1 0 1 3|Label\nnext\n");
        assert_string_equal(assert_succeeds(play(out, "--headless", "--steps", "3")).out,
                            developed);
    }
    assert_status(
        run_program(WORDS("grep", "-q", "secret plan", format("%s/game.pack", out)), false), 1);
}

static const char *empty_project(void) {
    const char *project = format("%s/p", scratch_folder());
    assert_succeeds(lathe("new", project));
    return project;
}

TEST(a_damaged_or_missing_pack_is_a_clear_error_and_another_export_mends_it) {
    const char *project = empty_project(), *out = format("%s/a/b", scratch_folder());
    const char *pack = format("%s/game.pack", out);
    export_to(project, out);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents(pack, &bytes, &size, NULL));
    const gsize places[] = {0, 9, 17, 25, 33, size / 2, size - 1};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(places); i++) {
        gsize at = places[i / 2];
        bytes[at] ^= 4;
        assert_true(g_file_set_contents(pack, bytes, (gssize)(i % 2 ? at : size), NULL));
        bytes[at] ^= 4;
        const char *error = assert_status(play(out, "--headless", "--steps=1"), 1).err;
        assert_contains(error, format("error: %s is ", pack));
        assert_contains(error, "download or copy the game again");
    }
    write_file(project, "scripts/more.c", "int more;\n");
    export_to(project, out);
    assert_succeeds(play(out, "--headless", "--steps=1"));
    assert_true(g_file_set_contents(pack, bytes, (gssize)size, NULL));
    assert_contains(assert_status(play(out, "--headless", "--steps=1"), 1).err, "another version");
    assert_contains(assert_status(play(out, "--steps", "many"), 2).err, "Usage: game");
    assert_contains(assert_status(play(out, "--live"), 2).err, "--live");
    g_unlink(pack);
    assert_contains(assert_status(play(out, "--headless"), 1).err, "files together");
}

TEST(an_export_replaces_only_what_an_export_wrote) {
    const char *project = empty_project(), *out = scratch_folder();
    const char *own = write_file(out, "game", "mine"), *notes = write_file(out, "notes", "keep");
    assert_contains(assert_status(lathe("export", project, "-o", out), 1).err, "would be lost");
    assert_string_equal(read_file(own), "mine");
    assert_contains(assert_status(lathe("export", project, "-o", notes), 1).err, "is a file");
    assert_contains(
        assert_status(lathe("export", project, "-o", format("%s/assets/x", project)), 1).err,
        "as assets");
    g_unlink(own);
    export_to(project, out);
    assert_string_equal(read_file(notes), "keep");
    assert_string_equal(
        assert_succeeds(run_program(WORDS("env", "LC_ALL=C", "ls", out), false)).out,
        "NOTICES.txt\ngame\ngame.pack\nnotes\n");
    write_file(out, "game", "#!/bin/sh\n");
    assert_contains(assert_status(lathe("export", project, "-o", out), 1).err, "would be lost");
}

TEST(a_project_with_errors_is_not_exported) {
    const char *project = empty_project(), *out = format("%s/out", scratch_folder());
    write_file(project, "scenes/unused.xml", "<scene format='1'>\n<node kind='Sprit'/></scene>");
    assert_contains(assert_status(lathe("export", project, "-o", out), 1).err, "unused.xml:2:");
    assert_false(g_file_test(out, G_FILE_TEST_EXISTS));
    assert_contains(assert_status(lathe("export", project, "--target=linx", "-o", out), 2).err,
                    "did you mean 'linux'");
    edit_file(format("%s/scenes/unused.xml", project), "Sprit", "Sprite");
    assert_succeeds(run_program(
        WORDS("env", "-C", format("%s/scripts", project), lathe_path(), "export"), false));
    assert_succeeds(play(format("%s/dist/linux", project), "--headless", "--steps=1"));
}

TEST(a_party_of_players_and_computers_plays_as_in_development) {
    compare("party", "penguin.c", "penguin_update(Penguin *self, float dt) {",
            "step 9\npress accept\nstep 2\nrelease accept\nstep 60\npress dash 0\nstep 2\nrelease "
            "dash 0\n"
            "press right 0\npress down 0\nstep 40\nrelease down 0\nstep 16\nrelease right 0\nstep "
            "600\n",
            "720", "at floe");
}

TEST(only_what_has_changed_is_compiled_and_a_copy_elsewhere_exports_the_same_bytes) {
    const char *project = empty_project(), *copy = format("%s/other place", scratch_folder());
    write_file(project, "scripts/size.h", "#define SIZE 1\n");
    write_file(
        project, "scripts/size.c",
        "#include <stdio.h>\n#include \"size.h\"\n"
        "__attribute__((constructor)) static void tell(void) { printf(\"%d\\n\", SIZE); }\n");
    const char *out = export_for("linux", project, "--zip");
    assert_lacks(export_to(project, out), "compiling");
    assert_false(g_file_test(format("%s/game-linux.zip", out), G_FILE_TEST_EXISTS));
    write_file(project, "scripts/size.h", "#define SIZE 2\n");
    const char *log = export_to(project, out);
    assert_int_equal(count_occurrences(strstr(log, "Checked") ?: log, "] compiling scripts/size.c"),
                     count_occurrences(strstr(log, "Checked") ?: log, "] compiling"));
    assert_string_equal(assert_succeeds(play(out, "--headless", "--steps=1")).out, "2\n");

    assert_succeeds(run_program(
        WORDS("sh", "-c", "cp -r \"$0\" \"$1\" && rm -r \"$1\"/.lathe", project, copy), false));
    const char *one = export_for("linux", project, "--zip"),
               *other = export_for("linux", copy, "--zip");
#ifndef __SANITIZE_ADDRESS__ // Their messages name files.
    assert_succeeds(run_program(WORDS("diff", "-r", one, other), false));
#endif
    assert_succeeds(run_program(
        WORDS("unzip", "-q", format("%s/game-linux.zip", one), "-d", format("%s/un", other)),
        false));
    assert_succeeds(play(format("%s/un", other), "--headless", "--steps=1"));
}

TEST(with_the_systems_libraries_it_fetches_nothing) {
    const char *out = scratch_folder();
    assert_lacks(
        assert_succeeds(
            run_program(WORDS("env", format("XDG_CACHE_HOME=%s", scratch_folder()), lathe_path(),
                              "export", empty_project(), "--system-libraries", "-o", out),
                        false))
            .err,
        "once");
    assert_contains(
        assert_succeeds(run_program(WORDS("readelf", "-d", format("%s/game", out)), false)).out,
        "libSDL2");
    assert_succeeds(run_program(WORDS(format("%s/game", out), "--steps=2"), true));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_platformer_plays_as_in_development_and_is_small_and_holds_no_tools),
        cmocka_unit_test(the_rpg_plays_as_in_development),
        cmocka_unit_test(a_tile_map_plays_as_in_development),
        cmocka_unit_test(rigid_bodies_play_as_in_development),
        cmocka_unit_test(digging_and_paths_play_as_in_development),
        cmocka_unit_test(
            names_defaults_memory_and_files_are_as_in_development_with_either_compiler),
        cmocka_unit_test(a_damaged_or_missing_pack_is_a_clear_error_and_another_export_mends_it),
        cmocka_unit_test(an_export_replaces_only_what_an_export_wrote),
        cmocka_unit_test(a_project_with_errors_is_not_exported),
        cmocka_unit_test(a_party_of_players_and_computers_plays_as_in_development),
        cmocka_unit_test(
            only_what_has_changed_is_compiled_and_a_copy_elsewhere_exports_the_same_bytes),
        cmocka_unit_test(with_the_systems_libraries_it_fetches_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
