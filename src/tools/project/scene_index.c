#include "tools/project/scene_index.h"

#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "tools/project/font_import.h"
#include "tools/project/importer.h"
#include "tools/project/scene_index_parts.h"
#include "tools/project/unsaved.h"
#include "tools/scene/tiled/tmx.h"

static void entry_free(void *data) {
    Entry *entry = data;
    vec_free(entry->sources);
    problems_free(&entry->warnings);
    g_free(entry->errors);
    g_free(entry);
}

// The data file that has appeared for a scene, other than where it was expected; or NULL.
static const char *data_elsewhere(const Shelf *shelf, const Entry *entry) {
    const char *path = entry->awaits_data ? shelf_follow(shelf, entry->path) : NULL;
    return path && drafts_stamp(path) && !drafts_stamp(entry->path) ? path : NULL;
}

static const char *model_now(const Shelf *shelf, const Entry *entry) {
    return entry->scene_name ? shelf_model_of(shelf, entry->scene_name) : NULL;
}

static bool was_saved(const Shelf *shelf, const Entry *entry) {
    VEC_EACH (entry->sources, source) {
        if (drafts_stamp(source->path) != source->stamp) {
            return true;
        }
    }
    return model_now(shelf, entry) != entry->model || data_elsewhere(shelf, entry);
}

