#include "tools/live/libc/script_files.h"

#include "tools/live/history/answers.h"
#include "tools/live/libc/script_assets.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_OPEN = 64, CHUNK = 16 << 10 };

// What `open` is told.
enum { IS_REGULAR, IS_RANDOM, IS_OTHER };

typedef struct {
    const char *path; // As the script gave it, interned. NULL while it is closed.
    const char *whole_path;
    int flags;
    int64_t position;
    int64_t size; // Of one that it has emptied.
    bool is_random, is_at_end;
} OpenFile;

// What a script holds stays the same whichever file is open there, so it is never left dangling.
// The descriptor is the real file's where that is needed, so calls that are not wrapped work too.
typedef struct {
    int descriptor; // Zero until it is first used.
    bool is_real;
    bool appends; // The game has been rebuilt, so its offsets are not those of the real file.
    FILE *stream;
    char buffer[BUFSIZ];
    GBytes *chunk; // The last that was read, in this moment and since the last write.
    int64_t chunk_start;
} Slot;

static OpenFile files[MOST_OPEN];
static Slot slots[MOST_OPEN];
static int slots_used;

Extent script_files_state(void) {
    return (Extent){(char *)files, sizeof files};
}

static int slot_of(int descriptor) {
    for (int i = 0; i < slots_used; i++) {
        if (slots[i].descriptor == descriptor) {
            return i;
        }
    }
    return -1;
}

static int slot_of_stream(const FILE *stream) {
    for (int i = 0; i < slots_used; i++) {
        if (stream && slots[i].stream == stream) {
            return i;
        }
    }
    return -1;
}

bool script_files_have(int descriptor) {
    return slot_of(descriptor) >= 0;
}

static void forget_chunks(void) {
    for (int i = 0; i < slots_used; i++) {
        g_clear_pointer(&slots[i].chunk, g_bytes_unref);
    }
}

