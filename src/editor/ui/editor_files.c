#include "editor/ui/editor_files.h"

#include "runtime/base/text.h"
#include "tools/project/files.h"
#include "tools/project/listing.h"
#include "tools/refactor/search.h"
#include "tools/scene/edit/undo_stack.h"

#include <string.h>

enum { MOST_KEPT_BYTES = 256 << 20 }; // For undo, apart from the newest step.

typedef struct {
    FilePlan plan;
    const char *label; // Interned.
    uint32_t serial;
} FileStep;

typedef struct {
    VEC(FileStep) steps;
    uint32_t done;
} FileSteps;

static void keep_only(FileSteps *all, uint32_t first, uint32_t end) {
    VEC_EACH (all->steps, step) {
        if (step < all->steps.items + first || step >= all->steps.items + end) {
            file_plan_free(&step->plan);
            step->label = NULL;
        }
    }
    vec_filter(all->steps, step, step->label);
    all->done = MIN(all->done, end) - MIN(all->done, first);
}

static void steps_free(void *data) {
    g_autofree FileSteps *all = data;
    keep_only(all, 0, 0);
    vec_free(all->steps);
}

static FileSteps *steps_of(EditorState *editor) {
    if (!g_object_get_data(G_OBJECT(editor), "file-steps")) {
        g_object_set_data_full(G_OBJECT(editor), "file-steps", g_new0(FileSteps, 1), steps_free);
    }
    return g_object_get_data(G_OBJECT(editor), "file-steps");
}

static FileStep *next_step(EditorState *editor, bool redo) {
    FileSteps *all = steps_of(editor);
    return all->done == (redo ? all->steps.count : 0) ? NULL : &all->steps.items[all->done - !redo];
}

uint32_t editor_file_step_serial(EditorState *editor, bool redo) {
    return next_step(editor, redo) ? next_step(editor, redo)->serial : 0;
}

// At once, so that the preview never checks a scene against files that have gone.
static void follow(EditorState *editor, const FilePlan *plan, bool backward) {
    const GPtrArray *scenes = editor_scenes(editor);
    editor_read_project_again(editor);
    VEC_EACH (plan->moves, move) {
        const char *from = backward ? move->to : move->from, *to = backward ? move->from : move->to;
        for (guint i = 0; i < scenes->len; i++) {
            open_scene_follow_move(scenes->pdata[i], from, to);
        }
        g_signal_emit_by_name(editor, "file-moved", from, to);
    }
    VEC_EACH (plan->writes, write) {
        if (!(backward ? write->before : write->after)) {
            g_signal_emit_by_name(editor, "file-moved", write->path, NULL);
        }
    }
    for (guint i = 0; i < scenes->len; i++) {
        SCOPED_PROBLEMS told_by_the_watch = {0};
        OpenScene *scene = scenes->pdata[i];
        const char *changed = open_scene_changed_on_disk(scene);
        g_autoptr(GBytes) disk =
            changed ? files_read(open_scene_path(scene), FILES_ANY_SIZE) : NULL;
        if (disk &&
            (!open_scene_is_dirty(scene) || g_bytes_equal(disk, open_scene_text(scene, 0).text))) {
            open_scene_take_disk(scene, &told_by_the_watch);
        }
    }
    preview_read_files_again(editor_preview(editor));
    editor_note_files_changed(editor);
    g_signal_emit_by_name(editor, "file-steps-changed");
}

static void show_mentions(EditorState *editor, const Problems *mentions) {
    SearchMatches matches = {0};
    VEC_EACH (mentions->list, mention) {
        vec_push(matches, search_match_at(mention->place));
    }
    g_signal_emit_by_name(editor, "show-places",
                          "These may name what was moved, and were not changed", &matches);
    search_matches_free(&matches);
}

