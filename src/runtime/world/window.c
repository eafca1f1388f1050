#include "runtime/world/window.h"

#include "runtime/assets/assets.h"
#include "runtime/world/outputs.h"
#include "runtime/world/world.h"

bool window_begin_step(void) {
    unsigned now = world->input.window, changed = now ^ world->last_input.window;
    bool was_toggled = changed & WINDOW_FULL_SCREEN && !(now & WINDOW_IN_PAGE) &&
                       world->window.full_screen == !(now & WINDOW_FULL_SCREEN);
    if (changed & (WINDOW_FULL_SCREEN | WINDOW_IN_PAGE)) { // A page never starts in full screen.
        world->window.full_screen = now & WINDOW_FULL_SCREEN;
    }
    if (changed & WINDOW_UNFOCUSED) {
        lt_event_publish(LtFocusChanged, lt_window_has_focus());
    }
    if (now & WINDOW_CLOSING) {
        lt_event_publish(LtQuitRequested, lt_window_is_own());
    }
    if (world->input.clipboard) {
        lt_event_publish(LtClipboardRead, world->input.clipboard);
    }
    return was_toggled;
}

void lt_window_set_full_screen(bool full_screen) {
    if (world_may_change("lt_window_set_full_screen")) {
        world->window.full_screen = full_screen;
    }
}

bool lt_window_full_screen(void) {
    return world->window.full_screen;
}

void lt_window_set_size(LtVec2 size) {
    if (world_may_change("lt_window_set_size")) {
        world->window.size = size.x > 0 && size.y > 0
                                 ? lt_vec2(roundf(lt_clamp(size.x, 16, LARGEST_SCREEN)),
                                           roundf(lt_clamp(size.y, 16, LARGEST_SCREEN)))
                                 : (LtVec2){0};
    }
}

LtVec2 lt_window_size(void) {
    return world->window.size.x > 0 ? world->window.size : settings->window;
}

void lt_window_set_vsync(bool vsync) {
    if (world_may_change("lt_window_set_vsync")) {
        world->window.no_vsync = !vsync;
    }
}

bool lt_window_vsync(void) {
    return !world->window.no_vsync;
}

bool lt_window_is_own(void) {
    return !(world->input.window & WINDOW_IN_PAGE);
}

bool lt_window_has_focus(void) {
    return !(world->input.window & WINDOW_UNFOCUSED);
}

void lt_window_set_title(const char *title) {
    if (world_may_change("lt_window_set_title")) {
        world->window.title = title ? text_intern(title) : NULL;
    }
}

static const char *picture_named(const char *path) {
    return asset_image(path) ? text_intern(path) : NULL;
}

void lt_window_set_icon(const char *picture) {
    if (world_may_change("lt_window_set_icon")) {
        world->window.icon = picture_named(picture);
    }
}

void lt_pointer_set_mode(LtPointerMode mode) {
    if (world_may_change("lt_pointer_set_mode")) {
        world->window.pointer = (unsigned)mode <= LT_POINTER_CAPTURED ? mode : LT_POINTER_SHOWN;
    }
}

void lt_pointer_set_cursor(const char *picture, LtVec2 hotspot) {
    if (world_may_change("lt_pointer_set_cursor")) {
        world->window.cursor = picture_named(picture);
        world->window.hotspot = lt_vec2(hotspot.x > 0 ? fminf(hotspot.x, IMAGE_MAX_SIDE) : 0,
                                        hotspot.y > 0 ? fminf(hotspot.y, IMAGE_MAX_SIDE) : 0);
    }
}

void lt_quit_delay(void) {
    outputs.delays_quit = true;
}

void lt_clipboard_set(const char *text) {
    if (world_may_change("lt_clipboard_set")) {
        outputs.copied = text_intern(text ? text : "");
    }
}

void lt_clipboard_request(void) {
    outputs.wants_clipboard |= world_may_change("lt_clipboard_request");
}

void lt_report_bug(void) {
    outputs.wants_report = true;
}
