#include "tools/refactor/file_plan.h"

#include "runtime/base/text.h"
#include "tools/project/files.h"
#include "tools/project/listing.h"
#include "tools/refactor/links.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

void file_plan_free(FilePlan *plan) {
    VEC_EACH (plan->writes, write) {
        g_bytes_unref(write->before);
        g_bytes_unref(write->after);
    }
    vec_free(plan->writes);
    vec_free(plan->moves);
    vec_free(plan->new_folders);
    vec_free(plan->old_folders);
    problems_free(&plan->mentions);
}

static bool write_all(const FilePlan *plan, const Project *project, bool backward,
                      Problems *problems) {
    SCOPED_VEC FileWrites writes = {0};
    VEC_EACH (plan->writes, write) {
        vec_push(writes, backward ? (FileWrite){write->path, write->after, write->before} : *write);
    }
    return !writes.count || save_files(project->folder, writes.items, writes.count, problems);
}

static void remove_if_empty(const char *const *folders, uint32_t count) {
    while (count--) {
        g_rmdir(folders[count]);
    }
}

bool file_plan_apply(const FilePlan *plan, const Project *project, bool backward,
                     Problems *problems) {
    g_autofree GStatBuf *infos = g_new0(GStatBuf, plan->moves.count + 1);
    for (uint32_t i = 0; i < plan->moves.count; i++) {
        g_stat(backward ? plan->moves.items[i].to : plan->moves.items[i].from, &infos[i]);
    }
    const Paths *coming = backward ? &plan->old_folders : &plan->new_folders;
    const Paths *going = backward ? &plan->new_folders : &plan->old_folders;
    bool ok = true;
    for (uint32_t i = 0; ok && i < coming->count; i++) {
        ok = g_mkdir_with_parents(coming->items[i], 0777) == 0;
        if (!ok) {
            problems_error(problems, (Place){.file = coming->items[i]},
                           "the folder cannot be made (%s); choose another place",
                           g_strerror(errno));
        }
    }
    ok = ok && write_all(plan, project, backward, problems);
    for (uint32_t i = 0; ok && i < plan->moves.count; i++) {
        g_chmod(backward ? plan->moves.items[i].from : plan->moves.items[i].to,
                (int)(infos[i].st_mode & 0777));
    }
    remove_if_empty((ok ? going : coming)->items, (ok ? going : coming)->count);
    return ok;
}

void file_plan_write(FilePlan *plan, const char *path, GBytes *before, GBytes *after) {
    if (!before || !after || !g_bytes_equal(before, after)) {
        vec_push(plan->writes,
                 (FileWrite){listing_absolute(path), before ? g_bytes_ref(before) : NULL,
                             after ? g_bytes_ref(after) : NULL});
    }
    if (!before) {
        g_autofree char *folder = g_path_get_dirname(path);
        file_plan_make_folder(plan, folder);
    }
}

void file_plan_make_folder(FilePlan *plan, const char *path) {
    path = listing_absolute(path);
    if (!g_file_test(path, G_FILE_TEST_EXISTS) &&
        !vec_find(plan->new_folders, each, *each == path)) {
        g_autofree char *above = g_path_get_dirname(path);
        file_plan_make_folder(plan, above);
        vec_push(plan->new_folders, path);
    }
}

GBytes *file_plan_read(FilePlan *plan, const char *path, Problems *problems) {
    GStatBuf info = {0};
    g_stat(path, &info);
    plan->size += (size_t)info.st_size;
    if (plan->size > PLAN_MAX_BYTES) {
        problems_error(problems, (Place){.file = text_intern(path)},
                       "these files hold more than 1 GiB; take fewer at a time");
        return NULL;
    }
    return file_bytes(path, PLAN_MAX_BYTES, problems);
}

void file_plan_list(const char *path, GPtrArray *files, GPtrArray *folders) {
    g_autoptr(GDir) listing =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    g_ptr_array_add(listing ? folders : files, (char *)text_intern(path));
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        file_plan_list(lt_intern("%s/%s", path, name), files, folders);
    }
}

static bool is_taken(const FilePlan *plan, const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) ||
           vec_find(plan->writes, write, write->path == path);
}

