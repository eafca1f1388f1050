// Keeping an open scene's unsaved work, and taking up what a killed editor left.
#include "tools/scene/open/open_scene_parts.h"

#include "tools/project/files.h"

#include <glib/gstdio.h>

GStrv open_scene_list_recoveries(const Project *project) {
    Orphans orphans = copies_find_orphans(project, WORK_IN_SCENE, NULL);
    GPtrArray *paths = g_ptr_array_new();
    VEC_EACH (orphans, orphan) {
        const Work *work = &orphan->work;
        g_autoptr(GBytes) disk = files_read(work->path, FILES_ANY_SIZE);
        if (disk && g_bytes_equal(disk, work->text)) {
            g_unlink(orphan->copy);
        } else if (!g_ptr_array_find_with_equal_func(paths, work->path, g_str_equal, NULL)) {
            g_ptr_array_add(paths, g_strdup(work->path));
        }
    }
    copies_free_orphans(&orphans);
    g_ptr_array_add(paths, NULL);
    return (GStrv)g_ptr_array_free(paths, false);
}

static bool take_up(OpenScene *scene, const Orphan *orphan, Problems *problems) {
    g_autofree char *digest = files_digest(scene->saved);
    open_scene_begin(scene, "Recover");
    bool ok = open_scene_replace_text(scene, orphan->work.text, problems);
    scene->is_outdated |= ok && !g_str_equal(orphan->work.basis, digest);
    open_scene_end(scene, ok);
    if (ok && (scene->copy.path || !open_scene_is_dirty(scene))) {
        g_unlink(orphan->copy);
    }
    return ok;
}

bool open_scene_recover(OpenScene *scene, Problems *problems) {
    Orphans orphans = copies_find_orphans(scene->project, WORK_IN_SCENE, scene->path);
    bool ok =
        orphans.count
            ? take_up(scene, orphans.items, problems)
            : open_scene_refuse(scene, NO_NODE, problems,
                                "there is no unsaved work for this file; go on with it as it is");
    copies_free_orphans(&orphans);
    return ok;
}

void open_scene_discard_recovery(const Project *project, const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    Orphans orphans = copies_find_orphans(project, WORK_IN_SCENE, whole);
    VEC_EACH (orphans, orphan) {
        g_unlink(orphan->copy);
    }
    copies_free_orphans(&orphans);
}
