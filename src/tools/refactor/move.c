// Planning a move: whether it can be made, which files it reaches, and what is left to do by hand.
#include "tools/refactor/moving.h"

#include "runtime/assets/assets.h"
#include "runtime/assets/formats.h"
#include "runtime/base/text.h"
#include "tools/project/files.h"
#include "tools/project/listing.h"
#include "tools/refactor/links.h"
#include "tools/refactor/search.h"

#include <string.h>

static bool is_data(const char *path) {
    return syntax_language_of(path, &(Language){0});
}

#define refuse(problems, ...) (problems_error(problems, (Place){0}, __VA_ARGS__), false)

static bool check_paths(const Project *project, FileMove move, Problems *problems) {
    const char *from = project_relative(project, move.from),
               *to = project_relative(project, move.to);
    if (from == move.from || to == move.to) {
        return refuse(problems, "%s is not inside the project; give a path from its folder",
                      from == move.from ? from : to);
    }
    if (!g_file_test(move.from, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
        return refuse(problems, "there is no %s; check the path and its letter case", from);
    }
    if (g_file_test(move.to, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
        return refuse(problems, "there is already a %s; choose another name", to);
    }
    if (path_is_within(move.to, move.from)) {
        return refuse(problems, "%s cannot go inside itself; choose another place", from);
    }
    if (g_str_equal(from, "lathe.toml")) {
        return refuse(problems, "lathe.toml makes this folder a project, so it must stay");
    }
    if (!g_utf8_validate(to, -1, NULL) || strpbrk(to, "\\\n\r\t") ||
        files_is_hidden(strrchr(move.to, '/') + 1)) {
        return refuse(problems,
                      "no scene could name that path, or it would be hidden; choose another name");
    }
    bool has_format = !g_file_test(move.from, G_FILE_TEST_IS_DIR) &&
                      (is_data(from) || links_may_hold(from) || asset_kind_by_name(from));
    return !has_format || text_same_name(files_extension(move.from), files_extension(move.to)) ||
           refuse(problems, "a move does not convert a file; end the new name in %s",
                  files_extension(move.from));
}

static bool is_listed_folder(const Moving *moving, const Folders *folders, const char *file) {
    for (int i = 0; i < folders->count; i++) {
        g_autofree char *path = project_path(moving->project, folders->items[i]);
        const char *folder = listing_absolute(path);
        if (path_is_within(file, folder) && moving_path(moving, folder) != folder) {
            return true;
        }
    }
    return false;
}

// Each must stay what it is, and keep a name of its own.
static bool check_scenes(Moving *moving, const SceneFiles *files, bool are_components,
                         Problems *problems) {
    const Project *project = moving->project;
    const char *noun = are_components ? "component" : "scene";
    VEC_EACH (*files, file) {
        const char *to = moving_path(moving, file->absolute_path), *name = listing_name(to);
        if (to == file->absolute_path) {
            continue;
        }
        if (!(are_components ? listing_is_among_components : listing_is_among_scenes)(project,
                                                                                      to) &&
            !is_listed_folder(
                moving, are_components ? &project->component_folders : &project->scene_folders,
                file->absolute_path)) {
            return refuse(problems,
                          "%s would be no %s there; keep it under %ss/, or add that folder to "
                          "%s_folders in lathe.toml",
                          project_relative(project, file->absolute_path), noun, noun, noun);
        }
        if (name != file->name &&
            vec_find(*files, other, other != file && other->folded == listing_fold(name))) {
            return refuse(problems, "there is already a %s '%s'; choose another name", noun, name);
        }
        if (name != file->name) {
            *(are_components ? &moving->old_component : &moving->old_scene) = file->name;
            *(are_components ? &moving->new_component : &moving->new_scene) = name;
        }
    }
    return true;
}

// A scene's model and its data file are tied by their name.
static bool add_companion(Moving *moving, const SceneFiles *scenes, Problems *problems) {
    FileMove move = moving->moves[0];
    SceneModels models = {0};
    listing_read_models(moving->project, &models);
    SCOPED_VEC SceneFiles files = models.files;
    const SceneFile *model = vec_find(files, each, each->absolute_path == move.from);
    const SceneFile *scene = vec_find(*scenes, each, each->absolute_path == move.from);
    const SceneFile *own = model ? model : scene;
    g_autofree char *from_folder = g_path_get_dirname(move.from),
                    *to_folder = g_path_get_dirname(move.to);
    const char *name = listing_name(move.to);
    if (!own || own->name == name || (model && !g_str_equal(from_folder, to_folder))) {
        return true;
    }
    moving->old_scene = own->name;
    moving->new_scene = name;
    const SceneFile *other =
        vec_find(*(model ? scenes : &files), each, each->folded == own->folded);
    if (other) {
        g_autofree char *folder = g_path_get_dirname(other->absolute_path);
        moving->moves[1] =
            (FileMove){other->absolute_path,
                       lt_intern("%s/%s%s", folder, name, files_extension(other->absolute_path))};
    }
    return !other || check_paths(moving->project, moving->moves[1], problems);
}

// What is left to do by hand.

// A string may be the whole path, the file's own name, or the start of a path that is put together.
static bool may_name(const Moving *moving, const char *string) {
    const char *name = moving->old_scene ? moving->old_scene : moving->old_component;
    if (name && listing_names_scene(string, lt_intern("%s.xml", name))) {
        return true;
    }
    const char *from = project_relative(moving->project, moving->moves[0].from);
    const char *own = strrchr(moving->moves[0].from, '/') + 1, *last = strrchr(string, '/');
    size_t fixed = strcspn(string, "%");
    bool is_start =
        last && fixed && (string[fixed] || !last[1]) && strncmp(string, from, fixed) == 0;
    return is_start || path_is_within(string, from) ||
           path_is_within(asset_tidy_path(string), from) ||
           (!moving->is_folder && g_str_equal(last ? last + 1 : string, own));
}

static void find_mentions(const Moving *moving, const char *path, GBytes *bytes,
                          Problems *mentions) {
    bool is_c = g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".h");
    g_autofree char *text = search_decode(bytes, NULL);
    g_autoptr(GRegex) strings =
        g_regex_new(is_c ? "\"((?:[^\"\\\\\\n]|\\\\.)*+)\"" : "([^\\s\"'=,()\\[\\]]+)", 0, 0, NULL);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (int i = 0; lines[i]; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(strings, lines[i], 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *string = g_match_info_fetch(match, 1);
            int start = 0;
            g_match_info_fetch_pos(match, 0, &start, NULL);
            if (*string && may_name(moving, string)) {
                problems_warning(mentions,
                                 (Place){moving_path(moving, path), i + 1,
                                         (int)g_utf8_strlen(lines[i], start) + 1},
                                 "\"%s\" may name what was moved; change it if so", string);
            }
        }
    }
}

static bool is_code(const char *path) {
    return g_strv_contains((const char *[]){".c", ".h", ".console", NULL}, files_extension(path));
}

// The text that a file is to have, or NULL where it holds no names that can be rewritten.
static GBytes *rewritten(const Moving *moving, const char *path, GBytes **before,
                         Problems *mentions) {
    const Project *project = moving->project;
    bool is_settings = g_str_equal(project_relative(project, path), "lathe.toml");
    bool is_component = is_data(path) && listing_is_among_components(project, path);
    bool is_scene = is_component || (is_data(path) && listing_is_among_scenes(project, path));
    if (!is_settings && !is_scene && !links_may_hold(path) && !is_code(path)) {
        return NULL;
    }
    *before = *before ? *before : files_read(path, ASSET_MAX_BYTES);
    GBytes *after = !*before || is_code(path) ? NULL
                    : is_settings             ? moving_rewrite_settings(moving, path, *before)
                    : is_scene ? moving_rewrite_scene(moving, path, *before, is_component)
                               : moving_rewrite_links(moving, path, *before);
    if (*before && !after) {
        find_mentions(moving, path, *before, mentions);
    }
    return after;
}

bool file_plan_move(FilePlan *plan, const Project *project, const char *from, const char *to,
                    Problems *problems) {
    Moving moving = {project,
                     {{listing_absolute(from), listing_absolute(to)}},
                     .is_folder = g_file_test(from, G_FILE_TEST_IS_DIR)};
    SCOPED_VEC SceneFiles scenes = {0};
    SCOPED_VEC SceneFiles components = {0};
    listing_read(project, false, &scenes);
    listing_read(project, true, &components);
    if (!check_paths(project, moving.moves[0], problems) ||
        !add_companion(&moving, &scenes, problems) ||
        !check_scenes(&moving, &scenes, false, problems) ||
        !check_scenes(&moving, &components, true, problems) ||
        !file_plan_remove(plan, moving.moves[0].from, problems) ||
        (moving.moves[1].from && !file_plan_remove(plan, moving.moves[1].from, problems))) {
        return false;
    }
    VEC_EACH (plan->old_folders, folder) {
        file_plan_make_folder(plan, moving_path(&moving, *folder));
    }
    for (uint32_t i = 0, count = plan->writes.count; i < count; i++) {
        FileWrite old = plan->writes.items[i];
        g_autoptr(GBytes) after = rewritten(&moving, old.path, &old.before, &plan->mentions);
        if (g_str_has_suffix(old.path, ".c") &&
            g_str_has_prefix(project_relative(project, old.path), "scripts/") &&
            !g_str_has_prefix(project_relative(project, moving_path(&moving, old.path)),
                              "scripts/")) {
            problems_warning(
                &plan->mentions, (Place){moving_path(&moving, old.path), 1, 1},
                "this is outside scripts/, so it is no longer built; move it back if it should be");
        }
        vec_push(plan->moves, (FileMove){old.path, moving_path(&moving, old.path)});
        file_plan_write(plan, moving_path(&moving, old.path), NULL, after ? after : old.before);
    }
    g_autoptr(GPtrArray) files = search_list_files(project);
    for (guint i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        g_autoptr(GBytes) before = NULL;
        g_autoptr(GBytes) after = moving_path(&moving, path) == path
                                      ? rewritten(&moving, path, &before, &plan->mentions)
                                      : NULL;
        if (after) {
            file_plan_write(plan, path, before, after);
        }
    }
    return true;
}
