#include "entity.h"

#include "story.h"

static bool has_flag(const Entity *self, Flag flag) {
    for (int i = 0; i < self->_flags.count; i++) {
        if (self->_flags.items[i] == flag) {
            return true;
        }
    }
    return false;
}

bool entity_behaves(const Entity *self, Behavior behavior) {
    for (int i = 0; i < self->behavior_flags.count; i++) {
        if (self->behavior_flags.items[i] == behavior) {
            return true;
        }
    }
    return false;
}

const char *entity_title(const Entity *self) {
    return self->display_name ? self->display_name : lt_node_name(lt_node(self));
}

float entity_distance_to_player(const Entity *self) {
    return lt_player() ? lt_vec3_distance(lt_node(self)->position, lt_player()->position)
                       : INFINITY;
}

void entity_play(Entity *self, const char *animation, bool once) {
    if (lt_model_animation_seconds(self->model, animation) > 0) {
        lt_mesh_play(lt_node_as(lt_ref_get(self->body), LtMesh), animation, once);
    }
}

void entity_walk(Entity *self, LtVec3 direction, float dt) {
    bool is_moving = lt_vec3_length(direction) > 0;
    if (is_moving) {
        float *yaw = &lt_node(self)->rotation.y;
        *yaw = lt_approach_angle(*yaw, lt_yaw_of(direction), 720 * dt);
    }
    self->mover.velocity.x = direction.x * self->movement_speed;
    self->mover.velocity.z = direction.z * self->movement_speed;
    lt_move_and_slide_3d(&self->mover, dt);
    entity_play(self, is_moving ? "walk" : "idle", false);
}

static void come_to_life(Entity *self) {
    LtNode *node = lt_node(self);
    self->home = node->position;
    self->id = lt_intern("%s:%s@%.2f,%.2f", lt_scene_name(), lt_node_name(node), self->home.x,
                         self->home.z);
    self->body = lt_node_ref(lt_node_spawn(node, "Mesh"));
    self->block = lt_node_ref(lt_node_spawn(node, "Node"));
    if (story_count(self->id)) {
        lt_node_destroy(node);
    }
}

// This runs again whenever the entity's file is saved.
static void entity_setup(Entity *self) {
    if (!self->id) {
        come_to_life(self);
    }
    LtNode *node = lt_node(self), *block = lt_ref_get(self->block);
    LtMesh *body = lt_node_as(lt_ref_get(self->body), LtMesh);
    if (!body || !block) {
        return;
    }
    self->mover.radius = self->collider_radius;
    self->mover.no_clip = has_flag(self, FLAG_NOCLIP);
    node->collision_layer = 1u << self->_layer;
    node->hitbox =
        lt_vec3(2 * self->collider_radius, self->mover.height, 2 * self->collider_radius);
    node->hitbox_offset.y = block->hitbox_offset.y = self->mover.height / 2;

    // It is a little smaller than the entity, so that the hero can still touch that.
    block->hitbox = lt_vec3_scale(node->hitbox, has_flag(self, FLAG_SOLID) ? 0.9f : 0);
    block->body = LT_BODY_SOLID;
    block->collision_mask = 1u << LAYER_PLAYER;

    body->model = self->model;
    body->node.visible = !has_flag(self, FLAG_HIDDEN);
    body->node.rotation.y = 180; // A model faces +z, and a node -z.
    body->animation = lt_model_animation_seconds(self->model, "idle") > 0 ? "idle" : NULL;
}

// In the field, its data decides what it does.
static void entity_ready(Entity *self) {
    LtNode *node = lt_node(self);
    if (lt_node_is(lt_root(), Area) && node != lt_player()) {
        lt_node_add_script_named(node, "Roam");
        lt_node_add_script_named(node, "Ambush");
    }
}

static void entity_validate(const Entity *self) {
    for (int i = 0; i < self->_battle_entities.count; i++) {
        const char *foe = self->_battle_entities.items[i];
        if (!lt_node_can_spawn(foe)) {
            lt_validate_warning(lt_node(self), "_battle_entities",
                                "there is no entity '%s'; add its file to data/entities", foe);
        }
    }
}

LT_NODE_TYPE(Entity, LtCharacterMover3D,
    .list = "entities",
    .category = "RPG",
    .help = "The hero, a monster, a person or a thing.",
    .defaults = {.mover = {.node.rotation.y = 180, .height = 1.2f, .stop_at_edges = true},
                 .model = "assets/models/blob.glb", .collider_radius = 0.3f, .movement_speed = 1.5f,
                 ._layer = LAYER_NPC, .hp = 40, .atk = 8, .spd = 5},
    .exports = {
        LT_FIELD(Entity, display_name, .help = "What the player reads."),
        LT_FIELD(Entity, model, .asset = LT_ASSET_MODEL, .help = "With idle, walk, attack, hurt."),
        LT_FIELD(Entity, collider_radius, .min = 0.01, .help = "Set this: it overwrites `radius`."),
        LT_FIELD(Entity, movement_speed, .min = 0, .help = "Metres a second."),
        LT_LIST_FIELD(Entity, _flags, .choices = {"Noclip", "Solid", "Hidden"}),
        LT_LIST_FIELD(Entity, behavior_flags, .choices = {"Wander", "Chase"}),
        LT_FIELD(Entity, _layer, .choices = {"World", "Player", "NPC", "Prop"}),
        LT_LIST_FIELD(Entity, _battle_entities, .help = "Whom the hero fights on touching it."),
        LT_FIELD(Entity, hp, .min = 1, .max = 99999),
        LT_FIELD(Entity, atk, .min = 0, .max = 99999),
        LT_FIELD(Entity, def, .min = 0, .max = 99999, .help = "Taken off each blow."),
        LT_FIELD(Entity, spd, .help = "The highest acts first in a battle."),
    },
    .setup = entity_setup,
    .ready = entity_ready,
    .validate = entity_validate);
