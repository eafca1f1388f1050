// What scripts get for looking at files by name, listing folders and changing them: the real calls,
// asked through answers.h.
#include "tools/live/guard/script_heap.h"
#include "tools/live/history/answers.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

WRAPPER int WRAP(stat)(const char *path, struct stat *into) {
    return status_of("status of", (Call){path, .status = stat}, into);
}

WRAPPER int WRAP(lstat)(const char *path, struct stat *into) {
    return status_of("own status of", (Call){path, .status = lstat}, into);
}

static Answer ask_access(void *user) {
    const Call *call = user;
    return outcome(access(call->path, call->mode));
}

WRAPPER int WRAP(access)(const char *path, int mode) {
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

static int change(const char *verb, Call call) {
    return (int)ask_about(ASK_TO_ACT, verb, ask_to_change, call).number;
}

WRAPPER int WRAP(remove)(const char *path) {
    return change("remove", (Call){path, .of_path = remove});
}

WRAPPER int WRAP(unlink)(const char *path) {
    return change("remove", (Call){path, .of_path = unlink});
}

WRAPPER int WRAP(rmdir)(const char *path) {
    return change("remove", (Call){path, .of_path = rmdir});
}

WRAPPER int WRAP(mkdir)(const char *path, mode_t mode) {
    return change("make", (Call){path, .mode = (int)mode});
}

WRAPPER int WRAP(rename)(const char *path, const char *to) {
    return change("rename", (Call){path, .to = to});
}

WRAPPER int WRAP(system)(const char *command) {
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

WRAPPER DIR *WRAP(opendir)(const char *path) {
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

WRAPPER struct dirent *WRAP(readdir)(DIR *folder) {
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

WRAPPER long WRAP(telldir)(DIR *folder) {
    return listing_of(folder) ? (long)listing_of(folder)->position : telldir(folder);
}

WRAPPER void WRAP(seekdir)(DIR *folder, long position) {
    listing_of(folder) ? (void)(listing_of(folder)->position = (size_t)position)
                       : seekdir(folder, position);
}

WRAPPER void WRAP(rewinddir)(DIR *folder) {
    listing_of(folder) ? WRAP(seekdir)(folder, 0) : rewinddir(folder);
}

WRAPPER int WRAP(dirfd)(DIR *folder) {
    errno = listing_of(folder) ? ENOTSUP : errno;
    return listing_of(folder) ? -1 : dirfd(folder);
}

WRAPPER int WRAP(closedir)(DIR *folder) {
    if (!listing_of(folder)) {
        return closedir(folder);
    }
    script_heap_free(folder);
    return 0;
}

WRAPPER int WRAP(scandir)(const char *path, struct dirent ***into,
                          int (*filter)(const struct dirent *),
                          int (*compare)(const struct dirent **, const struct dirent **)) {
    if (!answers_are_recorded()) {
        return scandir(path, into, filter, compare);
    }
    DIR *folder = WRAP(opendir)(path);
    int count = 0;
    size_t most = folder ? listing_of(folder)->size / 3 + 1 : 0;
    struct dirent **all = folder ? script_heap_alloc(most * sizeof *all, 16, NULL) : NULL;
    for (const struct dirent *entry = NULL; all && (entry = WRAP(readdir)(folder));) {
        if ((!filter || filter(entry)) &&
            (all[count] = script_heap_alloc(sizeof *entry, 16, NULL))) {
            *all[count++] = *entry;
        }
    }
    if (all && compare) {
        qsort(all, (size_t)count, sizeof *all, (int (*)(const void *, const void *))compare);
    }
    if (folder) {
        WRAP(closedir)(folder);
    }
    *into = all ? all : *into;
    return all ? count : -1;
}
