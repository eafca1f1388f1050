// The hero in the field: walking, talking and the pause menu.
#include "dialogue.h"
#include "menus.h"
#include "ui.h"

static const float REACH = 1.2f; // From the edge of whoever is spoken to.

typedef struct {
    LtScript script;
    LtRef listener; // Who would answer now.
} Controls;

static Entity *find_listener(void) {
    Entity *nearest = NULL;
    float least = REACH;
    LT_EACH (Entity, entity) {
        float gap = entity_distance_to_player(entity) - entity->collider_radius;
        if (gap < least && dialogue_opening(lt_node(entity))) {
            nearest = entity;
            least = gap;
        }
    }
    return nearest;
}

static void controls_update(Controls *self, float dt) {
    Entity *hero = lt_node_as(lt_node(self), Entity);
    if (lt_menu_top()) {
        self->listener = (LtRef){0};
        entity_walk(hero, (LtVec3){0}, dt);
        return;
    }
    LtVec3 way = lt_vec3(lt_input_axis("left", "right"), 0, lt_input_axis("up", "down"));
    entity_walk(hero, lt_vec3_length(way) > 1 ? lt_vec3_normalize(way) : way, dt);

    Entity *listener = find_listener();
    self->listener = lt_node_ref(listener ? lt_node(listener) : NULL);
    if (listener && lt_input_pressed("accept")) {
        dialogue_start(listener, hero);
    } else if (lt_input_pressed("cancel")) {
        menus_pause();
    }
}

static void controls_draw(const Controls *self) {
    const Entity *listener = lt_node_as(lt_ref_get(self->listener), Entity);
    LtVec2 at;
    if (listener && ui_above(lt_node(listener), listener->mover.height + 0.6f, &at)) {
        ui_tag(at, UI_GOLD, lt_format("[%s] %s", lt_input_hint("accept"), entity_title(listener)));
    }
}

LT_SCRIPT(Controls, .category = "RPG", .update = controls_update, .draw = controls_draw);
