// Assimp reads its files through sources.c.
#include "tools/import/model/assimp.h"

#include <string.h>

typedef struct {
    struct aiFile file;
    const char *bytes;
    size_t size, at;
} OpenFile;

static size_t file_read(struct aiFile *file, char *into, size_t size, size_t count) {
    OpenFile *self = (OpenFile *)file;
    count = size ? MIN(count, (self->size - self->at) / size) : 0;
    if (count) {
        memcpy(into, self->bytes + self->at, size * count);
        self->at += size * count;
    }
    return count;
}

static size_t file_tell(struct aiFile *file) {
    return ((OpenFile *)file)->at;
}

static size_t file_size(struct aiFile *file) {
    return ((OpenFile *)file)->size;
}

static enum aiReturn file_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    OpenFile *self = (OpenFile *)file;
    size_t at = offset + (origin == aiOrigin_SET   ? 0
                          : origin == aiOrigin_CUR ? self->at
                                                   : self->size);
    if (at > self->size) {
        return aiReturn_FAILURE;
    }
    self->at = at;
    return aiReturn_SUCCESS;
}

static struct aiFile *file_open(struct aiFileIO *io G_GNUC_UNUSED, const char *path,
                                const char *mode G_GNUC_UNUSED) {
    GBytes *content = source_read_any_spelling(path);
    if (!content) {
        return NULL;
    }
    OpenFile *self = g_new0(OpenFile, 1);
    self->file = (struct aiFile){.ReadProc = file_read,
                                 .TellProc = file_tell,
                                 .FileSizeProc = file_size,
                                 .SeekProc = file_seek};
    self->bytes = g_bytes_get_data(content, &self->size);
    return &self->file;
}

static void file_close(struct aiFileIO *io G_GNUC_UNUSED, struct aiFile *file) {
    g_free(file);
}

struct aiFileIO *assimp_files(void) {
    static struct aiFileIO io = {file_open, file_close, NULL};
    return &io;
}
