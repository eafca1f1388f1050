// Widget, Panel and Text, and their style.
#include "runtime/nodes/ui/widget.h"

#include "runtime/nodes/auto_fields.h"
#include "runtime/types/optional_kind.h"
#include "runtime/world/node.h"

#include <string.h>

enum { WIDGET_LAYER = 1000 };

LtWidget *widget_parent(const LtWidget *widget) {
    const LtNode *parent = lt_node_parent(&widget->node);
    return parent ? lt_node_as(parent, LtWidget) : NULL;
}

static LtColor color_or(bool is_given, LtColor color, LtColor otherwise) {
    return is_given || color.r || color.g || color.b || color.a ? color : otherwise;
}

static const char *path_or(const char *path, const char *otherwise) {
    return path && *path ? path : otherwise;
}

LtStyle widget_style(const LtWidget *widget) {
    if (!widget) {
        return (LtStyle){.text_size = fmaxf(10, roundf(lt_screen_size().y / 30)),
                         .text_color = LT_RGB(0xeef1f8),
                         .panel_color = LT_RGB(0x1c2133),
                         .button_color = LT_RGB(0x343d5c),
                         .focus_color = LT_RGB(0xffc857)};
    }
    LtStyle own = widget->style, outer = widget_style(widget_parent(widget));
    return (LtStyle){
        .font = path_or(own.font, outer.font),
        .text_size = own.text_size > 0 || widget->given_ & GIVEN_TEXT_SIZE
                         ? lt_clamp(own.text_size, 0, 512)
                         : outer.text_size,
        .text_color = color_or(widget->given_ & GIVEN_TEXT_COLOR, own.text_color, outer.text_color),
        .text_outline =
            color_or(widget->given_ & GIVEN_TEXT_OUTLINE, own.text_outline, outer.text_outline),
        .panel_color =
            color_or(widget->given_ & GIVEN_PANEL_COLOR, own.panel_color, outer.panel_color),
        .button_color =
            color_or(widget->given_ & GIVEN_BUTTON_COLOR, own.button_color, outer.button_color),
        .focus_color =
            color_or(widget->given_ & GIVEN_FOCUS_COLOR, own.focus_color, outer.focus_color),
        .panel_texture = path_or(own.panel_texture, outer.panel_texture),
        .button_texture = path_or(own.button_texture, outer.button_texture),
        .border = own.border.x > 0 || own.border.y > 0 ? own.border : outer.border,
        .cursor = path_or(own.cursor, outer.cursor),
        .move_sound = path_or(own.move_sound, outer.move_sound),
        .press_sound = path_or(own.press_sound, outer.press_sound)};
}

static float own_or(float own, bool is_given, float usual) {
    return own != 0 || is_given ? fmaxf(own, 0) : roundf(usual);
}

Spacing widget_spacing(const LtWidget *widget, const LtStyle *style) {
    float em = style->text_size;
    LtVec2 usual = lt_node_is(&widget->node, LtPanel)    ? lt_vec2(em, em)
                   : lt_node_is(&widget->node, LtButton) ? lt_vec2(em, em * 0.3f)
                                                         : lt_vec2(0, 0);
    bool has_padding = widget->given_ & GIVEN_PADDING;
    return (Spacing){{own_or(widget->padding, has_padding, usual.x),
                      own_or(widget->padding, has_padding, usual.y)},
                     own_or(widget->gap, widget->given_ & GIVEN_GAP, em * 0.4f)};
}

LtTextDraw style_text(const LtStyle *style) {
    return LT_OPTIONS(LtTextDraw, .font = style->font, .size = style->text_size,
                      .color = style->text_color, .outline = style->text_outline);
}

LtRect widget_area(const LtWidget *widget) {
    LtVec2 extent = widget->extent;
    return (LtRect){-extent.x / 2, -extent.y / 2, extent.x, extent.y};
}

bool widget_is_shown(const LtWidget *widget) {
    const LtNode *node = &widget->node;
    while (node && node->visible && !slot_of(node)->dead) {
        node = lt_node_parent(node);
    }
    return !node;
}

// To the screen from the outermost node that is in screen space, as in drawing; or to the world.
static Transform outward_transform(const LtWidget *widget, bool *is_on_screen) {
    Transform so_far = TRANSFORM_IDENTITY, to_screen = so_far;
    *is_on_screen = false;
    for (const LtNode *node = &widget->node; node; node = lt_node_parent(node)) {
        Transform local = node_local_transform(node->index_, 1);
        so_far = transform_join(&local, &so_far);
        to_screen = node->screen_space ? so_far : to_screen;
        *is_on_screen |= node->screen_space;
    }
    return *is_on_screen ? to_screen : so_far;
}

