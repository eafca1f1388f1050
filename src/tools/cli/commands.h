// The commands of `lathe`.
#pragma once

#include <stdbool.h>

enum { EXIT_AT_FAULT = 1, EXIT_USAGE = 2 };

// What the command line said. Each command reads only its own flags.
typedef struct {
    const char *folder;
    char **files; // Ends at a NULL.
    const char *template, *scene, *steps, *screenshot, *log, *restore, *record, *replay, *unsaved;
    const char *target, *out;
    bool json, safe, live, headless, paused, debug, no_reload, no_saves, no_vsync;
    bool trust, zip, system_libraries;
} Arguments;

// Each gives the exit status.
int command_new(const Arguments *arguments);
int command_run(const Arguments *arguments);
int command_edit(const Arguments *arguments);
int command_preview(const Arguments *arguments);
int command_build(const Arguments *arguments);
int command_check(const Arguments *arguments);
int command_move(const Arguments *arguments);
int command_strings(const Arguments *arguments);
int command_export(const Arguments *arguments);
int command_test(const Arguments *arguments);
int command_catalog(const Arguments *arguments);
