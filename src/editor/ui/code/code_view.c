// One file in the code editor: keeping its text and the disk's in step, and losing neither.
#include "editor/ui/code/code_context.h"
#include "editor/ui/code/code_search.h"
#include "editor/ui/code/text_file.h"
#include "editor/ui/panels.h"
#include "editor/ui/panels/output_problems.h"
#include "runtime/assets/formats.h"
#include "tools/project/folder_watch.h"
#include "tools/project/imports/import_job.h"
#include "tools/project/unsaved.h"
#include "tools/scene/edit/undo_stack.h"

#include <stdlib.h>

enum { COPY_MILLISECONDS = 250, SETTLE_MILLISECONDS = 120 };
enum { ANSWER_TAKE_DISK = 1, ANSWER_KEEP };

G_DECLARE_FINAL_TYPE(CodeView, code_view, LATHE, CODE_VIEW, GtkBox)

struct _CodeView {
    GtkBox parent_instance;
    EditorState *editor;
    const char *path;
    TextFile *file; // NULL if it cannot be shown.
    CodeText *text;
    GtkTextBuffer *buffer;
    FolderWatch *watch; // Of its own, as the file may lie outside the project.
    const char *target; // The file that `path` leads to, through any links.
    GtkWidget *question, *question_text, *take_button, *keep_button;
    GtkWidget *problem, *position;
    guint copier, looker;
    CodeContext *context;
    Problems typed; // What has been found in the text as it was typed.
    bool is_checked, is_loading, has_draft;
    uint32_t serial;
};

G_DEFINE_FINAL_TYPE(CodeView, code_view, GTK_TYPE_BOX)

enum { PROPERTY_TITLE = 1, PROPERTY_DIRTY };

static bool is_dirty(CodeView *self) {
    return self->file && gtk_text_buffer_get_modified(self->buffer);
}

static const char *name_of(const CodeView *self) {
    g_autofree char *name = g_filename_display_basename(self->path);
    return text_intern(name);
}

static void show_status(CodeView *self) {
    GtkTextIter at;
    gtk_text_buffer_get_iter_at_mark(self->buffer, &at, gtk_text_buffer_get_insert(self->buffer));
    int line = gtk_text_iter_get_line(&at);
    g_autofree char *position =
        g_strdup_printf("Line %d, column %d · %s", line + 1, gtk_text_iter_get_line_offset(&at) + 1,
                        text_file_format(self->file));
    gtk_label_set_text(GTK_LABEL(self->position), position);
    bool is_error = false;
    const char *message = code_text_problem_at(self->text, line, &is_error);
    const char *absence =
        self->context->is_c ? language_server_absence(editor_language_server(self->editor)) : NULL;
    gtk_label_set_text(GTK_LABEL(self->problem), message ? message : absence ? absence : "");
    gtk_widget_set_tooltip_text(self->problem, message);
    gtk_widget_set_css_classes(self->problem, (const char *[]){"caption",
                                                               !message   ? "dim-label"
                                                               : is_error ? "error"
                                                                          : "warning",
                                                               NULL});
}

static void show_problems(CodeView *self) {
    SCOPED_VEC typeof(self->typed.list) all = {0};
    if (!self->is_checked || !is_dirty(self)) { // The build's are about the saved text.
        vec_push_all(all, output_problems(self->editor)->list);
    }
    vec_push_all(all, self->typed.list);
    code_text_mark(self->text, self->path, &(Problems){.list = all});
    show_status(self);
}

static void on_diagnosed(CodeView *self, const char *path, const Diagnostics *diagnostics) {
    if (path != self->path) {
        return;
    }
    problems_free(&self->typed);
    VEC_EACH (*diagnostics, each) {
        (each->is_error ? problems_error : problems_warning)(
            &self->typed, (Place){path, each->range.start.line + 1, 1}, "%s", each->message);
    }
    self->is_checked = true;
    code_text_underline(self->text, diagnostics);
    show_problems(self);
}

static void check_shader(CodeView *self, const char *text) {
    Imported made = shader_import(text, strlen(text));
    free(made.bytes);
    problems_free(&self->typed);
    if (made.fault) {
        problems_error(&self->typed, (Place){self->path, MAX(made.line, 1), 1}, "the shader %s",
                       made.fault);
    }
    self->is_checked = true;
    show_problems(self);
}

// The disk.

