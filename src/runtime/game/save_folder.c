// Slots as the files lathe/GAME/SLOT.save in the user's data folder.
#include "runtime/game/save_store.h"

#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "runtime/base/vec.h"
#include "runtime/os/os.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_SAVE = 64 << 20, LONGEST_ENDING = 24 };
static const char extension[] = ".save";

typedef struct {
    char text[3 * SAVE_LONGEST_NAME + LONGEST_ENDING];
} FileName;

// Whatever could mean something to a file system, dots included, is spelt %XX. So are a slot's
// capitals, where "Bob" would otherwise be "bob".
static FileName file_name(const char *name, const char *ending) {
    FileName file = {""};
    char *to = file.text;
    for (size_t i = 0, length = text_fit(name, SAVE_LONGEST_NAME); i < length; i++) {
        uint8_t byte = (uint8_t)name[i], lower = byte | 0x20;
        bool is_plain =
            byte >= 0x80 || (lower >= 'a' && lower <= 'z') || strchr("0123456789 _-", byte) != NULL;
        is_plain &=
            !(OS_NAMES_IGNORE_CASE && *ending && (byte >= 0x80 || (byte >= 'A' && byte <= 'Z')));
        to += snprintf(to, sizeof "%XX", is_plain ? "%c" : "%%%02X", byte);
    }
    snprintf(to, LONGEST_ENDING, "%s", ending);
    return file;
}