LtVec2 widget_pointer(const LtWidget *widget) {
    bool is_on_screen = false;
    Transform transform = outward_transform(widget, &is_on_screen);
    LtVec2 pointer = is_on_screen ? lt_pointer() : lt_pointer_world();
    return point_to_vec2(transform_undo(&transform, (Point){pointer.x, pointer.y}));
}

bool widget_is_under_pointer(const LtWidget *widget) {
    bool is = true;
    for (const LtNode *node = &widget->node; node && is; node = lt_node_parent(node)) {
        const LtWidget *own =
            node == &widget->node ? widget : (const LtWidget *)lt_node_as(node, LtScrollBox);
        is = !own || lt_rect_contains(widget_area(own), widget_pointer(own));
    }
    return is;
}

LtRect lt_widget_rect(const void *widget) {
    const LtWidget *self = widget ? lt_node_as(lt_node(widget), LtWidget) : NULL;
    if (!self) {
        return (LtRect){0};
    }
    Transform transform = outward_transform(self, &(bool){false});
    Box box = box_at(transform.origin);
    for (int corner = 0; corner < 4; corner++) {
        box =
            box_union(box, box_at(transform_apply(&transform, ((corner & 1) - 0.5) * self->extent.x,
                                                  ((corner >> 1) - 0.5) * self->extent.y)));
    }
    return (LtRect){(float)box.min[0], (float)box.min[1], (float)(box.max[0] - box.min[0]),
                    (float)(box.max[1] - box.min[1])};
}

void widget_draw_box(LtRect area, const char *texture, LtColor color, const LtStyle *style) {
    if (texture) {
        lt_draw_sprite(.texture = texture, .position = {area.x, area.y},
                       .size = {area.width, area.height}, .border = style->border);
        return;
    }
    lt_draw_rounded_rect(area, floorf(style->text_size / 4), color);
}

LtMenu *menu_after(const LtMenu *after) {
    const LtNode *node = after ? lt_node(after) : NULL;
    while ((node = lt_group_next(WIDGET_GROUP, node)) && !lt_node_is(node, LtMenu)) {
    }
    return node ? lt_node_as(node, LtMenu) : NULL;
}

LtMenu *menu_of(const LtWidget *widget) {
    const LtNode *node = &widget->node;
    while (node && !lt_node_is(node, LtMenu)) {
        node = lt_node_parent(node);
    }
    return node ? lt_node_as(node, LtMenu) : NULL;
}

LtMenu *lt_menu_top(void) {
    EACH_MENU (menu) {
        if (menu->takes_input_) {
            return menu;
        }
    }
    return NULL;
}

void lt_menu_close(LtMenu *menu) {
    if (menu && menu->temporary) {
        lt_node_destroy(lt_node(menu));
    } else if (menu && world_may_change("lt_menu_close")) {
        lt_node(menu)->visible = false;
    }
}

static void widget_setup(LtWidget *self) {
    auto_fields_set_up(&self->node);
    lt_group_add(WIDGET_GROUP, &self->node);
}

static void panel_draw(const LtPanel *self) {
    const LtMenu *menu = lt_node_as(&self->widget.node, LtMenu);
    if (menu) { // A menu's own `draw` would come too late.
        lt_draw_space(LT_SPACE_SCREEN);
        lt_draw_rect((LtRect){0, 0, lt_screen_size().x, lt_screen_size().y}, menu->backdrop);
        lt_draw_space(LT_SPACE_NODE);
    }
    LtStyle style = widget_style(&self->widget);
    widget_draw_box(widget_area(&self->widget), style.panel_texture, style.panel_color, &style);
}

static void text_draw(const LtText *self) {
    LtStyle style = widget_style(&self->widget);
    LtRect area = widget_area(&self->widget);
    LtTextDraw draw = style_text(&style);
    draw.markup = self->markup;
    LtFit fit = self->widget.align;
    draw.align = fit == LT_FIT_LEFT    ? LT_ALIGN_LEFT
                 : fit == LT_FIT_RIGHT ? LT_ALIGN_RIGHT
                                       : LT_ALIGN_CENTER;
    float padding = fmaxf(self->widget.padding, 0);
    draw.wrap = fmaxf(area.width - 2 * padding, 1);
    draw.position = lt_vec2(area.x + padding + floorf(draw.wrap * draw.align / LT_ALIGN_RIGHT),
                            area.y + padding);
    lt_draw_text_with(
        draw, "%s",
        shown_text(self->text, sizeof self->text, self->widget.untranslated, self->markup));
}

