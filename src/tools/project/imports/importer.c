#include "tools/project/imports/import_job.h"

#include "runtime/assets/model_file.h"
#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "tools/project/build/toolchain.h"
#include "tools/project/files.h"
#include "tools/project/imports/import_record.h"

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
    const char *at;
    size_t left;
} Records;

// One run of the importer.
typedef struct {
    const char *folder, *path; // Interned.
    LtAsset kind;
    GThread *thread; // If it runs beside the game.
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
static bool check_sources(const ImportJob *job, Records records, bool anyway) {
    SCOPED_VEC VEC(AssetSource) sources = {0};
    bool all_same = true;
    for (Records record = {0}; next_record(&records, RECORD_SOURCE, &record);) {
        const char *text = text_of(record), *space = strchr(text, ' ');
        const char *path = space ? space + 1 : "";
        const char *file = import_job_file(job, path);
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

// It has no bytes if they hold none.
static Imported asset_in(const ImportJob *job, Records records) {
    Records rest = records, record = {0};
    if (!next_record(&rest, RECORD_ASSET, &record)) {
        return (Imported){0};
    }
    Imported made = {memcpy(or_die(malloc(record.left + 1)), record.at, record.left),
                     .size = record.left};
    while (next_record(&records, RECORD_WARNING, &record)) {
        log_line(job->is_quiet ? LT_LOG_DEBUG : LT_LOG_WARNING, "%s/%s:1:1: warning: %s",
                 job->folder, job->path, text_of(record));
    }
    return made;
}

static CacheHead head_for(Records records) {
    return (CacheHead){{'L', 'I', 'M', 'P'},
                       IMPORT_VERSION,
                       MODEL_FILE_VERSION,
                       (uint32_t)crc32_z(0, (const Bytef *)records.at, records.left)};
}

// The records in a cache file, or none unless it is whole and up to date.
static Records records_in(const ImportJob *job, GBytes *content) {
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

static Imported read_cache(const ImportJob *job, const char *cache) {
    g_autoptr(GBytes) content = files_read(cache, G_MAXINT32);
    return asset_in(job, records_in(job, content));
}

// Where this fails, the file is only imported again the next time.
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
        return "cannot be imported, as lathe-import does not start; install the libraries that it "
               "needs";
    }
    return lt_intern("crashed the importer, so it is damaged or needs more than %d GiB; export it "
                     "again, in another format if you can",
                     IMPORT_MEMORY_GIB);
}

static Child *child_new(const ImportJob *job) {
    Child *child = g_new(Child, 1);
    *child = (Child){text_intern(job->folder), text_intern(job->path), job->kind,
                     .output = g_string_new(NULL)};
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
    child->failure = toolchain_spawn(child->folder,
                                     (char *[]){program, (char *)child->path,
                                                child->kind == LT_ASSET_IMAGE   ? "picture"
                                                : child->kind == LT_ASSET_SOUND ? "sound"
                                                                                : NULL,
                                                NULL},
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
static Child *take_started(const ImportJob *job) {
    Child *child = find_started(job->folder, job->path);
    if (child) {
        g_thread_join(child->thread);
        vec_filter(started, each, *each != child);
    }
    return child;
}

bool importer_prepare(const ImportJob *job) {
    Child *child = find_started(job->folder, job->path);
    if (!child) {
        child = child_new(job);
        child->thread = g_thread_new("import", child_run, child);
        vec_push(started, child);
    }
    return child->is_done;
}

static Imported take_output(const ImportJob *job, Child *child, const char *cache) {
    if (child->failure) {
        return (Imported){
            .fault = lt_intern(
                "cannot be imported, as lathe-import does not run (%s); install it beside lathe",
                g_strerror(child->failure))};
    }
    Imported made = child->status == 0 ? asset_in(job, records_of(child)) : (Imported){0};
    if (!made.bytes) {
        return (Imported){.fault = fault_of(records_of(child), child->status)};
    }
    write_cache(cache, child->output);
    lt_log(LT_LOG_DEBUG, "imported %s", job->path);
    return made;
}

static char *cache_of(const ImportJob *job) {
    g_autofree char *key = g_strdup_printf("%d %s", job->kind, job->path);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_MD5, key, -1);
    g_autofree char *folder = files_private(job->folder, "imports");
    return g_build_filename(folder, name, NULL);
}

bool importer_has_cache(const ImportJob *job) {
    g_autofree char *cache = cache_of(job);
    return g_file_test(cache, G_FILE_TEST_EXISTS);
}

Imported importer_load(const ImportJob *job) {
    g_autofree char *cache = cache_of(job);
    g_autoptr(Child) early = take_started(job);
    if (early && check_sources(job, records_of(early), false)) {
        return take_output(job, early, cache);
    }
    Imported kept = read_cache(job, cache);
    if (kept.bytes) {
        return kept;
    }
    g_autoptr(Child) child = child_new(job);
    child_run(child);
    check_sources(job, records_of(child), true);
    return take_output(job, child, cache);
}
