#include "tools/scene/store/transaction.h"

#include "runtime/base/text.h"
#include "tools/scene/store/save.h"

#include <stdlib.h>

typedef struct {
    const char *real_path; // Interned.
    GBytes *on_disk;
    Document *document;
    bool is_new; // Then `on_disk` is only what it started as.
} Opened;

struct Transaction {
    VEC(Opened) files;
};

Transaction *transaction_new(void) {
    return g_new0(Transaction, 1);
}

void transaction_free(Transaction *transaction) {
    if (transaction) {
        VEC_EACH (transaction->files, file) {
            g_bytes_unref(file->on_disk);
            document_free(file->document);
        }
        vec_free(transaction->files);
        g_free(transaction);
    }
}

static Document *open_file(Transaction *transaction, const char *path, GBytes *blank,
                           DocumentRole role, Problems *problems) {
    char *resolved = realpath(path, NULL);
    const char *real_path = text_intern(resolved ? resolved : path);
    free(resolved);
    VEC_EACH (transaction->files, file) {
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
    vec_push(transaction->files,
             (Opened){real_path, g_bytes_ref(document->syntax->source), document, blank != NULL});
    return g_steal_pointer(&document);
}

Document *transaction_open(Transaction *transaction, const char *path, DocumentRole role,
                           Problems *problems) {
    return open_file(transaction, path, NULL, role, problems);
}

Document *transaction_open_new(Transaction *transaction, const char *path, GBytes *blank,
                               DocumentRole role, Problems *problems) {
    return open_file(transaction, path, blank, role, problems);
}

static bool is_edited(const Opened *file) {
    return !g_bytes_equal(file->on_disk, file->document->syntax->source);
}

Document *transaction_edited(const Transaction *transaction, uint32_t index) {
    __auto_type found = vec_find(transaction->files, file, is_edited(file) && index-- == 0);
    return found ? found->document : NULL;
}

// Each change is of a whole file, so that saving can tell that the file is as the step left it.
static bool save_step(const char *folder, const UndoStep *step, bool redo, Problems *problems) {
    SCOPED_VEC VEC(FileWrite) files = {0};
    VEC_EACH (step->changes, change) {
        vec_push(files, (FileWrite){change->path, redo ? change->removed : change->inserted,
                                    redo ? change->inserted : change->removed});
    }
    return save_files(folder, files.items, files.count, problems);
}

bool transaction_commit(const Transaction *transaction, const char *folder, UndoStack *stack,
                        const char *label, Problems *problems) {
    UndoStep step = {.label = text_intern(label)};
    VEC_EACH (transaction->files, file) {
        const SyntaxTree *now = file->document->syntax;
        if (is_edited(file)) {
            vec_push(step.changes,
                     (TextChange){now->file, 0, file->is_new ? NULL : g_bytes_ref(file->on_disk),
                                  g_bytes_ref(now->source)});
        }
    }
    bool ok = !step.changes.count || save_step(folder, &step, true, problems);
    ok &&step.changes.count ? undo_stack_push(stack, step) : undo_step_free(&step);
    return ok;
}

const char *transaction_undo_or_redo(const char *folder, UndoStack *stack, bool redo,
                                     Problems *problems) {
    const UndoStep *step = undo_stack_peek(stack, redo);
    if (!step) {
        problems_error(problems, (Place){0}, "there is nothing to %s", redo ? "redo" : "undo");
    }
    if (!step || !save_step(folder, step, redo, problems)) {
        return NULL;
    }
    undo_stack_move(stack, redo);
    return step->label;
}
