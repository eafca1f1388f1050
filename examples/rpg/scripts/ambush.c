#include "ambush.h"

#include "battle.h"

// One that is put down beside the hero, or that they have just fled from, lets them walk away.
static void ambush_ready(Ambush *self) {
    const Entity *entity = lt_node_as(lt_node(self), Entity);
    if (entity && battle_take_escape(entity)) {
        self->truce = 3;
    } else if (entity && entity_distance_to_player(entity) < 1) {
        self->truce = 1.5f;
    }
}

static void ambush_update(Ambush *self, float dt) {
    const Entity *entity = lt_node_as(lt_node(self), Entity);
    if (!entity || !entity->_battle_entities.count || !lt_player() || lt_menu_top()) {
        return;
    }
    if (!lt_node_overlaps(lt_node(self), lt_player())) {
        self->truce = lt_approach(self->truce, 0, dt);
    } else if (self->truce <= 0) {
        battle_start(entity);
    }
}

LT_SCRIPT(Ambush, .category = "RPG", .ready = ambush_ready, .update = ambush_update);