static void ask(CodeView *self, const char *text, const char *take, const char *keep) {
    gtk_label_set_text(GTK_LABEL(self->question_text), text);
    gtk_button_set_label(GTK_BUTTON(self->take_button), take);
    gtk_button_set_label(GTK_BUTTON(self->keep_button), keep);
    gtk_widget_show(self->question);
}

static bool take_disk(CodeView *self) {
    Problems problems = {0};
    if (text_file_take_disk(self->file, &problems)) {
        self->is_loading = true;
        code_text_replace(self->text, text_file_text(self->file));
        self->is_loading = false;
        gtk_text_buffer_set_modified(self->buffer, FALSE);
        gtk_widget_hide(self->question);
        show_status(self);
    }
    return editor_report(self->editor, &problems);
}

static void look_at_disk(CodeView *self) {
    DiskState state = text_file_disk_state(self->file);
    if (state == DISK_GONE && !is_dirty(self)) {
        gtk_text_buffer_set_modified(self->buffer, TRUE);
        editor_toast(self->editor, "%s has gone from the disk; saving puts it back", name_of(self));
    } else if (state == DISK_CHANGED) {
        g_autofree char *text = code_text_contents(self->text);
        if (!g_str_equal(text, text_file_text(self->file)) || !take_disk(self)) {
            ask(self, "Another program has changed this file, and you have unsaved changes.",
                "Load Theirs", "Keep Mine");
        }
    }
}

static void on_settled(void *user) {
    CodeView *self = user;
    self->looker = 0;
    look_at_disk(self);
}

static void on_file_event(void *user, const char *path, FileEvent event G_GNUC_UNUSED) {
    CodeView *self = user;
    if (g_str_equal(path, self->target)) {
        g_clear_handle_id(&self->looker, g_source_remove);
        self->looker = g_timeout_add_once(SETTLE_MILLISECONDS, on_settled, self);
    }
}

static void on_answer(CodeView *self, int answer) {
    Problems problems = {0};
    if (answer == ANSWER_TAKE_DISK) {
        if (take_disk(self)) {
            editor_toast(self->editor, "Loaded %s; Ctrl+Z brings your text back", name_of(self));
        }
    } else if (text_file_disk_state(self->file) != DISK_CHANGED) {
        gtk_widget_hide(self->question);
    } else {
        const char *aside = text_file_set_disk_aside(self->file, &problems);
        if (editor_report(self->editor, &problems)) {
            gtk_widget_hide(self->question);
            gtk_text_buffer_set_modified(self->buffer, TRUE);
            editor_toast(self->editor, "The other version is in %s",
                         project_relative(editor_project(self->editor), aside));
        }
    }
    gtk_widget_grab_focus(GTK_WIDGET(self->text));
}

// Soon after each change.
static void pass_text_on(void *user) {
    CodeView *self = user;
    self->copier = 0;
    g_autofree char *text = code_text_contents(self->text);
    g_autoptr(GBytes) draft = is_dirty(self) ? g_bytes_new(text, strlen(text)) : NULL;
    text_file_remember(self->file, draft ? text : NULL);
    if (draft || self->has_draft) {
        unsaved_put(self->path, draft);
    }
    self->has_draft = draft != NULL;
    code_context_send_text(self->context);
    if (asset_kind_by_name(self->path) == LT_ASSET_SHADER) {
        check_shader(self, text);
    }
}

static void on_changed(CodeView *self) {
    if (!self->copier) {
        self->copier = g_timeout_add_once(COPY_MILLISECONDS, pass_text_on, self);
    }
}

static void on_edited(CodeView *self) {
    if (!self->is_loading) {
        self->serial = undo_group_begin();
        undo_group_end();
    }
    on_changed(self);
}

uint32_t code_view_serial(GtkWidget *view) {
    return LATHE_CODE_VIEW(view)->serial;
}

void code_view_step(GtkWidget *view, bool redo) {
    if (gtk_widget_grab_focus(view)) {
        gtk_widget_activate_action(GTK_WIDGET(LATHE_CODE_VIEW(view)->text),
                                   redo ? "text.redo" : "text.undo", NULL);
    }
}

static void on_modified_changed(CodeView *self) {
    on_changed(self);
    editor_note_unsaved_code(self->editor, self->path, is_dirty(self));
    g_object_notify(G_OBJECT(self), "dirty");
}

