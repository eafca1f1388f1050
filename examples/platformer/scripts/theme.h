// The game's own pictures and music, which stand in for any that a level names and it lacks.
#pragma once

#include <lathe.h>

enum { THEME_BACKGROUNDS = 5 };

typedef struct {
    const char *floor, *pillar, *liquid, *fog, *music;
    const char *backgrounds[THEME_BACKGROUNDS]; // Furthest first.
} Theme;

extern const Theme grass_theme, volcano_theme;

// The theme that a file's name suggests. Grass, unless it sounds hot or stony.
const Theme *theme_like(const char *path);

// `path` if the project has it; otherwise that part of the theme that is most like it.
#define THEMED(path, part)                                                                         \
    ((path)[0] && lt_asset_exists(path) ? lt_intern("%s", path) : theme_like(path)->part)
