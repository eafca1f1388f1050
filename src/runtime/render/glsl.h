// The texts of the files in glsl/, which the build makes into C. The tools check a Material's
// shader by putting it after the same version and the same `glsl_material` as the renderer does.
#pragma once

extern const char glsl_material[], glsl_sprite[], glsl_light[], glsl_straighten[];
extern const char glsl_scene[], glsl_mesh[], glsl_sky[];

#define GLSL_WEB_VERSION                                                                           \
    "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
#define GLSL_DESKTOP_VERSION "#version 330 core\n"
#define GLSL_USER_LINES "\n#line 1\n"
