#include "project/importer.h"

#include "assets/model_file.h"
#include "core/log.h"
#include "core/text.h"
#include "project/files.h"
#include "project/import_record.h"
#include "project/toolchain.h"
#include "world/hooks.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <zlib.h>

// A cache file is this, and then the importer's records.
typedef struct {
    char magic[4];
    uint32_t import_version, model_version, checksum;
} CacheHead;

typedef struct {
    const char *folder, *path;
    FileVisitor *visit;
    void *user;
} Job;

typedef struct {
    const char *at;
    size_t left;
} Records;

// Moves past the next record with that tag, and gives its bytes.
static bool next_record(Records *records, RecordTag tag, Records *found) {
    uint32_t size = 0;
    while (records->left > sizeof size) {
        char its_tag = records->at[0];
        memcpy(&size, records->at + 1, sizeof size);
        if (size > records->left - sizeof size - 1) {
            break;
        }
        *found = (Records){records->at + 1 + sizeof size, size};
        *records = (Records){found->at + size, records->left - sizeof size - 1 - size};
        if (its_tag == (char)tag) {
            return true;
        }
    }
    return false;
}

static const char *text_of(Records record) {
    return lt_intern("%.*s", (int)record.left, record.at);
}

// Tells of each file that was read. True if all are as they were then.
static bool visit_sources(const Job *job, Records records) {
    bool all_same = true;
    for (Records record = {0}; next_record(&records, RECORD_SOURCE, &record);) {
        const char *text = text_of(record), *space = strchr(text, ' ');
        if (!space) {
            return false;
        }
        const char *path = space + 1;
        const char *file = *path == '/' ? text_intern(path) : lt_intern("%s/%s", job->folder, path);
        uint64_t stamp = file_stamp(file);
        g_autoptr(GBytes) content = import_read(file, ASSET_MAX_BYTES);
        g_autofree char *digest = import_digest(content);
        bool is_same = g_str_has_prefix(text, digest);
        job->visit(job->user, file, is_same ? stamp : ~stamp);
        all_same &= is_same;
    }
    return all_same;
}

static Model *model_in(const Job *job, Records records) {
    Records rest = records, record = {0};
    Model *model = next_record(&rest, RECORD_MODEL, &record)
                       ? model_file_read((const uint8_t *)record.at, record.left)
                       : NULL;
    while (model && next_record(&records, RECORD_WARNING, &record)) {
        log_line(LT_LOG_WARNING, "%s/%s:1:1: warning: %s", job->folder, job->path, text_of(record));
    }
    return model;
}

static CacheHead head_for(Records records) {
    return (CacheHead){{'L', 'I', 'M', 'P'},
                       IMPORT_VERSION,
                       MODEL_FILE_VERSION,
                       (uint32_t)crc32_z(0, (const Bytef *)records.at, records.left)};
}

static Model *read_cache(const Job *job, const char *cache) {
    g_autoptr(GBytes) content = import_read(cache, G_MAXINT32);
    gsize size = 0;
    const char *bytes = content ? g_bytes_get_data(content, &size) : NULL;
    if (size < sizeof(CacheHead)) {
        return NULL;
    }
    Records records = {bytes + sizeof(CacheHead), size - sizeof(CacheHead)};
    CacheHead head = head_for(records);
    bool is_good = memcmp(bytes, &head, sizeof head) == 0 && visit_sources(job, records);
    return is_good ? model_in(job, records) : NULL;
}

// Where this fails, the model is only imported again the next time.
static void write_cache(const char *cache, GString *records) {
    CacheHead head = head_for((Records){records->str, records->len});
    g_string_prepend_len(records, (const char *)&head, sizeof head);
    g_autofree char *folder = g_path_get_dirname(cache);
    g_mkdir_with_parents(folder, 0777);
    g_file_set_contents_full(cache, records->str, (gssize)records->len,
                             G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL);
}

static const char *fault_of(Records records, int status) {
    Records record = {0};
    if (next_record(&records, RECORD_FAULT, &record)) {
        return text_of(record);
    }
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
        return "took too long to import; export it again with less in it, or raise "
               "LATHE_IMPORT_SECONDS";
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == 127) {
        return "cannot be imported, as lathe-import does not start; install the Assimp library";
    }
    if (status != 0) {
        return lt_intern("crashed the importer, so it is damaged or needs more than %d GiB; export "
                         "it again, as glTF if you can",
                         IMPORT_MEMORY_GIB);
    }
    return "holds a number that is infinite or far too large; mend it, and export it again";
}

static const char *import(const Job *job, const char *cache, Model **model) {
    g_autofree char *program = files_installed("bin/lathe-import");
    g_autoptr(GString) output = g_string_new(NULL);
    int status = 0;
    int failure =
        toolchain_spawn(job->folder, (char *[]){program, (char *)job->path, NULL}, output, &status);
    if (failure) {
        return lt_intern("cannot be imported, as %s does not run (%s); install Lathe again",
                         program, g_strerror(failure));
    }
    Records records = {output->str, output->len};
    visit_sources(job, records);
    *model = status == 0 ? model_in(job, records) : NULL;
    if (!*model) {
        return fault_of(records, status);
    }
    write_cache(cache, output);
    lt_log(LT_LOG_DEBUG, "imported %s", job->path);
    return NULL;
}

const char *importer_load(const char *folder, const char *path, FileVisitor *visit, void *user,
                          Model **model) {
    // This time is not the hook's that named the model, and the watchdog must not count it.
    const void *hook = hook_self;
    hook_self = NULL;
    Job job = {folder, path, visit, user};
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_MD5, path, -1);
    g_autofree char *cache = g_build_filename(folder, ".lathe", "models", name, NULL);
    *model = read_cache(&job, cache);
    const char *fault = *model ? NULL : import(&job, cache, model);
    hook_self = hook;
    return fault;
}
