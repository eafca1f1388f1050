#include "fighter.h"

#include "popup.h"
#include "story.h"
#include "ui.h"

Fighter *fighter_spawn(const char *entity, LtVec3 place, bool is_hero) {
    LtNode *node = lt_node_spawn(NULL, entity);
    const Entity *data = lt_node_as(node, Entity);
    if (!data) {
        return NULL;
    }
    node->position = place;
    node->rotation.y = is_hero ? -110 : 110; // At each other, and a little at the camera.
    Fighter *self = lt_node_add_script(node, Fighter);
    self->is_hero = is_hero;
    self->hp = is_hero ? (int)fmax(1, data->hp - story.wounds) : data->hp;
    self->shown_hp = (float)self->hp;
    return self;
}

Entity *fighter_entity(const Fighter *self) {
    return lt_node_as(lt_node(self), Entity);
}

const char *fighter_name(const Fighter *self) {
    return entity_title(fighter_entity(self));
}

Fighter *fighter_next(void) {
    Fighter *next = NULL;
    LT_EACH (Fighter, each) {
        bool is_faster = !next || fighter_entity(each)->spd > fighter_entity(next)->spd;
        if (each->hp > 0 && !each->has_acted && is_faster) {
            next = each;
        }
    }
    return next;
}

void fighter_guard(Fighter *self) {
    self->guarding = self->wound_up = true;
    popup_show(lt_node(self), UI_GOLD, "Guard");
    lt_sound_play("assets/sounds/guard.ogg", 1);
}

void fighter_lunge(Fighter *self, const Fighter *target) {
    LtNode *node = lt_node(self);
    LtVec3 home = fighter_entity(self)->home;
    LtVec3 close = lt_vec3_lerp(home, lt_node(target)->position, 0.75f);
    LtTween out =
        lt_tween_start(node, &node->position, close, {.seconds = 0.3f, .ease = LT_EASE_IN});
    lt_tween_start(node, &node->position, home,
                   {.seconds = 0.3f, .ease = LT_EASE_OUT, .delay = 0.15f, .after = out});
    entity_play(fighter_entity(self), "attack", true);
}

static void suffer(Fighter *self, int damage) {
    LtNode *node = lt_node(self);
    self->hp = damage < self->hp ? self->hp - damage : 0;
    popup_show(node, self->is_hero ? UI_RED : UI_CREAM, lt_intern("%d", damage));
    lt_sound_play(self->guarding ? "assets/sounds/guard.ogg" : "assets/sounds/hit.ogg", 1);
    entity_play(fighter_entity(self), "hurt", true);
    if (self->hp == 0) {
        lt_tween_start(node, &node->rotation.z, 90, {.seconds = 0.4f, .ease = LT_EASE_BOUNCE});
    }
    if (self->hp == 0 && !self->is_hero) {
        lt_tween_start(node, &node->scale, lt_vec3(0, 0, 0),
                       {.seconds = 0.25f, .ease = LT_EASE_IN, .delay = 0.45f});
    }
}

int fighter_hit(Fighter *self, Fighter *target) {
    int atk = fighter_entity(self)->atk + (self->is_hero ? story.training : 0);
    float blow = (float)(atk - fighter_entity(target)->def) * lt_random_range(0.9f, 1.1f);
    blow *= (self->wound_up ? 1.5f : 1) * (target->guarding ? 0.5f : 1);
    self->wound_up = false;
    int damage = (int)fmaxf(1, roundf(blow));
    suffer(target, damage);
    return damage;
}

static void fighter_update(Fighter *self, float dt) {
    Entity *entity = fighter_entity(self);
    self->shown_hp = lt_approach(self->shown_hp, (float)self->hp, (float)entity->hp * dt);
    const LtMesh *body = lt_node_as(lt_ref_get(entity->body), LtMesh);
    if (body && body->finished && self->hp > 0) {
        entity_play(entity, "idle", false);
    }
}

LT_SCRIPT(Fighter, .code_only = true, .update = fighter_update);
