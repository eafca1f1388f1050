// The other files that an open scene's edits have reached.
#include "tools/scene/open/open_scene_parts.h"

#include "tools/project/files.h"
#include "tools/project/listing.h"
#include "tools/project/unsaved.h"

static Resource *find(const OpenScene *scene, const char *path) {
    return vec_find(scene->resources, each, each->path == path);
}

static bool is_dirty(const Resource *resource) {
    return !g_bytes_equal(resource->saved, resource->text);
}

static void replace(GBytes **held, GBytes *text) {
    g_bytes_ref(text);
    g_bytes_unref(*held);
    *held = text;
}

static void set_text(OpenScene *scene, Resource *resource, GBytes *text) {
    replace(&resource->text, text);
    unsaved_put(resource->path, is_dirty(resource) ? text : NULL);
    scene->pending_changes |= SCENE_VALUES;
}

static void change(OpenScene *scene, Resource *resource, GBytes *text) {
    if (!g_bytes_equal(resource->text, text)) {
        vec_push(scene->resource_changes,
                 text_change_between(resource->path, resource->text, text));
    }
    set_text(scene, resource, text);
}

bool open_scene_edit_resource(OpenScene *scene, const char *path, GBytes *before, GBytes *after,
                              Problems *problems) {
    path = listing_absolute(path);
    Resource *resource = find(scene, path);
    bool is_own_draft = resource && is_dirty(resource);
    if (!is_own_draft && g_hash_table_contains(unsaved_texts(), path)) {
        problems_error(problems, (Place){.file = path},
                       "%s has unsaved changes in another scene; save that one first",
                       project_relative(scene->project, path));
        return false;
    }
    if (!resource) {
        vec_push(scene->resources, (Resource){path, g_bytes_ref(before), g_bytes_ref(before), {0}});
        resource = find(scene, path);
    } else if (!is_own_draft) { // The file may have changed a moment ago.
        replace(&resource->saved, before);
    }
    change(scene, resource, after);
    return true;
}

void resources_apply(OpenScene *scene, const TextChange *made, bool redo) {
    Resource *resource = find(scene, made->path);
    g_autoptr(GBytes) text = text_change_apply(made, resource->text, redo);
    set_text(scene, resource, text);
}

void resources_take_back(OpenScene *scene, uint32_t kept) {
    while (scene->resource_changes.count > kept) {
        const TextChange *last = &scene->resource_changes.items[--scene->resource_changes.count];
        resources_apply(scene, last, false);
        g_bytes_unref(last->removed);
        g_bytes_unref(last->inserted);
    }
}

// NULL if it is as it was last read or saved, or has gone.
static GBytes *read_if_changed(const Resource *resource) {
    g_autoptr(GBytes) disk = files_read(resource->path, FILES_ANY_SIZE);
    return disk && !g_bytes_equal(disk, resource->saved) ? g_steal_pointer(&disk) : NULL;
}

const char *resources_changed_on_disk(const OpenScene *scene) {
    VEC_EACH (scene->resources, resource) {
        g_autoptr(GBytes) disk = read_if_changed(resource);
        if (disk) {
            return resource->path;
        }
    }
    return NULL;
}

void resources_take_disk(OpenScene *scene) {
    VEC_EACH (scene->resources, resource) {
        g_autoptr(GBytes) disk = read_if_changed(resource);
        if (disk) {
            replace(&resource->saved, disk);
            change(scene, resource, disk);
            copies_drop(&resource->copy);
        }
    }
}

bool resources_list_writes(const OpenScene *scene, bool overwrite, FileWrites *writes,
                           Problems *problems) {
    VEC_EACH (scene->resources, resource) {
        if (!is_dirty(resource)) {
            continue;
        }
        g_autoptr(GBytes) disk = overwrite ? read_if_changed(resource) : NULL;
        if (disk && !copies_put_aside(scene->project, resource->path, disk, problems)) {
            return false;
        }
        GBytes *before = g_file_test(resource->path, G_FILE_TEST_EXISTS)
                             ? g_bytes_ref(disk ? disk : resource->saved)
                             : NULL;
        vec_push(*writes, (FileWrite){resource->path, before, resource->text});
    }
    return true;
}

void resources_mark_saved(OpenScene *scene) {
    VEC_EACH (scene->resources, resource) {
        if (is_dirty(resource)) {
            replace(&resource->saved, resource->text);
            unsaved_put(resource->path, NULL);
        }
    }
}

// A killed editor's next start opens such a copy as text.
void resources_keep_copies(OpenScene *scene) {
    VEC_EACH (scene->resources, resource) {
        g_autofree char *digest = is_dirty(resource) ? files_digest(resource->saved) : NULL;
        digest ? copies_keep(&resource->copy, scene->project, WORK_IN_TEXT,
                             (Work){resource->path, digest, resource->text})
               : copies_drop(&resource->copy);
    }
}

void resources_free(OpenScene *scene) {
    resources_take_back(scene, 0);
    VEC_EACH (scene->resources, resource) {
        if (is_dirty(resource)) {
            unsaved_put(resource->path, NULL);
        }
        copies_drop(&resource->copy);
        g_bytes_unref(resource->saved);
        g_bytes_unref(resource->text);
    }
    vec_free(scene->resources);
    vec_free(scene->resource_changes);
}
