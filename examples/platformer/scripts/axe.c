#include "check.h"
#include "hazard.h"

typedef enum { AXE_PENDULUM, AXE_SPIN } AxeMode;

typedef struct {
    Hazard hazard;
    AxeMode mode;
    float age;
} Axe;

// Degrees clockwise from hanging straight down.
static float axe_angle(const Axe *self) {
    return self->mode == AXE_SPIN ? 180 * self->age : 60 * sinf(LT_PI * self->age);
}

// The point this far along the handle from the pivot.
static LtVec2 along_handle(const Axe *self, float distance) {
    return lt_vec2_add(lt_vec2(24, 4), lt_vec2_rotate(lt_vec2(0, distance), axe_angle(self)));
}

static void axe_update(Axe *self, float dt) {
    self->age = fmodf(self->age + dt, 2); // Both modes repeat every two seconds.
    LtVec2 blade = along_handle(self, 42);
    lt_node_set_hitbox(lt_node(self), (LtRect){blade.x - 14, blade.y - 14, 28, 28});
}

static void axe_setup(Axe *self) {
    if (lt_node(self)->position.y == 0) {
        lt_node(self)->position.y = 124;
    }
    axe_update(self, 0);
}

static void axe_draw(const Axe *self) {
    lt_draw_sprite(.texture = "assets/sprites/axe.png", .position = along_handle(self, 28),
                   .centered = true, .rotation = axe_angle(self));
}

static void axe_validate(const Axe *self) {
    check_x(lt_node(self), "pillar_x", lt_node(self)->position.x, TILE);
}

LT_NODE_TYPE(Axe, Hazard,
    .list = "axe_traps",
    .help = "Swings or spins about the top of its handle.",
    .max_count = 16,
    .layer = LAYER_HAZARDS + 1,
    .exports = {
        LT_FIELD(Axe, hazard.sprite.node.position.x, .name = "pillar_x"),
        LT_FIELD(Axe, hazard.sprite.node.position.y, .name = "y", .min = 0, .max = SCREEN_HEIGHT,
                 .help = "0 means 124, the top of a pillar three tiles high."),
        LT_FIELD(Axe, mode, .choices = {"PENDULUM", "SPIN"}),
    },
    .setup = axe_setup,
    .update = axe_update,
    .draw = axe_draw,
    .validate = axe_validate);
