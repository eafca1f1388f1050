// Scripts find the same files in development and in an export.
#include "support/console.h"
#include "support/live.h"
#include "support/picture.h"

#include <glib/gstdio.h>

// clang-format off
static const char reader[] = CODE(
    typedef struct { LtScript script; } Game;
    static const char *line_of(const char *path) {
        static char line[64];
        FILE *file = fopen(path, "r");
        if (!file) { return "none"; }
        const char *read = fgets(line, sizeof line, file);
        fclose(file);
        return read ? line : "empty";
    }
    static void game_ready(Game *self) {
        size_t size = 0;
        const char *items = lt_asset_read("./assets//data/../items.csv", &size);
        lt_print("%s %zu", items, size);
        lt_print("%d", !lt_asset_read("assets/none.csv", &size) && !size);
        lt_print("%.3s", (const char *)lt_asset_read("assets/dot.png", NULL) + 1);
        lt_print("%s", (const char *)lt_asset_read("assets/cube.obj", NULL));
        lt_print("%s", line_of(lt_format("assets/%s.csv", "items")));
        lt_print("%s", line_of("assets/empty.txt"));
        lt_print("%s", line_of("rules/table.txt"));
        lt_print("%g %g", lt_image_size("assets\\dot.png").x, lt_image_size("assets/../assets/./dot.png").x);
        lt_print("%g %g", lt_image_size("art/named.png").x, lt_image_size(lt_format("art/%s.png", "built")).x);
        lt_print("%d", lt_asset_exists(lt_format("assets/%s.blend", "ship")));
        lt_print("%s", line_of("best.txt"));
        FILE *best = fopen("best.txt", "w");
        fputs("99", best);
        fclose(best);
        lt_print("%s", line_of("best.txt"));
    }
    LT_SCRIPT(Game, .ready = game_ready););

static const char follower[] = CODE(
    typedef struct { LtScript script; const char *first; int price; } Game;
    static void game_update(Game *self, float dt) {
        const char *text = lt_asset_read("assets/price.txt", NULL);
        self->first = self->first ? self->first : text;
        self->price = atoi(text);
    }
    LT_SCRIPT(Game, .update = game_update););
// clang-format on

#define GAME "<node kind='Node' name='G'><script name='Game'/></node>"
#define CUBE "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"

static Run run_in(const char *folder, const char *const *words) {
    g_autofree char *before = g_get_current_dir();
    assert_int_equal(g_chdir(folder), 0);
    Run run = run_program(words, false);
    assert_int_equal(g_chdir(before), 0);
    return assert_succeeds(run);
}

TEST(what_works_in_development_works_in_the_export_and_the_rest_fails_in_both) {
    const char *project = console_project(reader, GAME), *out = scratch_folder();
    write_file(project, "assets/items.csv", "rope,2");
    write_file(project, "assets/empty.txt", "");
    write_file(project, "assets/cube.obj", CUBE);
    write_file(project, "assets/ship.blend", "BLENDER source art");
    write_file(project, "rules/table.txt", "rules");
    picture_write(project, "assets/dot.png", "ww");
    picture_write(project, "art/named.png", "www");
    picture_write(project, "art/built.png", "wwww");
    const char *wanted =
        "rope,2 6\n1\nPNG\n" CUBE "\nrope,2\nempty\nrules\n2 2\n3 0\n0\nnone\n99\n";
    const char *const *develop = WORDS(lathe_path(), "run", project, "--headless", "--steps", "1");
    Run elsewhere = run_in(scratch_folder(), develop);
    assert_string_equal(elsewhere.out, wanted);
    assert_contains(elsewhere.err, "error: 'art/built.png' would be missing from an export");
    assert_string_equal(run_in(project, develop).out, wanted);

    Run export = assert_succeeds(lathe("export", project, "-o", out));
    assert_contains(export.err, "left out assets/ship.blend, which is source art");
    assert_contains(export.err, "left out best.txt, which the game has written");
    assert_string_equal(
        run_in(scratch_folder(), WORDS(format("%s/game", out), "--headless", "--steps", "1")).out,
        wanted);
}

TEST(a_data_file_reloads_and_its_versions_rewind_replay_and_go_into_a_snapshot) {
    const char *project = console_project(follower, GAME),
               *snapshot = format("%s/state.json", scratch_folder());
    const char *recording = format("%s/play.json", scratch_folder()),
               *state_now = "[node('G').Game.first, node('G').Game.price]";
    write_file(project, "assets/price.txt", "5");
    console_start(false, project, "--headless", "--paused", "--record", recording);
    console_value("step 10");
    write_file(project, "assets/price.txt", "70");
    child_wait_for("file_reloaded");
    console_value("step 10");
    assert_value(state_now, "[\"5\",70]");
    console_value("snapshot %s", snapshot);
    console_value("rewind 15");
    assert_value(state_now, "[\"5\",5]");
    child_stop();

    write_file(project, "assets/price.txt", "800");
    console_start(false, project, "--headless", "--paused", "--restore", snapshot);
    console_value("step");
    assert_value(state_now, "[\"5\",800]");
    child_stop();
    console_start(false, project, "--headless", "--paused", "--replay", recording);
    console_value("step 3");
    assert_value(state_now, "[\"5\",5]");
    child_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_works_in_development_works_in_the_export_and_the_rest_fails_in_both),
        cmocka_unit_test(a_data_file_reloads_and_its_versions_rewind_replay_and_go_into_a_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
