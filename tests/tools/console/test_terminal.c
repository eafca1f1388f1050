// `lathe run --live` as a job of a real shell, on a pseudo-terminal.
#include "support/console.h"
#include "support/live.h"

#include <poll.h>
#include <pty.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// Every half second, says whether the process has spent most of it on the processor.
// clang-format off
static const char *const code = "#include <time.h>\n" CODE(
    typedef struct { LtNode node; } Meter;
    static void update(Meter *self, float dt) {
        static clock_t before;
        if (lt_step() % 30 == 0) {
            lt_print("beat: %s", clock() - before > CLOCKS_PER_SEC / 8 ? "busy" : "calm");
            before = clock();
        }
    }
    LT_NODE_TYPE(Meter, LtNode, .update = update););
// clang-format on

static int terminal;
static pid_t shell;
static const char *gate; // A pipe that keeps the shell from reading until it is opened.

static void type(const char *text) {
    assert_int_equal(write(terminal, text, strlen(text)), strlen(text));
}

// Reads on until `part` has come, and no further.
static void await(const char *part) {
    g_autoptr(GString) seen = g_string_new(NULL);
    for (gint64 end = child_deadline(); !g_str_has_suffix(seen->str, part);) {
        int left = (int)((end - g_get_monotonic_time()) / 1000);
        char byte = 0;
        if (left <= 0 || poll(&(struct pollfd){terminal, POLLIN, 0}, 1, left) <= 0 ||
            read(terminal, &byte, 1) != 1) {
            fail_msg("the terminal never showed '%s':\n%s", part, seen->str);
        }
        g_string_append_c(seen, byte);
    }
}

// A line waits in the terminal that is not the game's to read. That line is `fg`.
static void check_background_then_bring_back(void) {
    type("echo closed$?; read <\"$GATE\"\n");
    await("closed0");
    type("fg\n");
    await("beat: ");
    await("beat: calm");
    assert_true(g_file_set_contents_full(gate, "\n", 1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    await("--live");
    type("6 * 7 + '!'\n");
    await("\"42!\"");
}

TEST(a_game_runs_calmly_in_the_background_and_reads_again_after_fg) {
    type("\"$LATHE\" run \"$GAME\" --headless --live &\n");
    await("beat: ");
    check_background_then_bring_back();

    type("\x1a"); // Ctrl+Z
    await("Stopped");
    type("bg\n");
    check_background_then_bring_back();

    type("\x04"); // Ctrl+D
    await("prompt>");
    type("echo status$?\n");
    await("status0");
}

static int start_shell(void **state G_GNUC_UNUSED) {
    gate = format("%s/gate", scratch_folder());
    g_setenv("GATE", gate, true);
    g_setenv("GAME", console_project(code, "<node kind='Meter'/>"), true);
    g_setenv("LATHE", lathe_path(), true);
    g_setenv("PS1", "prompt>", true);
    g_setenv("HISTFILE", "", true);
    g_setenv("LC_ALL", "C", true);
    shell = mkfifo(gate, 0600) == 0 ? forkpty(&terminal, NULL, NULL, NULL) : -1;
    if (shell == 0) {
        execlp("bash", "bash", "--norc", "--noediting", "-i", NULL);
        _exit(127);
    }
    return shell < 0;
}

// Hanging up ends the shell, and with it its jobs.
static int end_shell(void **state G_GNUC_UNUSED) {
    close(terminal);
    return waitpid(shell, NULL, 0) != shell;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_runs_calmly_in_the_background_and_reads_again_after_fg),
    };
    return cmocka_run_group_tests(tests, start_shell, end_shell);
}
