#include "tools/project/project.h"

#include "runtime/base/file_stamp.h"
#include "tools/project/files.h"
#include "tools/scene/convert.h"
#include "tools/scene/document.h"
#include "tools/scene/store/journal.h"
#include "tools/syntax/file_bytes.h"

#include <string.h>

enum { MOST_KEYS = 1000 };

#pragma GCC diagnostic ignored "-Woverride-init"

static const LtField *const keys[] = {
    LT_FIELD(Project, settings.name, .name = "name", .help = "The window's title."),
    LT_FIELD(Project, main_scene, .scene = true, .help = "Where the game starts."),
    LT_FIELD(Project, settings.window, .name = "window", .min = 16, .max = LARGEST_SCREEN,
             .help = "Its width and height at the start."),
    LT_FIELD(Project, settings.logical_size, .name = "logical_size", .min = 1,
             .max = LARGEST_SCREEN, .help = "How much of the world it shows."),
    LT_FIELD(Project, settings.background, .name = "background", .help = "Behind everything."),
    LT_FIELD(Project, settings.scaling, .name = "scaling", .choices = {"fit", "whole"},
             .help = "Whole numbers keep pixel art even."),
    LT_FIELD(Project, settings.aspect, .name = "aspect", .choices = {"keep", "expand"},
             .help = "In a window of another shape: bars, or more of the world."),
    LT_FIELD(Project, settings.filter, .name = "filter", .choices = {"nearest", "smooth"},
             .help = "How pictures are enlarged."),
    LT_LIST_FIELD(Project, settings.fallback_fonts, .name = "fallback_fonts",
                  .help = "For the letters that a font lacks."),
    LT_FIELD(Project, settings.antialias, .name = "antialias", .help = "Smooth edges in 3D."),
    LT_FIELD(Project, settings.icon, .name = "icon", .asset = LT_ASSET_IMAGE,
             .help = "Of the window and of exports."),
    LT_FIELD(Project, settings.full_screen, .name = "full_screen", .help = "At the start."),
    LT_FIELD(Project, settings.version, .name = "version", .help = "Your game's own."),
    LT_FIELD(Project, settings.id, .name = "id", .help = "Names the folder of its saves."),
    LT_FIELD(Project, language, .help = "That its own texts are in."),
    LT_LIST_FIELD(Project, scene_folders, .help = "Besides scenes."),
    LT_LIST_FIELD(Project, component_folders, .help = "Besides components."),
    LT_FIELD(Project, root_kind, .help = "Of a TOML or SJSON scene that does not say."),
    LT_FIELD(Project, component_kind, .help = "Of such a component."),
    LT_FIELD(Project, settings.hook_timeout, .name = "hook_timeout", .min = 0, .max = 3600,
             .help = "Seconds until a hook counts as stuck."),
    LT_FIELD(Project, console_lines, .min = 0, .max = 30, .help = "Shown during play."),
};

static const LtField *const physics_keys[] = {
    LT_FIELD(Project, settings.gravity, .name = "gravity", .min = -1e6, .max = 1e6,
             .help = "On rigid bodies, in pixels a second each second."),
    LT_FIELD(Project, settings.substeps, .name = "substeps", .min = 1, .max = MOST_SUBSTEPS,
             .help = "Of the solver, in each step."),
};

ProjectKey project_key(size_t index) {
    size_t rest = index - COUNT_OF(keys);
    return index < COUNT_OF(keys)          ? (ProjectKey){NULL, keys[index]}
           : rest < COUNT_OF(physics_keys) ? (ProjectKey){"physics", physics_keys[rest]}
                                           : (ProjectKey){0};
}

char *project_path(const Project *project, const char *relative) {
    return strcmp(project->folder, ".") == 0 || g_path_is_absolute(relative)
               ? g_strdup(relative)
               : g_build_filename(project->folder, relative, NULL);
}

const char *project_relative(const Project *project, const char *path) {
    g_autofree char *folder = g_canonicalize_filename(project->folder, NULL);
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

// `share` is as in an Action.
static void read_action(Settings *into, int share, const Syntax *written, Problems *problems) {
    static const LtField names = {.type_ = LT_VALUE_STRING, .capacity_ = MOST_BINDINGS};
    Value value = {0};
    if (!convert_value(written, &names, written->key, &value, problems)) {
        return;
    }
    Action action = {.name = text_intern(written->key)};
    SYNTAX_EACH (written, item) {
        Control control = control_named(item->text);
        action.controls[share].items[action.controls[share].count++] = (uint16_t)control;
        if (share && control >= CONTROL_PAD) {
            problems_error(problems, item->place,
                           "'%s' is no key; pads go by [input], so move it there", item->text);
        } else if (!control) {
            Nearest nearest = {.wanted = item->text};
            controls_offer(&nearest);
            problems_error(problems, item->place, "there is no key or button '%s'; %s", item->text,
                           nearest_hint(&nearest, "use a name such as \"Space\" or \"PadA\""));
        }
    }
    value_free(&value);
    Action *known = share ? settings_action(into, action.name) : NULL;
    if (known) {
        known->controls[share] = action.controls[share];
        return;
    }
    vec_filter(into->actions, other, !text_same_name(other->name, action.name));
    vec_push(into->actions, action);
}

static const LtField *key_among(const LtField *const *known, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (text_same_name(known[i]->name, name)) {
            return known[i];
        }
    }
    return NULL;
}

