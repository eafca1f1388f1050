// Tells, on the default main context, which of a project's files have changed.
#pragma once

#include "project/project.h"

typedef struct DiskWatch DiskWatch;

// Changes that come close together are told at once, as a set of absolute paths.
typedef void DiskNews(void *user, GHashTable *paths);

DiskWatch *disk_watch_new(const Project *project, DiskNews *news, void *user);
void disk_watch_free(DiskWatch *watch);
