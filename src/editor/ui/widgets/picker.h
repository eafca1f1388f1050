// A list with a search box, for a dialog. The arrow keys choose while the user types.
#pragma once

#include "editor/ui/widgets/dialog.h"

G_DECLARE_FINAL_TYPE(Picker, picker, LATHE, PICKER, GtkBox)

typedef void PickerFill(Picker *picker, const char *query, void *user);

Picker *picker_new(Dialog *dialog, const char *placeholder, PickerFill *fill, void *user);
void picker_fill_again(Picker *self);

// For the fill function. `group` is a heading, and `value` must outlive the picker.
void picker_add(Picker *self, const char *group, GtkWidget *icon, const char *name,
                const char *detail, const char *value);

// What is chosen, or NULL after adding an error. `group` is optional.
const char *picker_value(Picker *self, const char **group, Problems *problems);
