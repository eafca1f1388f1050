// What scripts get for looking at files by name, listing folders and changing them: the real calls,
// asked through answers.h.
#include "runtime/base/script_memory.h"
#include "tools/live/guard/script_heap.h"
#include "tools/live/history/answers.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int script_stat(const char *path, struct stat *into) WRAPS("stat");
int script_lstat(const char *path, struct stat *into) WRAPS("lstat");
int script_access(const char *path, int mode) WRAPS("access");
int script_remove(const char *path) WRAPS("remove");
int script_unlink(const char *path) WRAPS("unlink");
int script_rmdir(const char *path) WRAPS("rmdir");
int script_mkdir(const char *path, mode_t mode) WRAPS("mkdir");
int script_rename(const char *path, const char *to) WRAPS("rename");
int script_system(const char *command) WRAPS("system");
DIR *script_opendir(const char *path) WRAPS("opendir");
struct dirent *script_readdir(DIR *folder) WRAPS("readdir");
long script_telldir(DIR *folder) WRAPS("telldir");
void script_seekdir(DIR *folder, long position) WRAPS("seekdir");
void script_rewinddir(DIR *folder) WRAPS("rewinddir");
int script_dirfd(DIR *folder) WRAPS("dirfd");
int script_closedir(DIR *folder) WRAPS("closedir");
int script_scandir(const char *path, struct dirent ***into, int (*filter)(const struct dirent *),
                   int (*compare)(const struct dirent **, const struct dirent **)) WRAPS("scandir");

typedef struct {
    const char *path;
    int (*of_path)(const char *path);
    int (*status)(const char *path, struct stat *into);
    const char *to;
    int mode;
} Call;

static Answer ask_about(Purpose purpose, const char *verb, Answer (*ask)(void *), Call call) {
    g_autofree char *text = g_strdup_printf("%s %s", verb, call.path ? call.path : "");
    return answers_ask((Question){purpose, text, ask, &call, "", 0});
}

static Answer outcome(int result) {
    return (Answer){result, .error = result == -1 ? errno : 0};
}

static Answer ask_status(void *user) {
    const Call *call = user;
    struct stat info = {0};
    int result = call->status(call->path, &info);
    return result ? outcome(result) : (Answer){.bytes = g_bytes_new(&info, sizeof info)};
}

static int status_of(const char *verb, Call call, struct stat *into) {
    g_autoptr(GBytes) bytes = ask_about(ASK_TO_READ, verb, ask_status, call).bytes;
    bool ok = bytes && g_bytes_get_size(bytes) == sizeof *into;
    return ok && memcpy(into, g_bytes_get_data(bytes, NULL), sizeof *into) ? 0 : -1;
}

int script_stat(const char *path, struct stat *into) {
    return status_of("status of", (Call){path, .status = stat}, into);
}

int script_lstat(const char *path, struct stat *into) {
    return status_of("own status of", (Call){path, .status = lstat}, into);
}

static Answer ask_access(void *user) {
    const Call *call = user;
    return outcome(access(call->path, call->mode));
}

int script_access(const char *path, int mode) {
    char verb[32];
    snprintf(verb, sizeof verb, "access %d to", mode);
    return (int)ask_about(ASK_TO_READ, verb, ask_access, (Call){path, .mode = mode}).number;
}

static Answer ask_to_change(void *user) {
    const Call *call = user;
    return outcome(call->of_path ? call->of_path(call->path)
                   : call->to    ? rename(call->path, call->to)
                                 : mkdir(call->path, (mode_t)call->mode));
}

int script_remove(const char *path) {
    return (int)ask_about(ASK_TO_ACT, "remove", ask_to_change, (Call){path, .of_path = remove})
        .number;
}

int script_unlink(const char *path) {
    return (int)ask_about(ASK_TO_ACT, "remove", ask_to_change, (Call){path, .of_path = unlink})
        .number;
}

int script_rmdir(const char *path) {
    return (int)ask_about(ASK_TO_ACT, "remove", ask_to_change, (Call){path, .of_path = rmdir})
        .number;
}

int script_mkdir(const char *path, mode_t mode) {
    return (int)ask_about(ASK_TO_ACT, "make", ask_to_change, (Call){path, .mode = (int)mode})
        .number;
}

