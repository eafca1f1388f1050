#include "runtime/nodes/ui/button.h"

#include "runtime/types/optional_kind.h"
#include "runtime/world/world.h"

#include <string.h>

static VEC(const ButtonControl *) controls;

void button_declare_control(const ButtonControl *control) {
    vec_push(controls, control);
}

const ButtonControl *button_control(const LtButton *button) {
    static const ButtonControl none;
    const char *kind = type_built_in_base(part_type(&slot_of(lt_node(button))->kind))->c_name;
    const ButtonControl **found = vec_find(controls, each, strcmp((*each)->kind, kind) == 0);
    return found ? *found : &none;
}

static const char *label_of(const LtButton *button) {
    return shown_text(button->text, sizeof button->text, button->widget.untranslated, false);
}

LtVec2 button_content_size(const LtButton *button, const LtStyle *style) {
    const ButtonControl *control = button_control(button);
    LtVec2 size = lt_text_size_with(style_text(style), label_of(button));
    if (control->kind) {
        size.x += control->width(button, style) + (button->text[0] ? style->text_size : 0);
    }
    size.x += style->cursor ? 2 * lt_image_size(style->cursor).x : 0;
    return size;
}

// What is left beside its text and its control, at each side.
static float margin_of(const LtButton *button, const LtStyle *style) {
    return widget_spacing(&button->widget, style).padding.x +
           (style->cursor ? lt_image_size(style->cursor).x : 0);
}

// With no label, it has all of the room.
LtRect button_control_area(const LtButton *button, const LtStyle *style) {
    const ButtonControl *control = button_control(button);
    LtRect area = widget_area(&button->widget);
    float margin = margin_of(button, style);
    float width = control->kind && button->text[0] ? roundf(control->width(button, style))
                                                   : area.width - 2 * margin;
    return (LtRect){area.x + area.width - margin - width, area.y, fmaxf(width, 1), area.height};
}

void button_play(const char *sound) {
    if (sound) {
        lt_sound_start(sound, .group = "menu");
    }
}

void button_press(LtButton *button) {
    const ButtonControl *control = button_control(button);
    const char *name = lt_node_name(&button->widget.node);
    LtPressed event = {lt_node_ref(&button->widget.node),
                       .value = control->value ? control->value(button) : 0};
    memcpy(event.name, name, text_fit(name, sizeof event.name - 1));
    lt_event_publish_named("LtPressed", &event, sizeof event);
    button->pressed_step_ = lt_step();

    LtStyle style = widget_style(&button->widget);
    button_play(control->ticks ? style.move_sound : style.press_sound);
    if (button->back) {
        lt_menu_close(menu_of(&button->widget));
    }
    if (lt_ref_get(button->opens)) {
        lt_ref_get(button->opens)->visible = true;
    }
    if (button->scene && *button->scene) {
        button->fade > 0 ? lt_scene_fade_to(button->scene, .seconds = button->fade)
                         : lt_scene_change(button->scene);
    }
    if (button->action) {
        button->action(button);
    }
}

void button_accept(LtButton *button, float across) {
    const ButtonControl *control = button_control(button);
    control->accept ? control->accept(button, across) : button_press(button);
}

void button_follow_pointer(LtButton *button, bool is_live) {
    const ButtonControl *control = button_control(button);
    is_live = is_live && !button->disabled && widget_is_shown(&button->widget);
    button->hovered = is_live && widget_is_under_pointer(&button->widget);
    bool is_clicked = button->hovered && lt_key_pressed("MouseLeft");
    bool is_let_go = button->hovered && button->held && !lt_key_down("MouseLeft");
    button->held = is_clicked || (is_live && button->held && lt_key_down("MouseLeft"));
    if (!button->held && !is_let_go) {
        return;
    }
    LtStyle style = widget_style(&button->widget);
    LtRect area = button_control_area(button, &style);
    float x = widget_pointer(&button->widget).x;
    if (button->held && control->drag) {
        button->held = control->drag(button, &style, area, x, is_clicked);
    } else if (is_let_go && (!control->drag || lt_input_device() == LT_DEVICE_TOUCH)) {
        button_accept(button, (x - area.x) / area.width);
    }
}