#define key_named(name) key_among(keys, COUNT_OF(keys), name)
#define physics_key_named(name) key_among(physics_keys, COUNT_OF(physics_keys), name)

// Each is compared with all before it.
static bool check_count(const Syntax *table, Problems *problems) {
    if (table->count > MOST_KEYS) {
        problems_error(problems, table->place, "this table has more than %d keys; remove some",
                       MOST_KEYS);
    }
    return table->count <= MOST_KEYS;
}

static void read_input(Settings *into, int share, const Syntax *table, Problems *problems) {
    if (table->kind != SYNTAX_TABLE) {
        problems_error(problems, table->place, "'%s' is %s; write %s table of actions",
                       share ? "keyboard" : "input", syntax_describe(table),
                       share ? "each as a [[keyboard]]" : "an [input]");
        return;
    }
    if (!check_count(table, problems)) {
        return;
    }
    SYNTAX_EACH (table, action) {
        // An action may be called "language", as long as it is a list.
        if (key_named(action->key) &&
            (action->kind != SYNTAX_ARRAY || key_named(action->key)->capacity_ ||
             key_named(action->key)->type_ ==
                 LT_VALUE_VEC2)) { // It was added at the end of the file.
            problems_error(problems, action->key_place,
                           "'%s' is inside %s; move it above that line", action->key,
                           share ? "[[keyboard]]" : "[input]");
        } else if (document_check_once(table, action, problems)) {
            read_action(into, share, action, problems);
        }
    }
}

static void read_shares(Settings *into, const Syntax *list, Problems *problems) {
    bool is_list = list->kind == SYNTAX_ARRAY;
    for (const Syntax *table = is_list ? list->first : list; table;
         table = is_list ? table->next : NULL) {
        if (into->share_count == MOST_SHARES) {
            problems_error(problems, table->place,
                           "the keyboard has at most %d shares; remove this one", MOST_SHARES);
            return;
        }
        read_input(into, ++into->share_count, table, problems);
    }
}

static int compare_languages(const void *a, const void *b) {
    return strcmp(((const GameLanguage *)a)->code, ((const GameLanguage *)b)->code);
}

void project_list_languages(Project *project) {
    Settings *into = &project->settings;
    g_autofree char *folder = project_path(project, TRANSLATIONS);
    project->translations_stamp = file_stamp(folder);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    into->languages.count = 0;
    vec_push(into->languages, (GameLanguage){project->language, NULL});
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        const char *dot = strrchr(name, '.');
        if (dot && text_same_name(dot, ".po") && !files_is_hidden(name)) {
            GameLanguage found = {lt_intern("%.*s", (int)(dot - name), name),
                                  lt_intern(TRANSLATIONS "/%s", name)};
            if (text_same_name(found.code, project->language)) {
                into->languages.items[0].file = found.file;
            } else {
                vec_push(into->languages, found);
            }
        }
    }
    vec_sort_items(into->languages.items + 1, into->languages.count - 1, sizeof(GameLanguage),
                   compare_languages);
}

static void store_key(Project *project, const LtField *key, const Syntax *item,
                      Problems *problems) {
    Value value = {0};
    if (convert_value(item, key, item->key, &value, problems)) {
        field_store(key, project, &value, NULL);
        value_free(&value);
    }
}

static void read_physics(Project *project, const Syntax *table, Problems *problems) {
    if (table->kind != SYNTAX_TABLE) {
        problems_error(problems, table->place, "'physics' is %s; write a [physics] table",
                       syntax_describe(table));
        return;
    }
    for (const Syntax *item = check_count(table, problems) ? table->first : NULL; item;
         item = item->next) {
        Nearest nearest = {.wanted = item->key};
        for (size_t i = 0; i < COUNT_OF(physics_keys); i++) {
            nearest_offer(&nearest, physics_keys[i]->name);
        }
        if (key_named(item->key)) {
            problems_error(problems, item->key_place,
                           "'%s' is inside [physics]; move it above that line", item->key);
        } else if (!physics_key_named(item->key)) {
            problems_error(problems, item->key_place, "unknown key '%s' in [physics]; %s",
                           item->key, nearest_hint(&nearest, "use gravity or substeps"));
        } else if (document_check_once(table, item, problems)) {
            store_key(project, physics_key_named(item->key), item, problems);
        }
    }
}

