// Shakes its camera every few seconds.
#include <lathe.h>

typedef struct {
    LtScript script;
    float wait;
} Quake;

static void quake_update(Quake *self, float dt) {
    self->wait -= dt;
    if (self->wait <= 0) {
        self->wait = 3;
        lt_camera_shake(lt_node_as(lt_node(self), LtCamera), 6, 0.6f);
    }
}

LT_SCRIPT(Quake, .update = quake_update);
