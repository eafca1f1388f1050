// The manual's C compiles, its links lead somewhere, and it names every command.
#include "support/process.h"

#include "tools/console/console_parts.h"
#include "tools/project/files.h"

static GPtrArray *list_pages(void) {
    GPtrArray *pages = g_ptr_array_new_with_free_func(g_free);
    files_list(source_path("docs"), pages, NULL);
    files_list(source_path("examples"), pages, NULL);
    g_ptr_array_add(pages, g_strdup(source_path("README.md")));
    g_ptr_array_add(pages, g_strdup(source_path("CONTRIBUTING.md")));
    for (guint i = pages->len; i-- > 0;) {
        if (!g_str_has_suffix(pages->pdata[i], ".md")) {
            g_ptr_array_remove_index(pages, i);
        }
    }
    return pages;
}

// Calls `check` with the first group of each match in each page. Gives the number of matches.
static int for_each_match(const char *pattern, void (*check)(const char *page, const char *text)) {
    g_autoptr(GPtrArray) pages = list_pages();
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, NULL);
    int count = 0;
    for (guint i = 0; i < pages->len; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(regex, read_file(pages->pdata[i]), 0, &match);
             g_match_info_matches(match); g_match_info_next(match, NULL), count++) {
            g_autofree char *text = g_match_info_fetch(match, 1);
            check(pages->pdata[i], text);
        }
    }
    return count;
}

// Code that includes a header in quotes is the platformer's.
static void check_code(const char *page, const char *code) {
    static const char *platformer;
    if (g_str_has_suffix(page, "CONTRIBUTING.md")) {
        return; // Its code is for the engine, and has a test of its own.
    }
    const char *folder = format("%s/game", scratch_folder());
    if (!strstr(code, "#include \"")) {
        write_file(folder, "lathe.toml", "format = 1\n");
    } else if (platformer) {
        folder = platformer;
    } else {
        assert_succeeds(lathe("new", platformer = folder, "--template", "platformer"));
    }
    write_file(folder, "scripts/from_the_manual.c", code);
    Run run = lathe("build", folder);
    if (run.status || strstr(run.err, "warning")) {
        fail_msg("code in %s does not build cleanly:\n%s", page, run.err);
    }
}

static void check_link(const char *page, const char *target) {
    g_autofree char *folder = g_path_get_dirname(page);
    if (!g_file_test(format("%s/%s", folder, target), G_FILE_TEST_EXISTS)) {
        fail_msg("%s links to %s, which is missing", page, target);
    }
}

TEST(each_piece_of_c_builds_as_a_script) {
    assert_true(for_each_match("```c\n(.*?)```", check_code) >= 3);
}

TEST(each_link_leads_to_a_file) {
    assert_true(for_each_match("\\]\\(([^):#]+)[)#]", check_link) >= 8);
}

TEST(each_built_in_command_is_named_in_the_consoles_page) {
    const Command *const tables[] = {general_commands, driving_commands, time_commands,
                                     scene_commands, past_commands};
    const char *page = read_file(source_path("docs/live/console.md"));
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        assert_non_null(tables[i]->name);
        for (const Command *row = tables[i]; row->name; row++) {
            if (!g_regex_match_simple(format("`%s[ `]", row->name), page, 0, 0)) {
                fail_msg("docs/live/console.md does not name `%s`", row->name);
            }
        }
    }
}

TEST(the_api_reference_is_what_the_headers_give) {
    assert_succeeds(
        run_program(WORDS("python3", source_path("tools/api_reference.py"), "--check"), false));
}

static void check_name(const char *page, const char *name) {
    if (!g_regex_match_simple(
            format("\\b%s\\b", name),
            format("%s%s", read_file(source_path("docs/reference/api.md")),
                   read_file(source_path("src/runtime/render/glsl/material.glsl"))),
            0, 0)) {
        fail_msg("%s names %s, which the API lacks", page, name);
    }
}

TEST(each_name_of_the_api_that_the_manual_gives_exists) {
    assert_true(for_each_match("`((?:lt_|LT_|Lt)\\w*[^\\W_])[`(]", check_name) >= 50);
}

TEST(the_code_for_contributors_compiles_against_the_sources) {
    g_autoptr(GString) code = g_string_new("#include <lathe.h>\n");
    for (int i = 0; i < count_occurrences(read_file(source_path("CONTRIBUTING.md")), "```c\n");
         i++) {
        g_string_append(code, manual_block("CONTRIBUTING.md", "c", i));
    }
    assert_contains(code->str, "count_panel_new");
    const char *script = "cd \"$0\" && cc -c -Wall -Wextra -Werror -D_GNU_SOURCE -Iinclude -Isrc "
                         "$(pkg-config --cflags libadwaita-1) \"$1\" -o \"$1.o\"";
    const char *file = write_file(scratch_folder(), "all.c", code->str);
    assert_succeeds(run_program(WORDS("sh", "-c", script, source_path("."), file), false));
}

// They use the gallery's assets. A shader's first line gives its path.
TEST(the_scenes_and_shaders_of_the_pages_on_drawing_pass_the_check) {
    const char *folder = format("%s/gallery", scratch_folder());
    assert_succeeds(lathe("new", folder, "--template", "gallery"));
    write_file(folder, "scripts/hurt.c", manual_block("docs/drawing/materials.md", "c", 0));
    int count = 0;
    for (const char *const *name = WORDS("drawing", "materials", "lights", "text", "pictures");
         *name; name++) {
        const char *page = format("docs/drawing/%s.md", *name),
                   *text = read_file(source_path(page));
        for (int i = 0; i < count_occurrences(text, "```xml\n"); i++, count++) {
            write_file(folder, format("scenes/manual%d.xml", count), manual_block(page, "xml", i));
        }
        for (int i = 0; i < count_occurrences(text, "```glsl\n"); i++) {
            const char *shader = manual_block(page, "glsl", i), *path = shader + strlen("// ");
            write_file(folder, format("%.*s", (int)strcspn(path, "\n"), path), shader);
        }
    }
    assert_in_range(count, 5, 100);
    assert_contains(assert_succeeds(lathe("check", folder)).out, "all well");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_api_reference_is_what_the_headers_give),
        cmocka_unit_test(each_name_of_the_api_that_the_manual_gives_exists),
        cmocka_unit_test(each_piece_of_c_builds_as_a_script),
        cmocka_unit_test(each_link_leads_to_a_file),
        cmocka_unit_test(each_built_in_command_is_named_in_the_consoles_page),
        cmocka_unit_test(the_code_for_contributors_compiles_against_the_sources),
        cmocka_unit_test(the_scenes_and_shaders_of_the_pages_on_drawing_pass_the_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
