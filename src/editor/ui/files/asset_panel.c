// The preview of a picture, a sound or a model, and what can be made of it.
#include "editor/model/document/asset_nodes.h"
#include "editor/ui/files/file_dialogs.h"
#include "editor/ui/panels.h"
#include "editor/ui/widgets/file_icon.h"
#include "editor/ui/widgets/widgets.h"
#include "runtime/assets/assets.h"
#include "runtime/assets/formats.h"

#include <SDL.h>
#include <math.h>

enum {
    SIDE = 260,
    WAVE_HEIGHT = 110,
    WAVE_COLUMNS = 300,
    WAVE_FRAMES = 1024,
    FEED_MILLISECONDS = 40
};

G_DECLARE_FINAL_TYPE(AssetPanel, asset_panel, LATHE, ASSET_PANEL, GtkBox)

struct _AssetPanel {
    GtkBox parent_instance;
    EditorState *editor;
    const char *path; // From the project's folder. Interned.
    GtkWidget *view, *play;
    LtVec2 turn, turn_at_start; // Of a model.
    float peaks[WAVE_COLUMNS];  // The rest is of a sound.
    SDL_AudioDeviceID device;
    SoundReader reader;
    uint32_t fed; // Frames.
    float share;  // That has been heard.
    guint feeder;
};

DEFINE_PLAIN_WIDGET(AssetPanel, asset_panel, GTK_TYPE_BOX)

static void add(AssetPanel *self, GtkWidget *widget) {
    gtk_box_append(GTK_BOX(self), widget);
}

// Pictures.

static void draw_picture(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cairo, int width, int height,
                         void *user) {
    const Image *image = asset_image(((AssetPanel *)user)->path);
    if (image) {
        LtRect source = {0, 0, (float)image->width, (float)image->height};
        float zoom = fminf((float)width / source.width, (float)height / source.height);
        zoom = zoom > 1 ? floorf(zoom) : zoom;
        LtRect shown = {floorf(((float)width - source.width * zoom) / 2),
                        floorf(((float)height - source.height * zoom) / 2), source.width * zoom,
                        source.height * zoom};
        checkerboard_paint(cairo, shown);
        image_paint(cairo, image, source, shown);
    }
}

static void cut_into_clips(AssetPanel *self) {
    sheet_dialog_show(self->editor, GTK_WIDGET(self), self->path);
}

static void make_map(AssetPanel *self) {
    tileset_dialog_show(self->editor, GTK_WIDGET(self), self->path, true);
}

static void add_drawing(AssetPanel *self, int height, GtkDrawingAreaDrawFunc draw) {
    self->view = g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", height, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->view), draw, self, NULL);
    add(self, self->view);
}

static void show_picture(AssetPanel *self, const Image *image) {
    add_drawing(self, CLAMP(SIDE * image->height / image->width, 64, SIDE), draw_picture);
    add(self, plain_label(lt_intern("%d × %d pixels", image->width, image->height), "dim-label"));
    add(self, callback_button(NULL, "Cut into Clips…", G_CALLBACK(cut_into_clips), self));
    add(self, callback_button(NULL, "Make a Tile Map…", G_CALLBACK(make_map), self));
}

// Models.

static void paint_model(const AssetPanel *self) {
    const Model *model = asset_model(self->path);
    g_autoptr(GdkPaintable) picture = model ? model_picture(model, SIDE, self->turn) : NULL;
    gtk_picture_set_paintable(GTK_PICTURE(self->view), picture);
}

static void on_turn_begin(AssetPanel *self) {
    self->turn_at_start = self->turn;
}

static void on_turn(AssetPanel *self, double x, double y) {
    self->turn = lt_vec2_add(self->turn_at_start, lt_vec2((float)x / 2, (float)y / 2));
    paint_model(self);
}

