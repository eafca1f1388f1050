#include "project/shelf.h"

#include "core/log.h"
#include "core/type.h"
#include "document/compile.h"
#include "document/tmx.h"
#include "project/drafts.h"
#include "project/files.h"
#include "project/listing.h"

#include <glib/gstdio.h>
#include <string.h>

typedef struct {
    const char *path; // Interned.
    guint64 stamp;
} Source;

// What came of compiling one file.
typedef struct {
    const char *path;     // As it was first asked for.
    Blueprint *blueprint; // The last that had no errors, or NULL.
    bool compiling;
    bool is_stale; // Even if its files have not changed.
    VEC(Source) sources;
    Problems warnings; // Not shown yet.
    char *errors;      // While it is broken.
} Entry;

struct Shelf {
    const Project *project;
    ShelfFiles scenes, components;
    GHashTable *entries; // By interned absolute path.
    GPtrArray *blueprints;
    GHashTable *warned;      // Texts.
    GHashTable *began_empty; // By interned absolute path, of each file that has been read.
    guint64 listing, listing_when_broken; // Digests of the files' names.
    int compiling;                        // Files, one within another.
};

// The components that one file uses, each read once.
typedef struct {
    Shelf *shelf;
    GHashTable *documents;
    Entry *entry; // Optional: gathers the sources.
} Reading;

static void look_again(Shelf *shelf) {
    listing_read(shelf->project, false, &shelf->scenes);
    listing_read(shelf->project, true, &shelf->components);
    shelf->listing = 0;
    VEC_EACH (shelf->scenes, file) {
        shelf->listing += g_str_hash(file->path);
    }
    VEC_EACH (shelf->components, file) {
        shelf->listing += g_str_hash(file->path);
    }
}

static const ShelfFile *find_listed(const ShelfFiles *files, const char *name) {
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

static const char *find_scene(Shelf *shelf, const char *name, const Blueprint *from) {
    Spelling spelling = SPELLING_XML;
    if (syntax_spelling_of(name, &spelling)) {
        const char *path = if_file(project_path(shelf->project, name));
        path = path ? path : find_near(shelf, name, from);
        if (path || strchr(name, '/')) {
            return path;
        }
        name = listing_name(name);
    }
    const ShelfFile *file = find_named(shelf, &shelf->scenes, name);
    return file ? file->path : NULL;
}

// An empty flat file is valid. But one that has become empty is a save that went wrong.
static bool was_emptied(Shelf *shelf, const char *path) {
    GStatBuf info;
    if (g_stat(path, &info) != 0) {
        return false;
    }
    char *key = (char *)listing_absolute(path);
    if (!g_hash_table_contains(shelf->began_empty, key)) {
        g_hash_table_insert(shelf->began_empty, key, GINT_TO_POINTER(info.st_size == 0));
    }
    return info.st_size == 0 && !g_hash_table_lookup(shelf->began_empty, key);
}

static Document *read_document(Reading *reading, const char *path, bool is_component,
                               Problems *problems) {
    const Project *project = reading->shelf->project;
    if (reading->entry) {
        vec_push(reading->entry->sources, (Source){path, drafts_stamp(path)});
    }
    if (reading->entry && was_emptied(reading->shelf, path)) {
        problems_error(problems, (Place){.file = path}, "the file is empty; save it again");
        return NULL;
    }
    DocumentRole role = {.is_component = is_component,
                         .flat_kind = is_component ? project->component_kind : project->root_kind};
    return drafts_read(path, role, problems);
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

static const char *find_asset(void *user, const char *path) {
    const Reading *reading = user;
    g_autofree char *folder = project_path(reading->shelf->project, "assets");
    g_autofree char *wanted = g_path_get_basename(path);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    files_list(folder, paths, NULL);
    for (guint i = 0; i < paths->len; i++) {
        const char *found = paths->pdata[i];
        if (text_same_name(strrchr(found, '/') + 1, wanted)) {
            return lt_intern("assets%s", found + strlen(folder));
        }
    }
    return NULL;
}

// A picture's file is spelt as the asset cache spells it, so that it is watched once.
static const char *file_of(void *user, const char *path) {
    const Reading *reading = user;
    const Project *project = reading->shelf->project;
    g_autofree char *whole = tmx_is_file(path) || *path == '/'
                                 ? project_path(project, path)
                                 : g_strconcat(project->folder, "/", path, NULL);
    const char *file = text_intern(whole);
    if (reading->entry) {
        vec_push(reading->entry->sources, (Source){file, drafts_stamp(file)});
    }
    return file;
}

static Blueprint *compile_document(Shelf *shelf, const Document *document, Entry *entry,
                                   Problems *problems) {
    g_autoptr(GHashTable) documents =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)document_free);
    Reading reading = {shelf, documents, entry};
    bool is_component = document->role.is_component;
    shelf->compiling++;
    Blueprint *blueprint = document_compile(
        document, listing_name(document->syntax->file), is_component,
        (ComponentSource){read_component, find_asset, &reading, file_of}, problems);
    shelf->compiling--;
    if (blueprint) {
        blueprint->is_component = is_component;
        VEC_EACH (blueprint->nodes, node) {
            node->owner = blueprint;
        }
    }
    return blueprint;
}

