// Which of a project's files an export holds. Development goes by the same rules, so a path that
// works there works for players.
#pragma once

#include "tools/link/program.h"
#include "tools/project/project.h"

// Each takes a path as asset_tidy_path spells it.
bool shipping_is_source_art(const char *path);

// Whether it is packed without being named: it is in assets/, and neither hidden nor source art.
bool shipping_takes_unasked(const char *path);

// Whether a script holds the whole path of that file, which lies in the project and is no code.
bool shipping_is_named_in(const Program *program, const char *path);

// A file that the game has written in development, such as a log or a save, is not for players.
void shipping_note_written(const char *folder, const char *path);
bool shipping_was_written(const char *folder, const char *path);
