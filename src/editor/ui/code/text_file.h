// A file that is open as text. Its text is UTF-8 here, and is saved with the encoding, byte order
// mark and line ends that the file had.
#pragma once

#include "tools/project/project.h"

typedef struct TextFile TextFile;

// NULL after adding an error, if it is unreadable or is not text. `path` is absolute.
TextFile *text_file_open(const Project *project, const char *path, Problems *problems);
void text_file_free(TextFile *file); // Also removes its recovery copy.
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TextFile, text_file_free)

const char *text_file_text(const TextFile *file);   // As last read or saved.
const char *text_file_format(const TextFile *file); // Such as "UTF-8 · CRLF".

// Replaces the file in one move, or makes it if it has gone. Refuses one that has changed on disk.
bool text_file_save(TextFile *file, const char *text, Problems *problems);

typedef enum { DISK_SAME, DISK_CHANGED, DISK_GONE } DiskState;
DiskState text_file_disk_state(const TextFile *file);
bool text_file_take_disk(TextFile *file, Problems *problems);

// Copies what is on disk into .lathe/, and lets the next save replace it. Gives the copy's interned
// path, or NULL after adding an error.
const char *text_file_set_disk_aside(TextFile *file, Problems *problems);

// Keeps a copy of unsaved text in .lathe/, in case the editor is killed; NULL removes it.
void text_file_remember(TextFile *file, const char *text);

// Takes over the copy that a killed editor left, and gives its text, or NULL. If the file has
// changed since, it then counts as changed on disk.
char *text_file_recover(TextFile *file);

// The paths of the files that have such a copy.
GStrv text_file_list_recoveries(const Project *project);
