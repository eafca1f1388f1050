#include "support/console.h"

#include <stdio.h>
#include <string.h>

const char *console_reply(const char *pattern, ...) {
    va_list args;
    va_start(args, pattern);
    g_autofree char *line = g_strdup_vprintf(pattern, args);
    va_end(args);
    child_send(format("%s\n", line));
    return strstr(child_wait_for("{\"ok\":"), "{\"ok\":");
}

static const char *after(const char *head, const char *reply, const char *file, int line) {
    if (!g_str_has_prefix(reply, head)) {
        fprintf(stderr, "expected %s..., not %s\n", head, reply);
        _fail(file, line);
    }
    return format("%.*s", (int)(strlen(reply) - strlen(head) - 1), reply + strlen(head));
}

const char *check_value(const char *reply, const char *file, int line) {
    return after("{\"ok\":true,\"value\":", reply, file, line);
}

const char *check_error(const char *reply, const char *file, int line) {
    return after("{\"ok\":false,\"error\":", reply, file, line);
}

void console_await(const char *line, const char *json) {
    gint64 deadline = child_deadline();
    const char *wanted = format("{\"ok\":true,\"value\":%s}", json), *reply = "";
    while (strcmp(reply, wanted) != 0 && g_get_monotonic_time() < deadline) {
        g_usleep(*reply ? 2000 : 0);
        reply = console_reply("%s", line);
    }
    assert_string_equal(reply, wanted);
}

void console_hold(const char *action, int steps) {
    console_value("press %s", action);
    console_value("step %d", steps);
    console_value("release %s", action);
}

Run console_run(const char *project, const char *option, const char *input) {
    const char *file = write_file(scratch_folder(), "input", input);
    return run_program(WORDS("sh", "-c", "exec \"$@\" <\"$0\"", file, lathe_path(), "run", project,
                             "--live", "--headless", "--paused", option),
                       false);
}

const char *console_project(const char *code, const char *nodes) {
    const char *folder = format("%s/a game's \"ä\" folder", scratch_folder());
    write_file(folder, "lathe.toml", "format = 1\n");
    write_file(folder, "scripts/game.c",
               format("#include <lathe.h>\n#include <pthread.h>\n#include <stdio.h>\n"
                      "#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n%s\n",
                      code));
    write_file(folder, "scenes/main.xml", format("<scene format='1'>\n%s\n</scene>\n", nodes));
    return folder;
}