static void show_model(AssetPanel *self, const Model *model) {
    LtVec3 size = lt_vec3_sub(model->bounds.max, model->bounds.min);
    self->turn = (LtVec2){0};
    self->view = g_object_new(GTK_TYPE_PICTURE, "height-request", SIDE, "tooltip-text",
                              "Drag to turn it", NULL);
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_turn_begin), self);
    handle_input(self->view, drag, "drag-update", G_CALLBACK(on_turn), self);
    paint_model(self);
    add(self, self->view);
    g_autoptr(GString) facts = g_string_new(NULL);
    g_string_printf(facts, "%u triangles, %.3g × %.3g × %.3g m", model->indices.count / 3, size.x,
                    size.y, size.z);
    VEC_EACH (model->clips, clip) {
        g_string_append_printf(facts, "%s%s", clip == model->clips.items ? "\nClips: " : ", ",
                               clip->name);
    }
    add(self, wrapped_label(facts->str, "dim-label"));
}

// Sounds.

static void stop_sound(AssetPanel *self) {
    if (self->device) {
        SDL_CloseAudioDevice(self->device);
        sound_reader_close(&self->reader);
        gtk_button_set_label(GTK_BUTTON(self->play), "Play");
        gtk_widget_queue_draw(self->view);
    }
    g_clear_handle_id(&self->feeder, g_source_remove);
    self->device = 0;
    self->share = 0;
}

// A quarter of a second ahead, so that a long one need not be unpacked whole.
static gboolean feed(void *user) {
    AssetPanel *self = user;
    const Sound *sound = asset_sound(self->path);
    uint32_t frame_size = sound ? (uint32_t)sound->channels * sizeof(int16_t) : 1;
    uint32_t queued = SDL_GetQueuedAudioSize(self->device) / frame_size;
    if (!sound || (self->fed >= sound->frames && !queued)) {
        stop_sound(self);
        return G_SOURCE_REMOVE;
    }
    self->share = (float)(self->fed - queued) / (float)sound->frames;
    uint32_t count = queued < (uint32_t)sound->rate / 4 && self->fed < sound->frames
                         ? MIN((uint32_t)sound->rate / 4, sound->frames - self->fed)
                         : 0;
    g_autofree int16_t *samples = g_malloc((gsize)count * frame_size + 1);
    sound_read(&self->reader, sound, self->fed, count, samples);
    SDL_QueueAudio(self->device, samples, count * frame_size);
    self->fed += count;
    gtk_widget_queue_draw(self->view);
    return G_SOURCE_CONTINUE;
}

static void toggle_sound(AssetPanel *self) {
    const Sound *sound = self->device ? NULL : asset_sound(self->path);
    stop_sound(self);
    if (!sound) {
        return;
    }
    SDL_AudioSpec format = {.freq = sound->rate,
                            .format = AUDIO_S16SYS,
                            .channels = (Uint8)sound->channels,
                            .samples = 2048};
    self->device =
        SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0) : 0;
    if (!self->device) {
        editor_toast(self->editor, "Nothing can play it here: %s", SDL_GetError());
        return;
    }
    self->fed = 0;
    self->feeder = g_timeout_add(FEED_MILLISECONDS, feed, self);
    SDL_PauseAudioDevice(self->device, 0);
    gtk_button_set_label(GTK_BUTTON(self->play), "Stop");
}

static void draw_wave(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cairo, int width, int height,
                      void *user) {
    const AssetPanel *self = user;
    for (int i = 0; i < WAVE_COLUMNS; i++) {
        double half = fmax(self->peaks[i] * height / 2, 0.5);
        (float)i < self->share *WAVE_COLUMNS ? cairo_set_source_rgb(cairo, 1, 0.65, 0.24)
                                             : cairo_set_source_rgb(cairo, 0.43, 0.67, 1);
        int left = i * width / WAVE_COLUMNS, right = (i + 1) * width / WAVE_COLUMNS;
        cairo_rectangle(cairo, left, height / 2.0 - half, right - left, 2 * half);
        cairo_fill(cairo);
    }
}

