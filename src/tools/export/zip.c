// All of a game's files as one, which is the same whenever it is made.
#include "tools/export/parts.h"

#include "tools/project/files.h"

#include <minizip/zip.h>

static bool add_file(zipFile zip, const Export *export, const char *name) {
    enum { MADE_ON_UNIX = 3 << 8 | 20, DEFAULT_MEMORY = 8 };
    g_autofree char *path = export_path(export, name);
    g_autoptr(GBytes) bytes = files_map(path);
    uLong mode = g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) ? 0100755 : 0100644;
    const zip_fileinfo info = {.tmz_date = {.tm_mday = 1, .tm_year = 1980},
                               .external_fa = mode << 16};
    return bytes &&
           zipOpenNewFileInZip4(zip, name, &info, NULL, 0, NULL, 0, NULL, Z_DEFLATED,
                                Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, DEFAULT_MEMORY,
                                Z_DEFAULT_STRATEGY, NULL, 0, MADE_ON_UNIX, 0) == ZIP_OK &&
           zipWriteInFileInZip(zip, g_bytes_get_data(bytes, NULL),
                               (unsigned)g_bytes_get_size(bytes)) == ZIP_OK &&
           zipCloseFileInZip(zip) == ZIP_OK;
}

bool export_zip(const Export *export, const char *name) {
    g_autofree char *path = export_path(export, name);
    zipFile zip = zipOpen(path, APPEND_STATUS_CREATE);
    bool ok = zip != NULL;
    for (guint i = 0; ok && i < export->files->len; i++) {
        ok = add_file(zip, export, export->files->pdata[i]);
    }
    ok &= zip && zipClose(zip, NULL) == ZIP_OK;
    if (!ok) {
        lt_log(LT_LOG_ERROR, "cannot write %s; free some space, or set TMPDIR", path);
    }
    return ok;
}
