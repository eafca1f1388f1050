#include "editor/model/processes/export_child.h"

#include "tools/project/files.h"

#include <gio/gio.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

struct ExportChild {
    GSubprocess *process;
    GDataInputStream *lines;
    ExportListener listener; // All zero once it is cancelled.
    pid_t group;
    GString *messages;
    char *size;
};

static void on_ended(GObject *process, GAsyncResult *result, void *user) {
    g_autofree ExportChild *child = user;
    g_autoptr(GError) error = NULL;
    g_subprocess_wait_check_finish(G_SUBPROCESS(process), result, &error);
    if (error && !strstr(child->messages->str, "error")) {
        g_string_append_printf(child->messages, "error: the export stopped (%s); try again\n",
                               error->message);
    }
    const char *size = child->size ? child->size : "?";
    if (child->listener.ended) {
        child->listener.ended(child->listener.user, error ? NULL : size,
                              g_strchomp(child->messages->str));
    }
    g_object_unref(child->process);
    g_object_unref(child->lines);
    g_string_free(child->messages, TRUE);
    g_free(child->size);
}

static void take_line(ExportChild *child, const char *line) {
    g_auto(GStrv) step = g_regex_split_simple("^\\[(\\d+)/([1-9]\\d*)\\] ", line, 0, 0);
    g_auto(GStrv) result =
        g_regex_split_simple("^Exported .*, ([^ ]+(?: bytes)?) in all\\.$", line, 0, 0);
    if (g_strv_length(step) == 4) { // The line comes as the step begins.
        double done = g_ascii_strtod(step[1], NULL) - 1, total = g_ascii_strtod(step[2], NULL);
        child->listener.progress(child->listener.user, done / total, step[3]);
    } else if (g_strv_length(result) > 1) {
        g_free(child->size);
        child->size = g_strdup(result[1]);
    } else if (!g_str_has_prefix(line, "Checked ")) {
        g_string_append_printf(child->messages, "%s\n", line);
    }
}

static void on_line(GObject *stream, GAsyncResult *result, void *user) {
    ExportChild *child = user;
    g_autofree char *line =
        g_data_input_stream_read_line_finish(G_DATA_INPUT_STREAM(stream), result, NULL, NULL);
    if (!line) {
        g_subprocess_wait_check_async(child->process, NULL, on_ended, child);
        return;
    }
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    if (child->listener.progress) {
        take_line(child, valid);
    }
    g_data_input_stream_read_line_async(child->lines, G_PRIORITY_DEFAULT, NULL, on_line, child);
}

// It leads a group of its own, which one signal ends as Ctrl+C would. It also ends with the editor.
static void set_up_child(void *user G_GNUC_UNUSED) {
    setpgid(0, 0);
    signal(SIGINT, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGINT);
}

ExportChild *export_child_start(const char *folder, const char *target, const char *out, bool zips,
                                ExportListener listener, GError **error) {
    g_autofree char *lathe = files_installed("bin/lathe");
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_subprocess_launcher_set_child_setup(launcher, set_up_child, NULL, NULL);
    GSubprocess *process =
        g_subprocess_launcher_spawn(launcher, error, lathe, "export", folder, "--target", target,
                                    "-o", out, zips ? "--zip" : NULL, NULL);
    if (!process) {
        return NULL;
    }
    const char *id = g_subprocess_get_identifier(process);
    ExportChild *child = g_new(ExportChild, 1);
    *child = (ExportChild){process, g_data_input_stream_new(g_subprocess_get_stdout_pipe(process)),
                           listener, id ? (pid_t)g_ascii_strtoll(id, NULL, 10) : 0,
                           .messages = g_string_new(NULL)};
    g_data_input_stream_read_line_async(child->lines, G_PRIORITY_DEFAULT, NULL, on_line, child);
    return child;
}

void export_child_cancel(ExportChild *child) {
    child->listener = (ExportListener){0};
    if (child->group > 0 && g_subprocess_get_identifier(child->process)) {
        kill(-child->group, SIGINT);
    }
}
