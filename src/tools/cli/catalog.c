#include "tools/cli/catalog.h"

#include "runtime/world/spawn.h"
#include "tools/cli/commands.h"
#include "tools/live/live_host.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static int by_category(const void *left, const void *right) {
    const Type *a = *(const Type *const *)left, *b = *(const Type *const *)right;
    int order =
        COMPARE(b->built_in, a->built_in) ?: strcmp(catalog_category(a), catalog_category(b));
    return order ?: strcmp(a->name, b->name);
}

static int by_order(const void *left, const void *right) {
    const Type *a = *(const Type *const *)left, *b = *(const Type *const *)right;
    return a->order != b->order ? COMPARE(a->order, b->order) : strcmp(a->name, b->name);
}

static int by_layer(const void *left, const void *right) {
    const Type *a = *(const Type *const *)left, *b = *(const Type *const *)right;
    return a->layer != b->layer ? COMPARE(a->layer, b->layer) : strcmp(a->name, b->name);
}

static void list_types(Catalog *catalog) {
    VEC_EACH (types_current()->ordered, type) {
        vec_push(catalog->all, *type);
        if ((*type)->hooks[HOOK_UPDATE].count) {
            vec_push(catalog->updated, *type);
        }
        if ((*type)->hooks[HOOK_DRAW].count) {
            vec_push(catalog->drawn, *type);
        }
    }
    vec_sort(catalog->all, by_category);
    vec_sort(catalog->updated, by_order);
    vec_sort(catalog->drawn, by_layer);
}

static CatalogFile count_file(SceneIndex *scenes, SceneFile file, bool is_component) {
    Problems problems = {0};
    Blueprint *blueprint = scene_index_compile(scenes, file.path, is_component, &problems);
    CatalogFile counted = {file, is_component, blueprint != NULL,
                           g_new0(int, types_current()->by_id.count)};
    for (uint32_t i = 0; blueprint && i < blueprint->nodes.count; i++) {
        counted.counts[spawn_kind(&blueprint->nodes.items[i])->id]++;
        VEC_EACH (blueprint->nodes.items[i].scripts, script) {
            counted.counts[type_by_name(*script)->id]++;
        }
    }
    blueprint_free(blueprint);
    problems_report(&problems);
    return counted;
}

static int write_catalog(const Arguments *arguments, GString *out) {
    g_autoptr(LiveHost) live = live_host_open(arguments->folder, false);
    if (!live) {
        return EXIT_AT_FAULT;
    }
    Catalog catalog = {0};
    list_types(&catalog);
    for (int components = 0; components < 2; components++) {
        SCOPED_VEC SceneFiles files = scene_index_files(live->scene_index, components);
        VEC_EACH (files, file) {
            vec_push(catalog.files, count_file(live->scene_index, *file, components));
        }
    }
    (arguments->json ? catalog_write_json : catalog_write_text)(&catalog, out);

    Problems problems = {0};
    scene_index_check_project(live->scene_index, &problems);
    int status = problems_report(&problems) ? EXIT_AT_FAULT : 0;
    VEC_EACH (catalog.files, file) {
        status = file->is_valid ? status : EXIT_AT_FAULT;
        g_free(file->counts);
    }
    vec_free(catalog.files);
    vec_free(catalog.all);
    vec_free(catalog.updated);
    vec_free(catalog.drawn);
    return status;
}

// Standard output holds only the catalog: what scripts print meanwhile goes to standard error.
int command_catalog(const Arguments *arguments) {
    int real_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    g_autoptr(GString) out = g_string_new(NULL);
    int status = write_catalog(arguments, out);
    FILE *file = fdopen(real_output, "w");
    bool written = file && fputs(out->str, file) >= 0;
    if (!file || fclose(file) != 0 || !written) {
        lt_log(LT_LOG_ERROR, "cannot write the catalog (%s); send it elsewhere", g_strerror(errno));
        return EXIT_AT_FAULT;
    }
    return status;
}