int script_rename(const char *path, const char *to) {
    return (int)ask_about(ASK_TO_ACT, "rename", ask_to_change, (Call){path, .to = to}).number;
}

int script_system(const char *command) {
    return (int)ask_about(ASK_TO_ACT_ONCE, "run", ask_to_change, (Call){command, .of_path = system})
        .number;
}

// Listing. A script's DIR is a block of its own that holds the whole list.

typedef struct {
    struct dirent entry; // The last that it was given.
    size_t position, size;
    char names[]; // Each is a byte for its type, and then a text.
} Listing;

static Answer ask_list(void *user) {
    DIR *folder = opendir(((const Call *)user)->path);
    if (!folder) {
        return outcome(-1);
    }
    GString *names = g_string_new(NULL);
    for (const struct dirent *entry = NULL; (entry = readdir(folder));) {
        g_string_append_c(names, (char)entry->d_type);
        g_string_append_len(names, entry->d_name, (gssize)strlen(entry->d_name) + 1);
    }
    closedir(folder);
    return (Answer){.bytes = g_string_free_to_bytes(names)};
}

DIR *script_opendir(const char *path) {
    if (!answers_are_recorded()) {
        return opendir(path);
    }
    g_autoptr(GBytes) names = ask_about(ASK_TO_READ, "list", ask_list, (Call){.path = path}).bytes;
    size_t size = names ? g_bytes_get_size(names) : 0;
    Listing *listing = names ? script_heap_alloc(sizeof *listing + size + 2, 16, NULL) : NULL;
    if (listing && size) {
        memcpy(listing->names, g_bytes_get_data(names, NULL), listing->size = size);
    }
    return (DIR *)listing;
}

static Listing *listing_of(DIR *folder) {
    g_assert(folder);
    return script_heap_contains(folder) ? (Listing *)folder : NULL;
}

struct dirent *script_readdir(DIR *folder) {
    Listing *listing = listing_of(folder);
    if (!listing || listing->position >= listing->size) {
        return listing ? NULL : readdir(folder);
    }
    const char *next = listing->names + listing->position;
    listing->entry = (struct dirent){.d_ino = 1, .d_type = (unsigned char)*next};
    listing->position +=
        2 + g_strlcpy(listing->entry.d_name, next + 1, sizeof listing->entry.d_name);
    return &listing->entry;
}

long script_telldir(DIR *folder) {
    return listing_of(folder) ? (long)listing_of(folder)->position : telldir(folder);
}

void script_seekdir(DIR *folder, long position) {
    listing_of(folder) ? (void)(listing_of(folder)->position = (size_t)position)
                       : seekdir(folder, position);
}

void script_rewinddir(DIR *folder) {
    listing_of(folder) ? script_seekdir(folder, 0) : rewinddir(folder);
}

int script_dirfd(DIR *folder) {
    errno = listing_of(folder) ? ENOTSUP : errno;
    return listing_of(folder) ? -1 : dirfd(folder);
}

int script_closedir(DIR *folder) {
    if (!listing_of(folder)) {
        return closedir(folder);
    }
    script_heap_free(folder);
    return 0;
}

int script_scandir(const char *path, struct dirent ***into, int (*filter)(const struct dirent *),
                   int (*compare)(const struct dirent **, const struct dirent **)) {
    if (!answers_are_recorded()) {
        return scandir(path, into, filter, compare);
    }
    DIR *folder = script_opendir(path);
    int count = 0;
    size_t most = folder ? listing_of(folder)->size / 3 + 1 : 0;
    struct dirent **all = folder ? script_heap_alloc(most * sizeof *all, 16, NULL) : NULL;
    for (const struct dirent *entry = NULL; all && (entry = script_readdir(folder));) {
        if ((!filter || filter(entry)) &&
            (all[count] = script_heap_alloc(sizeof *entry, 16, NULL))) {
            *all[count++] = *entry;
        }
    }
    if (all && compare) {
        qsort(all, (size_t)count, sizeof *all, (int (*)(const void *, const void *))compare);
    }
    if (folder) {
        script_closedir(folder);
    }
    *into = all ? all : *into;
    return all ? count : -1;
}
