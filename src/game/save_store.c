// Slots as the files $XDG_DATA_HOME/lathe/GAME/SLOT.save.
#include "game/save_store.h"

#include "core/log.h"
#include "core/text.h"
#include "game/save_text.h"
#include "world/settings.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_SAVE = 64 << 20, LONGEST_ENDING = 24 };
static const char extension[] = ".save";

typedef struct {
    char text[3 * SAVE_LONGEST_NAME + LONGEST_ENDING];
} FileName;

SaveStore save_store = save_folder_store, save_witness;

bool save_is_valid_name(const char *slot) {
    size_t length = 0;
    while (slot && (uint8_t)slot[length] >= ' ') {
        length++;
    }
    return length && length <= SAVE_LONGEST_NAME && !slot[length];
}

const char *save_game_name(void) {
    return settings.save_name ? settings.save_name : settings.name ? settings.name : "Lathe";
}

// 0.1.0 kept the saves of all games with no name in one folder.
const char *save_former_game_name(void) {
    return settings.save_name ? "Lathe" : NULL;
}

SaveAnswer save_carefully(SaveRequest request) {
    if (request.verb == SAVE_WRITE || request.verb == SAVE_DELETE) {
        SaveAnswer old = save_store((SaveRequest){SAVE_READ, .slot = request.slot});
        bool is_same = old.text && request.text && strcmp(old.text, request.text) == 0;
        Save save = {0};
        bool is_good = !old.error && save_parse(old.text, &save).status == LT_SAVE_OK;
        request.copy = old.error == ENOENT                      ? SAVE_CURRENT
                       : !is_good                               ? SAVE_REFUSED
                       : is_same || request.verb == SAVE_DELETE ? SAVE_CURRENT
                                                                : SAVE_PREVIOUS;
        save_free(&save);
        free(old.text);
    }
    return save_store(request);
}

// Whatever could mean something to a file system, dots included, is spelt %XX.
static FileName file_name(const char *name, const char *ending) {
    FileName file = {""};
    char *to = file.text;
    for (size_t i = 0, length = text_fit(name, SAVE_LONGEST_NAME); i < length; i++) {
        uint8_t byte = (uint8_t)name[i], lower = byte | 0x20;
        bool is_plain =
            byte >= 0x80 || (lower >= 'a' && lower <= 'z') || strchr("0123456789 _-", byte) != NULL;
        to += snprintf(to, sizeof "%XX", is_plain ? "%c" : "%%%02X", byte);
    }
    snprintf(to, LONGEST_ENDING, "%s", ending);
    return file;
}

