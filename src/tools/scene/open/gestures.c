// Gestures, and undoing them. A step is one splice of the file's bytes.
#include "tools/scene/open/open_scene_parts.h"

#include "tools/project/files.h"

static GBytes *text_of(const Sheet *sheet) {
    return sheet->document->syntax->source;
}

void sheet_keep_copy(Sheet *sheet) {
    GBytes *text = sheet_finished_text(sheet);
    if (sheet->is_scratch || g_bytes_equal(text, sheet->saved)) {
        copies_drop(&sheet->copy);
        return;
    }
    if (!sheet->saved_digest) {
        sheet->saved_digest = files_digest(sheet->saved);
    }
    Work work = {sheet->path, sheet->is_outdated ? "" : sheet->saved_digest, text};
    copies_keep(&sheet->copy, sheet->project, WORK_IN_SHEET, work);
}

// For a text that the sheet has held, which can therefore be read.
static void restore(Sheet *sheet, GBytes *text, const Marks *selection) {
    if (text != text_of(sheet)) {
        Problems none = {0};
        document_set_source(sheet->document, text, &none);
        problems_free(&none);
        sheet->untold |= SHEET_VALUES;
    }
    sheet_index(sheet);
    sheet_select_marks(sheet, selection);
}

// Makes a gesture start where the last step did, in place of that step. Gives whether that step
// changed the tree.
static bool join_last(Sheet *sheet, Gesture *gesture) {
    UndoStep *last = undo_stack_peek(&sheet->undo, false);
    g_autoptr(GBytes) middle = gesture->text;
    gesture->text = text_change_apply(last->changes.items, middle, false);
    Marks unwanted = gesture->selection;
    gesture->selection = last->before;
    last->before = unwanted;
    undo_stack_move(&sheet->undo, false);
    return last->changes_tree;
}

static void record(Sheet *sheet, Gesture *gesture) {
    UndoStep step = {gesture->label, .changes_tree = sheet->untold & SHEET_TREE};
    if (sheet->joins_next && sheet->may_join && sheet_undo_label(sheet) == gesture->label) {
        step.changes_tree |= join_last(sheet, gesture);
    }
    undo_stack_forget_undone(&sheet->undo);
    sheet->may_join = !g_bytes_equal(gesture->text, text_of(sheet));
    if (sheet->may_join) {
        vec_push(step.changes, text_change_between(sheet->path, gesture->text, text_of(sheet)));
        step.before = gesture->selection;
        step.after = sheet_mark_selection(sheet);
        gesture->selection = (Marks){0};
        undo_stack_push(&sheet->undo, step);
    }
    sheet->untold |= SHEET_VALUES;
    sheet_keep_copy(sheet);
}

void sheet_begin(Sheet *sheet, const char *label) {
    Marks selection = sheet_mark_selection(sheet);
    vec_push(sheet->gestures,
             (Gesture){text_intern(label), g_bytes_ref(text_of(sheet)), selection});
}

void sheet_end(Sheet *sheet, bool keep) {
    if (!sheet->gestures.count) {
        return;
    }
    sheet_settle(sheet);
    Gesture gesture = sheet->gestures.items[--sheet->gestures.count];
    if (!keep) {
        restore(sheet, gesture.text, &gesture.selection);
    } else if (!sheet->gestures.count && !g_bytes_equal(gesture.text, text_of(sheet))) {
        record(sheet, &gesture);
    }
    sheet->joins_next &= sheet->gestures.count > 0;
    g_bytes_unref(gesture.text);
    vec_free(gesture.selection);
    sheet_tell(sheet, 0);
}

bool sheet_finish(Sheet *sheet, bool ok) {
    sheet_end(sheet, ok);
    return ok;
}

void sheet_join_next(Sheet *sheet) {
    sheet->joins_next = true;
}

bool sheet_edit(Sheet *sheet, const Edit *edit, uint32_t *added, Problems *problems) {
    sheet_settle(sheet);
    bool ok = document_edit(sheet->document, edit, added, problems);
    sheet_index(sheet);
    return ok;
}

// Selects the nodes that now have these paths. The old number decides among namesakes.
static void select_again(Sheet *sheet, const Numbers *numbers, const char **paths) {
    Numbers found = {0};
    for (uint32_t i = 0; i < numbers->count; i++) {
        uint32_t old = numbers->items[i];
        bool has_stayed = old < sheet->rows.count && sheet_path_to(sheet, 0, old) == paths[i];
        vec_push(found, has_stayed ? old : sheet_resolve(sheet, 0, paths[i]));
    }
    sheet_select(sheet, found.items, found.count);
    vec_free(found);
}

bool sheet_replace_text(Sheet *sheet, GBytes *text, Problems *problems) {
    Numbers numbers = {0};
    g_autofree const char **paths = g_new0(const char *, sheet->selection.count + 1);
    VEC_EACH (sheet->selection, node) {
        paths[numbers.count] = sheet_path_to(sheet, 0, *node);
        vec_push(numbers, *node);
    }
    bool ok = document_set_source(sheet->document, text, problems);
    if (ok) {
        sheet_index(sheet);
        select_again(sheet, &numbers, paths);
        sheet_tell(sheet, SHEET_VALUES | SHEET_TREE | SHEET_SELECTION);
    }
    vec_free(numbers);
    return ok;
}

const char *sheet_undo_label(const Sheet *sheet) {
    const UndoStep *step = undo_stack_peek(&sheet->undo, false);
    return step ? step->label : NULL;
}

const char *sheet_redo_label(const Sheet *sheet) {
    const UndoStep *step = undo_stack_peek(&sheet->undo, true);
    return step ? step->label : NULL;
}

static void travel(Sheet *sheet, bool redo) {
    const UndoStep *step = undo_stack_peek(&sheet->undo, redo);
    if (!step || sheet->gestures.count) {
        return;
    }
    undo_stack_move(&sheet->undo, redo);
    g_autoptr(GBytes) text = text_change_apply(step->changes.items, text_of(sheet), redo);
    restore(sheet, text, redo ? &step->after : &step->before);
    sheet->may_join = false;
    sheet_keep_copy(sheet);
    sheet_tell(sheet, SHEET_VALUES | (step->changes_tree ? SHEET_TREE | SHEET_SELECTION : 0));
}

void sheet_undo(Sheet *sheet) {
    travel(sheet, false);
}

void sheet_redo(Sheet *sheet) {
    travel(sheet, true);
}

void sheet_free_steps(Sheet *sheet) {
    undo_stack_clear(&sheet->undo);
    VEC_EACH (sheet->gestures, gesture) {
        g_bytes_unref(gesture->text);
        vec_free(gesture->selection);
    }

    vec_free(sheet->gestures);
}
