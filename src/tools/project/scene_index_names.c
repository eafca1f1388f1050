// Finding the scene index's scenes and components by name.
#include "runtime/base/text.h"
#include "runtime/types/type.h"
#include "tools/project/scene_index_parts.h"
#include "tools/project/unsaved.h"

#include <string.h>

// The data file that new ones take after: the main scene's, or else any. NULL if there is none.
static const char *leading_file(const SceneIndex *scene_index) {
    const char *name = scene_index->project->main_scene;
    const SceneFile *file = scene_index_find_listed(
        &scene_index->scenes, syntax_language_of(name, &(Language){0}) ? listing_name(name) : name);
    file = file && !file->lacks_data   ? file
           : scene_index->scenes.count ? scene_index->scenes.items
                                       : NULL;
    return file && !file->lacks_data ? file->path : NULL;
}

void scene_index_hold_names(SceneIndex *scene_index) {
    scene_index->holds++;
}

void scene_index_release_names(SceneIndex *scene_index) {
    scene_index->is_listed &= --scene_index->holds > 0;
}

void scene_index_list_again(SceneIndex *scene_index) {
    if (scene_index->is_listed) {
        return;
    }
    scene_index->is_listed = scene_index->holds > 0;
    listing_read(scene_index->project, false, &scene_index->scenes);
    listing_read_models(scene_index->project, &scene_index->models);
    listing_add_models(scene_index->project, &scene_index->models, leading_file(scene_index),
                       &scene_index->scenes);
    listing_read(scene_index->project, true, &scene_index->components);
    scene_index->listing = 0;
    VEC_EACH (scene_index->scenes, file) {
        scene_index->listing += g_str_hash(file->path);
    }
    VEC_EACH (scene_index->components, file) {
        scene_index->listing += g_str_hash(file->path);
    }
}

const SceneFile *scene_index_find_listed(const SceneFiles *files, const char *name) {
    VEC_EACH (*files, file) {
        if (strcmp(file->name, name) == 0) {
            return file;
        }
    }
    const char *folded = listing_fold(name);
    VEC_EACH (*files, file) {
        if (file->folded == folded) {
            return file;
        }
    }
    return NULL;
}

