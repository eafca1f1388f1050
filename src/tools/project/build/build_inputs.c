#include "tools/project/build/build_inputs.h"

#include "runtime/base/file_stamp.h"
#include "runtime/base/vec.h"
#include "tools/link/names.h"

#include <glib/gstdio.h>

// Two saves within one tick of the file system's clock may have one stamp. So a stamp is trusted
// only if the file was already older than the coarsest tick, FAT's, when it was read.
enum { SETTLED_SECONDS = 3 };

typedef struct {
    BuildInput input;
    uint64_t stamp; // Zero if it is not to be trusted.
    bool is_input;  // Of the present build, which must go on seeing it as it first did.
} File;

struct BuildInputs {
    const char *folder;
    GHashTable *files;   // By absolute path, interned by name_intern.
    GHashTable *spelled; // The same, by the paths that they were asked for by.
    VEC(File *) read;    // By this build, in order.
    uint32_t read_before_compiling;
    gint64 compiling_since;
};

static void file_free(void *data) {
    g_autofree File *file = data;
    g_clear_pointer(&file->input.text, g_bytes_unref);
    g_free(file->input.digest);
}

BuildInputs *build_inputs_new(const char *folder) {
    BuildInputs *inputs = g_new(BuildInputs, 1);
    *inputs =
        (BuildInputs){folder, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, file_free),
                      .spelled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return inputs;
}

void build_inputs_free(BuildInputs *inputs) {
    g_hash_table_unref(inputs->spelled);
    g_hash_table_unref(inputs->files);
    vec_free(inputs->read);
    g_free(inputs);
}

void build_inputs_forget(BuildInputs *inputs, GHashTable *only) {
    GHashTableIter each;
    void *path = NULL;
    g_hash_table_iter_init(&each, only ? only : inputs->files);
    while (g_hash_table_iter_next(&each, &path, NULL)) {
        File *file = g_hash_table_lookup(inputs->files, path);
        if (file) {
            file->is_input = false;
        }
    }
    inputs->read.count = 0;
}

static File *file_at(BuildInputs *inputs, const char *language) {
    File *file = g_hash_table_lookup(inputs->spelled, language);
    if (file) {
        return file;
    }
    g_autofree char *path = g_canonicalize_filename(language, inputs->folder);
    file = g_hash_table_lookup(inputs->files, path);
    if (!file) {
        file = g_new0(File, 1);
        file->input.path = name_intern(path);
        g_hash_table_insert(inputs->files, (char *)file->input.path, file);
    }
    g_hash_table_insert(inputs->spelled, g_strdup(language), file);
    return file;
}

// Gives a new reference to what it holds now, or NULL.
static GBytes *look(const File *file, uint64_t *trusted_stamp) {
    const char *path = file->input.path;
    *trusted_stamp = file_stamp(path);
    if (*trusted_stamp && *trusted_stamp == file->stamp && file->input.text) {
        return g_bytes_ref(file->input.text);
    }
    GStatBuf info;
    bool exists = g_stat(path, &info) == 0;
    *trusted_stamp = exists && info.st_ctime + SETTLED_SECONDS < time(NULL) ? *trusted_stamp : 0;
    char *text = NULL;
    gsize size = 0;
    return exists && S_ISREG(info.st_mode) && g_file_get_contents(path, &text, &size, NULL)
               ? g_bytes_new_take(text, size)
               : NULL;
}

static bool same_text(GBytes *a, GBytes *b) {
    return a == b || (a && b && g_bytes_equal(a, b));
}

static void read_again(File *file) {
    BuildInput *input = &file->input;
    g_autoptr(GBytes) text = look(&(File){*input, file->stamp, false}, &file->stamp);
    if (input->digest && same_text(text, input->text)) {
        return;
    }
    g_clear_pointer(&input->text, g_bytes_unref);
    g_free(input->digest);
    input->digest = text ? g_compute_checksum_for_bytes(G_CHECKSUM_MD5, text) : g_strdup("missing");
    input->text = g_steal_pointer(&text);
}

const BuildInput *build_input(BuildInputs *inputs, const char *path) {
    File *file = file_at(inputs, path);
    if (!file->is_input) {
        read_again(file);
        file->is_input = true;
        vec_push(inputs->read, file);
    }
    return &file->input;
}

const char *build_inputs_peek(BuildInputs *inputs, const char *path) {
    File *file = file_at(inputs, path);
    if (!file->is_input) {
        read_again(file);
    }
    const char *text = file->input.text ? g_bytes_get_data(file->input.text, NULL) : NULL;
    return text || !file->input.text ? text : "";
}

bool build_inputs_have(const BuildInputs *inputs, const char *absolute_path) {
    const File *file = g_hash_table_lookup(inputs->files, absolute_path);
    return file && file->is_input;
}

void build_inputs_list_folders(const BuildInputs *inputs, GPtrArray *folders) {
    GHashTableIter each;
    void *file = NULL;
    g_hash_table_iter_init(&each, inputs->files);
    while (g_hash_table_iter_next(&each, NULL, &file)) {
        if (((File *)file)->is_input) {
            g_ptr_array_add(folders, g_path_get_dirname(((File *)file)->input.path));
        }
    }
}

void build_inputs_start_compiling(BuildInputs *inputs) {
    inputs->read_before_compiling = inputs->read.count;
    inputs->compiling_since = g_get_real_time();
}

// A header that was first heard of after compiling was read too late to tell, so its time of change
// decides.
bool build_inputs_have_changed(BuildInputs *inputs) {
    const gint64 clock_tick = 10000; // File times lag the clock by up to this.
    for (uint32_t i = 0; i < inputs->read.count; i++) {
        const File *file = inputs->read.items[i];
        g_autoptr(GBytes) now = look(file, &(uint64_t){0});
        GStatBuf info = {0};
        bool is_new = i >= inputs->read_before_compiling && g_stat(file->input.path, &info) == 0;
        gint64 changed = info.st_ctim.tv_sec * G_USEC_PER_SEC + info.st_ctim.tv_nsec / 1000;
        if (!same_text(now, file->input.text) ||
            (is_new && changed >= inputs->compiling_since - clock_tick &&
             changed <= g_get_real_time())) {
            return true;
        }
    }
    return false;
}
