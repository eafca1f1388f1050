
#include "runtime/base/log.h"
#include "runtime/types/type.h"
#include "tools/project/imports/imports.h"
#include "tools/project/scene_index_parts.h"
#include "tools/project/unsaved.h"
#include "tools/scene/tiled/tmx.h"

static void entry_free(void *data) {
    g_autofree Entry *entry = data;
    vec_free(entry->sources);
    problems_free(&entry->warnings);
    g_free(entry->errors);
}

// The data file that has appeared for a scene, other than where it was expected; or NULL.
static const char *data_elsewhere(const SceneIndex *index, const Entry *entry) {
    const char *path = entry->awaits_data ? scene_index_follow(index, entry->path) : NULL;
    return path && unsaved_stamp(path) && !unsaved_stamp(entry->path) ? path : NULL;
}

static const char *model_now(const SceneIndex *index, const Entry *entry) {
    return entry->scene_name ? scene_index_model_of(index, entry->scene_name) : NULL;
}

static bool was_saved(const SceneIndex *index, const Entry *entry) {
    return vec_find(entry->sources, source, unsaved_stamp(source->path) != source->stamp) ||
           (model_now(index, entry) != entry->model || data_elsewhere(index, entry));
}

static bool is_current(const SceneIndex *index, const Entry *entry) {
    return !entry->is_stale && !was_saved(index, entry);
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

static void show_warnings(SceneIndex *index, Problems *warnings) {
    Problems fresh = {0};
    VEC_EACH (warnings->list, warning) {
        Place place = warning->place;
        char *key = g_strdup_printf("%s:%s", listing_absolute(place.file), warning->message);
        if (g_hash_table_add(index->warned, key)) {
            problems_warning(&fresh, place, "%s", warning->message);
        }
    }
    problems_report(&fresh);
    problems_free(warnings);
}

static Entry *entry_at(SceneIndex *index, const char *path) {
    const char *key = g_hash_table_contains(index->entries, path) ? path : listing_absolute(path);
    Entry *entry = g_hash_table_lookup(index->entries, key);
    if (!entry) {
        entry = g_new(Entry, 1);
        *entry = (Entry){.path = text_intern(path), .is_stale = true};
        g_hash_table_insert(index->entries, (char *)key, entry);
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

uint64_t scene_index_files_read(const SceneIndex *index) {
    return index->files_read;
}

void scene_index_free_unused(SceneIndex *index, GHashTable *in_use) {
    g_autoptr(GList) entries = g_hash_table_get_values(index->entries);
    for (const GList *each = entries; each; each = each->next) {
        g_hash_table_add(in_use, ((Entry *)each->data)->blueprint);
    }
    for (guint i = index->blueprints->len; i-- > 0;) {
        if (!g_hash_table_contains(in_use, index->blueprints->pdata[i])) {
            g_ptr_array_remove_index_fast(index->blueprints, i);
        }
    }
}

// Warnings wait in the entry. They join the errors, if there are any.
static void read_entry(SceneIndex *index, Entry *entry, bool is_component, Problems *errors) {
    scene_index_list_again(index);
    problems_free(&entry->warnings);
    entry->sources.count = 0;
    entry->scene_name = is_component ? NULL : listing_name(entry->path);
    entry->model = model_now(index, entry);
    entry->awaits_data = !is_component && scene_index_lacks_data(index, entry->path) &&
                         !unsaved_stamp(scene_index_follow(index, entry->path));
    entry->compiling = true;
    index->files_read++;
    Blueprint *blueprint =
        scene_index_compile_file(index, entry->path, is_component, entry, &entry->warnings);
    entry->compiling = entry->is_stale = false;
    entry->may_lack_types = entry->warnings.list.count > 0;
    VEC_EACH (entry->sources, source) {
        entry->may_lack_types |= tmx_is_file(source->path);
    }
    g_clear_pointer(&entry->errors, g_free);
    if (blueprint) {
        replace_blueprint(entry, blueprint);
        g_ptr_array_add(index->blueprints, blueprint);
    } else {
        entry->cache_key = 0;
        entry->errors = text_of_errors(&entry->warnings);
        index->listing_when_broken = index->listing;
        problems_move(errors, &entry->warnings);
    }
}

const Blueprint *scene_index_scene(SceneIndex *index, const char *name, const Blueprint *from,
                                   bool to_play, Problems *errors) {
    if (to_play) {
        scene_index_list_again(index);
    }
    const char *path = scene_index_find_scene(index, name, from);
    if (!path) {
        scene_index_refuse_name(&index->scenes, "scene", name, (Place){0}, errors);
        return NULL;
    }
    Entry *entry = entry_at(index, path);
    if (entry->compiling) {
        return NULL;
    }
    if (entry->errors || !is_current(index, entry)) {
        read_entry(index, entry, false, errors);
    }
    if (to_play) {
        show_warnings(index, &entry->warnings);
    }
    return entry->errors ? NULL : entry->blueprint;
}

const Blueprint *scene_index_newest(SceneIndex *index, const Blueprint *blueprint,
                                    Problems *errors) {
    const char *file = blueprint->file;
    Entry *entry =
        entry_at(index, blueprint->is_component ? file : scene_index_follow(index, file));
    entry->blueprint = entry->blueprint ? entry->blueprint : (Blueprint *)blueprint;
    if (!is_current(index, entry)) {
        read_entry(index, entry, blueprint->is_component, errors);
        show_warnings(index, &entry->warnings);
    }
    return entry->blueprint;
}

static const Blueprint *give_scene(void *user, const char *name, const Blueprint *from,
                                   bool to_play) {
    SceneIndex *index = user;
    Problems errors = {0};
    const Blueprint *blueprint = scene_index_scene(index, name, from, to_play, &errors);
    // A game may ask in every step. And what one file's rules find in another is for that one to
    // report.
    g_autofree char *text = errors.errors ? problems_take_text(&errors) : NULL;
    if (text && !index->compiling && g_hash_table_add(index->warned, g_strdup(text))) {
        log_line(LT_LOG_ERROR, "%s", text);
    }
    return blueprint;
}

// A component is spawned too often to look at its file each time.
static const Blueprint *give_component(void *user, const char *name) {
    SceneIndex *index = user;
    const SceneFile *file = scene_index_find_named(index, &index->components, name);
    Entry *entry = file ? entry_at(index, file->absolute_path) : NULL;
    if (entry && entry->is_stale && !entry->compiling) {
        Problems errors = {0};
        entry->path = file->path;
        read_entry(index, entry, true, &errors);
        problems_report(&errors);
        show_warnings(index, &entry->warnings);
    }
    return entry ? entry->blueprint : NULL;
}

const Blueprint *scene_index_component_at(SceneIndex *index, const char *path) {
    return give_component(index, listing_name(path));
}

void scene_index_go_back(SceneIndex *index, const Blueprint *blueprint, const char *why) {
    Entry *entry = entry_at(index, blueprint->file);
    replace_blueprint(entry, (Blueprint *)blueprint);
    entry->cache_key = 0;
    g_free(entry->errors);
    entry->errors = g_strdup_printf("%s:1:1: error: %s", entry->path, why);
    index->listing_when_broken = index->listing;
}

void scene_index_list_files(SceneIndex *index, FileVisitor *visit, void *user) {
    listing_read_models(index->project, &index->models);
    bool has_listed = false;
    g_autoptr(GList) entries = g_hash_table_get_values(index->entries);
    for (const GList *each = entries; each; each = each->next) {
        const Entry *entry = each->data;
        VEC_EACH (entry->sources, source) {
            visit(user, source->path, source->stamp);
        }
        if (entry->awaits_data && !has_listed) {
            scene_index_list_again(index);
            has_listed = true;
        }
        const char *model = model_now(index, entry), *data = data_elsewhere(index, entry);
        if (model && model != entry->model) {
            visit(user, model, 0);
        }
        if (data) {
            visit(user, data, 0);
        }
    }
}

void scene_index_read_saved(SceneIndex *index) {
    g_autoptr(GList) entries = g_hash_table_get_values(index->entries);
    for (const GList *each = entries; each; each = each->next) {
        Entry *entry = each->data;
        entry->is_stale |= entry->errors || was_saved(index, entry);
        if (entry->blueprint && (entry->errors || was_saved(index, entry))) {
            SCOPED_PROBLEMS errors = {0};
            read_entry(index, entry, entry->blueprint->is_component, &errors);
            if (scene_index_follow(index, entry->path) == entry->path) {
                show_warnings(index, &entry->warnings);
            }
        }
    }
}

bool scene_index_has_new_names(SceneIndex *index) {
    scene_index_list_again(index);
    return index->listing != index->listing_when_broken;
}

bool scene_index_may_lack_types(const SceneIndex *index) {
    g_autoptr(GList) entries = g_hash_table_get_values(index->entries);
    for (const GList *each = entries; each; each = each->next) {
        if (((const Entry *)each->data)->may_lack_types) {
            return true;
        }
    }
    return false;
}

FileState scene_index_state_of(const SceneIndex *index, const char *path) {
    FileState state = FILE_TAKEN;
    g_autoptr(GList) entries = g_hash_table_get_values(index->entries);
    for (const GList *each = entries; each; each = each->next) {
        const Entry *entry = each->data;
        state = data_elsewhere(index, entry) == path ? FILE_UNREAD : state;
        VEC_EACH (entry->sources, source) {
            if (source->path == path && entry->blueprint) {
                FileState own = source->stamp != unsaved_stamp(path) ? FILE_UNREAD
                                : entry->errors                      ? FILE_REFUSED
                                                                     : FILE_TAKEN;
                state = MAX(state, own);
            }
        }
    }
    return state;
}

// A file that is gone matters only while it is being played.
char *scene_index_errors(const SceneIndex *index, const Blueprint *playing) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GList) entries = g_hash_table_get_values(index->entries);
    for (const GList *each = entries; each; each = each->next) {
        const Entry *entry = each->data;
        bool matters = entry->errors && entry->blueprint &&
                       (entry->blueprint->file == playing->file || unsaved_stamp(entry->path));
        g_auto(GStrv) lines = g_strsplit(matters ? entry->errors : "", "\n", -1);
        for (char **line = lines; *line; line++) { // Those that use a component share its errors.
            if (g_hash_table_add(seen, g_strdup(*line))) {
                g_string_append_printf(text, "%s%s", text->len ? "\n" : "", *line);
            }
        }
    }
    return text->len ? g_strdup(text->str) : NULL;
}

void scene_index_look_again(SceneIndex *index) {
    scene_index_list_again(index);
    g_autoptr(GList) entries = g_hash_table_get_values(index->entries);
    for (const GList *each = entries; each; each = each->next) {
        ((Entry *)each->data)->is_stale = !is_current(index, each->data);
    }
}

static bool has_scene(void *user, const char *name, const Blueprint *from) {
    return scene_index_find_scene(user, name, from) != NULL;
}

// This is asked at every spawn of a kind, for which the folders must not be read again.
static bool has_component(void *user, const char *name) {
    SceneIndex *index = user;
    return type_as_written(name) ? scene_index_find_listed(&index->components, name)
                                 : scene_index_find_named(index, &index->components, name);
}

SceneIndex *scene_index_open(const Project *project) {
    SceneIndex *index = g_new0(SceneIndex, 1);
    index->project = project;
    index->entries = g_hash_table_new_full(NULL, NULL, NULL, entry_free);
    index->blueprints = g_ptr_array_new_with_free_func((GDestroyNotify)blueprint_free);
    index->dataless = g_hash_table_new(NULL, NULL);
    index->began_empty = g_hash_table_new(NULL, NULL);
    index->warned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    scene_index_list_again(index);

    return index;
}

Host scene_index_host(SceneIndex *index) {
    return (Host){give_scene,
                  give_component,
                  has_scene,
                  has_component,
                  index,
                  .import = imports_load,
                  .begin_import = imports_begin,
                  .list_assets = scene_index_list_assets};
}

void scene_index_wait_for_repairs(SceneIndex *index, bool waits) {
    index->waits_for_repairs = waits;
}

// That is left for the end, so that no scene change waits for it.
static void cache_blueprints(const SceneIndex *index) {
    g_autoptr(GList) entries = g_hash_table_get_values(index->entries);
    for (const GList *each = entries; each; each = each->next) {
        Entry *entry = each->data;
        if (entry->cache_key) {
            blueprint_cache_write(index->project, entry->path, entry->cache_key, &entry->sources,
                                  entry->blueprint);
        }
    }
}

void scene_index_free(SceneIndex *index) {
    if (index) {
        cache_blueprints(index);
        g_hash_table_unref(index->entries);
        g_hash_table_unref(index->warned);
        g_hash_table_unref(index->began_empty);
        g_ptr_array_unref(index->blueprints);
        g_hash_table_unref(index->dataless);
        vec_free(index->models.files);
        vec_free(index->scenes);
        vec_free(index->components);
        g_free(index);
    }
}

void scene_index_forget(SceneIndex *index) {
    g_autoptr(GList) entries = g_hash_table_get_values(index->entries);
    for (const GList *each = entries; each; each = each->next) {
        ((Entry *)each->data)->is_stale = true;
    }
}
