// Putting saved scenes, components, assets and settings into the running game.
#include "live/workshop.h"

#include "document/syntax.h"
#include "live/scene_patch.h"

#include <glib/gstdio.h>
#include <string.h>

static void tell_saved(Workshop *workshop, const char *path) {
    g_autofree char *name = g_path_get_basename(path), *text = g_strconcat("reloaded ", name, NULL);
    workshop_tell(workshop, (News){NEWS_FILE_RELOADED, text, .file = path});
}

// Takes `errors`, which is NULL once they are mended.
static void set_errors(Workshop *workshop, const char *path, char *errors) {
    if (errors) {
        g_hash_table_insert(workshop->file_errors, (char *)path, errors);
        workshop_tell(workshop, (News){NEWS_FILE_REFUSED, errors, .file = path});
    } else {
        g_hash_table_remove(workshop->file_errors, path);
    }
}

char *workshop_refresh_files(Workshop *workshop) {
    Problems errors = {0};
    shelf_look_again(workshop->shelf);
    ScenePatches patches = scene_patches_find(workshop->shelf, &errors);
    if (patches.count && workshop_change(workshop, scene_patches_apply, &patches)) {
        VEC_EACH (patches, patch) {
            if (scene_patch_is_news(patch)) {
                tell_saved(workshop, patch->now->file);
            }
        }
    }
    vec_free(patches);
    return errors.errors ? problems_take_text(&errors) : NULL;
}

void workshop_refresh_scenes(Workshop *workshop) {
    const char *key = text_intern("scenes");
    char *errors = workshop_refresh_files(workshop);
    if (errors || !scene_patches_are_blocked(workshop->shelf)) {
        set_errors(workshop, key, errors);
    }
}

static void refresh_project(Workshop *workshop, const char *path) {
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
        settings = workshop->project->settings;
        guard_open(workshop->project->folder, workshop->project->hook_timeout);
        shelf_forget(workshop->shelf);
        tell_saved(workshop, path);
    }
}

static void refresh_asset(Workshop *workshop, const char *path) {
    const char *fault = asset_reload(path);
    set_errors(workshop, path,
               fault ? g_strdup_printf("%s:1:1: error: the file %s", path, fault) : NULL);
    if (!fault) {
        tell_saved(workshop, path);
    }
}

static void watch_file(void *watch, const char *path, uint64_t stamp) {
    file_watch_add(watch, path, stamp);
}

void workshop_take_files(Workshop *workshop) {
    FileWatch *watch = workshop->file_watch;
    if (!watch || !file_watch_is_due(watch)) {
        return;
    }
    g_autofree char *settings_path = project_path(workshop->project, "lathe.toml");
    file_watch_add(watch, text_intern(settings_path), workshop->project->stamp);
    assets_list_files(watch_file, watch);
    shelf_list_files(workshop->shelf, watch_file, watch);
    g_autoptr(GPtrArray) saved = g_ptr_array_new();
    file_watch_look(watch, saved);
    for (guint i = 0; i < saved->len; i++) {
        const char *path = saved->pdata[i];
        Spelling spelling = SPELLING_XML;
        if (strcmp(path, settings_path) == 0) {
            refresh_project(workshop, path);
        } else if (!syntax_spelling_of(path, &spelling)) {
            refresh_asset(workshop, path);
            shelf_retry_broken(workshop->shelf); // One may have been waiting for it.
        }
    }
    if (saved->len) {
        workshop_refresh_scenes(workshop);
        if (!workshop->is_adapted && world->step == past_last(workshop->past)) {
            past_mark(workshop->past, workshop->library); // Steps may go otherwise now.
        }
    }
}
