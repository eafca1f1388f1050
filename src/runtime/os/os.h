// All that the runtime asks of the operating system, apart from the window and the devices. The
// rest of the runtime is plain ISO C, so a port adds one file here and one in `platform`.
//
// Paths are UTF-8, with '/' between names. An `int` result is zero, or else a number as in errno.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

// Memory

void *os_reserve(size_t size); // Pages that are never touched cost nothing. NULL if it is refused.
bool os_commit(void *start, size_t size); // Call it on reserved pages before they are touched.
void *os_allocate_aligned(size_t alignment, size_t size); // For `free`. Not every system can.
void os_discard(void *start, size_t size);                // Their contents are no longer wanted.

// Asks `malloc` to keep the megabytes that a graphics driver takes and frees in each frame.
void os_keep_freed_memory(void);

const void *os_program_variables(size_t *size); // All of this program's static ones.

// Files

enum { OS_LONGEST_PATH = 4096 };

#ifdef _WIN32
enum {
    OS_SEPARATOR = '\\',
    OS_NAMES_IGNORE_CASE = true
}; // The first is as people are shown paths.
#else
enum { OS_SEPARATOR = '/', OS_NAMES_IGNORE_CASE = false };
#endif

typedef struct {
    enum { OS_MISSING, OS_FILE, OS_FOLDER, OS_DEVICE } kind;
    int error; // Why it counts as missing.
    uint64_t size;
    uint64_t stamp; // Changes when it is written or replaced. Zero if it is missing.
} OsFileInfo;

OsFileInfo os_file_info(const char *path);

// Reads up to `*size` bytes into memory from malloc, with a NUL after them. It never waits for a
// pipe.
int os_read_file(const char *path, size_t *size, char **bytes);

int os_map_file(const char *path, size_t *size, const void **bytes); // Until the process ends.
FILE *os_open_file(const char *path, const char *mode);              // As fopen.
FILE *os_open_bytes(const void *bytes, size_t size);                 // For reading.

int os_write_file(const char *path, const char *bytes, size_t size); // Through to the disk.
int os_rename(const char *from, const char *to); // In one move, replacing what is there.
int os_link(const char *from, const char *to);   // Not every file system can.
int os_remove(const char *path);

int os_make_folders(const char *path); // It and those above it, for this user alone.
int os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user);

// For changing a folder's files while no other process does. Where the file system has no locks,
// `is_exclusive` is false. Unlocking puts the folder's new names on the disk.
typedef struct {
    int handle;
    bool is_exclusive;
} OsFolderLock;

OsFolderLock os_lock_folder(const char *path);
void os_unlock_folder(OsFolderLock lock);

// Each fills OS_LONGEST_PATH bytes, with no '/' at the end.
int os_data_folder(char *path); // Where programs keep this user's files.
int os_program_folder(char *path);

// The process

char **os_begin(int *count, char **words); // First of all in `main`. Gives its arguments as UTF-8.

// Runs this program again, with these arguments up to a NULL, and gives its exit status or -1.
// In place of this process it allocates nothing, and returns only if it fails.
int os_run_self(const char *const *words, bool in_place_of_this);

// The handler runs on the thread that has crashed, and must not return.
void os_catch_crashes(void (*handler)(const char *what));

int os_read_clock(int clock, int64_t *nanoseconds); // The clocks are numbered as on Linux.
void os_random_bytes(void *into, size_t size);

int os_process_id(void);
bool os_is_stderr_read(void); // It is not when a desktop has started the program.

typedef struct OsThread OsThread;

OsThread *os_start_thread(void (*run)(void *user), void *user); // NULL where there are none.
void os_join_thread(OsThread *thread);

typedef enum { OS_LOCK_LOG, OS_LOCK_TEXTS, OS_LOCKS } OsLock;

void os_lock(OsLock lock);
void os_unlock(OsLock lock);

// As strtod and "%.*g", with a decimal point whatever locale a game has set.
double os_parse_double(const char *text, char **end);
void os_print_double(char *text, size_t size, int digits, double number);
