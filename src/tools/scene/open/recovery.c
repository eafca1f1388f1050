// Keeping a sheet's unsaved work, and taking up what a killed editor left.
#include "tools/scene/open/open_scene_parts.h"

#include "tools/project/files.h"

#include <glib/gstdio.h>

GStrv sheet_list_recoveries(const Project *project) {
    Orphans orphans = copies_find_orphans(project, WORK_IN_SHEET, NULL);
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

static bool take_up(Sheet *sheet, const Orphan *orphan, Problems *problems) {
    g_autofree char *digest = files_digest(sheet->saved);
    sheet_begin(sheet, "Recover");
    bool ok = sheet_replace_text(sheet, orphan->work.text, problems);
    sheet->is_outdated |= ok && !g_str_equal(orphan->work.basis, digest);
    sheet_end(sheet, ok);
    if (ok && (sheet->copy.path || !sheet_is_dirty(sheet))) {
        g_unlink(orphan->copy);
    }
    return ok;
}

bool sheet_recover(Sheet *sheet, Problems *problems) {
    Orphans orphans = copies_find_orphans(sheet->project, WORK_IN_SHEET, sheet->path);
    bool ok = orphans.count
                  ? take_up(sheet, orphans.items, problems)
                  : sheet_refuse(sheet, NO_NODE, problems,
                                 "there is no unsaved work for this file; go on with it as it is");
    copies_free_orphans(&orphans);
    return ok;
}

void sheet_discard_recovery(const Project *project, const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    Orphans orphans = copies_find_orphans(project, WORK_IN_SHEET, whole);
    VEC_EACH (orphans, orphan) {
        g_unlink(orphan->copy);
    }
    copies_free_orphans(&orphans);
}
