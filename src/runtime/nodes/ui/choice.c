#include "runtime/base/vec.h"
#include "runtime/nodes/ui/button.h"
#include "runtime/types/optional_kind.h"

static int option_count(const LtChoice *self) {
    int count = self->options.count;
    return count < 0 || count > (int)COUNT_OF(self->options.items) ? 0 : count;
}

static const char *option_at(const LtChoice *self, int at) {
    const char *text = at >= 0 && at < option_count(self) ? self->options.items[at] : NULL;
    return !text ? "" : self->button.widget.untranslated ? text : lt_translate(text);
}

static float choice_width(const LtButton *button, const LtStyle *style) {
    const LtChoice *self = (const LtChoice *)button;
    float widest = 0;
    for (int i = 0; i < option_count(self); i++) {
        widest = fmaxf(widest, lt_text_size_with(style_text(style), option_at(self, i)).x);
    }
    return ceilf(widest + 2 * style->text_size);
}

static float choice_value(const LtButton *self) {
    return (float)((const LtChoice *)self)->selected;
}

static void choice_nudge(LtButton *button, int way) {
    LtChoice *self = (LtChoice *)button;
    int count = option_count(self);
    if (count > 1) {
        self->selected = (self->selected % count + count + way) % count;
        button_press(button);
    }
}

static void choice_accept(LtButton *self, float across) {
    choice_nudge(self, across > -0.1f && across < 0.35f ? -1 : 1);
}

static void choice_draw(const LtButton *button, const LtStyle *style, LtRect area, LtColor ink) {
    const LtChoice *self = (const LtChoice *)button;
    button_draw_text(option_at(self, self->selected), style, area, ink, LT_ALIGN_CENTER);
    float size = style->text_size * 0.3f, y = area.y + area.height / 2;
    for (int way = -1; way <= 1; way += 2) {
        float tip = way < 0 ? area.x : area.x + area.width, base = tip - (float)way * 1.3f * size;
        lt_draw_polygon((LtVec2[]){{tip, y}, {base, y - size}, {base, y + size}}, 3, ink);
    }
}

static void choice_validate(const LtChoice *self) {
    if (self->options.count && self->selected >= self->options.count) {
        lt_validate_warning(lt_node(self), "selected",
                            "the last option is %d; count from 0, and put ';' between options",
                            self->options.count - 1);
    }
}

BUTTON_CONTROL(LtChoice, choice_width, choice_draw, choice_value, choice_nudge, choice_accept,
               .ticks = true)

LT_NODE_TYPE(LtChoice, LtButton,
    .list = "choices",
    .help = "A button that goes round several texts.",
    .exports = {
        LT_LIST_FIELD(LtChoice, options, .translated = true),
        LT_FIELD(LtChoice, selected, .min = 0, .help = "From 0."),
    },
    .validate = choice_validate);
