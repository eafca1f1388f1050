#include "support/editor.h"

#include <signal.h>
#include <string.h>

enum { POLL_MICROSECONDS = 30000 };

static const char *window;

const char *editor_new_project(const char *template) {
    const char *folder = format("%s/game", scratch_folder());
    assert_succeeds(lathe("new", folder, "--template", template));
    return folder;
}

static void wait_a_little(gint64 deadline, const char *wanted, const char *found) {
    if (g_get_monotonic_time() > deadline) {
        fail_msg("waited in vain for '%s'; there is only:\n%s", wanted, found);
    }
    g_usleep(POLL_MICROSECONDS);
}

static const char *title(void) {
    return run_program(WORDS("xdotool", "getwindowname", window), true).out;
}

void editor_wait_for_title(const char *part) {
    for (gint64 deadline = child_deadline(); !strstr(title(), part);) {
        wait_a_little(deadline, part, title());
    }
}

void editor_wait_for_dirty(bool is_dirty) {
    for (gint64 deadline = child_deadline(); g_str_has_prefix(title(), "•") != is_dirty;) {
        wait_a_little(deadline, is_dirty ? "an unsaved mark" : "no unsaved mark", title());
    }
}

// A key may be dropped in the frame that removes the widget with the focus, so it is pressed again.
void editor_save(void) {
    editor_wait_for_dirty(true);
    gint64 deadline = child_deadline();
    do {
        editor_keys("ctrl+s");
        wait_a_little(deadline, "a save", title());
    } while (g_str_has_prefix(title(), "•"));
}

void editor_wait_for_file(const char *path, const char *part, int occurrences) {
    for (gint64 deadline = child_deadline();;) {
        g_autofree char *text = NULL;
        if (g_file_get_contents(path, &text, NULL, NULL) &&
            count_occurrences(text, part) == occurrences) {
            return;
        }
        wait_a_little(deadline, part, text ? text : "no file");
    }
}

void editor_wait_for_build(void) {
    child_wait_for("the build has ended");
}

void editor_focus(void) {
    xdotool("mousemove", "900", "28", "windowfocus", "--sync", window);
}

void editor_start(const char *folder, const char *wanted_title) {
    g_setenv("XDG_CONFIG_HOME", scratch_folder(), TRUE);
    g_setenv("GTK_A11Y", "none", TRUE);
    g_setenv("GSETTINGS_BACKEND", "memory", TRUE);
    g_setenv("G_MESSAGES_DEBUG", "lathe", TRUE);
    g_setenv("LC_ALL", "C.UTF-8", TRUE);
    child_start(true, "edit", folder);
    const char *const *search = WORDS("xdotool", "search", "--onlyvisible", "--name", "Lathe$");
    Run found = {0};
    for (gint64 deadline = child_deadline(); (found = run_program(search, true)).status;) {
        wait_a_little(deadline, "the editor's window", found.err);
    }
    window = format("%.*s", (int)strcspn(found.out, "\n"), found.out);
    editor_focus();
    editor_wait_for_title(wanted_title);
}

static void assert_no_complaints(Run run) {
    assert_lacks(run.out, "-WARNING");
    assert_lacks(run.out, "-CRITICAL");
}

void editor_wait_end(void) {
    assert_no_complaints(assert_succeeds(child_wait()));
}

void editor_quit(void) {
    editor_keys("ctrl+q");
    editor_wait_end();
}

void editor_kill(void) {
    child_signal(SIGKILL);
    assert_no_complaints(child_wait());
}

void editor_click(int x, int y) {
    xdotool("mousemove", format("%d", x), format("%d", y), "click", "1");
}