// Of a plan that has been carried out, which it empties.
static void record(EditorState *editor, FilePlan *plan, const char *label, const char *done) {
    FileSteps *all = steps_of(editor);
    uint32_t first = all->done;
    for (size_t size = 0;
         first && (size += all->steps.items[first - 1].plan.size) < MOST_KEPT_BYTES;) {
        first--;
    }
    keep_only(all, first, all->done);
    vec_push(all->steps, (FileStep){*plan, text_intern(label), undo_group_begin()});
    *plan = (FilePlan){0};
    const FilePlan *kept = &all->steps.items[all->done++].plan;
    follow(editor, kept, false);
    undo_group_end();
    if (kept->mentions.list.count) {
        show_mentions(editor, &kept->mentions);
    }
    if (done) {
        g_autofree char *valid = g_utf8_make_valid(done, -1);
        g_signal_emit_by_name(editor, "toast", valid, TRUE);
    }
}

bool editor_apply_plan(EditorState *editor, FilePlan *plan, const char *label, const char *done,
                       Problems *problems) {
    bool is_empty = !plan->writes.count && !plan->new_folders.count && !plan->old_folders.count;
    if (!is_empty && file_plan_apply(plan, editor_project(editor), false, problems)) {
        record(editor, plan, label, done);
        return true;
    }
    file_plan_free(plan);
    return is_empty;
}

// An open scene that the step reloaded, or that was edited along with it, has a step of the same
// serial.
void editor_step_files(EditorState *editor, bool redo) {
    FileStep *step = next_step(editor, redo);
    const GPtrArray *scenes = editor_scenes(editor);
    for (guint i = 0; step && i < scenes->len; i++) {
        const char *path = open_scene_path(scenes->pdata[i]);
        if (open_scene_is_dirty(scenes->pdata[i]) &&
            vec_find(step->plan.writes, write, write->path == path)) {
            editor_toast(editor, "%s would change %s, which has unsaved changes; save it first",
                         redo ? "Redo" : "Undo", project_relative(editor_project(editor), path));
            return;
        }
    }
    FileSteps *all = steps_of(editor);
    SCOPED_PROBLEMS problems = {0};
    if (step && !file_plan_apply(&step->plan, editor_project(editor), !redo, &problems)) {
        const char *file = problems.list.items[0].place.file;
        editor_toast(editor, "“%s” cannot be %s, as %s has changed since or cannot be written",
                     step->label, redo ? "redone" : "undone",
                     file ? project_relative(editor_project(editor), file) : "a file");
        keep_only(all, redo ? 0 : all->done, redo ? all->done : all->steps.count);
        g_signal_emit_by_name(editor, "file-steps-changed");
    } else if (step) {
        all->done += redo ? 1 : -1;
        for (guint i = 0; i < scenes->len; i++) {
            if (open_scene_step_serial(scenes->pdata[i], redo) == step->serial) {
                (redo ? open_scene_redo : open_scene_undo)(scenes->pdata[i]);
            }
        }
        follow(editor, &step->plan, !redo);
        editor_toast(editor, "%s “%s”", redo ? "Redid" : "Undid", step->label);
    }
}

bool editor_has_unsaved(EditorState *editor) {
    bool has = editor_unsaved_code(editor) != NULL;
    for (guint i = 0; i < editor_scenes(editor)->len; i++) {
        has |= open_scene_is_dirty(editor_scenes(editor)->pdata[i]);
    }
    return has;
}

bool editor_save_all(EditorState *editor, Problems *problems) {
    if (editor_has_unsaved(editor)) {
        g_signal_emit_by_name(editor, "saving-all");
    }
    if (editor_has_unsaved(editor)) {
        problems_error(problems, (Place){0}, "a file could not be saved; save or close it first");
    }
    return !problems->errors;
}

static const char *name_of(const char *path) {
    return strrchr(path, '/') + 1;
}

