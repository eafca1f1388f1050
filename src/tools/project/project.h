// A project's folder and its lathe.toml.
#pragma once

#include "runtime/world/settings.h"
#include "tools/project/build/build_table.h"

#include <glib.h>

enum { PROJECT_FORMAT = 1 };

typedef LT_LIST(const char *, 16) Folders;

// Its texts are interned.
typedef struct {
    const char *folder; // As the user gave it.
    const char *main_scene, *root_kind, *component_kind;
    const char *language; // That its own texts are in.
    Place main_scene_place, root_kind_place, component_kind_place, fallback_fonts_place, icon_place;
    Folders scene_folders, component_folders; // Besides scenes/ and components/.
    int console_lines;                        // Shown during play.
    BuildTable build;
    Settings settings;
    uint64_t stamp, translations_stamp; // Of lathe.toml and of that folder, as they were read.
} Project;

// NULL after adding errors.
Project *project_open(const char *folder, Problems *problems);
// The same from a text for its lathe.toml, which may be NULL. Whatever has an error is left at its
// default, so there is always a project.
Project *project_parse(const char *folder, GBytes *text, Problems *problems);
void project_free(Project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)

// The keys of lathe.toml that hold one value or a list, by a number from 0. Past them it is all
// zero.
typedef struct {
    const char *table;    // NULL for the top of the file.
    const LtField *field; // Of a Project.
} ProjectKey;
ProjectKey project_key(size_t index);

#define TRANSLATIONS "translations"

void project_list_languages(Project *project); // Again, from that folder.

// A path in the project, as it should appear in a message.
char *project_path(const Project *project, const char *relative);

// The reverse, for an absolute path. One outside the project stays as it is.
const char *project_relative(const Project *project, const char *path);
