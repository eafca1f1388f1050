#include "runtime/base/text.h"
#include "runtime/nodes/ui/button.h"
#include "runtime/types/optional_kind.h"
#include "runtime/world/settings.h"

#include <string.h>

enum { PATIENCE = 5 };

static const char *caption_of(const LtKeyBinding *self) {
    if (self->waiting > 0) {
        return self->device == LT_DEVICE_KEYBOARD ? lt_translate("Press a key")
                                                  : lt_translate("Press a button");
    }
    const char *key =
        self->action ? lt_input_binding(self->action, self->device, self->share) : NULL;
    return key ? lt_key_label(key) : "-";
}

// It does not grow while it waits, so that the menu stands still.
static float key_binding_width(const LtButton *button, const LtStyle *style) {
    LtKeyBinding other = *(const LtKeyBinding *)button;
    float widest = 0;
    for (int waiting = 0; waiting < 2; waiting++) {
        other.waiting = (float)waiting;
        widest = fmaxf(widest, lt_text_size_with(style_text(style), caption_of(&other)).x);
    }
    return ceilf(widest);
}

static void key_binding_draw(const LtButton *self, const LtStyle *style, LtRect area, LtColor ink) {
    button_draw_text(caption_of((const LtKeyBinding *)self), style, area, ink,
                     self->text[0] ? LT_ALIGN_RIGHT : LT_ALIGN_CENTER);
}

static void key_binding_accept(LtButton *self, float across) {
    (void)across;
    ((LtKeyBinding *)self)->waiting = PATIENCE;
    button_play(widget_style(&self->widget).press_sound);
}

// Escape, or a control of the other device, gives up.
static void key_binding_update(LtKeyBinding *self, float dt) {
    self->waiting = widget_is_shown(&self->button.widget) ? fmaxf(self->waiting - dt, 0) : 0;
    const char *key = self->waiting > 0 ? lt_key_capture() : NULL;
    self->waiting = key ? 0 : self->waiting;
    if (key && self->action && strcmp(key, "Escape") != 0 && lt_input_device() != LT_DEVICE_TOUCH &&
        text_starts_with(key, "Pad") == (self->device != LT_DEVICE_KEYBOARD)) {
        lt_input_rebind(self->action, key, self->share);
        button_press(&self->button);
    }
}

static void key_binding_validate(const LtKeyBinding *self) {
    action_validate(lt_node(self), "action", self->action);
}

BUTTON_CONTROL(LtKeyBinding, key_binding_width, key_binding_draw, .accept = key_binding_accept)

LT_NODE_TYPE(LtKeyBinding, LtButton,
    .list = "key_bindings",
    .help = "Shows an action's key or button, and lets the player choose another.",
    .exports = {
        LT_FIELD(LtKeyBinding, action, .required = true),
        LT_FIELD(LtKeyBinding, device, .choices = {"keyboard", "pad"}),
        LT_FIELD(LtKeyBinding, share, .min = 0, .max = LT_MAX_PLAYERS, .help = "Of the keyboard, from 1."),
    },
    .update = key_binding_update,
    .validate = key_binding_validate);
