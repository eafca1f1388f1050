#include "editor/ui/editor_state.h"

static char *folder(void) {
    return g_build_filename(g_get_user_config_dir(), "lathe", NULL);
}

static const char *path(void) {
    g_autofree char *own = folder();
    return lt_intern("%s/editor.ini", own);
}

GKeyFile *preferences(void) {
    static GKeyFile *file;
    if (!file) {
        file = g_key_file_new();
        g_key_file_load_from_file(file, path(), G_KEY_FILE_KEEP_COMMENTS, NULL);
    }
    return file;
}

// Settings that cannot be saved are not worth an error.
void preferences_save(void) {
    g_autofree char *own = folder();
    g_mkdir_with_parents(own, 0700);
    g_key_file_save_to_file(preferences(), path(), NULL);
}
