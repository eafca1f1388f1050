#include "runtime/assets/pixels.h"

#include "runtime/base/log.h"

#include <stdlib.h>
#include <string.h>

// Colour spreads from all that can be seen at once, a pixel at a time.
Image pixels_bled(const Image *image) {
    size_t width = (size_t)image->width, count = width * (size_t)image->height, queued = 0;
    const LtColor *given = (const LtColor *)image->pixels;
    LtColor *pixels = memcpy(or_die(malloc(count * sizeof *pixels)), given, count * sizeof *pixels);
    uint32_t *queue = or_die(malloc(count * sizeof *queue));
    for (size_t at = 0; at < count; at++) {
        queue[queued] = (uint32_t)at;
        queued += pixels[at].a > 0;
    }
    for (size_t next = 0; next < queued && queued < count; next++) {
        size_t at = queue[next];
        const size_t around[] = {at % width ? at - 1 : at, (at + 1) % width ? at + 1 : at,
                                 at >= width ? at - width : at,
                                 at + width < count ? at + width : at};
        for (int i = 0; i < 4; i++) {
            if (!pixels[around[i]].a) {
                pixels[around[i]] = pixels[at];
                queue[queued++] = (uint32_t)around[i];
            }
        }
    }
    for (size_t at = 0; at < count; at++) {
        pixels[at].a = given[at].a;
    }
    free(queue);
    return (Image){.width = image->width, image->height, (uint8_t *)pixels};
}

Image pixels_halved(const Image *image) {
    int width = (image->width + 1) / 2, height = (image->height + 1) / 2;
    LtColor *pixels = or_die(malloc((size_t)width * height * sizeof *pixels));
    for (int at = 0; at < width * height; at++) {
        int sums[4] = {0};
        for (int corner = 0; corner < 4; corner++) {
            int x = at % width * 2 + corner % 2, y = at / width * 2 + corner / 2;
            LtColor each =
                ((const LtColor *)image
                     ->pixels)[(y - (y == image->height)) * image->width + x - (x == image->width)];
            sums[0] += each.r * each.a;
            sums[1] += each.g * each.a;
            sums[2] += each.b * each.a;
            sums[3] += each.a;
        }
        int weight = sums[3] ? sums[3] : 1;
        pixels[at] = (LtColor){sums[0] / weight, sums[1] / weight, sums[2] / weight, sums[3] / 4};
    }
    return (Image){.width = width, height, (uint8_t *)pixels};
}

Image pixels_fitted(const Image *image, float scale, int most) {
    scale = fminf(scale, (float)most / fmaxf((float)image->width, (float)image->height));
    scale = scale > 1 && !image->detailed ? floorf(scale) : scale;
    Image fitted = {.width = (int)fmaxf(roundf((float)image->width * scale), 1),
                    .height = (int)fmaxf(roundf((float)image->height * scale), 1)};
    Image from = pixels_bled(image->detailed ? image->detailed : image);
    while (from.width >= 2 * fitted.width && from.height >= 2 * fitted.height) {
        Image half = pixels_halved(&from);
        free(from.pixels);
        from = half;
    }
    LtColor *pixels = or_die(calloc((size_t)fitted.width * fitted.height, sizeof *pixels));
    for (int y = 0; y < fitted.height; y++) {
        for (int x = 0; x < fitted.width; x++) {
            pixels[y * fitted.width + x] =
                ((const LtColor *)
                     from.pixels)[(2 * y + 1) * from.height / (2 * fitted.height) * from.width +
                                  (2 * x + 1) * from.width / (2 * fitted.width)];
        }
    }
    free(from.pixels);
    fitted.pixels = (uint8_t *)pixels;
    return fitted;
}
