// The parts of the engine that a game may go without. Nothing but a feature's own function leads to
// its code, so the linker drops all those that are not called. An export writes those calls, and
// every other program makes them all.
#pragma once

// Each has its name; a regular expression for the functions of the API that need it, though they
// name no kind; and its kinds. A kind's bases, and the kinds that it spawns, are of its own feature
// or of none.
// clang-format off
#define FEATURES(FEATURE, KIND)                                                                    \
    FEATURE(3d, "_3d|mesh|billboard|model|screen_ray|world_to_screen|debug_(box|sphere|label)",    \
            KIND(LtMesh) KIND(LtMorph) KIND(LtBillboard) KIND(LtCamera3D) KIND(LtEmitter3D)        \
            KIND(LtDirectionalLight) KIND(LtPointLight) KIND(LtSpotLight) KIND(LtAtmosphere)       \
            KIND(LtCharacterMover3D))                                                              \
    FEATURE(rigid_bodies, "^lt_joint_",                                                            \
            KIND(LtRigidBody) KIND(LtJoint) KIND(LtPinJoint) KIND(LtWeldJoint) KIND(LtSliderJoint) \
            KIND(LtWheelJoint) KIND(LtSpringJoint) KIND(LtRopeJoint) KIND(LtDragJoint))            \
    FEATURE(menus, "^lt_(menu|widget)_",                                                           \
            KIND(LtWidget) KIND(LtPanel) KIND(LtText) KIND(LtButton) KIND(LtSlider)                \
            KIND(LtCheckBox) KIND(LtChoice) KIND(LtTextBox) KIND(LtKeyBinding) KIND(LtPicture)     \
            KIND(LtBar) KIND(LtScrollBox) KIND(LtMenu) KIND(LtOptionsMenu)                         \
            KIND(LtOnScreenKeyboard))                                                              \
    FEATURE(movers, "^lt_move_and_slide$", KIND(LtCharacterMover))                                 \
    FEATURE(tile_maps, "^lt_tile_", KIND(LtTileMap) KIND(LtTileLayer) KIND(LtTileObject))          \
    FEATURE(lights, "", KIND(LtLight) KIND(LtAmbientLight))                                        \
    FEATURE(particles, "", KIND(LtEmitter))                                                        \
    FEATURE(clips, "", KIND(LtAnimatedSprite) KIND(LtClip))                                        \
    FEATURE(timelines, "", KIND(LtTimeline) KIND(LtTrack) KIND(LtKey))                             \
    FEATURE(tweens, "^lt_tween_", KIND(LtTweens))                                                  \
    FEATURE(sound_sources, "^lt_(sound|stream)_start_with$", KIND(LtSoundSource))
// clang-format on

#define DECLARE_FEATURE(name, ...) void feature_##name(void);
FEATURES(DECLARE_FEATURE, )
#undef DECLARE_FEATURE

// These follow from what a game's files hold, and from the text that it can draw.
void feature_pictures(void);
void feature_fonts(void);
void feature_ogg(void);
void feature_shaper(void);