// Saving several scripts at once, or saving in order to build, makes one build.
static gboolean build_if_due(void *editor) {
    if (g_object_steal_data(editor, "build-is-due")) {
        editor_build(editor);
    }
    return G_SOURCE_REMOVE;
}

static void on_build_started(CodeView *self) {
    g_object_steal_data(G_OBJECT(self->editor), "build-is-due");
}

bool code_view_save(GtkWidget *view) {
    CodeView *self = LATHE_CODE_VIEW(view);
    if (!is_dirty(self)) {
        return true;
    }
    Problems problems = {0};
    g_autofree char *text = code_text_contents(self->text);
    if (!text_file_save(self->file, text, &problems)) {
        editor_toast(self->editor, "%s was not saved: %s", name_of(self),
                     problems.list.items[0].message);
        problems_free(&problems);
        look_at_disk(self);
        return false;
    }
    gtk_text_buffer_set_modified(self->buffer, FALSE);
    gtk_widget_hide(self->question);
    if (self->has_draft) {
        unsaved_put(self->path, NULL);
    }
    self->has_draft = false;
    if (self->context->is_c) {
        code_context_send_text(self->context);
        language_server_note_saved(editor_language_server(self->editor), self->path);
        g_object_set_data(G_OBJECT(self->editor), "build-is-due", self->editor);
        g_idle_add_full(G_PRIORITY_HIGH, build_if_due, g_object_ref(self->editor), g_object_unref);
    }
    return true;
}

static void recover(CodeView *self) {
    g_autofree char *text = text_file_recover(self->file);
    if (text) {
        code_text_replace(self->text, text);
        ask(self, "These unsaved changes were recovered from the last time.", "Discard", "Keep");
        look_at_disk(self);
    }
}

void code_views_recover(EditorState *editor) {
    g_auto(GStrv) paths = text_file_list_recoveries(editor_project(editor));
    for (char **path = paths; *path; path++) {
        editor_open_text(editor, *path, 0, 0);
    }
}

// The widget.

static GtkWidget *question_new(CodeView *self) {
    GtkInfoBar *bar = g_object_new(GTK_TYPE_INFO_BAR, "message-type", GTK_MESSAGE_WARNING,
                                   "visible", FALSE, NULL);
    self->question_text =
        g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "hexpand", TRUE, "xalign", 0.0, NULL);
    gtk_info_bar_add_child(bar, self->question_text);
    self->take_button = gtk_info_bar_add_button(bar, "", ANSWER_TAKE_DISK);
    self->keep_button = gtk_info_bar_add_button(bar, "", ANSWER_KEEP);
    g_signal_connect_swapped(bar, "response", G_CALLBACK(on_answer), self);
    return GTK_WIDGET(bar);
}

static GtkWidget *status_bar_new(CodeView *self) {
    GtkBox *bar = g_object_new(GTK_TYPE_BOX, "spacing", 12, "margin-start", 10, "margin-end", 10,
                               "margin-top", 3, "margin-bottom", 3, NULL);
    self->problem = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                 PANGO_ELLIPSIZE_END, NULL);
    self->position = g_object_new(GTK_TYPE_LABEL, "css-classes",
                                  (const char *[]){"caption", "dim-label", "numeric", NULL}, NULL);
    gtk_box_append(bar, self->problem);
    gtk_box_append(bar, self->position);
    return GTK_WIDGET(bar);
}

