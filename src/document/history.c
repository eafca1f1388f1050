#include "document/history.h"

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

struct History {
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

History *history_new(const char *project_folder) {
    History *history = g_new0(History, 1);
    history->folder = text_intern(project_folder);
    return history;
}

static void step_free(Step *step) {
    VEC_EACH (step->files, file) {
        g_bytes_unref(file->before);
        g_bytes_unref(file->after);
    }
    vec_free(step->files);
}

static void forget_from(History *history, uint32_t first) {
    while (history->steps.count > first) {
        step_free(&history->steps.items[--history->steps.count]);
    }
}

void history_free(History *history) {
    if (history) {
        forget_from(history, 0);
        vec_free(history->steps);
        g_free(history);
    }
}

// Turns the step round after saving it, so the same call does, undoes and redoes.
static bool take(const History *history, Step *step, Problems *problems) {
    if (!save_files(history->folder, step->files.items, step->files.count, problems)) {
        return false;
    }
    VEC_EACH (step->files, file) {
        *file = (Rewrite){file->path, file->after, file->before};
    }
    return true;
}

bool history_save(History *history, const Change *change, const char *label, Problems *problems) {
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
    if (!take(history, &step, problems)) {
        step_free(&step);
        return false;
    }
    forget_from(history, history->done++);
    vec_push(history->steps, step);
    return true;
}

bool history_can_undo(const History *history) {
    return history->done > 0;
}

const char *history_undo(History *history, Problems *problems) {
    if (history->done == 0) {
        problems_error(problems, (Place){0}, "there is nothing to undo");
        return NULL;
    }
    Step *step = &history->steps.items[history->done - 1];
    bool ok = take(history, step, problems);
    history->done -= ok;
    return ok ? step->label : NULL;
}

const char *history_redo(History *history, Problems *problems) {
    if (history->done == history->steps.count) {
        problems_error(problems, (Place){0}, "there is nothing to redo");
        return NULL;
    }
    Step *step = &history->steps.items[history->done];
    bool ok = take(history, step, problems);
    history->done += ok;
    return ok ? step->label : NULL;
}
