// Running compilers.
#include "tools/export/parts.h"

#include "runtime/base/log.h"
#include "tools/project/build/toolchain.h"

#include <stdatomic.h>

typedef struct {
    Export *export;
    atomic_bool has_failed;
} Crew;

static void job_clear(void *data) {
    ExportJob *job = data;
    g_free(job->label);
    g_strfreev(job->line);
}

GArray *export_jobs_new(void) {
    GArray *jobs = g_array_new(FALSE, TRUE, sizeof(ExportJob));
    g_array_set_clear_func(jobs, job_clear);
    return jobs;
}

bool export_run(const Export *export, GStrv line) {
    g_autoptr(GString) output = g_string_new(NULL);
    bool ok = !export_is_cancelled() && toolchain_run(export->workshop->project->folder, line,
                                                      (const char *[]){NULL}, output);
    if (!ok && !export_is_cancelled()) {
        log_line(LT_LOG_ERROR, "%s", g_strchomp(output->str));
    }
    return ok;
}

static void work(void *data, void *user) {
    const ExportJob *job = data;
    Crew *crew = user;
    if (!crew->has_failed && job->label) {
        export_step(crew->export, "%s", job->label);
    }
    if (!crew->has_failed && !export_run(crew->export, job->line)) {
        crew->has_failed = true;
    }
}

bool export_run_jobs(Export *export, const GArray *jobs) {
    Crew crew = {export, false};
    GThreadPool *pool = g_thread_pool_new(work, &crew, (int)g_get_num_processors(), FALSE, NULL);
    for (guint i = 0; i < jobs->len; i++) {
        g_thread_pool_push(pool, &g_array_index(jobs, ExportJob, i), NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    return !crew.has_failed;
}
