#include "editor/ui/widgets/file_icon.h"

#include "editor/ui/panels.h"
#include "runtime/assets/assets.h"
#include "runtime/assets/formats.h"
#include "tools/project/imports/imports.h"
#include "tools/project/listing.h"

#include <math.h>

enum { THUMBNAIL_SIDE = 64, WAIT_MILLISECONDS = 10, MOST_LOADED_BYTES = 256 << 20 };

const char *file_icon_name(const SceneIndex *scenes, const char *path) {
    g_autofree char *type = g_content_type_guess(path, NULL, 0, NULL);
    return scene_index_is_scene(scenes, path)       ? "image-x-generic-symbolic"
           : scene_index_is_component(scenes, path) ? "package-x-generic-symbolic"
           : listing_is_asset(path, LT_ASSET_MODEL) ? "application-x-addon-symbolic"
           : listing_is_asset(path, LT_ASSET_NONE)  ? "view-grid-symbolic"
           : listing_is_asset(path, LT_ASSET_IMAGE) ? "camera-photo-symbolic"
           : listing_is_asset(path, LT_ASSET_SOUND) ? "audio-x-generic-symbolic"
           : g_str_has_prefix(type, "font/")        ? "font-x-generic-symbolic"
                                                    : "text-x-generic-symbolic";
}

cairo_surface_t *image_surface(const Image *image) {
    static cairo_surface_t *surface;
    static uint32_t id, revision;
    if (surface && id == image->id && revision == image->revision) {
        return surface;
    }
    g_clear_pointer(&surface, cairo_surface_destroy);
    id = image->id;
    revision = image->revision;
    size_t stride = (size_t)image->width * 4;
    g_autoptr(GBytes) bytes = g_bytes_new_static(image->pixels, stride * image->height);
    g_autoptr(GdkTexture) texture =
        gdk_memory_texture_new(image->width, image->height, GDK_MEMORY_R8G8B8A8, bytes, stride);
    surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image->width, image->height);
    gdk_texture_download(texture, cairo_image_surface_get_data(surface),
                         (gsize)cairo_image_surface_get_stride(surface));
    cairo_surface_mark_dirty(surface);
    return surface;
}

void image_paint(cairo_t *cairo, const Image *image, LtRect source, LtRect area) {
    cairo_save(cairo);
    cairo_translate(cairo, area.x, area.y);
    cairo_scale(cairo, area.width / source.width, area.height / source.height);
    cairo_set_source_surface(cairo, image_surface(image), -source.x, -source.y);
    cairo_pattern_set_filter(cairo_get_source(cairo),
                             area.width >= source.width ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
    cairo_rectangle(cairo, 0, 0, source.width, source.height);
    cairo_fill(cairo);
    cairo_restore(cairo);
}

void checkerboard_paint(cairo_t *cairo, LtRect area) {
    enum { SQUARE = 8 };
    static uint32_t greys[] = {0x3a3a3e, 0x48484c, 0x48484c, 0x3a3a3e};
    cairo_surface_t *tile =
        cairo_image_surface_create_for_data((uint8_t *)greys, CAIRO_FORMAT_RGB24, 2, 2, 8);
    cairo_save(cairo);
    cairo_rectangle(cairo, area.x, area.y, area.width, area.height);
    cairo_scale(cairo, SQUARE, SQUARE);
    cairo_set_source_surface(cairo, tile, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_REPEAT);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_fill(cairo);
    cairo_restore(cairo);
    cairo_surface_destroy(tile);
}

// Of a long strip of frames, the first.
static GdkPaintable *picture_of(const Image *image) {
    LtVec2 size = {(float)image->width, (float)image->height};
    size = image->frames.frame_size.x > 0 ? image->frames.frame_size
           : size.x > 3 * size.y          ? lt_vec2(size.y, size.y)
                                          : size;
    float zoom = THUMBNAIL_SIDE / fmaxf(size.x, size.y);
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, THUMBNAIL_SIDE, THUMBNAIL_SIDE);
    cairo_t *cairo = cairo_create(surface);
    image_paint(cairo, image, (LtRect){0, 0, size.x, size.y},
                (LtRect){(THUMBNAIL_SIDE - size.x * zoom) / 2, (THUMBNAIL_SIDE - size.y * zoom) / 2,
                         size.x * zoom, size.y * zoom});
    cairo_destroy(cairo);
    cairo_surface_flush(surface);
    g_autoptr(GBytes) bytes = g_bytes_new(cairo_image_surface_get_data(surface),
                                          (gsize)THUMBNAIL_SIDE * THUMBNAIL_SIDE * 4);
    cairo_surface_destroy(surface);
    return GDK_PAINTABLE(gdk_memory_texture_new(THUMBNAIL_SIDE, THUMBNAIL_SIDE, GDK_MEMORY_DEFAULT,
                                                bytes, (gsize)THUMBNAIL_SIDE * 4));
}

