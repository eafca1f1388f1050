// Putting saved scenes, components, assets and settings into the running game.
#include "tools/live/live_host.h"

#include "tools/live/history/game_changes.h"
#include "tools/project/imports/imports.h"
#include "tools/project/listing.h"
#include "tools/scene/tiled/tmx.h"

#include <glib/gstdio.h>
#include <string.h>

static const char scenes[] = "scenes"; // The key in `file_errors` of all scenes and components.

static const char *from_project(const LiveHost *live, const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return text_intern(project_relative(live->project, whole));
}

static void tell_saved(LiveHost *live, const char *path) {
    const char *file = from_project(live, path);
    g_autofree char *text = g_strconcat("reloaded ", file, NULL);
    live_host_notify(live, (LiveEvent){LIVE_FILE_RELOADED, text, .file = file});
}

// Takes `errors`, which is NULL once they are mended.
static void set_errors(LiveHost *live, const char *path, char *errors) {
    if (errors) {
        g_hash_table_insert(live->file_errors, (char *)path, errors);
        live_host_notify(
            live, (LiveEvent){LIVE_FILE_REFUSED, errors, .file = path == scenes ? NULL : path});
    } else {
        g_hash_table_remove(live->file_errors, path);
    }
}

// False if a hook crashed.
static bool patch_scenes(LiveHost *live, Problems *errors) {
    SCOPED_VEC ScenePatches patches = scene_patches_find(live->scene_index, errors);
    bool ok = !patches.count || live_host_apply(live, game_change_of_patches(&patches));
    for (uint32_t i = 0; !ok && i < patches.count; i++) {
        scene_index_go_back(live->scene_index, patches.items[i].old,
                            "a hook crashed on what was saved; mend the script or the file");
    }
    return ok;
}

char *live_host_refresh_files(LiveHost *live) {
    Problems errors = {0};
    scene_index_look_again(live->scene_index);
    if (!patch_scenes(live, &errors)) {
        set_errors(live, scenes, scene_index_errors(live->scene_index, world->scene));
    }
    return errors.errors ? problems_take_text(&errors) : NULL;
}

// True if it took any of those files, or one that was waiting for something else.
static bool refresh_scenes(LiveHost *live, const GPtrArray *saved) {
    SCOPED_PROBLEMS kept_by_scene_index = {0};
    scene_index_read_saved(live->scene_index);
    bool ok = patch_scenes(live, &kept_by_scene_index), took = false, refused = false;
    for (guint i = 0; saved && i < saved->len; i++) {
        if (scene_index_state_of(live->scene_index, saved->pdata[i]) == FILE_TAKEN) {
            tell_saved(live, saved->pdata[i]);
            took = true;
        } else {
            refused = true;
        }
    }
    const char *before = g_hash_table_lookup(live->file_errors, scenes);
    g_autofree char *errors = scene_index_errors(live->scene_index, world->scene);
    if (before && !errors && !took) {
        tell_saved(live, world->scene->file);
        took = true;
    }
    if (refused || g_strcmp0(before, errors) != 0) {
        set_errors(live, scenes, g_steal_pointer(&errors));
    }
    return ok && took;
}

void live_host_refresh_scenes(LiveHost *live) {
    refresh_scenes(live, NULL);
}

static bool refresh_project(LiveHost *live, const char *path) {
    Problems problems = {0};
    GStatBuf info;
    if (g_stat(path, &info) == 0 && info.st_size == 0) {
        problems_error(&problems, (Place){.file = path}, "the file is empty; save it again");
    }
    g_autoptr(Project) now =
        problems.errors ? NULL : project_open(live->project->folder, &problems);
    set_errors(live, path, now ? NULL : problems_take_text(&problems));
    problems_report(&problems);
    if (now) {
        Project before = *live->project;
        *live->project = *now;
        *now = before;
        settings_use(live->project->settings);
        guard_open(live->project->settings.hook_timeout);
        scene_index_forget(live->scene_index);
        builder_set_table(live->builder, &live->project->build);
        if (live->background_build) {
            background_build_look_again(live->background_build);
        }
        tell_saved(live, path);
    }
    return now != NULL;
}