// False for a file that file_name could not have named.
static bool slot_name(const char *file, char slot[SAVE_LONGEST_NAME + 1]) {
    size_t length = 0;
    for (const char *at = file; *at && *at != '.' && length < SAVE_LONGEST_NAME; length++) {
        bool is_spelt = at[0] == '%' && at[1] && at[2];
        slot[length] = is_spelt ? (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at;
        at += is_spelt ? 3 : 1;
    }
    slot[length] = '\0';
    return save_is_valid_name(slot) && strcmp(file_name(slot, extension).text, file) == 0;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

typedef struct {
    char text[OS_LONGEST_PATH + 2 * sizeof(FileName) + sizeof "/lathe//"];
} Path;

static Path path_in(const Path *folder, const char *name) {
    Path path = *folder;
    size_t length = strlen(path.text);
    snprintf(path.text + length, sizeof path.text - length, "/%s", name);
    return path;
}

static Path slot_path(const Path *folder, const char *slot, const char *ending) {
    return path_in(folder, file_name(slot, ending).text);
}

static int find_folder(const char *game, Path *folder) {
    int error = os_data_folder(folder->text);
    if (!error) {
        Path all = path_in(folder, "lathe");
        *folder = slot_path(&all, game, "");
    }
    return error;
}

const char *save_folder_path(void) {
    Path folder;
    return find_folder(save_game_name(), &folder) ? NULL : text_intern(folder.text);
}

static int find_file(const Path *path) {
    OsFileInfo info = os_file_info(path->text);
    return info.error ? info.error : info.kind == OS_FILE ? 0 : ENOENT;
}

static SaveAnswer read_file(const Path *path) {
    size_t size = (size_t)os_file_info(path->text).size;
    SaveAnswer answer = {.error = size > LARGEST_SAVE ? EFBIG : find_file(path)};
    answer.error = answer.error ? answer.error : os_read_file(path->text, &size, &answer.text);
    return answer;
}

// Each refused save gets the first number that is free.
static Path copy_path(const Path *folder, const char *slot, SaveCopy copy) {
    Path path = slot_path(folder, slot, copy == SAVE_PREVIOUS ? ".previous" : extension);
    for (int number = 1; copy == SAVE_REFUSED && (number == 1 || !find_file(&path)); number++) {
        char ending[LONGEST_ENDING];
        snprintf(ending, sizeof ending, ".refused-%d", number);
        path = slot_path(folder, slot, ending);
    }
    return path;
}

// With a link, the slot is never without a save.
static int keep_copy(const Path *folder, const char *slot, SaveCopy copy) {
    if (copy == SAVE_CURRENT) {
        return 0;
    }
    Path from = slot_path(folder, slot, extension), link = path_in(folder, ".copy");
    os_remove(link.text);
    bool is_linked = os_link(from.text, link.text) == 0;
    int error = os_rename(is_linked ? link.text : from.text, copy_path(folder, slot, copy).text);
    os_remove(link.text);
    return error == ENOENT ? 0 : error;
}

// The new text is whole and on the disk before it takes the slot's name.
static int write_file(const Path *folder, const char *slot, const char *text, SaveCopy copy) {
    int error = strlen(text) > LARGEST_SAVE ? EFBIG : os_make_folders(folder->text);
    if (error) {
        return error;
    }
    // Games take turns at one temporary file, so the next save clears away that of a killed one.
    OsFolderLock lock = os_lock_folder(folder->text);
    Path temporary =
        path_in(folder, lock.is_exclusive ? ".new" : lt_intern(".%d.new", os_process_id()));
    error = os_write_file(temporary.text, text, strlen(text));
    error = error ? error : keep_copy(folder, slot, copy);
    error = error ? error : os_rename(temporary.text, slot_path(folder, slot, extension).text);
    if (error) {
        os_remove(temporary.text);
    }
    os_unlock_folder(lock);
    return error;
}

typedef struct {
    const Path *folder;
    VEC(const char *) names;
} Listing;

static void add_slot(void *user, const char *file) {
    Listing *listing = user;
    char slot[SAVE_LONGEST_NAME + 1] = "";
    Path path = path_in(listing->folder, file);
    if (slot_name(file, slot) && !find_file(&path)) {
        vec_push(listing->names, text_intern(slot));
    }
}

static SaveAnswer list_slots(const Path *folder) {
    Listing listing = {.folder = folder};
    int error = os_list_folder(folder->text, add_slot, &listing);
    if (error) {
        return (SaveAnswer){.error = error};
    }
    vec_sort(listing.names, compare_names);
    char *text = or_die(calloc(listing.names.count + 1, SAVE_LONGEST_NAME + 1)), *end = text;
    VEC_EACH (listing.names, name) {
        end += snprintf(end, SAVE_LONGEST_NAME + 2, "%s\n", *name);
    }
    vec_free(listing.names);
    return (SaveAnswer){.text = text};
}

static int delete_slot(const Path *folder, const char *slot, SaveCopy copy) {
    Path file = slot_path(folder, slot, extension);
    if (copy == SAVE_REFUSED) {
        return os_rename(file.text, copy_path(folder, slot, copy).text);
    }
    int error = os_remove(file.text);
    if (!error) {
        os_remove(copy_path(folder, slot, SAVE_PREVIOUS).text);
    }
    return error;
}

// They are copied, as other games may have a claim to them too.
static void adopt_former_saves(const Path *own) {
    Path former;
    char *names = find_folder(save_former_game_name(), &former) ? NULL : list_slots(&former).text;
    for (char *rest = names; rest && *rest;) {
        const char *slot = text_cut_line(&rest);
        Path file = slot_path(&former, slot, extension);
        SaveAnswer save = read_file(&file);
        if (!save.error) {
            write_file(own, slot, save.text, SAVE_CURRENT);
        }
        free(save.text);
    }
    free(names);
}

SaveAnswer save_folder_store(SaveRequest request) {
    Path folder;
    int error = find_folder(save_game_name(), &folder);
    if (error) {
        return (SaveAnswer){.error = error};
    }
    if (save_former_game_name() && os_file_info(folder.text).error == ENOENT) {
        adopt_former_saves(&folder);
    }
    if (request.verb == SAVE_FIND || request.verb == SAVE_READ) {
        Path file = copy_path(&folder, request.slot, request.copy);
        return request.verb == SAVE_READ ? read_file(&file)
                                         : (SaveAnswer){.error = find_file(&file)};
    }
    if (request.verb == SAVE_LIST) {
        return list_slots(&folder);
    }
    return (SaveAnswer){.error = request.verb == SAVE_WRITE
                                     ? write_file(&folder, request.slot, request.text, request.copy)
                                     : delete_slot(&folder, request.slot, request.copy)};
}
