// Gestures, and undoing them. A step is one splice of the file's bytes.
#include "tools/scene/open/open_scene_parts.h"

#include "tools/project/files.h"

static GBytes *text_of(const OpenScene *scene) {
    return scene->document->syntax->source;
}

void open_scene_keep_copy(OpenScene *scene) {
    resources_keep_copies(scene);
    GBytes *text = open_scene_finished_text(scene);
    if (scene->is_scratch || g_bytes_equal(text, scene->saved)) {
        copies_drop(&scene->copy);
        return;
    }
    if (!scene->saved_digest) {
        scene->saved_digest = files_digest(scene->saved);
    }
    Work work = {scene->path, scene->is_outdated ? "" : scene->saved_digest, text};
    copies_keep(&scene->copy, scene->project, WORK_IN_SCENE, work);
}

// For a text that the open scene has held, which can therefore be read.
static void restore(OpenScene *scene, GBytes *text, const Marks *selection) {
    if (text != text_of(scene)) {
        SCOPED_PROBLEMS none = {0};
        document_set_source(scene->document, text, &none);
        scene->pending_changes |= SCENE_VALUES;
    }
    open_scene_index(scene);
    open_scene_select_marks(scene, selection);
}

// Makes a gesture start where the last step did, in place of that step. Gives whether that step
// changed the tree.
static bool join_last(OpenScene *scene, Gesture *gesture) {
    UndoStep *last = undo_stack_peek(&scene->undo, false);
    g_autoptr(GBytes) middle = gesture->text;
    gesture->text = text_change_apply(last->changes.items, middle, false);
    Marks unwanted = gesture->selection;
    gesture->selection = last->before;
    last->before = unwanted;
    undo_stack_move(&scene->undo, false);
    return last->changes_tree;
}

static void record(OpenScene *scene, Gesture *gesture) {
    UndoStep step = {gesture->label, .changes_tree = scene->pending_changes & SCENE_TREE};
    if (scene->joins_next && scene->may_join && !scene->resource_changes.count &&
        open_scene_undo_label(scene) == gesture->label) {
        step.changes_tree |= join_last(scene, gesture);
    }
    undo_stack_forget_undone(&scene->undo);
    scene->may_join = !g_bytes_equal(gesture->text, text_of(scene));
    if (scene->may_join || scene->resource_changes.count) {
        vec_push(step.changes, text_change_between(scene->path, gesture->text, text_of(scene)));
        vec_push_all(step.changes, scene->resource_changes);
        scene->may_join = step.changes.count == 1;
        scene->resource_changes.count = 0;
        step.before = gesture->selection;
        step.after = open_scene_mark_selection(scene);
        gesture->selection = (Marks){0};
        undo_stack_push(&scene->undo, step);
    }
    scene->pending_changes |= SCENE_VALUES;
    open_scene_keep_copy(scene);
}

void open_scene_begin(OpenScene *scene, const char *label) {
    Marks selection = open_scene_mark_selection(scene);
    vec_push(scene->gestures, (Gesture){text_intern(label), g_bytes_ref(text_of(scene)), selection,
                                        scene->resource_changes.count});
}

void open_scene_end(OpenScene *scene, bool keep) {
    if (!scene->gestures.count) {
        return;
    }
    open_scene_flush(scene);
    Gesture gesture = scene->gestures.items[--scene->gestures.count];
    if (!keep) {
        resources_take_back(scene, gesture.resource_changes);
        restore(scene, gesture.text, &gesture.selection);
    } else if (!scene->gestures.count &&
               (scene->resource_changes.count || !g_bytes_equal(gesture.text, text_of(scene)))) {
        record(scene, &gesture);
    }
    scene->joins_next &= scene->gestures.count > 0;
    g_bytes_unref(gesture.text);
    vec_free(gesture.selection);
    open_scene_notify(scene, 0);
}

bool open_scene_finish(OpenScene *scene, bool ok) {
    open_scene_end(scene, ok);
    return ok;
}

