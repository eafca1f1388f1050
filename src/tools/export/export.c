#include "tools/export/parts.h"

#include "tools/project/files.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <unistd.h>

const char *const export_targets[] = {"linux", "windows", "web", NULL};
static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

static const ExportTarget *target_of(const ExportOptions *options) {
    return g_str_equal(options->target, web_target.name)       ? &web_target
           : g_str_equal(options->target, windows_target.name) ? &windows_target
                                                               : &linux_target;
}

bool export_has_tools(const ExportOptions *options) {
    return target_of(options)->has_tools(options);
}

static bool run(Export *export, const ExportTarget *target) {
    for (const char *const *name = target->files; *name; name++) {
        g_ptr_array_add(export->files, (char *)*name);
    }
    if (!export_may_deliver(export)) {
        return false;
    }
    g_autoptr(GBytes) pack = export_gather(export);
    if (!pack ||
        !export_write(export, PLAYER_PACK, g_bytes_get_data(pack, NULL),
                      (gssize)g_bytes_get_size(pack)) ||
        !target->build(export) || export_is_cancelled()) {
        return false;
    }
    export_step(export, "writing %s", export->options->out);
    const char *zip = export->options->zip ? lt_intern("game-%s.zip", target->name) : NULL;
    if (zip && !export_zip(export, zip)) {
        return false;
    }
    if (zip) {
        g_ptr_array_add(export->files, (char *)zip);
    }
    return export_deliver(export);
}

// Two exports of one project take turns, as they share its objects.
static int lock_objects(const LiveHost *live, const ExportOptions *options) {
    g_autofree char *folder =
        files_private(live->project->folder, lt_intern("export/%s", options->target));
    g_mkdir_with_parents(folder, 0777);
    int lock = open(folder, O_RDONLY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    return lock;
}

static bool export_through_stage(LiveHost *live, const ExportOptions *options) {
    g_autoptr(GError) error = NULL;
    g_autofree char *stage = g_dir_make_tmp("lathe-export-XXXXXX", &error);
    if (!stage) {
        lt_log(LT_LOG_ERROR, "%s; free some space, or set TMPDIR", error->message);
        return false;
    }
    g_autofree char *whole = g_canonicalize_filename(stage, NULL);
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    Export export = {live, options, whole, .total = 1, .code = live->library->digest, files};
    int lock = lock_objects(live, options);
    bool ok = run(&export, target_of(options));
    close(lock);
    g_clear_pointer(&export.features, g_ptr_array_unref);
    files_remove(stage);
    return ok;
}

bool export_game(LiveHost *live, const ExportOptions *options) {
    struct sigaction before[COUNT_OF(stop_signals)];
    const struct sigaction noting = {.sa_handler = export_cancel, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        sigaction(stop_signals[i], NULL, &before[i]);
        sigaction(stop_signals[i], before[i].sa_handler == SIG_IGN ? NULL : &noting, NULL);
    }
    bool ok = export_through_stage(live, options);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        sigaction(stop_signals[i], &before[i], NULL);
    }
    if (!ok) {
        export_raise_if_cancelled();
    }
    return ok;
}
