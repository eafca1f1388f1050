#include "tools/project/importer.h"

#include "runtime/assets/model_file.h"
#include "runtime/base/log.h"
#include "runtime/world/hooks.h"
#include "tools/project/build/toolchain.h"
#include "tools/project/files.h"
#include "tools/project/import_record.h"

#include <signal.h>
#include <stdatomic.h>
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

// One run of the importer.
typedef struct {
    const char *folder, *path; // Interned.
    GThread *thread;           // If it runs beside the game.
    atomic_bool is_done;
    GString *output;
    int failure, status;
} Child;

static VEC(Child *) started; // By importer_prepare.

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

// True if all the files that were read are as they were then. It tells of each if so, or `anyway`.
static bool check_sources(const Job *job, Records records, bool anyway) {
    SCOPED_VEC VEC(AssetSource) sources = {0};
    bool all_same = true;
    for (Records record = {0}; next_record(&records, RECORD_SOURCE, &record);) {
        const char *text = text_of(record), *space = strchr(text, ' ');
        const char *path = space ? space + 1 : "";
        const char *file = *path == '/' ? text_intern(path) : lt_intern("%s/%s", job->folder, path);
        uint64_t stamp = file_stamp(file);
        g_autoptr(GBytes) content = files_read(file, ASSET_MAX_BYTES);
        g_autofree char *digest = files_digest(content);
        bool is_same = g_str_has_prefix(text, digest);
        vec_push(sources, (AssetSource){file, is_same ? stamp : ~stamp});
        all_same &= is_same;
    }
    for (uint32_t i = 0; (all_same || anyway) && i < sources.count; i++) {
        job->visit(job->user, sources.items[i].file, sources.items[i].stamp);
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

// The records in a cache file, or none unless it is whole and up to date.
static Records records_in(const Job *job, GBytes *content) {
    gsize size = 0;
    const char *bytes = content ? g_bytes_get_data(content, &size) : NULL;
    if (size < sizeof(CacheHead)) {
        return (Records){0};
    }
    Records records = {bytes + sizeof(CacheHead), size - sizeof(CacheHead)};
    CacheHead head = head_for(records);
    bool is_good = memcmp(bytes, &head, sizeof head) == 0 && check_sources(job, records, false);
    return is_good ? records : (Records){0};
}

static Model *read_cache(const Job *job, const char *cache) {
    g_autoptr(GBytes) content = files_read(cache, G_MAXINT32);
    return model_in(job, records_in(job, content));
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

static Child *child_new(const char *folder, const char *path) {
    Child *child = g_new(Child, 1);
    *child = (Child){text_intern(folder), text_intern(path), .output = g_string_new(NULL)};
    return child;
}

static void child_free(Child *child) {
    g_string_free(child->output, TRUE);
    g_free(child);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Child, child_free)

static void *child_run(void *user) {
    Child *child = user;
    g_autofree char *program = files_installed("bin/lathe-import");
    child->failure = toolchain_spawn(child->folder, (char *[]){program, (char *)child->path, NULL},
                                     child->output, &child->status);
    child->is_done = true;
    return NULL;
}

static Records records_of(const Child *child) {
    return (Records){child->output->str, child->output->len};
}

static Child *find_started(const char *folder, const char *path) {
    __auto_type found = vec_find(
        started, child, g_str_equal((*child)->folder, folder) && g_str_equal((*child)->path, path));
    return found ? *found : NULL;
}

// Waits for its end. NULL if none was started.
static Child *take_started(const Job *job) {
    Child *child = find_started(job->folder, job->path);
    if (child) {
        g_thread_join(child->thread);
        vec_filter(started, each, *each != child);
    }
    return child;
}

static bool prepare_model(const char *folder, const char *path) {
    Child *child = find_started(folder, path);
    if (!child) {
        child = child_new(folder, path);
        child->thread = g_thread_new("import", child_run, child);
        vec_push(started, child);
    }
    return child->is_done;
}

bool importer_prepare(const char *file) {
    return assets_visit_stale_models(file, prepare_model);
}

static const char *take_output(const Job *job, Child *child, const char *cache, Model **model) {
    if (child->failure) {
        return lt_intern("cannot be imported, as lathe-import does not run (%s); install it beside "
                         "lathe",
                         g_strerror(child->failure));
    }
    *model = child->status == 0 ? model_in(job, records_of(child)) : NULL;
    if (!*model) {
        return fault_of(records_of(child), child->status);
    }
    write_cache(cache, child->output);
    lt_log(LT_LOG_DEBUG, "imported %s", job->path);
    return NULL;
}

static char *cache_of(const Job *job) {
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_MD5, job->path, -1);
    g_autofree char *folder = files_private(job->folder, "models");
    return g_build_filename(folder, name, NULL);
}

static const char *load(const Job *job, Model **model) {
    g_autofree char *cache = cache_of(job);
    g_autoptr(Child) early = take_started(job);
    if (early && check_sources(job, records_of(early), false)) {
        return take_output(job, early, cache, model);
    }
    *model = read_cache(job, cache);
    if (*model) {
        return NULL;
    }
    g_autoptr(Child) child = child_new(job->folder, job->path);
    child_run(child);
    check_sources(job, records_of(child), true);
    return take_output(job, child, cache, model);
}

const char *importer_load(const char *folder, const char *path, FileVisitor *visit, void *user,
                          Model **model) {
    // This time is not the hook's that named the model, and the watchdog must not count it.
    const void *hook = hook_self;
    hook_self = NULL;
    const char *fault = load(&(Job){folder, path, visit, user}, model);
    hook_self = hook;
    return fault;
}

static void ignore_file(void *user G_GNUC_UNUSED, const char *file G_GNUC_UNUSED,
                        uint64_t stamp G_GNUC_UNUSED) {
}

GBytes *importer_model_bytes(const char *folder, const char *path) {
    Job job = {folder, path, ignore_file, NULL};
    g_autofree char *cache = cache_of(&job);
    g_autoptr(GBytes) content = files_read(cache, G_MAXINT32);
    g_autoptr(Child) child = child_new(folder, path);
    Records records = records_in(&job, content), record = {0};
    if (!records.left) {
        child_run(child);
        records = child->status == 0 ? records_of(child) : records;
    }
    return next_record(&records, RECORD_MODEL, &record) ? g_bytes_new(record.at, record.left)
                                                        : NULL;
}
