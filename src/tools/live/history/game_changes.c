#include "tools/live/history/game_changes.h"

#include "runtime/game/player_options.h"
#include "runtime/game/scene.h"
#include "tools/live/snapshot/snapshot.h"

static bool start(const GameChange *change, Library *library) {
    state_reset(library);
    library_construct_again(library);
    game_begin();
    player_options_load();
    scene_replace(change->blueprints.items[0]);
    return true;
}

GameChange game_change_of_start(const Blueprint *scene) {
    GameChange change = {.repeat = start, .cause = "scene"};
    vec_push(change.blueprints, scene);
    return change;
}

// If the version of that time has been given up, the present one has to do.
static bool enter_scene(const GameChange *change, Library *library G_GNUC_UNUSED) {
    const Blueprint *scene = change->blueprints.count
                                 ? change->blueprints.items[0]
                                 : blueprint_of_scene(change->user, NULL, true);
    if (scene) {
        game_enter_scene(scene);
    }
    return true;
}

GameChange game_change_of_scene(const Blueprint *scene) {
    GameChange change = {enter_scene, .user = (char *)scene->file, .cause = "scene"};
    vec_push(change.blueprints, scene);
    return change;
}

// It takes whichever version of each file is in play, as the patches before it may have been given
// up. `user` has the names of those files.
static bool patch_scenes(const GameChange *change, Library *library G_GNUC_UNUSED) {
    static ScenePatches patches; // A hook may crash, and never come back here.
    vec_free(patches);
    patches = scene_patches_in_play();
    VEC_EACH (patches, patch) {
        for (uint32_t i = 0; i < change->blueprints.count; i++) {
            if (((const char **)change->user)[i] == patch->old->file) {
                patch->now = change->blueprints.items[i];
            }
        }
    }
    vec_filter(patches, patch, patch->now && patch->now != patch->old);
    scene_patches_apply(&patches);
    return true;
}

GameChange game_change_of_patches(const ScenePatches *patches) {
    const char **files = g_new(const char *, patches->count);
    GameChange change = {patch_scenes, files, g_free, .applies_pending = true, .cause = "scene"};
    VEC_EACH (*patches, patch) {
        files[change.blueprints.count] = patch->old->file;
        vec_push(change.blueprints, patch->now);
    }
    return change;
}

typedef struct {
    SceneIndex *scene_index;
    const char *file;
    GBytes *text;
} Restore;

static void restore_free(void *data) {
    g_bytes_unref(((Restore *)data)->text);
    g_free(data);
}

static bool restore(const GameChange *change, Library *library) {
    const Restore *wanted = change->user;
    SCOPED_PROBLEMS none = {0};
    g_autoptr(SyntaxTree) tree =
        wanted ? syntax_parse(wanted->file, wanted->text, LANGUAGE_SJSON, &none) : NULL;
    g_autofree char *refusal =
        tree ? snapshot_read(library, wanted->scene_index, tree, 0, NULL) : NULL;
    return tree && !refusal;
}

// It is inexact as it takes the scene's file as that is when it is repeated.
GameChange game_change_of_snapshot(SceneIndex *scene_index, const SyntaxTree *snapshot) {
    Restore wanted = {scene_index, snapshot->file, g_bytes_ref(snapshot->source)};
    return (GameChange){restore,
                        g_memdup2(&wanted, sizeof wanted),
                        restore_free,
                        g_bytes_get_size(snapshot->source),
                        .is_inexact = true,
                        .cause = "snapshot"};
}
