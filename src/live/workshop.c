#include "live/workshop.h"

#include "core/heap.h"
#include "core/log.h"
#include "core/script_memory.h"
#include "live/scene_patch.h"

#include <string.h>

static bool build_first(Workshop *workshop, bool write_compile_commands) {
    Build build = {.outdated = true};
    while (build.outdated) {
        build_free(&build);
        build = builder_build(workshop->builder, true);
    }
    if (build.output->len) {
        log_line(build.ok ? LT_LOG_WARNING : LT_LOG_ERROR, "%s", g_strchomp(build.output->str));
    }
    g_autoptr(GError) error = NULL;
    // An editor needs these most when the code is broken.
    if (write_compile_commands && !builder_write_commands(workshop->builder, &error)) {
        lt_log(LT_LOG_ERROR, "%s; make the project's folder writable", error->message);
    } else if (build.ok) {
        Problems problems = {0};
        g_autofree char *path = g_steal_pointer(&build.library);
        workshop->library = library_load(path, debug_info_read(path), &problems);
        problems_report(&problems);
    } else {
        lt_log(LT_LOG_ERROR, "the scripts did not build");
    }
    build_free(&build);
    return workshop->library != NULL;
}

Workshop *workshop_open(const char *folder, bool write_compile_commands) {
    g_autoptr(Workshop) workshop = g_new0(Workshop, 1);
    Problems problems = {0};
    workshop->project = project_open(folder, &problems);
    if (problems_report(&problems)) {
        return NULL;
    }
    heap_reset();
    script_memory_claim_thread();
    assets_open(folder);
    settings = workshop->project->settings;
    workshop->builder = builder_new(folder);
    if (!build_first(workshop, write_compile_commands)) {
        return NULL;
    }
    types = workshop->library->types;
    workshop->shelf = shelf_open(workshop->project);
    return g_steal_pointer(&workshop);
}

bool workshop_start_game(Workshop *workshop, const char *scene) {
    Problems problems = {0};
    shelf_check_project(workshop->shelf, &problems);
    if (!scene) {
        shelf_check_main_scene(workshop->shelf, &problems);
    }
    if (problems_report(&problems)) {
        return false;
    }
    // A file on the command line is taken from the current folder before the project's.
    g_autofree char *file =
        scene && g_file_test(scene, G_FILE_TEST_IS_REGULAR) && strchr(scene, '.')
            ? g_canonicalize_filename(scene, NULL)
            : NULL;
    const char *wanted = file ? file : scene ? scene : workshop->project->main_scene;
    game_begin();
    const Blueprint *blueprint = blueprint_of_scene(wanted, NULL, true);
    if (blueprint) {
        game_enter_scene(blueprint);
    }
    return blueprint != NULL;
}

void workshop_step(Workshop *workshop G_GNUC_UNUSED, const InputFrame *input) {
    game_step(input);
}

void workshop_draw(Workshop *workshop G_GNUC_UNUSED, Frame *frame, const FrameStyle *style) {
    game_draw(frame, style);
}

void workshop_change(Workshop *workshop G_GNUC_UNUSED, void (*change)(void *user), void *user) {
    change(user);
    game_settle();
}

static void enter_scene(void *scene) {
    game_enter_scene(scene);
}

char *workshop_load_scene(Workshop *workshop, const char *scene) {
    Problems errors = {0};
    const Blueprint *blueprint = shelf_scene(workshop->shelf, scene, world->scene, true, &errors);
    if (blueprint) {
        workshop_change(workshop, enter_scene, (void *)blueprint);
        return NULL;
    }
    char *text = problems_take_text(&errors);
    const char *plain = text + (g_str_has_prefix(text, "error: there is ") ? 16 : 0);
    return memmove(text, plain, strlen(plain) + 1);
}

char *workshop_refresh_files(Workshop *workshop) {
    Problems errors = {0};
    shelf_look_again(workshop->shelf);
    ScenePatches patches = scene_patches_find(workshop->shelf, &errors);
    if (patches.count) {
        workshop_change(workshop, scene_patches_apply, &patches);
    }
    vec_free(patches);
    return errors.errors ? problems_take_text(&errors) : NULL;
}

void workshop_close(Workshop *workshop) {
    if (workshop) {
        watcher_stop(workshop->watcher);
        game_end();
        shelf_free(workshop->shelf);
        library_free(workshop->library);
        builder_free(workshop->builder);
        project_free(workshop->project);
        types = NULL;
        settings = (Settings){0};
        g_free(workshop->refusal);
        g_free(workshop);
    }
}
