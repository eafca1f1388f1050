#include "tools/project/imports/import_job.h"

#include "runtime/assets/formats.h"
#include "runtime/world/hooks.h"
#include "tools/project/files.h"

#include <stdio.h>

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && text_same_name(dot, extension);
}

// A picture goes by what it holds, as downloads are often misnamed. An SVG's mark may come late.
static bool needs_importer(const ImportJob *job) {
    uint8_t head[2048];
    const char *path = import_job_file(job, job->path);
    FILE *file = job->kind == LT_ASSET_IMAGE && g_file_test(path, G_FILE_TEST_IS_REGULAR)
                     ? fopen(path, "rbe")
                     : NULL;
    size_t size = file ? fread(head, 1, sizeof head, file) : 0;
    if (file) {
        fclose(file);
    }
    return job->kind == LT_ASSET_MODEL ||
           (size && (format_is_imported(head, size, job->kind) ||
                     (has_extension(path, ".svg") && (uint8_t)head[0] != 0x89 &&
                      (uint8_t)head[0] != 0xff)));
}

static Imported import_here(const ImportJob *job) {
    const char *file = import_job_file(job, job->path);
    job->visit(job->user, file, file_stamp(file));
    g_autoptr(GBytes) content = files_read(file, ASSET_MAX_BYTES);
    gsize size = 0;
    const char *text = content ? g_bytes_get_data(content, &size) : NULL;
    return !size ? (Imported){.fault = content ? "is empty; save or export it again"
                                               : "cannot be read; check its permissions"}
           : job->kind == LT_ASSET_SHADER ? shader_import(text, size)
           : has_extension(job->path, ".fnt") && !memchr(text, 0, size)
               ? bmfont_import(job, text, size)
               : font_import((const uint8_t *)text, size);
}

static void ignore_file(void *user G_GNUC_UNUSED, const char *file G_GNUC_UNUSED,
                        uint64_t stamp G_GNUC_UNUSED) {
}

Imported imports_load(const char *folder, const char *path, LtAsset kind, FileVisitor *visit,
                      void *user) {
    ImportJob job = {folder, path, kind, visit ? visit : ignore_file, user, !visit};
    // This time is not the hook's that named the file, and the watchdog must not count it.
    const void *hook = hook_self;
    hook_self = NULL;
    Imported made = needs_importer(&job)                               ? importer_load(&job)
                    : kind == LT_ASSET_FONT || kind == LT_ASSET_SHADER ? import_here(&job)
                                                                       : (Imported){0};
    hook_self = hook;
    return made;
}

static bool prepare(const char *folder, const char *path, LtAsset kind) {
    ImportJob job = {folder, path, kind, ignore_file, NULL, true};
    return !needs_importer(&job) || importer_prepare(&job);
}

bool imports_prepare(const char *file) {
    return assets_visit_stale(file, prepare);
}
