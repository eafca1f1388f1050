// A line that waits or runs, and its reply.
#include "tools/console/console_parts.h"

#include <errno.h>

enum { DOOR_SECONDS = 5 };

Job *console_submit(Console *console, const char *line, Source source) {
    Job *job = g_new(Job, 1);
    *job = (Job){.line = g_strdup(line), .source = source, .reply.text = g_string_new(NULL)};
    g_queue_push_tail(&console->waiting, job);
    return job;
}

void job_close_file(Job *job) {
    OpenFile *file = &job->files.items[--job->files.count];
    g_free(file->path);
    g_strfreev(file->lines);
}

void job_free(void *data) {
    g_autofree Job *job = data;
    while (job->files.count) {
        job_close_file(job);
    }
    vec_free(job->files);
    g_string_free(job->reply.text, TRUE);
    g_free(job->reply.json);
    g_free(job->reply.more);
    g_free(job->line);
}

void console_say(Console *console, const char *format, ...) {
    GString *text = console->job->reply.text;
    g_string_append(text, text->len ? "\n" : "");
    WITH_ARGS(format, g_string_append_vprintf(text, format, args));
}

void console_fail(Console *console, const char *format, ...) {
    Job *job = console->job;
    job->reply.failed = true;
    job->steps_left = 0;
    WITH_ARGS(format, g_string_vprintf(job->reply.text, format, args));
}

bool console_write_file(Console *console, const char *path, const void *bytes, size_t size) {
    bool ok = g_file_set_contents(path, bytes, (gssize)size, NULL);
    if (!ok) {
        console_fail(console, "cannot write %s (%s); choose another place", path,
                     g_strerror(errno));
    }
    return ok;
}

void console_show_doors(Console *console) {
    console->doors_shown_until = g_get_monotonic_time() + (gint64)DOOR_SECONDS * G_USEC_PER_SEC;
}

char *console_find_file(const Console *console, const char *name) {
    const Job *job = console->job;
    if (job->files.count && !g_path_is_absolute(name)) {
        g_autofree char *folder = g_path_get_dirname(job->files.items[job->files.count - 1].path);
        g_autofree char *beside = g_build_filename(folder, name, NULL);
        if (g_file_test(beside, G_FILE_TEST_EXISTS)) {
            return g_steal_pointer(&beside);
        }
    }
    return g_file_test(name, G_FILE_TEST_EXISTS) ? g_strdup(name)
                                                 : project_path(console->live->project, name);
}

void console_give(Console *console, GString *json) {
    Reply *reply = &console->job->reply;
    reply->has_text = reply->text->len > 0;
    if (!reply->has_text) {
        g_string_assign(reply->text, json->str); // For a run without --json.
    }
    reply->json = g_string_free(json, FALSE);
}
