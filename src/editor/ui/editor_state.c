#include "editor/ui/editor_state.h"

#include "editor/model/tools/transform_drag.h"
#include "tools/project/listing.h"

struct _EditorState {
    GObject parent_instance;
    Project *project;
    SceneIndex *scene_index; // Only to list scenes and components.
    Preview *preview;
    GPtrArray *scenes;
    OpenScene *scene;
    GHashTable *hidden; // For each open scene, its Hidden.
    Numbers hidden_now; // Of the current one.
    Tool tool;
    const char *placing;
    LtVec3 center, pointer;
    GHashTable *stale; // The open scenes that have not read a component since it was edited.
    LanguageServer *language_server;
    TilePainter painter;
    GList *unsaved_code;
    bool is_playing, holds_builds, build_waits;
    Breakpoints breakpoints;
};

// A node is known by its path of names and places, so that it stays hidden when it is renumbered.
typedef GHashTable Hidden;

G_DEFINE_TYPE(EditorState, editor_state, G_TYPE_OBJECT)

static void emit(void *editor, const char *signal) {
    g_signal_emit_by_name(editor, signal);
}

static const char *hidden_key(const OpenScene *scene, uint32_t node) {
    const DocNode *written = open_scene_node(scene, node);
    if (node == 0) {
        return text_intern("");
    }
    const DocNode *parent = open_scene_node(scene, open_scene_parent(scene, node));
    const char *name = open_scene_name(scene, node);
    int namesakes = 0;
    for (uint32_t each = open_scene_parent(scene, node) + 1, i = 0;
         &parent->children.items[i] != written; i++) {
        namesakes += g_str_equal(open_scene_name(scene, each), name);
        each += document_count(&parent->children.items[i]);
    }
    return lt_intern("%s/%s#%d", hidden_key(scene, open_scene_parent(scene, node)), name,
                     namesakes);
}

// Gives the number after the node and all below it.
static uint32_t find_hidden(const OpenScene *scene, Hidden *hidden, uint32_t node, const char *key,
                            Numbers *found) {
    if (g_hash_table_contains(hidden, key)) {
        vec_push(*found, node);
    }
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    uint32_t next = node + 1;
    for (uint32_t i = 0; i < open_scene_node(scene, node)->children.count; i++) {
        char *name = (char *)open_scene_name(scene, next);
        int namesakes = GPOINTER_TO_INT(g_hash_table_lookup(counts, name));
        g_hash_table_insert(counts, name, GINT_TO_POINTER(namesakes + 1));
        next = find_hidden(scene, hidden, next, lt_intern("%s/%s#%d", key, name, namesakes), found);
    }
    return next;
}

static void send_hidden(EditorState *self) {
    Hidden *hidden = g_hash_table_lookup(self->hidden, self->scene);
    self->hidden_now.count = 0;
    if (hidden && g_hash_table_size(hidden)) {
        find_hidden(self->scene, hidden, 0, text_intern(""), &self->hidden_now);
    }
    preview_hide(self->preview, self->hidden_now.items, self->hidden_now.count);
}

void editor_set_hidden(EditorState *self, uint32_t node, bool hidden) {
    Hidden *keys = g_hash_table_lookup(self->hidden, self->scene);
    char *key = (char *)hidden_key(self->scene, node);
    hidden ? g_hash_table_add(keys, key) : g_hash_table_remove(keys, key);
    send_hidden(self);
    emit(self, "hidden-changed");
}

const Numbers *editor_hidden(EditorState *self) {
    return &self->hidden_now;
}

bool editor_is_hidden(EditorState *self, uint32_t node) {
    return vec_find(self->hidden_now, each, *each == node) != NULL;
}

static void follow_map(EditorState *self, bool files_changed) {
    if (tile_painter_follow(&self->painter, self->scene, files_changed)) {
        if (!self->painter.map && self->tool == TOOL_PAINT) {
            editor_set_tool(self, TOOL_SELECT, NULL);
        }
        emit(self, "map-changed");
    }
}

