// What `lathe-import` writes, and the cache keeps: records, each a tag, a size of four bytes and
// that many bytes. They are sent as they come, so even a crash tells which files had been read.
#pragma once

enum { IMPORT_VERSION = 3 }; // Raise it when the same files would give another result.
enum { IMPORT_SECONDS = 30, IMPORT_MEMORY_GIB = 4 }; // The editor waits 60 s for its preview.

// A file that was looked for in vain is a source too, as the result changes when that file comes.
typedef enum {
    RECORD_SOURCE = 'S',  // A file's files_digest, a space, and its path from the project.
    RECORD_WARNING = 'W', // What, and what to do.
    RECORD_FAULT = 'F',   // To follow the file's path in a sentence.
    RECORD_ASSET = 'A',   // As in runtime/assets/model_file.h, or image_file.h.
} RecordTag;
