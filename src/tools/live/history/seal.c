#include "tools/live/history/seal.h"

#include "runtime/base/text.h"
#include "runtime/os/os.h"
#include "tools/project/files.h"

const char *seal_of(const char *project_folder, const char *line, size_t length) {
    g_autofree char *path = files_private(project_folder, "recording-key");
    g_autoptr(GBytes) key = files_read(path, FILES_ANY_SIZE);
    uint8_t fresh[32];
    if (!key || g_bytes_get_size(key) != sizeof fresh) {
        os_random_bytes(fresh, sizeof fresh);
        g_clear_pointer(&key, g_bytes_unref);
        files_write(path, key = g_bytes_new(fresh, sizeof fresh), NULL);
    }
    while (length && g_ascii_isspace(line[length - 1])) {
        length--;
    }
    g_autofree char *seal = g_compute_hmac_for_string(
        G_CHECKSUM_SHA256, g_bytes_get_data(key, NULL), sizeof fresh, line, (gssize)length);
    return text_intern(seal);
}
