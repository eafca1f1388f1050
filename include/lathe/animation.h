// Sprite animation: named clips of a sheet's frames.
#pragma once

enum { LT_MAX_CLIP_FRAMES = 32 };

// A clip in code: `{"walk", LT_ITEMS(4, 5, 6, 7), LT_ITEMS(0.1f)}`.
typedef struct {
    const char *name;
    LT_LIST(int, LT_MAX_CLIP_FRAMES) frames;
    LT_LIST(float, LT_MAX_CLIP_FRAMES) times; // Seconds; the last holds for the rest. Default: 0.1.
    bool once;                                // It stops on its last frame instead of looping.
} LtSpriteClip;

// The kind "Clip": a clip in a scene, as a child of its sprite. It goes by its node's name.
typedef struct {
    LtNode node;
    LtSpriteClip clip;
} LtClip;

// A Sprite that sets its own `frame`. Its clips are its Clip children, then those in `clips`, and
// then the tags of its Aseprite file.
typedef struct {
    LtSprite sprite;
    const char *clip;          // The one that plays, or NULL. Naming another starts that one.
    float speed;               // Default: 1. Zero holds it.
    const LtSpriteClip *clips; // A static array that ends at a clip with no name. Optional.
    bool finished;             // A clip that plays once has ended.

    const char *started_;
    int index_;
    float elapsed_;
} LtAnimatedSprite;

// Plays a clip from its first frame, unless that clip is playing already.
void lt_sprite_play(LtAnimatedSprite *sprite, const char *clip);

// An event: a clip has come to its end. One that loops sends it each time round.
typedef struct {
    LtRef sprite;
    const char *clip;
} LtClipEnded;
