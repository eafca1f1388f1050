// Cutting a sprite sheet into frames, and choosing those of each clip.
#include "editor/model/document/asset_nodes.h"
#include "editor/ui/files/file_dialogs.h"
#include "editor/ui/widgets/cell_grid.h"
#include "editor/ui/widgets/dialog.h"
#include "editor/ui/widgets/file_icon.h"
#include "editor/ui/widgets/widgets.h"
#include "runtime/assets/assets.h"

#include <math.h>

enum { PREVIEW_SIDE = 112 };

typedef struct {
    EditorState *editor;
    SpriteSheet sheet;
    uint32_t chosen; // Of its clips, of which there is always one.
    GtkWidget *grid, *sizes[2], *list, *name, *rate, *once;
    bool is_quiet;
} Cutting;

static SheetClip *clip_of(const Cutting *self) {
    return &self->sheet.clips.items[self->chosen];
}

static int columns_of(const Cutting *self, const Image *image) {
    return MAX(image->width / (int)self->sheet.frame_size.x, 1);
}

static void draw_frame(void *user, cairo_t *cairo, int frame, LtRect area) {
    const Cutting *self = user;
    const Image *image = asset_image(self->sheet.texture);
    const int *found = vec_find(clip_of(self)->frames, each, *each == frame);
    if (image) {
        image_paint(cairo, image, image_frame(image, self->sheet.frame_size, frame), area);
    }
    if (found) {
        cell_grid_mark(cairo, area,
                       lt_intern("%d", (int)(found - clip_of(self)->frames.items) + 1));
    }
}

// A click adds a frame or takes it out. A drag makes the clip those from the one to the other.
static void on_frames_chosen(void *user, LtCell first, LtCell last) {
    Cutting *self = user;
    const Image *image = asset_image(self->sheet.texture);
    int columns = image ? columns_of(self, image) : 1;
    int from = first.row * columns + first.column, to = last.row * columns + last.column;
    SheetClip *clip = clip_of(self);
    if (from == to && vec_find(clip->frames, each, *each == from)) {
        vec_filter(clip->frames, each, *each != from);
        return;
    }
    clip->frames.count *= from == to;
    for (int i = 0; i <= abs(to - from) && clip->frames.count < LT_MAX_CLIP_FRAMES; i++) {
        vec_push(clip->frames, from + (to < from ? -i : i));
    }
}

static void on_size_changed(Cutting *self) {
    const Image *image = asset_image(self->sheet.texture);
    self->sheet.frame_size =
        lt_vec2((float)gtk_spin_button_get_value(GTK_SPIN_BUTTON(self->sizes[0])),
                (float)gtk_spin_button_get_value(GTK_SPIN_BUTTON(self->sizes[1])));
    if (image) {
        cell_grid_set(self->grid, columns_of(self, image),
                      MIN(image_frame_count(image, self->sheet.frame_size), 4096),
                      self->sheet.frame_size, lt_vec2(516, 336));
    }
}

static void draw_preview(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cairo, int width, int height,
                         void *user) {
    const Cutting *self = user;
    const Image *image = asset_image(self->sheet.texture);
    const SheetClip *clip = clip_of(self);
    LtVec2 size = self->sheet.frame_size;
    float zoom = PREVIEW_SIDE / fmaxf(size.x, size.y);
    size = lt_vec2_scale(size, zoom > 1 ? floorf(zoom) : zoom);
    checkerboard_paint(cairo, (LtRect){0, 0, (float)width, (float)height});
    if (image && clip->frames.count) {
        int frame =
            clip->frames
                .items[(uint64_t)((double)g_get_monotonic_time() / G_USEC_PER_SEC * clip->rate) %
                       clip->frames.count];
        image_paint(
            cairo, image, image_frame(image, self->sheet.frame_size, frame),
            (LtRect){((float)width - size.x) / 2, ((float)height - size.y) / 2, size.x, size.y});
    }
}

static gboolean on_tick(GtkWidget *preview, GdkFrameClock *clock G_GNUC_UNUSED, void *user) {
    const SheetClip *clip = clip_of(user);
    gint64 shown = (gint64)((double)g_get_monotonic_time() / G_USEC_PER_SEC * clip->rate);
    if (g_object_get_data(G_OBJECT(preview), "shown") != GSIZE_TO_POINTER(shown)) {
        g_object_set_data(G_OBJECT(preview), "shown", GSIZE_TO_POINTER(shown));
        gtk_widget_queue_draw(preview);
    }
    return G_SOURCE_CONTINUE;
}

static void on_clip_edited(Cutting *self) {
    if (!self->is_quiet) {
        SheetClip *clip = clip_of(self);
        clip->name = text_intern(gtk_editable_get_text(GTK_EDITABLE(self->name)));
        clip->rate = (float)gtk_spin_button_get_value(GTK_SPIN_BUTTON(self->rate));
        clip->once = gtk_check_button_get_active(GTK_CHECK_BUTTON(self->once));
        gtk_label_set_text(GTK_LABEL(gtk_list_box_row_get_child(gtk_list_box_get_row_at_index(
                               GTK_LIST_BOX(self->list), (int)self->chosen))),
                           clip->name);
    }
}

static void on_clip_chosen(Cutting *self, GtkListBoxRow *row) {
    if (row && gtk_widget_get_root(self->list)) {
        self->chosen = (uint32_t)gtk_list_box_row_get_index(row);
        self->is_quiet = true;
        gtk_editable_set_text(GTK_EDITABLE(self->name), clip_of(self)->name);
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->rate), clip_of(self)->rate);
        gtk_check_button_set_active(GTK_CHECK_BUTTON(self->once), clip_of(self)->once);
        self->is_quiet = false;
        gtk_widget_queue_draw(self->grid);
    }
}