static Blueprint *compile(Shelf *shelf, const char *path, bool is_component, Entry *entry,
                          Problems *problems) {
    g_autoptr(Document) document =
        read_document(&(Reading){shelf, NULL, entry}, path, is_component, problems);
    return document ? compile_document(shelf, document, entry, problems) : NULL;
}

Blueprint *shelf_compile_document(Shelf *shelf, const Document *document, Problems *problems) {
    return compile_document(shelf, document, NULL, problems);
}

Blueprint *shelf_compile(Shelf *shelf, const char *path, bool is_component, Problems *problems) {
    return compile(shelf, path, is_component, NULL, problems);
}

static void entry_free(void *data) {
    Entry *entry = data;
    vec_free(entry->sources);
    problems_free(&entry->warnings);
    g_free(entry->errors);
    g_free(entry);
}

static bool was_saved(const Entry *entry) {
    VEC_EACH (entry->sources, source) {
        if (drafts_stamp(source->path) != source->stamp) {
            return true;
        }
    }
    return false;
}

static bool is_current(const Entry *entry) {
    return !entry->is_stale && !was_saved(entry);
}

static char *text_of_errors(const Problems *problems) {
    Problems errors = {0};
    VEC_EACH (problems->list, problem) {
        if (problem->is_error) {
            problems_error(&errors, problem->place, "%s", problem->message);
        }
    }
    return problems_take_text(&errors);
}

static void show_warnings(Shelf *shelf, Problems *warnings) {
    Problems fresh = {0};
    VEC_EACH (warnings->list, warning) {
        Place place = warning->place;
        char *key = g_strdup_printf("%s:%s", listing_absolute(place.file), warning->message);
        if (g_hash_table_add(shelf->warned, key)) {
            problems_warning(&fresh, place, "%s", warning->message);
        }
    }
    problems_report(&fresh);
    problems_free(warnings);
}

static Entry *entry_at(Shelf *shelf, const char *path) {
    const char *key = g_hash_table_contains(shelf->entries, path) ? path : listing_absolute(path);
    Entry *entry = g_hash_table_lookup(shelf->entries, key);
    if (!entry) {
        entry = g_new(Entry, 1);
        *entry = (Entry){.path = text_intern(path), .is_stale = true};
        g_hash_table_insert(shelf->entries, (char *)key, entry);
    }
    return entry;
}

// Warnings wait in the entry. They join the errors, if there are any.
static void read_entry(Shelf *shelf, Entry *entry, bool is_component, Problems *errors) {
    look_again(shelf);
    problems_free(&entry->warnings);
    entry->sources.count = 0;
    entry->compiling = true;
    Blueprint *blueprint = compile(shelf, entry->path, is_component, entry, &entry->warnings);
    entry->compiling = entry->is_stale = false;
    g_clear_pointer(&entry->errors, g_free);
    if (blueprint) {
        entry->blueprint = blueprint;
        g_ptr_array_add(shelf->blueprints, blueprint);
    } else {
        entry->errors = text_of_errors(&entry->warnings);
        shelf->listing_when_broken = shelf->listing;
        problems_move(errors, &entry->warnings);
    }
}

const Blueprint *shelf_scene(Shelf *shelf, const char *name, const Blueprint *from, bool to_play,
                             Problems *errors) {
    const char *path = find_scene(shelf, name, from);
    if (!path) {
        refuse_name(&shelf->scenes, "scene", name, (Place){0}, errors);
        return NULL;
    }
    Entry *entry = entry_at(shelf, path);
    if (entry->compiling) {
        return NULL;
    }
    if (entry->errors || !is_current(entry)) {
        read_entry(shelf, entry, false, errors);
    }
    if (to_play) {
        show_warnings(shelf, &entry->warnings);
    }
    return entry->errors ? NULL : entry->blueprint;
}

const Blueprint *shelf_newest(Shelf *shelf, const Blueprint *blueprint, Problems *errors) {
    Entry *entry = entry_at(shelf, blueprint->file);
    if (!is_current(entry)) {
        read_entry(shelf, entry, blueprint->is_component, errors);
        show_warnings(shelf, &entry->warnings);
    }
    return entry->blueprint ? entry->blueprint : blueprint;
}

static const Blueprint *give_scene(void *user, const char *name, const Blueprint *from,
                                   bool to_play) {
    Shelf *shelf = user;
    Problems errors = {0};
    const Blueprint *blueprint = shelf_scene(shelf, name, from, to_play, &errors);
    // A game may ask in every step. And what one file's rules find in another is that one's news.
    g_autofree char *text = errors.errors ? problems_take_text(&errors) : NULL;
    if (text && !shelf->compiling && g_hash_table_add(shelf->warned, g_strdup(text))) {
        log_line(LT_LOG_ERROR, "%s", text);
    }
    return blueprint;
}

