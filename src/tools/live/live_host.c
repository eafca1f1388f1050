#include "tools/live/live_host.h"

#include "runtime/base/log.h"
#include "tools/live/guard/script_heap.h"
#include "tools/live/history/recording.h"
#include "tools/live/libc/save_sandbox.h"
#include "tools/live/libc/script_assets.h"
#include "tools/live/libc/script_files.h"
#include "tools/live/services.h"
#include "tools/project/files.h"
#include "tools/project/listing.h"
#include "tools/project/shipping.h"

#include <string.h>

static bool build_first(LiveHost *live, bool write_compile_commands) {
    Build build = {.outdated = true};
    while (build.outdated) {
        build_free(&build);
        build = builder_build(live->builder, (BuildOptions){.show_progress = true});
    }
    if (build.output->len) {
        log_line(build.ok ? LT_LOG_WARNING : LT_LOG_ERROR, "%s", g_strchomp(build.output->str));
    }
    g_autoptr(GError) error = NULL;
    // An editor needs these most when the code is broken.
    if (write_compile_commands && !builder_write_commands(live->builder, &error)) {
        lt_log(LT_LOG_WARNING, "compile_commands.json is not up to date: %s", error->message);
    }
    if (build.ok) {
        Problems problems = {0};
        live->library = library_load(&build, NULL, &problems);
        problems_report(&problems);
    } else {
        lt_log(LT_LOG_ERROR, "the scripts did not build");
    }
    build_free(&build);
    return live->library != NULL;
}

LiveHost *live_host_open(const char *folder, bool write_compile_commands) {
    g_autoptr(LiveHost) live = g_new0(LiveHost, 1);
    Problems problems = {0};
    live->file_errors = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    live->project = project_open(folder, &problems);
    if (problems_report(&problems)) {
        return NULL;
    }
    state_reset(NULL);
    script_memory_claim_thread();
    assets_open(folder);
    script_assets_open(live->project);
    settings_use(live->project->settings);
    live->scene_index = scene_index_open(live->project);
    services_hand_over(live);
    guard_open(live->project->settings.hook_timeout);
    live->builder = builder_new(folder);
    builder_set_table(live->builder, &live->project->build);
    if (!build_first(live, write_compile_commands)) {
        return NULL;
    }
    library_activate(live->library);
    live->history = history_new();
    return g_steal_pointer(&live);
}

// A sound that must be imported is slow to load, so that is not left to the step that plays it.
static void load_imported_sounds(const LiveHost *live) {
    g_autofree char *folder = project_path(live->project, "assets");
    g_autoptr(GPtrArray) files = files_under(listing_absolute(folder));
    for (guint i = 0; i < files->len; i++) {
        const char *path = project_relative(live->project, files->pdata[i]);
        if (g_regex_match_simple("\\.(mp3|flac|opus|aiff?)$", path, G_REGEX_CASELESS | G_REGEX_RAW,
                                 0) &&
            shipping_is_named_in(live->library->program, path)) {
            asset_sound(path);
        }
    }
}

bool live_host_start_game(LiveHost *live, const char *scene) {
    Problems problems = {0};
    scene_index_check_project(live->scene_index, &problems);
    if (!scene) {
        scene_index_check_main_scene(live->scene_index, &problems);
    }
    if (problems_report(&problems)) {
        return false;
    }
    // A file on the command line is taken from the current folder before the project's.
    g_autofree char *file =
        scene && g_file_test(scene, G_FILE_TEST_IS_REGULAR) && strchr(scene, '.')
            ? g_canonicalize_filename(scene, NULL)
            : NULL;
    const char *wanted = file ? file : scene ? scene : live->project->main_scene;
    const Blueprint *blueprint = blueprint_of_scene(wanted, NULL, true);
    if (blueprint) {
        load_imported_sounds(live);
        live_host_begin(live, blueprint);
    }
    return blueprint != NULL;
}

static void run_exit_functions(void *program) {
    externals_run_exit_functions();
    SCOPED_VEC Constructors destructors = program_constructors(program, true);
    VEC_EACH (destructors, destructor) {
        destructor->run();
    }
    script_files_flush();
}

void live_host_close(LiveHost *live) {
    if (live) {
        background_build_stop(live->background_build);
        file_poll_free(live->file_poll);
        replay_free(live->replay);
        live_host_stop_looping(live);
        vec_free(live->ahead);
        frame_free(&live->spare_frame);
        g_clear_pointer(&live->optimised, finished_build_free);
        g_auto(Fault) fault = {0};
        if (live->library &&
            !guard_run(live->library, run_exit_functions, live->library->program, &fault)) {
            log_line(LT_LOG_ERROR, "%s", fault.text);
        }
        game_end();
        guard_close();

        script_assets_open(NULL);
        game_change_free(&live->newer_scenes);
        history_free(live->history);
        save_sandbox_close();
        g_hash_table_unref(live->file_errors);
        g_free(live->build_errors);
        g_free(live->fault);
        scene_index_free(live->scene_index);
        library_activate(NULL);
        library_unref(live->library);
        builder_free(live->builder);
        project_free(live->project);
        settings_use((Settings){0});
        host_use((Host){.script_heap = &script_heap}); // Its blocks may yet be freed.
        g_free(live->quick_warnings);
        g_free(live);
    }
}
