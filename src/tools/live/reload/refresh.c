// Putting saved scenes, components, assets and settings into the running game.
#include "tools/live/live_host.h"

#include "tools/live/history/game_changes.h"
#include "tools/project/importer.h"
#include "tools/project/listing.h"
#include "tools/scene/tiled/tmx.h"
#include "tools/syntax/syntax.h"

#include <glib/gstdio.h>
#include <string.h>

static const char scenes[] = "scenes"; // The key in `file_errors` of all scenes and components.

static const char *from_project(const Workshop *workshop, const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return text_intern(project_relative(workshop->project, whole));
}

static void tell_saved(Workshop *workshop, const char *path) {
    const char *file = from_project(workshop, path);
    g_autofree char *text = g_strconcat("reloaded ", file, NULL);
    workshop_tell(workshop, (News){NEWS_FILE_RELOADED, text, .file = file});
}

// Takes `errors`, which is NULL once they are mended.
static void set_errors(Workshop *workshop, const char *path, char *errors) {
    if (errors) {
        g_hash_table_insert(workshop->file_errors, (char *)path, errors);
        workshop_tell(workshop,
                      (News){NEWS_FILE_REFUSED, errors, .file = path == scenes ? NULL : path});
    } else {
        g_hash_table_remove(workshop->file_errors, path);
    }
}

// False if a hook crashed.
static bool patch_scenes(Workshop *workshop, Problems *errors) {
    ScenePatches patches = scene_patches_find(workshop->shelf, errors);
    bool ok = !patches.count || workshop_apply(workshop, game_change_of_patches(&patches));
    for (uint32_t i = 0; !ok && i < patches.count; i++) {
        shelf_go_back(workshop->shelf, patches.items[i].old,
                      "a hook crashed on what was saved; mend the script or the file");
    }
    vec_free(patches);
    return ok;
}

char *workshop_refresh_files(Workshop *workshop) {
    Problems errors = {0};
    shelf_look_again(workshop->shelf);
    if (!patch_scenes(workshop, &errors)) {
        set_errors(workshop, scenes, shelf_errors(workshop->shelf, world->scene));
    }
    return errors.errors ? problems_take_text(&errors) : NULL;
}

// True if it took any of those files, or one that was waiting for something else.
static bool refresh_scenes(Workshop *workshop, const GPtrArray *saved) {
    Problems kept_by_shelf = {0};
    shelf_read_saved(workshop->shelf);
    bool ok = patch_scenes(workshop, &kept_by_shelf), took = false, refused = false;
    problems_free(&kept_by_shelf);
    for (guint i = 0; saved && i < saved->len; i++) {
        if (shelf_state_of(workshop->shelf, saved->pdata[i]) == FILE_TAKEN) {
            tell_saved(workshop, saved->pdata[i]);
            took = true;
        } else {
            refused = true;
        }
    }
    const char *before = g_hash_table_lookup(workshop->file_errors, scenes);
    g_autofree char *errors = shelf_errors(workshop->shelf, world->scene);
    if (before && !errors && !took) {
        tell_saved(workshop, world->scene->file);
        took = true;
    }
    if (refused || g_strcmp0(before, errors) != 0) {
        set_errors(workshop, scenes, g_steal_pointer(&errors));
    }
    return ok && took;
}

void workshop_refresh_scenes(Workshop *workshop) {
    refresh_scenes(workshop, NULL);
}

static bool refresh_project(Workshop *workshop, const char *path) {
    Problems problems = {0};
    GStatBuf info;
    if (g_stat(path, &info) == 0 && info.st_size == 0) {
        problems_error(&problems, (Place){.file = path}, "the file is empty; save it again");
    }
    g_autoptr(Project) now =
        problems.errors ? NULL : project_open(workshop->project->folder, &problems);
    set_errors(workshop, path, now ? NULL : problems_take_text(&problems));
    problems_report(&problems);
    if (now) {
        Project before = *workshop->project;
        *workshop->project = *now;
        *now = before;
        settings_use(workshop->project->settings);
        guard_open(workshop->project->hook_timeout);
        shelf_forget(workshop->shelf);
        builder_set_table(workshop->builder, &workshop->project->build);
        if (workshop->watcher) {
            watcher_look_again(workshop->watcher);
        }
        tell_saved(workshop, path);
    }
    return now != NULL;
}