static bool is_current(const Shelf *shelf, const Entry *entry) {
    return !entry->is_stale && !was_saved(shelf, entry);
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

static size_t bytes_of(const Blueprint *blueprint) {
    size_t bytes = blueprint->nodes.capacity * sizeof(BlueprintNode);
    VEC_EACH (blueprint->nodes, node) {
        bytes += node->settings.capacity * sizeof(Setting) +
                 (node->groups.capacity + node->scripts.capacity) * sizeof(char *);
    }
    return bytes;
}

static void replace_blueprint(Entry *entry, Blueprint *blueprint) {
    if (entry->blueprint) {
        entry->blueprint->retired_bytes = bytes_of(entry->blueprint);
    }
    entry->blueprint = blueprint;
    blueprint->retired_bytes = 0;
}

uint64_t shelf_files_read(const Shelf *shelf) {
    return shelf->files_read;
}

void shelf_free_unused(Shelf *shelf, GHashTable *in_use) {
    g_autoptr(GList) entries = g_hash_table_get_values(shelf->entries);
    for (const GList *each = entries; each; each = each->next) {
        g_hash_table_add(in_use, ((Entry *)each->data)->blueprint);
    }
    for (guint i = shelf->blueprints->len; i-- > 0;) {
        if (!g_hash_table_contains(in_use, shelf->blueprints->pdata[i])) {
            g_ptr_array_remove_index_fast(shelf->blueprints, i);
        }
    }
}

// Warnings wait in the entry. They join the errors, if there are any.
static void read_entry(Shelf *shelf, Entry *entry, bool is_component, Problems *errors) {
    shelf_list_again(shelf);
    problems_free(&entry->warnings);
    entry->sources.count = 0;
    entry->scene_name = is_component ? NULL : listing_name(entry->path);
    entry->model = model_now(shelf, entry);
    entry->awaits_data = !is_component && shelf_lacks_data(shelf, entry->path) &&
                         !drafts_stamp(shelf_follow(shelf, entry->path));
    entry->compiling = true;
    shelf->files_read++;
    Blueprint *blueprint =
        shelf_compile_file(shelf, entry->path, is_component, entry, &entry->warnings);
    entry->compiling = entry->is_stale = false;
    entry->may_lack_types = entry->warnings.list.count > 0;
    VEC_EACH (entry->sources, source) {
        entry->may_lack_types |= tmx_is_file(source->path);
    }
    g_clear_pointer(&entry->errors, g_free);
    if (blueprint) {
        replace_blueprint(entry, blueprint);
        g_ptr_array_add(shelf->blueprints, blueprint);
    } else {
        entry->errors = text_of_errors(&entry->warnings);
        shelf->listing_when_broken = shelf->listing;
        problems_move(errors, &entry->warnings);
    }
}

const Blueprint *shelf_scene(Shelf *shelf, const char *name, const Blueprint *from, bool to_play,
                             Problems *errors) {
    if (to_play) {
        shelf_list_again(shelf);
    }
    const char *path = shelf_find_scene(shelf, name, from);
    if (!path) {
        shelf_refuse_name(&shelf->scenes, "scene", name, (Place){0}, errors);
        return NULL;
    }
    Entry *entry = entry_at(shelf, path);
    if (entry->compiling) {
        return NULL;
    }
    if (entry->errors || !is_current(shelf, entry)) {
        read_entry(shelf, entry, false, errors);
    }
    if (to_play) {
        show_warnings(shelf, &entry->warnings);
    }
    return entry->errors ? NULL : entry->blueprint;
}

const Blueprint *shelf_newest(Shelf *shelf, const Blueprint *blueprint, Problems *errors) {
    const char *file = blueprint->file;
    Entry *entry = entry_at(shelf, blueprint->is_component ? file : shelf_follow(shelf, file));
    entry->blueprint = entry->blueprint ? entry->blueprint : (Blueprint *)blueprint;
    if (!is_current(shelf, entry)) {
        read_entry(shelf, entry, blueprint->is_component, errors);
        show_warnings(shelf, &entry->warnings);
    }
    return entry->blueprint;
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
    const ShelfFile *file = shelf_find_named(shelf, &shelf->components, name);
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
    replace_blueprint(entry, (Blueprint *)blueprint);
    g_free(entry->errors);
    entry->errors = g_strdup_printf("%s:1:1: error: %s", entry->path, why);
    shelf->listing_when_broken = shelf->listing;
}

void shelf_list_files(Shelf *shelf, FileVisitor *visit, void *user) {
    listing_read_models(shelf->project, &shelf->models);
    bool has_listed = false;
    g_autoptr(GList) entries = g_hash_table_get_values(shelf->entries);
    for (const GList *each = entries; each; each = each->next) {
        const Entry *entry = each->data;
        VEC_EACH (entry->sources, source) {
            visit(user, source->path, source->stamp);
        }
        if (entry->awaits_data && !has_listed) {
            shelf_list_again(shelf);
            has_listed = true;
        }
        const char *model = model_now(shelf, entry), *data = data_elsewhere(shelf, entry);
        if (model && model != entry->model) {
            visit(user, model, 0);
        }
        if (data) {
            visit(user, data, 0);
        }
    }
}

void shelf_read_saved(Shelf *shelf) {
    g_autoptr(GList) entries = g_hash_table_get_values(shelf->entries);
    for (const GList *each = entries; each; each = each->next) {
        Entry *entry = each->data;
        entry->is_stale |= entry->errors || was_saved(shelf, entry);
        if (entry->blueprint && (entry->errors || was_saved(shelf, entry))) {
            Problems errors = {0};
            read_entry(shelf, entry, entry->blueprint->is_component, &errors);
            problems_free(&errors);
            if (shelf_follow(shelf, entry->path) == entry->path) {
                show_warnings(shelf, &entry->warnings);
            }
        }
    }
}

bool shelf_has_new_names(Shelf *shelf) {
    shelf_list_again(shelf);
    return shelf->listing != shelf->listing_when_broken;
}

bool shelf_may_lack_types(const Shelf *shelf) {
    g_autoptr(GList) entries = g_hash_table_get_values(shelf->entries);
    for (const GList *each = entries; each; each = each->next) {
        if (((const Entry *)each->data)->may_lack_types) {
            return true;
        }
    }
    return false;
}

FileState shelf_state_of(const Shelf *shelf, const char *path) {
    FileState state = FILE_TAKEN;
    g_autoptr(GList) entries = g_hash_table_get_values(shelf->entries);
    for (const GList *each = entries; each; each = each->next) {
        const Entry *entry = each->data;
        state = data_elsewhere(shelf, entry) == path ? FILE_UNREAD : state;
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
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GList) entries = g_hash_table_get_values(shelf->entries);
    for (const GList *each = entries; each; each = each->next) {
        const Entry *entry = each->data;
        bool matters = entry->errors && entry->blueprint &&
                       (entry->blueprint->file == playing->file || drafts_stamp(entry->path));
        g_auto(GStrv) lines = g_strsplit(matters ? entry->errors : "", "\n", -1);
        for (char **line = lines; *line; line++) { // Those that use a component share its errors.
            if (g_hash_table_add(seen, g_strdup(*line))) {
                g_string_append_printf(text, "%s%s", text->len ? "\n" : "", *line);
            }
        }
    }
    return text->len ? g_strdup(text->str) : NULL;
}

void shelf_look_again(Shelf *shelf) {
    shelf_list_again(shelf);
    g_autoptr(GList) entries = g_hash_table_get_values(shelf->entries);
    for (const GList *each = entries; each; each = each->next) {
        ((Entry *)each->data)->is_stale = !is_current(shelf, each->data);
    }
}

static bool has_scene(void *user, const char *name, const Blueprint *from) {
    return shelf_find_scene(user, name, from) != NULL;
}

static bool has_component(void *user, const char *name) {
    Shelf *shelf = user;
    return shelf_find_named(shelf, &shelf->components, name) != NULL;
}

Shelf *shelf_open(const Project *project) {
    Shelf *shelf = g_new0(Shelf, 1);
    shelf->project = project;
    shelf->entries = g_hash_table_new_full(NULL, NULL, NULL, entry_free);
    shelf->blueprints = g_ptr_array_new_with_free_func((GDestroyNotify)blueprint_free);
    shelf->dataless = g_hash_table_new(NULL, NULL);
    shelf->began_empty = g_hash_table_new(NULL, NULL);
    shelf->warned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    shelf_list_again(shelf);

    return shelf;
}

Host shelf_host(Shelf *shelf) {
    return (Host){give_scene,
                  give_component,
                  has_scene,
                  has_component,
                  shelf,
                  .import_model = importer_load,
                  .import_font = font_import};
}

void shelf_wait_for_repairs(Shelf *shelf, bool waits) {
    shelf->waits_for_repairs = waits;
}

void shelf_free(Shelf *shelf) {
    if (shelf) {

        g_hash_table_unref(shelf->entries);
        g_hash_table_unref(shelf->warned);
        g_hash_table_unref(shelf->began_empty);
        g_ptr_array_unref(shelf->blueprints);
        g_hash_table_unref(shelf->dataless);
        vec_free(shelf->models.files);
        vec_free(shelf->scenes);
        vec_free(shelf->components);
        g_free(shelf);
    }
}

void shelf_forget(Shelf *shelf) {
    g_autoptr(GList) entries = g_hash_table_get_values(shelf->entries);
    for (const GList *each = entries; each; each = each->next) {
        ((Entry *)each->data)->is_stale = true;
    }
}