#define STYLE_FIELD(member, ...) LT_FIELD(LtWidget, style.member, .name = #member, __VA_ARGS__)

LT_NODE_TYPE(LtWidget, LtNode,
    .list = "widgets",
    .category = "Menus",
    .help = "An unseen row or column, on the screen or in another widget.",
    .layer = WIDGET_LAYER,
    .defaults = {.node.screen_space = true},
    .exports = {
        LT_FIELD(LtWidget, anchor,
                 .choices = {"none", "top_left", "top", "top_right", "left", "center", "right",
                             "bottom_left", "bottom", "bottom_right", "fill"},
                 .help = "In the parent widget, or on the screen."),
        LT_FIELD(LtWidget, offset, .handle = LT_HANDLE_MOVE, .help = "From where layout would put it."),
        LT_FIELD(LtWidget, size, .min = 0, .help = "Zero fits what it holds."),
        LT_FIELD(LtWidget, flow, .choices = {"column", "row", "free", "grid"}),
        LT_FIELD(LtWidget, columns, .min = 0, .max = 32, .help = "Of a grid."),
        LT_FIELD(LtWidget, align, .choices = {"stretch", "left", "center", "right"}),
        LT_FIELD(LtWidget, gap, .help = "Between children. Zero: the usual. Negative: none."),
        LT_FIELD(LtWidget, padding, .help = "Around children. Zero: the usual. Negative: none."),
        LT_FIELD(LtWidget, untranslated, .help = "Its own text is shown as it is."),
        STYLE_FIELD(font, .asset = LT_ASSET_FONT),
        STYLE_FIELD(text_size, .min = 0, .max = 512),
        STYLE_FIELD(text_color),
        STYLE_FIELD(text_outline),
        STYLE_FIELD(panel_color),
        STYLE_FIELD(button_color),
        STYLE_FIELD(focus_color),
        STYLE_FIELD(panel_texture, .asset = LT_ASSET_IMAGE),
        STYLE_FIELD(button_texture, .asset = LT_ASSET_IMAGE),
        STYLE_FIELD(border, .min = 0, .help = "Nine-slice: the edge that keeps its size."),
        STYLE_FIELD(cursor, .asset = LT_ASSET_IMAGE),
        STYLE_FIELD(move_sound, .asset = LT_ASSET_SOUND),
        STYLE_FIELD(press_sound, .asset = LT_ASSET_SOUND),
    },
    .setup = widget_setup);

LT_NODE_TYPE(LtPanel, LtWidget,
    .list = "panels",
    .help = "A widget with a plain or nine-slice background.",
    .draw = panel_draw);

static void text_validate(const LtText *self) {
    markup_validate(lt_node(self), self->markup ? self->text : "");
}

LT_NODE_TYPE(LtText, LtWidget,
    .list = "texts",
    .help = "Wrapped text, in the style of the widgets around it.",
    .exports = {
        LT_FIELD(LtText, text, .translated = true),
        LT_FIELD(LtText, markup, .help = "[color=#ff8000]This[/color] is coloured."),
    },
    .draw = text_draw,
    .validate = text_validate);

static void resolve_widget(const void *self, AutoValue *values) {
    LtStyle style = widget_style(self);
    LtColor colors[] = {style.text_color, style.text_outline, style.panel_color, style.button_color,
                        style.focus_color};
    auto_set_size(values, ((const LtWidget *)self)->extent);
    values[2].number = style.text_size;
    memcpy(values + 3, colors, sizeof colors);
    Spacing spacing = widget_spacing(self, &style);
    values[8].number = spacing.gap;
    values[9].number = spacing.padding.y;
}

#define STYLE(member) offsetof(LtWidget, style.member)

AUTO_FIELDS(LtWidget, resolve_widget, 10,
            {AUTO_SIZE_OF(LtWidget), STYLE(text_size), STYLE(text_color), STYLE(text_outline),
             STYLE(panel_color), STYLE(button_color), STYLE(focus_color), offsetof(LtWidget, gap),
             offsetof(LtWidget, padding)})