typedef struct {
    LiveHost *live;
    bool took;
} AssetRefresh;

static void note_reload(void *user, Place place, const char *fault) {
    AssetRefresh *refresh = user;
    const char *path = place.file;
    refresh->took |= !fault;
    if (!file_stamp(path) && listing_is_model(path) &&
        g_str_has_prefix(from_project(refresh->live, path), SCENE_MODELS "/")) {
        fault = NULL; // Its scene does without it, and says so.
    }
    set_errors(refresh->live, path,
               fault
                   ? g_strdup_printf("%s:%d:1: error: the file %s", path, MAX(place.line, 1), fault)
                   : NULL);
    if (fault && !file_stamp(path)) { // It may have been renamed, and then nothing would mend this.
        set_errors(refresh->live, path, NULL);
    }
}

static bool refresh_asset(LiveHost *live, const char *path) {
    AssetRefresh refresh = {live, false};
    asset_reload(path, note_reload, &refresh);
    if (refresh.took) {
        tell_saved(live, path);
    }
    return refresh.took;
}

static void watch_file(void *watch, const char *path, uint64_t stamp) {
    file_poll_add(watch, path, stamp);
}

static void free_old_blueprints(LiveHost *live) {
    uint64_t files_read = scene_index_files_read(live->scene_index);
    if (files_read != live->files_read && !live_host_is_adapted(live)) {
        g_autoptr(GHashTable) in_use = g_hash_table_new(NULL, NULL);
        history_list_blueprints(live->history, in_use);
        scene_index_free_unused(live->scene_index, in_use);
        live->files_read = files_read;
    }
}

void live_host_take_files(LiveHost *live) {
    free_old_blueprints(live);
    FilePoll *watch = live->file_poll;
    if (!watch || !file_poll_is_due(watch)) {
        return;
    }
    g_autofree char *settings_path = project_path(live->project, "lathe.toml");
    file_poll_add(watch, text_intern(settings_path), live->project->stamp);
    g_autofree char *translations = project_path(live->project, TRANSLATIONS);
    file_poll_add(watch, text_intern(translations), live->project->translations_stamp);
    assets_list_files(watch_file, watch);
    scene_index_list_files(live->scene_index, watch_file, watch);
    g_autoptr(GPtrArray) saved = g_ptr_array_new();
    file_poll_look(watch, imports_prepare, saved);
    bool is_waiting = g_hash_table_contains(live->file_errors, scenes);
    if (!saved->len && !(is_waiting && scene_index_has_new_names(live->scene_index))) {
        return;
    }
    g_autoptr(GPtrArray) documents = g_ptr_array_new();
    g_autofree char *fault = g_steal_pointer(&live->fault);
    bool took = false;
    for (guint i = 0; i < saved->len; i++) {
        const char *path = saved->pdata[i];
        Language language = LANGUAGE_XML;
        if (strcmp(path, settings_path) == 0) {
            took |= refresh_project(live, path);
        } else if (strcmp(path, translations) == 0) {
            project_list_languages(live->project);
            settings_use(live->project->settings);
        } else if (!syntax_language_of(path, &language) && !tmx_is_file(path)) {
            took |= refresh_asset(live, path);
        } else if (scene_index_state_of(live->scene_index, path) !=
                   FILE_TAKEN) { // As by the console.
            g_ptr_array_add(documents, (char *)path);
        }
    }
    took |= refresh_scenes(live, documents);
    if (!live->fault && took) { // The cause of a crash may have been in the file.
        live_host_clear_fault(live);
        if (world->awaiting_setup.count) {
            live_host_apply_pending(live);
        }
    } else if (!live->fault) {
        live->fault = g_steal_pointer(&fault);
    }
    if (!live_host_is_adapted(live) && world->step == history_last(live->history)) {
        history_add_keyframe(live->history, live->library); // Steps may go otherwise now.
    }
}
