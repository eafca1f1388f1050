// Button and Slider.
#include "runtime/nodes/ui/widget.h"

#include "runtime/base/text.h"

#include <string.h>

enum { TRACK_EMS = 5 }; // A slider's length.

static LtSlider *as_slider(const LtButton *button) {
    return lt_node_as(&button->widget.node, LtSlider);
}

static LtVec2 text_size(const LtButton *button, const LtStyle *style) {
    char text[sizeof button->text + 1] = "";
    return lt_text_size_with(style_text(style), memcpy(text, button->text, sizeof button->text));
}

LtVec2 button_content_size(const LtButton *button, const LtStyle *style) {
    LtVec2 size = text_size(button, style);
    size.x += as_slider(button) ? (TRACK_EMS + 1) * style->text_size : 0;
    size.x += style->cursor ? 2 * lt_image_size(style->cursor).x : 0;
    return size;
}

// What is left for a slider's text and track, at each side.
static float margin_of(const LtButton *button, const LtStyle *style) {
    return widget_spacing(&button->widget, style).padding.x +
           (style->cursor ? lt_image_size(style->cursor).x : 0);
}

static LtRect track_of(const LtButton *button, const LtStyle *style) {
    LtRect area = widget_area(&button->widget);
    float width = roundf(TRACK_EMS * style->text_size);
    float height = fmaxf(2, 2 * roundf(style->text_size / 8));
    return (LtRect){area.x + area.width - margin_of(button, style) - width,
                    area.y + floorf((area.height - height) / 2), width, height};
}

void button_play(const char *sound) {
    if (sound) {
        lt_sound_start(sound, .group = "menu");
    }
}

void button_press(LtButton *button) {
    const LtSlider *slider = as_slider(button);
    const char *name = lt_node_name(&button->widget.node);
    LtPressed event = {lt_node_ref(&button->widget.node), .value = slider ? slider->value : 0};
    memcpy(event.name, name, text_fit(name, sizeof event.name - 1));
    lt_event_publish_named("LtPressed", &event, sizeof event);

    LtStyle style = widget_style(&button->widget);
    button_play(slider ? style.move_sound : style.press_sound);
    if (button->back) {
        lt_menu_close(menu_of(button));
    }
    if (button->scene && *button->scene) {
        lt_scene_change(button->scene);
    }
    if (button->action) {
        button->action(button);
    }
}

static float step_of(const LtSlider *slider) {
    return slider->step > 0 ? slider->step : 0.1f;
}

static void slide_to(LtSlider *slider, float value) {
    float step = step_of(slider);
    value = value >= 1 ? 1 : value > 0 ? fminf(roundf(value / step) * step, 1) : 0;
    if (value != slider->value) {
        slider->value = value;
        button_press(&slider->button);
    }
}

void button_nudge(LtSlider *slider, int way) {
    slide_to(slider, slider->value + way * step_of(slider));
}

void button_follow_pointer(LtButton *button, bool is_live) {
    LtVec2 pointer = widget_pointer(&button->widget);
    is_live = is_live && !button->disabled && widget_is_shown(&button->widget);
    button->hovered = is_live && lt_rect_contains(widget_area(&button->widget), pointer);
    bool is_clicked = button->hovered && lt_key_pressed("MouseLeft");
    bool is_let_go = button->hovered && button->held && !lt_key_down("MouseLeft");
    button->held = is_live && button->held && lt_key_down("MouseLeft");
    LtSlider *slider = as_slider(button);
    if (slider) { // A click on its text must not throw the value to zero.
        LtStyle style = widget_style(&button->widget);
        LtRect track = track_of(button, &style);
        button->held |= is_clicked && pointer.x >= track.x - style.text_size / 2;
        if (button->held) {
            slide_to(slider, (pointer.x - track.x) / track.width);
        }
        return;
    }
    button->held |= is_clicked;
    if (is_let_go) {
        button_press(button);
    }
}

static void button_update(LtButton *self, float dt) {
    (void)dt;
    if (!menu_of(self)) {
        button_follow_pointer(self, !lt_menu_top());
    }
}

