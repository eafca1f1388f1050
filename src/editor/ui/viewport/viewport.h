// What the parts of the viewport share. Its pixels are the display's own, whatever its scale.
#pragma once

#include "editor/model/tools/field_handles.h"
#include "editor/model/tools/gizmo.h"
#include "editor/model/tools/picking.h"
#include "editor/model/tools/picking3d.h"
#include "editor/ui/panels.h"
#include "runtime/render/renderer.h"

enum { GIZMO_SIZE = 56, GIZMO_REACH = 7 }; // At a display scale of 1.

typedef enum { GRIP_NONE, GRIP_X, GRIP_Y, GRIP_BOTH } Grip;

typedef struct {
    EditorState *editor;
    GtkWidget *area, *tool_buttons[TOOL_PAINT + 1], *zoom_label, *hint;
    GtkWidget *controls_2d[2], *controls_3d[4]; // Those of only 2D, and of only 3D.
    GtkEventController *window_keys;            // On the window, while the viewport shows.
    GActionMap *actions;
    Renderer *renderer;
    Frame frame;
    GHashTable *views; // For each open scene that has been seen, its Viewpoint.
    View view;
    Orbit orbit;
    bool is_3d, looks_through; // The second: the game's camera.
    LtVec2 size;
    double scale;
    bool shows_grid, snaps, shows_hitboxes, is_local;
    double grid, grid_3d;
    AllBounds all_bounds;
    Visibilities3D visibilities;
    uint32_t hovered;
    FieldHandles field_handles; // As they were last found.

    LtVec2 pixel;  // Of the pointer.
    Point pointer; // In the 2D world, as are the next.
    bool has_pointer, holds_space, is_nudging;
    struct {
        // Those before DRAG_BOX change only the view.
        enum {
            DRAG_NONE,
            DRAG_PAN,
            DRAG_ORBIT,
            DRAG_FLY,
            DRAG_BOX,
            DRAG_PRESSED,
            DRAG_HANDLE,
            DRAG_FIELD,
            DRAG_PAINT,
            DRAG_OVER
        } kind;
        Point start, pivot;
        Point start_pixel, corner; // For panning.
        Grip grip;
        uint32_t node, held; // That was pressed, and the selected one that it lies in.
        bool adds, has_moved;
        TransformDrag transform_drag;
        HandleDrag handle_drag;

        LtVec2 first_pixel; // The rest is for 3D.
        GizmoPart part;
        Gizmo gizmo; // As it was at the start.
        Footprint footprint;
        DragDelta change;
        Point moved; // So far, in points.
    } drag;
    struct {
        unsigned keys;
        bool hurries;
        guint tick;
        gint64 time;
    } flight;
} Viewport;

// What is kept for each tab.
typedef struct {
    View view;
    Orbit orbit;
    bool is_3d, looks_through;
    bool is_chosen;    // The user has said whether it is 3D.
    bool is_framed[2]; // Its content has been brought into view in 2D, and in 3D.
} Viewpoint;

// viewport_state.c
Viewpoint *viewpoint_of(const Viewport *self);       // Of the tab in front, or NULL.
void viewport_remember(Viewport *self);              // The view, for that tab.
bool viewport_is_current(const Viewport *self);      // The frame's nodes are the open scene's.
uint32_t viewport_active_node(const Viewport *self); // That would have the handles, or NO_NODE.
HandleKind viewport_handle_kind(const Viewport *self);
bool viewport_pivot(const Viewport *self, Point *pivot); // Where the gizmo is, if there is one.
Point viewport_snap(const Viewport *self, Point at);
Point viewport_placing_spot(const Viewport *self, const PaletteItem *item);
void viewport_give_up(Viewport *self); // Any drag.
void viewport_refresh_bar(const Viewport *self);

// viewport_view.c
void viewport_set_view(Viewport *self, View view);
void viewport_look_at(Viewport *self, Point at, Point pixel, double zoom);
Point viewport_middle(const Viewport *self); // In pixels.
void viewport_zoom(Viewport *self, double factor, Point pixel);
void viewport_fit(Viewport *self, bool selection);
void viewport_frame_content(Viewport *self);
void viewport_set_3d(Viewport *self, bool is_3d);
void viewport_choose_3d(Viewport *self, bool is_3d); // The same at the user's wish, which lasts.

// viewport_bar.c
void viewport_add_actions(Viewport *self, GtkWidget *window);
GtkWidget *viewport_make_bar(Viewport *self);

// viewport_input.c
void viewport_add_input(Viewport *self);
Grip viewport_grip_at(const Viewport *self, Point at);

// viewport_handles.c: those of the selected node's fields, in 2D and in 3D.
Projection viewport_projection(const Viewport *self);
const FieldHandle *viewport_field_handle(Viewport *self); // At the pointer, or NULL.
void viewport_drag_field(Viewport *self, GdkModifierType held);
void viewport_draw_field_handles(Viewport *self);

// viewport_tiles.c
bool viewport_paints(const Viewport *self);
bool viewport_paint_key(const Viewport *self, guint key); // Whether it is one of painting's.
void viewport_draw_brush(const Viewport *self);

void viewport_add_drop(Viewport *self); // viewport_drop.c

// viewport_marks.c
extern const LtColor viewport_accent, viewport_camera_color, viewport_axis_colors[3];
LtColor viewport_body_color(LtBody body);
void viewport_draw_frame(LtRect rect, float thickness, LtColor color);
void viewport_draw_tag(const Viewport *self, LtVec2 at, const char *text, LtColor color);

void viewport_draw(Viewport *self); // viewport_draw.c

// viewport3d.c
void viewport_set_orthographic(Viewport *self, bool is_orthographic);
void viewport_look_through(Viewport *self, bool looks_through);
ScreenView viewport_screen_view(const Viewport *self);
LtRect viewport_game_picture(const Viewport *self); // As large as fits.
void viewport_find_center(Viewport *self);
void viewport_fit_3d(Viewport *self, bool selection);
void viewport_reveal_3d(Viewport *self, uint32_t node);
void viewport_dolly(Viewport *self, double factor, LtVec2 pixel);
void viewport_steer(Viewport *self, LtVec2 pixels); // Orbits, looks round or pans, as the drag is.
bool viewport_fly_key(Viewport *self, guint key, bool is_down); // Both: whether it is their key.
bool viewport_view_key(Viewport *self, guint key);

// Where something would stand, at a pixel. False, leaving `spot` alone, over the sky.
bool viewport_spot(const Viewport *self, const Footprint *footprint, LtVec2 pixel, LtVec3 *spot);
uint32_t viewport_node_at_3d(const Viewport *self);
bool viewport_gizmo(const Viewport *self, Gizmo *gizmo); // False if there is none.
GizmoPart viewport_part_at_pointer(const Viewport *self);
bool viewport_take_hold_3d(Viewport *self);
void viewport_drag_3d(Viewport *self, bool snaps);
LtVec3 viewport_nudge_3d(const Viewport *self, guint key, bool is_far);
void viewport_place_3d(const Viewport *self, const PaletteItem *item, Problems *problems);

// viewport3d_draw.c and viewport3d_gizmo.c. The painter must be open.
void viewport_draw_3d(Viewport *self);
void viewport_draw_gizmo(const Viewport *self);
void viewport_draw_compass(const Viewport *self);
