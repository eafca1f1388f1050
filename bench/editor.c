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

static OpenScene *open_scene(const Project *project, const char *file, uint32_t nodes,
                             Samples *times) {
    g_autofree char *path = project_path(project, file);
    Problems problems = {0};
    double start = milliseconds_now();
    OpenScene *scene = open_scene_load(project, path, false, &problems);
    preview_show(preview, scene);
    preview_look(preview, (View){.zoom = 0.2}, lt_vec2(1000, 1000));
    vec_push(*times, settle() - start);
    if (preview_frame(preview)->nodes.count != nodes + 1) {
        bench_fail("the preview does not show the big scene");
    }
    problems_free(&problems);
    return scene;
}

static void edit(OpenScene *scene, int round, Samples *shown, Samples *checked) {
    Problems problems = {0};
    edited = 1 + (uint32_t)round * (open_scene_count(scene) / EDITS);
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

typedef struct {
    Spread opened, shown, checked, all_set;
} Times;

// No node has that key yet, so the file has no style for it.
static double set_on_all(OpenScene *scene) {
    SCOPED_PROBLEMS problems = {0};
    double start = milliseconds_now();
    open_scene_begin(scene, "Hide");
    for (uint32_t node = 1; node < open_scene_count(scene); node++) {
        const Type *kind = open_scene_kind(scene, node);
        if (!open_scene_set(scene, node, kind, type_field(kind, "visible", true),
                            &(Value){VALUE_BOOL, .boolean = false}, &problems)) {
            bench_fail("a node could not be hidden");
        }
    }
    open_scene_end(scene, true);
    double taken = milliseconds_now() - start;
    open_scene_undo(scene);
    return taken;
}

static Times time_scene(const Project *project, const char *file, uint32_t nodes) {
    SCOPED_VEC Samples opened = {0}, shown = {0}, checked = {0}, all_set = {0};
    OpenScene *scene = NULL;
    for (int i = 0; i < OPENINGS; i++) {
        preview_show(preview, NULL);
        g_clear_pointer(&scene, open_scene_free);
        scene = open_scene(project, file, nodes, &opened);
    }
    open_scene_listen(scene, (SceneListener){on_changed, on_setting, NULL});
    for (int i = 0; i < EDITS; i++) {
        edit(scene, i, &shown, &checked);
    }
    preview_show(preview, NULL);
    open_scene_listen(scene, (SceneListener){0});
    for (int i = 0; i < OPENINGS; i++) {
        vec_push(all_set, set_on_all(scene));
    }
    open_scene_free(scene);
    return (Times){samples_spread(&opened), samples_spread(&shown), samples_spread(&checked),
                   samples_spread(&all_set)};
}

static void report_time(const char *what, Spread time, double most) {
    report_range(what, time.median, time.least, time.most, "ms", most);
}

static void run(void) {
    SCOPED_PROBLEMS problems = {0};
    Project *project = project_open(big_project_write(BIG_SCRIPTS), &problems);
    big_project_write_scene("generated/larger.xml", BIG_SCRIPTS, 10 * BIG_NODES);
    preview = preview_new(
        project, (PreviewListener){ignore_line, on_built, ignore, ignore, ignore, on_drawn, NULL});
    settle();
    Times times = time_scene(project, "scenes/main.xml", BIG_NODES);
    report_time("the scene opens and is drawn", times.opened, 1000);
    report_time("an edit shows", times.shown, 16);
    report_time("  and the whole scene has been checked again", times.checked, 0);
    report_time("a field is set on all of its nodes at once", times.all_set, 0);
    Times larger = time_scene(project, "generated/larger.xml", 10 * BIG_NODES);
    report_time("among 100,000 nodes: an edit shows", larger.shown, 16);
    report_time("  and the whole scene has been checked again", larger.checked, 0);
    report_ratio("  setting a field on all, against 10,000", larger.all_set, times.all_set, "times",
                 13);
    g_clear_pointer(&preview, preview_free);
    project_free(project);
}

WORKLOAD(editor, "a scene of 10,000 nodes in the editor", run)
