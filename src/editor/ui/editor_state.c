#include "editor/ui/editor_state.h"

#include "editor/model/document/choices.h"
#include "editor/model/tools/transform_drag.h"

struct _Studio {
    GObject parent_instance;
    Project *project;
    Shelf *shelf; // Only to list scenes and components.
    Preview *preview;
    GPtrArray *sheets;
    Sheet *sheet;
    GHashTable *hidden; // For each sheet, its Hidden.
    Numbers hidden_now; // Of the current one.
    Tool tool;
    const char *placing;
    LtVec3 center, pointer;
};

// A node is known by its path of names and places, so that it stays hidden when it is renumbered.
typedef GHashTable Hidden;

G_DEFINE_TYPE(Studio, studio, G_TYPE_OBJECT)

static void emit(void *studio, const char *signal) {
    g_signal_emit_by_name(studio, signal);
}

static const char *hidden_key(const Sheet *sheet, uint32_t node) {
    const DocNode *written = sheet_node(sheet, node);
    if (node == 0) {
        return text_intern("");
    }
    const DocNode *parent = sheet_node(sheet, sheet_parent(sheet, node));
    const char *name = sheet_name(sheet, node);
    int namesakes = 0;
    for (uint32_t each = sheet_parent(sheet, node) + 1, i = 0;
         &parent->children.items[i] != written; i++) {
        namesakes += g_str_equal(sheet_name(sheet, each), name);
        each += document_count(&parent->children.items[i]);
    }
    return lt_intern("%s/%s#%d", hidden_key(sheet, sheet_parent(sheet, node)), name, namesakes);
}

// Gives the number after the node and all below it.
static uint32_t find_hidden(const Sheet *sheet, Hidden *hidden, uint32_t node, const char *key,
                            Numbers *found) {
    if (g_hash_table_contains(hidden, key)) {
        vec_push(*found, node);
    }
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    uint32_t next = node + 1;
    for (uint32_t i = 0; i < sheet_node(sheet, node)->children.count; i++) {
        char *name = (char *)sheet_name(sheet, next);
        int namesakes = GPOINTER_TO_INT(g_hash_table_lookup(counts, name));
        g_hash_table_insert(counts, name, GINT_TO_POINTER(namesakes + 1));
        next = find_hidden(sheet, hidden, next, lt_intern("%s/%s#%d", key, name, namesakes), found);
    }
    return next;
}

static void send_hidden(Studio *self) {
    Hidden *hidden = g_hash_table_lookup(self->hidden, self->sheet);
    self->hidden_now.count = 0;
    if (hidden && g_hash_table_size(hidden)) {
        find_hidden(self->sheet, hidden, 0, text_intern(""), &self->hidden_now);
    }
    preview_hide(self->preview, self->hidden_now.items, self->hidden_now.count);
}

void studio_set_hidden(Studio *self, uint32_t node, bool hidden) {
    Hidden *keys = g_hash_table_lookup(self->hidden, self->sheet);
    char *key = (char *)hidden_key(self->sheet, node);
    hidden ? g_hash_table_add(keys, key) : g_hash_table_remove(keys, key);
    send_hidden(self);
    emit(self, "hidden-changed");
}

const Numbers *studio_hidden(Studio *self) {
    return &self->hidden_now;
}

bool studio_is_hidden(Studio *self, uint32_t node) {
    VEC_EACH (self->hidden_now, each) {
        if (*each == node) {
            return true;
        }
    }
    return false;
}

static void on_sheet_changed(void *user, Sheet *sheet, SheetChange changes) {
    Studio *self = user;
    if (sheet == self->sheet && changes & SHEET_TREE) {
        send_hidden(self);
    }
    if (sheet == self->sheet && changes & (SHEET_VALUES | SHEET_TREE)) {
        preview_show(self->preview, sheet);
    }
    if (changes & SHEET_FILE && !sheet_is_dirty(sheet) &&
        sheet_document(sheet)->role.is_component) {
        preview_read_files_again(self->preview);
    }
    g_signal_emit_by_name(self, "sheet-changed", sheet, (guint)changes);
}

static void on_sheet_setting(void *user, Sheet *sheet, uint32_t node, const Type *type,
                             const Field *field, const Value *value) {
    Studio *self = user;
    if (sheet == self->sheet) {
        preview_set(self->preview, node, type, field, value);
        preview_send_now(self->preview);
    }
}

static void on_output(void *user, const char *line) {
    g_signal_emit_by_name(user, "output", line);
}

static void on_built(void *user, bool ok) {
    g_signal_emit_by_name(user, "built", (gboolean)ok);
}