void open_scene_join_next(OpenScene *scene) {
    scene->joins_next = true;
}

bool open_scene_edit(OpenScene *scene, const Edit *edit, uint32_t *added, Problems *problems) {
    open_scene_flush(scene);
    bool ok = document_edit(scene->document, edit, added, problems);
    open_scene_index(scene);
    return ok;
}

// Selects the nodes that now have these paths. The old number decides among namesakes.
static void select_again(OpenScene *scene, const Numbers *numbers, const char **paths) {
    SCOPED_VEC Numbers found = {0};
    for (uint32_t i = 0; i < numbers->count; i++) {
        uint32_t old = numbers->items[i];
        bool has_stayed = old < scene->rows.count && open_scene_path_to(scene, 0, old) == paths[i];
        vec_push(found, has_stayed ? old : open_scene_resolve(scene, 0, paths[i]));
    }
    open_scene_select(scene, found.items, found.count);
}

bool open_scene_replace_text(OpenScene *scene, GBytes *text, Problems *problems) {
    SCOPED_VEC Numbers numbers = {0};
    g_autofree const char **paths = g_new0(const char *, scene->selection.count + 1);
    VEC_EACH (scene->selection, node) {
        paths[numbers.count] = open_scene_path_to(scene, 0, *node);
        vec_push(numbers, *node);
    }
    bool ok = document_set_source(scene->document, text, problems);
    if (ok) {
        open_scene_index(scene);
        select_again(scene, &numbers, paths);
        open_scene_notify(scene, SCENE_VALUES | SCENE_TREE | SCENE_SELECTION);
    }
    return ok;
}

const char *open_scene_undo_label(const OpenScene *scene) {
    const UndoStep *step = undo_stack_peek(&scene->undo, false);
    return step ? step->label : NULL;
}

const char *open_scene_redo_label(const OpenScene *scene) {
    const UndoStep *step = undo_stack_peek(&scene->undo, true);
    return step ? step->label : NULL;
}

uint32_t open_scene_step_serial(const OpenScene *scene, bool redo) {
    const UndoStep *step = undo_stack_peek(&scene->undo, redo);
    return step ? step->serial : 0;
}

static int by_serial(const void *a, const void *b) {
    return COMPARE(((const UndoStep *)a)->serial, ((const UndoStep *)b)->serial);
}

bool open_scene_shares_step(const OpenScene *scene, const OpenScene *other) {
    VEC_EACH (scene->undo.steps, step) {
        uint32_t at = vec_lower_bound(other->undo.steps, step, by_serial);
        if (at < other->undo.steps.count && other->undo.steps.items[at].serial == step->serial) {
            return true;
        }
    }
    return false;
}

static void travel(OpenScene *scene, bool redo) {
    const UndoStep *step = undo_stack_peek(&scene->undo, redo);
    if (!step || scene->gestures.count) {
        return;
    }
    undo_stack_move(&scene->undo, redo);
    g_autoptr(GBytes) text = text_change_apply(step->changes.items, text_of(scene), redo);
    for (uint32_t i = 1; i < step->changes.count; i++) {
        resources_apply(scene, &step->changes.items[redo ? i : step->changes.count - i], redo);
    }
    restore(scene, text, redo ? &step->after : &step->before);
    scene->may_join = false;
    open_scene_keep_copy(scene);
    open_scene_notify(scene,
                      SCENE_VALUES | (step->changes_tree ? SCENE_TREE | SCENE_SELECTION : 0));
}

void open_scene_undo(OpenScene *scene) {
    travel(scene, false);
}

void open_scene_redo(OpenScene *scene) {
    travel(scene, true);
}

void open_scene_free_steps(OpenScene *scene) {
    undo_stack_clear(&scene->undo);
    VEC_EACH (scene->gestures, gesture) {
        g_bytes_unref(gesture->text);
        vec_free(gesture->selection);
    }

    vec_free(scene->gestures);
}
