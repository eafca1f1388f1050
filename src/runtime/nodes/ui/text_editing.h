// Editing a text box's value.
#pragma once

#include <lathe.h>

// Scripts may have written the value. This leaves the caret and the anchor within it.
void editing_mend(LtTextBox *box);

int editing_next(const char *text, int at, int way); // Past one character with its accents.

void editing_type(LtTextBox *box, const char *text, size_t size); // In place of the selection.
void editing_take_key(LtTextBox *box, int key); // An EditKey that stays in the box.