static void on_scene_changed(void *user, OpenScene *scene, SceneChanges changes) {
    EditorState *self = user;
    if (scene == self->scene && changes & SCENE_TREE) {
        send_hidden(self);
    }
    if (changes & (SCENE_VALUES | SCENE_TREE)) { // Another is a draft that this one may depend on.
        preview_show(self->preview, self->scene);
    }
    bool edits_component = changes & SCENE_VALUES && open_scene_document(scene)->role.is_component;
    for (guint i = 0; edits_component && i < self->scenes->len; i++) {
        if (self->scenes->pdata[i] != scene) {
            g_hash_table_add(self->stale, self->scenes->pdata[i]);
        }
    }
    if (scene == self->scene) {
        follow_map(self, false);
    }
    if (changes & SCENE_SAVED_STATE && !open_scene_is_dirty(scene) &&
        open_scene_document(scene)->role.is_component) {
        preview_read_files_again(self->preview);
    }
    g_signal_emit_by_name(self, "scene-changed", scene, (guint)changes);
}

static void on_scene_setting(void *user, OpenScene *scene, uint32_t node, const Type *type,
                             const Field *field, const Value *value) {
    EditorState *self = user;
    if (scene == self->scene) {
        preview_set(self->preview, node, type, field, value);
        preview_send_now(self->preview);
    }
}

static void on_output(void *user, const char *line) {
    g_signal_emit_by_name(user, "output", line);
}

static void on_diagnosed(void *user, const char *path, const Diagnostics *diagnostics) {
    g_signal_emit_by_name(user, "diagnosed", path, diagnostics);
}

static void on_language_server_ended(void *user) {
    emit(user, "language-server-ended");
}

static void on_built(void *user, bool ok) {
    language_server_allow(((EditorState *)user)->language_server);
    g_signal_emit_by_name(user, "built", (gboolean)ok);
}

static void on_types_changed(void *user) {
    EditorState *self = user;
    for (guint i = 0; i < self->scenes->len; i++) {
        open_scene_read_again(self->scenes->pdata[i]);
    }
    emit(self, "types-changed");
}

static void on_palette_changed(void *user) {
    emit(user, "palette-changed");
}

static void on_checked(void *user) {
    emit(user, "checked");
}

static void on_drawn(void *user) {
    tile_painter_show(&((EditorState *)user)->painter);
    emit(user, "drawn");
}

static void editor_state_finalize(GObject *object) {
    EditorState *self = LATHE_EDITOR_STATE(object);
    vec_free(self->breakpoints);
    tile_painter_free(&self->painter);
    language_server_free(self->language_server);
    g_hash_table_unref(self->stale);
    preview_free(self->preview);
    g_ptr_array_unref(self->scenes);
    g_hash_table_unref(self->hidden);
    vec_free(self->hidden_now);
    scene_index_free(self->scene_index);
    project_free(self->project);
    G_OBJECT_CLASS(editor_state_parent_class)->finalize(object);
}

static void add_signal(const char *name, GType first, GType second, GType third) {
    g_signal_new(name, EDITOR_STATE_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 (guint)(!!first + !!second + !!third), first, second, third);
}

