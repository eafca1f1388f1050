#include "support/previews.h"

Project *preview_project;
Preview *preview;
Sheet *sheet;
const char *preview_output;
bool preview_has_built;

static void on_output(void *user G_GNUC_UNUSED, const char *line) {
    preview_output = format("%s%s\n", preview_output, line);
}

static void on_built(void *user G_GNUC_UNUSED, bool ok) {
    preview_has_built = ok;
}

static void on_types(void *user G_GNUC_UNUSED) {
    if (sheet) {
        sheet_read_again(sheet);
    }
}

static void ignore(void *user G_GNUC_UNUSED) {
}

static void on_changed(void *user G_GNUC_UNUSED, Sheet *changed, SheetChange changes) {
    if (changes & (SHEET_VALUES | SHEET_TREE)) {
        preview_show(preview, changed);
    }
}

void previews_settle(void) {
    while (!preview_is_idle(preview)) {
        g_main_context_iteration(NULL, TRUE);
    }
}

void previews_open(const char *folder, const char *path) {
    preview_output = "";
    preview_project = project_open(folder, &sheets_problems);
    preview = preview_new(preview_project, (PreviewListener){on_output, on_built, on_types, ignore,
                                                             ignore, ignore, NULL});
    previews_settle();
    assert_lacks(preview_output, "error");
    assert_true(preview_has_built);
    sheet = sheet_open(preview_project, path, false, &sheets_problems);
    sheet_listen(sheet, (SheetListener){.changed = on_changed});
    preview_show(preview, sheet);
    preview_look(preview, (View){{0, 0}, 1}, lt_vec2(400, 300));
    previews_settle();
}

int previews_close(void **state G_GNUC_UNUSED) {
    g_clear_pointer(&preview, preview_free);
    g_clear_pointer(&sheet, sheet_free);
    g_clear_pointer(&preview_project, project_free);
    problems_free(&sheets_problems);
    return 0;
}
