// Finding the scene index's scenes and components by name.
#include "runtime/assets/assets.h"
#include "runtime/base/fingerprint.h"
#include "runtime/types/type.h"
#include "tools/project/scene_index_parts.h"
#include "tools/project/unsaved.h"

#include <string.h>

// The data file that new ones take after: the main scene's, or else any. NULL if there is none.
static const char *leading_file(const SceneIndex *index) {
    const char *name = index->project->main_scene;
    const SceneFile *file = scene_index_find_listed(
        &index->scenes, syntax_language_of(name, &(Language){0}) ? listing_name(name) : name);
    file = file && !file->lacks_data ? file : index->scenes.count ? index->scenes.items : NULL;
    return file && !file->lacks_data ? file->path : NULL;
}

void scene_index_hold_names(SceneIndex *index) {
    index->holds++;
}

void scene_index_release_names(SceneIndex *index) {
    index->is_listed &= --index->holds > 0;
}

void scene_index_list_again(SceneIndex *index) {
    if (index->is_listed) {
        return;
    }
    index->is_listed = index->holds > 0;
    listing_read(index->project, false, &index->scenes);
    listing_read_models(index->project, &index->models);
    listing_add_models(index->project, &index->models, leading_file(index), &index->scenes);
    listing_read(index->project, true, &index->components);
    index->listing = 0;
    VEC_EACH (index->scenes, file) {
        index->listing = fingerprint(index->listing + 1, file->path, strlen(file->path) + 1);
    }
    VEC_EACH (index->components, file) {
        index->listing = fingerprint(index->listing + 1, file->path, strlen(file->path) + 1);
    }
}

const SceneFile *scene_index_find_listed(const SceneFiles *files, const char *name) {
    VEC_EACH (*files, file) {
        if (strcmp(file->name, name) == 0) {
            return file;
        }
    }
    const char *folded = listing_fold(name);
    return vec_find(*files, file, file->folded == folded);
}

// A file may have been added since the folders were read.
const SceneFile *scene_index_find_named(SceneIndex *index, const SceneFiles *files,
                                        const char *name) {
    const SceneFile *file = scene_index_find_listed(files, name);
    if (!file || file->lacks_data) {
        scene_index_list_again(index);
    }
    return scene_index_find_listed(files, name);
}

void scene_index_refuse_name(const SceneFiles *files, const char *what, const char *name,
                             Place place, Problems *problems) {
    Nearest nearest = {.wanted = name};
    // Each suggestion reads every name, so only the first few errors get one.
    for (uint32_t i = 0; problems->errors < 20 && i < files->count; i++) {
        nearest_offer(&nearest, files->items[i].name);
    }
    const char *advice = strpbrk(name, "./")
                             ? "check the path"
                             : lt_intern("add %ss/%s.xml, or correct the name", what, name);
    problems_error(problems, place, "there is no %s '%s'; %s", what, name,
                   nearest_hint(&nearest, advice));
}

static const char *if_file(char *owned_path) {
    const char *path =
        g_file_test(owned_path, G_FILE_TEST_IS_REGULAR) ? text_intern(owned_path) : NULL;
    g_free(owned_path);
    return path;
}

static bool holds_file(const SceneFiles *files, const char *path) {
    return vec_find(*files, file, listing_absolute(file->path) == listing_absolute(path)) != NULL;
}

