// Plants copies of one model, which are all drawn in one call.
#include <lathe.h>

typedef struct {
    LtNode node;
    int count;
} Forest;

static void forest_ready(Forest *self) {
    for (int i = 0; i < self->count; i++) {
        LtMesh *tree = lt_node_as(lt_node_spawn(&self->node, "Mesh"), LtMesh);
        float size = lt_random_range(0.7f, 1.4f), autumn = lt_random();
        tree->model = "assets/pine.glb";
        tree->node.position =
            lt_vec3_rotate_y(lt_vec3(4 + sqrtf((float)i) * 1.1f, 0, 0), 137.5f * (float)i);
        tree->node.scale = lt_vec3(size, size, size);
        tree->node.color = (LtColor){(uint8_t)(150 + 105 * autumn), 230, 190, 255};
    }
}

LT_NODE_TYPE(Forest, LtNode, .exports = {LT_FIELD(Forest, count, .min = 0)}, .ready = forest_ready);