static void on_types_changed(void *user) {
    Studio *self = user;
    for (guint i = 0; i < self->sheets->len; i++) {
        sheet_read_again(self->sheets->pdata[i]);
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
    emit(user, "drawn");
}

static void studio_finalize(GObject *object) {
    Studio *self = LATHE_STUDIO(object);
    preview_free(self->preview);
    g_ptr_array_unref(self->sheets);
    g_hash_table_unref(self->hidden);
    vec_free(self->hidden_now);
    shelf_free(self->shelf);
    project_free(self->project);
    G_OBJECT_CLASS(studio_parent_class)->finalize(object);
}

static void add_signal(const char *name, GType first, GType second, GType third) {
    g_signal_new(name, STUDIO_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 (guint)(!!first + !!second + !!third), first, second, third);
}

static void studio_class_init(StudioClass *class) {
    static const char *const plain[] = {"sheet-switched", "types-changed",  "palette-changed",
                                        "build-started",  "checked",        "drawn",
                                        "tool-changed",   "hidden-changed", "saving"};
    G_OBJECT_CLASS(class)->finalize = studio_finalize;
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        add_signal(plain[i], 0, 0, 0);
    }
    add_signal("show-console", 0, 0, 0);
    add_signal("files-changed", 0, 0, 0);
    add_signal("sheet-opened", G_TYPE_POINTER, 0, 0);
    add_signal("sheet-closing", G_TYPE_POINTER, 0, 0);
    add_signal("sheet-changed", G_TYPE_POINTER, G_TYPE_UINT, 0);
    add_signal("built", G_TYPE_BOOLEAN, 0, 0);
    add_signal("output", G_TYPE_STRING, 0, 0);
    add_signal("toast", G_TYPE_STRING, 0, 0);
    add_signal("pointer-moved", 0, 0, 0);
    add_signal("depth-changed", 0, 0, 0);
    add_signal("open-text", G_TYPE_STRING, G_TYPE_INT, G_TYPE_INT);
    add_signal("reveal", G_TYPE_UINT, G_TYPE_STRING, 0);
}

static void studio_init(Studio *self) {
    self->center.z = self->pointer.z = NAN;
    self->sheets = g_ptr_array_new_with_free_func((GDestroyNotify)sheet_free);
    self->hidden = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
}

Studio *studio_new(Project *project) {
    Studio *self = g_object_new(STUDIO_TYPE, NULL);
    self->project = project;
    self->shelf = shelf_open(project);
    self->preview =
        preview_new(project, (PreviewListener){on_output, on_built, on_types_changed,
                                               on_palette_changed, on_checked, on_drawn, self});
    return self;
}

const Project *studio_project(Studio *self) {
    return self->project;
}

Preview *studio_preview(Studio *self) {
    return self->preview;
}

Shelf *studio_shelf(Studio *self) {
    shelf_look_again(self->shelf);
    return self->shelf;
}

void studio_build(Studio *self) {
    emit(self, "build-started");
    preview_build(self->preview);
}

Sheet *studio_open(Studio *self, const char *path) {
    Shelf *shelf = studio_shelf(self);
    const char *modelled = shelf_scene_of_model(shelf, path);
    g_autofree char *whole = g_canonicalize_filename(modelled ? modelled : path, NULL);
    for (guint i = 0; i < self->sheets->len; i++) {
        if (g_str_equal(sheet_path(self->sheets->pdata[i]), whole)) {
            studio_switch(self, self->sheets->pdata[i]);
            return self->sheet;
        }
    }
    Spelling spelling = SPELLING_XML;
    bool is_data = syntax_spelling_of(whole, &spelling) &&
                   !g_str_has_suffix(whole, "/lathe.toml") &&
                   !g_str_has_suffix(whole, "/compile_commands.json");
    Problems problems = {0};
    g_autoptr(GBytes) blank = shelf_blank_scene(shelf, whole);
    Sheet *sheet =
        blank     ? sheet_open_unwritten(self->project, whole, blank, &problems)
        : is_data ? sheet_open(self->project, whole, shelf_is_component(shelf, whole), &problems)
                  : NULL;
    if (sheet) {
        studio_add_sheet(self, sheet);
    } else {
        Place place = problems.list.count ? problems.list.items[0].place : (Place){0};
        studio_open_text(self, whole, place.line, place.column);
        studio_report(self, &problems);
    }
    problems_free(&problems);
    return sheet;
}

