// Questions that are asked within the window, which waits for the answer.
#pragma once

#include "editor/ui/widgets/widgets.h"
#include "runtime/base/problems.h"

G_DECLARE_FINAL_TYPE(Dialog, dialog, LATHE, DIALOG, GtkBox)

// Gives `content` with room for dialogs above it, for `window` to show.
GtkWidget *dialog_host_new(GtkWidget *window, GtkWidget *content);
bool dialog_is_open(GtkWidget *window);

// The dialog stays, and shows the first error, if the answer adds any.
typedef void DialogAnswer(Dialog *dialog, void *user, Problems *problems);

// Texts are plain, and `body` may be NULL. Escape closes it without an answer.
Dialog *dialog_new(GtkWidget *window, const char *title, const char *body, void *user);
void dialog_add(Dialog *self, const char *label, GtkWidget *widget); // `label` may be NULL.
GtkEditable *dialog_add_entry(Dialog *self, const char *label, const char *text);

// `label` has a mnemonic. Enter chooses the last button. `style` and `answer` may be NULL.
void dialog_add_button(Dialog *self, const char *label, const char *style, DialogAnswer *answer);
void dialog_show(Dialog *self); // After any that are already waiting.
void dialog_accept(Dialog *self);
void dialog_show_error(Dialog *self,
                       const Problems *problems); // The first; or none, if there is none.
void dialog_finish(Dialog *self, const char *label,
                   DialogAnswer *answer); // Adds Cancel and that, and shows it.

// Something for the answer to find, by name.
void dialog_keep(Dialog *self, const char *name, const void *thing);
void *dialog_kept(Dialog *self, const char *name);
