#include "theme.h"

#include <string.h>

const Theme grass_theme = {
    .floor = "assets/tiles/grass_floor.png",
    .pillar = "assets/tiles/grass_pillar.png",
    .liquid = "assets/backgrounds/water.png",
    .fog = "assets/backgrounds/mist.png",
    .music = "assets/music/grass.ogg",
    .backgrounds = {"assets/backgrounds/grass_sky.png", "assets/backgrounds/grass_clouds.png",
                    "assets/backgrounds/grass_mountains.png", "assets/backgrounds/grass_hills.png",
                    "assets/backgrounds/grass_trees.png"},
};

const Theme volcano_theme = {
    .floor = "assets/tiles/stone_floor.png",
    .pillar = "assets/tiles/stone_pillar.png",
    .liquid = "assets/backgrounds/lava.png",
    .fog = "assets/backgrounds/ash.png",
    .music = "assets/music/volcano.ogg",
    .backgrounds = {"assets/backgrounds/volcano_sky.png", "assets/backgrounds/volcano_smoke.png",
                    "assets/backgrounds/volcano_mountains.png",
                    "assets/backgrounds/volcano_crags.png",
                    "assets/backgrounds/volcano_spires.png"},
};

const Theme *theme_like(const char *path) {
    const char *words[] = {"lava", "fire", "stone", "smoke", "volcan"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (strstr(path, words[i])) {
            return &volcano_theme;
        }
    }
    return &grass_theme;
}
