// Spawns N movers, as WORKLOAD says. Both are environment variables.
#include "meters.h"
#include "mover.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    bool drawn;    // They are sprites.
    bool shaded;   // They share a Material.
    bool meshes;   // They are copies of a mesh, under the sun and all in view.
    bool boxed;    // They have hitboxes, and the field grows with their number.
    bool piled;    // They stand on one spot.
    bool aloof;    // Their masks let them meet nothing.
    bool covered;  // One more hitbox covers the whole field.
    bool churning; // In each step, one in a hundred is destroyed and another spawned.
} Workload;

static const Workload workloads[] = {
    {.name = "update"},
    {.name = "sprites", .drawn = true},
    {.name = "shaded", .drawn = true, .shaded = true},
    {.name = "meshes", .meshes = true},
    {.name = "overlaps", .boxed = true},
    {.name = "churn", .churning = true},
    {.name = "pile", .boxed = true, .piled = true},
    {.name = "aloof", .boxed = true, .piled = true, .aloof = true},
    {.name = "huge", .boxed = true, .covered = true},
};

typedef struct {
    LtScript script;
    Workload workload;
    int count;
    float glow;     // For the shader.
    LtRef *members; // Only of a churning crowd.
} Crowd;

// The generator that the peers use.
static double draw(void) {
    static uint64_t seed = 1;
    seed = seed * 16807 % 2147483647;
    return (double)seed / 2147483647.0;
}

static LtNode *spawn_mover(const Crowd *self) {
    const Workload *workload = &self->workload;
    LtNode *node = lt_node_spawn(lt_node(self), workload->drawn    ? "Sprite"
                                                : workload->meshes ? "Mesh"
                                                                   : "Node");
    Mover *mover = lt_node_add_script(node, Mover);
    if (!workload->piled) {
        node->position.x = draw() * field.x;
        node->position.y = draw() * field.y;
        mover->velocity.x = draw() * 200 - 100;
        mover->velocity.y = draw() * 200 - 100;
    }
    if (workload->drawn) {
        lt_node_as(node, LtSprite)->texture = "assets/dot.png";
    }
    if (workload->boxed) {
        node->hitbox = (LtVec3){8, 8, 0};
    }
    if (workload->aloof) {
        node->collision_mask = 2;
    }
    return node;
}

static void crowd_setup(Crowd *self) {
    if (self->count) {
        return;
    }
    const char *name = getenv("WORKLOAD");
    for (size_t i = 0; name && i < sizeof workloads / sizeof *workloads; i++) {
        if (strcmp(name, workloads[i].name) == 0) {
            self->workload = workloads[i];
        }
    }
    if (!self->workload.name) {
        lt_log(LT_LOG_WARNING, "set WORKLOAD to one of the names in scripts/crowd.c");
        return;
    }
    self->count = environment_number("N", 1000);
    if (self->workload.boxed) {
        field.x = field.y = 32 * sqrt(self->count);
    }
    self->members = self->workload.churning ? calloc(self->count, sizeof(LtRef)) : NULL;
    for (int i = 0; i < self->count; i++) {
        LtNode *node = spawn_mover(self);
        if (self->members) {
            self->members[i] = lt_node_ref(node);
        }
    }
    if (self->workload.shaded) {
        lt_node_add_script(lt_node(self), LtMaterial)->shader = "assets/glow.glsl";
    }
    if (self->workload.meshes) {
        LtCamera3D *camera = lt_node_as(lt_node_spawn(NULL, "Camera3D"), LtCamera3D);
        camera->node.position = (LtVec3){field.x / 2, field.y / 2, 800};
        camera->far = 1000;
    }
    if (self->workload.covered) {
        lt_node_set_hitbox(lt_node(self), (LtRect){-50, -50, field.x + 100, field.y + 100});
    }
}

static void crowd_update(Crowd *self, float dt) {
    (void)dt;
    for (int i = 0; self->members && i < self->count / 100; i++) {
        LtRef *member = &self->members[lt_random_int(0, self->count - 1)];
        lt_node_destroy(lt_ref_get(*member));
        *member = lt_node_ref(spawn_mover(self));
    }
}

static void crowd_destroy(Crowd *self) {
    free(self->members);
}

LT_SCRIPT(Crowd, .defaults = {.glow = 0.2f}, .exports = {LT_FIELD(Crowd, glow)}, .setup = crowd_setup, .update = crowd_update, .destroy = crowd_destroy);