// Scenes that are played from outside the project name each other by paths from a root that is
// unknown here, so the file is looked for beside the one that asks, and in the folder above.
static const char *find_near(const SceneIndex *index, const char *name, const Blueprint *from) {
    if (!from || !strchr(name, '.') || holds_file(&index->scenes, from->file)) {
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(from->file), *above = g_path_get_dirname(folder);
    g_autofree char *file = g_path_get_basename(name);
    const char *path = if_file(g_build_filename(folder, file, NULL));
    return path ? path : if_file(g_build_filename(above, file, NULL));
}

const char *scene_index_model_of(const SceneIndex *index, const char *scene) {
    const char *folded = index->models.files.count ? listing_fold(scene) : NULL;
    __auto_type found = vec_find(index->models.files, model, model->folded == folded);
    return found ? found->path : NULL;
}

const char *scene_index_scene_of_model(const SceneIndex *index, const char *path) {
    const SceneFile *scene = holds_file(&index->models.files, path)
                                 ? scene_index_find_listed(&index->scenes, listing_name(path))
                                 : NULL;
    return scene ? scene->path : NULL;
}

// One that has done without may go on so, even if its model goes while it is being played.
bool scene_index_lacks_data(const SceneIndex *index, const char *path) {
    return !unsaved_stamp(path) &&
           (g_hash_table_contains(index->dataless, listing_absolute(path)) ||
            (scene_index_model_of(index, listing_name(path)) &&
             listing_is_among_scenes(index->project, path)));
}

const char *scene_index_follow(const SceneIndex *index, const char *path) {
    const SceneFile *file = scene_index_lacks_data(index, path)
                                ? scene_index_find_listed(&index->scenes, listing_name(path))
                                : NULL;
    return file && file->absolute_path != listing_absolute(path) ? file->path : path;
}

static bool is_in_braces(const char *path) {
    g_autofree char *text = NULL;
    return path && g_file_get_contents(path, &text, NULL, NULL) && *g_strchug(text) == '{';
}

GBytes *scene_index_blank_scene(const SceneIndex *index, const char *path) {
    Language language = LANGUAGE_XML;
    if (!syntax_language_of(path, &language) || !scene_index_lacks_data(index, path)) {
        return NULL;
    }
    const char *kind = index->project->root_kind;
    return document_blank(language, language == LANGUAGE_SJSON && is_in_braces(leading_file(index)),
                          language == LANGUAGE_XML && strcmp(kind, "Node") != 0 ? kind : NULL,
                          false);
}

// By a path to its model, or to the data file that it lacks.
static const char *find_modelled(SceneIndex *index, const char *name) {
    g_autofree char *path = project_path(index->project, name);
    scene_index_list_again(index);
    if (listing_is_model(name)) {
        return scene_index_scene_of_model(index, path);
    }
    return scene_index_lacks_data(index, path) ? text_intern(scene_index_follow(index, path))
                                               : NULL;
}

const char *scene_index_find_scene(SceneIndex *index, const char *name, const Blueprint *from) {
    if (listing_is_model(name) && strchr(name, '/')) {
        return find_modelled(index, name);
    }
    Language language = LANGUAGE_XML;
    if (syntax_language_of(name, &language)) {
        const char *path = if_file(project_path(index->project, name));
        path = path ? path : find_near(index, name, from);
        path = path ? path : find_modelled(index, name);
        if (path || strchr(name, '/')) {
            return path;
        }
        name = listing_name(name);
    }
    const SceneFile *file = scene_index_find_named(index, &index->scenes, name);
    return file ? file->path : NULL;
}

static void check_unique(const SceneFiles *files, const char *what, Problems *problems) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    VEC_EACH (*files, file) {
        const char *other = g_hash_table_lookup(seen, file->folded);
        if (other) {
            problems_error(problems, (Place){.file = file->path},
                           "there are two %ss named '%s'; rename this one or %s", what, file->name,
                           other);
        }
        g_hash_table_insert(seen, (char *)file->folded, (char *)file->path);
    }
}

static void check_kind(const char *name, Place place, Problems *problems) {
    const Type *kind = type_as_written(name);
    if (!kind || kind->is_script) {
        Nearest nearest = {.wanted = name};
        problems_error(problems, place, "there is no kind '%s'; %s", name,
                       types_suggest(&nearest, false, "declare it with LT_NODE_TYPE"));
    }
}

void scene_index_check_project(SceneIndex *index, Problems *problems) {
    const Project *project = index->project;
    check_unique(&index->scenes, "scene", problems);
    check_unique(&index->components, "component", problems);
    check_kind(project->root_kind, project->root_kind_place, problems);
    check_kind(project->component_kind, project->component_kind_place, problems);
    for (int i = 0; i < project->settings.fallback_fonts.count; i++) {
        const char *font = project->settings.fallback_fonts.items[i];
        const char *fault = asset_prepare(font, LT_ASSET_FONT);
        if (fault) {
            problems_error(problems, project->fallback_fonts_place, "'%s' %s", font, fault);
        }
    }
    const char *icon = project->settings.icon,
               *icon_fault = icon ? asset_prepare(icon, LT_ASSET_IMAGE) : NULL;
    if (icon_fault) {
        problems_error(problems, project->icon_place, "'%s' %s", icon, icon_fault);
    }
    VEC_EACH (project->settings.languages, language) {
        const char *fault =
            language->file ? asset_prepare(language->file, LT_ASSET_TRANSLATION_) : NULL;
        if (fault) {
            Place place = asset_fault_place(language->file);
            problems_error(problems, (Place){place.file, MAX(place.line, 1), 1}, "the file %s",
                           fault);
        }
    }
}

const char *scene_index_check_main_scene(SceneIndex *index, Problems *problems) {
    const Project *project = index->project;
    const char *path = scene_index_find_scene(index, project->main_scene, NULL);
    if (!path) {
        scene_index_refuse_name(&index->scenes, "scene", project->main_scene,
                                project->main_scene_place, problems);
    }
    return path;
}

SceneFiles scene_index_files(const SceneIndex *index, bool components) {
    SceneFiles copy = {0};
    vec_push_all(copy, components ? index->components : index->scenes);
    return copy;
}

bool scene_index_is_scene(const SceneIndex *index, const char *path) {
    return holds_file(&index->scenes, path);
}

bool scene_index_is_component(const SceneIndex *index, const char *path) {
    return holds_file(&index->components, path);
}
