#include "project/shelf.h"

#include "core/type.h"
#include "document/compile.h"
#include "project/files.h"

#include <string.h>

typedef struct {
    const char *path; // Interned.
    guint64 stamp;
} Source;

// What came of compiling one file.
typedef struct {
    Blueprint *blueprint; // NULL after errors, or while it is being compiled.
    bool compiling;
    VEC(Source) sources;
    Problems warnings; // Not shown yet.
} Entry;

struct Shelf {
    const Project *project;
    ShelfFiles scenes, components;
    GHashTable *entries; // By interned path.
    GPtrArray *blueprints;
    GHashTable *warned; // Texts.
};

// The components that one file uses, each read once.
typedef struct {
    Shelf *shelf;
    GHashTable *documents;
    Entry *entry; // Optional: gathers the sources.
} Reading;

static const char *name_of(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    const char *dot = strrchr(name, '.');
    return lt_intern("%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

static const char *absolute(const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return text_intern(whole);
}

static void list_files(const Project *project, const char *usual, const Folders *more,
                       ShelfFiles *files) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (int i = -1; i < more->count; i++) {
        g_autofree char *folder = project_path(project, i < 0 ? usual : more->items[i]);
        files_list(folder, paths, NULL);
    }
    files->count = 0;
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        Spelling spelling = SPELLING_XML;
        if (syntax_spelling_of(path, &spelling) && g_hash_table_add(seen, (char *)absolute(path))) {
            vec_push(*files, (ShelfFile){name_of(path), text_intern(path)});
        }
    }
}

static void look_again(Shelf *shelf) {
    const Project *project = shelf->project;
    list_files(project, "scenes", &project->scene_folders, &shelf->scenes);
    list_files(project, "components", &project->component_folders, &shelf->components);
}

static const ShelfFile *find_listed(const ShelfFiles *files, const char *name) {
    const ShelfFile *found = NULL;
    VEC_EACH (*files, file) {
        if (strcmp(file->name, name) == 0) {
            return file;
        }
        found = !found && text_same_name(file->name, name) ? file : found;
    }
    return found;
}

// A file may have been added since the folders were read.
static const ShelfFile *find_named(Shelf *shelf, const ShelfFiles *files, const char *name) {
    if (!find_listed(files, name)) {
        look_again(shelf);
    }
    return find_listed(files, name);
}

