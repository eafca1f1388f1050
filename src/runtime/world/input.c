#include "runtime/world/input.h"

#include "runtime/base/log.h"
#include "runtime/world/settings.h"
#include "runtime/world/world.h"

#include <string.h>

enum { MOST_WAITING_PRESSES = 4 };

static bool was_text_read;

static bool is_down(const InputFrame *frame, Control control) {
    return frame->down[control / 8] >> control % 8 & 1;
}

bool input_frames_equal(const InputFrame *a, const InputFrame *b) {
    size_t rest = offsetof(InputFrame, text) - offsetof(InputFrame, analog); // All floats.
    return a->actions == b->actions && memcmp(a->down, b->down, sizeof a->down) == 0 &&
           memcmp((const char *)a + offsetof(InputFrame, analog),
                  (const char *)b + offsetof(InputFrame, analog), rest) == 0 &&
           strcmp(a->text, b->text) == 0;
}

void input_buffer_set(InputBuffer *buffer, Control control, bool down) {
    if (down && !buffer->held[control] && buffer->presses[control] < MOST_WAITING_PRESSES) {
        buffer->presses[control]++;
    }
    buffer->held[control] = down;
}

void input_buffer_type(InputBuffer *buffer, const char *text) {
    size_t used = strlen(buffer->typed), size = strlen(text) + 1;
    if (used + size <= sizeof buffer->typed) {
        memcpy(buffer->typed + used, text, size);
    }
}

// As many whole characters as fit.
static void take_text(InputBuffer *buffer, InputFrame *frame) {
    const char *end = buffer->typed;
    for (const char *next = end; *next; end = next) {
        text_next_char(&next);
        if (next - buffer->typed >= INPUT_TEXT_SIZE) {
            break;
        }
    }
    memset(frame->text, 0, sizeof frame->text);
    memcpy(frame->text, buffer->typed, (size_t)(end - buffer->typed));
    memmove(buffer->typed, end, strlen(end) + 1);
}

InputFrame input_buffer_take(InputBuffer *buffer) {
    InputFrame frame = buffer->frame;
    memset(frame.down, 0, sizeof frame.down);
    for (Control control = 1; control < CONTROL_COUNT; control++) {
        bool down = buffer->held[control];
        if (buffer->presses[control]) {
            // A press shows only against a step in which the control was up.
            down = !is_down(&buffer->frame, control);
            buffer->presses[control] -= down;
        }
        frame.down[control / 8] |= down << control % 8;
    }
    take_text(buffer, &frame);
    buffer->frame = frame;
    buffer->frame.wheel = (LtVec2){0};
    return frame;
}

void input_buffer_skip(InputBuffer *buffer) {
    memset(buffer->presses, 0, sizeof buffer->presses);
    buffer->typed[0] = '\0';
    buffer->frame.wheel = (LtVec2){0};
}

static const Action *action_named(const char *name) {
    static const Action unbound;
    const Action *action = settings_action(settings, name ? name : "");
    if (action) {
        return action;
    }
    Nearest nearest = {.wanted = name ? name : ""};
    VEC_EACH (settings->actions, each) {
        nearest_offer(&nearest, each->name);
    }
    log_warn_once("there is no input action '%s'; %s", nearest.wanted,
                  nearest_hint(&nearest, "add it under [input] in lathe.toml"));
    return &unbound;
}

static bool is_forced(const InputFrame *frame, const Action *action) {
    uintptr_t number = ((uintptr_t)action - (uintptr_t)settings->actions.items) / sizeof *action;
    return number < MOST_FORCED_ACTIONS && frame->actions >> number & 1;
}

static bool action_down(const InputFrame *frame, const char *name) {
    const Action *action = action_named(name);
    for (int i = 0; i < action->count; i++) {
        if (is_down(frame, action->controls[i])) {
            return true;
        }
    }
    return is_forced(frame, action);
}

static float action_strength(const char *name) {
    const Action *action = action_named(name);
    float strength = is_forced(&world->input, action);
    for (int i = 0; i < action->count; i++) {
        Control control = action->controls[i];
        strength = fmaxf(strength, control >= CONTROL_ANALOG
                                       ? world->input.analog[control - CONTROL_ANALOG]
                                       : (float)is_down(&world->input, control));
    }
    return strength;
}

bool lt_input_down(const char *action) {
    return action_down(&world->input, action);
}

bool lt_input_pressed(const char *action) {
    return action_down(&world->input, action) && !action_down(&world->last_input, action);
}

bool lt_input_released(const char *action) {
    return !action_down(&world->input, action) && action_down(&world->last_input, action);
}

float lt_input_axis(const char *negative, const char *positive) {
    return action_strength(positive) - action_strength(negative);
}

static bool key_down(const InputFrame *frame, const char *name) {
    Control control = control_named(name);
    if (!control) {
        Nearest nearest = {.wanted = name ? name : ""};
        controls_offer(&nearest);
        log_warn_once("there is no key '%s'; %s", nearest.wanted,
                      nearest_hint(&nearest, "use a name such as \"A\", \"Space\" or \"PadA\""));
    }
    return is_down(frame, control);
}

bool lt_key_down(const char *key) {
    return key_down(&world->input, key);
}

bool lt_key_pressed(const char *key) {
    return key_down(&world->input, key) && !key_down(&world->last_input, key);
}

bool lt_key_released(const char *key) {
    return !key_down(&world->input, key) && key_down(&world->last_input, key);
}

bool input_text_was_read(void) {
    bool was_read = was_text_read;
    was_text_read = false;
    return was_read;
}

const char *lt_input_text(void) {
    was_text_read = true;
    return world->input.text;
}

LtVec2 lt_pointer(void) {
    return world->input.pointer;
}

LtVec2 lt_pointer_world(void) {
    return point_to_vec2(views_to_world(&world->views, lt_pointer()));
}

LtVec2 lt_screen_size(void) {
    LtVec2 size = world ? world->input.screen : (LtVec2){0};
    bool is_given =
        size.x >= 1 && size.x <= LARGEST_SCREEN && size.y >= 1 && size.y <= LARGEST_SCREEN;
    return is_given ? size : settings->logical_size;
}

LtVec2 lt_wheel(void) {
    return world->input.wheel;
}
