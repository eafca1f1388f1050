// Running compilers.
#include "tools/export/parts.h"

#include "runtime/base/log.h"
#include "tools/project/build/toolchain.h"

#include <stdatomic.h>

typedef struct {
    Export *export;
    atomic_bool has_failed;
} JobPool;

static void job_clear(void *data) {
    ExportJob *job = data;
    g_free(job->label);
    g_free(job->kept);
    g_strfreev(job->line);
}

GArray *export_jobs_new(void) {
    GArray *jobs = g_array_new(FALSE, TRUE, sizeof(ExportJob));
    g_array_set_clear_func(jobs, job_clear);
    return jobs;
}

bool export_run(const Export *export, GStrv line) {
    g_autoptr(GString) output = g_string_new(NULL);
    bool ok = !export_is_cancelled() &&
              toolchain_run(export->live->project->folder, line, (const char *[]){NULL}, output);
    if (!ok && !export_is_cancelled()) {
        log_line(LT_LOG_ERROR, "%s", g_strchomp(output->str));
    }
    return ok;
}

static void work(void *data, void *user) {
    const ExportJob *job = data;
    JobPool *pool = user;
    if (!pool->has_failed && job->label) {
        export_step(pool->export, "%s", job->label);
    }
    gint64 began = g_get_real_time();
    if (pool->has_failed || !export_run(pool->export, job->line)) {
        pool->has_failed = true;
    } else if (job->kept) {
        script_cache_keep(pool->export, job, began);
    }
}

bool export_run_jobs(Export *export, const GArray *jobs) {
    JobPool pool = {export, false};
    for (guint i = 0; i < jobs->len; i++) {
        export->total += g_array_index(jobs, ExportJob, i).label != NULL;
    }
    GThreadPool *threads = g_thread_pool_new(work, &pool, (int)g_get_num_processors(), FALSE, NULL);
    for (guint i = 0; i < jobs->len; i++) {
        g_thread_pool_push(threads, &g_array_index(jobs, ExportJob, i), NULL);
    }
    g_thread_pool_free(threads, FALSE, TRUE);
    return !pool.has_failed;
}
