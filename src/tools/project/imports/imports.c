#include "tools/project/imports/import_job.h"

#include "runtime/assets/formats.h"
#include "runtime/world/hooks.h"
#include "tools/project/files.h"

#include <string.h>

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && text_same_name(dot, extension);
}

// Whether another stream begins after the first has, as when two files are joined.
static bool is_chained_ogg(const uint8_t *bytes, size_t size) {
    enum { HEAD = 27, BEGINS = 2 };
    for (size_t at = 0; at + HEAD <= size && memcmp(bytes + at, "OggS", 4) == 0;) {
        if (at && bytes[at + 5] & BEGINS) {
            return true;
        }
        size_t table = at + HEAD, parts = bytes[at + HEAD - 1];
        at = table + parts;
        for (size_t i = table; i < table + parts && i < size; i++) {
            at += bytes[i];
        }
    }
    return false;
}

// A picture or a sound goes by what it holds, as downloads are often misnamed. An SVG's mark may
// come late, and an MP3 file may have none.
static bool needs_importer(const ImportJob *job) {
    const char *path = import_job_file(job, job->path);
    bool is_media = job->kind == LT_ASSET_IMAGE || job->kind == LT_ASSET_SOUND;
    g_autoptr(GBytes) content =
        is_media && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? files_map(path) : NULL;
    gsize size = 0;
    const uint8_t *bytes = content ? g_bytes_get_data(content, &size) : NULL;
    if (!size || format_is_imported(bytes, size, job->kind)) {
        return size || job->kind == LT_ASSET_MODEL;
    }
    return job->kind == LT_ASSET_IMAGE
               ? has_extension(path, ".svg") && bytes[0] != 0x89 && bytes[0] != 0xff
               : is_chained_ogg(bytes, size) ||
                     (has_extension(path, ".mp3") && (!bytes[0] || bytes[0] == 0xff));
}

static Imported import_here(const ImportJob *job) {
    const char *file = import_job_file(job, job->path);
    job->visit(job->user, file, file_stamp(file));
    g_autoptr(GBytes) content = files_read(file, ASSET_MAX_BYTES);
    gsize size = 0;
    const char *text = content ? g_bytes_get_data(content, &size) : NULL;
    return !size ? (Imported){.fault = content ? "is empty; save or export it again"
                                               : "cannot be read; check its permissions"}
           : job->kind == LT_ASSET_TRANSLATION_ ? po_import(text, size)
           : job->kind == LT_ASSET_SHADER       ? shader_import(text, size)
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
                    : kind == LT_ASSET_FONT || kind >= LT_ASSET_SHADER ? import_here(&job)
                                                                       : (Imported){0};
    hook_self = hook;
    return made;
}

static bool prepare(const char *folder, const char *path, LtAsset kind) {
    ImportJob job = {folder, path, kind, ignore_file, NULL, true};
    return !needs_importer(&job) || importer_prepare(&job);
}

bool imports_begin(const char *folder, const char *path, LtAsset kind) {
    ImportJob job = {folder, path, kind, ignore_file, NULL, true};
    return !needs_importer(&job) || importer_has_cache(&job) || importer_prepare(&job);
}

bool imports_prepare(const char *file) {
    return assets_visit_stale(file, prepare);
}
