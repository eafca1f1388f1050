// What the stages of an export, and its targets, share. A function here that fails has logged why.
#pragma once

#include "runtime/player/player.h"
#include "tools/export/export.h"

typedef struct {
    LiveHost *live;
    const ExportOptions *options;
    const char *stage; // An empty folder of its own, where the game is put together.
    int done, total;   // Steps.
    const char *code;  // A digest of the scripts, which ties the pack to the program.
    GPtrArray
        *files; // Interned names of those in the stage that players get. The first is to be opened.
    const char *surroundings; // What the scripts' objects depend on, besides their own files.
    GPtrArray *features;      // Of the engine, that the game can reach. export_gather finds them.
    bool has_system_freetype; // With all its modules.
    bool hides_names; // The target keeps the scripts' globals to themselves by its own means.
} Export;

typedef struct {
    const char *name;
    const char *files[8];          // The first of the export's own.
    bool (*build)(Export *export); // Leaves those in the stage. It counts its steps first.
    bool (*has_tools)(const ExportOptions *options);
} ExportTarget;

extern const ExportTarget linux_target, windows_target, web_target;

#define NOTICES "NOTICES.txt"
#define MINGW "x86_64-w64-mingw32-"

// stage.c: logs the start of a step. Any thread may.
void export_step(Export *export, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool export_is_cancelled(void); // By SIGINT or SIGTERM. Nothing more is to be started or reported.
void export_cancel(int signal); // A signal handler.
void export_raise_if_cancelled(void);
char *export_path(const Export *export, const char *name); // In the stage.
bool export_write(const Export *export, const char *name, const char *bytes, gssize size);

// gather.c: gives the pack's bytes, or NULL.
GBytes *export_gather(Export *export);

// compile.c: runs each command in the project's folder, in parallel. Each with a label is a step.
typedef struct {
    char *label;
    GStrv line;
    char *kept; // Optional: its object, which is made only if it is out of date.
} ExportJob;

GArray *export_jobs_new(void); // Of ExportJob; it frees them.
bool export_run_jobs(Export *export, const GArray *jobs);
bool export_run(const Export *export, GStrv line);

// scripts.c: adds a job for each script that has changed, and every object to `objects`. `compiler`
// is the program with the target's own flags. `prelude` is an optional header.
bool export_add_scripts(Export *export, const char *const *compiler, const char *prelude,
                        GArray *jobs, GStrvBuilder *objects);

// script_cache.c. `began` is when the job did, in real time.
const char *script_cache_surroundings(const Export *export, const char *compiler);
bool script_cache_has(const Export *export, const ExportJob *job);
void script_cache_keep(const Export *export, const ExportJob *job, gint64 began);

// deliver.c: the first says whether the files may go to the output folder; the second moves them
// there from the stage.
bool export_may_deliver(const Export *export);
bool export_deliver(const Export *export);

bool export_zip(const Export *export, const char *name); // zip.c

// old_glibc.c. The first writes assembly to link into the game.
bool old_glibc_write_jumps(const Export *export, const char *name);
void old_glibc_warn_of_newer(const char *game);

bool windows_write_resources(const Export *export, const char *object); // windows_resources.c

// web_page.c: names the linked files by their contents, and writes index.html.
bool web_write_page(const Export *export);
char *web_page_file(const char *name); // Where it is installed.
