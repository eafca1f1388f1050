#include "support/process.h"

#include "tools/project/files.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 60 }; // Only a test that is failing waits this long.

static struct {
    GPid id;
    int input, output;
    GString *text;
    size_t seen;
} child;

static const char *keep(char *text) {
    const char *kept = format("%s", text);
    g_free(text);
    return kept;
}

const char *lathe_path(void) {
    return keep(files_installed("bin/lathe"));
}

static void end_with_parent(void *user G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static void join_outputs(void *user) {
    end_with_parent(user);
    dup2(STDOUT_FILENO, STDERR_FILENO);
}

const char *screen_size = "1400x1000x24";

// Xvfb picks a free display, and writes its number once it is ready.
static const char *display(void) {
    static const char *name;
    if (!name) {
        const char *const *words = WORDS("Xvfb", "-displayfd", "1", "-screen", "0", screen_size,
                                         "-nolisten", "tcp", "-noreset");
        int output = -1;
        assert_true(g_spawn_async_with_pipes(
            NULL, (char **)words, NULL,
            G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL | G_SPAWN_DO_NOT_REAP_CHILD,
            end_with_parent, NULL, NULL, NULL, &output, NULL, NULL));
        char number[16] = "";
        assert_true(read(output, number, sizeof number - 1) > 0);
        name = format(":%s", g_strchomp(number));
    }
    return name;
}

static char **environment(bool with_display) {
    char **variables = g_environ_unsetenv(g_get_environ(), "WAYLAND_DISPLAY");
    variables = g_environ_setenv(variables, "SDL_AUDIODRIVER", "dummy", FALSE);
    if (!with_display) {
        return g_environ_unsetenv(g_environ_unsetenv(variables, "XDG_RUNTIME_DIR"), "DISPLAY");
    }
    // Or libdbus forks to start a bus, which can deadlock in the sanitizer's malloc.
    variables = g_environ_setenv(variables, "DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
    // Graphics drivers leak by design, and are unloaded before a leak can be traced to them.
    variables = g_environ_setenv(variables, "LSAN_OPTIONS", "detect_leaks=0", TRUE);
    return g_environ_setenv(variables, "DISPLAY", display(), TRUE);
}

static int status_of(int wait_status) {
    return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : 128 + WTERMSIG(wait_status);
}

Run run_program(const char *const *words, bool with_display) {
    g_auto(GStrv) variables = environment(with_display);
    char *out = NULL, *err = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)words, variables, G_SPAWN_SEARCH_PATH, end_with_parent, NULL,
                      &out, &err, &status, NULL)) {
        fail_msg("cannot run %s", words[0]);
    }
    Run run = {status_of(status), keep(out), keep(err)};
    assert_lacks(run.err, "Sanitizer"); // Its exit status could pass for an expected failure.
    assert_lacks(run.err, "runtime error:");
    return run;
}

Run check_status(Run run, int status, const char *file, int line) {
    if (run.status != status) {
        fprintf(stderr, "expected status %d, not %d:\n%s%s", status, run.status, run.out, run.err);
        _fail(file, line);
    }
    return run;
}

void child_start_words(const char *const *words, bool with_display) {
    if (child.id) { // An earlier test failed.
        kill(child.id, SIGKILL);
        waitpid(child.id, NULL, 0);
        close(child.output);
        child_end_input();
    }
    child.text = child.text ? g_string_truncate(child.text, 0) : g_string_new(NULL);
    child.seen = 0;
    g_auto(GStrv) variables = environment(with_display);
    assert_true(g_spawn_async_with_pipes(NULL, (char **)words, variables, G_SPAWN_DO_NOT_REAP_CHILD,
                                         join_outputs, NULL, &child.id, &child.input, &child.output,
                                         NULL, NULL));
}

// False at the end of its output, or of the test's patience.
static bool read_more(gint64 deadline) {
    char bytes[4096];
    struct pollfd waiting = {child.output, POLLIN, 0};
    int left = (int)((deadline - g_get_monotonic_time()) / 1000);
    ssize_t count =
        left > 0 && poll(&waiting, 1, left) > 0 ? read(child.output, bytes, sizeof bytes) : 0;
    g_string_append_len(child.text, bytes, MAX(count, 0));
    return count > 0;
}

gint64 child_deadline(void) {
    const char *seconds = g_getenv("LATHE_TEST_PATIENCE"); // Less, while a test is being written.
    return seconds ? g_get_monotonic_time() + g_ascii_strtoll(seconds, NULL, 10) * G_USEC_PER_SEC
                   : g_get_monotonic_time() + (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC;
}

const char *child_wait_for(const char *part) {
    gint64 deadline = child_deadline();
    do {
        for (const char *end = NULL; (end = strchr(child.text->str + child.seen, '\n'));) {
            const char *start = child.text->str + child.seen;
            child.seen += (size_t)(end - start) + 1;
            if (g_strstr_len(start, end - start, part)) {
                return format("%.*s", (int)(end - start), start);
            }
        }
    } while (read_more(deadline));
    size_t length = child.text->len;
    fprintf(stderr, "%s\n", child.text->str + (length > 4000 ? length - 4000 : 0));
    fail_msg("lathe never wrote '%s'", part);
    return "";
}

const char *child_output(void) {
    return format("%s", child.text->str);
}

void child_signal(int number) {
    assert_true(child.id > 0); // 0 would mean the whole process group.
    assert_int_equal(kill(child.id, number), 0);
}

void child_wait_until_stopped(void) {
    siginfo_t info = {0};
    assert_int_equal(waitid(P_PID, child.id, &info, WSTOPPED | WEXITED | WNOWAIT), 0);
    assert_int_equal(info.si_code, CLD_STOPPED);
}

void child_send(const char *text) {
    signal(SIGPIPE, SIG_IGN);
    assert_int_equal(write(child.input, text, strlen(text)), strlen(text));
}

void child_end_input(void) {
    if (child.input) {
        close(child.input);
    }
    child.input = 0;
}

Run child_wait(void) {
    assert_true(child.id > 0);
    for (gint64 deadline = child_deadline(); read_more(deadline);) {
    }
    int status = 0;
    kill(child.id, SIGKILL); // If it has outlasted the test's patience.
    waitpid(child.id, &status, 0);
    close(child.output);
    child_end_input();
    child.id = 0;
    return (Run){status_of(status), child_output(), ""};
}

void child_stop(void) {
    child_signal(SIGTERM);
    assert_succeeds(child_wait());
}
