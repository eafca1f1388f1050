// The dialogs that make files and nodes, and that open files.
#include "editor/model/document/choices.h"
#include "editor/model/document/new_files.h"
#include "editor/ui/widgets/file_icon.h"
#include "editor/ui/widgets/kind_icon.h"
#include "editor/ui/widgets/picker.h"
#include "editor/ui/window/window_parts.h"
#include "tools/project/files.h"

static const char *const languages[] = {"XML", "TOML", "SJSON", NULL};
static const char *const extensions[] = {
    [LANGUAGE_XML] = ".xml", [LANGUAGE_TOML] = ".toml", [LANGUAGE_SJSON] = ".sjson"};

static Dialog *ask_name(EditorWindow *self, const char *title, const char *body, const char *name) {
    Dialog *dialog = dialog_new(GTK_WIDGET(self), title, body, self);
    dialog_keep(dialog, "name", dialog_add_entry(dialog, "Name", name));
    return dialog;
}

static const char *typed_name(Dialog *dialog) {
    return gtk_editable_get_text(dialog_kept(dialog, "name"));
}

// It starts at that of the current open scene.
static void ask_language(EditorWindow *self, Dialog *dialog) {
    const OpenScene *scene = editor_scene(self->editor);
    GtkWidget *list = gtk_drop_down_new_from_strings(languages);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(list),
                               scene ? open_scene_document(scene)->syntax->language : LANGUAGE_XML);
    dialog_add(dialog, "Syntax", list);
    dialog_keep(dialog, "language", list);
}

static const char *typed_path(EditorWindow *self, Dialog *dialog, bool is_component,
                              Problems *problems) {
    GtkDropDown *list = dialog_kept(dialog, "language");
    return new_scene_path(editor_project(self->editor), editor_scene_index(self->editor),
                          is_component, dialog_kept(dialog, "folder"), typed_name(dialog),
                          list ? extensions[gtk_drop_down_get_selected(list)]
                               : dialog_kept(dialog, "extension"),
                          problems);
}

static void create_file(EditorWindow *self, Dialog *dialog, const Type *kind, Problems *problems) {
    const char *path = typed_path(self, dialog, kind != NULL, problems);
    OpenScene *scene =
        path ? open_scene_create(editor_project(self->editor), path, kind, problems) : NULL;
    if (scene) {
        editor_add_scene(self->editor, scene);
    }
}

static void create_scene(Dialog *dialog, void *self, Problems *problems) {
    create_file(self, dialog, NULL, problems);
}

void window_new_scene(EditorWindow *self) {
    Dialog *dialog = ask_name(self, "New Scene", NULL, "");
    ask_language(self, dialog);
    dialog_finish(dialog, "C_reate", create_scene);
}

// Kinds and nodes.

static Choices list_choices(EditorWindow *self, bool to_add, const char *query) {
    const OpenScene *scene = to_add ? editor_scene(self->editor) : NULL;
    return choices_list(preview_palette(editor_preview(self->editor)), scene,
                        scene ? open_scene_last_selected(editor_scene(self->editor), 0) : 0, query,
                        CHOICES_BY_ORIGIN);
}

static void fill_choices(Picker *picker, EditorWindow *self, bool to_add, const char *query) {
    SCOPED_VEC Choices choices = list_choices(self, to_add, query);
    VEC_EACH (choices, choice) {
        const Type *kind = choice->kind;
        GtkImage *icon = g_object_new(GTK_TYPE_IMAGE, "pixel-size", 16, NULL);
        kind_icon_show(icon, self->editor, choice->name, kind);
        const char *detail = choice->is_component ? kind->name
                             : !kind->built_in    ? kind->base->name
                             : kind->help         ? kind->help
                                                  : "";
        picker_add(picker, choice->group, GTK_WIDGET(icon), choice->name, detail, choice->name);
    }
}

static void fill_kinds(Picker *picker, const char *query, void *self) {
    fill_choices(picker, self, false, query);
}

static void fill_addable(Picker *picker, const char *query, void *self) {
    fill_choices(picker, self, true, query);
}

static void add_picker(EditorWindow *self, Dialog *dialog, const char *hint, PickerFill *fill) {
    Picker *picker = picker_new(dialog, hint, fill, self);
    follow_signal(self->editor, "palette-changed", picker_fill_again, picker);
    dialog_keep(dialog, "picker", picker);
    dialog_add(dialog, NULL, GTK_WIDGET(picker));
}

// The types may have changed since the list was filled, so it is found again by name.
static bool find_choice(EditorWindow *self, Dialog *dialog, bool to_add, Choice *found,
                        Problems *problems) {
    const char *group = NULL, *name = picker_value(dialog_kept(dialog, "picker"), &group, problems);
    SCOPED_VEC Choices choices = list_choices(self, to_add, "");
    *found = (Choice){0};
    VEC_EACH (choices, choice) {
        *found = choice->name == name && g_str_equal(choice->group, group) ? *choice : *found;
    }
    if (name && !found->name) {
        problems_error(problems, (Place){0}, "%s has gone; choose another", name);
    }
    return found->name;
}

