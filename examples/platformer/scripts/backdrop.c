// The scenery behind the level: pictures that slide by at a share of the camera's speed.
#include "level.h"
#include "theme.h"

typedef struct {
    LtNode node;
    char path[PATH_SIZE];
    float speed;
} BackgroundLayer;

typedef struct {
    LtNode node;
    const Theme *theme; // NULL when the level's own layers are all there.
} Backdrop;

static void draw_parallax(const char *path, float speed) {
    float width = lt_image_size(path).x;
    float shift = roundf(lt_view().x * speed);
    float left = floorf(shift / width) * width - shift;
    lt_draw_space(LT_SPACE_SCREEN);
    for (int i = 0; left + i * width < SCREEN_WIDTH; i++) {
        lt_draw_sprite(.texture = path, .position = {left + i * width, 0},
                       .size = {width, SCREEN_HEIGHT});
    }
}

static void background_layer_draw(const BackgroundLayer *self) {
    if (lt_asset_exists(self->path)) {
        draw_parallax(self->path, self->speed);
    }
}

static void backdrop_setup(Backdrop *self) {
    const Theme *theme = theme_like(level_get()->floor_tile_path);
    bool complete = lt_find(BackgroundLayer) != NULL;
    LT_EACH (BackgroundLayer, layer) {
        complete = complete && lt_asset_exists(layer->path);
        if (theme == &grass_theme) {
            theme = theme_like(layer->path);
        }
    }
    self->theme = complete ? NULL : theme;
}

static void backdrop_draw(const Backdrop *self) {
    const float speeds[THEME_BACKGROUNDS] = {0, 0.06f, 0.15f, 0.3f, 0.5f};
    for (int i = 0; self->theme && i < THEME_BACKGROUNDS; i++) {
        draw_parallax(self->theme->backgrounds[i], speeds[i]);
    }
}

LT_NODE_TYPE(BackgroundLayer, LtNode,
    .list = "background_layers",
    .category = "Scenery",
    .help = "A picture behind the level. The first is the furthest.",
    .max_count = 8,
    .layer = LAYER_BACKDROP + 1,
    .exports = {
        LT_FIELD(BackgroundLayer, path, .asset = LT_ASSET_IMAGE, .optional = true),
        LT_FIELD(BackgroundLayer, speed, .min = -100, .max = 100,
                 .help = "0 stays with the view; 1 moves with the floor."),
    },
    .draw = background_layer_draw);

LT_NODE_TYPE(Backdrop, LtNode,
    .code_only = true,
    .category = "Level",
    .help = "A whole theme's scenery, for a level whose own is absent or incomplete.",
    .layer = LAYER_BACKDROP,
    .keep_on_reset = true,
    .setup = backdrop_setup,
    .draw = backdrop_draw);