typedef struct {
    uint64_t stamp;
    GdkPaintable *picture; // NULL for a file that cannot be used.
} Thumbnail;

// Thumbnails are made one at a time, between events. A process has one project.
static struct {
    const char *folder;
    GHashTable *made; // By interned path.
    GQueue waiting;   // Of GtkImages, each held.
    size_t loaded_bytes;
} thumbnails;

static uint64_t stamp_of(const char *path) {
    return file_stamp(lt_intern("%s/%s", thumbnails.folder, path));
}

static bool show_if_made(GtkImage *icon, const char *path) {
    const Thumbnail *made = g_hash_table_lookup(thumbnails.made, path);
    bool is_made = made && made->stamp == stamp_of(path);
    if (is_made && made->picture) {
        gtk_image_set_from_paintable(icon, made->picture);
        gtk_widget_remove_css_class(GTK_WIDGET(icon), "dim-label");
    }
    return is_made;
}

static void make(const char *path, LtAsset kind) {
    Thumbnail *made = g_hash_table_lookup(thumbnails.made, path);
    if (!made) {
        g_hash_table_insert(thumbnails.made, (char *)path, made = g_new0(Thumbnail, 1));
    }
    g_clear_object(&made->picture);
    made->stamp = stamp_of(path);
    if (asset_prepare(path, kind)) {
        return;
    }
    const Image *image = kind == LT_ASSET_IMAGE ? asset_image(path) : NULL;
    const Model *model = image ? NULL : asset_model(path);
    made->picture = image ? picture_of(image) : model_picture(model, THUMBNAIL_SIDE, (LtVec2){0});
    thumbnails.loaded_bytes += image ? (size_t)image->width * image->height * 4
                                     : model->vertices.count * sizeof(ModelVertex);
    if (thumbnails.loaded_bytes > MOST_LOADED_BYTES) {
        thumbnails.loaded_bytes = 0;
        assets_open(thumbnails.folder);
    }
}

static gboolean make_next(void *user G_GNUC_UNUSED) {
    GtkImage *icon = g_queue_peek_head(&thumbnails.waiting);
    const char *path = g_object_get_data(G_OBJECT(icon), "asset");
    if (gtk_widget_get_root(GTK_WIDGET(icon)) && !show_if_made(icon, path)) {
        if (!imports_begin(thumbnails.folder, path, asset_kind_by_name(path))) {
            return G_SOURCE_CONTINUE;
        }
        make(path, asset_kind_by_name(path));
        show_if_made(icon, path);
    }
    g_object_unref(g_queue_pop_head(&thumbnails.waiting));
    return thumbnails.waiting.length > 0;
}

GtkWidget *file_icon_new(EditorState *editor, const char *path, int size) {
    const Project *project = editor_project(editor);
    g_autofree char *whole = project_path(project, path);
    GtkImage *icon =
        g_object_new(GTK_TYPE_IMAGE, "icon-name", file_icon_name(editor_scene_names(editor), whole),
                     "pixel-size", size, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(icon), "dim-label");
    path = text_intern(project_relative(project, whole));
    thumbnails.folder = project->folder;
    thumbnails.made = thumbnails.made ? thumbnails.made : g_hash_table_new(NULL, NULL);
    LtAsset kind = asset_kind_by_name(path);
    if ((kind == LT_ASSET_IMAGE || kind == LT_ASSET_MODEL) && !show_if_made(icon, path)) {
        g_object_set_data(G_OBJECT(icon), "asset", (char *)path);
        g_queue_push_tail(&thumbnails.waiting, g_object_ref(icon));
        if (thumbnails.waiting.length == 1) {
            g_timeout_add_full(G_PRIORITY_LOW, WAIT_MILLISECONDS, make_next, NULL, NULL);
        }
    }
    return GTK_WIDGET(icon);
}