static void editor_state_class_init(EditorStateClass *class) {
    static const char *const plain[] = {"scene-switched",
                                        "types-changed",
                                        "palette-changed",
                                        "build-started",
                                        "checked",
                                        "drawn",
                                        "tool-changed",
                                        "hidden-changed",
                                        "saving",
                                        "saving-all",
                                        "show-scene",
                                        "files-changed",
                                        "file-steps-changed",
                                        "project-changed",
                                        "pointer-moved",
                                        "depth-changed",
                                        "map-changed",
                                        "brush-changed",
                                        "language-server-ended",
                                        "game-reloaded",
                                        "breakpoints-changed"};
    G_OBJECT_CLASS(class)->finalize = editor_state_finalize;
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        add_signal(plain[i], 0, 0, 0);
    }
    add_signal("scene-opened", G_TYPE_POINTER, 0, 0);
    add_signal("scene-closing", G_TYPE_POINTER, 0, 0);
    add_signal("scene-changed", G_TYPE_POINTER, G_TYPE_UINT, 0);
    add_signal("built", G_TYPE_BOOLEAN, 0, 0);
    add_signal("output", G_TYPE_STRING, 0, 0);
    add_signal("toast", G_TYPE_STRING, G_TYPE_BOOLEAN, 0);
    add_signal("file-moved", G_TYPE_POINTER, G_TYPE_POINTER, 0);
    add_signal("show-asset", G_TYPE_STRING, 0, 0);
    add_signal("show-file", G_TYPE_STRING, 0, 0);
    add_signal("show-page", G_TYPE_STRING, 0, 0);
    add_signal("show-places", G_TYPE_STRING, G_TYPE_POINTER, 0);
    add_signal("diagnosed", G_TYPE_POINTER, G_TYPE_POINTER, 0);
    add_signal("open-text", G_TYPE_STRING, G_TYPE_INT, G_TYPE_INT);
    add_signal("game-stopped", G_TYPE_STRING, G_TYPE_INT, 0);
    add_signal("reveal", G_TYPE_UINT, G_TYPE_STRING, 0);
}

static void editor_state_init(EditorState *self) {
    self->center.z = self->pointer.z = NAN;
    self->stale = g_hash_table_new(NULL, NULL);
    self->scenes = g_ptr_array_new_with_free_func((GDestroyNotify)open_scene_free);
    self->hidden = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
}

EditorState *editor_state_new(Project *project) {
    EditorState *self = g_object_new(EDITOR_STATE_TYPE, NULL);
    self->project = project;
    self->scene_index = scene_index_open(project);
    host_use(scene_index_host(self->scene_index)); // For thumbnails and tilesets.
    assets_open(project->folder);
    self->language_server = language_server_new(
        project, (LanguageListener){on_diagnosed, on_language_server_ended, self});
    self->preview =
        preview_new(project, (PreviewListener){on_output, on_built, on_types_changed,
                                               on_palette_changed, on_checked, on_drawn, self});
    self->painter = (TilePainter){project, .preview = self->preview};
    return self;
}

const Project *editor_project(EditorState *self) {
    return self->project;
}

Preview *editor_preview(EditorState *self) {
    return self->preview;
}

SceneIndex *editor_scene_index(EditorState *self) {
    scene_index_look_again(self->scene_index);
    return self->scene_index;
}

const SceneIndex *editor_scene_names(EditorState *self) {
    return self->scene_index;
}

void editor_build(EditorState *self) {
    self->build_waits = self->holds_builds;
    if (!self->holds_builds) {
        emit(self, "build-started");
        preview_build(self->preview);
    }
}

void editor_hold_builds(EditorState *self, bool holds) {
    self->holds_builds = holds;
    if (!holds && self->build_waits) {
        editor_build(self);
    }
}

void editor_read_project_again(EditorState *self) {
    SCOPED_PROBLEMS shown_by_the_build = {0};
    g_autoptr(Project) now = project_open(self->project->folder, &shown_by_the_build);
    if (now) {
        Project before = *self->project;
        *self->project = *now;
        *now = before;
        emit(self, "project-changed");
    }
}

LanguageServer *editor_language_server(EditorState *self) {
    return self->language_server;
}

TilePainter *editor_painter(EditorState *self) {
    return &self->painter;
}

static void note_if_saved(void *has_changed, const char *path, uint64_t stamp) {
    *(bool *)has_changed |= file_stamp(path) != stamp;
}

void editor_note_files_changed(EditorState *self) {
    bool has_changed = false;
    assets_list_files(note_if_saved, &has_changed);
    if (has_changed) {
        assets_open(self->project->folder);
    }
    follow_map(self, true);
    emit(self, "files-changed");
}

