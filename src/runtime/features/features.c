#include "runtime/features/features.h"

#include "runtime/assets/assets.h"
#include "runtime/assets/shaper.h"
#include "runtime/assets/sound.h"
#include "runtime/game/game.h"
#include "runtime/nodes/2d/emitter.h"
#include "runtime/nodes/3d/camera3d.h"
#include "runtime/nodes/3d/emitter3d.h"
#include "runtime/nodes/sound/placed_sounds.h"
#include "runtime/nodes/ui/button.h"
#include "runtime/nodes/ui/menu.h"
#include "runtime/nodes/ui/text_box.h"
#include "runtime/physics/3d/overlaps3d.h"
#include "runtime/physics/overlaps.h"
#include "runtime/physics/rigid/step.h"
#include "runtime/render/renderer.h"

#define PROTOTYPE(Kind) void declare_##Kind(void);
#define ONLY_KINDS(name, calls, kinds) kinds
FEATURES(ONLY_KINDS, PROTOTYPE)

#define CALL(Kind) declare_##Kind();
#define DECLARE_KINDS(name, calls, kinds)                                                          \
    static void declare_##name(void) {                                                             \
        kinds                                                                                      \
    }
FEATURES(DECLARE_KINDS, CALL)

void feature_3d(void) {
    declare_3d();
    assets_add_models();
    overlaps3d_add_movers();
    renderer_add_3d();
    game_parts.follow_3d = camera3d_follow;
    game_parts.emit_3d = emitters3d_emit;
    game_parts.camera_3d = camera3d_in_use;
    game_parts.view_3d = camera3d_view3d;
}

void feature_rigid_bodies(void) {
    declare_rigid_bodies();
    game_parts.step_bodies = rigid_bodies_step;
}

void feature_menus(void) {
    declare_menus();
    declare_control_of_LtCheckBox();
    declare_control_of_LtChoice();
    declare_control_of_LtKeyBinding();
    declare_control_of_LtSlider();
    declare_control_of_LtTextBox();
    game_parts.update_menus = menus_update;
    game_parts.update_text_boxes = text_boxes_update;
}

void feature_movers(void) {
    declare_movers();
    overlaps_add_movers();
}

void feature_tile_maps(void) {
    declare_tile_maps();
}

void feature_lights(void) {
    declare_lights();
}

void feature_particles(void) {
    declare_particles();
    game_parts.emit = emitters_emit;
}

void feature_clips(void) {
    declare_clips();
}

void feature_timelines(void) {
    declare_timelines();
}

void feature_tweens(void) {
    declare_tweens();
}

void feature_sound_sources(void) {
    declare_sound_sources();
    game_parts.place_sounds = placed_sounds_follow;
}

void feature_pictures(void) {
    assets_add_pictures();
}

void feature_fonts(void) {
    assets_add_fonts();
}

void feature_ogg(void) {
    sound_add_ogg();
}

void feature_shaper(void) {
    shaper_add();
}
