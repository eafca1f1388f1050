// Layout: sizes go up the tree, then places come down it. Edges fall on whole pixels.
#include "runtime/nodes/ui/widget.h"

#include "runtime/nodes/2d/sprite.h"
#include "runtime/nodes/auto_fields.h"
#include "runtime/world/node.h"

#include <stdio.h>

// What a child takes up in a row or column.
typedef struct {
    bool flows;
    LtWidget *widget; // NULL for a Label or a Sprite.
    LtRect area;      // From its node.
} Item;

static LtVec2 text_size(LtTextDraw style, const char *chars, size_t size) {
    char text[1024];
    snprintf(text, sizeof text, "%.*s", (int)size, chars);
    LtVec2 exact = lt_text_size_with(style, text);
    return lt_vec2(ceilf(exact.x), exact.y);
}

static LtRect label_area(const LtLabel *label) {
    LtVec2 size = text_size(LT_OPTIONS(LtTextDraw, .font = label->font, .size = label->size,
                                       .wrap = label->wrap, .markup = label->markup),
                            label->text, sizeof label->text);
    return (LtRect){-floorf(size.x * label->align / LT_ALIGN_RIGHT), 0, size.x, size.y};
}

static LtRect sprite_area(const LtSprite *sprite) {
    LtRect frame = sprite_frame(sprite);
    LtVec2 size = auto_size(sprite->size, sprite->given_);
    size.x = size.x != LT_AUTO ? fmaxf(size.x, 0) : frame.width;
    size.y = size.y != LT_AUTO ? fmaxf(size.y, 0) : frame.height;
    float share = sprite->top_left ? 0 : 0.5f;
    return (LtRect){-size.x * share, -size.y * share, size.x, size.y};
}

// A widget's scale is for effects, and moves nothing around it. A picture's is part of its size.
static Item item_of(const LtWidget *parent, LtNode *node) {
    Item item = {.widget = lt_node_as(node, LtWidget)};
    const LtLabel *label = lt_node_as(node, LtLabel);
    const LtSprite *sprite = lt_node_as(node, LtSprite);
    item.flows = node->visible && parent->flow != LT_FLOW_FREE &&
                 (item.widget ? item.widget->anchor == LT_ANCHOR_NONE : label || sprite);
    if (item.widget) {
        item.area = widget_area(item.widget);
    } else if (item.flows) {
        LtRect area = label ? label_area(label) : sprite_area(sprite);
        float x = fabsf(node->scale.x), y = fabsf(node->scale.y);
        item.area = (LtRect){area.x * x, area.y * y, area.width * x, area.height * y};
    }
    return item;
}

static bool stretches(const LtWidget *parent, Item item) {
    return parent->align == LT_FIT_STRETCH && item.widget &&
           auto_size(item.widget->size, item.widget->given_).x == LT_AUTO;
}

// Sets `extent`, here and below, to what each widget asks for when text may be `room` wide.
static void measure(LtWidget *widget, float room) {
    LtStyle style = widget_style(widget);
    Spacing spacing = widget_spacing(widget, &style);
    bool is_row = widget->flow == LT_FLOW_ROW;
    LtVec2 size = auto_size(widget->size, widget->given_);
    room = (size.x != LT_AUTO ? size.x : room) - 2 * spacing.padding.x;

    LtVec2 content = {0};
    float gap = 0;
    LT_EACH_CHILD (&widget->node, child) {
        Item item = item_of(widget, child);
        if (item.flows && item.widget) {
            measure(item.widget, is_row ? room - content.x - gap : room);
            item.area = widget_area(item.widget);
        }
        if (item.flows) {
            content.x =
                is_row ? content.x + gap + item.area.width : fmaxf(content.x, item.area.width);
            content.y =
                is_row ? fmaxf(content.y, item.area.height) : content.y + gap + item.area.height;
            gap = spacing.gap;
        }
    }

    const LtText *text = lt_node_as(&widget->node, LtText);
    const LtButton *button = lt_node_as(&widget->node, LtButton);
    LtTextDraw draw = style_text(&style);
    draw.wrap = fmaxf(floorf(room), style.text_size);
    draw.markup = text && text->markup;
    LtVec2 own = text     ? text_size(draw, text->text, sizeof text->text)
                 : button ? button_content_size(button, &style)
                          : (LtVec2){0};
    widget->extent.x = size.x != LT_AUTO ? fmaxf(size.x, 0)
                                         : ceilf(fmaxf(content.x, own.x) + 2 * spacing.padding.x);
    widget->extent.y = size.y != LT_AUTO ? fmaxf(size.y, 0)
                                         : ceilf(fmaxf(content.y, own.y) + 2 * spacing.padding.y);
}