void editor_note_unsaved_code(EditorState *self, const char *path, bool is_unsaved) {
    self->unsaved_code = g_list_remove(self->unsaved_code, path);
    self->unsaved_code =
        is_unsaved ? g_list_append(self->unsaved_code, (char *)path) : self->unsaved_code;
}

const char *editor_unsaved_code(EditorState *self) {
    return self->unsaved_code ? strrchr(self->unsaved_code->data, '/') + 1 : NULL;
}

void editor_set_playing(EditorState *self, bool is_playing) {
    self->is_playing = is_playing;
}

Breakpoints *editor_breakpoints(EditorState *self) {
    return &self->breakpoints;
}

bool editor_is_playing(EditorState *self) {
    return self->is_playing;
}

OpenScene *editor_open(EditorState *self, const char *path) {
    SceneIndex *scenes = editor_scene_index(self);
    const char *modelled = scene_index_scene_of_model(scenes, path);
    g_autofree char *whole = g_canonicalize_filename(modelled ? modelled : path, NULL);
    for (guint i = 0; i < self->scenes->len; i++) {
        if (g_str_equal(open_scene_path(self->scenes->pdata[i]), whole)) {
            editor_switch(self, self->scenes->pdata[i]);
            return self->scene;
        }
    }
    Language language = LANGUAGE_XML;
    bool is_data = syntax_language_of(whole, &language) &&
                   !g_str_has_suffix(whole, "/lathe.toml") &&
                   !g_str_has_suffix(whole, "/compile_commands.json");
    SCOPED_PROBLEMS problems = {0};
    g_autoptr(GBytes) blank = scene_index_blank_scene(scenes, whole);
    OpenScene *scene = blank ? open_scene_unwritten(self->project, whole, blank, &problems)
                       : is_data
                           ? open_scene_load(self->project, whole,
                                             scene_index_is_component(scenes, whole), &problems)
                           : NULL;
    if (scene) {
        editor_add_scene(self, scene);
    } else {
        Place place = problems.list.count ? problems.list.items[0].place : (Place){0};
        editor_open_text(self, whole, place.line, place.column);
        editor_report(self, &problems);
    }
    return scene;
}

OpenScene *editor_open_component(EditorState *self, const char *name) {
    const char *path = NULL;
    SCOPED_VEC SceneFiles files = scene_index_files(editor_scene_index(self), true);
    VEC_EACH (files, file) {
        path = text_same_name(file->name, name) ? file->absolute_path : path;
    }
    if (!path) {
        editor_toast(self, "There is no component %s", name);
    }
    return path ? editor_open(self, path) : NULL;
}

static void adopt(void *user, OpenScene *scene) {
    EditorState *self = user;
    g_ptr_array_add(self->scenes, scene);
    g_hash_table_insert(self->hidden, scene, g_hash_table_new(NULL, NULL));
    open_scene_listen(scene, (SceneListener){on_scene_changed, on_scene_setting, self});
    g_signal_emit_by_name(self, "scene-opened", scene);
    preview_show_again(self->preview);
}

void editor_add_scene(EditorState *self, OpenScene *scene) {
    adopt(self, scene);
    editor_switch(self, scene);
    emit(self, "show-scene");
}

SceneSet editor_scene_set(EditorState *self) {
    return (SceneSet){self->project, self->scenes, adopt, self};
}

bool editor_rename(EditorState *self, uint32_t node, const char *name) {
    Problems problems = {0};
    scenes_rename(editor_scene_set(self), self->scene, node, name, &problems);
    return editor_report(self, &problems);
}

