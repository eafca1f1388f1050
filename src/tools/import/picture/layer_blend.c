// The sums are those of the W3C's "Compositing and Blending", with three more.
#include "tools/import/picture/layer_blend.h"

#include "runtime/base/color.h"

enum {
    NORMAL,
    MULTIPLY,
    SCREEN,
    OVERLAY,
    DARKEN,
    LIGHTEN,
    DODGE,
    BURN,
    HARD_LIGHT,
    SOFT_LIGHT,
    DIFFERENCE,
    EXCLUSION,
    HUE,
    SATURATION,
    COLOR,
    LUMINOSITY,
    ADDITION,
    SUBTRACT,
    DIVIDE
};

static float blend_part(float under, float over, int mode) {
    switch (mode) {
    case MULTIPLY:
        return under * over;
    case SCREEN:
        return under + over - under * over;
    case OVERLAY:
        return under <= 0.5f ? 2 * under * over : 1 - 2 * (1 - under) * (1 - over);
    case HARD_LIGHT:
        return over <= 0.5f ? 2 * under * over : 1 - 2 * (1 - under) * (1 - over);
    case DARKEN:
        return fminf(under, over);
    case LIGHTEN:
        return fmaxf(under, over);
    case DODGE:
        return under == 0 ? 0 : under / fmaxf(1 - over, 1e-6f);
    case BURN:
        return under == 1 ? 1 : 1 - (1 - under) / fmaxf(over, 1e-6f);
    case SOFT_LIGHT: {
        float lifted = under <= 0.25f ? ((16 * under - 12) * under + 4) * under : sqrtf(under);
        return under + (2 * over - 1) * (over <= 0.5f ? under * (1 - under) : lifted - under);
    }
    case DIFFERENCE:
        return fabsf(under - over);
    case EXCLUSION:
        return under + over - 2 * under * over;
    case ADDITION:
        return under + over;
    case SUBTRACT:
        return under - over;
    case DIVIDE:
        return under / fmaxf(over, 1e-6f);
    default:
        return over;
    }
}

static float lowest(LtVec3 c) {
    return fminf(c.x, fminf(c.y, c.z));
}

static float highest(LtVec3 c) {
    return fmaxf(c.x, fmaxf(c.y, c.z));
}

static LtVec3 grey(float level) {
    return lt_vec3(level, level, level);
}

static float luminosity(LtVec3 c) {
    return lt_vec3_dot(c, lt_vec3(0.3f, 0.59f, 0.11f));
}

static LtVec3 with_luminosity_of(LtVec3 c, LtVec3 other) {
    float level = luminosity(other);
    c = lt_vec3_add(c, grey(level - luminosity(c)));
    float share = lowest(c) < 0    ? level / (level - lowest(c))
                  : highest(c) > 1 ? (1 - level) / (highest(c) - level)
                                   : 1;
    return lt_vec3_lerp(grey(level), c, share);
}

static LtVec3 with_saturation_of(LtVec3 c, LtVec3 other) {
    return lt_vec3_scale(lt_vec3_sub(c, grey(lowest(c))),
                         (highest(other) - lowest(other)) / fmaxf(highest(c) - lowest(c), 1e-6f));
}

static LtVec3 blend(LtVec3 under, LtVec3 over, int mode) {
    return mode == HUE          ? with_luminosity_of(with_saturation_of(over, under), under)
           : mode == SATURATION ? with_luminosity_of(with_saturation_of(under, over), under)
           : mode == COLOR      ? with_luminosity_of(over, under)
           : mode == LUMINOSITY ? with_luminosity_of(under, over)
                                : lt_vec3(lt_clamp(blend_part(under.x, over.x, mode), 0, 1),
                                          lt_clamp(blend_part(under.y, over.y, mode), 0, 1),
                                          lt_clamp(blend_part(under.z, over.z, mode), 0, 1));
}

LtColor layer_blend(LtColor under, LtColor over, float opacity, int mode) {
    float below = (float)under.a / 255, above = (float)over.a / 255 * opacity;
    float alpha = above + below * (1 - above);
    if (above <= 0) {
        return under;
    }
    LtVec3 laid =
        lt_vec3_lerp(color_parts(over), blend(color_parts(under), color_parts(over), mode), below);
    LtVec3 mixed = lt_vec3_scale(lt_vec3_lerp(color_parts(under), laid, above / alpha), 255);
    return (LtColor){lroundf(mixed.x), lroundf(mixed.y), lroundf(mixed.z), lroundf(alpha * 255)};
}
