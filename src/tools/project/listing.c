#include "tools/project/listing.h"

#include "runtime/assets/formats.h"
#include "tools/project/files.h"

#include <string.h>

const char *listing_name(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    const char *dot = strrchr(name, '.');
    return lt_intern("%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

const char *listing_absolute(const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return text_intern(whole);
}

// File systems differ in how they spell accented letters, too.
const char *listing_fold(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1), *lower = g_utf8_casefold(valid, -1);
    g_autofree char *normal = g_utf8_normalize(lower, -1, G_NORMALIZE_DEFAULT);
    return text_intern(normal);
}

static char *folder_at(const Project *project, bool components, int index) {
    const Folders *more = components ? &project->component_folders : &project->scene_folders;
    const char *usual = components ? "components" : "scenes";
    return index > more->count ? NULL
                               : project_path(project, index ? more->items[index - 1] : usual);
}

// The length of the innermost folder of scenes, or of components, that holds a file.
static size_t depth_in(const Project *project, bool components, const char *absolute_path) {
    size_t longest = 0;
    char *folder = NULL;
    for (int i = 0; (folder = folder_at(project, components, i)); i++, g_free(folder)) {
        const char *prefix = lt_intern("%s/", listing_absolute(folder));
        longest = g_str_has_prefix(absolute_path, prefix) ? MAX(longest, strlen(prefix)) : longest;
    }
    return longest;
}

// One folder may lie inside another, or be the project's own.
static bool belongs(const Project *project, bool components, const char *absolute_path) {
    return !g_str_has_suffix(absolute_path, "/lathe.toml") &&
           !g_str_has_suffix(absolute_path, "/compile_commands.json") &&
           depth_in(project, components, absolute_path) >=
               depth_in(project, !components, absolute_path);
}

bool listing_is_among_scenes(const Project *project, const char *path) {
    const char *whole = listing_absolute(path);
    return depth_in(project, false, whole) && belongs(project, false, whole);
}

bool listing_is_among_components(const Project *project, const char *path) {
    const char *whole = listing_absolute(path);
    return depth_in(project, true, whole) && belongs(project, true, whole);
}

bool listing_names_scene(const char *written, const char *path) {
    bool is_path = syntax_language_of(written, &(Language){0}) || listing_is_model(written);
    return listing_fold(is_path ? listing_name(written) : written) ==
           listing_fold(listing_name(path));
}

static SceneFile file_at(const char *path) {
    const char *name = listing_name(path);
    return (SceneFile){name, text_intern(path), listing_fold(name), listing_absolute(path), false};
}

void listing_read(const Project *project, bool components, SceneFiles *files) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    char *folder = NULL;
    for (int i = 0; (folder = folder_at(project, components, i)); i++, g_free(folder)) {
        files_list(folder, paths, NULL);
    }
    files->count = 0;
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        Language language = LANGUAGE_XML;
        if (syntax_language_of(path, &language) &&
            belongs(project, components, listing_absolute(path)) &&
            g_hash_table_add(seen, (char *)listing_absolute(path))) {
            vec_push(*files, file_at(path));
        }
    }
}

// From 1 for the best; 0 for what is no model.
static int format_rank(const char *path) {
    static const char *const formats[] = {".glb", ".gltf", ".obj", ".fbx"};
    const char *extension = strrchr(path, '.');
    for (int i = 0; extension && i < (int)COUNT_OF(formats); i++) {
        if (text_same_name(extension, formats[i])) {
            return i + 1;
        }
    }
    return 0;
}

bool listing_is_model(const char *path) {
    return format_rank(path) > 0;
}

static int compare_models(const void *left, const void *right) {
    const SceneFile *a = left, *b = right;
    return COMPARE(format_rank(a->path), format_rank(b->path)) ?: strcmp(a->path, b->path);
}

void listing_read_models(const Project *project, SceneModels *models) {
    g_autofree char *folder = g_strconcat(project->folder, "/" SCENE_MODELS, NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    models->files.count = 0;
    models->has_folder = dir != NULL;
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_strconcat(folder, "/", name, NULL);
        if (listing_is_model(name) && !files_is_hidden(name) &&
            g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            vec_push(models->files, file_at(path));
        }
    }
    vec_sort(models->files, compare_models);
}

// The first that exists, or else the first that the project names, or else the usual one.
static char *first_scene_folder(const Project *project) {
    char *folder = NULL;
    for (int i = 0; (folder = folder_at(project, false, i)); i++, g_free(folder)) {
        if (g_file_test(folder, G_FILE_TEST_IS_DIR)) {
            return folder;
        }
    }
    return folder_at(project, false, project->scene_folders.count ? 1 : 0);
}

void listing_add_models(const Project *project, const SceneModels *models, const char *like,
                        SceneFiles *scenes) {
    g_autofree char *folder = like ? g_path_get_dirname(like) : first_scene_folder(project);
    VEC_EACH (models->files, model) {
        bool has_scene = vec_find(*scenes, scene, scene->folded == model->folded);
        if (!has_scene) {
            SceneFile file = file_at(
                lt_intern("%s/%s%s", folder, model->name, like ? strrchr(like, '.') : ".xml"));
            file.lacks_data = true;
            vec_push(*scenes, file);
        }
    }
}

bool listing_is_asset(const char *path, LtAsset kind) {
    return kind >= LT_ASSET_IMAGE && kind <= LT_ASSET_SHADER
               ? asset_kind_by_name(path) == kind
               : g_regex_match_simple("\\.tm[xj]$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}
