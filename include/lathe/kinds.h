// The built-in kinds, besides Node (node.h) and CharacterMover (physics.h). In scenes and in
// lt_node_spawn a kind goes by its name without "Lt".
#pragma once

// A picture, or one frame of a sheet. The fields mean what they do in LtSpriteDraw.
typedef struct {
    LtNode node;
    const char *texture; // With none, it draws nothing.
    LtVec2 frame_size;
    int frame;
    LtVec2 offset; // Of the picture from the node.
    LtVec2 size;   // A width or height that has only ever been zero is the frame's.
    LtFill fill;
    LtVec2 border;
    bool top_left; // The node is at the picture's top left corner, not at its centre.
    bool flip_x, flip_y;
    uint8_t filter; // An LtFilter.
    LtVec2 region_position, region_size;
    const char *normal_map;

    uint16_t given_;
} LtSprite;

// Text. The fields mean what they do in LtTextDraw.
typedef struct {
    LtNode node;
    char text[512];
    const char *font;
    float size;
    LtAlign align;
    float wrap;
    LtColor outline;
    bool markup;       // Here "[input=jump]" also stands for that action's lt_input_hint.
    bool untranslated; // It is shown as it is, as a player's name should be.
} LtLabel;

enum { LT_MAX_CAMERAS = 8 }; // That show at once.

// The view is centred on the first camera in tree order that is not `disabled`, and turns with that
// camera's own `rotation`. Each camera that has a viewport shows too, in its part of the screen.
typedef struct {
    LtNode node;
    float zoom;                  // Default: 1.
    LtRef follow;                // Optional. The camera goes to it after every update.
    float smoothing;             // The share of the distance closed per second; zero is at once.
    LtVec2 limit_min, limit_max; // The view stays inside these, on each axis where max > min.
    bool disabled;
    bool turns_with_parent;
    LtVec2 viewport_position, viewport_size; // In shares of the screen. With no size, all of it.
    float shake;                             // How far the picture trembles, in logical pixels.

    float shake_fade_, shake_time_;
} LtCamera;

// Sets `shake`, unless that is stronger already, and lets it die away. NULL is every camera.
void lt_camera_shake(LtCamera *camera, float pixels, float seconds);

// A node whose `body` starts as LT_BODY_SOLID. Any other kind can set `body` too.
typedef struct {
    LtNode node;
} LtSolidBody;

// A node whose `body` starts as LT_BODY_ONE_WAY.
typedef struct {
    LtNode node;
} LtOneWayBody;

// A body that moves by itself, carries what stands on it, and pushes movers however fast it goes.
// It starts solid.
typedef struct {
    LtNode node;
    LtVec2 velocity; // Per second.
    float seconds;   // It turns back after this long, again and again. Zero: never.
    float elapsed;   // Since it last turned.
} LtMovingBody;

// Spawns one node of a kind or component where it stands, when the scene starts.
typedef struct {
    LtNode node;
    const char *type;
} LtSpawner;

// A trigger for the player alone. It changes scene, and that scene's player starts on the door that
// is named `pair`. Its hitbox starts as 16 by 16.
typedef struct {
    LtNode node;
    const char *scene, *pair;
    bool waiting; // It ignores the player until they have left it.
} LtDoor;
