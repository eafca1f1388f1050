// Watching a folder. GIO does not tell when the system refuses a watch; it just stays silent.
#pragma once

#include <gio/gio.h>

// As g_file_monitor_directory. NULL, with one warning, where it would hear nothing. Any thread may.
GFileMonitor *folder_monitor_new(const char *path, GFileMonitorFlags flags);
