#include "runtime/nodes/ui/text_editing.h"

#include "runtime/draw/text/line_breaks.h"
#include "runtime/world/input/frame.h"

#include <string.h>

static bool is_within_character(const char *text, int at) {
    const char *rest = text + at;
    return at > 0 && *rest && ((*rest & 0xc0) == 0x80 || character_extends(text_next_char(&rest)));
}

static int mended(const char *text, int at) {
    at = at < 0 || at > (int)strlen(text) ? (int)strlen(text) : at;
    while (is_within_character(text, at)) {
        at--;
    }
    return at;
}

void editing_mend(LtTextBox *box) {
    box->value[sizeof box->value - 1] = '\0';
    box->caret_ = mended(box->value, box->caret_);
    box->anchor_ = mended(box->value, box->anchor_);
}

int editing_next(const char *text, int at, int way) {
    if (way < 0 ? at == 0 : !text[at]) {
        return at;
    }
    for (at += way; is_within_character(text, at); at += way) {
    }
    return at;
}

static int next_word(const char *text, int at, int way) {
    for (int spaces = 1; spaces >= 0; spaces--) {
        while ((way < 0 ? at > 0 : text[at]) && (text[at - (way < 0)] == ' ') == spaces) {
            at = editing_next(text, at, way);
        }
    }
    return at;
}

static int start_of(const LtTextBox *box) {
    return box->caret_ < box->anchor_ ? box->caret_ : box->anchor_;
}

static int end_of(const LtTextBox *box) {
    return box->caret_ + box->anchor_ - start_of(box);
}

static void erase_selection(LtTextBox *box) {
    int start = start_of(box), end = end_of(box), length = (int)strlen(box->value);
    memmove(box->value + start, box->value + end, (size_t)(length - end));
    memset(box->value + length - (end - start), 0, (size_t)(end - start));
    box->caret_ = box->anchor_ = start;
}

static int characters_in(const char *text) {
    int count = 0;
    for (int at = 0; text[at]; at = editing_next(text, at, 1)) {
        count++;
    }
    return count;
}

void editing_type(LtTextBox *box, const char *text, size_t size) {
    erase_selection(box);
    size_t length = strlen(box->value), at = (size_t)box->caret_;
    if (length + size >= sizeof box->value) {
        return;
    }
    memmove(box->value + at + size, box->value + at, length - at + 1);
    memcpy(box->value + at, text, size);
    box->caret_ += (int)size;
    if (box->max_length > 0 && characters_in(box->value) > box->max_length) {
        erase_selection(box);
    }
    box->anchor_ = box->caret_;
}

static int moved(const LtTextBox *box, int move) {
    int way = move == EDIT_LEFT || move == EDIT_WORD_LEFT || move == EDIT_HOME ? -1 : 1;
    return move <= EDIT_RIGHT                        ? editing_next(box->value, box->caret_, way)
           : move <= EDIT_WORD_RIGHT && !box->secret ? next_word(box->value, box->caret_, way)
           : way < 0                                 ? 0
                                                     : (int)strlen(box->value);
}

void editing_take_key(LtTextBox *box, int key) {
    bool has_selection = box->caret_ != box->anchor_;
    if (key == EDIT_SELECT_ALL) {
        box->anchor_ = 0;
        box->caret_ = (int)strlen(box->value);
    } else if ((key == EDIT_COPY || key == EDIT_CUT) && has_selection && !box->secret) {
        lt_clipboard_set(
            lt_format("%.*s", end_of(box) - start_of(box), box->value + start_of(box)));
        if (key == EDIT_CUT) {
            erase_selection(box);
        }
    } else if (key >= EDIT_LEFT + EDIT_DELETING) {
        box->caret_ = has_selection ? box->caret_ : moved(box, key - EDIT_DELETING);
        erase_selection(box);
    } else if (key >= EDIT_LEFT + EDIT_SELECTING) {
        box->caret_ = moved(box, key - EDIT_SELECTING);
    } else if (key >= EDIT_LEFT) {
        box->caret_ = box->anchor_ = has_selection && key == EDIT_LEFT    ? start_of(box)
                                     : has_selection && key == EDIT_RIGHT ? end_of(box)
                                                                          : moved(box, key);
    }
}
