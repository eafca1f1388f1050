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

// How a picture is enlarged and shrunk.
typedef enum {
    LT_FILTER_INHERIT, // As the Material says, or else the project. An SVG picture is smooth.
    LT_FILTER_NEAREST, // Its pixels stay crisp, as pixel art wants.
    LT_FILTER_SMOOTH,  // It is blended, and has mipmaps.
} LtFilter;

#define LT_FILTER_NAMES                                                                            \
    { "inherit", "nearest", "smooth" }

typedef struct {
    const char *texture; // A PNG, JPEG, WebP, SVG, Aseprite, BMP or TGA file.
    LtVec2 frame_size; // Of one frame in a sheet. Default: all of it, or an Aseprite file's frame.
    int frame;         // From 0, by rows. Wraps around.
    LtVec2 position;   // Of its top left corner, or of its centre if `centered`.
    bool centered;
    LtVec2 size; // Default: LT_AUTO for each part, which is the frame's.
    LtFill fill;
    LtVec2 border;  // Nine-slice: this much at each side keeps its size, and `fill` does the rest.
    float rotation; // About `position`.
    bool flip_x, flip_y;
    LtColor tint;  // Default: white.
    LtRect region; // The part to use, in pixels, from which frames are cut. Default: all.
    LtFilter filter;
    const char *normal_map; // Laid out as the picture is, with green up. Lights shade it by this.
} LtSpriteDraw;

#define lt_draw_sprite(...) lt_draw_sprite_with(LT_OPTIONS(LtSpriteDraw, __VA_ARGS__))
void lt_draw_sprite_with(LtSpriteDraw sprite);

void lt_draw_rect(LtRect rect, LtColor color); // Filled.
void lt_draw_line(LtVec2 from, LtVec2 to, float thickness, LtColor color);

// Filled shapes with smooth edges. A polygon may be concave, and go round either way.
enum { LT_MAX_POLYGON_POINTS = 4096 };
void lt_draw_circle(LtVec2 center, float radius, LtColor color);
void lt_draw_rounded_rect(LtRect rect, float radius, LtColor color);
void lt_draw_polygon(const LtVec2 *points, int count, LtColor color);

// Part of a ring, between two angles that go clockwise from the right. From 0 to 360 is all of it.
void lt_draw_arc(LtVec2 center, float radius, float from, float to, float thickness, LtColor color);

// One thick line through the points, with round corners and ends. It is a loop if its last point is
// its first.
void lt_draw_polyline(const LtVec2 *points, int count, float thickness, LtColor color);

typedef struct {
    LtVec2 position;
    LtVec2 uv; // In the picture, from (0, 0) at its top left to (1, 1). Past that it repeats.
    LtColor color;
} LtVertex;

// Each three vertices are a triangle. `texture` may be NULL.
void lt_draw_triangles(const char *texture, const LtVertex *vertices, int count);

// Keeps the rest of this hook's calls inside a rectangle, as well as inside any ClipRect. Another
// call replaces the rectangle.
void lt_draw_clip(LtRect rect);

typedef enum { LT_ALIGN_LEFT, LT_ALIGN_CENTER, LT_ALIGN_RIGHT } LtAlign;

typedef struct {
    LtVec2 position;  // The top of the first line, at the side that `align` names.
    const char *font; // A TrueType, OpenType, WOFF, BMFont or BDF file. Default: the built-in one.
                      // The project's `fallback_fonts` fill in for what it lacks, and then that.
    float size;       // Of an em, in pixels, up to 512. Default: 16.
    LtAlign align;
    LtColor color;   // Default: white.
    LtColor outline; // One pixel wide, with a slight shadow. Default: none.
    float wrap;      // Lines break to fit this width; a longer word is cut. Zero: never.
    bool markup;     // "[color=#ff8000]this[/color]" is coloured, and "[[" is one bracket.
} LtTextDraw;

// UTF-8 text, in which "\n" starts a new line: `lt_draw_text(lt_format("%d", score), .size = 24)`.
#define lt_draw_text(text, ...) lt_draw_text_with(LT_OPTIONS(LtTextDraw, __VA_ARGS__), "%s", text)
#define lt_text_size(text, ...) lt_text_size_with(LT_OPTIONS(LtTextDraw, __VA_ARGS__), text)
void lt_draw_text_with(LtTextDraw style, const char *format, ...) LT_PRINTF(2);
LtVec2 lt_text_size_with(LtTextDraw style, const char *text);

// In logical pixels. With `aspect = "expand"` it follows the window's shape from step to step.
LtVec2 lt_screen_size(void);

// Around the part of the world that is on the screen; in `draw`, for this very frame and camera.
LtRect lt_view(void);

// Debug shapes, in the world, over everything else and in order of call. Add them from any hook.
// They last until the next step starts; those added from `draw` last one frame. Thickness and text
// size are in logical pixels.
void lt_debug_line(LtVec2 from, LtVec2 to, float thickness, LtColor color);
void lt_debug_rect(LtRect rect, float thickness, LtColor color);
void lt_debug_circle(LtVec2 center, float radius, float thickness, LtColor color);
void lt_debug_text(LtVec2 position, float size, LtColor color, const char *format, ...)
    LT_PRINTF(4);
