// 2D lights. A light's shadows are a row of rays all round it. Each ray is lit until it leaves the
// first solid that it meets, so a wall is lit and what lies behind it is not.
#include "runtime/base/log.h"
#include "runtime/draw/painter.h"
#include "runtime/physics/2d/separation.h"
#include "runtime/physics/2d/tile_solids.h"
#include "runtime/physics/hitbox.h"
#include "runtime/types/optional_kind.h"

enum { MOST_SHADOWED_LIGHTS = 256 };

// Distances along a ray, in shares of the light's range.
typedef struct {
    float enters, leaves;
} Stretch;

typedef struct {
    const Solid *solid;
    double distance;
} Caster;

static VEC(Caster) casters;

static double distance_to(const Solid *solid, Point from) {
    if (!solid->is_box) {
        Convex dot = convex_make(NULL, 0, 0);
        return convex_separation(&solid->convex, &dot, point_from(solid->origin, from)).distance;
    }
    double across = fmax(solid->box.min[0] - from.x, from.x - solid->box.max[0]);
    double down = fmax(solid->box.min[1] - from.y, from.y - solid->box.max[1]);
    return hypot(fmax(across, 0), fmax(down, 0));
}

// Where it is drawn, which is on its way through the step.
static void add_body(Solids *solids, NodeIndex node, const Box *area) {
    static Convexes pieces;
    if (!node_is_shaped(node)) {
        solids_add_box(solids, node, hitbox_of(node, painter.blend), false);
        return;
    }
    Pose2D pose = shape_pose_at(node, painter.blend);
    pieces.count = 0;
    shape_add_pieces(shape_of(node), pose, &pieces);
    VEC_EACH (pieces, piece) {
        solids_add_convex(solids, node, piece, pose.origin, false, area);
    }
}

static int compare_casters(const void *left, const void *right) {
    return COMPARE(((const Caster *)left)->distance, ((const Caster *)right)->distance);
}

// Nearest first, and none that the light is inside.
static void find_casters(const LtLight *light, const Transform *to_world) {
    Box area = box_transformed(to_world, (Box){{-1, -1}, {1, 1}});
    static Solids solids;
    casters.count = solids.count = 0;
    tile_solids_add(&solids, tile_layers_now(), &area);
    const NodeIndexes *bodies = bodies_near(area);
    VEC_EACH (*bodies, body) {
        if (node_at(*body)->body == LT_BODY_SOLID) {
            add_body(&solids, *body, &area);
        }
    }
    NodeIndex around = 0;
    VEC_EACH (solids, solid) {
        double distance = distance_to(solid, to_world->origin);
        around = distance <= 0 && hitbox_exists(solid->node) ? solid->node : around;
        if (distance > 0 && !solid->one_way &&
            ray_hits_layer(light->shadow_mask, node_at(solid->node))) {
            vec_push(casters, (Caster){solid, distance});
        }
    }
    vec_filter(casters, caster, caster->solid->node != around);
    vec_sort(casters, compare_casters);
}

static Point way_of(int ray) {
    static Point ways[SHADOW_RAYS];
    for (int i = ways[SHADOW_RAYS - 1].x == 0 ? 0 : SHADOW_RAYS; i < SHADOW_RAYS; i++) {
        double angle = 2 * PI * (i + 0.5) / SHADOW_RAYS - PI;
        ways[i] = (Point){cos(angle), sin(angle)};
    }
    return ways[ray];
}

static void cast_on(Stretch *solid, const Solid *caster, const Transform *to_world, Point own) {
    const Box *box = &caster->box;
    const double way[] = {to_world->xx * own.x + to_world->yx * own.y,
                          to_world->xy * own.x + to_world->yy * own.y};
    const double from[] = {to_world->origin.x, to_world->origin.y}, gap = 1e-4;
    double enters = 0, leaves = INFINITY;
    for (int axis = 0; axis < 2; axis++) {
        double one = (box->min[axis] - from[axis]) / way[axis];
        double other = (box->max[axis] - from[axis]) / way[axis];
        enters = fmax(enters, fmin(one, other));
        leaves = fmin(leaves, fmax(one, other));
    }
    if (!caster->is_box && enters <= leaves + gap) {
        RaySpan span = convex_ray(&caster->convex,
                                  (Point){from[0] - caster->origin.x, from[1] - caster->origin.y},
                                  (Point){way[0], way[1]});
        enters = fmax(span.enters, 0);
        leaves = span.leaves;
    }
    if (enters <= leaves && enters <= solid->leaves + gap) { // Solids that touch are one.
        bool is_apart = leaves + gap < solid->enters;
        *solid = (Stretch){(float)fmin(enters, solid->enters),
                           (float)(is_apart ? leaves : fmax(leaves, solid->leaves))};
    }
}

