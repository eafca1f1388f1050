// The 3D kinds. Lengths are metres, and y is up. A node faces along its own -z; its `rotation` is
// applied about z (roll), then x (pitch), then y (yaw). A model exported as glTF prescribes faces
// the other way, along +z. Whatever is drawn in 2D goes over all of this.
#pragma once

// A model, or else a plain shape. With `body` solid, its triangles stop movers and rays, as they
// stand when no animation plays.
typedef struct {
    LtNode node;
    const char *model;    // A glTF, OBJ or FBX file.
    LtShape shape;        // Drawn where there is no model.
    LtVec3 size;          // Of the shape, which is centred on the node. Default: 1, 1, 1.
    const char *texture;  // In place of the model's own.
    float texture_repeat; // How often that fits across a face. Default: 1.
    bool unlit, no_shadow;
    float metallic, roughness; // Of the shape, from 0 to 1. Default: 0 and 1, which is matt.

    const char *animation; // The model's that plays, or NULL. Naming another fades to that one.
    float speed;           // Default: 1.
    float fade;            // Seconds. Default: 0.15.
    bool once;             // It stops at its end instead of looping.
    float time;            // Seconds into it.
    bool finished;         // One that plays once has ended.

    const char *started_, *last_;
    float last_time_, fade_left_;
    uint16_t given_;
} LtMesh;

// Plays an animation from its start, unless that one is playing already.
void lt_mesh_play(LtMesh *mesh, const char *animation, bool once);

// The length of a model's animation in seconds; zero if it has none of that name.
float lt_model_animation_seconds(const char *model, const char *animation);

// A picture that faces the camera. The fields mean what they do in LtBillboardDraw.
typedef struct {
    LtNode node;
    const char *texture;
    LtVec2 frame_size;
    int frame;
    LtVec2 size; // A part that has never been other than zero keeps the frame's shape.
    bool upright, lit;

    uint16_t given_;
} LtBillboard;

// The first in tree order that is not `disabled` gives the 3D view, looking down its -z. With none,
// the view takes in all that is drawn.
typedef struct {
    LtNode node;
    float fov;       // Degrees, from the bottom of the screen to its top. Default: 50.
    float near, far; // What lies outside these distances is not drawn. Default: 0.1 and 500.
    LtRef follow;    // Optional. After every update it goes to `distance` from this, keeping its
    float distance;  // own rotation, so that it looks straight at it. Default: 8.
    LtVec3 aim;      // Added to that node's position in the world: to look at a head, not at feet.
    float smoothing; // The share of the way closed per second; zero is at once.
    bool disabled;
} LtCamera3D;

// The sun: it shines along its -z, in the node's colour. The first that is visible counts. A scene
// with none gets a soft afternoon sun, unless its Atmosphere sets `ambient`.
typedef struct {
    LtNode node;
    float energy; // Default: 1.
    bool no_shadow;
} LtDirectionalLight;

// A lamp in the node's colour. Of those in view, the 16 nearest count.
typedef struct {
    LtNode node;
    float energy; // Default: 1.
    float range;  // Where its light has faded to nothing. Default: 6.
    bool shadows; // Of the lamps that ask for them, the 4 nearest cast them.
} LtPointLight;

// A lamp that shines in a cone along its -z. Its range starts as 12.
typedef struct {
    LtPointLight lamp;
    float angle;    // Degrees across the cone. Default: 60.
    float softness; // The share of the cone over which its edge fades. Default: 0.3.
} LtSpotLight;

// How light that is brighter than the screen is shown.
typedef enum {
    LT_TONE_NEUTRAL, // Colours stay true, and the brightest fade toward white.
    LT_TONE_FILMIC,  // More contrast, as on film.
    LT_TONE_NONE,    // Each of red, green and blue is cut off.
} LtToneMapping;

// The sky, the fog and the light that comes from all round. The first that is visible counts.
typedef struct {
    LtNode node;
    LtColor sky, horizon;     // Overhead, and level. Default: the project's background.
    LtColor ambient;          // The light from all round. Default: the sky's, or else a cool grey.
    float fog_start, fog_end; // Between these distances things fade to `horizon`. Zero end: no fog.
    const char *panorama;     // An equirectangular picture, in place of `sky`.
    float sky_energy;         // How strongly the sky lights, with no `ambient`. Default: 1.
    float exposure;           // Multiplies all light. Default: 1.
    LtToneMapping tone_mapping;
} LtAtmosphere;

// Sets how much of a morph target, or shape key, its parent Mesh shows: the one of this node's
// name. An animation's keys for that target give way to it while it is visible.
typedef struct {
    LtNode node;
    float weight;
} LtMorph;