static void button_update(LtButton *self, float dt) {
    (void)dt;
    if (!menu_of(&self->widget)) {
        button_follow_pointer(self, !lt_menu_top());
    }
}

static LtColor mix(LtColor from, LtColor to, float share) {
    return (LtColor){lt_lerp(from.r, to.r, share), lt_lerp(from.g, to.g, share),
                     lt_lerp(from.b, to.b, share), from.a};
}

// Gives the left of the text.
static float draw_line(const char *text, LtTextDraw draw, LtRect area, LtAlign align) {
    LtVec2 size = lt_text_size_with(draw, text);
    draw.position = lt_vec2(area.x + floorf((area.width - size.x) * (float)align / LT_ALIGN_RIGHT),
                            area.y + floorf((area.height - size.y) / 2));
    lt_draw_text_with(draw, "%s", text);
    return draw.position.x;
}

void button_draw_text(const char *text, const LtStyle *style, LtRect area, LtColor ink,
                      LtAlign align) {
    LtTextDraw draw = style_text(style);
    draw.color = ink;
    draw_line(text, draw, area, align);
}

static void button_draw(const LtButton *self) {
    const ButtonControl *control = button_control(self);
    LtStyle style = widget_style(&self->widget);
    const LtMenu *menu = menu_of(&self->widget);
    bool has_focus = menu ? lt_ref_get(menu->focus) == &self->widget.node : self->hovered;
    bool is_filled = !style.button_texture && style.button_color.a;
    bool is_sunk = self->held && self->hovered && !control->kind;

    LtColor fill = has_focus ? style.focus_color : style.button_color;
    fill = is_sunk ? mix(fill, LT_BLACK, 0.2f) : self->hovered ? mix(fill, LT_WHITE, 0.15f) : fill;
    LtRect area = widget_area(&self->widget);
    if (is_filled || style.button_texture) {
        widget_draw_box(area, style.button_texture, lt_color_fade(fill, self->disabled ? 0.4f : 1),
                        &style);
    }

    if (has_focus && is_filled) {
        bool is_light = 3 * fill.r + 6 * fill.g + fill.b > 10 * 128;
        style.text_color = is_light ? LT_RGB(0x1c2133) : LT_WHITE;
        style.text_outline = (LtColor){0};
    } else if (has_focus) {
        style.text_color = style.focus_color;
    } else if (self->disabled) {
        style.text_color = lt_color_fade(style.text_color, 0.35f);
        style.text_outline = (LtColor){0};
    }
    LtRect line = {area.x + (control->kind ? margin_of(self, &style) : 0), area.y + is_sunk,
                   area.width, area.height};
    float left = draw_line(label_of(self), style_text(&style), line,
                           control->kind ? LT_ALIGN_LEFT : LT_ALIGN_CENTER);
    if (has_focus && style.cursor) {
        LtVec2 cursor = lt_image_size(style.cursor);
        lt_draw_sprite(.texture = style.cursor,
                       .position = {left - cursor.x - roundf(style.text_size * 0.4f),
                                    area.y + floorf((area.height - cursor.y) / 2)});
    }
    if (control->kind) {
        control->draw(self, &style, button_control_area(self, &style), style.text_color);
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
        LT_FIELD(LtButton, text, .translated = true),
        LT_FIELD(LtButton, disabled),
        LT_FIELD(LtButton, back, .help = "It closes its menu, and `cancel` presses it."),
        LT_FIELD(LtButton, opens, .help = "A menu that it shows."),
        LT_FIELD(LtButton, scene, .help = "Where it leads, if anywhere."),
        LT_FIELD(LtButton, fade, .min = 0, .help = "Seconds over which it fades to that scene."),
    },
    .update = button_update,
    .draw = button_draw,
    .validate = button_validate);