static void list_clips(Cutting *self, uint32_t chosen) {
    if (!self->sheet.clips.count) {
        vec_push(self->sheet.clips, (SheetClip){text_intern("idle"), .rate = 10});
    }
    self->chosen = 0;
    gtk_list_box_unselect_all(GTK_LIST_BOX(self->list));
    list_box_clear(GTK_LIST_BOX(self->list));
    VEC_EACH (self->sheet.clips, clip) {
        gtk_list_box_append(GTK_LIST_BOX(self->list), plain_label(clip->name, NULL));
    }
    gtk_list_box_select_row(
        GTK_LIST_BOX(self->list),
        gtk_list_box_get_row_at_index(GTK_LIST_BOX(self->list),
                                      (int)MIN(chosen, self->sheet.clips.count - 1)));
}

static void add_clip(Cutting *self) {
    vec_push(self->sheet.clips,
             (SheetClip){lt_intern("clip%u", self->sheet.clips.count + 1), .rate = 10});
    list_clips(self, self->sheet.clips.count);
    gtk_widget_grab_focus(self->name);
}

static void remove_clip(Cutting *self) {
    SheetClip *clip = clip_of(self);
    vec_free(clip->frames);
    vec_filter(self->sheet.clips, each, each != clip);
    list_clips(self, self->chosen);
}

static void apply(Dialog *dialog G_GNUC_UNUSED, void *user, Problems *problems) {
    const Cutting *self = user;
    OpenScene *scene = editor_scene(self->editor);
    if (sprite_sheet_apply(&self->sheet, scene, preview_frame(editor_preview(self->editor)),
                           sprite_sheet_node(scene, self->sheet.texture),
                           lt_xy(editor_center(self->editor)), problems)) {
        g_signal_emit_by_name(self->editor, "show-scene");
    }
}

static GtkWidget *spin_new(double most, double value, const char *tip, void (*changed)(Cutting *),
                           Cutting *self) {
    GtkWidget *spin = gtk_spin_button_new_with_range(1, most, 1);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(spin), value);
    gtk_widget_set_tooltip_text(spin, tip);
    g_signal_connect_swapped(spin, "value-changed", G_CALLBACK(changed), self);
    return spin;
}

static GtkWidget *clip_column_new(Cutting *self) {
    self->list = styled(gtk_list_box_new(), "compact");
    self->name =
        g_object_new(GTK_TYPE_ENTRY, "tooltip-text", "The clip's name", "width-chars", 8, NULL);
    self->rate = spin_new(120, 10, "Frames a second", on_clip_edited, self);
    self->once = gtk_check_button_new_with_label("Once");
    g_signal_connect_swapped(self->list, "row-selected", G_CALLBACK(on_clip_chosen), self);
    g_signal_connect_swapped(self->name, "changed", G_CALLBACK(on_clip_edited), self);
    g_signal_connect_swapped(self->once, "toggled", G_CALLBACK(on_clip_edited), self);
    GtkWidget *preview = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", PREVIEW_SIDE,
                                      "content-height", PREVIEW_SIDE, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(preview), draw_preview, self, NULL);
    gtk_widget_add_tick_callback(preview, on_tick, self, NULL);
    GtkWidget *heading = row_of(
        0, stretched(plain_label("Clips", "heading")),
        callback_button("list-add-symbolic", "Add a clip", G_CALLBACK(add_clip), self),
        callback_button("user-trash-symbolic", "Remove this clip", G_CALLBACK(remove_clip), self),
        NULL);
    GtkWidget *column = column_of(
        6, heading, scroller_of(self->list), self->name,
        row_of(6, self->rate, plain_label("fps", "dim-label"), self->once, NULL), preview, NULL);
    gtk_widget_set_hexpand(column, FALSE);
    return column;
}

static void cutting_free(void *data) {
    g_autofree Cutting *self = data;
    sprite_sheet_free(&self->sheet);
}

void sheet_dialog_show(EditorState *editor, GtkWidget *widget, const char *picture) {
    const Image *image = asset_image(picture);
    OpenScene *scene = editor_scene(editor);
    if (!scene || !image) {
        editor_toast(editor, "Open a scene for the sprite first");
        return;
    }
    Cutting *self = g_new(Cutting, 1);
    *self = (Cutting){editor, .sheet = {text_intern(picture), sprite_sheet_guess(image), {0}}};
    uint32_t node = sprite_sheet_node(scene, picture);
    if (node != NO_NODE) {
        sprite_sheet_read(&self->sheet, scene, node);
    }
    Dialog *dialog = dialog_new(GTK_WIDGET(gtk_widget_get_root(widget)), "Cut into Clips",
                                "Drag over a clip's frames, or click them in order.", self);
    g_object_set_data_full(G_OBJECT(dialog), "cutting", self, cutting_free);
    self->grid = cell_grid_new((CellGridListener){draw_frame, on_frames_chosen, self});
    self->sizes[0] =
        spin_new(image->width, self->sheet.frame_size.x, "A frame's width", on_size_changed, self);
    self->sizes[1] = spin_new(image->height, self->sheet.frame_size.y, "A frame's height",
                              on_size_changed, self);
    GtkWidget *frames =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->grid, "width-request", 520,
                     "height-request", 340, "hexpand", TRUE, "has-frame", TRUE, NULL);
    dialog_add(dialog, "Frame size",
               row_of(6, self->sizes[0], gtk_label_new("×"), self->sizes[1], NULL));
    dialog_add(dialog, NULL, row_of(16, frames, clip_column_new(self), NULL));
    on_size_changed(self);
    dialog_finish(dialog, node == NO_NODE ? "_Add" : "_Apply", apply);
    list_clips(self, 0);
}