// Takes `real`. With none, the slot leads nowhere.
static void set_real(Slot *slot, int real) {
    slot->is_real = real >= 0;
    real = real >= 0 ? real : open("/dev/null", O_RDWR | O_CLOEXEC);
    if (slot->descriptor) {
        dup3(real, slot->descriptor, O_CLOEXEC);
    } else {
        slot->descriptor = fcntl(real, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    }
    close(real);
}

// After a rewind, the file is opened again. One that it was writing loses what came later.
static int real_of(int index) {
    const OpenFile *file = &files[index];
    Slot *slot = &slots[index];
    if (!slot->is_real) {
        int flags = (file->flags & ~(O_TRUNC | O_EXCL)) | (slot->appends ? O_APPEND : 0);
        int real = open(file->whole_path, flags | O_CLOEXEC, 0666);
        if (real >= 0 && file->flags & O_TRUNC && !answers_are_repeated() && !slot->appends &&
            lseek(real, 0, SEEK_END) > file->size && ftruncate(real, file->size) != 0) {
            errno = 0; // It is then only longer than the game thinks.
        }
        set_real(slot, real);
    }
    return slot->descriptor;
}

void script_files_begin(void) {
    forget_chunks();
    for (int i = 0; i < slots_used && !answers_are_repeated(); i++) {
        if (files[i].path) {
            real_of(i);
        }
    }
}

void script_files_flush(void) {
    for (int i = 0; i < slots_used; i++) {
        if (files[i].path && slots[i].stream) {
            fflush(slots[i].stream);
            files[i].is_at_end = feof(slots[i].stream);
        }
    }
}

static void reset_stream(int index) {
    FILE *stream = slots[index].stream;
    if (stream) {
        __fpurge(stream);
        clearerr(stream);
        stream->_flags |= files[index].is_at_end ? _IO_EOF_SEEN : 0;
    }
}

void script_files_note_replaced(void) {
    forget_chunks();
    for (int i = 0; i < slots_used; i++) {
        reset_stream(i);
        if (slots[i].is_real) {
            set_real(&slots[i], -1);
        }
    }
}

void script_files_note_rebuilt(void) {
    for (int i = 0; i < slots_used; i++) {
        const OpenFile *file = &files[i];
        slots[i].appends = file->path && (file->flags & O_ACCMODE) == O_WRONLY &&
                           file->flags & O_TRUNC && file->position == file->size;
    }
}

// Descriptors.

typedef struct {
    int index;
    const char *path;
    int flags;
    mode_t mode;
    const void *bytes;
    size_t size;
    int64_t offset;
    const char *real_path;
} Call;

static Answer outcome(int64_t result) {
    return (Answer){.error = result < 0 ? errno : 0};
}

static Answer ask_about(Purpose purpose, const char *verb, Answer (*ask)(void *), Call *call) {
    g_autofree char *text = g_strdup_printf("%s %s", verb, call->path);
    return answers_ask((Question){purpose, text, ask, call, call->bytes, call->size});
}

static Answer ask_open(void *user) {
    const Call *call = user;
    struct stat info;
    if (stat(call->real_path, &info) == 0 && !S_ISREG(info.st_mode) &&
        !g_regex_match_simple("^/dev/u?random$", call->path, 0, 0)) {
        return (Answer){.number = IS_OTHER};
    }
    int real = open(call->real_path, call->flags | O_CLOEXEC, call->mode);
    if (real < 0) {
        return outcome(real);
    }
    set_real(&slots[call->index], real);
    slots[call->index].appends = false;
    if (call->flags & (O_TRUNC | O_APPEND)) {
        script_assets_note_written(call->real_path);
    }
    return (Answer){.number = g_str_has_suffix(call->path, "random") && S_ISCHR(info.st_mode)};
}

// Gives its slot, -1 for an error, or MOST_OPEN for a pipe, a terminal and their like.
static int open_in(int index, const char *path, const char *real_path, int flags, mode_t mode) {
    if (index == MOST_OPEN || !answers_are_recorded()) {
        return MOST_OPEN;
    }
    for (; slots_used <= index; slots_used++) {
        set_real(&slots[slots_used], -1);
    }
    g_autofree char *whole = g_canonicalize_filename(real_path, NULL);
    bool writes = (flags & O_ACCMODE) != O_RDONLY || flags & O_CREAT;
    Answer answer =
        ask_about(writes ? ASK_TO_ACT : ASK_TO_READ, writes ? "create" : "open", ask_open,
                  &(Call){index, path, flags, .mode = mode, .real_path = real_path});
    if (answer.error || answer.number == IS_OTHER) {
        return answer.error ? -1 : MOST_OPEN;
    }
    files[index] = (OpenFile){text_intern(path), text_intern(whole), flags,
                              .is_random = answer.number == IS_RANDOM};
    forget_chunks();
    return index;
}

static int free_slot(void) {
    int index = 0;
    while (index < MOST_OPEN && files[index].path) {
        index++;
    }
    return index;
}

WRAPPER int WRAP(open)(const char *path, int flags, ...) {
    mode_t mode = 0;
    WITH_ARGS(flags, mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE
                                ? va_arg(args, mode_t)
                                : 0);
    int index = open_in(free_slot(), path, path, flags, mode);
    return index < 0 ? -1 : index < MOST_OPEN ? slots[index].descriptor : open(path, flags, mode);
}

WRAPPER int WRAP(creat)(const char *path, mode_t mode) {
    return WRAP(open)(path, O_WRONLY | O_CREAT | O_TRUNC, mode);
}

// `barred` is the access mode that cannot do it.
static bool is_usable(int index, int barred) {
    bool ok = files[index].path && (files[index].flags & O_ACCMODE) != barred;
    errno = ok ? errno : EBADF;
    return ok;
}

WRAPPER int WRAP(close)(int descriptor) {
    int index = slot_of(descriptor);
    if (index < 0 || !is_usable(index, -1)) {
        return index < 0 ? close(descriptor) : -1;
    }
    files[index] = (OpenFile){0};
    if (slots[index].is_real) {
        set_real(&slots[index], -1);
    }
    return 0;
}

static Answer ask_read(void *user) {
    const Call *call = user;
    g_autofree char *bytes = g_malloc(call->size + 1);
    ssize_t count = pread(real_of(call->index), bytes, call->size, call->offset);
    return count < 0 ? outcome(count) : (Answer){.bytes = g_bytes_new(bytes, (gsize)count)};
}

// A file is asked for in chunks that are the same however it is read, so each is recorded once.
static ssize_t read_some(int index, char *into, size_t size, int64_t offset) {
    const OpenFile *file = &files[index];
    Slot *slot = &slots[index];
    int64_t start = file->is_random ? offset : offset - offset % CHUNK;
    if (!slot->chunk || slot->chunk_start != start || file->is_random) {
        char verb[48];
        snprintf(verb, sizeof verb, file->is_random ? "read %jd of" : "read at %jd in",
                 file->is_random ? (intmax_t)size : (intmax_t)start);
        Answer answer =
            ask_about(ASK_TO_READ, verb, ask_read,
                      &(Call){index, file->path, .size = file->is_random ? size : CHUNK, start});
        g_clear_pointer(&slot->chunk, g_bytes_unref);
        slot->chunk = answer.bytes;
        slot->chunk_start = start;
    }
    gsize length = 0, skipped = (gsize)(offset - start);
    const char *bytes = slot->chunk ? g_bytes_get_data(slot->chunk, &length) : NULL;
    size = length > skipped ? MIN(size, length - skipped) : 0;
    if (size) {
        memcpy(into, bytes + skipped, size);
    }
    return slot->chunk ? (ssize_t)size : -1;
}

WRAPPER ssize_t WRAP(pread)(int descriptor, void *into, size_t size, off_t offset) {
    int index = slot_of(descriptor);
    if (index < 0 || !is_usable(index, O_WRONLY)) {
        return index < 0 ? pread(descriptor, into, size, offset) : -1;
    }
    ssize_t done = 0, count = 1;
    while ((size_t)done < size && count > 0) {
        count = read_some(index, (char *)into + done, size - (size_t)done, offset + done);
        done += MAX(count, 0);
    }
    return done ? done : MIN(count, 0);
}

WRAPPER ssize_t WRAP(read)(int descriptor, void *into, size_t size) {
    int index = slot_of(descriptor);
    if (index < 0) {
        return read(descriptor, into, size);
    }
    ssize_t count = WRAP(pread)(descriptor, into, size, files[index].position);
    files[index].position += MAX(count, 0);
    return count;
}

// With O_APPEND, Linux appends whatever the offset.
static Answer ask_write(void *user) {
    const Call *call = user;
    ssize_t count = 0;
    for (size_t done = 0; done < call->size && count >= 0; done += (size_t)count) {
        count = pwrite(real_of(call->index), (const char *)call->bytes + done, call->size - done,
                       call->offset + (off_t)done);
    }
    return outcome(count);
}

// Only appending has to be kept from happening twice: any other write lands where it did before.
WRAPPER ssize_t WRAP(pwrite)(int descriptor, const void *bytes, size_t size, off_t offset) {
    int index = slot_of(descriptor);
    if (index < 0 || !is_usable(index, O_RDONLY)) {
        return index < 0 ? pwrite(descriptor, bytes, size, offset) : -1;
    }
    OpenFile *file = &files[index];
    forget_chunks();
    if (ask_about(file->flags & O_APPEND ? ASK_TO_ACT_ONCE : ASK_TO_ACT, "write", ask_write,
                  &(Call){index, file->path, .bytes = bytes, size, offset})
            .error) {
        return -1;
    }
    file->size = MAX(file->size, offset + (int64_t)size);
    return (ssize_t)size;
}

WRAPPER ssize_t WRAP(write)(int descriptor, const void *bytes, size_t size) {
    int index = slot_of(descriptor);
    if (index < 0) {
        bool is_muted = answers_are_repeated() && descriptor <= STDERR_FILENO;
        return is_muted ? (ssize_t)size : write(descriptor, bytes, size);
    }
    ssize_t count = WRAP(pwrite)(descriptor, bytes, size, files[index].position);
    files[index].position += MAX(count, 0);
    return count;
}

static Answer ask_size(void *user) {
    off_t size = lseek(real_of(((const Call *)user)->index), 0, SEEK_END);
    return size < 0 ? outcome(size) : (Answer){.number = size};
}

WRAPPER off_t WRAP(lseek)(int descriptor, off_t offset, int from) {
    int index = slot_of(descriptor);
    if (index < 0 || !is_usable(index, -1)) {
        return index < 0 ? lseek(descriptor, offset, from) : -1;
    }
    OpenFile *file = &files[index];
    offset +=
        from == SEEK_CUR ? file->position
        : from == SEEK_END
            ? ask_about(ASK_TO_READ, "size of", ask_size, &(Call){index, .path = file->path}).number
            : 0;
    errno = offset < 0 ? EINVAL : errno;
    return offset < 0 ? -1 : (file->position = offset);
}

static Answer ask_status(void *user) {
    struct stat info = {0};
    int result = fstat(real_of(((const Call *)user)->index), &info);
    return result < 0 ? outcome(result) : (Answer){.bytes = g_bytes_new(&info, sizeof info)};
}

WRAPPER int WRAP(fstat)(int descriptor, struct stat *into) {
    int index = slot_of(descriptor);
    if (index < 0 || !is_usable(index, -1)) {
        return index < 0 ? fstat(descriptor, into) : -1;
    }
    g_autoptr(GBytes) bytes =
        ask_about(ASK_TO_READ, "status of", ask_status, &(Call){index, .path = files[index].path})
            .bytes;
    bool ok = bytes && g_bytes_get_size(bytes) == sizeof *into;
    return ok && memcpy(into, g_bytes_get_data(bytes, NULL), sizeof *into) ? 0 : -1;
}

WRAPPER int WRAP(fsync)(int descriptor) {
    return script_files_have(descriptor) && answers_are_repeated() ? 0 : fsync(descriptor);
}

static Answer ask_truncate(void *user) {
    const Call *call = user;
    return outcome(ftruncate(real_of(call->index), call->offset));
}

WRAPPER int WRAP(ftruncate)(int descriptor, off_t size) {
    int index = slot_of(descriptor);
    if (index < 0 || !is_usable(index, O_RDONLY)) {
        return index < 0 ? ftruncate(descriptor, size) : -1;
    }
    forget_chunks();
    files[index].size = size;
    Call call = {index, files[index].path, .offset = size};
    return ask_about(ASK_TO_ACT, "truncate", ask_truncate, &call).error ? -1 : 0;
}

// Streams.

static ssize_t stream_read(void *slot, char *into, size_t size) {
    return WRAP(read)(((Slot *)slot)->descriptor, into, size);
}

static ssize_t stream_write(void *slot, const char *bytes, size_t size) {
    ssize_t count = WRAP(write)(((Slot *)slot)->descriptor, bytes, size);
    return MAX(count, 0);
}

static int stream_seek(void *slot, off64_t *offset, int from) {
    *offset = WRAP(lseek)(((Slot *)slot)->descriptor, *offset, from);
    return *offset < 0 ? -1 : 0;
}

static FILE *stream_of(int index) {
    Slot *slot = &slots[index];
    if (!slot->stream) {
        slot->stream = fopencookie(
            slot, "r+", (cookie_io_functions_t){stream_read, stream_write, stream_seek, NULL});
    }
    reset_stream(index);
    setvbuf(slot->stream, slot->buffer, _IOFBF, sizeof slot->buffer);
    return slot->stream;
}

static int flags_of(const char *mode) {
    int access = strchr(mode, '+') ? O_RDWR : mode[0] == 'r' ? O_RDONLY : O_WRONLY;
    return access |
           (mode[0] == 'w'   ? O_CREAT | O_TRUNC
            : mode[0] == 'a' ? O_CREAT | O_APPEND
                             : 0) |
           (strchr(mode, 'x') ? O_EXCL : 0);
}

static FILE *open_stream(int slot, const char *path, const char *mode) {
    bool only_reads = mode[0] == 'r' && !strchr(mode, '+');
    g_autofree char *real_path = only_reads ? script_assets_locate(path) : g_strdup(path);
    int index = mode[0] && strchr("rwa", mode[0])
                    ? open_in(slot, path, real_path, flags_of(mode), 0666)
                    : MOST_OPEN;
    if (index < 0 || index == MOST_OPEN) {
        return index < 0 ? NULL : fopen(real_path, mode);
    }
    if (mode[0] == 'a' && !strchr(mode, '+')) {
        WRAP(lseek)(slots[index].descriptor, 0, SEEK_END);
    }
    return stream_of(index);
}

WRAPPER FILE *WRAP(fopen)(const char *path, const char *mode) {
    return open_stream(free_slot(), path, mode);
}

WRAPPER FILE *WRAP(fdopen)(int descriptor, const char *mode) {
    int index = slot_of(descriptor);
    return index < 0 ? fdopen(descriptor, mode) : is_usable(index, -1) ? stream_of(index) : NULL;
}

WRAPPER int WRAP(fclose)(FILE *stream) {
    int index = slot_of_stream(stream);
    if (index < 0) {
        return fclose(stream);
    }
    bool ok = fflush(stream) == 0;
    __fpurge(stream);
    return WRAP(close)(slots[index].descriptor) == 0 && ok ? 0 : EOF;
}

WRAPPER FILE *WRAP(freopen)(const char *path, const char *mode, FILE *stream) {
    int index = slot_of_stream(stream);
    if (index < 0) {
        return answers_are_repeated() ? stream : freopen(path, mode, stream);
    }
    path = path ? path : files[index].path;
    WRAP(fclose)(stream);
    return path ? open_stream(index, path, mode) : NULL;
}

WRAPPER int WRAP(fileno)(FILE *stream) {
    int index = slot_of_stream(stream);
    return index < 0 ? fileno(stream) : slots[index].descriptor;
}

// A buffer of the script's own would be rewound under the stream.
WRAPPER int WRAP(setvbuf)(FILE *stream, char *buffer, int mode, size_t size) {
    int index = slot_of_stream(stream);
    return index < 0 ? setvbuf(stream, NULL, mode, buffer ? size : 0)
                     : setvbuf(stream, slots[index].buffer, mode, sizeof slots[index].buffer);
}

WRAPPER void WRAP(setbuf)(FILE *stream, char *buffer) {
    WRAP(setvbuf)(stream, buffer, buffer ? _IOFBF : _IONBF, BUFSIZ);
}
