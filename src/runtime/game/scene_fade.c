#include "runtime/game/scene_fade.h"

#include "runtime/assets/assets.h"
#include "runtime/base/host.h"
#include "runtime/draw/painter.h"

void lt_scene_prepare(const char *scene) {
    if (scene && host->list_assets) {
        host->list_assets(host->user, scene, lt_asset_prepare);
    }
}

// One that starts while the last is still clearing goes on from as dark as that is.
void lt_scene_fade_to_with(const char *scene, LtSceneFade fade) {
    if (world->fade.scene || !world_may_change("lt_scene_fade_to")) {
        return;
    }
    float half = fade.seconds > 0 ? fminf(fade.seconds, 60) * LT_STEPS_PER_SECOND / 2 : 0;
    uint32_t steps = 2 * (uint32_t)fmaxf(roundf(half), 1), before = world->fade.steps;
    world->fade.done =
        before ? (uint32_t)((uint64_t)(before - world->fade.done) * steps / before) : 0;
    world->fade.steps = steps;
    world->fade.scene = text_intern(scene ? scene : "");
    world->fade.color = fade.color;
    lt_scene_prepare(scene);
}

// The screen has been covered for a whole step by the time that the scene changes.
void scene_fade_advance(void) {
    if (world->fade.scene && world->fade.done >= world->fade.steps / 2) {
        lt_scene_change(world->fade.scene);
        world->fade.scene = NULL;
    } else if (world->fade.steps && ++world->fade.done >= world->fade.steps) {
        world->fade.steps = world->fade.done = 0;
        world->fade.color = (LtColor){0};
    }
}

void scene_fade_draw(double blend) {
    if (world->fade.steps) {
        float half = (float)world->fade.steps / 2;
        bool is_turning = !world->fade.scene && (float)world->fade.done == half;
        float share =
            1 - fabsf((float)world->fade.done - (is_turning ? 0 : 1 - (float)blend) - half) / half;
        lt_draw_rect(
            (LtRect){-1, -1, painter.size.x + 2, painter.size.y + 2},
            lt_color_fade(world->fade.color, lt_ease(LT_EASE_IN_OUT, lt_clamp(share, 0, 1))));
    }
}
