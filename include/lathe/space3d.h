// Places, drawing and debug shapes in 3D. Lengths are metres, and y is up.
#pragma once

// Positions in the world, through every parent's position, rotation and scale.
LtVec3 lt_node_world_position_3d(const LtNode *node);
LtVec3 lt_node_to_world_3d(const LtNode *node, LtVec3 local);
void lt_node_set_world_position_3d(LtNode *node, LtVec3 position);

// Sets `position`, and draws the node there at once instead of gliding for the rest of the step.
void lt_node_teleport_3d(LtNode *node, LtVec3 position);

// Where the node's -z points in the world, at length 1.
LtVec3 lt_node_forward(const LtNode *node);

// Sets `rotation` so that the node's -z points at a place in the world, with no roll.
void lt_node_look_at(LtNode *node, LtVec3 target);

// The `rotation.y` at which -z points along a direction, seen from above.
float lt_yaw_of(LtVec3 direction);

// Where a place in the world is on the screen. False if it is behind the camera.
bool lt_world_to_screen(LtVec3 place, LtVec2 *on_screen);

// Each fills a size centred on its place. A capsule stands along y, and a plane faces up.
typedef enum { LT_SHAPE_BOX, LT_SHAPE_SPHERE, LT_SHAPE_CAPSULE, LT_SHAPE_PLANE } LtShape;

typedef struct {
    const char *model;         // A glTF, OBJ or FBX file.
    LtShape shape;             // Drawn where there is no model.
    LtVec3 position, rotation; // From the node.
    LtVec3 size;               // The shape's size, or the model's scale. Default: 1, 1, 1.
    const char *texture;       // In place of the model's own.
    float texture_repeat;      // Default: 1.
    const char *animation;     // Optional: the pose is this one's, `time` seconds in.
    float time;
    LtColor tint; // Default: white. What is see-through casts no shadow.
    bool unlit, no_shadow;
    float metallic, roughness; // Of a shape. Default: 0 and 1.
} LtMeshDraw;

typedef struct {
    const char *texture;
    LtVec2 frame_size; // Of one frame in a sheet. Default: the whole picture.
    int frame;         // From 0, by rows. Wraps around.
    LtVec3 position;   // Of its centre, from the node.
    LtVec2 size;       // A part that is LT_AUTO keeps the frame's shape. Default: 1 metre high.
    LtColor tint;      // Default: white.
    bool upright;      // It turns about y alone, as a tree would.
    bool lit;          // Lights shade it.
} LtBillboardDraw;

// These belong in `draw` hooks, and are tinted by the node's colour.
#define lt_draw_mesh(...) lt_draw_mesh_with(LT_OPTIONS(LtMeshDraw, __VA_ARGS__))
#define lt_draw_billboard(...) lt_draw_billboard_with(LT_OPTIONS(LtBillboardDraw, __VA_ARGS__))
void lt_draw_mesh_with(LtMeshDraw mesh);
void lt_draw_billboard_with(LtBillboardDraw billboard);

// As the debug shapes of draw.h: from any hook, in the world, and over everything else.
void lt_debug_line_3d(LtVec3 from, LtVec3 to, LtColor color);
void lt_debug_box(LtVec3 center, LtVec3 size, LtColor color);
void lt_debug_sphere(LtVec3 center, float radius, LtColor color);
void lt_debug_label(LtVec3 position, LtColor color, const char *format, ...) LT_PRINTF(3);
