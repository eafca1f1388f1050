// Moves an entity as its `behavior_flags` say: about its home, or at the hero.
#include "ambush.h"
#include "entity.h"

typedef struct {
    LtScript script;
    float range; // From its home.
    float sight;
    LtVec3 goal;
    float seconds; // Until it picks another goal.
} Roam;

static LtVec3 lifted(LtVec3 place, float metres) {
    return lt_vec3(place.x, place.y + metres, place.z);
}

// Even one that nothing stops should not be seen to walk through a wall.
static bool is_way_clear(const LtNode *node, LtVec3 goal) {
    LtVec3 from = lifted(node->position, 0.3f), to = lifted(goal, 0.3f);
    return !lt_ray_cast_3d(.from = from, .to = to, .ignore = node).node;
}

static bool is_chasing(const Roam *self, const Entity *entity) {
    const Ambush *ambush = lt_node_get_script(lt_node(self), Ambush);
    return entity_behaves(entity, BEHAVIOR_CHASE) && ambush && ambush->truce <= 0 &&
           entity_distance_to_player(entity) < self->sight &&
           is_way_clear(lt_node(self), lt_player()->position);
}

static void pick_goal(Roam *self, const Entity *entity) {
    LtVec3 reach = lt_vec3(lt_random_range(0.3f, 1) * self->range, 0, 0);
    LtVec3 goal = lt_vec3_add(entity->home, lt_vec3_rotate_y(reach, lt_random_range(0, 360)));
    self->goal = is_way_clear(lt_node(self), goal) ? goal : lt_node(self)->position;
    self->seconds = lt_random_range(1, 2.5f);
}

static void roam_update(Roam *self, float dt) {
    Entity *entity = lt_node_as(lt_node(self), Entity);
    if (!entity || !entity->behavior_flags.count) {
        return;
    }
    self->seconds -= dt;
    if (lt_menu_top()) {
        self->goal = lt_node(self)->position;
    } else if (is_chasing(self, entity)) {
        self->goal = lt_player()->position;
    } else if (self->seconds <= 0 && entity_behaves(entity, BEHAVIOR_WANDER)) {
        pick_goal(self, entity);
    }
    LtVec3 way = lt_vec3_sub(self->goal, lt_node(self)->position);
    way.y = 0;
    entity_walk(entity, lt_vec3_length(way) > 0.1f ? lt_vec3_normalize(way) : (LtVec3){0}, dt);
}

static void roam_ready(Roam *self) {
    self->goal = lt_node(self)->position;
}

LT_SCRIPT(Roam,
    .category = "RPG",
    .defaults = {.range = 1.3f, .sight = 2.2f},
    .exports = {LT_FIELD(Roam, range, .min = 0), LT_FIELD(Roam, sight, .min = 0)},
    .ready = roam_ready,
    .update = roam_update);
