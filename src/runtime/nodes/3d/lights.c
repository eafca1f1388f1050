// The sun, point lights and the atmosphere.
#include "runtime/draw/canvas.h"

static void sun_draw(const LtDirectionalLight *self) {
    if (canvas.list3d && !canvas.list3d->sun.exists) {
        Matrix place = draw_list3d_node_matrix();
        LtVec3 direction = lt_vec3_normalize(matrix_direction(&place, lt_vec3(0, 0, -1)));
        canvas.list3d->sun = (Sun){true, self->no_shadow, direction, canvas.tint, self->energy};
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
    if (canvas.list3d) {
        Matrix place = draw_list3d_node_matrix();
        vec_push(canvas.list3d->point_lights,
                 (PointLight){matrix_column(&place, 3), canvas.tint, self->energy, self->range});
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
    },
    .draw = point_light_draw);

static void atmosphere_draw(const LtAtmosphere *self) {
    if (canvas.list3d && !canvas.list3d->environment.exists) {
        canvas.list3d->environment = (Environment){true,          self->sky,       self->horizon,
                                                   self->ambient, self->fog_start, self->fog_end};
    }
}

LT_NODE_TYPE(LtAtmosphere, LtNode,
    .list = "atmosphere",
    .category = "3D",
    .help = "The sky, the fog and the light from all round.",
    .exports = {
        LT_FIELD(LtAtmosphere, sky, .help = "Overhead."),
        LT_FIELD(LtAtmosphere, horizon, .help = "Also the fog's colour."),
        LT_FIELD(LtAtmosphere, ambient, .help = "The light from all round."),
        LT_FIELD(LtAtmosphere, fog_start, .min = 0),
        LT_FIELD(LtAtmosphere, fog_end, .min = 0, .help = "Where all is fog; 0 for none."),
    },
    .draw = atmosphere_draw);
