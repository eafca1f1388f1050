// A part of a framebuffer that shows a draw list.
#pragma once

#include "runtime/base/transform.h"
#include "runtime/render/gl.h"

typedef struct {
    GLuint framebuffer;
    int x, y, width, height; // As OpenGL counts them.
    LtVec2 extent;           // How much of the list that is.
    bool is_top_down; // Its first row is its top, as a picture's is. A window's is its bottom.
} Surface;

// Draws go there from now on, and only within `box` of the list, unless that is NULL.
void surface_bind(const Surface *surface, const Box *box);

void surface_clear(const Surface *surface, const Box *box, LtColor color);

// Stretches over it a target whose first row is its bottom.
void surface_copy(const Surface *surface, const Target *from, GLenum filter);

void surface_set_to_clip(const Surface *surface, GLint uniform); // A vec4: a scale and an offset.

void gl_set_transform(GLint uniform, const Transform *transform); // As two rows.