Sheet *studio_open_component(Studio *self, const char *name) {
    const char *path = NULL;
    ShelfFiles files = shelf_files(studio_shelf(self), true);
    VEC_EACH (files, file) {
        path = text_same_name(file->name, name) ? file->absolute_path : path;
    }
    vec_free(files);
    if (!path) {
        studio_toast(self, "There is no component %s", name);
    }
    return path ? studio_open(self, path) : NULL;
}

void studio_add_sheet(Studio *self, Sheet *sheet) {
    g_ptr_array_add(self->sheets, sheet);
    g_hash_table_insert(self->hidden, sheet, g_hash_table_new(NULL, NULL));
    sheet_listen(sheet, (SheetListener){on_sheet_changed, on_sheet_setting, self});
    g_signal_emit_by_name(self, "sheet-opened", sheet);
    studio_switch(self, sheet);
}

void studio_close(Studio *self, Sheet *sheet) {
    g_signal_emit_by_name(self, "sheet-closing", sheet);
    if (self->sheet == sheet) {
        studio_switch(self, NULL);
    }
    g_hash_table_remove(self->hidden, sheet);
    g_ptr_array_remove(self->sheets, sheet);
}

void studio_switch(Studio *self, Sheet *sheet) {
    if (sheet != self->sheet) {
        self->sheet = sheet;
        send_hidden(self);
        preview_show(self->preview, sheet);
        emit(self, "sheet-switched");
    }
}

Sheet *studio_sheet(Studio *self) {
    return self->sheet;
}

const GPtrArray *studio_sheets(Studio *self) {
    return self->sheets;
}

void studio_set_tool(Studio *self, Tool tool, const char *placing) {
    placing = tool == TOOL_PLACE && placing ? text_intern(placing) : self->placing;
    if (tool != self->tool || placing != self->placing) {
        self->tool = tool;
        self->placing = placing;
        emit(self, "tool-changed");
    }
}

Tool studio_tool(Studio *self) {
    return self->tool;
}

const PaletteItem *studio_placing(Studio *self) {
    VEC_EACH (*preview_palette(self->preview), item) {
        if (self->tool == TOOL_PLACE && item->name == self->placing) {
            return item;
        }
    }
    return NULL;
}

LtVec3 studio_center(Studio *self) {
    return self->center;
}

LtVec3 studio_pointer(Studio *self) {
    return self->pointer;
}

bool studio_is_3d(Studio *self) {
    return !isnan(self->center.z);
}

void studio_set_center(Studio *self, LtVec3 center) {
    bool was_3d = studio_is_3d(self);
    self->center = center;
    if (studio_is_3d(self) != was_3d) {
        emit(self, "depth-changed");
    }
}

void studio_set_pointer(Studio *self, LtVec3 pointer) {
    self->pointer = pointer;
    emit(self, "pointer-moved");
}

const char *studio_asset_of(Studio *self, GFile *file, LtAsset kind) {
    g_autoptr(GFile) folder = g_file_new_for_path(self->project->folder);
    g_autofree char *path = g_file_get_relative_path(folder, file),
                    *name = g_file_get_basename(file);
    if (!path) {
        studio_toast(self, "%s is outside the project; copy it into assets first", name);
    } else if (!is_asset_of_kind(path, kind)) {
        studio_toast(self, "%s is not the kind of file that goes there", name);
    } else {
        return text_intern(path);
    }
    return NULL;
}

void studio_add_model(Studio *self, const char *path, LtVec3 at) {
    Problems problems = {0};
    if (self->sheet) {
        place_model(self->sheet, preview_frame(self->preview), path, at, &problems);
    }
    studio_report(self, &problems);
}

void studio_open_text(Studio *self, const char *path, int line, int column) {
    g_autofree char *whole = g_canonicalize_filename(path, self->project->folder);
    g_signal_emit_by_name(self, "open-text", whole, line, column);
}

void studio_reveal(Studio *self, uint32_t node, const char *key) {
    if (self->sheet && node < sheet_count(self->sheet)) {
        sheet_select(self->sheet, &node, 1);
        g_signal_emit_by_name(self, "reveal", node, key);
    }
}

void studio_toast(Studio *self, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args), *valid = g_utf8_make_valid(text, -1);
    va_end(args);
    g_signal_emit_by_name(self, "toast", valid);
}

bool studio_report(Studio *self, Problems *problems) {
    bool is_clean = !problems->errors;
    VEC_EACH (problems->list, problem) {
        if (problem->is_error) {
            studio_toast(self, "%c%s", g_ascii_toupper(problem->message[0]), problem->message + 1);
            break;
        }
    }
    problems_free(problems);
    return is_clean;
}