static void add_node(Dialog *dialog, void *user, Problems *problems) {
    EditorWindow *self = user;
    Choice choice;
    if (find_choice(self, dialog, true, &choice, problems)) {
        choice_add(&choice, editor_scene(self->editor),
                   open_scene_last_selected(editor_scene(self->editor), 0),
                   preview_frame(editor_preview(self->editor)), editor_center(self->editor),
                   problems);
        window_show_scene(self);
    }
}

void window_add_node(EditorWindow *self) {
    const char *parent = open_scene_name(editor_scene(self->editor),
                                         open_scene_last_selected(editor_scene(self->editor), 0));
    Dialog *dialog =
        dialog_new(GTK_WIDGET(self), lt_intern("Add a Node to %s", parent), NULL, self);
    add_picker(self, dialog, "Search kinds and components", fill_addable);
    dialog_finish(dialog, "_Add", add_node);
}

static void create_component(Dialog *dialog, void *self, Problems *problems) {
    Choice choice;
    if (find_choice(self, dialog, false, &choice, problems)) {
        create_file(self, dialog, choice.kind, problems);
    }
}

void window_new_component(EditorWindow *self) {
    Dialog *dialog = ask_name(self, "New Component", NULL, "");
    add_picker(self, dialog, "Search for the kind of its root", fill_kinds);
    ask_language(self, dialog);
    dialog_finish(dialog, "C_reate", create_component);
}

static void make_component(Dialog *dialog, void *user, Problems *problems) {
    EditorWindow *self = user;
    const char *path = typed_path(self, dialog, true, problems);
    if (path && open_scene_make_component(editor_scene(self->editor), path, problems)) {
        preview_read_files_again(editor_preview(self->editor));
        editor_toast(self->editor, "Made %s", project_relative(editor_project(self->editor), path));
    }
}

void window_make_component(EditorWindow *self) {
    const OpenScene *scene = editor_scene(self->editor);
    Dialog *dialog =
        ask_name(self, "Make Component",
                 "The selection moves to a file of its own, and an instance takes its "
                 "place.",
                 open_scene_name(scene, open_scene_last_selected(editor_scene(self->editor), 0)));
    dialog_keep(dialog, "extension", extensions[open_scene_document(scene)->syntax->language]);
    dialog_finish(dialog, "_Make", make_component);
}

void window_new_script(EditorWindow *self) {
    ask_for_new_script(self->editor, GTK_WIDGET(self), NULL, NULL);
}

// Saving under another name, and opening.

static void save_as(Dialog *dialog, void *user, Problems *problems) {
    EditorWindow *self = user;
    OpenScene *scene = editor_scene(self->editor);
    const char *path =
        typed_path(self, dialog, open_scene_document(scene)->role.is_component, problems);
    if (path && open_scene_save_as(scene, path, problems)) {
        window_remember_tabs(self);
    }
}

void window_save_as(EditorWindow *self) {
    const char *path = open_scene_path(editor_scene(self->editor)), *extension = strrchr(path, '.');
    const char *name = strrchr(path, '/') + 1;
    const char *folder = lt_intern("%.*s", (int)(name - path), path);
    Dialog *dialog =
        ask_name(self, "Save As", NULL, lt_intern("%.*s_copy", (int)(extension - name), name));
    dialog_keep(dialog, "folder", folder);
    dialog_keep(dialog, "extension", extension);
    dialog_finish(dialog, "_Save", save_as);
}

static void fill_files(Picker *picker, const char *query, void *user) {
    enum { MOST_IN_GROUP = 100 };
    static const char *const groups[] = {"Scenes", "Components", "Scripts", "Other text"};
    EditorWindow *self = user;
    const Project *project = editor_project(self->editor);
    const SceneIndex *scenes = editor_scene_index(self->editor);
    g_autoptr(GPtrArray) files = files_under(project->folder);
    for (size_t group = 0; group < COUNT_OF(groups); group++) {
        for (guint i = 0, count = 0; i < files->len && count < MOST_IN_GROUP; i++) {
            const char *path = files->pdata[i], *relative = project_relative(project, path);
            const char *name = strrchr(path, '/') + 1;
            if (!search_match(relative, query) || g_str_equal(name, "compile_commands.json")) {
                continue;
            }
            const char *icon = file_icon_name(scenes, path);
            size_t own = scene_index_is_scene(scenes, path)             ? 0
                         : scene_index_is_component(scenes, path)       ? 1
                         : g_str_has_prefix(relative, "scripts/")       ? 2
                         : g_str_equal(icon, "text-x-generic-symbolic") ? 3
                                                                        : COUNT_OF(groups);
            if (own == group) {
                g_autofree char *folder = g_path_get_dirname(relative);
                picker_add(picker, groups[group], gtk_image_new_from_icon_name(icon), name,
                           g_str_equal(folder, ".") ? "" : folder, text_intern(path));
                count++;
            }
        }
    }
}

static void open_file(Dialog *dialog, void *self, Problems *problems) {
    const char *path = picker_value(dialog_kept(dialog, "picker"), NULL, problems);
    if (path) {
        window_open(self, path);
    }
}

void window_choose_file(EditorWindow *self) {
    Dialog *dialog = dialog_new(GTK_WIDGET(self), "Open", NULL, self);
    add_picker(self, dialog, "Search the project's files", fill_files);
    dialog_finish(dialog, "_Open", open_file);
}
