#include "tools/console/overlay.h"

#include "tools/console/scrollback.h"
#include "tools/project/files.h"

#include <string.h>

enum { NOTICE_SECONDS = 3, ROWS_PER_NOTCH = 3, MOST_LISTED = 60 };

Overlay *overlay_new(Console *console) {
    Overlay *overlay = g_new0(Overlay, 1);
    overlay->console = console;
    g_autofree char *history = files_private(console->live->project->folder, "history");
    line_editor_open(&overlay->editor, history);
    return overlay;
}

void overlay_free(Overlay *overlay) {
    line_editor_close(&overlay->editor);
    g_free(overlay->notice);
    g_free(overlay);
}

void overlay_set_open(Overlay *overlay, bool open) {
    overlay->is_open = open;
    overlay->scroll = 0;
}

void overlay_notify(Overlay *overlay, const char *text, bool is_error) {
    g_free(overlay->notice);
    overlay->notice = g_strdup(text);
    overlay->notice_is_error = is_error;
    overlay->notice_end = g_get_monotonic_time() + (gint64)NOTICE_SECONDS * G_USEC_PER_SEC;
}

static void list_choices(const GPtrArray *choices) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(choices->len, MOST_LISTED); i++) {
        g_string_append_printf(list, "%s  ", (char *)choices->pdata[i]);
    }
    g_string_append(list, choices->len > MOST_LISTED ? "…" : "");
    static Line newest;
    if (!scrollback_get(0, &newest) || strcmp(newest.text, list->str) != 0) {
        scrollback_add(LINE_NOTE, list->str);
    }
}

static void complete(Overlay *overlay) {
    LineEditor *editor = &overlay->editor;
    g_autofree char *before = g_strndup(editor->text->str, editor->cursor);
    size_t start = 0;
    g_autoptr(GPtrArray) choices = console_complete(overlay->console, before, &start);
    if (!choices->len) {
        return;
    }
    const char *first = choices->pdata[0], *last = choices->pdata[choices->len - 1];
    size_t shared = 0;
    while (first[shared] && first[shared] == last[shared]) {
        shared++;
    }
    g_autofree char *common = g_strndup(first, text_fit(first, shared));
    if (strlen(common) >= editor->cursor - start) {
        line_editor_replace(editor, start, common);
    }
    Command command;
    if (choices->len > 1) {
        list_choices(choices);
    } else if (start == 0 && command_find(overlay->console, common, &command) && *command.usage) {
        line_editor_insert(editor, " ");
    } else if (start >= 2 && before[start - 2] == '(' && strchr("\"'", before[start - 1]) &&
               editor->cursor == editor->text->len) {
        line_editor_insert(editor, (char[]){before[start - 1], ')', '\0'});
    }
}

// Ends a long `step` or `exec`, or else drops the line.
static void interrupt(Overlay *overlay) {
    LineEditor *editor = &overlay->editor;
    const Job *job = overlay->console->job;
    if (job && !job->awaits_build) {
        console_fail(overlay->console, "stopped by Ctrl+C");
    } else {
        editor->cursor = editor->text->len;
        line_editor_replace(editor, 0, "");
    }
}

static void press(Overlay *overlay, const UiEvent *key) {
    Control control = key->control;
    if (control == CONTROL_ENTER || control == CONTROL_KEYPAD_ENTER) {
        g_autofree char *line = line_editor_accept(&overlay->editor);
        if (*line) {
            console_submit(overlay->console, line, FROM_OVERLAY);
        }
        overlay->scroll = 0;
    } else if (control == CONTROL_TAB) {
        complete(overlay);
    } else if (control == CONTROL_PAGE_UP || control == CONTROL_PAGE_DOWN) {
        overlay->scroll += (control == CONTROL_PAGE_UP ? 1 : -1) * MAX(overlay->page - 1, 1);
    } else if ((key->ctrl && key->symbol == 'v') || (key->shift && control == CONTROL_INSERT)) {
        g_autofree char *pasted = platform_clipboard();
        line_editor_insert(&overlay->editor, g_strchomp(pasted));
    } else if (key->ctrl && key->symbol == 'c') {
        interrupt(overlay);
    } else {
        line_editor_press(&overlay->editor, key);
    }
}

// The key left of 1 opens the console on every layout. Where a line may need what it types, as ^ on
// a German keyboard or \ on an Italian one, it does not close it.
static bool toggles(const Overlay *overlay, const UiEvent *key) {
    bool is_needed = key->symbol > 0xffff || (key->symbol < 0x80 && key->symbol != '`');
    if (key->control == CONTROL_BACKTICK) {
        return !key->shift && !key->alt && !(overlay->is_open && is_needed);
    }
    return key->control == CONTROL_F1 || (key->control == CONTROL_ESCAPE && overlay->is_open);
}

static bool take_key(Overlay *overlay, const UiEvent *key) {
    Console *console = overlay->console;
    bool is_opening_key = key->repeat && overlay->swallows_text && key->control == CONTROL_BACKTICK;
    bool is_toggle = is_opening_key || toggles(overlay, key);
    overlay->swallows_text = is_toggle && key->control == CONTROL_BACKTICK;
    if (is_toggle) {
        overlay_set_open(overlay, overlay->is_open ^ !key->repeat);
        g_clear_pointer(&console->placing, g_free);
        platform_forget_accent();
    } else if (overlay->is_open) {
        press(overlay, key);
        return key->control != CONTROL_F3;
    } else if (console->placing && key->control == CONTROL_ESCAPE) {
        g_clear_pointer(&console->placing, g_free);
    } else if (!console->bindings[key->control]) {
        return false;
    } else if (!key->repeat) {
        console_submit(console, console->bindings[key->control], FROM_KEY);
    }
    return true;
}

static bool take_click(Overlay *overlay, const UiEvent *click) {
    Console *console = overlay->console;
    g_autofree char *line = g_steal_pointer(&console->placing);
    if (line && click->control == CONTROL_MOUSE) {
        Job *job = console_submit(console, line, FROM_KEY);
        job->has_spot = true;
        job->spot = click->pointer;
    }
    return line || overlay->is_open;
}

static bool take_text(Overlay *overlay, const char *text) {
    bool swallowed = overlay->swallows_text;
    if (overlay->is_open && !swallowed) {
        line_editor_insert(&overlay->editor, text);
    }
    return overlay->is_open || swallowed;
}

bool overlay_take_event(Overlay *overlay, const UiEvent *event) {
    switch (event->kind) {
    case UI_KEY:
        return take_key(overlay, event);
    case UI_CLICK:
        return take_click(overlay, event);
    case UI_TEXT:
        return take_text(overlay, event->text);
    case UI_WHEEL:
        overlay->wheel += event->wheel * ROWS_PER_NOTCH;
        overlay->scroll += (int)overlay->wheel;
        overlay->wheel -= truncf(overlay->wheel);
        break;
    }
    return overlay->is_open;
}
