// Options. A call such as lt_draw_sprite takes the members of its struct directly, each by name:
// `lt_draw_sprite(.texture = "assets/shadow.png", .tint = {0, 0, 0, fade})`. One that is left out
// has its default, and a zero is a zero.
#pragma once

// Makes such a struct, to keep or to change: `LtTextDraw style = LT_OPTIONS(LtTextDraw, .size =
// 9)`. Give it to the call whose name ends in `_with`.
#define LT_OPTIONS(Type, ...) ((Type){LT_DEFAULTS_##Type, __VA_ARGS__})

// For a width or a height: the picture's own.
#define LT_AUTO (-1e30f)

// The rest is the macros' machinery.

// A member that is given overrides its default. Each list ends before a member that no struct and
// no argument of another kind converts to, so a call that names no member does not compile.
#ifndef __cplusplus
#pragma GCC diagnostic ignored "-Woverride-init"
#endif

// clang-format off
#define LT_DEFAULTS_LtSpriteDraw .size = {LT_AUTO, LT_AUTO}, .tint = {255, 255, 255, 255}, .border = {0, 0}
#define LT_DEFAULTS_LtTextDraw .size = 16, .color = {255, 255, 255, 255}, .outline = {0, 0, 0, 0}
#define LT_DEFAULTS_LtSoundDesc .range = LT_AUTO, .volume = 1, .pitch = 1, .fade_in = 0
#define LT_DEFAULTS_LtSceneFade .seconds = 0.6f, .color = {0, 0, 0, 255}
#define LT_DEFAULTS_LtRay .mask = UINT32_MAX
#define LT_DEFAULTS_LtShapeQuery .mask = UINT32_MAX
#define LT_DEFAULTS_LtPathQuery .mask = UINT32_MAX
#define LT_DEFAULTS_LtRay3D .mask = UINT32_MAX
#define LT_DEFAULTS_LtMeshDraw .size = {1, 1, 1}, .texture_repeat = 1, .roughness = 1, .tint = {255, 255, 255, 255}, .animation = NULL
#define LT_DEFAULTS_LtBillboardDraw .size = {LT_AUTO, LT_AUTO}, .tint = {255, 255, 255, 255}, .frame = 0
// clang-format on