// Puts an item so far, from 0 to 1, across and down the room that `cell` leaves it.
static void place(LtNode *node, Item item, LtRect cell, LtVec2 share) {
    LtRect area = item.widget ? widget_area(item.widget) : item.area;
    LtVec2 offset = item.widget ? item.widget->offset : (LtVec2){0};
    node->position.x = cell.x + floorf((cell.width - area.width) * share.x) - area.x + offset.x;
    node->position.y = cell.y + floorf((cell.height - area.height) * share.y) - area.y + offset.y;
    node_reset_interpolation(node->index_);
}

static void arrange_children(const LtWidget *widget, LtRect inside, float gap) {
    bool is_row = widget->flow == LT_FLOW_ROW;
    float spare = inside.width + gap;
    int stretching = 0;
    LT_EACH_CHILD (&widget->node, child) {
        Item item = item_of(widget, child);
        spare -= item.flows ? item.area.width + gap : 0;
        stretching += item.flows && stretches(widget, item);
    }
    float share = widget->align == LT_FIT_LEFT ? 0 : widget->align == LT_FIT_RIGHT ? 1 : 0.5f;
    LtRect cell = inside;
    cell.x += is_row && !stretching ? floorf(spare * share) : 0;
    LT_EACH_CHILD (&widget->node, child) {
        Item item = item_of(widget, child);
        if (!item.flows) {
            continue;
        }
        bool grows = stretches(widget, item);
        if (is_row) {
            float more = grows ? floorf(fmaxf(spare, 0) / stretching--) : 0;
            spare -= more;
            cell.width = item.area.width + more;
        } else {
            cell.height = item.area.height;
        }
        if (grows) {
            item.widget->extent.x = fmaxf(cell.width, item.area.width);
        }
        place(child, item, cell, lt_vec2(share, 0.5f));
        cell.x += is_row ? cell.width + gap : 0;
        cell.y += is_row ? 0 : cell.height + gap;
    }
}

// For a widget that is in no row or column.
static void anchor_in(LtWidget *widget, LtRect area) {
    measure(widget, area.width);
    if (widget->anchor == LT_ANCHOR_FILL) {
        widget->extent = lt_vec2(area.width, area.height);
    }
    if (widget->anchor != LT_ANCHOR_NONE) {
        int row = ((int)widget->anchor - 1) / 3, column = ((int)widget->anchor - 1) % 3;
        place(&widget->node, (Item){.widget = widget}, area, lt_vec2(column / 2.0f, row / 2.0f));
    }
}

static void arrange(const LtWidget *widget) {
    LtStyle style = widget_style(widget);
    Spacing spacing = widget_spacing(widget, &style);
    LtRect area = widget_area(widget);
    LtRect inside = {area.x + spacing.padding.x, area.y + spacing.padding.y,
                     area.width - 2 * spacing.padding.x, area.height - 2 * spacing.padding.y};
    arrange_children(widget, inside, spacing.gap);
    LT_EACH_CHILD (&widget->node, child) {
        Item item = item_of(widget, child);
        if (item.widget && child->visible) {
            if (!item.flows) {
                anchor_in(item.widget, inside);
            }
            arrange(item.widget);
        }
    }
}

static bool is_outermost(const LtWidget *widget) {
    const LtNode *above = lt_node_parent(&widget->node);
    while (above && !lt_node_is(above, LtWidget)) {
        above = lt_node_parent(above);
    }
    return !above;
}

void widgets_lay_out(void) {
    LT_EACH_IN_GROUP (WIDGET_GROUP, node) {
        LtWidget *widget = lt_node_as(node, LtWidget);
        if (!widget || widget_parent(widget) || !widget_is_shown(widget)) {
            continue;
        }
        anchor_in(widget, (LtRect){0, 0, lt_screen_size().x, lt_screen_size().y});
        arrange(widget);
        NodeIndex top = is_outermost(widget) ? node->index_ : 0;
        for (NodeIndex each = top; each; each = node_after(each, top)) {
            node_at(each)->layer = node->layer;
        }
    }
}