typedef struct {
    Workshop *workshop;
    bool took;
} AssetRefresh;

static void note_reload(void *user, const char *path, const char *fault) {
    AssetRefresh *refresh = user;
    refresh->took |= !fault;
    if (!file_stamp(path) && listing_is_model(path) &&
        g_str_has_prefix(from_project(refresh->workshop, path), SCENE_MODELS "/")) {
        fault = NULL; // Its scene does without it, and says so.
    }
    set_errors(refresh->workshop, path,
               fault ? g_strdup_printf("%s:1:1: error: the file %s", path, fault) : NULL);
    if (fault && !file_stamp(path)) { // It may have been renamed, and then nothing would mend this.
        set_errors(refresh->workshop, path, NULL);
    }
}

static bool refresh_asset(Workshop *workshop, const char *path) {
    AssetRefresh refresh = {workshop, false};
    asset_reload(path, note_reload, &refresh);
    if (refresh.took) {
        tell_saved(workshop, path);
    }
    return refresh.took;
}

static void watch_file(void *watch, const char *path, uint64_t stamp) {
    file_watch_add(watch, path, stamp);
}

static void free_old_blueprints(Workshop *workshop) {
    uint64_t files_read = shelf_files_read(workshop->shelf);
    if (files_read != workshop->files_read && !workshop_is_adapted(workshop)) {
        g_autoptr(GHashTable) in_use = g_hash_table_new(NULL, NULL);
        history_list_blueprints(workshop->history, in_use);
        shelf_free_unused(workshop->shelf, in_use);
        workshop->files_read = files_read;
    }
}

void workshop_take_files(Workshop *workshop) {
    free_old_blueprints(workshop);
    FileWatch *watch = workshop->file_watch;
    if (!watch || !file_watch_is_due(watch)) {
        return;
    }
    g_autofree char *settings_path = project_path(workshop->project, "lathe.toml");
    file_watch_add(watch, text_intern(settings_path), workshop->project->stamp);
    assets_list_files(watch_file, watch);
    shelf_list_files(workshop->shelf, watch_file, watch);
    g_autoptr(GPtrArray) saved = g_ptr_array_new();
    file_watch_look(watch, importer_prepare, saved);
    bool is_waiting = g_hash_table_contains(workshop->file_errors, scenes);
    if (!saved->len && !(is_waiting && shelf_has_new_names(workshop->shelf))) {
        return;
    }
    g_autoptr(GPtrArray) documents = g_ptr_array_new();
    g_autofree char *fault = g_steal_pointer(&workshop->fault);
    bool took = false;
    for (guint i = 0; i < saved->len; i++) {
        const char *path = saved->pdata[i];
        Spelling spelling = SPELLING_XML;
        if (strcmp(path, settings_path) == 0) {
            took |= refresh_project(workshop, path);
        } else if (!syntax_spelling_of(path, &spelling) && !tmx_is_file(path)) {
            took |= refresh_asset(workshop, path);
        } else if (shelf_state_of(workshop->shelf, path) != FILE_TAKEN) { // As by the console.
            g_ptr_array_add(documents, (char *)path);
        }
    }
    took |= refresh_scenes(workshop, documents);
    if (!workshop->fault && took) { // The cause of a crash may have been in the file.
        workshop_clear_fault(workshop);
        if (world->awaiting_setup.count) {
            workshop_settle(workshop);
        }
    } else if (!workshop->fault) {
        workshop->fault = g_steal_pointer(&fault);
    }
    if (!workshop_is_adapted(workshop) && world->step == history_last(workshop->history)) {
        history_add_keyframe(workshop->history, workshop->library); // Steps may go otherwise now.
    }
}
