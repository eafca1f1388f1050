// Drawing. lt_draw_* calls belong in `draw` hooks, and are tinted by the node's colour.
#pragma once

// What the coordinates of the calls that follow mean. Each hook starts in LT_SPACE_NODE.
typedef enum {
    LT_SPACE_NODE,   // From the node. It moves, turns and scales with it, smoothly between steps.
    LT_SPACE_WORLD,  // The world's.
    LT_SPACE_SCREEN, // Logical pixels from the top left, whatever the camera does.
} LtSpace;

void lt_draw_space(LtSpace space);

// How a picture fills a `size` other than its own.
typedef enum { LT_FILL_STRETCH, LT_FILL_TILE } LtFill;

typedef struct {
    const char *texture; // A PNG, JPEG, BMP or TGA file.
    LtVec2 frame_size;   // Of one frame in a sheet. Default: the whole picture.
    int frame;           // From 0, by rows. Wraps around.
    LtVec2 position;     // Of its top left corner, or of its centre if `centered`.
    bool centered;
    LtVec2 size; // Default: LT_AUTO for each part, which is the frame's.
    LtFill fill;
    LtVec2 border;  // Nine-slice: this much at each side keeps its size, and `fill` does the rest.
    float rotation; // About `position`.
    bool flip_x, flip_y;
    LtColor tint; // Default: white.
} LtSpriteDraw;

#define lt_draw_sprite(...) lt_draw_sprite_with(LT_OPTIONS(LtSpriteDraw, __VA_ARGS__))
void lt_draw_sprite_with(LtSpriteDraw sprite);

void lt_draw_rect(LtRect rect, LtColor color); // Filled.
void lt_draw_line(LtVec2 from, LtVec2 to, float thickness, LtColor color);

typedef enum { LT_ALIGN_LEFT, LT_ALIGN_CENTER, LT_ALIGN_RIGHT } LtAlign;

typedef struct {
    LtVec2 position;  // The top of the first line, at the side that `align` names.
    const char *font; // A TrueType, OpenType or WOFF file. The built-in font is the default, and
                      // fills in for any character that this one lacks.
    float size;       // Of an em, in pixels, up to 512. Default: 16.
    LtAlign align;
    LtColor color;   // Default: white.
    LtColor outline; // One pixel wide, with a slight shadow. Default: none.
    float wrap;      // Lines break at spaces to fit this width; a longer word is cut. Zero: never.
} LtTextDraw;

// UTF-8 text, in which "\n" starts a new line: `lt_draw_text(lt_format("%d", score), .size = 24)`.
#define lt_draw_text(text, ...) lt_draw_text_with(LT_OPTIONS(LtTextDraw, __VA_ARGS__), "%s", text)
#define lt_text_size(text, ...) lt_text_size_with(LT_OPTIONS(LtTextDraw, __VA_ARGS__), text)
void lt_draw_text_with(LtTextDraw style, const char *format, ...) LT_PRINTF(2);
LtVec2 lt_text_size_with(LtTextDraw style, const char *text);

LtVec2 lt_screen_size(void); // The logical size.
LtRect lt_view(void);        // The part of the world on the screen; in `draw`, for this very frame.

// Debug shapes, in the world, over everything else and in order of call. Add them from any hook.
// They last until the next step starts; those added from `draw` last one frame. Thickness and text
// size are in logical pixels.
void lt_debug_line(LtVec2 from, LtVec2 to, float thickness, LtColor color);
void lt_debug_rect(LtRect rect, float thickness, LtColor color);
void lt_debug_circle(LtVec2 center, float radius, float thickness, LtColor color);
void lt_debug_text(LtVec2 position, float size, LtColor color, const char *format, ...)
    LT_PRINTF(4);
