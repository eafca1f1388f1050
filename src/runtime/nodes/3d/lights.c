// The sun, lamps and the atmosphere.
#include "runtime/draw/draw_meshes.h"
#include "runtime/types/optional_kind.h"

static void sun_draw(const LtDirectionalLight *self) {
    if (painter.list3d && !painter.list3d->sun.exists) {
        Matrix place = painter_node_matrix();
        LtVec3 direction = lt_vec3_normalize(matrix_direction(&place, lt_vec3(0, 0, -1)));
        painter.list3d->sun = (Sun){true, self->no_shadow, direction, painter.tint, self->energy};
    }
}

LT_NODE_TYPE(LtDirectionalLight, LtNode,
    .list = "directional_lights",
    .category = "3D",
    .help = "The sun. It shines along its -z, and casts shadows.",
    .defaults = {.node.rotation = {-50, -30, 0}, .energy = 1},
    .exports = {
        LT_FIELD(LtDirectionalLight, energy, .min = 0, .max = 100),
        LT_FIELD(LtDirectionalLight, no_shadow),
    },
    .draw = sun_draw);

static void point_light_draw(const LtPointLight *self) {
    if (painter.list3d) {
        const LtSpotLight *spot = lt_node_as(&self->node, LtSpotLight);
        Matrix place = painter_node_matrix();
        vec_push(painter.list3d->lamps,
                 (Lamp){matrix_column(&place, 3),
                        lt_vec3_normalize(matrix_direction(&place, lt_vec3(0, 0, -1))),
                        painter.tint, self->energy, self->range,
                        spot ? lt_clamp(spot->angle, 1, 170) : 360,
                        spot ? lt_clamp(spot->softness, 0, 1) : 0, self->shadows});
    }
}

LT_NODE_TYPE(LtPointLight, LtNode,
    .list = "point_lights",
    .category = "3D",
    .help = "A lamp, in the node's colour.",
    .defaults = {.energy = 1, .range = 6},
    .exports = {
        LT_FIELD(LtPointLight, energy, .min = 0, .max = 100),
        LT_FIELD(LtPointLight, range, .min = 0, .help = "Where its light has faded to nothing."),
        LT_FIELD(LtPointLight, shadows),
    },
    .draw = point_light_draw);

LT_NODE_TYPE(LtSpotLight, LtPointLight,
    .list = "spot_lights",
    .help = "A lamp that shines in a cone along its -z.",
    .defaults = {.lamp.range = 12, .angle = 60, .softness = 0.3f},
    .exports = {
        LT_FIELD(LtSpotLight, angle, .min = 1, .max = 170, .help = "Degrees across its cone."),
        LT_FIELD(LtSpotLight, softness, .min = 0, .max = 1, .help = "The share of that which fades."),
    });

static void atmosphere_draw(const LtAtmosphere *self) {
    if (painter.list3d && !painter.list3d->environment.exists) {
        painter.list3d->environment = (Environment){true,
                                                    self->sky,
                                                    self->horizon,
                                                    self->ambient,
                                                    self->fog_start,
                                                    self->fog_end,
                                                    asset_image(self->panorama),
                                                    self->sky_energy,
                                                    self->exposure,
                                                    self->tone_mapping};
    }
}

LT_NODE_TYPE(LtAtmosphere, LtNode,
    .list = "atmosphere",
    .category = "3D",
    .help = "The sky, the fog and the light from all round.",
    .defaults = {.sky_energy = 1, .exposure = 1},
    .exports = {
        LT_FIELD(LtAtmosphere, sky, .help = "Overhead."),
        LT_FIELD(LtAtmosphere, horizon, .help = "Also the fog's colour."),
        LT_FIELD(LtAtmosphere, ambient, .help = "The light from all round, in place of the sky's."),
        LT_FIELD(LtAtmosphere, fog_start, .min = 0),
        LT_FIELD(LtAtmosphere, fog_end, .min = 0, .help = "Where all is fog; 0 for none."),
        LT_FIELD(LtAtmosphere, panorama, .asset = LT_ASSET_IMAGE, .help = "A picture of all the sky."),
        LT_FIELD(LtAtmosphere, sky_energy, .min = 0, .max = 100, .help = "How strongly the sky lights."),
        LT_FIELD(LtAtmosphere, exposure, .min = 0, .max = 100, .help = "Multiplies all light."),
        LT_FIELD(LtAtmosphere, tone_mapping, .choices = {"neutral", "filmic", "none"}),
    },
    .draw = atmosphere_draw);
