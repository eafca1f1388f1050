// What the parts of file_plan_move share.
#pragma once

#include "tools/refactor/file_plan.h"

// Its texts are interned, and its paths absolute.
typedef struct {
    const Project *project;
    FileMove moves[2]; // The second is a scene's model, or a model's scene; or is all zero.
    bool is_folder;
    // Where a scene or a component gets another name; or else NULL.
    const char *old_scene, *new_scene, *old_component, *new_component;
} Moving;

bool path_is_within(const char *path, const char *folder);       // Or is that itself.
const char *moving_path(const Moving *moving, const char *path); // Where that will be.

// move_values.c. Each gives a file's new text, or NULL if it cannot be read.
GBytes *moving_rewrite_scene(const Moving *moving, const char *path, GBytes *text,
                             bool is_component);
GBytes *moving_rewrite_settings(const Moving *moving, const char *path, GBytes *text);
GBytes *moving_rewrite_links(const Moving *moving, const char *path, GBytes *text);