// A file may have been added since the folders were read.
const SceneFile *scene_index_find_named(SceneIndex *scene_index, const SceneFiles *files,
                                        const char *name) {
    const SceneFile *file = scene_index_find_listed(files, name);
    if (!file || file->lacks_data) {
        scene_index_list_again(scene_index);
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
    VEC_EACH (*files, file) {
        if (listing_absolute(file->path) == listing_absolute(path)) {
            return true;
        }
    }
    return false;
}

// Scenes that are played from outside the project name each other by paths from a root that is
// unknown here, so the file is looked for beside the one that asks, and in the folder above.
static const char *find_near(const SceneIndex *scene_index, const char *name,
                             const Blueprint *from) {
    if (!from || !strchr(name, '.') || holds_file(&scene_index->scenes, from->file)) {
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(from->file), *above = g_path_get_dirname(folder);
    g_autofree char *file = g_path_get_basename(name);
    const char *path = if_file(g_build_filename(folder, file, NULL));
    return path ? path : if_file(g_build_filename(above, file, NULL));
}

const char *scene_index_model_of(const SceneIndex *scene_index, const char *scene) {
    const char *folded = scene_index->models.files.count ? listing_fold(scene) : NULL;
    VEC_EACH (scene_index->models.files, model) {
        if (model->folded == folded) {
            return model->path;
        }
    }
    return NULL;
}

const char *scene_index_scene_of_model(const SceneIndex *scene_index, const char *path) {
    const SceneFile *scene = holds_file(&scene_index->models.files, path)
                                 ? scene_index_find_listed(&scene_index->scenes, listing_name(path))
                                 : NULL;
    return scene ? scene->path : NULL;
}

// One that has done without may go on so, even if its model goes while it is being played.
bool scene_index_lacks_data(const SceneIndex *scene_index, const char *path) {
    return !unsaved_stamp(path) &&
           (g_hash_table_contains(scene_index->dataless, listing_absolute(path)) ||
            (scene_index_model_of(scene_index, listing_name(path)) &&
             listing_is_among_scenes(scene_index->project, path)));
}

const char *scene_index_follow(const SceneIndex *scene_index, const char *path) {
    const SceneFile *file = scene_index_lacks_data(scene_index, path)
                                ? scene_index_find_listed(&scene_index->scenes, listing_name(path))
                                : NULL;
    return file && file->absolute_path != listing_absolute(path) ? file->path : path;
}

static bool is_in_braces(const char *path) {
    g_autofree char *text = NULL;
    return path && g_file_get_contents(path, &text, NULL, NULL) && *g_strchug(text) == '{';
}

static char *blank_xml(const char *root_kind) {
    const Type *kind = types_find_written(types_current(), root_kind), *base = kind;
    while (base && !base->built_in) {
        base = base->base;
    }
    if (strcmp(root_kind, "Node") == 0) {
        return g_strdup("<scene format=\"1\">\n</scene>\n");
    }
    return base && base != kind
               ? g_markup_printf_escaped(
                     "<scene format=\"1\" kind=\"%s\" baseKind=\"%s\">\n</scene>\n", root_kind,
                     base->name)
               : g_markup_printf_escaped("<scene format=\"1\" kind=\"%s\">\n</scene>\n", root_kind);
}

GBytes *scene_index_blank_scene(const SceneIndex *scene_index, const char *path) {
    Language language = LANGUAGE_XML;
    if (!syntax_language_of(path, &language) || !scene_index_lacks_data(scene_index, path)) {
        return NULL;
    }
    char *text = NULL;
    if (language == LANGUAGE_XML) {
        text = blank_xml(scene_index->project->root_kind);
    } else {
        bool is_json = language == LANGUAGE_SJSON && is_in_braces(leading_file(scene_index));
        text = g_strdup(is_json ? "{\n    \"format\": 1\n}\n" : "format = 1\n");
    }
    return g_bytes_new_take(text, strlen(text));
}

// By a path to its model, or to the data file that it lacks.
static const char *find_modelled(SceneIndex *scene_index, const char *name) {
    g_autofree char *path = project_path(scene_index->project, name);
    scene_index_list_again(scene_index);
    if (listing_is_model(name)) {
        return scene_index_scene_of_model(scene_index, path);
    }
    return scene_index_lacks_data(scene_index, path)
               ? text_intern(scene_index_follow(scene_index, path))
               : NULL;
}

const char *scene_index_find_scene(SceneIndex *scene_index, const char *name,
                                   const Blueprint *from) {
    if (listing_is_model(name) && strchr(name, '/')) {
        return find_modelled(scene_index, name);
    }
    Language language = LANGUAGE_XML;
    if (syntax_language_of(name, &language)) {
        const char *path = if_file(project_path(scene_index->project, name));
        path = path ? path : find_near(scene_index, name, from);
        path = path ? path : find_modelled(scene_index, name);
        if (path || strchr(name, '/')) {
            return path;
        }
        name = listing_name(name);
    }
    const SceneFile *file = scene_index_find_named(scene_index, &scene_index->scenes, name);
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
    const Type *kind = types_find_written(types_current(), name);
    if (!kind || kind->is_script) {
        Nearest nearest = {.wanted = name};
        problems_error(problems, place, "there is no kind '%s'; %s", name,
                       types_suggest(&nearest, false, "declare it with LT_NODE_TYPE"));
    }
}

void scene_index_check_project(SceneIndex *scene_index, Problems *problems) {
    const Project *project = scene_index->project;
    check_unique(&scene_index->scenes, "scene", problems);
    check_unique(&scene_index->components, "component", problems);
    check_kind(project->root_kind, project->root_kind_place, problems);
    check_kind(project->component_kind, project->component_kind_place, problems);
}

const char *scene_index_check_main_scene(SceneIndex *scene_index, Problems *problems) {
    const Project *project = scene_index->project;
    const char *path = scene_index_find_scene(scene_index, project->main_scene, NULL);
    if (!path) {
        scene_index_refuse_name(&scene_index->scenes, "scene", project->main_scene,
                                project->main_scene_place, problems);
    }
    return path;
}

SceneFiles scene_index_files(const SceneIndex *scene_index, bool components) {
    SceneFiles copy = {0};
    VEC_EACH (components ? scene_index->components : scene_index->scenes, file) {
        vec_push(copy, *file);
    }
    return copy;
}

bool scene_index_is_scene(const SceneIndex *scene_index, const char *path) {
    return holds_file(&scene_index->scenes, path);
}

bool scene_index_is_component(const SceneIndex *scene_index, const char *path) {
    return holds_file(&scene_index->components, path);
}
