#include "support/editor.h"

#include <signal.h>
#include <stdlib.h>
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

void editor_save(void) {
    editor_wait_for_dirty(true);
    editor_keys("ctrl+s");
    editor_wait_for_dirty(false);
}

void editor_focus(void) {
    xdotool("mousemove", "--window", window, "1", "1", "windowfocus", "--sync", window);
}

// Each line is a widget's place, and then the names of all from its window down to it.
static char *list_widgets(void) {
    char *text = NULL;
    child_signal(SIGUSR1);
    child_wait_for("the widgets are listed");
    assert_true(g_file_get_contents(g_getenv("LATHE_WIDGET_LIST"), &text, NULL, NULL));
    return text;
}

ScreenBox editor_find(const char *path) {
    g_auto(GStrv) names = g_strsplit(path, " > ", 0);
    g_autofree char *joined = g_strjoinv("\t*\t", names),
                    *pattern = g_strconcat("*\t", joined, "\t*", NULL);
    for (gint64 deadline = child_deadline();;) {
        g_autofree char *list = list_widgets();
        g_auto(GStrv) lines = g_strsplit(list, "\n", 0);
        for (char **line = lines; *line; line++) {
            if (g_pattern_match_simple(pattern, *line)) {
                char *at = *line;
                int x = (int)strtol(at, &at, 10), y = (int)strtol(at, &at, 10);
                int width = (int)strtol(at, &at, 10), height = (int)strtol(at, &at, 10);
                return (ScreenBox){x, y, width, height};
            }
        }
        wait_a_little(deadline, path, format("what %s lists", g_getenv("LATHE_WIDGET_LIST")));
    }
}

void editor_point_at(const char *path, int x, int y) {
    ScreenBox box = editor_find(path);
    xdotool("mousemove", format("%d", box.x + box.width / 2 + x),
            format("%d", box.y + box.height / 2 + y));
}

void editor_click(const char *path, int x, int y) {
    editor_point_at(path, x, y);
    xdotool("click", "1");
}

void editor_wait_for_build(void) {
    editor_find("Build Scripts* > GtkImage"); // A spinner stands there during a build.
}

void editor_start(const char *folder, const char *wanted_title) {
    g_setenv("XDG_CONFIG_HOME", scratch_folder(), TRUE);
    g_setenv("GTK_A11Y", "test", TRUE);
    g_setenv("LATHE_WIDGET_LIST", format("%s/widgets", scratch_folder()), TRUE);
    g_setenv("GSETTINGS_BACKEND", "memory", TRUE);

    g_setenv("LC_ALL", "C.UTF-8", TRUE);
    const char *options = g_getenv("ASAN_OPTIONS");
    child_start_words(
        WORDS("/usr/bin/env", format("LD_PRELOAD=%s", WIDGET_LIST_LIBRARY),
              format("ASAN_OPTIONS=%s:verify_asan_link_order=0", options ? options : ""),
              lathe_path(), "edit", folder),
        true);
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
