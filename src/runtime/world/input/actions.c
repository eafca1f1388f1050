// Reading the step's input.
#include "runtime/world/input/actions.h"

#include "runtime/base/log.h"
#include "runtime/world/input/bindings.h"
#include "runtime/world/outputs.h"

enum { EVERYONE = -1 };

typedef struct {
    bool is_down, is_typed;
    float strength;
} ActionState;

static void add_player(ActionState *state, const InputFrame *frame, int player,
                       const Action *action) {
    const PlayerInput *own = &frame->players[player];
    bool is_forced = !player && frame->actions & action_bit(action);
    float strength = (own->down & action_bit(action)) != 0;
    for (int i = 0; i < MOST_ANALOG_ACTIONS && own->analog[i].action; i++) {
        if (own->analog[i].action == action->number + 1) {
            strength = (float)own->analog[i].strength / UINT8_MAX;
        }
    }
    state->is_down |= is_forced || own->down & action_bit(action);
    state->strength = is_forced ? 1 : fmaxf(state->strength, strength);
}

static void add_controls(ActionState *state, const InputFrame *frame, const Controls *bound) {
    for (int i = 0; i < bound->count; i++) {
        Control control = bound->items[i];
        bool is_down = frame_has(frame, control);
        state->is_down |= is_down;
        state->is_typed |= is_down && (control_us_letter(control) || control == CONTROL_SPACE);
        state->strength = fmaxf(state->strength, control >= CONTROL_ANALOG
                                                     ? frame->analog[control - CONTROL_ANALOG]
                                                     : (float)is_down);
    }
}

static ActionState state_of(const InputFrame *frame, int player, const char *name) {
    const Action *action = action_named(name);
    ActionState state = {0};
    for (int each = 0; each < LT_MAX_PLAYERS; each++) {
        if (player == EVERYONE || player == each) {
            add_player(&state, frame, each, action);
        }
    }
    for (int share = 0; player == EVERYONE && share <= settings->share_count; share++) {
        add_controls(&state, frame, controls_of(action, share));
    }
    if (player != EVERYONE && *action->name && !action_bit(action)) {
        log_warn_once("only the first %d actions are known for each player; move '%s' up in "
                      "lathe.toml",
                      MOST_NUMBERED_ACTIONS, action->name);
    }
    return state;
}

// A number that is no player's, such as -1 for a computer's figure, has no input.
static int one(int player) {
    return player < 0 ? LT_MAX_PLAYERS : player;
}

static bool has_become(int player, const char *action, bool down) {
    return state_of(&world->input, player, action).is_down == down &&
           state_of(&world->last_input, player, action).is_down != down;
}

static float axis_of(int player, const char *negative, const char *positive) {
    return state_of(&world->input, player, positive).strength -
           state_of(&world->input, player, negative).strength;
}

static LtVec2 no_longer_than_one(float x, float y) {
    return x * x + y * y > 1 ? lt_vec2_normalize(lt_vec2(x, y)) : lt_vec2(x, y);
}

bool action_is_typed(const char *action) {
    return outputs.reads_text && state_of(&world->input, EVERYONE, action).is_typed;
}

bool lt_input_down(const char *action) {
    return state_of(&world->input, EVERYONE, action).is_down;
}

bool lt_input_pressed(const char *action) {
    return has_become(EVERYONE, action, true);
}

bool lt_input_released(const char *action) {
    return has_become(EVERYONE, action, false);
}

float lt_input_axis(const char *negative, const char *positive) {
    return axis_of(EVERYONE, negative, positive);
}

LtVec2 lt_input_vector(const char *left, const char *right, const char *up, const char *down) {
    return no_longer_than_one(lt_input_axis(left, right), lt_input_axis(up, down));
}

bool lt_input_down_for(int player, const char *action) {
    return state_of(&world->input, one(player), action).is_down;
}

bool lt_input_pressed_for(int player, const char *action) {
    return has_become(one(player), action, true);
}

bool lt_input_released_for(int player, const char *action) {
    return has_become(one(player), action, false);
}

float lt_input_axis_for(int player, const char *negative, const char *positive) {
    return axis_of(one(player), negative, positive);
}

LtVec2 lt_input_vector_for(int player, const char *left, const char *right, const char *up,
                           const char *down) {
    return no_longer_than_one(lt_input_axis_for(player, left, right),
                              lt_input_axis_for(player, up, down));
}

bool lt_key_down(const char *key) {
    return frame_has(&world->input, control_named_or_warn(key));
}

bool lt_key_pressed(const char *key) {
    return lt_key_down(key) && !frame_has(&world->last_input, control_named(key));
}

bool lt_key_released(const char *key) {
    return !lt_key_down(key) && frame_has(&world->last_input, control_named(key));
}

const char *lt_key_capture(void) {
    outputs.captures_key = !world->input.captured;
    return control_name(world->input.captured);
}

// What goes into a text box is that box's alone.
const char *lt_input_text(void) {
    outputs.reads_text = true;
    const char *at = world->input.text;
    while ((uint8_t)*at >= ' ') {
        at++;
    }
    return lt_ref_get(world->editing) || *at ? "" : world->input.text;
}
