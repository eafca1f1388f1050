// Opening and saving an open scene.
#include "tools/project/files.h"
#include "tools/project/listing.h"
#include "tools/project/unsaved.h"
#include "tools/scene/open/open_scene_parts.h"
#include "tools/scene/store/save.h"

#include <string.h>

static bool refuse_file(const char *path, Problems *problems, const char *message) {
    problems_error(problems, (Place){.file = text_intern(path)}, "%s", message);
    return false;
}

bool open_scene_write_new_file(const Project *project, const char *path, GBytes *text,
                               Problems *problems) {
    return g_file_test(path, G_FILE_TEST_EXISTS)
               ? refuse_file(path, problems, "there is already such a file; choose another name")
               : save_files(project->folder, &(FileWrite){path, NULL, text}, 1, problems);
}

OpenScene *open_scene_load(const Project *project, const char *path, bool is_component,
                           Problems *problems) {
    SCOPED_PROBLEMS found = {0}; // If it can be used, the preview lists them.
    Document *document =
        document_read(listing_absolute(path), open_scene_role(project, is_component), &found);
    if (!document) {
        problems_move(problems, &found);
    }
    return document ? open_scene_of(project, document) : NULL;
}

OpenScene *open_scene_unwritten(const Project *project, const char *path, GBytes *text,
                                Problems *problems) {
    Document *document =
        document_parse(listing_absolute(path), text, open_scene_role(project, false), problems);
    OpenScene *scene = document ? open_scene_of(project, document) : NULL;
    if (scene) {
        scene->is_unwritten = true;
    }
    return scene;
}

void open_scene_free(OpenScene *scene) {
    if (scene) {
        open_scene_flush(scene);
        copies_drop(&scene->copy);
        if (!scene->is_scratch && scene->was_dirty) {
            unsaved_put(scene->path, NULL);
        }
        resources_free(scene);
        open_scene_free_steps(scene);
        open_scene_forget_components(scene);
        document_free(scene->document);
        g_bytes_unref(scene->saved);
        g_free(scene->saved_digest);
        vec_free(scene->rows);
        vec_free(scene->names);
        vec_free(scene->selection);
        g_free(scene);
    }
}

GBytes *open_scene_blank_text(const Project *project, const char *path, const Type *kind,
                              Problems *problems) {
    Language language = LANGUAGE_XML;
    if (!syntax_language_of(path, &language)) {
        refuse_file(path, problems, "this is no scene's name; end it in .xml, .toml or .sjson");
        return NULL;
    }
    bool says_kind =
        kind && (language == LANGUAGE_XML || !text_same_name(kind->name, project->component_kind));
    return document_blank(language, text_same_name(strrchr(path, '.'), ".json"),
                          says_kind ? kind->name : NULL, kind != NULL);
}

OpenScene *open_scene_create(const Project *project, const char *path, const Type *kind,
                             Problems *problems) {
    g_autoptr(GBytes) text = open_scene_blank_text(project, path, kind, problems);
    return text && open_scene_write_new_file(project, path, text, problems)
               ? open_scene_load(project, path, kind != NULL, problems)
               : NULL;
}

// Whether saving would undo changes that were made between the kill and the recovery.
static bool is_behind(const OpenScene *scene) {
    return scene->is_outdated && open_scene_text(scene, 0).is_dirty;
}

static bool check_not_behind(const OpenScene *scene, Problems *problems) {
    return !is_behind(scene) ||
           refuse_file(scene->path, problems,
                       "the file is newer than the recovered work; choose which version to keep");
}

const char *open_scene_changed_on_disk(const OpenScene *scene) {
    g_autoptr(GBytes) disk = files_read(scene->path, FILES_ANY_SIZE);
    bool has_changed =
        disk ? !g_bytes_equal(disk, scene->saved) || is_behind(scene) : !scene->is_unwritten;
    return has_changed ? scene->path : resources_changed_on_disk(scene);
}

static void set_path(OpenScene *scene, const char *path) {
    copies_drop(&scene->copy);
    unsaved_put(scene->path, NULL);
    scene->path = scene->document->syntax->file = path;
    scene->pending_changes |= SCENE_SAVED_STATE;
}

void open_scene_follow_move(OpenScene *scene, const char *from, const char *to) {
    VEC_EACH (scene->undo.steps, step) {
        VEC_EACH (step->changes, change) {
            change->path = change->path == from ? to : change->path;
        }
    }
    VEC_EACH (scene->resources, resource) {
        resource->path = resource->path == from ? to : resource->path;
    }
    if (scene->path == from) {
        set_path(scene, to);
        open_scene_keep_copy(scene);
        open_scene_read_again(scene); // Its places name the file.
    }
}