bool editor_move_file(EditorState *editor, const char *from, const char *to, Problems *problems) {
    const Project *project = editor_project(editor);
    g_auto(FilePlan) plan = {0};
    if (syntax_language_of(from, &(Language){0}) && !preview_has_types(editor_preview(editor))) {
        problems_error(problems, (Place){0},
                       "only the scripts can tell which values name it; get them to build first");
        return false;
    }
    if (!editor_save_all(editor, problems) || !file_plan_move(&plan, project, from, to, problems)) {
        return false;
    }
    uint32_t others = plan.writes.count - 2 * plan.moves.count;
    const char *done = lt_intern(
        "Moved %s to %s%s", name_of(from), project_relative(project, to),
        others ? lt_intern(", and rewrote %u file%s", others, others == 1 ? "" : "s") : "");
    return editor_apply_plan(editor, &plan, lt_intern("Move %s", name_of(from)), done, problems);
}

bool editor_duplicate_file(EditorState *editor, const char *path, Problems *problems) {
    g_auto(FilePlan) plan = {0};
    const char *copy = file_plan_free_path(&plan, path);
    return file_plan_copy(&plan, editor_project(editor), path, copy, problems) &&
           editor_apply_plan(editor, &plan, lt_intern("Duplicate %s", name_of(path)),
                             lt_intern("Made %s", name_of(copy)), problems);
}

static void show_leftovers(EditorState *editor, const char *path) {
    SearchMatches matches = {0};
    SCOPED_PROBLEMS none = {0};
    if (strchr(path, '/') &&
        search_project(editor_project(editor),
                       (SearchQuery){path, .matches_case = true, .whole_words = true}, &matches,
                       &none) &&
        matches.count) {
        g_signal_emit_by_name(editor, "show-places", "These still name what was deleted", &matches);
    }
    search_matches_free(&matches);
}

// The trash gets the file itself, and the plan a copy of its bytes, for undo.
bool editor_trash_file(EditorState *editor, const char *path, Problems *problems) {
    g_auto(FilePlan) plan = {0};
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GError) error = NULL;
    if (g_str_equal(project_relative(editor_project(editor), path), "lathe.toml")) {
        problems_error(problems, (Place){0},
                       "lathe.toml makes this folder a project, so it must stay");
    } else if (file_plan_remove(&plan, path, problems) && !g_file_trash(file, NULL, &error)) {
        problems_error(problems, (Place){0}, "%s; remove it with a file manager", error->message);
    }
    if (!problems->errors) {
        record(editor, &plan, lt_intern("Delete %s", name_of(path)),
               lt_intern("%s is in the trash", name_of(path)));
        show_leftovers(editor, project_relative(editor_project(editor), path));
    }
    return !problems->errors;
}

GStrv editor_import(EditorState *editor, const char *const *paths, const char *folder) {
    const Project *project = editor_project(editor);
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    g_auto(FilePlan) plan = {0};
    Problems problems = {0};
    const char *last = NULL;
    int count = 0;
    for (; *paths && !problems.errors; paths++) {
        const char *path = listing_absolute(*paths), *to = path;
        bool is_code = g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".h");
        if (project_relative(project, path) == path) {
            to = folder ? lt_intern("%s/%s", folder, name_of(path))
                        : lt_intern("%s/%s/%s", project->folder, is_code ? "scripts" : "assets",
                                    name_of(path));
            g_autoptr(GBytes) theirs = files_read(path, PLAN_MAX_BYTES),
                              ours = files_read(to, PLAN_MAX_BYTES);
            if (!(theirs && ours && g_bytes_equal(theirs, ours))) {
                last = to = file_plan_free_path(&plan, to);
                count += file_plan_copy(&plan, project, path, to, &problems);
            }
        }
        g_strv_builder_add(found, project_relative(project, to));
    }
    if (count && !problems.errors) {
        const char *what =
            count == 1 ? project_relative(project, last) : lt_intern("%d files", count);
        editor_apply_plan(editor, &plan, lt_intern("Import %s", what),
                          lt_intern("Imported %s", what), &problems);
    }
    return editor_report(editor, &problems) ? g_strv_builder_end(found) : g_new0(char *, 1);
}
