#include "tools/console/line_editor.h"

#include <string.h>

enum { MOST_REMEMBERED = 500, LONGEST_TYPED = 4000 };

// Another game of this project may have added to the file.
static void read_history(LineEditor *editor) {
    g_autofree char *text = NULL;
    if (g_file_get_contents(editor->history_path, &text, NULL, NULL)) {
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        g_ptr_array_set_size(editor->history, 0);
        for (char **line = lines; *line; line++) {
            if (**line) {
                g_ptr_array_add(editor->history, g_strdup(*line));
            }
        }
    }
    editor->recalled = editor->history->len;
}

void line_editor_open(LineEditor *editor, const char *history_path) {
    *editor = (LineEditor){.text = g_string_new(NULL),
                           .history_path = g_strdup(history_path),
                           .history = g_ptr_array_new_with_free_func(g_free)};
    read_history(editor);
}

void line_editor_close(LineEditor *editor) {
    g_string_free(editor->text, TRUE);
    g_ptr_array_unref(editor->history);
    g_free(editor->history_path);
    g_free(editor->draft);
}

void line_editor_insert(LineEditor *editor, const char *text) {
    g_autofree char *clean = g_strdelimit(g_utf8_make_valid(text, -1), "\r\n\t", ' ');
    size_t length = text_fit(clean, LONGEST_TYPED - editor->text->len);
    g_string_insert_len(editor->text, (gssize)editor->cursor, clean, (gssize)length);
    editor->cursor += length;
}

static void erase(LineEditor *editor, size_t to) {
    size_t start = MIN(editor->cursor, to);
    g_string_erase(editor->text, (gssize)start, (gssize)(MAX(editor->cursor, to) - start));
    editor->cursor = start;
}

void line_editor_replace(LineEditor *editor, size_t start, const char *text) {
    erase(editor, start);
    line_editor_insert(editor, text);
}

// The character after a place, or before it; 0 at an end.
static gunichar beside(const LineEditor *editor, size_t at, int direction) {
    const char *here = editor->text->str + at;
    return direction > 0 ? g_utf8_get_char(here) : at ? g_utf8_get_char(g_utf8_prev_char(here)) : 0;
}

// An accent goes with its letter.
static size_t past_character(const LineEditor *editor, size_t at, int direction) {
    while (beside(editor, at, direction)) {
        at = (size_t)(g_utf8_offset_to_pointer(editor->text->str + at, direction) -
                      editor->text->str);
        if (!g_unichar_ismark(beside(editor, at, 1))) {
            break;
        }
    }
    return at;
}

static size_t past(const LineEditor *editor, int direction, bool whole_word) {
    size_t at = editor->cursor;
    for (int in_word = 0; whole_word && in_word < 2; in_word++) {
        while (beside(editor, at, direction) &&
               g_unichar_isalnum(beside(editor, at, direction)) == in_word) {
            at = past_character(editor, at, direction);
        }
    }
    return whole_word ? at : past_character(editor, at, direction);
}

static void recall(LineEditor *editor, int direction) {
    guint newest = editor->history->len;
    if (editor->recalled == (direction < 0 ? 0 : newest)) {
        return;
    }
    if (editor->recalled == newest) {
        g_free(editor->draft);
        editor->draft = g_strdup(editor->text->str);
    }
    editor->recalled += direction;
    editor->cursor = editor->text->len;
    line_editor_replace(editor, 0,
                        editor->recalled == newest ? editor->draft
                                                   : editor->history->pdata[editor->recalled]);
}

void line_editor_press(LineEditor *editor, const UiEvent *key) {
    int32_t shortcut = key->ctrl ? key->symbol : 0;
    if (key->control == CONTROL_LEFT || key->control == CONTROL_RIGHT) {
        editor->cursor = past(editor, key->control == CONTROL_LEFT ? -1 : 1, key->ctrl);
    } else if (key->control == CONTROL_UP || key->control == CONTROL_DOWN) {
        recall(editor, key->control == CONTROL_UP ? -1 : 1);
    } else if (key->control == CONTROL_BACKSPACE || shortcut == 'w') {
        erase(editor, past(editor, -1, key->ctrl));
    } else if (key->control == CONTROL_DELETE) {
        erase(editor, past(editor, 1, key->ctrl));
    } else if (key->control == CONTROL_HOME || shortcut == 'a') {
        editor->cursor = 0;
    } else if (key->control == CONTROL_END || shortcut == 'e') {
        editor->cursor = editor->text->len;
    } else if (shortcut == 'u' || shortcut == 'k') {
        erase(editor, shortcut == 'u' ? 0 : editor->text->len);
    }
}

// A history that cannot be saved is not worth an error.
static void remember(LineEditor *editor, const char *line) {
    read_history(editor);
    GPtrArray *history = editor->history;
    if (!history->len || strcmp(history->pdata[history->len - 1], line) != 0) {
        g_ptr_array_add(history, g_strdup(line));
    }
    g_ptr_array_remove_range(history, 0, history->len - MIN(history->len, MOST_REMEMBERED));
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < history->len; i++) {
        g_string_append_printf(all, "%s\n", (char *)history->pdata[i]);
    }
    g_file_set_contents_full(editor->history_path, all->str, -1, G_FILE_SET_CONTENTS_CONSISTENT,
                             0666, NULL);
}

char *line_editor_accept(LineEditor *editor) {
    char *line = g_strstrip(g_strdup(editor->text->str));
    if (*line) {
        remember(editor, line);
    }
    g_string_truncate(editor->text, 0);
    editor->cursor = 0;
    editor->recalled = editor->history->len;
    return line;
}