static LtColor mix(LtColor from, LtColor to, float share) {
    return (LtColor){lt_lerp(from.r, to.r, share), lt_lerp(from.g, to.g, share),
                     lt_lerp(from.b, to.b, share), from.a};
}

static void draw_track(const LtSlider *slider, const LtStyle *style, LtColor ink) {
    LtRect track = track_of(&slider->button, style);
    lt_draw_rect(track, lt_color_fade(ink, 0.3f));
    float side = track.height, value = slider->value > 0 ? fminf(slider->value, 1) : 0;
    track.width = roundf((track.width - side) * value);
    lt_draw_rect(track, ink);
    lt_draw_rect((LtRect){track.x + track.width, track.y - side, side, 3 * side}, ink);
}

static void button_draw(const LtButton *self) {
    LtStyle style = widget_style(&self->widget);
    const LtMenu *menu = menu_of(self);
    bool has_focus = menu ? lt_ref_get(menu->focus) == &self->widget.node : self->hovered;
    bool is_filled = !style.button_texture && style.button_color.a;
    bool is_sunk = self->held && self->hovered && !as_slider(self);

    LtColor fill = has_focus ? style.focus_color : style.button_color;
    fill = is_sunk ? mix(fill, LT_BLACK, 0.2f) : self->hovered ? mix(fill, LT_WHITE, 0.15f) : fill;
    LtRect area = widget_area(&self->widget);
    if (is_filled || style.button_texture) {
        widget_draw_box(area, style.button_texture, lt_color_fade(fill, self->disabled ? 0.4f : 1),
                        &style);
    }

    LtTextDraw draw = style_text(&style);
    if (has_focus && is_filled) {
        bool is_light = 3 * fill.r + 6 * fill.g + fill.b > 10 * 128;
        draw.color = is_light ? LT_RGB(0x1c2133) : LT_WHITE;
        draw.outline = (LtColor){0};
    } else if (has_focus) {
        draw.color = style.focus_color;
    } else if (self->disabled) {
        draw.color = lt_color_fade(draw.color, 0.35f);
        draw.outline = (LtColor){0};
    }
    LtVec2 size = text_size(self, &style);
    float left = as_slider(self) ? margin_of(self, &style) : floorf((area.width - size.x) / 2);
    draw.position = lt_vec2(area.x + left, area.y + floorf((area.height - size.y) / 2) + is_sunk);
    lt_draw_text_with(draw, "%.*s", (int)sizeof self->text, self->text);

    if (has_focus && style.cursor) {
        LtVec2 cursor = lt_image_size(style.cursor);
        lt_draw_sprite(.texture = style.cursor,
                       .position = {draw.position.x - cursor.x - roundf(style.text_size * 0.4f),
                                    area.y + floorf((area.height - cursor.y) / 2)});
    }
    if (as_slider(self)) {
        draw_track(as_slider(self), &style, draw.color);
    }
}

static void button_validate(const LtButton *self) {
    if (self->scene && *self->scene && !lt_scene_exists(self->scene)) {
        lt_validate_warning(&self->widget.node, "scene",
                            "there is no scene '%s' for this button to go to; check its name",
                            self->scene);
    }
}

LT_NODE_TYPE(LtButton, LtWidget,
    .list = "buttons",
    .help = "Publishes LtPressed when it is clicked or accepted.",
    .order = WIDGET_ORDER,
    .exports = {
        LT_FIELD(LtButton, text),
        LT_FIELD(LtButton, disabled),
        LT_FIELD(LtButton, back, .help = "It closes its menu, and `cancel` presses it."),
        LT_FIELD(LtButton, scene, .help = "Where it leads, if anywhere."),
    },
    .update = button_update,
    .draw = button_draw,
    .validate = button_validate);

LT_NODE_TYPE(LtSlider, LtButton,
    .list = "sliders",
    .help = "A button with a value from 0 to 1.",
    .defaults = {.step = 0.1f},
    .exports = {
        LT_FIELD(LtSlider, value, .min = 0, .max = 1),
        LT_FIELD(LtSlider, step, .min = 0, .max = 1),
    });
