// Gestures, and undoing them. A step is one splice of the file's bytes.
#include "editor/model/sheet_parts.h"

#include "project/files.h"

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

static GBytes *spliced(GBytes *text, size_t at, GBytes *out, GBytes *in) {
    size_t size = 0, in_size = 0, past = at + g_bytes_get_size(out);
    const char *bytes = g_bytes_get_data(text, &size), *added = g_bytes_get_data(in, &in_size);
    GString *result = g_string_sized_new(size + in_size);
    g_string_append_len(result, bytes, at);
    g_string_append_len(result, added, in_size);
    if (past < size) {
        g_string_append_len(result, bytes + past, size - past);
    }
    return g_string_free_to_bytes(result);
}

static SheetStep difference(GBytes *before, GBytes *after) {
    size_t old_size = 0, new_size = 0, at = 0;
    const char *old = g_bytes_get_data(before, &old_size);
    const char *new = g_bytes_get_data(after, &new_size);
    while (at < old_size && at < new_size && old[at] == new[at]) {
        at++;
    }
    while (old_size > at && new_size > at && old[old_size - 1] == new[new_size - 1]) {
        old_size--;
        new_size--;
    }
    return (SheetStep){.at = at,
                       .removed = g_bytes_new(old ? old + at : NULL, old_size - at),
                       .inserted = g_bytes_new(new ? new + at : NULL, new_size - at)};
}

static void drop_steps_from(Sheet *sheet, uint32_t first) {
    while (sheet->steps.count > first) {
        SheetStep *step = &sheet->steps.items[--sheet->steps.count];
        g_bytes_unref(step->removed);
        g_bytes_unref(step->inserted);
        vec_free(step->before);
        vec_free(step->after);
    }
    sheet->done = first;
}

// Makes a gesture start where the last step did, in place of that step.
static void join_last(Sheet *sheet, Gesture *gesture, SheetChange *changes) {
    SheetStep *last = &sheet->steps.items[sheet->done - 1];
    g_autoptr(GBytes) middle = gesture->text;
    gesture->text = spliced(middle, last->at, last->inserted, last->removed);
    Marks unwanted = gesture->selection;
    gesture->selection = last->before;
    last->before = unwanted;
    *changes |= last->changes;
    sheet->done--;
}

static void record(Sheet *sheet, Gesture *gesture) {
    SheetChange changes = SHEET_VALUES | (sheet->untold & SHEET_TREE);
    if (sheet->joins_next && sheet->may_join && sheet_undo_label(sheet) == gesture->label) {
        join_last(sheet, gesture, &changes);
    }
    drop_steps_from(sheet, sheet->done);
    sheet->may_join = !g_bytes_equal(gesture->text, text_of(sheet));
    if (sheet->may_join) {
        SheetStep step = difference(gesture->text, text_of(sheet));
        step.label = gesture->label;
        step.changes = changes;
        step.before = gesture->selection;
        step.after = sheet_mark_selection(sheet);
        gesture->selection = (Marks){0};
        vec_push(sheet->steps, step);
        sheet->done++;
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
    return sheet->done ? sheet->steps.items[sheet->done - 1].label : NULL;
}

const char *sheet_redo_label(const Sheet *sheet) {
    return sheet->done < sheet->steps.count ? sheet->steps.items[sheet->done].label : NULL;
}

static void travel(Sheet *sheet, const SheetStep *step, bool forward) {
    g_autoptr(GBytes) text =
        spliced(text_of(sheet), step->at, forward ? step->removed : step->inserted,
                forward ? step->inserted : step->removed);
    restore(sheet, text, forward ? &step->after : &step->before);
    sheet->may_join = false;
    sheet_keep_copy(sheet);
    sheet_tell(sheet, step->changes | (step->changes & SHEET_TREE ? SHEET_SELECTION : 0));
}

void sheet_undo(Sheet *sheet) {
    if (sheet_undo_label(sheet) && !sheet->gestures.count) {
        travel(sheet, &sheet->steps.items[--sheet->done], false);
    }
}

void sheet_redo(Sheet *sheet) {
    if (sheet_redo_label(sheet) && !sheet->gestures.count) {
        travel(sheet, &sheet->steps.items[sheet->done++], true);
    }
}

void sheet_free_steps(Sheet *sheet) {
    drop_steps_from(sheet, 0);
    VEC_EACH (sheet->gestures, gesture) {
        g_bytes_unref(gesture->text);
        vec_free(gesture->selection);
    }
    vec_free(sheet->steps);
    vec_free(sheet->gestures);
}
