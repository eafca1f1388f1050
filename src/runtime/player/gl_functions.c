// OpenGL for an exported game, which is linked against none: Windows' own library stops at version
// 1.1, and a Linux game must start headless with none. Each function jumps to the driver's.
#include "runtime/platform/sdl/sdl.h"

// clang-format off
#define GL_FUNCTIONS(X) \
    X(glActiveTexture) X(glAttachShader) X(glBindBuffer) X(glBindBufferBase) X(glBindFramebuffer) \
    X(glBindRenderbuffer) X(glBindSampler) X(glBindTexture) X(glBindVertexArray) X(glBlendFunc) \
    X(glBlendFuncSeparate) X(glBlitFramebuffer) X(glBufferData) X(glBufferSubData) X(glClear) \
    X(glClearColor) X(glColorMask) X(glCompileShader) X(glCreateProgram) X(glCreateShader) \
    X(glDeleteFramebuffers) X(glDeleteProgram) X(glDeleteRenderbuffers) X(glDeleteShader) \
    X(glDeleteTextures) X(glDepthFunc) X(glDepthMask) X(glDisable) X(glDisableVertexAttribArray) \
    X(glDrawArrays) X(glDrawBuffers) X(glDrawElements) X(glDrawElementsInstanced) X(glEnable) \
    X(glEnableVertexAttribArray) X(glFramebufferRenderbuffer) X(glFramebufferTexture2D) \
    X(glFramebufferTextureLayer) X(glFrontFace) X(glGenBuffers) X(glGenFramebuffers) \
    X(glGenRenderbuffers) X(glGenSamplers) X(glGenTextures) X(glGenVertexArrays) \
    X(glGenerateMipmap) X(glGetIntegerv) X(glGetProgramInfoLog) X(glGetProgramiv) \
    X(glGetShaderInfoLog) X(glGetShaderiv) X(glGetString) X(glGetUniformLocation) \
    X(glLinkProgram) X(glPixelStorei) X(glPolygonOffset) X(glReadBuffer) X(glReadPixels) \
    X(glRenderbufferStorageMultisample) X(glSamplerParameteri) X(glScissor) X(glShaderSource) \
    X(glTexImage2D) X(glTexImage3D) X(glTexParameteri) X(glUniform1f) X(glUniform1fv) \
    X(glUniform1i) X(glUniform1iv) X(glUniform1uiv) X(glUniform2f) X(glUniform2fv) \
    X(glUniform2iv) X(glUniform2uiv) X(glUniform3f) X(glUniform3fv) X(glUniform3iv) \
    X(glUniform3uiv) X(glUniform4f) X(glUniform4fv) X(glUniform4iv) X(glUniform4uiv) \
    X(glUniformMatrix4fv) X(glUseProgram) X(glVertexAttribDivisor) X(glVertexAttribPointer) \
    X(glViewport)
// clang-format on

#define DEFINE(name)                                                                               \
    __attribute__((used)) static void *name##_in_driver;                                           \
    __asm__(".text\n.globl " #name "\n" #name ":\njmp *" #name "_in_driver(%rip)");
GL_FUNCTIONS(DEFINE)

static void find_functions(void) {
#define FIND(name) name##_in_driver = SDL_GL_GetProcAddress(#name);
    GL_FUNCTIONS(FIND)
}

__attribute__((constructor)) static void ask_to_be_told(void) {
    sdl_context_listener = find_functions;
}