static void add_editor(CodeView *self) {
    self->text = code_text_new(self->path);
    self->buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->text));
    gtk_text_buffer_begin_irreversible_action(self->buffer);
    code_text_replace(self->text, text_file_text(self->file));
    gtk_text_buffer_end_irreversible_action(self->buffer);
    gtk_text_buffer_set_modified(self->buffer, FALSE);
    self->question = question_new(self);
    GtkBox *box = GTK_BOX(self);
    gtk_box_append(box, self->question);
    gtk_box_append(box, code_search_new(GTK_WIDGET(self), self->text));
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->text, "hexpand",
                                       TRUE, "vexpand", TRUE, NULL);
    GtkOverlay *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", scroller, NULL);
    gtk_box_append(box, GTK_WIDGET(overlay));
    self->context = code_context_new(self->editor, GTK_WIDGET(self), self->text, self->path);
    self->context->save = code_view_save;
    code_add_commands(self->context);
    code_add_scrubbing(self->context);
    if (self->context->is_c) {
        code_add_breakpoints(self->context);
        code_add_completion(self->context);
        code_add_tips(self->context, overlay);
    }
    gtk_box_append(box, status_bar_new(self));
    show_problems(self);

    follow_signal(self->buffer, "changed", on_edited, self);
    follow_signal(self->editor, "diagnosed", on_diagnosed, self);
    follow_signal(self->editor, "language-server-ended", show_status, self);
    follow_signal(self->buffer, "modified-changed", on_modified_changed, self);
    follow_signal(self->buffer, "cursor-moved", show_status, self);
    follow_signal(self->editor, "saving", code_view_save, self);
    follow_signal(self->editor, "build-started", on_build_started, self);
    follow_signal(self->editor, "built", show_problems, self);
    g_autofree char *target = realpath(self->path, NULL);
    self->target = text_intern(target ? target : self->path);
    g_autofree char *folder = g_path_get_dirname(self->target);
    self->watch = folder_watch_new(on_file_event, self);
    folder_watch_add(self->watch, folder);
    recover(self);
    on_changed(self);
}

static void add_refusal(CodeView *self, const char *why) {
    g_autofree char *text = g_markup_printf_escaped("%c%s.", g_ascii_toupper(*why), why + 1);
    gtk_box_append(GTK_BOX(self),
                   g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", "text-x-generic-symbolic",
                                "title", "Cannot Show This File", "description", text, "hexpand",
                                TRUE, "vexpand", TRUE, NULL));
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec G_GNUC_UNUSED) {
    CodeView *self = LATHE_CODE_VIEW(object);
    id == PROPERTY_TITLE ? g_value_set_string(value, name_of(self))
                         : g_value_set_boolean(value, is_dirty(self));
}

static gboolean grab_focus(GtkWidget *widget) {
    CodeView *self = LATHE_CODE_VIEW(widget);
    return self->file && gtk_widget_grab_focus(GTK_WIDGET(self->text));
}

static void code_view_dispose(GObject *object) {
    CodeView *self = LATHE_CODE_VIEW(object);
    if (self->file) {
        g_signal_handlers_disconnect_by_data(self->buffer, self);
        g_signal_handlers_disconnect_by_data(self->buffer, self->context);
    }
    if (self->file) {
        editor_note_unsaved_code(self->editor, self->path, false);
    }
    if (self->has_draft) {
        unsaved_put(self->path, NULL);
    }
    self->has_draft = false;
    problems_free(&self->typed);
    g_clear_pointer(&self->context, code_context_close);
    g_clear_pointer(&self->watch, folder_watch_free);
    g_clear_handle_id(&self->copier, g_source_remove);
    g_clear_handle_id(&self->looker, g_source_remove);
    g_clear_pointer(&self->file, text_file_free);
    G_OBJECT_CLASS(code_view_parent_class)->dispose(object);
}

static void code_view_class_init(CodeViewClass *class) {
    GObjectClass *object = G_OBJECT_CLASS(class);
    object->get_property = get_property;
    object->dispose = code_view_dispose;
    GTK_WIDGET_CLASS(class)->grab_focus = grab_focus;
    g_object_class_install_property(object, PROPERTY_TITLE,
                                    g_param_spec_string("title", NULL, NULL, "", G_PARAM_READABLE));
    g_object_class_install_property(
        object, PROPERTY_DIRTY, g_param_spec_boolean("dirty", NULL, NULL, FALSE, G_PARAM_READABLE));
}

static void code_view_init(CodeView *self G_GNUC_UNUSED) {
}

GtkWidget *code_view_new(EditorState *editor, const char *path) {
    CodeView *self =
        g_object_new(code_view_get_type(), "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    SCOPED_PROBLEMS problems = {0};
    self->editor = editor;
    self->path = text_intern(whole);
    self->file = text_file_open(editor_project(editor), whole, &problems);
    self->file ? add_editor(self) : add_refusal(self, problems.list.items[0].message);
    return GTK_WIDGET(self);
}

const char *code_view_path(GtkWidget *view) {
    return LATHE_CODE_VIEW(view)->path;
}

void code_view_go_to(GtkWidget *view, int line, int column) {
    CodeView *self = LATHE_CODE_VIEW(view);
    if (self->file && line > 0) {
        code_text_go_to(self->text, line, column);
    }
    gtk_widget_grab_focus(view);
}
