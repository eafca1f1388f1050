#include "runtime/world/input/players.h"

#include "runtime/world/input/bindings.h"
#include "runtime/world/input/pads.h"
#include "runtime/world/outputs.h"

// The actions of one source, or of all that a player has.
typedef struct {
    uint64_t down;
    uint8_t strengths[MOST_NUMBERED_ACTIONS];
} Reading;

static int source_count(void) {
    return SOURCE_SHARE + (settings->share_count ? settings->share_count : 1);
}

static void read_control(Reading *reading, int number, bool is_down, float strength) {
    uint8_t level = (uint8_t)(strength * UINT8_MAX);
    reading->down |= (uint64_t)is_down << number;
    reading->strengths[number] =
        level > reading->strengths[number] ? level : reading->strengths[number];
}

static void read_source(Reading *reading, const InputBuffer *buffer, const InputFrame *frame,
                        int source) {
    const Pad *pad = source < SOURCE_SHARE ? buffer->pads + (source - SOURCE_PAD) : NULL;
    int share = pad || !settings->share_count ? 0 : source - SOURCE_SHARE + 1;
    VEC_EACH (settings->actions, action) {
        const Controls *bound = controls_of(action, share);
        for (int i = 0; i < bound->count && action->number < MOST_NUMBERED_ACTIONS; i++) {
            Control control = bound->items[i];
            bool is_muted = buffer->controls[control].is_muted; // NOLINT(clang-analyzer-core.*)
            if ((control >= CONTROL_PAD) == (pad != NULL) && !is_muted) {
                bool is_down =
                    pad ? pad->controls[control - CONTROL_PAD].is_down : frame_has(frame, control);
                read_control(reading, action->number, is_down,
                             pad && control >= CONTROL_ANALOG ? pad_analog(pad, control) : is_down);
            }
        }
    }
}

int player_of(const InputBuffer *buffer, int source) {
    for (int player = 0; world->players.are_chosen && player < LT_MAX_PLAYERS; player++) {
        if (world->players.sources[player] == source) {
            return player;
        }
    }
    if (world->players.are_chosen || source >= SOURCE_SHARE) {
        return world->players.are_chosen ? -1 : source - SOURCE_SHARE;
    }
    int player = 0; // Controls on a touch screen are the first player's, and are not counted.
    const Pad *own = &buffer->pads[source - SOURCE_PAD];
    for (const Pad *pad = buffer->pads; pad < own && own->device != DEVICE_TOUCH; pad++) {
        player += pad->device != DEVICE_TOUCH;
    }
    return player < LT_MAX_PLAYERS ? player : -1;
}

static uint64_t joining_actions(void) {
    const char *name = world->players.joining_action;
    const Action *action = name ? settings_action(settings, name) : NULL;
    return !name ? UINT64_MAX : action ? action_bit(action) : 0;
}

static int free_place(const InputFrame *frame) {
    for (int player = 0; player < world->players.most_to_join; player++) {
        if (!world->players.sources[player] && !frame->players[player].source) {
            return player;
        }
    }
    return -1;
}

static void pack_reading(PlayerInput *into, const Reading *reading) {
    into->down = reading->down;
    for (int number = 0, count = 0; number < MOST_NUMBERED_ACTIONS; number++) {
        uint8_t plain = reading->down >> number & 1 ? UINT8_MAX : 0;
        if (reading->strengths[number] != plain && count < MOST_ANALOG_ACTIONS) {
            into->analog[count].action = (uint8_t)(number + 1);
            into->analog[count++].strength = reading->strengths[number];
        }
    }
}

