// new, build and check.
#include "tools/cli/commands.h"

#include "runtime/assets/formats.h"
#include "runtime/base/log.h"
#include "tools/cli/argument_order.h"
#include "tools/export/export.h"
#include "tools/project/check_links.h"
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
    g_autoptr(LiveHost) live = live_host_open(arguments->folder, true);
    if (!live) {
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
static void try_component(const LiveHost *live, const Blueprint *component, const char *path,
                          Problems *warnings) {
    g_autoptr(GString) text = g_string_new("nodes = [{component = ");
    json_add_string(text, component->name);
    g_string_append(text, "}]\n");
    g_autoptr(GBytes) source = g_bytes_new(text->str, text->len);
    DocumentRole role = {.flat_kind = live->project->root_kind};
    SCOPED_PROBLEMS found = {0};
    g_autoptr(Document) scene = document_parse("(an empty scene).json", source, role, &found);
    blueprint_free(scene ? scene_index_compile_document(live->scene_index, scene, &found) : NULL);
    VEC_EACH (found.list, problem) {
        Place place = problem->place;
        g_autofree char *file = place.file ? g_canonicalize_filename(place.file, NULL) : NULL;
        if (!problem->is_error && g_strcmp0(file, component->file) == 0) {
            place.file = text_intern(path);
            problems_warning(warnings, place, "%s", problem->message);
        }
    }
}

static int warnings_logged;

static void count_warning(LtLogLevel level, const char *line G_GNUC_UNUSED) {
    warnings_logged += level == LT_LOG_WARNING;
}

// Problems are gathered file by file, so that one's errors do not count against the next.
static void check_file(const LiveHost *live, const char *path, bool is_component, Problems *all) {
    SceneIndex *scenes = live->scene_index;
    Problems problems = {0};
    Blueprint *blueprint = scene_index_compile(scenes, path, is_component, &problems);
    if (blueprint && !is_component) {
        check_links(scenes, blueprint, &problems);
    } else if (blueprint) {
        try_component(live, blueprint, path, &problems);
    }
    blueprint_free(blueprint);
    problems_move(all, &problems);
}

static void check_assets_of_scripts(const LiveHost *live, Problems *problems) {
    const Project *project = live->project;
    g_autoptr(GPtrArray) files = files_under(listing_absolute(project->folder));
    for (guint i = 0; i < files->len; i++) {
        const char *path = text_intern(project_relative(project, files->pdata[i]));
        LtAsset kind = asset_kind_by_name(path);
        bool is_named = kind && shipping_is_named_in(live->library->program, path);
        const char *fault = is_named ? asset_prepare(path, kind) : NULL;
        if (fault && asset_fault_place(path).line) {
            problems_error(problems, asset_fault_place(path), "the file %s", fault);
        } else if (fault) {
            g_autofree char *file = project_path(project, path);
            problems_warning(problems, (Place){text_intern(file), 1, 1},
                             "a script names this file, which %s", fault);
        }
    }
}

// An export looks at every asset itself, and so goes `without_assets`.
static int check(const LiveHost *live, const Arguments *arguments, bool without_assets) {
    SceneIndex *scenes = live->scene_index;
    Problems problems = {0};
    int count = 0;
    log_set_listener(count_warning);
    scene_index_hold_names(scenes);
    scene_index_check_project(scenes, &problems);
    for (char **file = arguments->files; *file; file++, count++) {
        g_autofree char *in_project = project_path(live->project, *file);
        bool is_here =
            g_file_test(*file, G_FILE_TEST_EXISTS) || !g_file_test(in_project, G_FILE_TEST_EXISTS);
        const char *path = is_here ? *file : in_project;
        const char *modelled = scene_index_scene_of_model(scenes, path);
        path = modelled ? modelled : path;
        check_file(live, path, scene_index_is_component(scenes, path), &problems);
    }
    if (!arguments->files[0]) {
        const char *main_scene = scene_index_check_main_scene(scenes, &problems);
        if (main_scene && !scene_index_is_scene(scenes, main_scene)) {
            check_file(live, main_scene, false, &problems);
            count++;
        }
        for (int components = 0; components < 2; components++) {
            SCOPED_VEC SceneFiles files = scene_index_files(scenes, components);
            VEC_EACH (files, file) {
                check_file(live, file->path, components, &problems);
                count++;
            }
        }
    }
    if (!arguments->files[0] && !without_assets) {
        check_assets_of_scripts(live, &problems);
    }
    if (!arguments->files[0]) {
        argument_order_check(live, &problems);
    }
    scene_index_release_names(scenes);
    int errors = problems_report(&problems);
    if (errors) {
        printf("Checked %d file%s: %d error%s%s.\n", count, count == 1 ? "" : "s", errors,
               errors == 1 ? "" : "s",
               warnings_logged
                   ? lt_intern(", %d warning%s", warnings_logged, warnings_logged == 1 ? "" : "s")
                   : "");
    } else if (warnings_logged) {
        printf("Checked %d file%s: no errors, %d warning%s.\n", count, count == 1 ? "" : "s",
               warnings_logged, warnings_logged == 1 ? "" : "s");
    } else {
        printf("Checked %d file%s: all well.\n", count, count == 1 ? "" : "s");
    }
    return errors ? EXIT_AT_FAULT : 0;
}

int command_check(const Arguments *arguments) {
    g_autoptr(LiveHost) live = live_host_open(arguments->folder, false);
    return live ? check(live, arguments, false) : EXIT_AT_FAULT;
}

int command_export(const Arguments *arguments) {
    ExportOptions options = {arguments->target ? arguments->target : "linux", arguments->out,
                             arguments->replay, arguments->zip, arguments->system_libraries};
    Nearest nearest = {.wanted = options.target};
    for (const char *const *target = export_targets; *target; target++) {
        nearest_offer(&nearest, *target);
    }
    if (!nearest.best || !text_same_name(nearest.best, options.target)) {
        lt_log(LT_LOG_ERROR, "there is no target '%s'; %s", options.target,
               nearest_hint(&nearest, "use linux, windows or web"));
        return EXIT_USAGE;
    }
    g_autofree char *usual = g_build_filename(arguments->folder, "dist", nearest.best, NULL);
    options.out = options.out ? options.out : usual;
    options.target = nearest.best;
    if (!export_has_tools(&options)) {
        return EXIT_AT_FAULT;
    }
    g_autoptr(LiveHost) live = live_host_open(arguments->folder, false);
    bool ok = live && check(live, arguments, true) == 0 && export_game(live, &options);
    return ok ? 0 : EXIT_AT_FAULT;
}
