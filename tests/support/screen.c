#include "support/screen.h"

#include "support/play.h"

#include "runtime/platform/platform.h"

int shot_draw_calls;
static Platform *platform;
static Renderer *renderer;
static Frame frame;

int screen_open(void **state G_GNUC_UNUSED) {
    play_use_display();
    play_nodes("%s", "");
    platform = platform_open(false);
    renderer = platform ? renderer_create() : NULL;
    return renderer ? 0 : -1;
}

int screen_close(void **state G_GNUC_UNUSED) {
    frame_free(&frame);
    renderer_free(renderer);
    platform_close(platform);
    return 0;
}

Picture shoot_with(FrameStyle style) {
    Layout layout = platform_layout(platform);
    const char *path = format("%s/shot.png", play_project());
    style.scale = layout.scale;
    game_draw(&frame, &style);
    shot_draw_calls = renderer_draw(renderer, &frame, layout);
    assert_true(renderer_save_picture(layout, path));
    return picture_read(path);
}

Picture shoot(void) {
    return shoot_with((FrameStyle){.blend = 1});
}
