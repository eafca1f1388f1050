// new, build and check.
#include "cli/commands.h"

#include "cli/check_doors.h"
#include "core/log.h"
#include "live/workshop.h"
#include "project/template.h"

#include <stdio.h>

int command_new(const Arguments *arguments) {
    const char *template = arguments->template ? arguments->template : "empty";
    if (!template_exists(template)) {
        lt_log(LT_LOG_ERROR,
               "there is no template '%s'; use empty, platformer, rpg or the name of another example",
               template);
        return EXIT_USAGE;
    }
    Problems problems = {0};
    if (template_copy(template, arguments->folder, &problems)) {
        g_autofree char *quoted = g_shell_quote(arguments->folder);
        printf("Made a project. Play it with: lathe run %s%s\n",
               arguments->folder[0] == '-' ? "-- " : "", quoted);
    }
    return problems_report(&problems) ? EXIT_AT_FAULT : 0;
}

int command_build(const Arguments *arguments) {
    g_autoptr(Workshop) workshop = workshop_open(arguments->folder, true);
    if (!workshop) {
        return EXIT_AT_FAULT;
    }
    int counts[2] = {0};
    VEC_EACH (types->ordered, type) {
        counts[(*type)->is_script] += !(*type)->built_in;
    }
    printf("Built %d node type%s and %d script%s.\n", counts[0], counts[0] == 1 ? "" : "s",
           counts[1], counts[1] == 1 ? "" : "s");
    return 0;
}

// Problems are gathered file by file, so that one's errors do not count against the next.
static void check_file(Shelf *shelf, const char *path, bool is_component, Problems *all) {
    Problems problems = {0};
    Blueprint *blueprint = shelf_compile(shelf, path, is_component, &problems);
    if (blueprint && !is_component) {
        check_doors(shelf, blueprint, &problems);
    }
    blueprint_free(blueprint);
    problems_move(all, &problems);
}

int command_check(const Arguments *arguments) {
    g_autoptr(Workshop) workshop = workshop_open(arguments->folder, false);
    if (!workshop) {
        return EXIT_AT_FAULT;
    }
    Shelf *shelf = workshop->shelf;
    Problems problems = {0};
    int count = 0;
    shelf_check_project(shelf, &problems);
    for (char **file = arguments->files; *file; file++, count++) {
        g_autofree char *in_project = project_path(workshop->project, *file);
        bool is_here =
            g_file_test(*file, G_FILE_TEST_EXISTS) || !g_file_test(in_project, G_FILE_TEST_EXISTS);
        const char *path = is_here ? *file : in_project;
        const char *modelled = shelf_scene_of_model(shelf, path);
        path = modelled ? modelled : path;
        check_file(shelf, path, shelf_is_component(shelf, path), &problems);
    }
    if (!arguments->files[0]) {
        const char *main_scene = shelf_check_main_scene(shelf, &problems);
        if (main_scene && !shelf_is_scene(shelf, main_scene)) {
            check_file(shelf, main_scene, false, &problems);
            count++;
        }
        for (int components = 0; components < 2; components++) {
            ShelfFiles files = shelf_files(shelf, components);
            VEC_EACH (files, file) {
                check_file(shelf, file->path, components, &problems);
                count++;
            }
            vec_free(files);
        }
    }
    int errors = problems_report(&problems);
    if (errors) {
        printf("Checked %d file%s: %d error%s.\n", count, count == 1 ? "" : "s", errors,
               errors == 1 ? "" : "s");
    } else {
        printf("Checked %d file%s: all well.\n", count, count == 1 ? "" : "s");
    }
    return errors ? EXIT_AT_FAULT : 0;
}