// A component is spawned too often to look at its file each time.
static const Blueprint *give_component(void *user, const char *name) {
    Shelf *shelf = user;
    const ShelfFile *file = find_named(shelf, &shelf->components, name);
    Entry *entry = file ? entry_at(shelf, file->absolute_path) : NULL;
    if (entry && entry->is_stale && !entry->compiling) {
        Problems errors = {0};
        entry->path = file->path;
        read_entry(shelf, entry, true, &errors);
        problems_report(&errors);
        show_warnings(shelf, &entry->warnings);
    }
    return entry ? entry->blueprint : NULL;
}

const Blueprint *shelf_component_at(Shelf *shelf, const char *path) {
    return give_component(shelf, listing_name(path));
}

void shelf_go_back(Shelf *shelf, const Blueprint *blueprint, const char *why) {
    Entry *entry = entry_at(shelf, blueprint->file);
    entry->blueprint = (Blueprint *)blueprint;
    g_free(entry->errors);
    entry->errors = g_strdup_printf("%s:1:1: error: %s", entry->path, why);
    shelf->listing_when_broken = shelf->listing;
}

void shelf_list_files(const Shelf *shelf, FileVisitor *visit, void *user) {
    g_autoptr(GList) entries = g_hash_table_get_values(shelf->entries);
    for (const GList *each = entries; each; each = each->next) {
        VEC_EACH (((Entry *)each->data)->sources, source) {
            visit(user, source->path, source->stamp);
        }
    }
}

void shelf_read_saved(Shelf *shelf) {
    g_autoptr(GList) entries = g_hash_table_get_values(shelf->entries);
    for (const GList *each = entries; each; each = each->next) {
        Entry *entry = each->data;
        entry->is_stale |= entry->errors || was_saved(entry);
        if (entry->blueprint && (entry->errors || was_saved(entry))) {
            Problems errors = {0};
            read_entry(shelf, entry, entry->blueprint->is_component, &errors);
            problems_free(&errors);
            show_warnings(shelf, &entry->warnings);
        }
    }
}

bool shelf_has_new_names(Shelf *shelf) {
    look_again(shelf);
    return shelf->listing != shelf->listing_when_broken;
}

FileState shelf_state_of(const Shelf *shelf, const char *path) {
    FileState state = FILE_TAKEN;
    g_autoptr(GList) entries = g_hash_table_get_values(shelf->entries);
    for (const GList *each = entries; each; each = each->next) {
        const Entry *entry = each->data;
        VEC_EACH (entry->sources, source) {
            if (source->path == path && entry->blueprint) {
                FileState own = source->stamp != drafts_stamp(path) ? FILE_UNREAD
                                : entry->errors                     ? FILE_REFUSED
                                                                    : FILE_TAKEN;
                state = MAX(state, own);
            }
        }
    }
    return state;
}

// A file that is gone matters only while it is being played.
char *shelf_errors(const Shelf *shelf, const Blueprint *playing) {
    g_autoptr(GString) text = g_string_new("\n");
    g_autoptr(GList) entries = g_hash_table_get_values(shelf->entries);
    for (const GList *each = entries; each; each = each->next) {
        const Entry *entry = each->data;
        bool matters = entry->errors && entry->blueprint &&
                       (entry->blueprint->file == playing->file || drafts_stamp(entry->path));
        g_auto(GStrv) lines = g_strsplit(matters ? entry->errors : "", "\n", -1);
        for (char **line = lines; *line; line++) { // Those that use a component share its errors.
            g_autofree char *whole = g_strconcat("\n", *line, "\n", NULL);
            g_string_append(text, strstr(text->str, whole) ? "" : whole + 1);
        }
    }
    return text->len > 1 ? g_strndup(text->str + 1, text->len - 2) : NULL;
}

void shelf_look_again(Shelf *shelf) {
    look_again(shelf);
    g_autoptr(GList) entries = g_hash_table_get_values(shelf->entries);
    for (const GList *each = entries; each; each = each->next) {
        ((Entry *)each->data)->is_stale = !is_current(each->data);
    }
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
    shelf->began_empty = g_hash_table_new(NULL, NULL);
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
        g_hash_table_unref(shelf->began_empty);
        g_ptr_array_unref(shelf->blueprints);
        vec_free(shelf->scenes);
        vec_free(shelf->components);
        g_free(shelf);
    }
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

const char *shelf_check_main_scene(Shelf *shelf, Problems *problems) {
    const Project *project = shelf->project;
    const char *path = find_scene(shelf, project->main_scene, NULL);
    if (!path) {
        refuse_name(&shelf->scenes, "scene", project->main_scene, project->main_scene_place,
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

void shelf_forget(Shelf *shelf) {
    g_autoptr(GList) entries = g_hash_table_get_values(shelf->entries);
    for (const GList *each = entries; each; each = each->next) {
        ((Entry *)each->data)->is_stale = true;
    }
}