static void show_sound(AssetPanel *self, const Sound *sound) {
    g_autofree int16_t *samples = g_new(int16_t, (gsize)WAVE_FRAMES * sound->channels);
    for (uint64_t i = 0; i < WAVE_COLUMNS; i++) {
        uint32_t first = (uint32_t)(i * sound->frames / WAVE_COLUMNS);
        uint32_t count =
            MIN((uint32_t)((i + 1) * sound->frames / WAVE_COLUMNS) - first, WAVE_FRAMES);
        sound_read(&self->reader, sound, first, count, samples);
        self->peaks[i] = 0;
        for (size_t k = 0; k < (size_t)count * sound->channels; k++) {
            self->peaks[i] = fmaxf(self->peaks[i], fabsf((float)samples[k]) / 32768);
        }
    }
    sound_reader_close(&self->reader);
    add_drawing(self, WAVE_HEIGHT, draw_wave);
    add(self, plain_label(lt_intern("%.2f s, %d Hz, %s", (double)sound->frames / sound->rate,
                                    sound->rate, sound->channels == 1 ? "mono" : "stereo"),
                          "dim-label"));
    add(self, self->play = callback_button(NULL, "Play", G_CALLBACK(toggle_sound), self));
}

// The panel.

static void close_panel(AssetPanel *self) {
    stop_sound(self);
    gtk_widget_hide(GTK_WIDGET(self));
}

static void add_to_scene(AssetPanel *self) {
    OpenScene *scene = editor_scene(self->editor);
    Problems problems = {0};
    if (scene &&
        asset_node_add(scene, editor_project(self->editor),
                       preview_frame(editor_preview(self->editor)), asset_node_parent(scene),
                       self->path, editor_center(self->editor), &problems)) {
        g_signal_emit_by_name(self->editor, "show-scene");
    }
    editor_report(self->editor, &problems);
}

static void show_asset(AssetPanel *self, const char *path) {
    stop_sound(self);
    box_clear(GTK_WIDGET(self));
    self->path = text_intern(path);
    LtAsset kind = asset_kind_by_name(path);
    const char *fault = asset_prepare(self->path, kind);
    g_autofree char *name = g_path_get_basename(path);
    add(self, row_of(4, stretched(plain_label(name, "heading")),
                     callback_button("window-close-symbolic", "Back to the inspector",
                                     G_CALLBACK(close_panel), self),
                     NULL));
    if (fault) {
        add(self, wrapped_label(lt_intern("The file %s.", fault), "warning"));
    } else {
        kind == LT_ASSET_IMAGE   ? show_picture(self, asset_image(path))
        : kind == LT_ASSET_MODEL ? show_model(self, asset_model(path))
                                 : show_sound(self, asset_sound(path));
        const OpenScene *scene = editor_scene(self->editor);
        uint32_t parent = scene ? asset_node_parent(scene) : 0;
        add(self,
            callback_button(
                NULL, lt_intern("Add to %s", parent ? open_scene_name(scene, parent) : "the Scene"),
                G_CALLBACK(add_to_scene), self));
    }
    gtk_widget_show(GTK_WIDGET(self));
}

static void on_scene_changed(AssetPanel *self, OpenScene *scene G_GNUC_UNUSED, guint changes) {
    if (changes & SCENE_SELECTION) {
        close_panel(self);
    }
}

static void on_file_moved(AssetPanel *self, const char *from) {
    if (g_strcmp0(project_relative(editor_project(self->editor), from), self->path) == 0) {
        close_panel(self);
    }
}

GtkWidget *asset_panel_new(EditorState *editor) {
    AssetPanel *self =
        g_object_new(asset_panel_get_type(), "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8,
                     "visible", FALSE, "width-request", SIDE, "hexpand", FALSE, "margin-start", 10,
                     "margin-end", 10, "margin-top", 4, NULL);
    self->editor = editor;
    follow_signal(editor, "show-asset", show_asset, self);
    follow_signal(editor, "scene-changed", on_scene_changed, self);
    follow_signal(editor, "scene-switched", close_panel, self);
    follow_signal(editor, "reveal", close_panel, self);
    follow_signal(editor, "file-moved", on_file_moved, self);
    g_signal_connect(self, "unrealize", G_CALLBACK(stop_sound), NULL);
    return GTK_WIDGET(self);
}
