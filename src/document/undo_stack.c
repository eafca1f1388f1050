#include "document/undo_stack.h"

#include "core/text.h"
#include "document/save.h"

#include <stdlib.h>

typedef struct {
    const char *real_path; // Interned.
    GBytes *on_disk;
    Document *document;
    bool is_new; // Then `on_disk` is only what it started as.
} Opened;

struct Change {
    VEC(Opened) files;
};

typedef struct {
    const char *label;  // Interned.
    VEC(Rewrite) files; // What takes the step back, or makes it again if it is undone.
} Step;

struct UndoStack {
    const char *folder; // Interned.
    VEC(Step) steps;
    uint32_t done;
};

Change *change_new(void) {
    return g_new0(Change, 1);
}

void change_free(Change *change) {
    if (change) {
        VEC_EACH (change->files, file) {
            g_bytes_unref(file->on_disk);
            document_free(file->document);
        }
        vec_free(change->files);
        g_free(change);
    }
}

static Document *open_file(Change *change, const char *path, GBytes *blank, DocumentRole role,
                           Problems *problems) {
    char *resolved = realpath(path, NULL);
    const char *real_path = text_intern(resolved ? resolved : path);
    free(resolved);
    VEC_EACH (change->files, file) {
        if (file->real_path == real_path) {
            return file->document;
        }
    }
    int errors_before = problems->errors;
    g_autoptr(Document) document =
        blank ? document_parse(path, blank, role, problems) : document_read(path, role, problems);
    if (!document || problems->errors > errors_before) {
        return NULL;
    }
    vec_push(change->files,
             (Opened){real_path, g_bytes_ref(document->syntax->source), document, blank != NULL});
    return g_steal_pointer(&document);
}

Document *change_open(Change *change, const char *path, DocumentRole role, Problems *problems) {
    return open_file(change, path, NULL, role, problems);
}

Document *change_open_new(Change *change, const char *path, GBytes *blank, DocumentRole role,
                          Problems *problems) {
    return open_file(change, path, blank, role, problems);
}

static bool is_edited(const Opened *file) {
    return !g_bytes_equal(file->on_disk, file->document->syntax->source);
}

Document *change_edited(const Change *change, uint32_t index) {
    VEC_EACH (change->files, file) {
        if (is_edited(file) && index-- == 0) {
            return file->document;
        }
    }
    return NULL;
}

UndoStack *undo_stack_new(const char *project_folder) {
    UndoStack *stack = g_new0(UndoStack, 1);
    stack->folder = text_intern(project_folder);
    return stack;
}

static void step_free(Step *step) {
    VEC_EACH (step->files, file) {
        g_bytes_unref(file->before);
        g_bytes_unref(file->after);
    }
    vec_free(step->files);
}

static void forget_from(UndoStack *stack, uint32_t first) {
    while (stack->steps.count > first) {
        step_free(&stack->steps.items[--stack->steps.count]);
    }
}

void undo_stack_free(UndoStack *stack) {
    if (stack) {
        forget_from(stack, 0);
        vec_free(stack->steps);
        g_free(stack);
    }
}

// Turns the step round after saving it, so the same call does, undoes and redoes.
static bool take(const UndoStack *stack, Step *step, Problems *problems) {
    if (!save_files(stack->folder, step->files.items, step->files.count, problems)) {
        return false;
    }
    VEC_EACH (step->files, file) {
        *file = (Rewrite){file->path, file->after, file->before};
    }
    return true;
}

bool undo_stack_save(UndoStack *stack, const Change *change, const char *label,
                     Problems *problems) {
    Step step = {.label = text_intern(label)};
    VEC_EACH (change->files, file) {
        const SyntaxTree *now = file->document->syntax;
        if (is_edited(file)) {
            vec_push(step.files,
                     (Rewrite){now->file, file->is_new ? NULL : g_bytes_ref(file->on_disk),
                               g_bytes_ref(now->source)});
        }
    }
    if (!step.files.count) {
        return true;
    }
    if (!take(stack, &step, problems)) {
        step_free(&step);
        return false;
    }
    forget_from(stack, stack->done++);
    vec_push(stack->steps, step);
    return true;
}

bool undo_stack_can_undo(const UndoStack *stack) {
    return stack->done > 0;
}

const char *undo_stack_undo(UndoStack *stack, Problems *problems) {
    if (stack->done == 0) {
        problems_error(problems, (Place){0}, "there is nothing to undo");
        return NULL;
    }
    Step *step = &stack->steps.items[stack->done - 1];
    bool ok = take(stack, step, problems);
    stack->done -= ok;
    return ok ? step->label : NULL;
}

const char *undo_stack_redo(UndoStack *stack, Problems *problems) {
    if (stack->done == stack->steps.count) {
        problems_error(problems, (Place){0}, "there is nothing to redo");
        return NULL;
    }
    Step *step = &stack->steps.items[stack->done];
    bool ok = take(stack, step, problems);
    stack->done += ok;
    return ok ? step->label : NULL;
}
