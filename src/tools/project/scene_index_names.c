// Finding the shelf's scenes and components by name.
#include "runtime/base/text.h"
#include "runtime/types/type.h"
#include "tools/project/scene_index_parts.h"
#include "tools/project/unsaved.h"

#include <string.h>

// The data file that new ones take after: the main scene's, or else any. NULL if there is none.
static const char *leading_file(const Shelf *shelf) {
    const char *name = shelf->project->main_scene;
    const ShelfFile *file = shelf_find_listed(
        &shelf->scenes, syntax_spelling_of(name, &(Spelling){0}) ? listing_name(name) : name);
    file = file && !file->lacks_data ? file : shelf->scenes.count ? shelf->scenes.items : NULL;
    return file && !file->lacks_data ? file->path : NULL;
}

void shelf_hold_names(Shelf *shelf) {
    shelf->holds++;
}

void shelf_release_names(Shelf *shelf) {
    shelf->is_listed &= --shelf->holds > 0;
}

void shelf_list_again(Shelf *shelf) {
    if (shelf->is_listed) {
        return;
    }
    shelf->is_listed = shelf->holds > 0;
    listing_read(shelf->project, false, &shelf->scenes);
    listing_read_models(shelf->project, &shelf->models);
    listing_add_models(shelf->project, &shelf->models, leading_file(shelf), &shelf->scenes);
    listing_read(shelf->project, true, &shelf->components);
    shelf->listing = 0;
    VEC_EACH (shelf->scenes, file) {
        shelf->listing += g_str_hash(file->path);
    }
    VEC_EACH (shelf->components, file) {
        shelf->listing += g_str_hash(file->path);
    }
}

const ShelfFile *shelf_find_listed(const ShelfFiles *files, const char *name) {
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
const ShelfFile *shelf_find_named(Shelf *shelf, const ShelfFiles *files, const char *name) {
    const ShelfFile *file = shelf_find_listed(files, name);
    if (!file || file->lacks_data) {
        shelf_list_again(shelf);
    }
    return shelf_find_listed(files, name);
}

void shelf_refuse_name(const ShelfFiles *files, const char *what, const char *name, Place place,
                       Problems *problems) {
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

static bool holds_file(const ShelfFiles *files, const char *path) {
    VEC_EACH (*files, file) {
        if (listing_absolute(file->path) == listing_absolute(path)) {
            return true;
        }
    }
    return false;
}

// Scenes that are played from outside the project name each other by paths from a root that is
// unknown here, so the file is looked for beside the one that asks, and in the folder above.
static const char *find_near(const Shelf *shelf, const char *name, const Blueprint *from) {
    if (!from || !strchr(name, '.') || holds_file(&shelf->scenes, from->file)) {
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(from->file), *above = g_path_get_dirname(folder);
    g_autofree char *file = g_path_get_basename(name);
    const char *path = if_file(g_build_filename(folder, file, NULL));
    return path ? path : if_file(g_build_filename(above, file, NULL));
}

const char *shelf_model_of(const Shelf *shelf, const char *scene) {
    const char *folded = shelf->models.files.count ? listing_fold(scene) : NULL;
    VEC_EACH (shelf->models.files, model) {
        if (model->folded == folded) {
            return model->path;
        }
    }
    return NULL;
}

const char *shelf_scene_of_model(const Shelf *shelf, const char *path) {
    const ShelfFile *scene = holds_file(&shelf->models.files, path)
                                 ? shelf_find_listed(&shelf->scenes, listing_name(path))
                                 : NULL;
    return scene ? scene->path : NULL;
}

// One that has done without may go on so, even if its model goes while it is being played.
bool shelf_lacks_data(const Shelf *shelf, const char *path) {
    return !drafts_stamp(path) && (g_hash_table_contains(shelf->dataless, listing_absolute(path)) ||
                                   (shelf_model_of(shelf, listing_name(path)) &&
                                    listing_is_among_scenes(shelf->project, path)));
}

const char *shelf_follow(const Shelf *shelf, const char *path) {
    const ShelfFile *file = shelf_lacks_data(shelf, path)
                                ? shelf_find_listed(&shelf->scenes, listing_name(path))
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

GBytes *shelf_blank_scene(const Shelf *shelf, const char *path) {
    Spelling spelling = SPELLING_XML;
    if (!syntax_spelling_of(path, &spelling) || !shelf_lacks_data(shelf, path)) {
        return NULL;
    }
    char *text = NULL;
    if (spelling == SPELLING_XML) {
        text = blank_xml(shelf->project->root_kind);
    } else {
        bool is_json = spelling == SPELLING_SJSON && is_in_braces(leading_file(shelf));
        text = g_strdup(is_json ? "{\n    \"format\": 1\n}\n" : "format = 1\n");
    }
    return g_bytes_new_take(text, strlen(text));
}

// By a path to its model, or to the data file that it lacks.
static const char *find_modelled(Shelf *shelf, const char *name) {
    g_autofree char *path = project_path(shelf->project, name);
    shelf_list_again(shelf);
    if (listing_is_model(name)) {
        return shelf_scene_of_model(shelf, path);
    }
    return shelf_lacks_data(shelf, path) ? text_intern(shelf_follow(shelf, path)) : NULL;
}

const char *shelf_find_scene(Shelf *shelf, const char *name, const Blueprint *from) {
    if (listing_is_model(name) && strchr(name, '/')) {
        return find_modelled(shelf, name);
    }
    Spelling spelling = SPELLING_XML;
    if (syntax_spelling_of(name, &spelling)) {
        const char *path = if_file(project_path(shelf->project, name));
        path = path ? path : find_near(shelf, name, from);
        path = path ? path : find_modelled(shelf, name);
        if (path || strchr(name, '/')) {
            return path;
        }
        name = listing_name(name);
    }
    const ShelfFile *file = shelf_find_named(shelf, &shelf->scenes, name);
    return file ? file->path : NULL;
}

static void check_unique(const ShelfFiles *files, const char *what, Problems *problems) {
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

void shelf_check_project(Shelf *shelf, Problems *problems) {
    const Project *project = shelf->project;
    check_unique(&shelf->scenes, "scene", problems);
    check_unique(&shelf->components, "component", problems);
    check_kind(project->root_kind, project->root_kind_place, problems);
    check_kind(project->component_kind, project->component_kind_place, problems);
}

const char *shelf_check_main_scene(Shelf *shelf, Problems *problems) {
    const Project *project = shelf->project;
    const char *path = shelf_find_scene(shelf, project->main_scene, NULL);
    if (!path) {
        shelf_refuse_name(&shelf->scenes, "scene", project->main_scene, project->main_scene_place,
                          problems);
    }
    return path;
}

ShelfFiles shelf_files(const Shelf *shelf, bool components) {
    ShelfFiles copy = {0};
    VEC_EACH (components ? shelf->components : shelf->scenes, file) {
        vec_push(copy, *file);
    }
    return copy;
}

bool shelf_is_scene(const Shelf *shelf, const char *path) {
    return holds_file(&shelf->scenes, path);
}

bool shelf_is_component(const Shelf *shelf, const char *path) {
    return holds_file(&shelf->components, path);
}
