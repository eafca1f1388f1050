#include "runtime/world/input/bindings.h"

#include "runtime/base/log.h"

#include <string.h>

const Action *action_named(const char *name) {
    static const Action unbound = {"", .number = MOST_NUMBERED_ACTIONS};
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

Control control_named_or_warn(const char *name) {
    Control control = control_named(name);
    if (!control) {
        Nearest nearest = {.wanted = name ? name : ""};
        controls_offer(&nearest);
        log_warn_once("there is no key '%s'; %s", nearest.wanted,
                      nearest_hint(&nearest, "use a name such as \"A\", \"Space\" or \"PadA\""));
    }
    return control;
}

static Binding *binding_of(const char *action, int share) {
    return vec_find(world->bindings, each,
                    each->share == share && text_same_name(each->action, action));
}

const Controls *controls_of(const Action *action, int share) {
    const Binding *chosen = binding_of(action->name, share);
    return chosen ? &chosen->controls : &action->controls[share];
}

void bindings_set(const char *action, int share, Controls controls) {
    Binding *old = binding_of(action, share);
    if (old) {
        old->controls = controls;
    } else {
        vec_push(world->bindings, (Binding){text_intern(action), share, controls});
    }
}

Control first_control(const Action *action, int share, bool on_pad) {
    const Controls *bound = controls_of(action, on_pad ? 0 : share);
    for (int i = 0; i < bound->count; i++) {
        if ((bound->items[i] >= CONTROL_PAD) == on_pad) {
            return bound->items[i];
        }
    }
    return CONTROL_NONE;
}

static int place_of(const Controls *controls, Control control) {
    int at = 0;
    while (at < controls->count && controls->items[at] != control) {
        at++;
    }
    return at;
}

static bool has(const Controls *controls, Control control) {
    return place_of(controls, control) < controls->count;
}

// Either may be none. If it has both, they change places.
static void replace(const Action *action, int share, Control old, Control fresh) {
    Controls own = *controls_of(action, share);
    int at = place_of(&own, old), other = place_of(&own, fresh);
    if (other < own.count && at < own.count) {
        own.items[other] = (uint16_t)old;
    }
    if (!fresh) {
        memmove(own.items + at, own.items + at + 1, (size_t)(--own.count - at) * sizeof *own.items);
    } else if (at < MOST_BINDINGS) {
        own.items[at] = (uint16_t)fresh;
        own.count += at == own.count;
    }
    bindings_set(action->name, share, own);
}

static bool is_share(int share) {
    if (share < 0 || share > settings->share_count) {
        log_warn_once("there is no share %d of the keyboard; the project has %d", share,
                      settings->share_count);
    }
    return share >= 0 && share <= settings->share_count;
}

const char *lt_input_binding(const char *action, LtDevice device, int share) {
    return is_share(share) ? control_name(first_control(action_named(action), share,
                                                        device != LT_DEVICE_KEYBOARD))
                           : NULL;
}

void lt_input_rebind(const char *action, const char *key, int share) {
    const Action *own = action_named(action);
    Control fresh = control_named_or_warn(key);
    share = fresh >= CONTROL_PAD ? 0 : share;
    if (!*own->name || !fresh || !is_share(share) || !world_may_change("lt_input_rebind")) {
        return;
    }
    Control old = first_control(own, share, fresh >= CONTROL_PAD);
    VEC_EACH (settings->actions, other) {
        bool is_for_menus =
            text_same_name(other->name, "accept") || text_same_name(other->name, "cancel");
        // Shares have the one keyboard between them.
        for (int each = share > 0; each <= (share ? settings->share_count : 0); each++) {
            bool were_alike = has(&other->controls[each], fresh) &&
                              has(&own->controls[share], fresh) && each == share;
            if ((other != own || each != share) && !is_for_menus && !were_alike && old != fresh &&
                has(controls_of(other, each), fresh) && !has(controls_of(own, share), fresh)) {
                if (!old && controls_of(other, each)->count == 1) {
                    return;
                }
                replace(other, each, fresh,
                        has(controls_of(other, each), old) ? CONTROL_NONE : old);
            }
        }
    }
    replace(own, share, old, fresh);
}

void lt_input_reset_bindings(void) {
    if (world_may_change("lt_input_reset_bindings")) {
        vec_free(world->bindings);
    }
}

const char *lt_input_action(int index) {
    return index >= 0 && (uint32_t)index < settings->actions.count
               ? settings->actions.items[index].name
               : NULL;
}

int lt_input_share_count(void) {
    return settings->share_count;
}
