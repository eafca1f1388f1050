// What the stages of an export, and its targets, share. A function here that fails has logged why.
#pragma once

#include "tools/export/export.h"

typedef struct {
    LiveHost *live;
    const ExportOptions *options;
    const char *stage; // An empty folder of its own, where the game is put together.
    int done, total;   // Steps.
    const char *code;  // A digest of the scripts, which ties the pack to the program.
    bool hides_names;  // The target keeps the scripts' globals to themselves by its own means.
} Export;

typedef struct {
    const char *name;
    const char *files[8]; // That the game consists of, besides the pack. The first is to be opened.
    bool (*build)(Export *export); // Leaves those in the stage. It counts its steps first.
    bool (*has_tools)(void);       // Optional.
} ExportTarget;

extern const ExportTarget linux_target, web_target;

// stage.c: logs the start of a step. Any thread may.
void export_step(Export *export, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool export_is_cancelled(void); // By SIGINT or SIGTERM. Nothing more is to be started or reported.
void export_cancel(int signal); // A signal handler.
void export_raise_if_cancelled(void);
char *export_path(const Export *export, const char *name); // In the stage.
bool export_write(const Export *export, const char *name, const char *bytes, gssize size);

// gather.c: gives the pack's bytes, or NULL.
GBytes *export_gather(const Export *export);

// compile.c: runs each command in the project's folder, in parallel. Each with a label is a step.
typedef struct {
    char *label;
    GStrv line;
} ExportJob;

GArray *export_jobs_new(void); // Of ExportJob; it frees them.
bool export_run_jobs(Export *export, const GArray *jobs);
bool export_run(const Export *export, GStrv line);

// scripts.c: adds a job for each script, and its object to `objects`. `compiler` is the program
// with the target's own flags.
bool export_add_scripts(const Export *export, const char *const *compiler, GArray *jobs,
                        GStrvBuilder *objects);

// deliver.c: the first says whether the files may go to the output folder; the second moves them
// there from the stage.
bool export_may_deliver(const Export *export, const char *const *files);
bool export_deliver(const Export *export, const char *const *files);

// Whether the scripts use something from outside whose name matches a regular expression.
bool export_code_calls(const Export *export, const char *pattern);