void editor_close(EditorState *self, OpenScene *scene) {
    g_signal_emit_by_name(self, "scene-closing", scene);
    if (self->scene == scene) {
        editor_switch(self, NULL);
    }
    bool had_draft = open_scene_is_dirty(scene);
    g_hash_table_remove(self->hidden, scene);
    g_hash_table_remove(self->stale, scene);
    g_ptr_array_remove(self->scenes, scene);
    for (guint i = 0; had_draft && i < self->scenes->len; i++) {
        g_hash_table_add(self->stale, self->scenes->pdata[i]);
    }
    preview_show_again(self->preview);
}

void editor_switch(EditorState *self, OpenScene *scene) {
    if (scene != self->scene) {
        if (g_hash_table_remove(self->stale, scene)) {
            open_scene_read_again(scene);
        }
        self->scene = scene;
        send_hidden(self);
        preview_show(self->preview, scene);
        follow_map(self, false);
        emit(self, "scene-switched");
    }
}

OpenScene *editor_scene(EditorState *self) {
    return self->scene;
}

const GPtrArray *editor_scenes(EditorState *self) {
    return self->scenes;
}

void editor_set_tool(EditorState *self, Tool tool, const char *placing) {
    placing = tool == TOOL_PLACE && placing ? text_intern(placing) : self->placing;
    if (tool == TOOL_PAINT && !self->painter.map) {
        editor_toast(self, "Select a TileMap to paint in, or make a map from a picture in Files");
        tool = self->tool;
        emit(self, "tool-changed");
    }
    if (tool != self->tool || placing != self->placing) {
        self->tool = tool;
        self->placing = placing;
        emit(self, "tool-changed");
    }
}

Tool editor_tool(EditorState *self) {
    return self->tool;
}

const PaletteItem *editor_placing(EditorState *self) {
    return vec_find(*preview_palette(self->preview), item,
                    self->tool == TOOL_PLACE && item->name == self->placing);
}

LtVec3 editor_center(EditorState *self) {
    return self->center;
}

LtVec3 editor_pointer(EditorState *self) {
    return self->pointer;
}

bool editor_is_3d(EditorState *self) {
    return !isnan(self->center.z);
}

void editor_set_center(EditorState *self, LtVec3 center) {
    bool was_3d = editor_is_3d(self);
    self->center = center;
    if (editor_is_3d(self) != was_3d) {
        emit(self, "depth-changed");
    }
}

void editor_set_pointer(EditorState *self, LtVec3 pointer) {
    self->pointer = pointer;
    emit(self, "pointer-moved");
}

void editor_open_text(EditorState *self, const char *path, int line, int column) {
    g_autofree char *whole = g_canonicalize_filename(path, self->project->folder);
    g_signal_emit_by_name(self, "open-text", whole, line, column);
}

void editor_reveal(EditorState *self, uint32_t node, const char *key) {
    if (self->scene && node < open_scene_count(self->scene)) {
        open_scene_select(self->scene, &node, 1);
        g_signal_emit_by_name(self, "reveal", node, key);
    }
}

void editor_open_place(EditorState *self, Place place) {
    SceneIndex *scenes = editor_scene_index(self);
    bool is_scene =
        scene_index_is_scene(scenes, place.file) || scene_index_is_component(scenes, place.file);
    const OpenScene *scene = is_scene ? editor_open(self, place.file) : NULL;
    const char *key = NULL;
    uint32_t node = scene ? open_scene_node_at(scene, place, &key) : NO_NODE;
    if (scene) {
        editor_reveal(self, node == NO_NODE ? 0 : node, key);
    } else {
        editor_open_text(self, place.file, place.line, place.column);
    }
}

void editor_toast(EditorState *self, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args), *valid = g_utf8_make_valid(text, -1);
    va_end(args);
    g_signal_emit_by_name(self, "toast", valid, FALSE);
}

bool editor_report(EditorState *self, Problems *problems) {
    bool is_clean = !problems->errors;
    VEC_EACH (problems->list, problem) {
        if (problem->is_error) {
            editor_toast(self, "%c%s", g_ascii_toupper(problem->message[0]), problem->message + 1);
            break;
        }
    }
    problems_free(problems);
    return is_clean;
}