static void refuse_name(const ShelfFiles *files, const char *what, const char *name, Place place,
                        Problems *problems) {
    Nearest nearest = {.wanted = name};
    VEC_EACH (*files, file) {
        nearest_offer(&nearest, file->name);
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
        if (absolute(file->path) == absolute(path)) {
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

static const char *find_scene(Shelf *shelf, const char *name, const Blueprint *from) {
    Spelling spelling = SPELLING_XML;
    if (syntax_spelling_of(name, &spelling)) {
        const char *path = if_file(project_path(shelf->project, name));
        path = path ? path : find_near(shelf, name, from);
        if (path || strchr(name, '/')) {
            return path;
        }
        name = name_of(name);
    }
    const ShelfFile *file = find_named(shelf, &shelf->scenes, name);
    return file ? file->path : NULL;
}

static Document *read_document(Reading *reading, const char *path, bool is_component,
                               Problems *problems) {
    const Project *project = reading->shelf->project;
    if (reading->entry) {
        vec_push(reading->entry->sources, (Source){path, files_stamp(path)});
    }
    DocumentRole role = {is_component, is_component ? project->component_kind : project->root_kind};
    return document_read(path, role, problems);
}

static const Document *read_component(void *user, const char **name, Place place,
                                      Problems *problems) {
    Reading *reading = user;
    const ShelfFile *file = find_listed(&reading->shelf->components, *name);
    if (!file) {
        refuse_name(&reading->shelf->components, "component", *name, place, problems);
        return NULL;
    }
    *name = file->name;
    if (!g_hash_table_contains(reading->documents, file->path)) {
        g_hash_table_insert(reading->documents, (char *)file->path,
                            read_document(reading, file->path, true, problems));
    }
    return g_hash_table_lookup(reading->documents, file->path);
}

static Blueprint *compile(Shelf *shelf, const char *path, bool is_component, Entry *entry,
                          Problems *problems) {
    g_autoptr(GHashTable) documents =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)document_free);
    Reading reading = {shelf, documents, entry};
    g_autoptr(Document) document = read_document(&reading, path, is_component, problems);
    return document ? document_compile(document, name_of(path), is_component,
                                       (ComponentSource){read_component, &reading}, problems)
                    : NULL;
}

Blueprint *shelf_compile(Shelf *shelf, const char *path, bool is_component, Problems *problems) {
    return compile(shelf, path, is_component, NULL, problems);
}

static void entry_free(void *data) {
    Entry *entry = data;
    vec_free(entry->sources);
    problems_free(&entry->warnings);
    g_free(entry);
}

static bool is_current(const Entry *entry) {
    VEC_EACH (entry->sources, source) {
        if (files_stamp(source->path) != source->stamp) {
            return false;
        }
    }
    return true;
}

static void show_warnings(Shelf *shelf, Problems *warnings) {
    Problems fresh = {0};
    VEC_EACH (warnings->list, warning) {
        Place place = warning->place;
        char *key = g_strdup_printf("%s:%d:%s", absolute(place.file), place.line, warning->message);
        if (g_hash_table_add(shelf->warned, key)) {
            problems_warning(&fresh, place, "%s", warning->message);
        }
    }
    problems_report(&fresh);
    problems_free(warnings);
}

// A component is spawned too often to look at its file each time, so it is read once. A scene is
// read again if it has changed, or had errors.
static Entry *entry_for(Shelf *shelf, const char *path, bool is_component) {
    Entry *entry = g_hash_table_lookup(shelf->entries, path);
    if (entry && (entry->compiling || is_component || (entry->blueprint && is_current(entry)))) {
        return entry;
    }
    look_again(shelf);
    entry = g_new0(Entry, 1);
    g_hash_table_insert(shelf->entries, (char *)path, entry);
    entry->compiling = true;
    entry->blueprint = compile(shelf, path, is_component, entry, &entry->warnings);
    entry->compiling = false;
    if (entry->blueprint) {
        g_ptr_array_add(shelf->blueprints, entry->blueprint);
    } else {
        problems_report(&entry->warnings);
    }
    return entry;
}

static const Blueprint *give_scene(void *user, const char *name, const Blueprint *from,
                                   bool to_play) {
    Shelf *shelf = user;
    const char *path = find_scene(shelf, name, from);
    if (!path) {
        Problems problems = {0};
        refuse_name(&shelf->scenes, "scene", name, (Place){0}, &problems);
        problems_report(&problems);
        return NULL;
    }
    Entry *entry = entry_for(shelf, path, false);
    if (to_play) {
        show_warnings(shelf, &entry->warnings);
    }
    return entry->blueprint;
}

static const Blueprint *give_component(void *user, const char *name) {
    Shelf *shelf = user;
    const ShelfFile *file = find_named(shelf, &shelf->components, name);
    Entry *entry = file ? entry_for(shelf, file->path, true) : NULL;
    if (entry && entry->warnings.list.count) {
        show_warnings(shelf, &entry->warnings);
    }
    return entry ? entry->blueprint : NULL;
}

static bool has_scene(void *user, const char *name, const Blueprint *from) {
    return find_scene(user, name, from) != NULL;
}

static bool has_component(void *user, const char *name) {
    Shelf *shelf = user;
    return find_named(shelf, &shelf->components, name) != NULL;
}

Shelf *shelf_open(const Project *project) {
    Shelf *shelf = g_new0(Shelf, 1);
    shelf->project = project;
    shelf->entries = g_hash_table_new_full(NULL, NULL, NULL, entry_free);
    shelf->blueprints = g_ptr_array_new_with_free_func((GDestroyNotify)blueprint_free);
    shelf->warned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    look_again(shelf);
    blueprint_source =
        (BlueprintSource){give_scene, give_component, has_scene, has_component, shelf};
    return shelf;
}

void shelf_free(Shelf *shelf) {
    if (shelf) {
        blueprint_source = (BlueprintSource){0};
        g_hash_table_unref(shelf->entries);
        g_hash_table_unref(shelf->warned);
        g_ptr_array_unref(shelf->blueprints);
        vec_free(shelf->scenes);
        vec_free(shelf->components);
        g_free(shelf);
    }
}

static void check_unique(const ShelfFiles *files, const char *what, Problems *problems) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    VEC_EACH (*files, file) {
        char *name = g_ascii_strdown(file->name, -1);
        const char *other = g_hash_table_lookup(seen, name);
        if (other) {
            problems_error(problems, (Place){.file = file->path},
                           "there are two %ss named '%s'; rename this one or %s", what, file->name,
                           other);
        }
        g_hash_table_insert(seen, name, (char *)file->path);
    }
}

static void check_kind(const char *name, Place place, Problems *problems) {
    const Type *kind = types_find_written(types, name);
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

void shelf_check_main_scene(Shelf *shelf, Problems *problems) {
    const Project *project = shelf->project;
    if (!find_scene(shelf, project->main_scene, NULL)) {
        refuse_name(&shelf->scenes, "scene", project->main_scene, project->main_scene_place,
                    problems);
    }
}

ShelfFiles shelf_files(const Shelf *shelf, bool components) {
    ShelfFiles copy = {0};
    VEC_EACH (components ? shelf->components : shelf->scenes, file) {
        vec_push(copy, *file);
    }
    return copy;
}

bool shelf_is_component(const Shelf *shelf, const char *path) {
    return holds_file(&shelf->components, path);
}

void shelf_forget(Shelf *shelf) {
    g_hash_table_remove_all(shelf->entries);
}