// False for a file that file_name could not have named.
static bool slot_name(const char *file, char slot[NAME_MAX + 1]) {
    size_t length = 0;
    for (const char *at = file; *at && *at != '.' && length < NAME_MAX; length++) {
        bool is_spelt = at[0] == '%' && at[1] && at[2];
        slot[length] = is_spelt ? (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at;
        at += is_spelt ? 3 : 1;
    }
    slot[length] = '\0';
    return save_is_valid_name(slot) && strcmp(file_name(slot, extension).text, file) == 0;
}

// Gives -1, and sets errno, on failure.
static int open_folder(const char *game, bool make) {
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    bool has_data = data && data[0] == '/';
    char path[PATH_MAX];
    errno = ENOENT;
    if (!has_data && (!home || !*home)) {
        return -1;
    }
    errno = ENAMETOOLONG;
    if (snprintf(path, sizeof path, "%s%s/lathe/%s/", has_data ? data : home,
                 has_data ? "" : "/.local/share", file_name(game, "").text) >= PATH_MAX) {
        return -1;
    }
    for (char *slash = path; make && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        bool is_refused = mkdir(path, 0700) != 0 && errno != EEXIST;
        int error = errno;
        if (is_refused && access(path, F_OK) != 0) {
            errno = error;
            return -1;
        }
        *slash = '/';
    }
    return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

static int find_file(int folder, const char *name) {
    struct stat info;
    return fstatat(folder, name, &info, 0) != 0 ? errno : S_ISREG(info.st_mode) ? 0 : ENOENT;
}

static int read_all(int file, char **text) {
    struct stat info;
    if (fstat(file, &info) != 0) {
        return errno;
    }
    if (!S_ISREG(info.st_mode) || info.st_size > LARGEST_SAVE) {
        return S_ISREG(info.st_mode) ? EFBIG : ENOENT;
    }
    *text = or_die(calloc((size_t)info.st_size + 1, 1));
    for (ssize_t done = 0, got = 1; got; done += got > 0 ? got : 0) {
        got = read(file, *text + done, (size_t)(info.st_size - done));
        if (got < 0 && errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

static SaveAnswer read_file(int folder, const char *name) {
    int file = openat(folder, name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return (SaveAnswer){.error = errno};
    }
    SaveAnswer answer = {0};
    answer.error = read_all(file, &answer.text);
    close(file);
    return answer;
}

static int write_all(int file, const char *text) {
    for (size_t left = strlen(text); left;) {
        ssize_t put = write(file, text, left);
        if (put < 0 && errno != EINTR) {
            return errno;
        }
        text += put > 0 ? put : 0;
        left -= put > 0 ? put : 0;
    }
    return fsync(file) == 0 ? 0 : errno;
}

// Each refused save gets the first number that is free.
static FileName copy_name(int folder, const char *slot, SaveCopy copy) {
    FileName name = file_name(slot, copy == SAVE_PREVIOUS ? ".previous" : extension);
    for (int number = 1; copy == SAVE_REFUSED && (number == 1 || !find_file(folder, name.text));
         number++) {
        char ending[LONGEST_ENDING];
        snprintf(ending, sizeof ending, ".refused-%d", number);
        name = file_name(slot, ending);
    }
    return name;
}

// With a link, the slot is never without a save. Not every file system has them.
static int keep_copy(int folder, const char *slot, SaveCopy copy) {
    if (copy == SAVE_CURRENT) {
        return 0;
    }
    FileName from = file_name(slot, extension), to = copy_name(folder, slot, copy);
    unlinkat(folder, ".copy", 0);
    bool is_linked = linkat(folder, from.text, folder, ".copy", 0) == 0;
    int error = renameat(folder, is_linked ? ".copy" : from.text, folder, to.text) == 0 ? 0 : errno;
    unlinkat(folder, ".copy", 0);
    return error == ENOENT ? 0 : error;
}

// The new text is whole and on the disk before it takes the slot's name.
static int write_file(int folder, const char *slot, const char *text, SaveCopy copy) {
    FileName file_of_slot = file_name(slot, extension);
    const char *name = file_of_slot.text;
    if (strlen(text) > LARGEST_SAVE) {
        return EFBIG;
    }
    // Games take turns at one draft, so the next save clears away that of a killed one.
    char draft[32] = ".new";
    if (flock(folder, LOCK_EX) != 0) {
        snprintf(draft, sizeof draft, ".%d.new", (int)getpid());
    }
    int file = openat(folder, draft, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file < 0) {
        return errno;
    }
    int error = write_all(file, text);
    error = close(file) != 0 && !error ? errno : error;
    error = error ? error : keep_copy(folder, slot, copy);
    error = !error && renameat(folder, draft, folder, name) != 0 ? errno : error;
    error ? unlinkat(folder, draft, 0) : fsync(folder);
    return error;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static SaveAnswer list_slots(int folder) {
    DIR *entries = fdopendir(fcntl(folder, F_DUPFD_CLOEXEC, 0));
    if (!entries) {
        return (SaveAnswer){.error = errno};
    }
    VEC(const char *) names = {0};
    for (const struct dirent *entry = NULL; (entry = readdir(entries));) {
        char slot[NAME_MAX + 1] = "";
        if (slot_name(entry->d_name, slot) && !find_file(folder, entry->d_name)) {
            vec_push(names, text_intern(slot));
        }
    }
    closedir(entries);
    vec_sort(names, compare_names);
    char *text = or_die(calloc(names.count + 1, SAVE_LONGEST_NAME + 1)), *end = text;
    VEC_EACH (names, name) {
        end += snprintf(end, SAVE_LONGEST_NAME + 2, "%s\n", *name);
    }
    vec_free(names);
    return (SaveAnswer){.text = text};
}

static int delete_slot(int folder, const char *slot, SaveCopy copy) {
    FileName file = file_name(slot, extension);
    if (copy == SAVE_REFUSED) {
        return renameat(folder, file.text, folder, copy_name(folder, slot, copy).text) == 0 ? 0
                                                                                            : errno;
    }
    if (unlinkat(folder, file.text, 0) != 0) {
        return errno;
    }
    unlinkat(folder, copy_name(folder, slot, SAVE_PREVIOUS).text, 0);
    return 0;
}

// They are copied, as other games may have a claim to them too.
static int adopt_former_saves(void) {
    int former = save_former_game_name() ? open_folder(save_former_game_name(), false) : -1;
    int own = former < 0 ? -1 : open_folder(save_game_name(), true);
    char *names = own < 0 ? NULL : list_slots(former).text;
    for (char *rest = names; rest && *rest;) {
        const char *slot = strsep(&rest, "\n");
        SaveAnswer save = read_file(former, file_name(slot, extension).text);
        if (!save.error) {
            write_file(own, slot, save.text, SAVE_CURRENT);
        }
        free(save.text);
    }
    free(names);
    if (former >= 0) {
        close(former);
    }
    return own;
}

SaveAnswer save_folder_store(SaveRequest request) {
    int folder = open_folder(save_game_name(), false);
    folder = folder < 0 && errno == ENOENT ? adopt_former_saves() : folder;
    folder = folder < 0 ? open_folder(save_game_name(), request.verb == SAVE_WRITE) : folder;
    if (folder < 0) {
        return (SaveAnswer){.error = errno};
    }
    SaveAnswer answer = {0};
    switch (request.verb) {
    case SAVE_FIND:
        answer.error = find_file(folder, file_name(request.slot, extension).text);
        break;
    case SAVE_READ:
        answer = read_file(folder, copy_name(folder, request.slot, request.copy).text);
        break;
    case SAVE_LIST:
        answer = list_slots(folder);
        break;
    case SAVE_WRITE:
        answer.error = write_file(folder, request.slot, request.text, request.copy);
        break;
    case SAVE_DELETE:
        answer.error = delete_slot(folder, request.slot, request.copy);
        break;
    }
    close(folder);
    return answer;
}
