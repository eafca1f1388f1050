// new, build and check.
#include "tools/cli/commands.h"

#include "runtime/assets/assets.h"
#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "tools/cli/check_links.h"
#include "tools/export/export.h"
#include "tools/live/live_host.h"
#include "tools/project/files.h"
#include "tools/project/listing.h"
#include "tools/project/shipping.h"
#include "tools/project/template.h"
#include "tools/syntax/json_writer.h"

#include <stdio.h>

int command_new(const Arguments *arguments) {
    const char *template = arguments->template ? arguments->template : "empty";
    g_auto(GStrv) names = template_names();
    if (!g_strv_contains((const char **)names, template)) {
        Nearest nearest = {.wanted = template};
        for (char **name = names; *name; name++) {
            nearest_offer(&nearest, *name);
        }
        g_autofree char *all = g_strjoinv(", ", names);
        lt_log(
            LT_LOG_ERROR, "there is no template '%s'; %s", template,
            nearest_hint(&nearest, *all ? lt_intern("use one of %s", all) : "install Lathe again"));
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
    VEC_EACH (types_current()->ordered, type) {
        counts[(*type)->is_script] += !(*type)->built_in;
    }
    printf("Built %d node type%s and %d script%s.\n", counts[0], counts[0] == 1 ? "" : "s",
           counts[1], counts[1] == 1 ? "" : "s");
    return 0;
}

// `validate` hooks may rely on a scene's root, so a component is tried in an empty scene. Its
// errors there may be of a place that it will never have, so only warnings about its own file are
// kept.
static void try_component(const Workshop *workshop, const Blueprint *component, const char *path,
                          Problems *warnings) {
    g_autoptr(GString) text = g_string_new("nodes = [{component = ");
    json_add_string(text, component->name);
    g_string_append(text, "}]\n");
    g_autoptr(GBytes) source = g_bytes_new(text->str, text->len);
    DocumentRole role = {.flat_kind = workshop->project->root_kind};
    Problems found = {0};
    g_autoptr(Document) scene = document_parse("(an empty scene).json", source, role, &found);
    blueprint_free(scene ? shelf_compile_document(workshop->shelf, scene, &found) : NULL);
    VEC_EACH (found.list, problem) {
        Place place = problem->place;
        g_autofree char *file = place.file ? g_canonicalize_filename(place.file, NULL) : NULL;
        if (!problem->is_error && g_strcmp0(file, component->file) == 0) {
            place.file = text_intern(path);
            problems_warning(warnings, place, "%s", problem->message);
        }
    }
    problems_free(&found);
}

static int warnings_logged;

static void count_warning(LtLogLevel level, const char *line G_GNUC_UNUSED) {
    warnings_logged += level == LT_LOG_WARNING;
}

// Problems are gathered file by file, so that one's errors do not count against the next.
static void check_file(const Workshop *workshop, const char *path, bool is_component,
                       Problems *all) {
    Shelf *shelf = workshop->shelf;
    Problems problems = {0};
    Blueprint *blueprint = shelf_compile(shelf, path, is_component, &problems);
    if (blueprint && !is_component) {
        check_links(shelf, blueprint, &problems);
    } else if (blueprint) {
        try_component(workshop, blueprint, path, &problems);
    }
    blueprint_free(blueprint);
    problems_move(all, &problems);
}

static void check_assets_of_scripts(const Workshop *workshop, Problems *problems) {
    const Project *project = workshop->project;
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    files_list(listing_absolute(project->folder), files, NULL);
    for (guint i = 0; i < files->len; i++) {
        const char *path = text_intern(project_relative(project, files->pdata[i]));
        LtAsset kind = listing_asset_kind(path);
        bool is_named = kind && shipping_is_named_in(workshop->library->program, path);
        const char *fault = is_named ? asset_prepare(path, kind) : NULL;
        if (fault) {
            g_autofree char *file = project_path(project, path);
            problems_warning(problems, (Place){text_intern(file), 1, 1},
                             "a script names this file, which %s", fault);
        }
    }
}

// An export looks at every asset itself, and so goes `without_assets`.
static int check(const Workshop *workshop, const Arguments *arguments, bool without_assets) {
    Shelf *shelf = workshop->shelf;
    Problems problems = {0};
    int count = 0;
    log_set_listener(count_warning);
    shelf_hold_names(shelf);
    shelf_check_project(shelf, &problems);
    for (char **file = arguments->files; *file; file++, count++) {
        g_autofree char *in_project = project_path(workshop->project, *file);
        bool is_here =
            g_file_test(*file, G_FILE_TEST_EXISTS) || !g_file_test(in_project, G_FILE_TEST_EXISTS);
        const char *path = is_here ? *file : in_project;
        const char *modelled = shelf_scene_of_model(shelf, path);
        path = modelled ? modelled : path;
        check_file(workshop, path, shelf_is_component(shelf, path), &problems);
    }
    if (!arguments->files[0]) {
        const char *main_scene = shelf_check_main_scene(shelf, &problems);
        if (main_scene && !shelf_is_scene(shelf, main_scene)) {
            check_file(workshop, main_scene, false, &problems);
            count++;
        }
        for (int components = 0; components < 2; components++) {
            ShelfFiles files = shelf_files(shelf, components);
            VEC_EACH (files, file) {
                check_file(workshop, file->path, components, &problems);
                count++;
            }
            vec_free(files);
        }
    }
    if (!arguments->files[0] && !without_assets) {
        check_assets_of_scripts(workshop, &problems);
    }
    shelf_release_names(shelf);
    int errors = problems_report(&problems);
    if (errors) {
        printf("Checked %d file%s: %d error%s.\n", count, count == 1 ? "" : "s", errors,
               errors == 1 ? "" : "s");
    } else if (warnings_logged) {
        printf("Checked %d file%s: no errors, %d warning%s.\n", count, count == 1 ? "" : "s",
               warnings_logged, warnings_logged == 1 ? "" : "s");
    } else {
        printf("Checked %d file%s: all well.\n", count, count == 1 ? "" : "s");
    }
    return errors ? EXIT_AT_FAULT : 0;
}

int command_check(const Arguments *arguments) {
    g_autoptr(Workshop) workshop = workshop_open(arguments->folder, false);
    return workshop ? check(workshop, arguments, false) : EXIT_AT_FAULT;
}

int command_export(const Arguments *arguments) {
    ExportOptions options = {arguments->target ? arguments->target : "linux", arguments->out,
                             arguments->replay};
    Nearest nearest = {.wanted = options.target};
    for (const char *const *target = export_targets; *target; target++) {
        nearest_offer(&nearest, *target);
    }
    if (!nearest.best || !text_same_name(nearest.best, options.target)) {
        lt_log(LT_LOG_ERROR, "there is no target '%s'; %s", options.target,
               nearest_hint(&nearest, "use linux or web"));
        return EXIT_USAGE;
    }
    g_autofree char *usual = g_build_filename(arguments->folder, "dist", nearest.best, NULL);
    options.out = options.out ? options.out : usual;
    options.target = nearest.best;
    if (!export_has_tools(options.target)) {
        return EXIT_AT_FAULT;
    }
    g_autoptr(Workshop) workshop = workshop_open(arguments->folder, false);
    bool ok = workshop && check(workshop, arguments, true) == 0 && export_game(workshop, &options);
    return ok ? 0 : EXIT_AT_FAULT;
}
