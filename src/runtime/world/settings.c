#include "runtime/world/settings.h"

static const struct {
    const char *name, *controls[5];
} default_actions[] = {
    {"left", {"Left", "A", "PadLeft", "PadStickLeft"}},
    {"right", {"Right", "D", "PadRight", "PadStickRight"}},
    {"up", {"Up", "W", "PadUp", "PadStickUp"}},
    {"down", {"Down", "S", "PadDown", "PadStickDown"}},
    {"jump", {"Space", "PadA"}},
    {"run", {"LeftShift", "RightShift", "PadX"}},
    {"accept", {"Enter", "Space", "PadA"}},
    {"cancel", {"Escape", "PadB"}},
};

static Settings current;
const Settings *const settings = &current;

void settings_use(Settings given) {
    static const char *numbered[MOST_NUMBERED_ACTIONS];
    static int count;
    count = given.actions.count ? count : 0;
    VEC_EACH (given.actions, action) {
        action->number = 0;
        while (action->number < count && !text_same_name(numbered[action->number], action->name)) {
            action->number++;
        }
        if (action->number == count && count < MOST_NUMBERED_ACTIONS) {
            numbered[count++] = action->name;
        }
    }
    current = given;
}

Settings settings_default(void) {
    Settings made = {.name = "Lathe",
                     .window = {1280, 720},
                     .logical_size = {1280, 720},
                     .background = LT_BLACK,
                     .antialias = true,
                     .hook_timeout = 3,
                     .gravity = {0, 980}};
    for (size_t i = 0; i < COUNT_OF(default_actions); i++) {
        Action action = {.name = default_actions[i].name};
        for (const char *const *name = default_actions[i].controls; *name; name++) {
            action.controls->items[action.controls->count++] = (uint16_t)control_named(*name);
        }
        vec_push(made.actions, action);
    }
    return made;
}

void settings_free(Settings *unused) {
    vec_free(unused->actions);
    vec_free(unused->languages);
}

Action *settings_action(const Settings *in, const char *name) {
    return vec_find(in->actions, action, text_same_name(action->name, name));
}
