#include "runtime/render/2d/surface.h"

static int pixel_at(double place, float extent, int pixels) {
    return (int)fmin(fmax(round(place / extent * pixels), 0), pixels);
}

void surface_bind(const Surface *surface, const Box *box) {
    glBindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    glViewport(surface->x, surface->y, surface->width, surface->height);
    gl_set_enabled(GL_SCISSOR_TEST, box != NULL);
    if (box) {
        int left = pixel_at(box->min[0], surface->extent.x, surface->width);
        int right = pixel_at(box->max[0], surface->extent.x, surface->width);
        int top = pixel_at(box->min[1], surface->extent.y, surface->height);
        int bottom = pixel_at(box->max[1], surface->extent.y, surface->height);
        glScissor(surface->x + left,
                  surface->y + (surface->is_top_down ? top : surface->height - bottom),
                  right > left ? right - left : 0, bottom > top ? bottom - top : 0);
    }
}

void surface_clear(const Surface *surface, const Box *box, LtColor color) {
    surface_bind(surface, box);
    if (!box && (surface->x > 0 || surface->y > 0)) {
        glEnable(GL_SCISSOR_TEST);
        glScissor(surface->x, surface->y, surface->width, surface->height);
    }
    gl_clear(color, 0);
}

void surface_copy(const Surface *surface, const Target *from, GLenum filter) {
    int first = surface->y, last = surface->y + surface->height;
    surface_bind(surface, NULL);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBlitFramebuffer(0, 0, from->width, from->height, surface->x,
                      surface->is_top_down ? last : first, surface->x + surface->width,
                      surface->is_top_down ? first : last, GL_COLOR_BUFFER_BIT, filter);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, surface->framebuffer);
}

void surface_set_to_clip(const Surface *surface, GLint uniform) {
    float down = surface->is_top_down ? 1 : -1;
    glUniform4f(uniform, 2 / surface->extent.x, 2 * down / surface->extent.y, -1, -down);
}

void gl_set_transform(GLint uniform, const Transform *transform) {
    const Transform *t = transform;
    const GLfloat rows[] = {(float)t->xx, (float)t->yx, (float)t->origin.x,
                            (float)t->xy, (float)t->yy, (float)t->origin.y};
    glUniform3fv(uniform, 2, rows);
}