const char *file_plan_free_path(const FilePlan *plan, const char *path) {
    const char *found = text_intern(path), *end = files_extension(path);
    for (int number = 2; is_taken(plan, found); number++) {
        found = lt_intern("%.*s_%d%s", (int)(end - path), path, number, end);
    }
    return found;
}

// Copying.

typedef struct {
    FilePlan *plan;
    const Project *project;
    const char *from_folder, *to_folder;
    GHashTable *copies; // From each file's path to its copy's.
    Problems *problems;
} Copying;

static void copy_file(Copying *copying, const char *from, const char *to);

// A file that the project has, or that an earlier import brought, is shared.
static const char *bring(void *user, const char *path) {
    Copying *copying = user;
    const char *known = g_hash_table_lookup(copying->copies, path);
    if (known || project_relative(copying->project, path) != path) {
        return known ? known : path;
    }
    const char *to =
        g_str_has_prefix(path, lt_intern("%s/", copying->from_folder))
            ? lt_intern("%s%s", copying->to_folder, path + strlen(copying->from_folder))
            : lt_intern("%s%s", copying->to_folder, strrchr(path, '/'));
    g_autoptr(GBytes) theirs = files_read(path, PLAN_MAX_BYTES),
                      ours = files_read(to, PLAN_MAX_BYTES);
    if (theirs && !(ours && g_bytes_equal(ours, theirs))) {
        to = file_plan_free_path(copying->plan, to);
        g_hash_table_insert(copying->copies, (char *)path, (char *)to);
        copy_file(copying, path, to);
    }
    return to;
}

static void copy_file(Copying *copying, const char *from, const char *to) {
    g_autoptr(GBytes) text =
        copying->problems->errors ? NULL : file_plan_read(copying->plan, from, copying->problems);
    if (text) {
        uint32_t at = copying->plan->writes.count;
        file_plan_write(copying->plan, to, NULL, text); // So that its path is taken.
        GBytes *linked = links_rewrite(from, to, text, bring, copying);
        g_bytes_unref(copying->plan->writes.items[at].after);
        copying->plan->writes.items[at].after = linked;
    }
}

bool file_plan_copy(FilePlan *plan, const Project *project, const char *from, const char *to,
                    Problems *problems) {
    from = listing_absolute(from);
    g_autoptr(GPtrArray) files = g_ptr_array_new(), folders = g_ptr_array_new();
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    g_autofree char *from_folder = g_path_get_dirname(from), *to_folder = g_path_get_dirname(to);
    Copying copying = {plan, project, from_folder, to_folder, copies, problems};
    file_plan_list(from, files, folders);
    for (guint i = 0; i < folders->len; i++) {
        file_plan_make_folder(plan,
                              lt_intern("%s%s", to, (char *)folders->pdata[i] + strlen(from)));
    }
    for (guint i = 0; i < files->len; i++) {
        const char *copy = lt_intern("%s%s", to, (char *)files->pdata[i] + strlen(from));
        g_hash_table_insert(copies, files->pdata[i], (char *)copy);
    }
    for (guint i = 0; i < files->len; i++) {
        copy_file(&copying, files->pdata[i], g_hash_table_lookup(copies, files->pdata[i]));
    }
    return !problems->errors;
}

bool file_plan_remove(FilePlan *plan, const char *path, Problems *problems) {
    g_autoptr(GPtrArray) files = g_ptr_array_new(), folders = g_ptr_array_new();
    file_plan_list(listing_absolute(path), files, folders);
    for (guint i = 0; i < folders->len; i++) {
        vec_push(plan->old_folders, folders->pdata[i]);
    }
    for (guint i = 0; i < files->len && !problems->errors; i++) {
        if (g_file_test(files->pdata[i], G_FILE_TEST_IS_SYMLINK)) {
            problems_error(problems, (Place){.file = files->pdata[i]},
                           "%s is a symbolic link; move or remove it with a file manager",
                           strrchr(files->pdata[i], '/') + 1);
            break;
        }
        g_autoptr(GBytes) text = file_plan_read(plan, files->pdata[i], problems);
        if (text) {
            file_plan_write(plan, files->pdata[i], text, NULL);
        }
    }
    return !problems->errors;
}