static void cast(Stretch *solids, const Solid *caster, const Transform *to_world) {
    const Box *box = &caster->box;
    Box middle = box_at(to_world->origin);
    double first = 0, low = 0, high = 0; // Angles. The last two are from the first.
    for (int i = 0; i < 4; i++) {
        Point corner = transform_undo(to_world, (Point){i & 1 ? box->max[0] : box->min[0],
                                                        i & 2 ? box->max[1] : box->min[1]});
        double angle = atan2(corner.y, corner.x);
        first = i ? first : angle;
        low = fmin(low, remainder(angle - first, 2 * PI));
        high = fmax(high, remainder(angle - first, 2 * PI));
    }
    if (box_overlaps(box, &middle, -1e-3)) { // The light is within the box around it.
        low = -PI;
        high = PI;
    }
    double rays = SHADOW_RAYS / (2 * PI);
    for (int ray = (int)floor((first + low + PI) * rays); ray <= (first + high + PI) * rays;
         ray++) {
        int at = (ray + SHADOW_RAYS) % SHADOW_RAYS;
        cast_on(&solids[at], caster, to_world, way_of(at));
    }
}

// Gives its row, or none if nothing is in its way.
static uint32_t add_shadows(const LtLight *light, const Transform *to_list) {
    static Stretch solids[SHADOW_RAYS];
    Transform to_world = transform_inverse(&painter.from_world);
    to_world = transform_join(&to_world, to_list);
    find_casters(light, &to_world);
    if (!casters.count) {
        return 0;
    }
    if (painter.list->shadows.count == MOST_SHADOWED_LIGHTS * SHADOW_RAYS) {
        log_warn_once("only %d Lights on the screen can cast shadows", MOST_SHADOWED_LIGHTS);
        return 0;
    }
    for (int i = 0; i < SHADOW_RAYS; i++) {
        solids[i] = (Stretch){2, 2};
    }
    VEC_EACH (casters, caster) {
        cast(solids, caster->solid, &to_world);
    }
    for (int i = 0; i < SHADOW_RAYS; i++) {
        vec_push(painter.list->shadows, solids[i].leaves);
    }
    return painter.list->shadows.count / SHADOW_RAYS;
}

static void light_draw(const LtLight *self) {
    Transform to_list =
        transform_join(&painter.from_node, &(Transform){.xx = self->range, .yy = self->range});
    Box reach = box_transformed(&to_list, (Box){{-1, -1}, {1, 1}});
    if (self->range > 0 && self->energy > 0 && box_is_sound(&reach) &&
        box_overlaps(&reach, &painter.bounds, 0)) {
        vec_push(painter.list->lights,
                 (LightDraw){to_list, asset_image(self->texture), painter.tint,
                             self->energy * painter.light_fade, self->height / self->range,
                             self->angle, self->softness, painter.state.view,
                             self->shadows ? add_shadows(self, &to_list) : 0});
    }
}

LT_NODE_TYPE(LtLight, LtNode,
    .list = "lights",
    .category = "Effects",
    .help = "A 2D light, in the node's colour. An AmbientLight darkens the rest.",
    .defaults = {.energy = 1, .range = 128, .angle = 360, .height = 32, .softness = 1,
                 .shadow_mask = UINT32_MAX},
    .exports = {
        LT_FIELD(LtLight, energy, .min = 0, .max = 100),
        LT_FIELD(LtLight, range, .min = 0, .help = "Where it has faded to nothing."),
        LT_FIELD(LtLight, angle, .min = 0, .max = 360, .help = "Degrees across its cone."),
        LT_FIELD(LtLight, height, .min = 0, .help = "Above the picture, for normal maps."),
        LT_FIELD(LtLight, texture, .asset = LT_ASSET_IMAGE, .help = "Its shape, if not a round glow."),
        LT_FIELD(LtLight, shadows, .help = "Solid bodies and tiles cast them."),
        LT_FIELD(LtLight, softness, .min = 0, .max = 30, .help = "Degrees, of a shadow's edge."),
        LT_FIELD(LtLight, shadow_mask, .help = "Bits: the collision layers that cast them."),
    },
    .draw = light_draw);

// Its alpha is how far it goes from white toward its colour.
static void ambient_light_draw(const LtAmbientLight *self) {
    (void)self;
    LtColor own = painter.tint,
            *ambient = &painter.list->views.items[painter.state.view - 1].ambient;
    own = (LtColor){255 - (255 - own.r) * own.a / 255, 255 - (255 - own.g) * own.a / 255,
                    255 - (255 - own.b) * own.a / 255, 255};
    *ambient = color_multiply(*ambient, own);
}

LT_NODE_TYPE(LtAmbientLight, LtNode,
    .list = "ambient_lights",
    .category = "Effects",
    .help = "Its colour is the light on all of the 2D world, to which Lights add.",
    .defaults = {.node.color = {64, 64, 88, 255}},
    .draw = ambient_light_draw);
