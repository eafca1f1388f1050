#include "tools/export/parts.h"

#include "runtime/player/player.h"
#include "tools/project/files.h"

#include <signal.h>

const char *const export_targets[] = {"linux", "web", NULL};
static const ExportTarget *const targets[] = {&linux_target, &web_target};

bool export_has_tools(const char *target) {
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        if (g_str_equal(targets[i]->name, target) && targets[i]->has_tools) {
            return targets[i]->has_tools();
        }
    }
    return true;
}

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

static bool run(Export *export, const ExportTarget *target) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_addv(names, (const char **)target->files);
    g_strv_builder_add(names, PLAYER_PACK);
    g_auto(GStrv) files = g_strv_builder_end(names);
    if (!export_may_deliver(export, (const char **)files)) {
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
    return export_deliver(export, (const char **)files);
}

static bool export_through_stage(LiveHost *live, const ExportOptions *options) {
    g_autoptr(GError) error = NULL;
    g_autofree char *stage = g_dir_make_tmp("lathe-export-XXXXXX", &error);
    if (!stage) {
        lt_log(LT_LOG_ERROR, "%s; free some space, or set TMPDIR", error->message);
        return false;
    }
    g_autofree char *whole = g_canonicalize_filename(stage, NULL);
    Export export = {live, options, whole, .total = 1, .code = live->library->digest};
    bool ok = false;
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        ok |= g_str_equal(targets[i]->name, options->target) && run(&export, targets[i]);
    }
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
