// Keep in Scene.
#include "editor/ui/play/play_parts.h"

#include "editor/model/document/inspection.h"
#include "editor/ui/widgets/dialog.h"
#include "editor/ui/widgets/widgets.h"

static void keep(EditorState *editor, const LiveChanges *changes, Problems *problems) {
    OpenScene *scene = editor_open(editor, changes->file);
    g_autofree char *names = scene ? playtest_keep(scene, changes, problems) : NULL;
    if (names) {
        editor_reveal(editor, changes->node, NULL);
        editor_toast(editor, "%s%s",
                     *names                  ? "Kept "
                     : changes->fields.count ? "Nothing was kept"
                                             : "The scene has these values already",
                     names);
    }
}

static void on_answer(Dialog *dialog, void *editor, Problems *problems) {
    keep(editor, dialog_kept(dialog, "changes"), problems);
}

static void on_toggled(GtkCheckButton *box, LiveChange *change) {
    change->is_kept = gtk_check_button_get_active(box);
}

static void changes_free(void *changes) {
    live_changes_free(changes);
    g_free(changes);
}

void play_keep(EditorState *editor, GtkWidget *widget, LiveChanges *changes) {
    if (changes->fields.count < 2) {
        Problems problems = {0};
        VEC_EACH (changes->fields, change) {
            change->is_kept = true;
        }
        keep(editor, changes, &problems);
        editor_report(editor, &problems);
        return;
    }
    LiveChanges *own = g_memdup2(changes, sizeof *changes);
    *changes = (LiveChanges){0};
    Dialog *dialog = dialog_new(GTK_WIDGET(gtk_widget_get_root(widget)), "Keep in Scene",
                                "These differ from the scene's values.", editor);
    g_object_set_data_full(G_OBJECT(dialog), "changes", own, changes_free);
    GtkWidget *list = column_of(2, NULL);
    VEC_EACH (own->fields, change) {
        const Type *type = NULL;
        g_autofree char *text = value_text(live_change_field(change, &type)->info, &change->value);
        GtkWidget *box = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", change->name, "active",
                                      change->is_kept, "hexpand", TRUE, NULL);
        GtkWidget *value = plain_label(text, "dim-label");
        gtk_label_set_max_width_chars(GTK_LABEL(value), 30);
        g_signal_connect(box, "toggled", G_CALLBACK(on_toggled), change);
        gtk_box_append(GTK_BOX(list), row_of(12, box, value, NULL));
    }
    dialog_add(dialog, NULL,
               g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                            GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                            "max-content-height", 360, "can-focus", FALSE, NULL));
    dialog_finish(dialog, "_Keep", on_answer);
}