static void take_source(InputBuffer *buffer, InputFrame *frame, int source, Reading *readings) {
    Pad *pad = source < SOURCE_SHARE ? &buffer->pads[source - SOURCE_PAD] : NULL;
    for (int i = 0; pad && i < PAD_CONTROLS; i++) {
        latch_take(&pad->controls[i]);
    }
    Reading own = {0};
    read_source(&own, buffer, frame, source);
    uint64_t pressed = own.down & ~buffer->were_down[source];
    buffer->were_down[source] = own.down;
    int player = player_of(buffer, source);
    player = player < 0 && pressed & joining_actions() ? free_place(frame) : player;
    if (player < 0) {
        return;
    }
    read_source(&readings[player], buffer, frame, source);
    PlayerInput *part = &frame->players[player];
    bool has_no_keys = world->players.are_chosen || (player && player >= settings->share_count);
    if (pressed || has_no_keys) {
        buffer->devices[player] = (uint8_t)(pad ? pad->device : DEVICE_KEYBOARD);
    }
    part->device = buffer->devices[player];
    part->source = world->players.are_chosen ? (uint8_t)source : 0;
    part->is_unplugged |= pad && !pad->is_plugged_in && part->device != DEVICE_KEYBOARD;
}

void players_take(InputBuffer *buffer, InputFrame *frame) {
    Reading readings[LT_MAX_PLAYERS] = {0};
    for (int source = SOURCE_PAD; source < source_count(); source++) {
        if (source >= SOURCE_SHARE || buffer->pads[source - SOURCE_PAD].device) {
            take_source(buffer, frame, source, readings);
        }
    }
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        int source = world->players.sources[player];
        pack_reading(&frame->players[player], &readings[player]);
        // After a restore, its pad may be one that this run has not met.
        frame->players[player].is_unplugged |=
            source && source < SOURCE_SHARE && !frame->players[player].source;
    }
}

static uint64_t down_in(const InputFrame *frame, int player) {
    return frame->players[player].down | (player ? 0 : frame->actions);
}

void players_begin_step(void) {
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        const PlayerInput *now = &world->input.players[player];
        PlayerInput *before = &world->last_input.players[player];
        uint64_t down = down_in(&world->input, player);
        if (player < world->players.most_to_join && !world->players.sources[player] &&
            (now->source || down & ~down_in(&world->last_input, player) & joining_actions())) {
            world->players.sources[player] = now->source ? now->source : SOURCE_ELSEWHERE;
            before->down = down;
            lt_event_publish(LtPlayerJoined, player);
        } else if (!now->is_unplugged != !before->is_unplugged && lt_input_has_player(player)) {
            lt_event_publish(LtPadChanged, player, now->is_unplugged != 0);
        }
    }
}

static bool is_player(int player) {
    return player >= 0 && player < LT_MAX_PLAYERS;
}

void lt_input_allow_joining(int most, const char *action) {
    if (world_may_change("lt_input_allow_joining")) {
        world->players.are_chosen = true;
        world->players.most_to_join = most < 0 ? 0 : most < LT_MAX_PLAYERS ? most : LT_MAX_PLAYERS;
        world->players.joining_action = action ? action_named(action)->name : NULL;
    }
}

bool lt_input_has_player(int player) {
    return is_player(player) &&
           (world->players.are_chosen ? world->players.sources[player] != 0
                                      : !player || player < settings->share_count ||
                                            world->input.players[player].device != DEVICE_KEYBOARD);
}

void lt_input_remove_player(int player) {
    if (is_player(player) && world_may_change("lt_input_remove_player")) {
        world->players.sources[player] = 0;
    }
}

bool lt_input_is_unplugged(int player) {
    return lt_input_has_player(player) && world->input.players[player].is_unplugged;
}

void lt_input_rumble(int player, float strength, float seconds) {
    for (int each = 0; each < LT_MAX_PLAYERS; each++) {
        if ((each == player || player == -1) && world_may_change("lt_input_rumble")) {
            outputs.rumbles[each] = (Rumble){true, strength > 0 ? fminf(strength, 1) : 0,
                                             seconds > 0 ? fminf(seconds, 60) : 0};
        }
    }
}
