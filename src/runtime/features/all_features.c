// This file is left out of exported games.
#include "runtime/features/features.h"

#include "runtime/assets/font.h"
#include "runtime/game/overlay.h"

// The build makes these from DejaVu Sans Mono.
extern const unsigned char built_in_font[];
extern const size_t built_in_font_size;

#define ADD(name, ...) feature_##name();

__attribute__((constructor)) static void add_all_features(void) {
    FEATURES(ADD, )
    feature_pictures();
    feature_fonts();
    feature_ogg();
    feature_shaper();
    overlay_add_tools();
    font_set_built_in((FontBytes){built_in_font, built_in_font_size});
}
