// The code editor's commands, with their keys and their part of its menu.
#include "editor/ui/code/code_context.h"

#include "editor/model/code/code_lines.h"
#include "editor/ui/editor_files.h"
#include "editor/ui/widgets/dialog.h"
#include "editor/ui/widgets/widgets.h"
#include "tools/project/files.h"
#include "tools/refactor/search.h"

static void ask(CodeContext *context, Question question, LanguageAnswer *on_answer,
                const char *new_name) {
    GtkTextIter at = code_text_cursor(context->text);
    g_autofree char *text = code_text_contents(context->text);
    g_object_set_data_full(G_OBJECT(context->text), "asked-about", g_steal_pointer(&text), g_free);
    code_context_ask(
        context, &at,
        (LanguageRequest){question, .new_name = new_name, .on_answer = on_answer, .user = context});
}

// False after a toast, if there are none. Edits to a text that has changed since would land amiss.
static bool read_edits(const CodeContext *context, GVariant *answer, const char *error,
                       const char *otherwise, TextEdits *edits) {
    g_autofree char *text = code_text_contents(context->text);
    *edits = lsp_read_edits(answer, context->path);
    if (edits->count && edits->items[0].text &&
        !g_str_equal(text, g_object_get_data(G_OBJECT(context->text), "asked-about"))) {
        text_edits_free(edits);
        otherwise = "The text has changed meanwhile; try again";
    }
    if (!edits->count) {
        editor_toast(context->editor, "%s", error ? error : otherwise);
    }
    return edits->count > 0;
}

static void on_definition(void *user, GVariant *answer, const char *error) {
    const CodeContext *context = user;
    TextEdits places;
    if (read_edits(context, answer, error, "Nothing there has a definition", &places)) {
        editor_open_text(context->editor, places.items[0].path,
                         places.items[0].range.start.line + 1,
                         places.items[0].range.start.column + 1);
    }
    text_edits_free(&places);
}

void code_go_to_definition(CodeContext *context) {
    ask(context, ASK_DEFINITION, on_definition, NULL);
}

static char *word_at_cursor(const CodeContext *context) {
    GtkTextIter start = code_text_cursor(context->text), end = start;
    while (gtk_text_iter_get_char(&end) == '_' || g_unichar_isalnum(gtk_text_iter_get_char(&end))) {
        gtk_text_iter_forward_char(&end);
    }
    for (GtkTextIter before = start; gtk_text_iter_backward_char(&before) &&
                                     (gtk_text_iter_get_char(&before) == '_' ||
                                      g_unichar_isalnum(gtk_text_iter_get_char(&before)));) {
        start = before;
    }
    return gtk_text_iter_get_text(&start, &end);
}

static void on_usages(void *user, GVariant *answer, const char *error) {
    const CodeContext *context = user;
    TextEdits places;
    SearchMatches matches = {0};
    if (read_edits(context, answer, error, "Nothing there is used", &places)) {
        VEC_EACH (places, each) {
            vec_push(matches, search_match_at((Place){each->path, each->range.start.line + 1,
                                                      each->range.start.column + 1}));
        }
        g_signal_emit_by_name(
            context->editor, "show-places",
            lt_intern("Used in %u place%s", places.count, places.count == 1 ? "" : "s"), &matches);
    }
    search_matches_free(&matches);
    text_edits_free(&places);
}

static void find_usages(CodeContext *context) {
    ask(context, ASK_USAGES, on_usages, NULL);
}

// From the last to the first, so that the places hold and the cursor stays with its text.
static void edit_buffer(const CodeContext *context, const TextEdits *edits) {
    gtk_text_buffer_begin_user_action(context->buffer);
    for (uint32_t i = edits->count; i--;) {
        GtkTextIter start = code_text_iter_at(context->text, edits->items[i].range.start),
                    end = code_text_iter_at(context->text, edits->items[i].range.end);
        gtk_text_buffer_delete(context->buffer, &start, &end);
        gtk_text_buffer_insert(context->buffer, &start,
                               edits->items[i].text ? edits->items[i].text : "", -1);
    }
    gtk_text_buffer_end_user_action(context->buffer);
}

static bool plan_edits(FilePlan *plan, const Project *project, const TextEdits *edits,
                       const char *path, Problems *problems) {
    const char *charset = NULL;
    g_autoptr(GBytes) before =
        project_relative(project, path) == path ? NULL : files_read(path, SEARCH_MAX_FILE);
    g_autofree char *text = before ? search_decode(before, &charset) : NULL;
    size_t mark = text && g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0, size = 0;
    g_autofree char *body = text ? text_edits_apply(edits, path, text + mark) : NULL;
    g_autofree char *whole = body ? g_strdup_printf("%.*s%s", (int)mark, text, body) : NULL;
    char *bytes = whole ? g_convert(whole, -1, charset, "UTF-8", NULL, &size, NULL) : NULL;
    if (!bytes) {
        problems_error(problems, (Place){0},
                       "that name is also in %s, which is not the project's to change", path);
        return false;
    }
    g_autoptr(GBytes) after = g_bytes_new_take(bytes, size);
    file_plan_write(plan, path, before, after);
    return true;
}

