// lathe-editor [DIR [FILE...]]
#include "editor/ui/window/window_parts.h"
#include "tools/project/files.h"

#include <gtksourceview/gtksource.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static const char style[] =
    ".side-tabs button { min-height: 22px; min-width: 0; padding: 2px 10px; }"
    ".side-tabs, .panel-bar { padding: 4px; }"
    ".panel-bar entry, .panel-bar button { min-height: 26px; }"
    ".panel-bar button.image-button { min-width: 26px; padding: 0; }"
    ".compact { background: none; }"
    ".compact > row { padding: 0 4px; min-height: 24px; }"
    ".compact > row button { min-width: 20px; min-height: 20px; padding: 0; }"
    ".compact > row entry { min-height: 22px; }"
    ".compact > row:selected { background: alpha(@accent_bg_color, 0.45); }"
    ".compact > row .eye { opacity: 0; }"
    ".compact > row:hover .eye, .compact > row .eye.shut { opacity: 0.8; }"
    ".drop-before { box-shadow: inset 0 2px @accent_color; }"
    ".drop-after { box-shadow: inset 0 -2px @accent_color; }"
    ".drop-into { box-shadow: inset 0 0 0 1px @accent_color; }"
    ".section { font-size: 0.85em; font-weight: bold; opacity: 0.6; margin: 8px 8px 2px; }"
    ".hint { opacity: 0.55; margin: 12px; }"
    ".palette-item { padding: 4px 0; font-weight: normal; }"
    ".palette-item:checked { background: alpha(@accent_bg_color, 0.45); }"
    ".status-bar { padding: 3px 10px; font-size: 0.9em; }"
    ".solid-csd GtkSourceAssistant, .solid-csd GtkSourceAssistant > contents,"
    ".solid-csd popover > contents { box-shadow: none; margin: 0; }" // It is black without a
                                                                     // compositor.
    ".code-tip { background: @popover_bg_color; color: @popover_fg_color; padding: 6px 10px;"
    "  border-radius: 6px; box-shadow: 0 0 0 1px alpha(grey, 0.4), 0 2px 6px alpha(black, 0.3); }"
    "toast { margin-bottom: 72px; }" // Above the bottom panel's tabs.
    ".chip { min-height: 22px; padding: 0 8px; font-weight: normal; }"
    ".osd.fault { color: #ff9a8c; }"
    ".scrim { background: alpha(black, 0.5); }"
    ".question { background: @dialog_bg_color; border-radius: 12px; padding: 20px;"
    "  box-shadow: 0 2px 16px alpha(black, 0.5), 0 0 0 1px alpha(white, 0.08); }";

static GPtrArray *files_to_open; // Interned absolute paths.

// Each is looked for from the current folder, and then from the project's.
static void find_files(const char *folder, char **names, Problems *problems) {
    g_autofree char *project = g_canonicalize_filename(folder, NULL);
    for (; *names; names++) {
        g_autofree char *path =
            g_canonicalize_filename(*names, access(*names, F_OK) == 0 ? NULL : project);
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            problems_error(problems, (Place){0}, "there is no file %s; check its path", *names);
        }
        g_ptr_array_add(files_to_open, (char *)text_intern(path));
    }
}

static void on_activate(GtkApplication *application, EditorState *editor) {
    g_autoptr(GtkCssProvider) css = gtk_css_provider_new();
    gtk_css_provider_load_from_data(css, style, -1);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(css),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    g_autofree char *icons = files_installed("share/icons");
    gtk_icon_theme_add_search_path(gtk_icon_theme_get_for_display(gdk_display_get_default()),
                                   icons);
    gtk_window_set_default_icon_name("lathe");
    gtk_source_init();
    EditorWindow *window = editor_window_new(application, editor);
    for (guint i = 0; i < files_to_open->len; i++) {
        window_open(window, files_to_open->pdata[i]);
    }
    gtk_window_present(GTK_WINDOW(window));
    window_focus_front(window);
}

int main(int count, char **words) {
    if (count > 1 && words[1][0] == '-' && access(words[1], F_OK) != 0) {
        bool wants_help = g_str_equal(words[1], "--help") || g_str_equal(words[1], "-h");
        fputs("Usage: lathe-editor [DIR [FILE...]]\n", wants_help ? stdout : stderr);
        return wants_help ? 0 : 2;
    }
    signal(SIGPIPE, SIG_IGN); // A child may end while it is being written to.
    Problems problems = {0};
    if (count > 1 && access(lt_intern("%s/lathe.toml", words[1]), F_OK) != 0) {
        project_open(words[1], &problems); // Which says so.
    }
    files_to_open = g_ptr_array_new();
    if (count > 2) {
        find_files(words[1], words + 2, &problems);
    }
    if (problems.errors) {
        problems_report(&problems);
        return 1;
    }
    problems_free(&problems);
    g_set_prgname("lathe-editor");
    g_set_application_name("Lathe");
    if (!gtk_init_check()) {
        lt_log(LT_LOG_ERROR, "the editor needs a display; set DISPLAY or WAYLAND_DISPLAY");
        return 1;
    }
    EditorState *editor = count > 1 ? editor_state_for_folder(words[1], &problems) : NULL;
    if (problems_report(&problems)) {
        return 1;
    }
    AdwApplication *application = adw_application_new(NULL, G_APPLICATION_NON_UNIQUE);
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), editor);
    int status = g_application_run(G_APPLICATION(application), 0, NULL);
    g_object_unref(application);

    // The type table belongs to the process, so another project gets a fresh one.
    if (editor_window_wants_start_page()) {
        g_autofree char *program = files_installed("bin/lathe-editor");
        execl(program, program, NULL);
        lt_log(LT_LOG_ERROR, "%s cannot be started again; run `lathe edit`", program);
        return 1;
    }
    return status;
}
