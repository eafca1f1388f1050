// Compiles GLSL with no display, through glslang. That is large and seldom needed, so this is a
// library of its own, which the tools load when they first meet a shader.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#define GLSL_CHECK_LIBRARY "lib/lathe/glsl.so"

// `type` is OpenGL's number for it, or zero for a member of a block.
typedef void GlslUniformVisitor(void *user, const char *name, int type, int count);

// Of a whole fragment shader. Tells of each uniform that it uses, and gives NULL; or else gives the
// compiler's complaints, from malloc.
char *glsl_check(const char *source, GlslUniformVisitor *visit, void *user);

#ifdef __cplusplus
}
#endif
