// Opening and saving an open scene.
#include "tools/project/files.h"
#include "tools/project/listing.h"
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
    return scene->is_outdated && open_scene_is_dirty(scene);
}

static bool check_not_behind(const OpenScene *scene, Problems *problems) {
    return !is_behind(scene) ||
           refuse_file(scene->path, problems,
                       "the file is newer than the recovered work; choose which version to keep");
}

bool open_scene_disk_has_changed(const OpenScene *scene) {
    g_autoptr(GBytes) disk = files_read(scene->path, FILES_ANY_SIZE);
    return disk ? !g_bytes_equal(disk, scene->saved) || is_behind(scene) : !scene->is_unwritten;
}

static void mark_saved(OpenScene *scene, GBytes *text) {
    GBytes *old = scene->saved;
    scene->saved = g_bytes_ref(text);
    g_bytes_unref(old);
    g_clear_pointer(&scene->saved_digest, g_free);
    scene->may_join = scene->is_unwritten = scene->is_outdated = false;
    open_scene_keep_copy(scene);
}

static bool save_to(OpenScene *scene, const char *path, bool overwrite, Problems *problems) {
    g_autoptr(GBytes) disk = files_read(path, FILES_ANY_SIZE);
    GBytes *text = open_scene_finished_text(scene);
    if (!disk) {
        return open_scene_write_new_file(scene->project, path, text, problems);
    }
    if (g_bytes_equal(disk, text)) {
        return true;
    }
    if (!overwrite && !check_not_behind(scene, problems)) {
        return false;
    }
    if (overwrite && (!g_bytes_equal(disk, scene->saved) || is_behind(scene)) &&
        !copies_put_aside(scene->project, path, disk, problems)) {
        return false;
    }
    FileWrite rewrite = {path, overwrite ? disk : scene->saved, text};
    return save_files(scene->project->folder, &rewrite, 1, problems);
}

bool open_scene_save_together(OpenScene *const *scenes, uint32_t count, Problems *problems) {
    g_autofree FileWrite *files = g_new(FileWrite, count);
    for (uint32_t i = 0; i < count; i++) {
        const OpenScene *scene = scenes[i];
        bool is_there = g_file_test(scene->path, G_FILE_TEST_EXISTS);
        if (is_there && !check_not_behind(scene, problems)) {
            return false;
        }
        files[i] = (FileWrite){scene->path, is_there ? scene->saved : NULL,
                               open_scene_finished_text(scene)};
    }
    bool ok = !count || save_files(scenes[0]->project->folder, files, count, problems);
    for (uint32_t i = 0; ok && i < count; i++) {
        mark_saved(scenes[i], open_scene_finished_text(scenes[i]));
    }
    for (uint32_t i = 0; ok && i < count; i++) {
        open_scene_notify(scenes[i], SCENE_SAVED_STATE);
    }
    return ok;
}

bool open_scene_save(OpenScene *scene, bool overwrite, Problems *problems) {
    if (!save_to(scene, scene->path, overwrite, problems)) {
        return false;
    }
    mark_saved(scene, open_scene_finished_text(scene));
    open_scene_notify(scene, SCENE_SAVED_STATE);
    return true;
}

bool open_scene_save_as(OpenScene *scene, const char *path, Problems *problems) {
    Language language = LANGUAGE_XML;
    if (!syntax_language_of(path, &language) || language != open_scene_language(scene)) {
        return refuse_file(
            path, problems,
            lt_intern("a file keeps its syntax; end the name in %s", strrchr(scene->path, '.')));
    }
    if (!save_to(scene, listing_absolute(path), true, problems)) {
        return false;
    }
    copies_drop(&scene->copy);
    scene->path = scene->document->syntax->file = listing_absolute(path);
    mark_saved(scene, open_scene_finished_text(scene));
    scene->pending_changes |= SCENE_SAVED_STATE;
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
    bool ok = open_scene_replace_text(scene, disk, problems);
    if (ok) {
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
