#include "runtime/nodes/ui/widget.h"

static void label_draw(const LtLabel *self) {
    lt_draw_text_with(
        LT_OPTIONS(LtTextDraw, .font = self->font, .size = self->size, .align = self->align,
                   .wrap = self->wrap, .outline = self->outline, .markup = self->markup),
        "%s", shown_text(self->text, sizeof self->text, self->untranslated, self->markup));
}

static void label_validate(const LtLabel *self) {
    markup_validate(&self->node, self->markup ? self->text : "");
}

LT_NODE_TYPE(LtLabel, LtNode,
    .list = "labels",
    .help = "Text.",
    .defaults = {.size = 16},
    .exports = {
        LT_FIELD(LtLabel, text, .translated = true),
        LT_FIELD(LtLabel, font, .asset = LT_ASSET_FONT),
        LT_FIELD(LtLabel, size, .min = 1, .max = 512),
        LT_FIELD(LtLabel, align, .choices = {"left", "center", "right"}),
        LT_FIELD(LtLabel, wrap, .min = 0, .help = "The widest that a line may be; zero for any."),
        LT_FIELD(LtLabel, outline, .help = "A colour around the letters."),
        LT_FIELD(LtLabel, markup, .help = "[color=#ff8000]This[/color] is coloured."),
        LT_FIELD(LtLabel, untranslated),
    },
    .draw = label_draw,
    .validate = label_validate);
