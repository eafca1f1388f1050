#include "editor/ui/window/settings_dialog.h"

#include "editor/ui/editor_files.h"

void settings_dialog_apply(Dialog *dialog, FilePlan *plan, const char *what, Problems *problems) {
    if (!problems->errors) {
        editor_apply_plan(dialog_kept(dialog, "editor"), plan, lt_intern("Set %s", what), NULL,
                          problems);
    }
    dialog_show_error(dialog, problems);
    file_plan_free(plan);
    problems_free(problems);
}
