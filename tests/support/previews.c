#include "support/previews.h"

Project *preview_project;
Preview *preview;
OpenScene *scene;
const char *preview_output;
bool preview_has_built;

static void on_output(void *user G_GNUC_UNUSED, const char *line) {
    preview_output = format("%s%s\n", preview_output, line);
}

static void on_built(void *user G_GNUC_UNUSED, bool ok) {
    preview_has_built = ok;
}

static void on_types(void *user G_GNUC_UNUSED) {
    if (scene) {
        open_scene_read_again(scene);
    }
}

static void ignore(void *user G_GNUC_UNUSED) {
}

static void on_changed(void *user G_GNUC_UNUSED, OpenScene *changed, SceneChanges changes) {
    if (changes & (SCENE_VALUES | SCENE_TREE)) {
        preview_show(preview, changed);
    }
}

void previews_wait(void) {
    while (!preview_is_idle(preview)) {
        g_main_context_iteration(NULL, TRUE);
    }
}

void previews_open(const char *folder, const char *path) {
    preview_output = "";
    preview_project = project_open(folder, &open_scenes_problems);
    preview = preview_new(preview_project, (PreviewListener){on_output, on_built, on_types, ignore,
                                                             ignore, ignore, NULL});
    previews_wait();
    assert_lacks(preview_output, "error");
    assert_true(preview_has_built);
    scene = open_scene_load(preview_project, path, false, &open_scenes_problems);
    open_scene_listen(scene, (SceneListener){.changed = on_changed});
    preview_show(preview, scene);
    preview_look(preview, (View){.zoom = 1}, lt_vec2(400, 300));
    previews_wait();
}

int previews_close(void **state G_GNUC_UNUSED) {
    g_clear_pointer(&preview, preview_free);
    g_clear_pointer(&scene, open_scene_free);
    g_clear_pointer(&preview_project, project_free);
    problems_free(&open_scenes_problems);
    return 0;
}
