#include "area.h"

#include "menus.h"
#include "story.h"

static void add_hero(const Area *self) {
    LtNode *hero = lt_player();
    if (!hero && (hero = lt_node_spawn(NULL, "hero"))) {
        hero->position = self->start;
    }
    if (hero && story.returning) {
        hero->position = story.place;
    }
    story.returning = false;
}

static void area_setup(Area *self) {
    if (!lt_ref_get(self->camera)) {
        add_hero(self);
        self->camera = lt_node_ref(lt_node_spawn(NULL, "Camera3D"));
    }
    LtCamera3D *camera = lt_node_as(lt_ref_get(self->camera), LtCamera3D);
    camera->node.rotation.x = -self->camera_pitch;
    camera->distance = self->camera_distance;
    camera->follow = lt_node_ref(lt_player());
    camera->aim = lt_vec3(0, 0.8f, -0.4f);
    camera->fov = 40;
    camera->smoothing = 6;
}

static void area_ready(Area *self) {
    if (lt_player() && !lt_node_get_script_named(lt_player(), "Controls")) {
        lt_node_add_script_named(lt_player(), "Controls");
    }
    lt_node_spawn(NULL, "Hud");
    lt_music_fade_to(self->music, 0.5f, 0.5f);
    if (lt_step() == 1 && story_has_save()) {
        menus_welcome_back();
    }
}

// A Door draws nothing, so each gets a ring on the ground.
static void area_draw(const Area *self) {
    (void)self;
    float pulse = 1 + 0.07f * sinf(4 * (float)lt_time());
    LT_EACH (LtDoor, door) {
        lt_draw_mesh(.model = "assets/models/marker.glb",
                     .position = lt_node_world_position_3d(&door->node), .size = {pulse, 1, pulse},
                     .tint = LT_RGB(0xfff0b0), .unlit = true, .no_shadow = true);
    }
}

LT_NODE_TYPE(Area, LtNode,
    .category = "RPG",
    .help = "A place to walk in. It brings the hero, the camera and the HUD.",
    .defaults = {.camera_pitch = 38, .camera_distance = 11, .music = "assets/music/stroll.ogg",
                 .battle_scene = "battle"},
    .exports = {
        LT_FIELD(Area, title, .help = "Default: the scene's name."),
        LT_FIELD(Area, start, .help = "Where the hero stands, unless they come by a door."),
        LT_FIELD(Area, camera_pitch, .min = 5, .max = 89),
        LT_FIELD(Area, camera_distance, .min = 1),
        LT_FIELD(Area, music, .asset = LT_ASSET_SOUND),
        LT_FIELD(Area, battle_scene, .help = "Where its monsters are fought."),
    },
    .setup = area_setup,
    .ready = area_ready,
    .draw = area_draw);