static void on_renamed(void *user, GVariant *answer, const char *error) {
    const CodeContext *context = user;
    EditorState *editor = context->editor;
    TextEdits edits;
    bool ok = read_edits(context, answer, error, "Nothing there can be renamed", &edits);
    Problems problems = {0};
    if (ok && !vec_find(edits, each, each->path != context->path)) {
        edit_buffer(context, &edits);
    } else if (ok && editor_save_all(editor, &problems)) {
        g_auto(FilePlan) plan = {0};
        VEC_EACH (edits, each) {
            ok = ok && ((each > edits.items && each->path == each[-1].path) ||
                        plan_edits(&plan, editor_project(editor), &edits, each->path, &problems));
        }
        if (ok) {
            editor_apply_plan(
                editor, &plan, "Rename",
                lt_intern("Renamed it in %u files, which are saved", plan.writes.count), &problems);
        }
    }
    editor_report(editor, &problems);
    text_edits_free(&edits);
}

static void on_name_given(Dialog *dialog, void *context, Problems *problems G_GNUC_UNUSED) {
    ask(context, ASK_RENAME, on_renamed, gtk_editable_get_text(dialog_kept(dialog, "name")));
}

static void rename_symbol(CodeContext *context) {
    g_autofree char *word = word_at_cursor(context);
    Dialog *dialog = dialog_new(GTK_WIDGET(gtk_widget_get_root(context->view)),
                                lt_intern("Rename %s", word), NULL, context);
    dialog_keep(dialog, "name", dialog_add_entry(dialog, "Name", word));
    dialog_finish(dialog, "_Rename", on_name_given);
}

static void on_formatted(void *user, GVariant *answer, const char *error) {
    TextEdits edits;
    if (read_edits(user, answer, error, "It is in shape already", &edits)) {
        edit_buffer(user, &edits);
    }
    text_edits_free(&edits);
}

// clangd takes a style only from such a file, and its own is not that of Lathe's templates.
static void format(CodeContext *context) {
    static const char style[] =
        "BasedOnStyle: LLVM\nIndentWidth: 4\nColumnLimit: 100\nAllowShortFunctionsOnASingleLine: "
        "None\n"
        "ForEachMacros: [LT_EACH, LT_EACH_IN_GROUP, LT_EACH_CHILD]\nTypenameMacros: [LT_LIST]\n"
        "WhitespaceSensitiveMacros: [LT_SCRIPT, LT_NODE_TYPE]\n";
    g_autofree char *folder = g_strdup(context->path),
                    *own = project_path(editor_project(context->editor), ".clang-format");
    bool has_style = false;
    for (char *slash = NULL; !has_style && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        has_style = g_file_test(lt_intern("%s/.clang-format", folder), G_FILE_TEST_EXISTS);
    }
    if (!has_style && !language_server_absence(editor_language_server(context->editor)) &&
        g_file_set_contents(own, style, -1, NULL)) {
        editor_toast(context->editor, "Made .clang-format, which holds the project's style");
    }
    ask(context, ASK_FORMAT, on_formatted, NULL);
}

static void toggle_comments(CodeContext *context) {
    GtkTextIter start, end;
    bool has_selection = gtk_text_buffer_get_selection_bounds(context->buffer, &start, &end);
    TextPosition cursor = text_position_of(&end);
    if (has_selection && gtk_text_iter_starts_line(&end)) {
        gtk_text_iter_backward_line(&end);
    }
    gtk_text_iter_set_line_offset(&start, 0);
    if (!gtk_text_iter_ends_line(&end)) {
        gtk_text_iter_forward_to_line_end(&end);
    }
    g_autofree char *lines = gtk_text_iter_get_text(&start, &end),
                    *toggled = code_toggle_comments(context->path, lines);
    TextEdit edit = {context->path, {text_position_of(&start), text_position_of(&end)}, toggled};
    edit_buffer(context, &(TextEdits){&edit, 1, 1});
    cursor.column = MAX(cursor.column + (int)strlen(toggled) - (int)strlen(lines), 0);
    end = code_text_iter_at(context->text,
                            has_selection ? (TextPosition){edit.range.end.line, G_MAXINT} : cursor);
    start = has_selection ? code_text_iter_at(context->text, edit.range.start) : end;
    gtk_text_buffer_select_range(context->buffer, &end, &start);
}

void code_add_commands(CodeContext *context) {
    static const struct {
        const char *label, *name, *keys;
        void (*run)(CodeContext *context);
    } commands[] = {
        {"Comment Lines", "comment", "<Control>slash",
         toggle_comments}, // The only one for any language.
        {"Go to Definition", "definition", "F12", code_go_to_definition},
        {"Find Usages", "usages", "<Shift>F12", find_usages},
        {"Rename…", "rename", "F2", rename_symbol},
        {"Format", "format", "<Control><Shift>i", format},
    };
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_autoptr(GMenu) menu = g_menu_new(), section = g_menu_new();
    GtkShortcutController *keys =
        g_object_new(GTK_TYPE_SHORTCUT_CONTROLLER, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    for (size_t i = 0; i < (context->is_c ? COUNT_OF(commands) : 1); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(commands[i].name, NULL);
        const char *name = lt_intern("code.%s", commands[i].name);
        g_signal_connect_swapped(action, "activate", G_CALLBACK(commands[i].run), context);
        g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(action));
        menu_add(section, commands[i].label, name, commands[i].keys);
        gtk_shortcut_controller_add_shortcut(
            keys, gtk_shortcut_new(gtk_shortcut_trigger_parse_string(commands[i].keys),
                                   gtk_named_action_new(name)));
    }
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
    gtk_widget_insert_action_group(GTK_WIDGET(context->text), "code", G_ACTION_GROUP(actions));
    gtk_widget_add_controller(GTK_WIDGET(context->text), GTK_EVENT_CONTROLLER(keys));
    gtk_text_view_set_extra_menu(GTK_TEXT_VIEW(context->text), G_MENU_MODEL(menu));
}
