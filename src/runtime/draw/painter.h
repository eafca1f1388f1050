// The painter turns the lt_draw_* calls into commands in a draw list, which a renderer shows later.
#pragma once

#include "runtime/draw/draw_list.h"
#include "runtime/draw/draw_list3d.h"

typedef struct {
    DrawList *list;        // NULL outside drawing.
    DrawList3D *list3d;    // Where what is drawn in 3D goes. Optional.
    LtVec2 size;           // Of the list.
    double blend;          // How far through the last step the world is shown.
    bool is_smooth;        // Pictures are, unless they say otherwise.
    bool screen_is_framed; // The screen is only a part of the list, as in the editor.

    // Of the target.
    double density; // Its pixels for each of the list's.
    double grid;    // Pixel art is kept to so many lines for each of the list's pixels, or to none.
    float light_fade,
        mesh_fade; // How far it and those around it fade what is not in their picture.

    View view;
    Transform from_world, from_screen, from_node, from_current; // Each space, to the list.
    bool is_on_screen;                                          // LT_SPACE_SCREEN is the current.

    // Of the node that draws.
    NodeIndex node;
    LtColor tint;
    LtFilter filter;
    uint32_t node_clip;
    bool node_is_lit, world_is_lit; // What it draws in each of those spaces.

    DrawState state;
    Box bounds; // What can show, by that state's clip.

    // What a Sprite last looked up.
    const char *sprite_texture;
    const Image *sprite_image;

    // What draw_meshes.c last worked out.
    NodeIndex parent;
    Matrix parent_matrix;
    bool parent_is_moved;
    uint32_t material2d, material3d;
} Painter;

extern Painter painter;

// Empties `list` and sends the calls there, in the screen's space and with no tint.
void painter_begin(DrawList *list, LtVec2 size, float density);
void painter_end(void);

// False, with a warning, outside drawing.
bool painter_is_open(void);

void painter_use_view(View view);

// Adds a clip that is `area`, seen through `transform`, within the clip `outer`. Gives its number.
uint32_t painter_add_clip(const Transform *transform, Box area, uint32_t outer);
void painter_use_clip(uint32_t clip);

// How an image is to be sampled, apart from how it lies.
bool painter_smooths(const Image *image);

// Adds `area`, seen through `transform`, unless it cannot show.
void painter_add(const Transform *transform, Box area, const Image *image, LtRect source,
                 LtColor color);

// The same in the current space. Most sprites come this way, which is the quickest.
void painter_add_at(double x, double y, LtVec2 size, const Image *image, LtRect source,
                    LtColor color);

// The same for any four corners, in the list's pixels.
void painter_add_corners(const Point corners[4], const Image *image, LtRect source, LtColor color,
                         Sampling sampling);

// Makes one command of the list's vertices from `first` on, and tints them.
void painter_add_vertices(uint32_t first, const Image *image);

void painter_push(DrawCommand command); // With the current node and state.

// To the nearest line of the grid, if there is one.
double painter_snap(double pixels);

// The part of its image that a sprite shows.
static inline LtRect sprite_source(const Image *image, LtRect region, LtVec2 frame_size,
                                   int frame) {
    bool is_cut = frame_size.x != 0 || frame_size.y != 0 || image->frames.frame_count ||
                  region.x != 0 || region.y != 0 || region.width != 0 || region.height != 0;
    return is_cut ? image_frame_in(image, region, frame_size, frame)
                  : (LtRect){0, 0, (float)image->width, (float)image->height};
}

// As lt_draw_sprite, without the copy of its argument, which is a fifth of a sprite's time.
void painter_add_sprite(const LtSpriteDraw *sprite);
