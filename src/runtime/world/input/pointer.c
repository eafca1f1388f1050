// The pointer, the wheel, touches, and the screen that they are on.
#include "runtime/world/world.h"

LtVec2 lt_pointer(void) {
    return world->input.pointer;
}

LtVec2 lt_pointer_world(void) {
    return point_to_vec2(views_to_world(&world->views, lt_pointer()));
}

// All zero is a pointer that was not yet known.
LtVec2 lt_pointer_motion(void) {
    LtVec2 before = world->last_input.pointer;
    return lt_vec2_add(world->input.motion, before.x != 0 || before.y != 0
                                                ? lt_vec2_sub(world->input.pointer, before)
                                                : (LtVec2){0});
}

LtVec2 lt_wheel(void) {
    return world->input.wheel;
}

int lt_touches(LtTouch *out, int capacity) {
    int count = 0;
    for (int i = 0; i < LT_MAX_TOUCHES; i++) {
        Touch now = world->input.touches[i], before = world->last_input.touches[i];
        if (before.id && before.id != now.id && count < capacity) {
            out[count++] = (LtTouch){(int)before.id, before.position, .released = true};
        }
        if (now.id && count < capacity) {
            out[count++] = (LtTouch){(int)now.id, now.position, .pressed = before.id != now.id};
        }
    }
    return count;
}

LtVec2 lt_screen_size(void) {
    LtVec2 size = world ? world->input.screen : (LtVec2){0};
    bool is_given =
        size.x >= 1 && size.x <= LARGEST_SCREEN && size.y >= 1 && size.y <= LARGEST_SCREEN;
    return is_given ? size : settings->logical_size;
}
