#include "editor/ui/widgets/kind_icon.h"

static const char *icon_of(const Type *kind) {
    static const char *const icons[][2] = {
        {"Sprite", "image-x-generic-symbolic"},
        {"AnimatedSprite", "video-x-generic-symbolic"},
        {"Label", "font-x-generic-symbolic"},
        {"Camera", "camera-video-symbolic"},
        {"Mesh", "application-x-addon-symbolic"},
        {"Billboard", "emoji-nature-symbolic"},
        {"Camera3D", "camera-web-symbolic"},
        {"DirectionalLight", "weather-clear-symbolic"},
        {"PointLight", "emoji-objects-symbolic"},
        {"Atmosphere", "weather-few-clouds-symbolic"},
        {"CharacterMover3D", "avatar-default-symbolic"},
        {"Light", "emoji-objects-symbolic"},
        {"AmbientLight", "weather-clear-night-symbolic"},
        {"Canvas", "video-display-symbolic"},
        {"Emitter3D", "weather-snow-symbolic"},
        {"RigidBody", "package-x-generic-symbolic"},
        {"Joint", "insert-link-symbolic"},
        {"TileLayer", "view-grid-symbolic"},
        {"Door", "go-jump-symbolic"},
        {"Emitter", "weather-snow-symbolic"},
        {"Spawner", "list-add-symbolic"},
        {"TileMap", "view-grid-symbolic"},
        {"Timeline", "document-open-recent-symbolic"},
        {"Menu", "view-list-symbolic"},
        {"Button", "input-mouse-symbolic"},
    };
    for (; kind; kind = kind->base) {
        for (size_t i = 0; kind->built_in && i < COUNT_OF(icons); i++) {
            if (g_str_equal(kind->name, icons[i][0])) {
                return icons[i][1];
            }
        }
    }
    return "radio-symbolic";
}

static void drop_picture(void *picture) {
    if (picture) {
        g_object_unref(picture);
    }
}

void kind_icons_start(EditorState *editor) {
    GHashTable *pictures = g_hash_table_new_full(NULL, NULL, NULL, drop_picture);
    g_object_set_data_full(G_OBJECT(editor), "kind-pictures", pictures,
                           (GDestroyNotify)g_hash_table_unref);
    g_signal_connect_swapped(editor, "palette-changed", G_CALLBACK(g_hash_table_remove_all),
                             pictures);
}

void kind_icon_show(GtkImage *image, EditorState *editor, const char *name, const Type *kind) {
    GHashTable *pictures = g_object_get_data(G_OBJECT(editor), "kind-pictures");
    int size =
        MAX(gtk_image_get_pixel_size(image), 16) * gtk_widget_get_scale_factor(GTK_WIDGET(image));
    const char *key = lt_intern("%d %s", size, name);
    void *picture = NULL;
    if (!g_hash_table_lookup_extended(pictures, key, NULL, &picture)) {
        VEC_EACH (*preview_palette(editor_preview(editor)), item) {
            bool is_own = item->is_component || item->list3d.meshes.count ||
                          (item->kind && !item->kind->built_in);
            if (!picture && is_own && g_str_equal(item->name, name)) {
                picture = palette_item_picture(item, size);
            }
        }
        g_hash_table_insert(pictures, (char *)key, picture);
    }
    if (picture && gtk_image_get_paintable(image) != picture) {
        gtk_image_set_from_paintable(image, picture);
    } else if (!picture && g_strcmp0(gtk_image_get_icon_name(image), icon_of(kind)) != 0) {
        gtk_image_set_from_icon_name(image, icon_of(kind));
    }
}
