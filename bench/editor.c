// The editor's rules and its preview on the big project's scene. GTK's own drawing is left out.
#include "bench.h"
#include "big_project.h"
#include "editor/model/processes/preview.h"

enum { OPENINGS = 5, EDITS = 21 };

static Preview *preview;
static uint32_t edited;
static float wanted_x;
static double shown_at;

static void ignore(void *user G_GNUC_UNUSED) {
}

static void ignore_line(void *user G_GNUC_UNUSED, const char *line G_GNUC_UNUSED) {
}

static void on_built(void *user G_GNUC_UNUSED, bool ok) {
    if (!ok) {
        bench_fail("the big project does not build");
    }
}

static void on_drawn(void *user G_GNUC_UNUSED) {
    const PreviewFrame *frame = preview_frame(preview);
    if (shown_at == 0 && edited < frame->nodes.count &&
        frame->nodes.items[edited].transform.origin.x == wanted_x) {
        shown_at = milliseconds_now();
    }
}

// These two do what the editor's do.
static void on_changed(void *user G_GNUC_UNUSED, OpenScene *scene,
                       SceneChanges changes G_GNUC_UNUSED) {
    preview_show(preview, scene);
}

static void on_setting(void *user G_GNUC_UNUSED, OpenScene *scene G_GNUC_UNUSED, uint32_t node,
                       const Type *type, const Field *field, const Value *value) {
    preview_set(preview, node, type, field, value);
    preview_send_now(preview);
}

static double settle(void) {
    while (!preview_is_idle(preview)) {
        g_main_context_iteration(NULL, TRUE);
    }
    return milliseconds_now();
}

static OpenScene *open_scene(const Project *project, Samples *times) {
    g_autofree char *path = project_path(project, "scenes/main.xml");
    Problems problems = {0};
    double start = milliseconds_now();
    OpenScene *scene = open_scene_load(project, path, false, &problems);
    preview_show(preview, scene);
    preview_look(preview, (View){.zoom = 0.2}, lt_vec2(1000, 1000));
    vec_push(*times, settle() - start);
    if (preview_frame(preview)->nodes.count != BIG_NODES + 1) {
        bench_fail("the preview does not show the big scene");
    }
    problems_free(&problems);
    return scene;
}

static void edit(OpenScene *scene, int round, Samples *shown, Samples *checked) {
    Problems problems = {0};
    edited = 1 + (uint32_t)round * (BIG_NODES / EDITS);
    wanted_x = -7;
    shown_at = 0;
    const Type *kind = open_scene_kind(scene, edited);
    double start = milliseconds_now();
    open_scene_set(scene, edited, kind, type_field(kind, "position", true),
                   &(Value){VALUE_VECTOR, .parts = {wanted_x, 0, NAN}}, &problems);
    vec_push(*checked, settle() - start);
    if (shown_at == 0) {
        bench_fail("an edit never showed");
    }
    vec_push(*shown, shown_at - start);
    problems_free(&problems);
}

static void run(void) {
    Problems problems = {0};
    Project *project = project_open(big_project_write(BIG_SCRIPTS), &problems);
    preview = preview_new(
        project, (PreviewListener){ignore_line, on_built, ignore, ignore, ignore, on_drawn, NULL});
    settle();
    Samples opened = {0}, shown = {0}, checked = {0};
    OpenScene *scene = NULL;
    for (int i = 0; i < OPENINGS; i++) {
        preview_show(preview, NULL);
        g_clear_pointer(&scene, open_scene_free);
        scene = open_scene(project, &opened);
    }
    open_scene_listen(scene, (SceneListener){on_changed, on_setting, NULL});
    for (int i = 0; i < EDITS; i++) {
        edit(scene, i, &shown, &checked);
    }
    report_spread("the scene opens and is drawn", &opened, "ms", 1000);
    report_spread("an edit shows", &shown, "ms", 16);
    report_figure("the whole scene has been checked again", samples_median(&checked), "ms");
    report_figure("an edit as a share of opening", samples_median(&shown) / samples_median(&opened),
                  "");
    g_clear_pointer(&preview, preview_free);
    open_scene_free(scene);
    project_free(project);
    problems_free(&problems);
    vec_free(opened);
    vec_free(shown);
    vec_free(checked);
}

WORKLOAD(editor, "a scene of 10,000 nodes in the editor", run)