static void read_key(Project *project, const Syntax *item, Problems *problems) {
    if (key_named(item->key)) {
        store_key(project, key_named(item->key), item, problems);
        return;
    }
    if (physics_key_named(item->key)) {
        problems_error(problems, item->key_place,
                       "'%s' belongs under a line [physics]; add one above it", item->key);
        return;
    }
    Nearest nearest = {.wanted = item->key};
    nearest_offer(&nearest, "format");
    nearest_offer(&nearest, "input");
    nearest_offer(&nearest, "keyboard");
    nearest_offer(&nearest, "build");
    nearest_offer(&nearest, "physics");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        nearest_offer(&nearest, keys[i]->name);
    }
    problems_error(problems, item->key_place, "unknown key '%s'; %s", item->key,
                   nearest_hint(&nearest, "remove it, or see the manual's page on projects"));
}

static Place place_of(const Syntax *top, const char *key) {
    const Syntax *item = syntax_get(top, key);
    return item ? item->place : top->place;
}

// Only a warning, as version control drops a folder once it is empty.
static void check_folders(const Project *project, const Folders *folders, Place place,
                          Problems *problems) {
    for (int i = 0; i < folders->count; i++) {
        g_autofree char *path = project_path(project, folders->items[i]);
        if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
            problems_warning(problems, place,
                             "there is no folder '%s'; make it, or correct its letter case and "
                             "put / between its parts",
                             folders->items[i]);
        }
    }
}

static LtVec2 whole_size(LtVec2 size, LtVec2 otherwise) {
    return (LtVec2){size.x > 0 ? roundf(size.x) : otherwise.x,
                    size.y > 0 ? roundf(size.y) : otherwise.y};
}

static const char *name_by_place(const char *folder) {
    g_autofree char *whole = realpath(folder, NULL),
                    *name = g_path_get_basename(whole ? whole : folder);
    g_autofree char *digest =
        g_compute_checksum_for_string(G_CHECKSUM_MD5, whole ? whole : folder, -1);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    return lt_intern("%.*s-%.8s", (int)text_fit(valid, 60), valid, digest);
}

static void read_file(Project *project, const Syntax *top, Problems *problems) {
    const Syntax *format = syntax_get(top, "format");
    if ((format && !document_check_format(format, PROJECT_FORMAT, problems)) ||
        !check_count(top, problems)) {
        return;
    }
    Settings *into = &project->settings;
    into->logical_size = (LtVec2){0};
    SYNTAX_EACH (top, item) {
        if (!document_check_once(top, item, problems)) {
            continue;
        }
        if (text_same_name(item->key, "input")) {
            read_input(into, 0, item, problems);
        } else if (text_same_name(item->key, "build")) {
            build_table_read(&project->build, item, problems);
        } else if (text_same_name(item->key, "physics")) {
            read_physics(project, item, problems);
        } else if (item != format && !text_same_name(item->key, "keyboard")) {
            read_key(project, item, problems);
        }
    }
    if (syntax_get(top, "keyboard")) {
        read_shares(into, syntax_get(top, "keyboard"), problems);
    }
    project_list_languages(project);
    project->icon_place = place_of(top, "icon");
    if (!syntax_get(top, "name") || !*into->name) {
        into->save_name = name_by_place(project->folder);
    }
    into->window = whole_size(into->window, into->window);
    into->logical_size = whole_size(into->logical_size, into->window);
    check_folders(project, &project->scene_folders, place_of(top, "scene_folders"), problems);
    check_folders(project, &project->component_folders, place_of(top, "component_folders"),
                  problems);
    for (int i = 0; i < project->build.include_folders.count; i++) {
        const BuildWord *folder = &project->build.include_folders.items[i];
        check_folders(project, &(Folders){.items = {folder->text}, .count = 1}, folder->place,
                      problems);
    }
    project->main_scene_place = place_of(top, "main_scene");
    project->fallback_fonts_place = place_of(top, "fallback_fonts");
    project->root_kind_place = place_of(top, "root_kind");
    project->component_kind_place = place_of(top, "component_kind");
}

Project *project_parse(const char *folder, GBytes *text, Problems *problems) {
    Project *project = g_new(Project, 1);
    *project = (Project){.folder = text_intern(folder),
                         .main_scene = "main",
                         .language = "en",
                         .root_kind = "Node",
                         .component_kind = "Node",
                         .settings = settings_default()};
    g_autofree char *path = project_path(project, "lathe.toml");
    g_autoptr(SyntaxTree) tree = text ? syntax_parse(path, text, LANGUAGE_TOML, problems) : NULL;
    if (tree) {
        read_file(project, tree->root, problems);
    }
    return project;
}

Project *project_open(const char *folder, Problems *problems) {
    g_autofree char *path = project_path(&(Project){.folder = folder}, "lathe.toml");
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        problems_error(problems, (Place){0},
                       "there is no %s; give a project's folder, or make one with `lathe new`",
                       path);
        return NULL;
    }
    journal_recover(folder);
    uint64_t stamp = file_stamp(path);
    g_autoptr(GBytes) text = file_bytes(path, SYNTAX_MAX_BYTES, problems);
    g_autoptr(Project) project = project_parse(folder, text, problems);
    project->stamp = stamp;
    return problems->errors ? NULL : g_steal_pointer(&project);
}

void project_free(Project *project) {
    if (project) {
        settings_free(&project->settings);
        g_free(project);
    }
}
