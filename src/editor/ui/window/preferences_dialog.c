// The user's own choice of code editor.
#include "editor/ui/widgets/dialog.h"
#include "editor/ui/widgets/widgets.h"
#include "editor/ui/window/window_parts.h"

#include <string.h>

static gboolean fill_in(const GMatchInfo *match, GString *out, void *user) {
    const Place *place = user;
    g_autofree char *name = g_match_info_fetch(match, 1);
    *name == 'f'
        ? (void)g_string_append(out, place->file)
        : g_string_append_printf(out, "%d", MAX(*name == 'l' ? place->line : place->column, 1));
    return FALSE;
}

// The command is parted into words first, so that a path stays one word whatever it holds.
bool window_open_elsewhere(EditorWindow *window, Place place) {
    g_autofree char *command = g_key_file_get_string(preferences(), "code", "editor", NULL);
    g_auto(GStrv) words = NULL;
    if (!command || !g_shell_parse_argv(command, NULL, &words, NULL)) {
        return false;
    }
    g_autoptr(GRegex) names = g_regex_new("\\{(file|line|column)\\}", G_REGEX_RAW, 0, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **word = words; *word; word++) {
        g_autofree char *filled =
            g_regex_replace_eval(names, *word, -1, 0, 0, fill_in, &place, NULL);
        g_strv_builder_add(builder, filled);
    }
    g_strv_builder_add_many(builder, strstr(command, "{file}") ? NULL : place.file, NULL);
    g_auto(GStrv) line = g_strv_builder_end(builder);
    g_autoptr(GError) error = NULL;
    if (!g_spawn_async(editor_project(window->editor)->folder, line, NULL, G_SPAWN_SEARCH_PATH,
                       NULL, NULL, NULL, &error)) {
        editor_toast(window->editor, "%s; mend the command under File › Preferences",
                     error->message);
    }
    return !error;
}

static void apply(Dialog *dialog, void *user G_GNUC_UNUSED, Problems *problems) {
    g_autofree char *command =
        g_strstrip(g_strdup(gtk_editable_get_text(dialog_kept(dialog, "command"))));
    if (*command && !g_shell_parse_argv(command, NULL, NULL, NULL)) {
        problems_error(problems, (Place){0}, "a quote is not closed; close it");
        return;
    }
    g_key_file_set_string(preferences(), "code", "editor", command);
    preferences_save();
}

void window_show_preferences(EditorWindow *window) {
    g_autofree char *command = g_key_file_get_string(preferences(), "code", "editor", NULL);
    Dialog *dialog = dialog_new(GTK_WIDGET(window), "Preferences",
                                "To open code in an editor of your own, give its command. It may "
                                "hold {file}, {line} and {column}. Leave it empty for Lathe's.",
                                window);
    GtkEditable *entry = dialog_add_entry(dialog, "Editor", command ? command : "");
    gtk_entry_set_placeholder_text(GTK_ENTRY(entry), "code --goto {file}:{line}:{column}");
    dialog_keep(dialog, "command", entry);
    dialog_finish(dialog, "_Apply", apply);
}
