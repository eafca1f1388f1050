// Vectors, rectangles, colours and small sums. In 2D, y points down. Angles are degrees.
#pragma once

typedef struct {
    float x, y;
} LtVec2;

typedef struct {
    float x, y, z;
} LtVec3;

typedef struct {
    float x, y; // The top left corner.
    float width, height;
} LtRect;

typedef struct {
    uint8_t r, g, b, a;
} LtColor;

#define LT_PI 3.14159265358979323846f

#define LT_RGB(hex) ((LtColor){((hex) >> 16) & 255, ((hex) >> 8) & 255, (hex)&255, 255})
#define LT_WHITE LT_RGB(0xffffff)
#define LT_GRAY LT_RGB(0x808080)
#define LT_BLACK LT_RGB(0x000000)
#define LT_RED LT_RGB(0xff0000)
#define LT_ORANGE LT_RGB(0xff8000)
#define LT_YELLOW LT_RGB(0xffff00)
#define LT_GREEN LT_RGB(0x00ff00)
#define LT_CYAN LT_RGB(0x00ffff)
#define LT_BLUE LT_RGB(0x0000ff)
#define LT_MAGENTA LT_RGB(0xff00ff)
#define LT_CLEAR ((LtColor){255, 255, 255, 0})

static inline float lt_clamp(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

static inline float lt_lerp(float from, float to, float share) {
    return from + (to - from) * share;
}

// Moves `value` toward `target` by at most `step`, and never past it.
static inline float lt_approach(float value, float target, float step) {
    return lt_clamp(target, value - step, value + step);
}

// -1, 0 or 1.
static inline float lt_sign(float value) {
    return (float)((value > 0) - (value < 0));
}

static inline float lt_radians(float degrees) {
    return degrees * (LT_PI / 180);
}

static inline float lt_degrees(float radians) {
    return radians * (180 / LT_PI);
}

// As lt_approach, for an angle: the short way round.
static inline float lt_approach_angle(float degrees, float target, float step) {
    return degrees + lt_clamp(remainderf(target - degrees, 360), -step, step);
}

static inline LtVec2 lt_vec2(float x, float y) {
    return (LtVec2){x, y};
}

static inline LtVec3 lt_vec3(float x, float y, float z) {
    return (LtVec3){x, y, z};
}

static inline LtVec2 lt_xy(LtVec3 v) {
    return (LtVec2){v.x, v.y};
}

static inline LtVec2 lt_vec2_add(LtVec2 a, LtVec2 b) {
    return (LtVec2){a.x + b.x, a.y + b.y};
}

static inline LtVec2 lt_vec2_sub(LtVec2 a, LtVec2 b) {
    return (LtVec2){a.x - b.x, a.y - b.y};
}

static inline LtVec2 lt_vec2_scale(LtVec2 v, float factor) {
    return (LtVec2){v.x * factor, v.y * factor};
}

static inline LtVec2 lt_vec2_lerp(LtVec2 from, LtVec2 to, float share) {
    return (LtVec2){lt_lerp(from.x, to.x, share), lt_lerp(from.y, to.y, share)};
}

static inline float lt_vec2_dot(LtVec2 a, LtVec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline float lt_vec2_length(LtVec2 v) {
    return sqrtf(lt_vec2_dot(v, v));
}

static inline float lt_vec2_distance(LtVec2 a, LtVec2 b) {
    return lt_vec2_length(lt_vec2_sub(a, b));
}

// The same direction at length 1. A zero vector stays zero.
static inline LtVec2 lt_vec2_normalize(LtVec2 v) {
    float length = lt_vec2_length(v);
    return length > 0 ? lt_vec2_scale(v, 1 / length) : v;
}

// Turns clockwise on the screen.
static inline LtVec2 lt_vec2_rotate(LtVec2 v, float degrees) {
    float cosine = cosf(lt_radians(degrees)), sine = sinf(lt_radians(degrees));
    return (LtVec2){v.x * cosine - v.y * sine, v.x * sine + v.y * cosine};
}

static inline LtVec3 lt_vec3_add(LtVec3 a, LtVec3 b) {
    return (LtVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline LtVec3 lt_vec3_sub(LtVec3 a, LtVec3 b) {
    return (LtVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline LtVec3 lt_vec3_scale(LtVec3 v, float factor) {
    return (LtVec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline LtVec3 lt_vec3_lerp(LtVec3 from, LtVec3 to, float share) {
    return lt_vec3_add(from, lt_vec3_scale(lt_vec3_sub(to, from), share));
}

static inline float lt_vec3_dot(LtVec3 a, LtVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline LtVec3 lt_vec3_cross(LtVec3 a, LtVec3 b) {
    return (LtVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float lt_vec3_length(LtVec3 v) {
    return sqrtf(lt_vec3_dot(v, v));
}

static inline float lt_vec3_distance(LtVec3 a, LtVec3 b) {
    return lt_vec3_length(lt_vec3_sub(a, b));
}

// The same direction at length 1. A zero vector stays zero.
static inline LtVec3 lt_vec3_normalize(LtVec3 v) {
    float length = lt_vec3_length(v);
    return length > 0 ? lt_vec3_scale(v, 1 / length) : v;
}

// Turns about y, as a node's `rotation.y` does: anticlockwise, seen from above.
static inline LtVec3 lt_vec3_rotate_y(LtVec3 v, float degrees) {
    LtVec2 level = lt_vec2_rotate(lt_vec2(v.z, v.x), degrees);
    return (LtVec3){level.y, v.y, level.x};
}

static inline LtVec2 lt_rect_center(LtRect rect) {
    return (LtVec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

// The left and top edges are inside; the right and bottom ones are not.
static inline bool lt_rect_contains(LtRect rect, LtVec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

// Rectangles that only touch do not overlap.
static inline bool lt_rect_overlaps(LtRect a, LtRect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

// The colour with its opacity multiplied by `opacity`, from 0 to 1.
static inline LtColor lt_color_fade(LtColor color, float opacity) {
    color.a = (uint8_t)lroundf((float)color.a * lt_clamp(opacity, 0, 1));
    return color;
}