static void mark_saved(OpenScene *scene, GBytes *text) {
    GBytes *old = scene->saved;
    scene->saved = g_bytes_ref(text);
    g_bytes_unref(old);
    g_clear_pointer(&scene->saved_digest, g_free);
    scene->may_join = scene->is_unwritten = scene->is_outdated = false;
    open_scene_keep_copy(scene);
}

static void mark_all_saved(OpenScene *scene) {
    resources_mark_saved(scene);
    mark_saved(scene, open_scene_finished_text(scene));
}

// Adds what it takes to save an open scene at a path, with its resources.
static bool list_writes(const OpenScene *scene, const char *path, bool overwrite,
                        FileWrites *writes, Problems *problems) {
    g_autoptr(GBytes) disk = files_read(path, FILES_ANY_SIZE);
    GBytes *text = open_scene_finished_text(scene);
    if (!disk && g_file_test(path, G_FILE_TEST_EXISTS)) {
        return refuse_file(path, problems, "there is already such a file; choose another name");
    }
    if (!disk || !g_bytes_equal(disk, text)) {
        if (disk && !overwrite && !check_not_behind(scene, problems)) {
            return false;
        }
        if (disk && overwrite && (!g_bytes_equal(disk, scene->saved) || is_behind(scene)) &&
            !copies_put_aside(scene->project, path, disk, problems)) {
            return false;
        }
        vec_push(
            *writes,
            (FileWrite){path, disk ? g_bytes_ref(overwrite ? disk : scene->saved) : NULL, text});
    }
    return resources_list_writes(scene, overwrite, writes, problems);
}

// `path` is NULL for each one's own.
static bool save_to(OpenScene *const *scenes, uint32_t count, const char *path, bool overwrite,
                    Problems *problems) {
    SCOPED_VEC FileWrites writes = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = list_writes(scenes[i], path ? path : scenes[i]->path, overwrite, &writes, problems);
    }
    ok = ok && (!writes.count ||
                save_files(scenes[0]->project->folder, writes.items, writes.count, problems));
    VEC_EACH (writes, write) {
        g_bytes_unref(write->before);
    }
    return ok;
}

static bool save(OpenScene *const *scenes, uint32_t count, bool overwrite, Problems *problems) {
    bool ok = save_to(scenes, count, NULL, overwrite, problems);
    for (uint32_t i = 0; ok && i < count; i++) {
        mark_all_saved(scenes[i]);
    }
    for (uint32_t i = 0; ok && i < count; i++) {
        open_scene_notify(scenes[i], SCENE_SAVED_STATE);
    }
    return ok;
}

bool open_scene_save_together(OpenScene *const *scenes, uint32_t count, Problems *problems) {
    return save(scenes, count, false, problems);
}

bool open_scene_save(OpenScene *scene, bool overwrite, Problems *problems) {
    return save(&scene, 1, overwrite, problems);
}

bool open_scene_save_as(OpenScene *scene, const char *path, Problems *problems) {
    Language language = LANGUAGE_XML;
    if (!syntax_language_of(path, &language) || language != open_scene_language(scene)) {
        return refuse_file(
            path, problems,
            lt_intern("a file keeps its syntax; end the name in %s", strrchr(scene->path, '.')));
    }
    if (!save_to(&scene, 1, listing_absolute(path), true, problems)) {
        return false;
    }
    set_path(scene, listing_absolute(path));
    mark_all_saved(scene);
    open_scene_read_again(scene); // Its places name the file.
    return true;
}

bool open_scene_take_disk(OpenScene *scene, Problems *problems) {
    g_autoptr(GBytes) disk = files_read(scene->path, FILES_ANY_SIZE);
    if (!disk) {
        return refuse_file(scene->path, problems,
                           "the file is missing or unreadable; save to write it again");
    }
    if (scene->gestures.count) {
        return refuse_file(scene->path, problems, "an edit is going on; finish it first");
    }
    open_scene_begin(scene, "Reload");
    // Where only a resource has changed, its own unsaved edits stay.
    bool takes_own =
        open_scene_changed_on_disk(scene) == scene->path || !resources_changed_on_disk(scene);
    bool ok = !takes_own || open_scene_replace_text(scene, disk, problems);
    if (ok) {
        resources_take_disk(scene);
    }
    if (ok && takes_own) {
        mark_saved(scene, disk);
        copies_drop(&scene->copy);
    }
    return open_scene_finish(scene, ok);
}

bool open_scene_rename_in(const Project *project, Document *document, uint32_t node,
                          const char *name, Problems *problems) {
    OpenScene *scene = open_scene_of(project, document);
    scene->is_scratch = true;
    bool ok = open_scene_rename(scene, node, name, problems);
    open_scene_flush(scene);
    scene->document = NULL;
    open_scene_free(scene);
    return ok;
}
